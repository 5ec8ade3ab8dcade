//! Looks for a smaller failing input away from the current one: by enumeration, and at random.

use gainsay_core::choices::Choices;
use gainsay_core::format::Case;
use gainsay_core::generator::{Draw, FULL_SIZE, Generator};
use gainsay_core::odometer::Odometer;

use super::{LONG_BYTES, Resume, Shrinker, Stop, Tried};

/// Enough to enumerate the built-in problems as far as their mistakes need, in about a second.
const ENUMERATION_TURNS: usize = 400_000;
const ENUMERATION_PROBES: usize = 4_000;
/// A level is sorted and tried in parts of this many cases.
const PART: usize = 20_000;
/// Every pair of this many first cases is tried, for faults that need two cases.
const PAIRED_CASES: usize = 40;
/// Random cases are drawn at these sizes, and a sample of the smaller ones is run.
const RANDOM_SIZES: [u32; 6] = [15, 25, 35, 45, 55, 70];
const RANDOM_DRAWS: u64 = 3_000;
const RANDOM_PROBES: usize = 60;
/// The first shapes are the simplest to read.
const SWEPT_SHAPES: usize = 10;
/// Near the limits, a step down takes about a third off a list.
const SIZE_STEP: u32 = 3;
/// As docs/stress.md promises.
const SUPPLIED_INPUTS: u64 = 2_000;
/// The search ends after this many seeds without a clear gain, or so many for each byte of the
/// input if that is more. A short counterexample isn't worth a long wait.
const LEAST_PATIENCE: u64 = 100;
const PATIENCE_PER_BYTE: u64 = 2;

impl Shrinker<'_> {
    /// A failure that needs a long input is mostly shortest in an extreme shape, as an overflow is
    /// with equal values. No edit leads there from a random input.
    pub(super) fn sweep_shapes(&mut self, generator: &dyn Generator) -> Result<(), Stop> {
        if self.best.input.text().len() <= LONG_BYTES {
            return Ok(());
        }
        let mut size = FULL_SIZE;
        for shape in generator.shapes().iter().take(SWEPT_SHAPES) {
            // Each shape starts a step above where the last one ended.
            size = FULL_SIZE.min(size + SIZE_STEP);
            while size > SIZE_STEP {
                self.check_time()?;
                let drawn = shape.input(generator, &self.packing, size, &mut Choices::random(0, 0));
                let Ok(input) = drawn else { break };
                if input.is_smaller_than(&self.best.input) && self.attempt(input)? != Tried::Kept {
                    break;
                }
                size -= SIZE_STEP;
            }
        }
        Ok(())
    }

    /// Where enumeration reaches, the result is the true minimum.
    pub(super) fn sweep_levels(&mut self, generator: &dyn Generator) -> Result<(), Stop> {
        let max_probes = self.probes + ENUMERATION_PROBES;
        let mut first_cases = Vec::new();
        let mut turns = 0;
        for (index, level) in (0..ENUMERATION_TURNS).map_while(|i| Some((i, generator.level(i)?))) {
            let mut odometer = Odometer::at_level(index);
            while odometer.level == index && self.could_beat(level.least) {
                if turns >= ENUMERATION_TURNS || self.probes >= max_probes {
                    return self.sweep_pairs(&first_cases);
                }
                self.check_time()?;
                let mut cases = Vec::new();
                let part_end = turns + PART;
                while odometer.level == index && turns < part_end {
                    cases.extend(odometer.turn(generator));
                    turns += 1;
                }
                first_cases.extend(cases.iter().take(PAIRED_CASES - first_cases.len()).cloned());
                self.keep_least_of(cases, max_probes)?;
            }
        }
        self.sweep_pairs(&first_cases)
    }

    /// Whether a case of these tokens and bytes could be smaller than the best input.
    fn could_beat(&self, least: (usize, usize)) -> bool {
        let (cases, size) = (self.best.input.cases(), self.best.input.size());
        let header = usize::from(self.packing.counted);
        cases.len() > 1 || least <= (size.tokens - header, cases[0].text.len())
    }

    fn sweep_pairs(&mut self, cases: &[Case]) -> Result<(), Stop> {
        if self.best.input.cases().len() > 1 {
            for first in cases {
                for second in cases {
                    self.keeps(vec![first.clone(), second.clone()])?;
                }
            }
        }
        Ok(())
    }

    /// Each smaller failure that turns up is edited down in its turn.
    pub(super) fn sweep_random(&mut self, generator: &dyn Generator) -> Result<(), Stop> {
        for size in RANDOM_SIZES {
            self.check_time()?;
            let draw = Draw { profile: 0, size, company: 1 };
            let drawn = (0..RANDOM_DRAWS).filter_map(|index| {
                generator.draw(draw, &mut Choices::random(u64::from(size), index)).ok()
            });
            let mut room = 4usize << 20;
            let cases = drawn.take_while(|case| {
                room = room.saturating_sub(case.text.len());
                room > 0
            });
            // A sample, not the smallest few hundred: those are the likeliest to pass.
            let smaller = cases
                .filter(|case| self.packing.single(case.clone()).is_smaller_than(&self.best.input));
            let sample = smaller.take(RANDOM_PROBES * self.packing.max_cases.min(100)).collect();
            if self.keep_least_of(sample, self.probes + 2 * RANDOM_PROBES)? {
                self.edit_until_stuck()?;
            }
        }
        Ok(())
    }

    /// With only a generator program, nothing is known to be valid but what it prints.
    pub(super) fn sweep_supplier(&mut self, resume: Resume) -> Result<(), Stop> {
        let (mut gained_at, mut bytes) = (resume.index, self.best.input.text().len() as u64);
        for index in resume.index..resume.index + SUPPLIED_INPUTS {
            let now = self.best.input.text().len() as u64;
            if 10 * now < 9 * bytes {
                (gained_at, bytes) = (index, now);
            } else if index - gained_at > LEAST_PATIENCE.max(PATIENCE_PER_BYTE * now) {
                break;
            }
            self.check_time()?;
            if let Ok(Some(input)) = self.inputs.supplied(resume.seed, index, self.cancel) {
                self.attempt(input)?;
            }
        }
        Ok(())
    }
}
