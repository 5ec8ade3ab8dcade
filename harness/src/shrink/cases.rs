//! Edits that treat cases as wholes.

use gainsay_core::format::Case;

use super::{Shrinker, Stop, in_ranges};
use crate::stream::smallest_input;

/// The longest cases are the likeliest to fail alone, and halving finds any other.
const ISOLATED_CASES: usize = 4;

impl Shrinker<'_> {
    /// Tries single cases first. Deleting halves can end at a failure that needs many cases,
    /// although another case fails alone.
    pub(super) fn isolate_a_case(&mut self) -> Result<(), Stop> {
        let mut cases = self.cases();
        cases.sort_by(|a, b| (b.text.len(), &a.text).cmp(&(a.text.len(), &b.text)));
        cases.dedup();
        for case in cases.into_iter().take(ISOLATED_CASES) {
            if self.best.input.cases().len() == 1 || self.keeps(vec![case])? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn delete_cases(&mut self) -> Result<(), Stop> {
        in_ranges(self.best.input.cases().len(), |range| {
            let mut cases = self.cases();
            cases.drain(range);
            self.keeps(cases)?;
            Ok(self.best.input.cases().len())
        })
    }

    /// Where a failure needs many cases, most of them can usually be the least one.
    pub(super) fn simplify_cases(&mut self) -> Result<(), Stop> {
        let Ok(Some(least)) = smallest_input(self.inputs, self.cancel) else { return Ok(()) };
        let length = self.best.input.cases().len();
        in_ranges(length, |range| {
            if self.best.input.cases()[range.clone()].iter().any(|case| case != &least.cases()[0]) {
                let mut cases = self.cases();
                cases[range].fill(least.cases()[0].clone());
                self.keeps(cases)?;
            }
            Ok(length)
        })
    }

    /// Keeps the smallest of these cases that fails alone, if any does. They are run packed, so a
    /// hundred cost one run. Gives up once the candidate has been run `max_probes` times in all.
    pub(super) fn keep_least_of(
        &mut self,
        cases: Vec<Case>,
        max_probes: usize,
    ) -> Result<bool, Stop> {
        let singles = cases.into_iter().map(|case| self.packing.single(case));
        let mut singles: Vec<_> = singles.map(|input| (input.size(), input)).collect();
        let best = (self.best.input.size(), self.best.input.text());
        singles.retain(|(size, input)| (*size, input.text()) < best);
        singles.sort_by(|a, b| (a.0, a.1.text()).cmp(&(b.0, b.1.text())));
        singles.dedup();
        let cases: Vec<Case> = singles.iter().map(|(_, input)| input.cases()[0].clone()).collect();
        for group in cases.chunks(self.packing.max_cases.min(100)) {
            if self.probes >= max_probes {
                break;
            }
            if self.keep_first_of(group)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn keep_first_of(&mut self, group: &[Case]) -> Result<bool, Stop> {
        if group.len() == 1 {
            return self.keeps(group.to_vec());
        }
        self.check_time()?;
        if let Some(input) = self.packing.join(group.to_vec())
            && self.is_valid(&input)?
            && self.failure_on(input)?.is_none()
        {
            return Ok(false);
        }
        let (front, back) = group.split_at(group.len() / 2);
        Ok(self.keep_first_of(front)? || self.keep_first_of(back)?)
    }
}
