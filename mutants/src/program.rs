//! An accepted solution and its mutants as programs.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_core::threads::lock;
use gainsay_harness::attempt::{Attempt, Care, Usage};
use gainsay_harness::candidate::Candidate;
use gainsay_harness::data::{Change, Coverage, Mutable, Mutant, Mutants};
use gainsay_harness::fault::Fault;
use gainsay_harness::fingerprint;
use gainsay_harness::programs::Runnable;
use gainsay_runner::BuildError;

use crate::language::Language;
use crate::probe;
use crate::schema::{self, Schema, SiteSelection};
use crate::source::ParsedSource;

/// A schema of this many compiles in a few seconds. Solutions of 100 lines have about as many.
const MOST_MUTANTS: usize = 300;
/// Mutants of sizes and constants cost a build each.
const MOST_BUILT_ALONE: usize = 4;
/// Each failed build drops the few mutants that its first errors blame.
const MOST_BUILDS: usize = 24;
/// Probes slow a tight loop down this much at worst. The count of steps is the real limit.
const SLOWDOWN: u32 = 20;
/// A mutant may take this many times the original's steps, and a short while on top.
const STEP_MARGIN: u64 = 8;
const SHORT_WHILE: Duration = Duration::from_millis(6);
/// The clock stops only a mutant that blocks, or that loops inside a library.
const LEAST_TIME: Duration = Duration::from_millis(1_500);
/// An input that takes the instrumented original longer is too costly to try mutants on.
const LONGEST_TRACE: Duration = Duration::from_secs(5);
/// Outputs up to this size are kept, to answer for the mutants that an input doesn't reach.
const KEPT_OUTPUT: usize = 1 << 10;

/// Builds the solution with this text in place of its source, under the problem's limits.
pub type BuildFn<'a> = Box<dyn Fn(&str) -> Result<Runnable, BuildError> + Send + Sync + 'a>;

/// What a run costs on an ordinary machine. Budgets go by these, and not by the clock, so that
/// results repeat.
struct Costs {
    start: Duration,
    step_nanos: u64,
    byte_nanos: u64,
}

fn costs(language: Language) -> Costs {
    let (start_micros, step_nanos, byte_nanos) = match language {
        Language::C | Language::Cpp | Language::Rust => (400, 4, 20),
        Language::Java => (4_000, 4, 60),
        Language::Python => (2_500, 200, 40),
    };
    Costs { start: Duration::from_micros(start_micros), step_nanos, byte_nanos }
}

#[derive(Clone)]
struct Traced {
    coverage: Coverage,
    output: Option<Vec<u8>>,
}

pub struct Original<'a> {
    name: String,
    source: ParsedSource,
    build: BuildFn<'a>,
    /// The build with probes and no mutants, and the sites that it has.
    tracer: (Runnable, SiteSelection),
    /// By the input's fingerprint. `None` where the run failed or was too long.
    traces: Mutex<HashMap<String, Option<Traced>>>,
}

impl<'a> Original<'a> {
    /// `None` if the source can't be parsed, or doesn't build with probes in it.
    pub fn new(
        name: &str,
        language: Language,
        text: &str,
        build: BuildFn<'a>,
    ) -> Result<Option<Self>, Fault> {
        let Some(source) = ParsedSource::parse(language, text) else { return Ok(None) };
        let sites = (0..source.sites.len()).map(|site| (site, Vec::new())).collect();
        let Some(tracer) = build_schema(&source, sites, &build)? else { return Ok(None) };
        Ok(Some(Original {
            name: name.to_string(),
            source,
            build,
            tracer,
            traces: Mutex::default(),
        }))
    }

    fn traced(&self, input: &Input, cancel: &AtomicBool) -> Result<Option<Traced>, Fault> {
        let key = fingerprint([input.text()]);
        if let Some(known) = lock(&self.traces).get(&key) {
            return Ok(known.clone());
        }
        let costs = costs(self.source.language);
        let most_steps = LONGEST_TRACE.as_nanos() as u64 / costs.step_nanos;
        let run = probe::run(&self.tracer.0, 0, most_steps, input, cancel)?;
        let mut hits = vec![0; self.source.sites.len()];
        for (site, count) in
            run.hits.into_iter().filter(|&(site, _)| site < self.source.sites.len())
        {
            hits[site] = hits[site].max((u64::BITS - count.leading_zeros()) as u8);
        }
        let coverage = Coverage { hits, steps: run.steps };
        let output = Some(run.attempt.output).filter(|output| output.len() <= KEPT_OUTPUT);
        let traced = run.attempt.broke.is_none().then_some(Traced { coverage, output });
        lock(&self.traces).insert(key, traced.clone());
        Ok(traced)
    }

    /// The mutations at the sites that some input has reached, thinned evenly if they are too many.
    fn selection(&self) -> SiteSelection {
        let traces = lock(&self.traces);
        let is_reached =
            |&site: &usize| traces.values().flatten().any(|t| t.coverage.hits[site] > 0);
        let sites = self.source.mutations.iter().map(|mutation| mutation.site.filter(is_reached));
        let reached: Vec<_> =
            sites.enumerate().filter_map(|(index, site)| Some((site?, index))).collect();
        let mut selection = self.tracer.1.clone();
        for (site, mutation) in evenly(&reached, MOST_MUTANTS) {
            selection.entry(site).or_default().push(mutation);
        }
        selection
    }

    fn change(&self, mutation: usize) -> Change {
        let (line, before, after) = self.source.change(mutation);
        Change { file: self.name.clone(), line, before, after }
    }
}

impl Mutable for Original<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn lines(&self) -> Vec<Option<usize>> {
        let sites = self.source.sites.iter().enumerate();
        sites.map(|(index, site)| self.tracer.1.contains_key(&index).then_some(site.line)).collect()
    }

    fn coverage(&self, input: &Input, cancel: &AtomicBool) -> Result<Option<Coverage>, Fault> {
        Ok(self.traced(input, cancel)?.map(|traced| traced.coverage))
    }

    fn mutants(&self) -> Result<Option<Mutants<'_>>, Fault> {
        let Some((schema, selection)) = build_schema(&self.source, self.selection(), &self.build)?
        else {
            return Ok(None);
        };
        let switched = |build: &Runnable, mutation| Switched {
            original: self,
            build: build.clone(),
            mutation,
            plain: OnceLock::new(),
        };
        let mutant = |build: &Runnable, mutation| Mutant {
            change: self.change(mutation),
            candidate: Box::new(switched(build, Some(mutation))),
        };
        let mut list: Vec<Mutant> =
            selection.values().flatten().map(|&m| mutant(&schema, m)).collect();
        let mutations = &self.source.mutations;
        let constants: Vec<usize> =
            (0..mutations.len()).filter(|&m| mutations[m].site.is_none()).collect();
        for mutation in evenly(&constants, MOST_BUILT_ALONE) {
            let Some(source) =
                ParsedSource::parse(self.source.language, &self.source.mutated(mutation))
            else {
                continue;
            };
            let built = build_schema(&source, self.tracer.1.clone(), &self.build)?;
            list.extend(built.map(|(build, _)| mutant(&build, mutation)));
        }
        Ok(Some(Mutants { control: Box::new(switched(&schema, None)), list }))
    }
}

/// A build with one mutant switched on, or none.
struct Switched<'a> {
    original: &'a Original<'a>,
    build: Runnable,
    mutation: Option<usize>,
    /// The mutated source without probes, built only when a verdict is to rest on it.
    plain: OnceLock<Option<Runnable>>,
}

impl Candidate for Switched<'_> {
    fn run(
        &self,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Attempt>, Fault> {
        let Original { source, build, .. } = self.original;
        if let Some(mutation) = self.mutation.filter(|_| care == Care::Thorough) {
            let plain = self.plain.get_or_init(|| build(&source.mutated(mutation)).ok());
            return plain
                .as_ref()
                .map_or(Ok(None), |plain| Candidate::run(plain, input, care, cancel));
        }
        let Some(Traced { coverage, output }) = self.original.traced(input, cancel)? else {
            return Ok(None);
        };
        let site = self.mutation.and_then(|mutation| source.mutations[mutation].site);
        if let Some(output) = output.filter(|_| site.is_some_and(|site| coverage.hits[site] == 0)) {
            return Ok(Some(Attempt { output, ..Attempt::default() }));
        }
        let Costs { start, step_nanos, byte_nanos } = costs(source.language);
        let slack = SHORT_WHILE.as_nanos() as u64 / step_nanos;
        let number = schema::number(self.mutation.unwrap_or(source.mutations.len()));
        let nanos = coverage.steps * step_nanos + input.text().len() as u64 * byte_nanos;
        let (cost, mut timed) = (start + Duration::from_nanos(nanos), self.build.clone());
        timed.limits.cpu = timed.limits.cpu.min(LEAST_TIME + SLOWDOWN * cost);
        timed.limits.wall = 3 * timed.limits.cpu;
        let run = probe::run(&timed, number, STEP_MARGIN * coverage.steps + slack, input, cancel)?;
        let usage = Usage { cpu: cost, ..Usage::default() };
        Ok(Some(Attempt { usage, ..run.attempt }))
    }

    fn is_program(&self) -> bool {
        true
    }
}

/// Builds the selection without whatever stops it from compiling.
fn build_schema(
    source: &ParsedSource,
    mut selection: SiteSelection,
    build: &BuildFn,
) -> Result<Option<(Runnable, SiteSelection)>, Fault> {
    for _ in 0..MOST_BUILDS {
        let (schema, before) = (Schema::new(source, &selection), selection.clone());
        match build(&schema.text) {
            Ok(mut built) => {
                built.limits.cpu = (built.limits.cpu * SLOWDOWN).max(4 * LONGEST_TRACE);
                built.limits.wall = 4 * built.limits.cpu;
                return Ok(Some((built, selection)));
            }
            Err(BuildError::Compile { messages }) => schema.drop_blamed(&messages, &mut selection),
            Err(BuildError::Cancelled) => return Err(Fault::Cancelled),
            Err(error) => return Err(Fault::jury(error)),
        }
        if selection == before {
            break;
        }
    }
    Ok(None)
}

/// At most `most` of the items, at even distances.
fn evenly<T: Copy>(items: &[T], most: usize) -> impl Iterator<Item = T> {
    let count = items.len().min(most);
    (0..count).map(move |place| items[place * items.len() / count])
}
