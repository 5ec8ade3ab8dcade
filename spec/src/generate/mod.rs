//! The generator that an input spec describes.
//!
//! One [`walk`] through the spec writes a case and keeps every rule. Its values come from a source:
//! [`random`] for draws, a tape for the shrinker, or [`levels`] for enumeration.

mod blueprint;
mod graphs;
mod levels;
mod numbers;
mod profiles;
mod random;
mod related;
mod scale;
mod source;
mod style;
mod style_choice;
mod tape;
mod walk;

use std::sync::{Arc, OnceLock};

use gainsay_core::choices::{Choices, Tape};
use gainsay_core::format::{Case, Format};
use gainsay_core::generator::{
    Dictionary, Draw, FULL_SIZE, Generator, Level, Profile, Shape, Unsatisfied,
};

use self::blueprint::Catalogue;
use self::levels::Levels;
use self::profiles::{Manner, PROFILES};
use self::random::Random;
use self::tape::{Encoder, Taped};
use self::walk::{DeadEnd, GUARD_WORK, MAX_CASE_BYTES, walk};
use crate::error::SpecError;
use crate::plan::Plan;
use crate::spec::Spec;

/// Tries that are exactly as asked for, before the profile and the size give way.
const FAITHFUL_TRIES: usize = 6;
/// A shape is listed only if it gives a case at one of these sizes. At the last, counts with
/// different limits differ, as some rules need.
const SHAPE_SIZES: [u32; 4] = [40, 40, 40, 54];
/// How often a shape is tried before plain large cases take its place.
const SHAPE_TRIES: usize = 4;
const MAX_TRIES: usize = 50_000;
/// The work, in about bytes, after which a draw tries smaller sizes, and after which it gives up.
const PATIENT_WORK: usize = 8 << 20;
const MAX_WORK: usize = 12 << 20;

pub struct SpecGenerator {
    spec: Arc<Spec>,
    plan: Plan,
    profiles: Vec<Profile>,
    manners: Vec<Manner>,
    catalogue: Catalogue,
    shapes: OnceLock<Vec<Shape>>,
    levels: OnceLock<Levels>,
}

impl SpecGenerator {
    /// Parses the spec `text`, which the user knows as `name`, and makes its generator.
    pub fn open(name: &str, text: &str) -> Result<SpecGenerator, SpecError> {
        let spec = Spec::parse(text).map_err(|invalid| SpecError::at(name, text, &invalid))?;
        Self::new(Arc::new(spec))
            .map_err(|unsatisfied| SpecError::in_line(name, text, &unsatisfied))
    }

    /// Fails unless a bounded search finds a case that the spec allows.
    pub fn new(spec: Arc<Spec>) -> Result<SpecGenerator, Unsatisfied> {
        // With look-ahead a contradiction shows at the first line that it affects, which may not be
        // the faulty one. So the error comes from a second try without it.
        Self::with_plan(spec.clone(), Plan::new(spec.model(), true))
            .or_else(|_| Self::with_plan(spec.clone(), Plan::new(spec.model(), false)))
    }

    fn with_plan(spec: Arc<Spec>, plan: Plan) -> Result<SpecGenerator, Unsatisfied> {
        let model = spec.model();
        let has_trees =
            model.graphs().next().is_some() || plan.rules.iter().any(|rule| rule.is_parent);
        let has_lists = model.spans().count() > usize::from(model.cases.is_some());
        let applies = |(_, manner): &(Profile, Manner)| match manner {
            Manner::Shaped(_) => has_trees,
            Manner::Patterned(_) => has_lists,
            _ => true,
        };
        let (profiles, manners): (Vec<_>, _) = PROFILES.iter().copied().filter(applies).unzip();
        let catalogue = Catalogue::new(model, &plan, spec.packing().max_cases, profiles.len());
        let generator = SpecGenerator {
            spec,
            plan,
            profiles,
            manners,
            catalogue,
            shapes: OnceLock::new(),
            levels: OnceLock::new(),
        };
        generator.draw(Draw { profile: 0, size: 20, company: 1 }, &mut Choices::random(0, 0))?;
        Ok(generator)
    }

    pub fn spec(&self) -> &Arc<Spec> {
        &self.spec
    }

    /// Whether the spec's rules allow a case of this shape. `random` and `mixed` suit any spec.
    fn allows(&self, shape: &Shape) -> bool {
        let (model, dictionary) = (self.spec.model(), Dictionary::default());
        let choices = &mut Choices::random(0, 0);
        let succeeds = |size| {
            let manner = Manner::Blueprint(self.catalogue.blueprint(shape.profile, choices));
            let mut source = Random::new(model, &self.plan, manner, size, 1, &dictionary, choices);
            walk(model, &self.plan, &mut source, choices).0.is_ok()
        };
        ["random", "mixed"].contains(&&*shape.name) || SHAPE_SIZES.into_iter().any(succeeds)
    }

    fn levels(&self) -> &Levels {
        self.levels.get_or_init(|| Levels::new(self.spec.model(), &self.plan))
    }
}

impl Generator for SpecGenerator {
    fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    fn shapes(&self) -> &[Shape] {
        let shapes = self.catalogue.shapes.iter();
        self.shapes.get_or_init(|| shapes.filter(|shape| self.allows(shape)).cloned().collect())
    }

    fn draw(&self, draw: Draw, choices: &mut Choices) -> Result<Case, Unsatisfied> {
        self.draw_with(draw, &Dictionary::default(), choices)
    }

    fn draw_with(
        &self,
        draw: Draw,
        dictionary: &Dictionary,
        choices: &mut Choices,
    ) -> Result<Case, Unsatisfied> {
        let mut manner = match self.manners.get(draw.profile) {
            Some(&manner) => manner,
            None => Manner::Blueprint(self.catalogue.blueprint(draw.profile, choices)),
        };
        let (model, plan) = (self.spec.model(), &self.plan);
        let (mut size, mut company) = (draw.size, draw.company);
        let (mut tries, mut work, mut ceiling) = (0, 0, FULL_SIZE);
        let mut dead_ends: Vec<DeadEnd> = Vec::new();
        while tries < MAX_TRIES && work < MAX_WORK {
            let mut source = Random::new(model, plan, manner, size, company, dictionary, choices);
            let (outcome, spent) = walk(model, plan, &mut source, choices);
            let dead_end = match outcome {
                Ok(case) => return Ok(case),
                Err(dead_end) => dead_end,
            };
            if !dead_ends.contains(&dead_end) {
                dead_ends.push(dead_end);
            }
            tries += 1;
            // A shape that the rules forbid would fail in the same way again.
            if matches!((manner, dead_end), (Manner::Blueprint(_), DeadEnd::Rule(_)))
                && (tries >= SHAPE_TRIES || spent > PATIENT_WORK / 64)
            {
                (manner, tries, work) = (Manner::Max, 0, 0);
                continue;
            }
            let guards: usize = plan.rules.iter().map(|rule| rule.guards.len()).sum();
            // One costly try must leave room for cheap ones.
            work += 16 + 16 * GUARD_WORK * guards + spent.min(PATIENT_WORK / 8);
            let is_too_large = matches!(dead_end, DeadEnd::Size(_));
            if is_too_large || (work > PATIENT_WORK / 2 && spent > PATIENT_WORK / 64) {
                ceiling = size.saturating_sub(if is_too_large { 4 } else { 15 });
                size = ceiling;
            } else if tries >= FAITHFUL_TRIES {
                // The case may need to be larger than asked for, or a rule may hold only in small ones.
                let spread = (tries / 2).min(FULL_SIZE as usize) as u32;
                let highest = (draw.size + spread).min(ceiling);
                size = choices
                    .pick(draw.size.saturating_sub(spread).min(highest).into(), highest.into())
                    as u32;
                company = if tries > 8 * FAITHFUL_TRIES { 1 } else { company };
                manner = if tries > 4 * FAITHFUL_TRIES || manner != Manner::Max {
                    Manner::Mixed
                } else {
                    manner
                };
            }
        }
        // The latest line that a walk got stuck at is the likeliest cause.
        let furthest = dead_ends.into_iter().max_by_key(|dead_end| match *dead_end {
            DeadEnd::Rule(line) => (true, line),
            DeadEnd::Size(line) => (false, line),
        });
        Err(Unsatisfied(match furthest {
            Some(DeadEnd::Size(line)) => {
                format!("line {line}: a case would be larger than {} MiB", MAX_CASE_BYTES >> 20)
            }
            Some(DeadEnd::Rule(line)) => format!(
                "line {line}: {tries} tries gave no case that meets this line's constraints: they \
                 contradict the others, or hold too rarely to be met by chance"
            ),
            None => "no case was tried".to_string(),
        }))
    }

    fn build(&self, choices: &mut Choices) -> Option<Case> {
        walk(self.spec.model(), &self.plan, &mut Taped::new(&self.plan), choices).0.ok()
    }

    fn encode(&self, case: &Case) -> Option<Tape> {
        let model = self.spec.model();
        let mut encoder = Encoder::new(model, self.spec.transcript(case)?);
        let built = walk(model, &self.plan, &mut encoder, &mut Choices::from_tape(&[])).0.ok()?;
        (built.text == case.text).then_some(encoder.tape)
    }

    fn level(&self, index: usize) -> Option<Level> {
        self.levels().level(index)
    }

    fn enumerate(&self, level: usize, choices: &mut Choices) -> Option<Case> {
        let mut source = self.levels().source(&self.plan, level)?;
        let case = walk(self.spec.model(), &self.plan, &mut source, choices).0;
        case.ok().filter(|_| source.is_of_level())
    }

    fn coverage(&self, levels: usize) -> String {
        self.levels().coverage(levels)
    }
}
