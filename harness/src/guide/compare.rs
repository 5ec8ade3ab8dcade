//! Changes of one choice that would make the two sides of a comparison equal.

use gainsay_core::choices::{Choice, CountMark};
use gainsay_runner::Operands;

use super::edit::{Change, Editable};

/// Each change is a run, and most comparisons lead nowhere.
const MAX_CHANGES: usize = 96;

/// The changes for these comparisons, the likeliest first.
pub fn changes(case: &Editable, operands: &[Operands]) -> Vec<Change> {
    let choices = &case.trace.choices;
    // Loops compare their counters all the time, and small values meet by chance.
    let is_counter = |value: i64| (-1..=choices.len() as i64 + 1).contains(&value);
    let is_lead = |pair: &&Operands| !(is_counter(pair.left) && is_counter(pair.right));
    let (mut direct, mut indirect) = (Vec::new(), Vec::new());
    for &Operands { left, right, left_is_constant } in operands.iter().filter(is_lead) {
        let mut is_direct = false;
        for (place, choice) in choices.iter().enumerate() {
            let other = match choice.value {
                value if value == right => left,
                value if value == left && !left_is_constant => right,
                _ => continue,
            };
            is_direct |= !is_counter(choice.value);
            direct.push(Change { place, value: other });
        }
        // The operand was computed. A sum, a difference or a remainder moves with each of its terms.
        let values =
            (0..choices.len()).filter(|&place| !case.trace.counts.contains(&CountMark(place)));
        for place in values.filter(|_| !is_direct).take(MAX_CHANGES) {
            let (value, distance) = (choices[place].value, left.saturating_sub(right));
            let moved = [value.saturating_add(distance), value.saturating_sub(distance)];
            indirect.extend(moved.map(|value| Change { place, value }));
        }
    }
    let mut changes = Vec::new();
    for change in direct.into_iter().chain(indirect) {
        let Choice { lo, hi, .. } = choices[change.place];
        if changes.len() < MAX_CHANGES
            && (lo..=hi).contains(&change.value)
            && !changes.contains(&change)
        {
            changes.push(change);
        }
    }
    changes
}
