//! Edits of the choices that build a case. Whatever the tape, the case is valid.

use std::collections::BTreeMap;

use gainsay_core::choices::{Choice, Choices, Tape, TapeLog};
use gainsay_core::format::Case;
use gainsay_core::generator::Generator;

use super::items::{self, Mending};
use super::{Shrinker, Stop, bisect, in_ranges};

/// Tapes up to this long also get edits in two places at once.
const SHORT_TAPE: usize = 70;
const PAIRED_PROBES: usize = 400;
/// A choice among this few values is tried at each.
const FEW_VALUES: u64 = 24;

/// Shrinks one case of the best input while the others stay.
struct Editor<'s, 'a> {
    shrinker: &'s mut Shrinker<'a>,
    generator: &'a dyn Generator,
    place: usize,
    log: TapeLog,
}

impl Shrinker<'_> {
    pub(super) fn edit_tapes(&mut self) -> Result<(), Stop> {
        let Some(generator) = self.inputs.generator() else { return Ok(()) };
        for place in 0..self.best.input.cases().len() {
            let Some(tape) = generator.encode(&self.best.input.cases()[place]) else { continue };
            let log = build(generator, &tape).1;
            let before = self.best.input.size();
            let mut editor = Editor { shrinker: self, generator, place, log };
            editor.delete_items()?;
            editor.contract_edges()?;
            editor.compress_values()?;
            editor.flatten_values()?;
            editor.lower_equal_values()?;
            editor.lower_each_value()?;
            editor.swap_items()?;
            editor.renumber_items()?;
            if editor.shrinker.best.input.size() == before && before.cases == 1 {
                editor.edit_in_pairs()?;
            }
            editor.extrapolate(&tape)?;
        }
        Ok(())
    }
}

fn build(generator: &dyn Generator, tape: &[i64]) -> (Option<Case>, TapeLog) {
    let mut choices = Choices::from_tape(tape);
    (generator.build(&mut choices), choices.into_log())
}

/// The allowed value that is shortest to write.
fn plainest(choice: Choice) -> i64 {
    0.clamp(choice.lo, choice.hi)
}

impl Editor<'_, '_> {
    fn keeps(&mut self, tape: &[i64]) -> Result<bool, Stop> {
        self.shrinker.check_time()?;
        let (Some(case), log) = build(self.generator, tape) else { return Ok(false) };
        let mut cases = self.shrinker.cases();
        cases[self.place] = case;
        let kept = self.shrinker.keeps(cases)?;
        if kept {
            // A generator may have repaired the tape, and further edits must start from the result.
            let exact = self.generator.encode(&self.shrinker.best.input.cases()[self.place]);
            let is_repaired = |exact: &Tape| *exact != log.tape();
            self.log =
                exact.filter(is_repaired).map_or(log, |exact| build(self.generator, &exact).1);
        }
        Ok(kept)
    }

    fn keeps_value(&mut self, places: &[usize], value: i64) -> Result<bool, Stop> {
        let mut tape = self.log.tape();
        for &place in places {
            match tape.get_mut(place) {
                Some(slot) => *slot = value,
                None => return Ok(false),
            }
        }
        self.keeps(&tape)
    }

    fn delete_items(&mut self) -> Result<(), Stop> {
        let mut next = 0;
        // Deleting items moves only the counts that come later.
        while let Some(&count) = self.log.counts.get(next) {
            let length = |log: &TapeLog| log.choices[count.0].value.max(0) as usize;
            let mendings = if items::has_pointers(&self.log, count) {
                &Mending::ALL[..]
            } else {
                &[Mending::Shift]
            };
            in_ranges(length(&self.log), |range| {
                self.shrinker.check_time()?;
                for &mending in mendings {
                    if let Some(tape) = items::without(&self.log, count, range.clone(), mending)
                        && self.keeps(&tape)?
                    {
                        break;
                    }
                }
                Ok(length(&self.log))
            })?;
            next += 1;
        }
        Ok(())
    }

    /// Shortens the paths of a graph, which deleting nodes or edges would cut.
    fn contract_edges(&mut self) -> Result<(), Stop> {
        let mut next = self.log.items.len();
        while let Some(index) = next.min(self.log.items.len()).checked_sub(1) {
            for keeps_first_end in [true, false] {
                if let Some(tape) =
                    items::contracted(&self.log, &self.log.items[index], keeps_first_end)
                    && self.keeps(&tape)?
                {
                    break;
                }
            }
            next = index;
        }
        Ok(())
    }

    /// Exchanges the numbers of two nodes, for the earliest input in byte order.
    fn renumber_items(&mut self) -> Result<(), Stop> {
        for count in self.log.counts.clone() {
            if self.log.choices.len() <= SHORT_TAPE && items::has_pointers(&self.log, count) {
                let length = self.log.choices[count.0].value.min(SHORT_TAPE as i64);
                for (a, b) in (0..length).flat_map(|a| (a + 1..length).map(move |b| (a, b))) {
                    self.keeps(&items::renumbered(&self.log, count, a, b))?;
                }
            }
        }
        Ok(())
    }

    /// Makes whole stretches of values the plainest, which is quick where few of them matter.
    fn flatten_values(&mut self) -> Result<(), Stop> {
        in_ranges(self.log.choices.len(), |places| {
            let changes = |&place: &usize| {
                let choice = self.log.choices[place];
                choice.value != plainest(choice) && !self.is_count(place)
            };
            let changed: Vec<usize> = places.filter(changes).collect();
            if !changed.is_empty() {
                // Replaying clamps each to its range.
                self.keeps_value(&changed, 0)?;
            }
            Ok(self.log.choices.len())
        })
    }

    fn is_count(&self, place: usize) -> bool {
        self.log.counts.binary_search_by_key(&place, |mark| mark.0).is_ok()
    }

    /// Replaces the values of wide ranges by their ranks, for a failure that needs only their order.
    fn compress_values(&mut self) -> Result<(), Stop> {
        let choices = &self.log.choices;
        let is_wide = |&place: &usize| {
            let Choice { lo, hi, points_into, .. } = choices[place];
            hi.abs_diff(lo) >= FEW_VALUES && points_into.is_none() && !self.is_count(place)
        };
        let places: Vec<usize> = (0..choices.len()).filter(is_wide).collect();
        let mut values: Vec<i64> = places.iter().map(|&place| choices[place].value).collect();
        values.sort_unstable();
        values.dedup();
        let (original, negatives) = (self.log.tape(), values.partition_point(|&v| v < 0) as i64);
        for first in [0, 1, -negatives] {
            let mut tape = original.clone();
            for &place in &places {
                tape[place] = first + values.partition_point(|&v| v < original[place]) as i64;
            }
            if self.keeps(&tape)? {
                break;
            }
        }
        Ok(())
    }

    /// A failure that needs a tie survives only if the tied values change together.
    fn lower_equal_values(&mut self) -> Result<(), Stop> {
        let mut by_value: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (place, choice) in self.log.choices.iter().enumerate() {
            if !self.is_count(place) {
                by_value.entry(choice.value).or_default().push(place);
            }
        }
        by_value.values().filter(|places| places.len() > 1).try_for_each(|p| self.lower(p))
    }

    fn lower_each_value(&mut self) -> Result<(), Stop> {
        let mut place = 0;
        while place < self.log.choices.len() {
            self.lower(&[place])?;
            place += 1;
        }
        Ok(())
    }

    /// Moves the choices at these places, which are equal, towards the plainest value.
    fn lower(&mut self, places: &[usize]) -> Result<(), Stop> {
        let Some(&choice) = self.log.choices.get(places[0]) else { return Ok(()) };
        if choice.hi.abs_diff(choice.lo) < FEW_VALUES {
            return (choice.lo..=choice.hi).try_for_each(|v| self.keeps_value(places, v).map(drop));
        }
        let target = plainest(choice);
        let powers = (1..19).map(|exponent| 10i64.pow(exponent) * choice.value.signum());
        let shorter = powers.take_while(|power| power.abs() < choice.value.saturating_abs());
        let near = (0..10).map(|step| target.saturating_add(step)).chain([-1]);
        let mut failing = choice.value;
        for value in near.chain(shorter).chain([choice.value.saturating_neg(), choice.lo]) {
            if (choice.lo..=choice.hi).contains(&value) && self.keeps_value(places, value)? {
                failing = value;
                break;
            }
        }
        bisect(failing, target, |value| self.keeps_value(places, value))
    }

    /// Sorts neighbouring items, for the earliest input in byte order.
    fn swap_items(&mut self) -> Result<(), Stop> {
        let mut next = 0;
        while let Some([first, second, ..]) = self.log.items.get(next..) {
            if first.count == second.count && first.span.end == second.span.start {
                let mut tape = self.log.tape();
                tape[first.span.start..second.span.end].rotate_left(first.span.len());
                self.keeps(&tape)?;
            }
            next += 1;
        }
        Ok(())
    }

    /// Where a failure needs a large sum or a small difference, a round of edits moves two values
    /// by a step or two. This repeats the round's change in leaps, and not a billion times.
    fn extrapolate(&mut self, before: &[i64]) -> Result<(), Stop> {
        let case = self.shrinker.best.input.cases().get(self.place);
        let tape = case.and_then(|case| self.generator.encode(case));
        let Some(mut tape) = tape.filter(|tape| tape.len() == before.len() && tape != before)
        else {
            return Ok(());
        };
        let steps: Vec<i64> = tape.iter().zip(before).map(|(a, b)| a.saturating_sub(*b)).collect();
        let mut leap = 1i64;
        while leap > 0 {
            let moved =
                |(value, step): (&i64, &i64)| value.saturating_add(step.saturating_mul(leap));
            let further: Tape = tape.iter().zip(&steps).map(moved).collect();
            if self.keeps(&further)? {
                (tape, leap) = (self.log.tape(), leap.saturating_mul(2));
            } else {
                leap /= 2;
            }
        }
        Ok(())
    }

    /// Often an item can go only if another value makes up for it.
    fn edit_in_pairs(&mut self) -> Result<(), Stop> {
        let log = &self.log;
        if log.choices.len() > SHORT_TAPE {
            return Ok(());
        }
        let mut shorter: Vec<Tape> = Vec::new();
        for &count in &log.counts {
            let length = log.choices[count.0].value.clamp(0, SHORT_TAPE as i64) as usize;
            let ranges = (0..length).flat_map(|i| [i..i + 1, i..(i + 2).min(length)]);
            shorter.extend(
                ranges.filter_map(|range| items::without(log, count, range, Mending::Shift)),
            );
        }
        for (place, &choice) in log.choices.iter().enumerate() {
            if choice.value != plainest(choice) {
                let mut tape = log.tape();
                tape[place] -= (choice.value - plainest(choice)).signum();
                shorter.push(tape);
            }
        }
        shorter.dedup();
        let mut cases = Vec::new();
        for tape in &shorter {
            self.shrinker.check_time()?;
            for place in 0..tape.len() {
                for change in [-3, -2, -1, 1, 2] {
                    let mut tape = tape.clone();
                    tape[place] = tape[place].saturating_add(change);
                    cases.extend(build(self.generator, &tape).0);
                }
            }
        }
        let max_probes = self.shrinker.probes + PAIRED_PROBES;
        self.shrinker.keep_least_of(cases, max_probes).map(drop)
    }
}
