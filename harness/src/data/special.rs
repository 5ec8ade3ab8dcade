//! The files that aren't filled from the pool: the setter's own, samples, the least input, and crowds.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gainsay_core::format::{Case, Input};
use gainsay_core::generator::FULL_SIZE;

use super::draft::DENSE_CASES;
use super::pool::Pool;
use super::setter::Setter;
use super::tier::{SMALL_ITEMS, Tier, items};
use crate::fault::Fault;
use crate::reference::Test;
use crate::stream::{Aim, Position, Shard, Stream, smallest_input};

/// The cases of a sample that is made here, and the bytes of each: what a reader follows by hand.
const SAMPLE_CASES: usize = 4;
const SAMPLE_BYTES: usize = 32;
/// Enumerated cases get files of their own where one holds at least the first many, which is
/// enough to cover a size completely, and no more than the second many are enumerated.
const TINY_CASES: (usize, usize) = (50, 2_000);
/// The cases of a crowd are tiny, so that it tests only their number.
const CROWD_SIZE: u32 = 7;

/// What is wanted of the tests.
#[derive(Default)]
pub struct Plan {
    /// The most files, samples included. The setter's secret tests come on top.
    pub files: usize,
    /// Without a sample among them, one is made.
    pub own: Vec<OwnTest>,
}

/// A test of the setter's, which is kept as it is.
pub struct OwnTest {
    pub name: String,
    /// A sample has none.
    pub group: Option<usize>,
    pub purpose: String,
    pub test: Test,
}

pub(super) struct Special {
    /// A sample has none.
    pub group: Option<usize>,
    pub tier: Tier,
    pub label: String,
    pub purpose: String,
    pub is_own: bool,
}

impl Setter<'_> {
    pub(super) fn specials(&self, pool: &Pool, plan: Plan) -> Result<Vec<(Special, Test)>, Fault> {
        let (inputs, cancel) = (&self.problem.inputs, self.workers.interrupt());
        let (packing, widest) = (inputs.packing(), Some(self.groups.len() - 1));
        let (has_sample, scale) =
            (plan.own.iter().any(|own| own.group.is_none()), pool.scale(self.groups.len() - 1));
        let own = plan.own.into_iter().map(|OwnTest { name, group, purpose, test }| {
            let tiers =
                test.input.cases().iter().map(|case| scale.tier(items(case), case.text.len()));
            let tier = tiers.max().unwrap_or(Tier::Small);
            (Special { group, tier, label: name, purpose, is_own: true }, test)
        });
        let mut specials: Vec<(Special, Test)> = own.collect();
        // At least half of the files are left to the draft.
        let most =
            specials.iter().filter(|(own, _)| own.group.is_some()).count() + plan.files.div_ceil(2);
        let mut add =
            |group, tier, label: &str, purpose: &str, input: Input| -> Result<(), Fault> {
                if specials.len() < most && specials.iter().all(|(_, test)| test.input != input) {
                    let special = Special {
                        group,
                        tier,
                        label: label.into(),
                        purpose: purpose.into(),
                        is_own: false,
                    };
                    specials.extend(self.answer(input, cancel)?.map(|test| (special, test)));
                }
                Ok(())
            };
        if let Some(sample) = self.sample(pool).filter(|_| !has_sample) {
            add(None, Tier::Small, "sample", "an example for the statement", sample)?;
        }
        if let Some(least) = smallest_input(inputs, cancel)? {
            add(widest, Tier::Small, "least", "the smallest input", least)?;
        }
        if inputs.drawing_generator().is_none() {
            return Ok(specials);
        }
        if packing.max_cases >= TINY_CASES.0 {
            let stream = Stream::new(inputs, 0, Aim::Exhaustive);
            let count = packing.max_cases.clamp(2 * DENSE_CASES, TINY_CASES.1);
            let (mut cases, mut reached) = (Vec::new(), Position::default());
            for mut batch in stream.batches(Position::default(), count as u64, Shard::WHOLE) {
                let made = stream.make(&mut batch, cancel)?;
                cases.extend(made.iter().flat_map(|input| input.cases().to_vec()));
                reached = batch.after;
            }
            let files = packing.pack(cases);
            let covered = stream.coverage(&reached).filter(|_| files.len() <= 2);
            let among =
                covered.map(|all| format!(", which together hold {all}")).unwrap_or_default();
            for input in files.into_iter().take(2) {
                add(widest, Tier::Small, "tiny", &format!("the smallest cases{among}"), input)?;
            }
        }
        let max = inputs.profile("max").unwrap_or(0);
        let crowds = [(Tier::Plain, 0, CROWD_SIZE, "small"), (Tier::Slow, max, FULL_SIZE, "large")];
        for (tier, profile, size, how) in crowds {
            if packing.max_cases <= DENSE_CASES && packing.max_load.is_empty() {
                break;
            }
            let seed = self.seed_for("crowd", &[size.into()]);
            let stream = Stream::new(inputs, seed, Aim::Crowded { profile, size });
            for mut batch in stream.batches(Position::default(), u64::MAX, Shard::WHOLE).take(1) {
                for input in stream.make(&mut batch, cancel)?.into_iter().take(1) {
                    add(widest, tier, "crowd", &format!("as many {how} cases as fit"), input)?;
                }
            }
        }
        Ok(specials)
    }

    /// A few short cases with many features, with the kinds of answer in turn.
    fn sample(&self, pool: &Pool) -> Option<Input> {
        let mut entries: Vec<_> = pool.entries.iter().collect();
        entries.sort_by_cached_key(|entry| {
            let excess = entry.case.text.len().saturating_sub(SAMPLE_BYTES);
            let tokens: BTreeSet<&str> =
                entry.case.text.split_ascii_whitespace().take(SAMPLE_BYTES).collect();
            (
                !entry.is_plain,
                entry.effort > SMALL_ITEMS && !entry.is_small,
                excess,
                Reverse((tokens.len(), entry.features.len())),
            )
        });
        entries.truncate(400);
        let mut cases: Vec<Case> = Vec::new();
        let mut last_kind = None;
        while cases.len() < SAMPLE_CASES && !entries.is_empty() {
            // Cases of one first line would look alike.
            let head = |case: &Case| case.text.lines().next().map(str::to_string);
            let is_new = |case: &Case| cases.iter().all(|known| head(known) != head(case));
            let next = entries.iter().position(|e| Some(e.kind) != last_kind && is_new(&e.case));
            let entry = entries.remove(next.unwrap_or(0));
            last_kind = Some(entry.kind);
            cases.push(entry.case.clone());
        }
        self.problem.inputs.packing().pack(cases).into_iter().next()
    }
}
