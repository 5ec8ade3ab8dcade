//! Random edits of the choices that build a case. Whatever the tape, the case is valid.

use gainsay_core::choices::{Choice, Choices, CountMark, Tape, TapeLog};
use gainsay_core::format::Case;
use gainsay_core::generator::Generator;

use crate::shrink::items::{self, Mending};

/// A list grows by at most this many items in one edit, unless a comparison asks for more.
const MAX_COPIES: usize = 32;
/// No edit makes a count greater than this, since the case is built before its length is known.
const MAX_COUNT: i64 = 2048;

/// A valid case with the choices that build it.
pub struct Editable {
    pub case: Case,
    pub trace: TapeLog,
}

/// A new value for the choice at one place on the tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub place: usize,
    pub value: i64,
}

/// What an edit may bring in from outside the case.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// Changes that would turn a comparison round, or nearly.
    pub changes: &'a [Change],
    pub constants: &'a [i64],
    /// The choices of another case.
    pub donor: &'a [Choice],
}

impl Editable {
    pub fn of(generator: &dyn Generator, case: &Case) -> Option<Editable> {
        Editable::build(generator, &generator.encode(case)?)
    }

    pub fn build(generator: &dyn Generator, tape: &[i64]) -> Option<Editable> {
        let mut choices = Choices::from_tape(tape);
        Some(Editable { case: generator.build(&mut choices)?, trace: choices.into_log() })
    }

    pub fn length(&self) -> usize {
        self.trace.choices.len()
    }

    pub fn changed(
        &self,
        generator: &dyn Generator,
        change: Change,
        choices: &mut Choices,
    ) -> Option<Editable> {
        Editable::build(generator, &apply(&self.trace, change, choices)?)
    }

    /// Another case, a few edits away. `None` if none of them made a difference.
    pub fn edited(
        &self,
        generator: &dyn Generator,
        hints: Hints,
        choices: &mut Choices,
    ) -> Option<Editable> {
        const TRIES: usize = 8;
        let (mut latest, mut wanted) = (None::<Editable>, choices.one_of(&[1, 1, 1, 2, 3]));
        for _ in 0..TRIES {
            let from = latest.as_ref().unwrap_or(self);
            let next =
                edit(&from.trace, hints, choices).and_then(|t| Editable::build(generator, &t));
            if let Some(next) = next.filter(|next| next.case != self.case) {
                (latest, wanted) = (Some(next), wanted - 1);
            }
            if wanted == 0 {
                break;
            }
        }
        latest
    }
}

fn edit(trace: &TapeLog, hints: Hints, choices: &mut Choices) -> Option<Tape> {
    let is_count = |place: &usize| trace.counts.binary_search_by_key(place, |mark| mark.0).is_ok();
    let values: Vec<usize> = (0..trace.choices.len()).filter(|place| !is_count(place)).collect();
    match choices.range(0, 9) {
        0 | 1 if !hints.changes.is_empty() => {
            let Change { place, value } = choices.one_of(hints.changes);
            let value = value.saturating_add(choices.one_of(&[0, -1, 1]));
            apply(trace, Change { place, value }, choices)
        }
        2 | 3 if !trace.counts.is_empty() => {
            let count = choices.one_of(&trace.counts);
            let most = choices.one_of(&[1, 1, 4, MAX_COPIES]) as i64;
            let change = choices.pick(1, most) * choices.one_of(&[1, 1, -1]);
            recounted(trace, count, trace.choices[count.0].value.saturating_add(change), choices)
        }
        _ if values.is_empty() => None,
        lot if lot % 2 == 0 => Some(change_stretch(trace, &values, hints.donor, choices)),
        _ => {
            let (mut tape, place) = (trace.tape(), choices.one_of(&values));
            let other = tape[choices.one_of(&values)];
            tape[place] = another_value(trace.choices[place], other, hints.constants, choices);
            Some(tape)
        }
    }
}

fn another_value(choice: Choice, other: i64, constants: &[i64], choices: &mut Choices) -> i64 {
    let Choice { value, lo, hi, .. } = choice;
    let step = choices.one_of(&[-1, 1]);
    match choices.range(0, 8) {
        0 => choices.one_of(&[lo, hi, 0]),
        1 => value.saturating_add(step),
        2 => value
            .saturating_add(step << choices.range(0, hi.abs_diff(lo).max(2).ilog2() as usize - 1)),
        3 => choices.one_of(&[value / 2, value.saturating_mul(2), value.saturating_neg()]),
        4 => other,
        5 => other.saturating_add(choices.one_of(&[step, value])),
        6 if !constants.is_empty() => choices.one_of(constants),
        _ => choices.pick(lo, hi),
    }
}

/// Rearranges or overwrites a stretch of the values that have one range, as a list's do.
fn change_stretch(
    trace: &TapeLog,
    values: &[usize],
    donor: &[Choice],
    choices: &mut Choices,
) -> Tape {
    let (mut tape, sample) = (trace.tape(), trace.choices[choices.one_of(values)]);
    let is_alike = |choice: &Choice| (choice.lo, choice.hi) == (sample.lo, sample.hi);
    let alike: Vec<usize> =
        values.iter().copied().filter(|&p| is_alike(&trace.choices[p])).collect();
    let mut ends = [(); 2].map(|()| choices.near_ends(0, alike.len() - 1));
    ends.sort_unstable();
    let places = &alike[ends[0]..=ends[1]];
    let mut stretch: Vec<i64> = places.iter().map(|&place| tape[place]).collect();
    let last = stretch.len() - 1;
    match choices.range(0, 9) {
        0 => stretch.reverse(),
        1 => stretch.sort_unstable(),
        2 => stretch.swap(0, last),
        3 => stretch.rotate_left(choices.one_of(&[1, last])),
        4 | 5 => stretch.truncate(choices.range(1, 4)),
        6 => {
            let from = &alike[choices.range(0, alike.len() - 1)..];
            stretch = from.iter().map(|&place| tape[place]).collect();
        }
        7 | 8 => {
            stretch.truncate(choices.range(1, 3));
            stretch.fill_with(|| choices.pick(sample.lo, sample.hi));
        }
        _ => stretch = donor.iter().filter(|c| is_alike(c)).map(|choice| choice.value).collect(),
    }
    // A shorter stretch is repeated.
    places.iter().zip(stretch.into_iter().cycle()).for_each(|(&place, value)| tape[place] = value);
    tape
}

fn apply(trace: &TapeLog, Change { place, value }: Change, choices: &mut Choices) -> Option<Tape> {
    if trace.counts.contains(&CountMark(place)) {
        return recounted(trace, CountMark(place), value, choices);
    }
    let mut tape = trace.tape();
    *tape.get_mut(place)? = value;
    Some(tape)
}

/// Deletes items, or repeats some, until the count has this value.
fn recounted(
    trace: &TapeLog,
    count: CountMark,
    wanted: i64,
    choices: &mut Choices,
) -> Option<Tape> {
    let Choice { value, lo, hi, .. } = trace.choices[count.0];
    let wanted = wanted.min(MAX_COUNT).clamp(lo, hi);
    let (length, change) = (usize::try_from(value).ok()?, wanted.abs_diff(value) as usize);
    if wanted < value {
        let start = choices.range(0, length.checked_sub(change)?);
        return items::without(trace, count, start..start + change, Mending::Shift);
    }
    let index = choices.range(0, length.saturating_sub(1));
    let mut copied: Vec<_> =
        trace.items.iter().filter(|item| (item.count, item.index) == (count, index)).collect();
    // From the back, so that the places of the others stay true.
    copied.sort_by_key(|item| std::cmp::Reverse(item.span.end));
    let mut tape = trace.tape();
    tape[count.0] = wanted;
    for item in copied {
        let copies = tape[item.span.clone()].repeat(change);
        tape.splice(item.span.end..item.span.end, copies);
    }
    Some(tape)
}
