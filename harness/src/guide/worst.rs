//! Looks for the inputs that cost a solution the most. Cost is counted in a traced build on small
//! inputs, where a run is quick and a busy machine changes nothing, and only leads go to the limits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::format::{Case, Input};
use gainsay_core::generator::{FULL_SIZE, Shape};

use super::edit::{Editable, Hints};
use super::resize::{Pattern, Way};
use super::tracer::{Maker, Notes, Tracers, Work};
use crate::fault::Fault;
use crate::search::{Outcome, Round, Source};

/// About 500 items: enough for a quadratic term to stand out from reading the input.
const SURVEY_SIZE: u32 = 60;
/// About 30 items, so that a few hundred edits reach each of them several times.
const CLIMB_SIZE: u32 = 40;
/// How many cases compete to start a climb, and how many edits make one round of it.
const STARTS: u64 = 24;
const EDITS: u64 = 24;
/// A climb ends after this many rounds of edits, or this many in a row without a gain.
const MAX_ROUNDS: u32 = 24;
const PATIENCE: u32 = 3;
/// Smaller gains come from making each item a little dearer, which leads to no time-out.
const LEAST_GAIN: f64 = 1.05;
/// A climb's winner is made this many times as long, in each of these ways and some random ones.
const ENLARGEMENT: i64 = 16;
const WAYS: [Way; 3] = [Way::Stretch, Way::Blend, Way::Tile];
const PUMPS: u64 = 9;
/// A lead costs this many times what is usual for its length. A logarithm adds less.
const STANDS_OUT: f64 = 2.0;
/// A run at the limits takes as long as a whole survey, so only the best leads get one.
const MAX_LEADS: usize = 4;
/// Only one measured case in this many is also judged, since a slow oracle would stall the climb.
const JUDGED_RARITY: u64 = 4;

/// What one proposal makes.
#[derive(Clone)]
enum Task {
    Draw {
        profile: usize,
        size: u32,
    },
    Edit(Arc<Editable>),
    Enlarge(Arc<Editable>, Way),
    /// The leads, which the plain build runs at the limits.
    FullShape(Shape),
    FullPattern(Arc<Editable>, Way),
}

struct Measured {
    task: Task,
    case: Case,
    cost: u64,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Every shape, and the smallest case.
    Survey,
    /// Some cases to climb from.
    Start,
    Climb {
        rounds: u32,
        misses: u32,
    },
    Enlarge,
    Leads,
}

pub struct WorstCases<'a> {
    maker: Maker<'a>,
    tracers: &'a Tracers<'a>,
    stage: Stage,
    /// The stage's tasks, the number of the first, and the results so far.
    tasks: Arc<[Task]>,
    first: u64,
    measured: Vec<Measured>,
    notes: Notes<Measured>,
    /// What any run costs, such as for filling tables.
    overhead: u64,
    /// The costliest case of this climb.
    summit: Option<(Arc<Editable>, u64)>,
    /// Set once a limit is broken, or if runs give no traces.
    is_over: bool,
}

impl<'a> WorstCases<'a> {
    pub fn new(maker: Maker<'a>, tracers: &'a Tracers<'a>) -> Self {
        let shapes = maker.generator.shapes().iter().filter(|shape| shape.company == 1);
        let survey = shapes.map(|shape| Task::Draw { profile: shape.profile, size: SURVEY_SIZE });
        WorstCases {
            maker,
            tracers,
            stage: Stage::Survey,
            tasks: [Task::Draw { profile: 0, size: 0 }].into_iter().chain(survey).collect(),
            first: 0,
            measured: Vec::new(),
            notes: Notes::new(),
            overhead: 0,
            summit: None,
            is_over: false,
        }
    }

    /// Decides what follows a stage whose tasks are all done.
    fn next_stage(&mut self) -> (Stage, Vec<Task>) {
        let mut measured = std::mem::take(&mut self.measured);
        measured.sort_by_key(|measured| std::cmp::Reverse(measured.cost));
        match self.stage {
            Stage::Survey => (Stage::Leads, self.costly_shapes(&measured)),
            Stage::Start => {
                self.summit = None;
                // The best start is mostly the same shape, whose neighbours have been tried before.
                let rank = self.maker.choices(self.first).near_ends(0, measured.len() / 2);
                self.is_over |= measured.is_empty();
                self.climb(measured.get(rank), 0, 0)
            }
            Stage::Climb { rounds, misses } => self.climb(measured.first(), rounds + 1, misses),
            Stage::Enlarge => (Stage::Leads, Vec::from_iter(self.growing_pattern(&measured))),
            Stage::Leads => (Stage::Start, self.starts()),
        }
    }

    fn work_of(&self, cost: u64) -> f64 {
        cost.saturating_sub(self.overhead).max(1) as f64
    }

    /// `measured` has the costliest first.
    fn costly_shapes(&mut self, measured: &[Measured]) -> Vec<Task> {
        self.overhead = measured.last().map_or(0, |cheapest| cheapest.cost);
        let usual =
            measured.get(measured.len() / 2).map_or(0.0, |median| self.work_of(median.cost));
        let leads = measured.iter().filter(|lead| self.work_of(lead.cost) > STANDS_OUT * usual);
        let shapes = self.maker.generator.shapes();
        let shape = |lead: &Measured| match lead.task {
            Task::Draw { profile, .. } => shapes.iter().find(|shape| shape.profile == profile),
            _ => None,
        };
        leads.filter_map(shape).take(MAX_LEADS).cloned().map(Task::FullShape).collect()
    }

    fn starts(&self) -> Vec<Task> {
        let (shapes, mut choices) = (self.maker.generator.shapes(), self.maker.choices(self.first));
        let start = |_| {
            // Half are of the default profile, which varies more than the shapes do.
            let profile = shapes.get(choices.range(0, 2 * shapes.len())).map_or(0, |s| s.profile);
            Task::Draw { profile, size: CLIMB_SIZE }
        };
        (0..STARTS).map(start).collect()
    }

    fn climb(&mut self, best: Option<&Measured>, rounds: u32, misses: u32) -> (Stage, Vec<Task>) {
        let height = self.summit.as_ref().map(|&(_, cost)| cost);
        let cost = best.map(|best| best.cost);
        // An equal case is taken too, to cross a plateau.
        if let Some(best) = best.filter(|_| cost >= height)
            && let Some(editable) = Editable::of(self.maker.generator, &best.case)
        {
            self.summit = Some((Arc::new(editable), best.cost));
        }
        let gain = cost.zip(height).map(|(cost, height)| self.work_of(cost) / self.work_of(height));
        let misses = if height.is_none() || gain >= Some(LEAST_GAIN) { 0 } else { misses + 1 };
        let Some((summit, _)) = &self.summit else { return (Stage::Start, self.starts()) };
        if rounds < MAX_ROUNDS && misses < PATIENCE {
            return (
                Stage::Climb { rounds, misses },
                vec![Task::Edit(summit.clone()); EDITS as usize],
            );
        }
        let mut choices = self.maker.choices(self.first);
        let pumps = (0..PUMPS).map(|_| Way::Pump {
            percent: choices.range(0, 100),
            period: choices.one_of(&[1, 2, 3, 4, 6]),
        });
        let ways = WAYS.into_iter().chain(pumps);
        (Stage::Enlarge, ways.map(|way| Task::Enlarge(summit.clone(), way)).collect())
    }

    /// The costliest enlargement, if its cost has grown much more than its length.
    fn growing_pattern(&self, measured: &[Measured]) -> Option<Task> {
        let ((summit, height), best) = (self.summit.as_ref()?, measured.first()?);
        let Task::Enlarge(_, way) = best.task else { return None };
        let length = best.case.text.len() as f64 / summit.case.text.len() as f64;
        let is_lead = self.work_of(best.cost) / self.work_of(*height) > STANDS_OUT * length;
        is_lead.then(|| Task::FullPattern(summit.clone(), way))
    }
}

impl Task {
    fn shape(self) -> Option<String> {
        if let Task::FullShape(shape) = self { Some(shape.name) } else { None }
    }

    fn input(
        &self,
        maker: Maker,
        number: u64,
        cancel: &AtomicBool,
    ) -> Result<Option<Input>, Fault> {
        let (generator, choices) = (maker.generator, &mut maker.choices(number));
        let edited = match self {
            Task::Draw { profile, size } => {
                return maker.input(maker.draw(*profile, *size, choices), cancel);
            }
            Task::FullShape(shape) => {
                let input =
                    shape.input(generator, &maker.problem.inputs.packing(), FULL_SIZE, choices);
                return Ok(maker.problem.inputs.keep_valid(Vec::from_iter(input), cancel)?.pop());
            }
            // A longer case would always win.
            Task::Edit(from) => from
                .edited(generator, Hints::default(), choices)
                .filter(|edited| edited.length() <= from.length()),
            Task::Enlarge(from, way) => {
                let pattern = Pattern::of(from);
                let wanted =
                    pattern.greatest().map(|count| count.value.saturating_mul(ENLARGEMENT));
                wanted.and_then(|wanted| pattern.resized(generator, wanted, *way))
            }
            Task::FullPattern(from, way) => Pattern::of(from).resized(generator, i64::MAX, *way),
        };
        maker.input(edited.map(|edited| edited.case), cancel)
    }

    fn work(
        &self,
        maker: Maker,
        tracers: &Tracers,
        number: u64,
        cancel: &AtomicBool,
    ) -> Work<Measured> {
        let Some(input) = self.input(maker, number, cancel)? else { return Ok((None, None)) };
        if matches!(self, Task::FullShape(_) | Task::FullPattern(..)) {
            return Ok((Some(input), None));
        }
        let traced = maker.trace(tracers.solution, &input, cancel)?;
        let measured = traced.as_ref().map(|traced| {
            let cost = if traced.was_stopped { u64::MAX } else { traced.trace.cost };
            Measured { task: self.clone(), case: input.cases()[0].clone(), cost }
        });
        let is_judged =
            number.is_multiple_of(JUDGED_RARITY) || traced.is_some_and(|traced| traced.was_stopped);
        Ok((is_judged.then_some(input), measured))
    }
}

impl<'a> Source<'a> for WorstCases<'a> {
    fn propose(&mut self, cases: u64) -> Round<'a> {
        let next = self.notes.next;
        while next == self.first + self.tasks.len() as u64 {
            self.first = next;
            let (stage, tasks) = self.next_stage();
            (self.stage, self.tasks) = (stage, tasks.into());
        }
        let (maker, tracers, tasks, first) =
            (self.maker, self.tracers, self.tasks.clone(), self.first);
        let end = next.saturating_add(cases).min(first + tasks.len() as u64);
        let task = move |number: u64| tasks[(number - first) as usize].clone();
        let shapes: Vec<_> = (next..end).map(|number| task(number).shape()).collect();
        let work = move |number, cancel: &_| task(number).work(maker, tracers, number, cancel);
        Box::new(self.notes.round(next..end, work).zip(shapes).map(|(mut proposal, shape)| {
            proposal.place.shape = shape;
            proposal
        }))
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.measured.extend(self.notes.take(outcome));
        self.is_over |= outcome.failures().any(|failure| failure.kind.verdict.is_limit());
    }

    fn is_exhausted(&self) -> bool {
        self.is_over
    }
}
