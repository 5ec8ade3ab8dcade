//! The cases that tests are chosen from: enumerated, drawn, and bred from the best so far.

use std::sync::atomic::AtomicBool;

use gainsay_core::choices::Choices;
use gainsay_core::format::Case;
use gainsay_core::generator::FULL_SIZE;
use gainsay_core::study::{Feature, Study};
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Tier};
use super::{Setter, features, mutate};
use crate::fault::Fault;
use crate::inputs::Inputs;
use crate::jury::Oracle;
use crate::stream::{Aim, Position, Shard, Stream};

pub const SIZES: [u32; 11] = [14, 26, 35, 42, 50, 58, 66, 74, 82, 91, FULL_SIZE];
const ROUNDS: u64 = 9;
/// The default profile gets as many draws as this many others.
const DEFAULT_SHARE: u64 = 3;
/// No more is drawn from one stream past these many bytes.
const STREAM_BYTES: usize = 1 << 20;
const LIMIT_STREAM_BYTES: usize = 24 << 20;
/// Larger cases aren't bred from.
const PARENT_BYTES: usize = 4 << 10;

pub(super) struct Entry {
    pub case: Case,
    pub effort: f64,
    pub is_plain: bool,
    pub is_small: bool,
    /// Indexes of [`Pool::weights`].
    pub features: Vec<u32>,
    /// The kind of its answer, as an index.
    pub kind: usize,
    /// Whether each group admits it.
    pub groups: Vec<bool>,
    /// The entry that differs from it in one choice and in the answer.
    pub twin_of: Option<usize>,
    output: u64,
}

#[derive(Default)]
pub struct Pool {
    pub(super) entries: Vec<Entry>,
    pub(super) weights: Vec<f64>,
    pub(super) kinds: FxHashMap<String, usize>,
    features: FxHashMap<u64, u32>,
    seen: FxHashSet<Case>,
}

impl Pool {
    /// How many different cases were weighed.
    pub fn cases(&self) -> u64 {
        self.entries.len() as u64
    }
}

/// A case that has yet to be weighed.
struct Drawn {
    case: Case,
    /// Tells apart the ways in which cases were drawn.
    origin: Option<Feature>,
    twin_of: Option<usize>,
}

struct Weighed {
    drawn_case: Drawn,
    study: Study,
    output: u64,
    kind: String,
    groups: Vec<bool>,
}

impl Setter<'_> {
    /// Weighs about as many cases as the budget says. `given` are the problem's own.
    pub fn pool(&self, given: Vec<Case>, files: usize) -> Result<Pool, Fault> {
        let (mut pool, budget) = (Pool::default(), self.budget());
        let jury = Oracle::new(self.solver);
        let generator = self.problem.inputs.generator();
        (self.progress)("drawing cases");
        let own = |case| Drawn { case, origin: None, twin_of: None };
        let mut unweighed =
            self.drawn(if generator.is_some() { budget * 2 / 5 } else { budget })?;
        unweighed.extend(given.into_iter().map(own));
        self.weigh(&mut pool, unweighed, &jury)?;
        if pool.entries.is_empty() {
            return Err(Fault::jury("no case could be made and answered"));
        }
        for round in 0..ROUNDS {
            let Some(generator) = generator else { break };
            (self.progress)(&format!("breeding cases, round {} of {ROUNDS}", round + 1));
            let parents = parents(&pool, &Draft::new(self, &pool, files));
            let breed = |index, _: &AtomicBool| {
                let dice = &mut Choices::random(self.seed_for("breed", &[round as i64]), index);
                let parent = dice.one_of(&parents);
                // Twins come last, when their originals are the ones that will be kept.
                let is_twin = round + 2 >= ROUNDS;
                let edit = if is_twin { mutate::twin } else { mutate::variant };
                let drawn_case =
                    |case| Drawn { case, origin: None, twin_of: is_twin.then_some(parent) };
                Ok(edit(generator, &pool.entries[parent].case, dice).map(drawn_case))
            };
            let count = if parents.is_empty() { 0 } else { budget * 3 / 5 / ROUNDS };
            let unweighed = self.map(0..count, breed)?.into_iter().flatten().collect();
            self.weigh(&mut pool, unweighed, &jury)?;
        }
        Ok(pool)
    }

    /// From every profile at every size, small ones first.
    fn drawn(&self, budget: u64) -> Result<Vec<Drawn>, Fault> {
        let narrower = self.groups.iter().filter_map(|group| group.inputs.as_ref());
        let mut streams: Vec<(&Inputs, Aim, u64)> = Vec::new();
        for inputs in [&self.problem.inputs].into_iter().chain(narrower) {
            let Some(generator) = inputs.drawing_generator() else {
                streams.push((inputs, Aim::Sized { profile: 0, size: 0 }, 1));
                continue;
            };
            streams.push((inputs, Aim::Exhaustive, 2 * DEFAULT_SHARE));
            for (size, profile) in SIZES.into_iter().flat_map(|size| {
                (0..generator.profiles().len()).map(move |profile| (size, profile))
            }) {
                let share = if profile == 0 { DEFAULT_SHARE } else { 1 };
                streams.push((inputs, Aim::Sized { profile, size }, share));
            }
        }
        let shares: u64 = streams.iter().map(|&(.., share)| share).sum();
        let drawn = self.map((0..).zip(streams), |(number, (inputs, aim, share)), cancel| {
            let drawn = self.draw(inputs, aim, number, (budget * share).div_ceil(shares), cancel);
            match (drawn, aim) {
                // A special profile may be impossible under these limits.
                (Err(Fault::Jury { input: None, .. }), Aim::Sized { profile: 1.., .. }) => {
                    Ok(Vec::new())
                }
                (drawn, _) => drawn,
            }
        })?;
        Ok(drawn.into_iter().flatten().collect())
    }

    fn draw(
        &self,
        inputs: &Inputs,
        aim: Aim,
        number: i64,
        count: u64,
        cancel: &AtomicBool,
    ) -> Result<Vec<Drawn>, Fault> {
        let (profile, size) = match aim {
            Aim::Sized { profile, size } => (profile, size),
            _ => (0, 0),
        };
        let is_supplied = inputs.supplier.is_some();
        let is_limit = is_supplied || size == FULL_SIZE && inputs.profile("max") == Some(profile);
        let seed = if is_supplied { self.seed } else { self.seed_for("draw", &[number]) };
        let stream = Stream::new(inputs, seed, aim);
        let count = if is_limit { count.max(24) } else { count };
        let mut batches: Vec<_> =
            stream.batches(Position::default(), count, Shard::WHOLE).collect();
        // Under a limit on a sum, only a case that is alone in its input can be large.
        if !inputs.packing().max_load.is_empty() && size >= SIZES[6] {
            let alone = stream.batches(Position::default(), u64::MAX, Shard::WHOLE).take(100);
            let alone = alone.filter(|batch| batch.cases.end - batch.cases.start == 1);
            batches.splice(0..0, alone.take(if is_limit { 12 } else { 1 }));
        }
        let mut room = if is_limit { LIMIT_STREAM_BYTES } else { STREAM_BYTES };
        let origin = self.guide.is_none().then(|| Feature::new(12, "profile", &[profile as i64]));
        let mut unweighed = Vec::new();
        for mut batch in batches {
            for input in stream.make(&mut batch, cancel)? {
                room = room.saturating_sub(input.text().len());
                // A group's format may count its sums in another way.
                let reading = match &self.problem.inputs.grammar {
                    Some(grammar) if !std::ptr::eq(inputs, &self.problem.inputs) => grammar
                        .format
                        .read(input.text().as_bytes(), gainsay_core::scan::Strictness::Strict),
                    _ => Ok(input.clone()),
                };
                let input = reading.map_err(|rule| {
                    let message = format!("a group allows what the problem doesn't: {rule}");
                    Fault::on_input(message, input.text())
                })?;
                let drawn_case =
                    |case: &Case| Drawn { case: case.clone(), origin, twin_of: None };
                unweighed.extend(input.cases().iter().map(drawn_case));
            }
            if room == 0 {
                break;
            }
        }
        Ok(unweighed)
    }

    fn weigh(
        &self,
        pool: &mut Pool,
        mut unweighed: Vec<Drawn>,
        jury: &Oracle,
    ) -> Result<(), Fault> {
        unweighed.retain(|drawn_case| pool.seen.insert(drawn_case.case.clone()));
        let plain_case = self.tuning().plain_case;
        let weighed =
            self.map(unweighed, |drawn_case, cancel| self.weigh_one(drawn_case, jury, cancel))?;
        for Weighed { drawn_case, mut study, output, kind, groups } in weighed.into_iter().flatten()
        {
            let Drawn { case, twin_of, .. } = drawn_case;
            let twin_of = twin_of.filter(|&original| pool.entries[original].output != output);
            let is_plain = study.effort <= plain_case;
            // The last feature of a twin counts only beside its original.
            study.features.sort_unstable();
            study.features.dedup();
            study
                .features
                .extend(twin_of.map(|of| features::of_twins(&pool.entries[of].case, &case)));
            let index = |feature: Feature| {
                // Plain files must ask everything by themselves.
                *pool.features.entry(feature.with(is_plain.into()).key).or_insert_with(|| {
                    pool.weights.push(feature.weight.into());
                    pool.weights.len() as u32 - 1
                })
            };
            let features = study.features.into_iter().map(index).collect();
            let kinds = pool.kinds.len();
            let (kind, effort) = (*pool.kinds.entry(kind).or_insert(kinds), study.effort);
            pool.entries.push(Entry {
                case,
                effort,
                is_plain,
                is_small: is_plain && study.is_small,
                features,
                kind,
                groups,
                twin_of,
                output,
            });
        }
        Ok(())
    }

    fn weigh_one(
        &self,
        drawn_case: Drawn,
        jury: &Oracle,
        cancel: &AtomicBool,
    ) -> Result<Option<Weighed>, Fault> {
        let (inputs, case) = (&self.problem.inputs, &drawn_case.case);
        let input = inputs.packing().single(case.clone());
        if inputs.grammar.is_some() && inputs.objection(&input, cancel)?.is_some() {
            return Ok(None);
        }
        let measures = |inputs: &Inputs| {
            inputs.grammar.as_ref().map_or(Vec::new(), |grammar| grammar.format.measures(case))
        };
        let own_measures = measures(inputs);
        let studied = match self.guide {
            Some(guide) => guide.study(case, cancel)?,
            None => {
                let test = jury.answer(input.clone(), crate::problem::Care::Quick, cancel)?.pop();
                let study = features::unguided(case, &own_measures);
                let output = test.and_then(|test| test.expected);
                output.map(|output| (String::from_utf8_lossy(&output).into_owned(), study))
            }
        };
        let Some((output, mut study)) = studied else { return Ok(None) };
        let kind = self.kind_of_answer(&output);

        study.features.extend(features::of_any_case(&own_measures, &output, &kind));
        study.features.extend(drawn_case.origin);
        let mut groups = Vec::new();
        for (number, group) in (0..).zip(self.groups) {
            let admits = group.objection(&input, output.as_bytes(), cancel)?.is_none();
            if let Some(narrower) = group.inputs.as_ref().filter(|_| admits) {
                let own = features::of_any_case(&measures(narrower), &output, &kind);
                study.features.extend(own.into_iter().map(|feature| feature.with(number)));
            }
            groups.push(admits);
        }
        let output = Feature::new(0, &output, &[]).key;
        Ok(Some(Weighed { drawn_case, study, output, kind, groups }))
    }

    pub(super) fn kind_of_answer(&self, output: &str) -> String {
        let guided = self.guide.map(|guide| guide.kind_of_answer(output).to_string());
        guided.unwrap_or_else(|| features::kind_of_answer(output))
    }
}

/// The chosen cases, each as often as it should be bred from. Slow ones cost the most to weigh.
fn parents(pool: &Pool, draft: &Draft) -> Vec<usize> {
    let mut parents = Vec::new();
    for sheet in &draft.sheets {
        let times = match sheet.tier {
            Tier::Small | Tier::Plain => 6,
            Tier::Large => 2,
            Tier::Slow => 1,
        };
        let originals = sheet.units.iter().map(|unit| unit[0]);
        let small = originals.filter(|&entry| pool.entries[entry].case.text.len() <= PARENT_BYTES);
        parents.extend(small.collect::<Vec<_>>().repeat(times));
    }
    parents
}
