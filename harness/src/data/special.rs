//! The files that aren't chosen from the pool: samples, the least input, and crowds of cases.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gainsay_core::format::{Case, Input};
use gainsay_core::generator::FULL_SIZE;

use super::draft::{DENSE_CASES, Tier};
use super::pool::SIZES;
use super::{Plan, Pool, Setter};
use crate::fault::Fault;
use crate::stream::{Aim, Position, Shard, Stream, smallest_input};

/// The cases of a sample that is made here, and the bytes of each.
const SAMPLE_CASES: usize = 4;
const SAMPLE_BYTES: usize = 32;
/// Enumerated cases get files of their own where one holds at least the first many.
const TINY_CASES: (usize, usize) = (50, 2_000);

pub struct Special {
    /// A sample has none.
    pub group: Option<usize>,
    pub tier: Tier,
    pub label: &'static str,
    pub purpose: String,
    pub input: Input,
}

impl Setter<'_> {
    pub(super) fn specials(&self, pool: &Pool, order: &Plan) -> Result<Vec<Special>, Fault> {
        let (inputs, cancel) = (&self.problem.inputs, self.workers.interrupt());
        let (packing, widest) = (inputs.packing(), Some(self.groups.len() - 1));
        let mut specials: Vec<Special> = Vec::new();
        let mut add = |group, tier, label, purpose: &str, input: Input| -> Result<(), Fault> {
            let is_new = specials.iter().all(|special| special.input != input);
            // At least half of the files are left to the draft.
            let has_room = specials.len() < order.files.div_ceil(2);
            if is_new && has_room && self.answer(input.clone(), cancel)?.is_some() {
                specials.push(Special { group, tier, label, purpose: purpose.to_string(), input });
            }
            Ok(())
        };
        let made = order.samples.is_empty().then(|| self.sample(pool)).flatten();
        for sample in order.samples.iter().cloned().chain(made) {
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
        let crowds =
            [(Tier::Plain, 0, SIZES[0] / 2, "small"), (Tier::Slow, max, FULL_SIZE, "large")];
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

    /// A few short cases that ask much, with the kinds of answer in turn.
    fn sample(&self, pool: &Pool) -> Option<Input> {
        let mut entries: Vec<_> = pool.entries.iter().collect();
        entries.sort_by_cached_key(|entry| {
            let excess = entry.case.text.len().saturating_sub(SAMPLE_BYTES);
            let tokens: BTreeSet<&str> =
                entry.case.text.split_ascii_whitespace().take(SAMPLE_BYTES).collect();
            (
                !entry.is_plain,
                !entry.is_small,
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
