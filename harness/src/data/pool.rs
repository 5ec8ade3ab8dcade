//! The cases that tests are chosen from, each with its features.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Case;
use gainsay_core::study::{Feature, Study};
use rustc_hash::{FxHashMap, FxHashSet};

use super::features;
use super::mutable::Mutant;
use super::mutants::SHORT_BYTES;
use super::setter::Setter;
use super::tier::{Scale, Tier};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::inputs::Inputs;
use crate::jury::Oracle;
use crate::reference::Test;

/// Where a case came from.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// The group whose generator drew it, if that isn't the problem's own.
    pub group: Option<usize>,
    /// The name of its shape, if it was drawn in one at full size.
    pub shape: Option<String>,
    /// Tells apart the ways in which cases are drawn.
    pub feature: Option<Feature>,
    /// The entry that differs from it in one choice and in the answer.
    pub twin_of: Option<usize>,
    /// It stands in a test of the setter's, so it needs no other place.
    pub is_given: bool,
    /// A search for worst cases ended with it.
    pub is_worst: bool,
}

pub(super) struct Entry {
    pub case: Case,
    pub origin: Origin,
    /// The work of a plain search.
    pub effort: f64,
    /// The steps of an accepted solution where they were counted, and otherwise the effort.
    pub work: f64,
    pub is_plain: bool,
    pub is_small: bool,
    /// Indexes of [`Pool::weights`].
    pub features: Vec<u32>,
    /// For each group that admits it, the features that it has only there.
    pub groups: Vec<Option<Vec<u32>>>,
    /// The kind of its answer, as an index.
    pub kind: usize,
    /// Kept for the short cases that mutants are run on.
    answer: Option<Vec<u8>>,
    output: u64,
}

#[derive(Default)]
pub struct Pool<'a> {
    pub(super) entries: Vec<Entry>,
    pub(super) weights: Vec<f64>,
    pub(super) kinds: FxHashMap<String, usize>,
    pub(super) mutants: Vec<Mutant<'a>>,
    /// For each mutant, the shortest entry that is known to kill it.
    pub(super) killers: Vec<Option<usize>>,
    features: FxHashMap<u64, u32>,
    seen: FxHashSet<u64>,
}

/// A case with all that is known of it, before it has a place in the pool.
pub(super) struct Weighed {
    case: Case,
    origin: Origin,
    study: Study,
    work: f64,
    output: String,
    output_key: u64,
    kind: String,
    groups: Vec<Option<Vec<Feature>>>,
}

pub(super) fn key(text: &str) -> u64 {
    Feature::new(0, text, &[]).key
}

impl Pool<'_> {
    /// How many different cases were weighed.
    pub fn cases(&self) -> u64 {
        self.entries.len() as u64
    }

    pub(super) fn has(&self, case: &Case) -> bool {
        self.seen.contains(&key(&case.text))
    }

    pub(super) fn index(&mut self, feature: Feature) -> u32 {
        *self.features.entry(feature.key).or_insert_with(|| {
            self.weights.push(feature.weight.into());
            self.weights.len() as u32 - 1
        })
    }

    pub(super) fn scale(&self, group: usize) -> Scale {
        let admitted = self.entries.iter().filter(|entry| entry.groups[group].is_some());
        Scale::of(admitted.map(|entry| (entry.effort, entry.case.text.len())))
    }
}

impl Setter<'_> {
    pub(super) fn add(&self, pool: &mut Pool, weighed: impl IntoIterator<Item = Weighed>) {
        for Weighed { case, mut origin, mut study, work, output, output_key, kind, groups } in
            weighed
        {
            if !pool.seen.insert(key(&case.text)) {
                continue;
            }
            origin.twin_of.take_if(|original| pool.entries[*original].output == output_key);
            let is_plain = study.effort <= self.tuning().plain_case;
            study.features.sort_unstable();
            study.features.dedup();
            // The last feature of a twin counts only beside its original.
            study
                .features
                .extend(origin.twin_of.map(|of| features::of_twins(&pool.entries[of].case, &case)));
            // Plain files must cover everything by themselves.
            let mut index = |features: Vec<Feature>| {
                features
                    .into_iter()
                    .map(|feature| pool.index(feature.with(is_plain.into())))
                    .collect()
            };
            let (features, groups) = (
                index(study.features),
                groups.into_iter().map(|own| own.map(&mut index)).collect(),
            );
            let kinds = pool.kinds.len();
            pool.entries.push(Entry {
                case,
                origin,
                effort: study.effort,
                work,
                is_plain,
                is_small: is_plain && study.is_small,
                features,
                groups,
                kind: *pool.kinds.entry(kind).or_insert(kinds),
                answer: Some(output.into_bytes()).filter(|output| !output.is_empty()),
                output: output_key,
            });
        }
    }

    /// `None` if a validator refuses the case, or it can't be answered.
    pub(super) fn weigh(
        &self,
        case: Case,
        origin: Origin,
        solver: &Oracle,
        cancel: &AtomicBool,
    ) -> Result<Option<Weighed>, Fault> {
        let inputs = &self.problem.inputs;
        let input = inputs.packing().single(case.clone());
        if inputs.grammar.is_some() && inputs.objection(&input, cancel)?.is_some() {
            return Ok(None);
        }
        let measures = |inputs: &Inputs| {
            inputs.grammar.as_ref().map_or(Vec::new(), |g| g.format.measures(&case))
        };
        let own_measures = measures(inputs);
        let studied = match self.guide {
            Some(guide) => guide.study(&case, cancel)?,
            None => {
                let answer = solver
                    .answer(input.clone(), Care::Quick, cancel)?
                    .pop()
                    .and_then(|t| t.expected);
                let study = features::unguided(&case, &own_measures);
                answer.map(|answer| (String::from_utf8_lossy(&answer).into_owned(), study))
            }
        };
        let Some((output, mut study)) = studied else { return Ok(None) };
        let kind = self.kind_of_answer(&output);
        study.features.extend(features::of_any_case(&own_measures, &output, &kind));
        study
            .features
            .extend(origin.feature.into_iter().flat_map(|f| features::of_origin(f, &kind)));

        let (is_short, mut work) = (case.text.len() <= SHORT_BYTES, study.effort);
        if let Some(original) = self.originals.first() {
            let coverage = original.coverage(&input, cancel)?;
            study.features.extend(coverage.iter().flat_map(features::of_coverage));
            work = coverage.map_or(f64::MAX, |coverage| coverage.steps as f64);
        }
        let mut groups = Vec::new();
        for (number, group) in (0..).zip(self.groups) {
            let own = |narrower| features::of_any_case(&measures(narrower), &output, &kind);
            let own =
                || group.inputs.iter().flat_map(own).map(|feature| feature.with(number)).collect();
            groups.push(group.objection(&input, output.as_bytes(), cancel)?.is_none().then(own));
        }
        let (output_key, is_kept) =
            (key(&output), is_short && output.len() <= SHORT_BYTES && !self.originals.is_empty());
        let output = if is_kept { output } else { String::new() };
        Ok(Some(Weighed { case, origin, study, work, output, output_key, kind, groups }))
    }

    /// The short entries with their answers, in an order that mixes their sizes and origins.
    pub(super) fn short_tests(&self, pool: &Pool) -> Vec<(usize, Test)> {
        let test = |(index, entry): (usize, &Entry)| {
            let input = self.problem.inputs.packing().single(entry.case.clone());
            Some((index, Test::stored(input, entry.answer.clone()?)))
        };
        let short = pool.entries.iter().enumerate().filter(|(_, entry)| entry.answer.is_some());
        let mut tests: Vec<_> = short.filter_map(test).collect();
        tests.sort_by_cached_key(|&(index, _)| self.seed_for("order", &[index as i64]));
        tests
    }

    /// `scale` is that of the group which the entry is meant for.
    pub(super) fn tier(&self, entry: &Entry, scale: Scale) -> Tier {
        match self.guide {
            None => scale.tier(entry.effort, entry.case.text.len()),
            Some(_) if entry.is_small => Tier::Small,
            Some(_) if entry.is_plain => Tier::Plain,
            Some(_) => Tier::Large,
        }
    }

    pub(super) fn kind_of_answer(&self, output: &str) -> String {
        let guided = self.guide.map(|guide| guide.kind_of_answer(output).to_string());
        guided.unwrap_or_else(|| features::kind_of_answer(output))
    }
}
