//! A problem put together from programs and files: `stress`'s loose ones, or a folder's.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gainsay_generators::spec::SpecGenerator;
use gainsay_harness::compare::Tokens;
use gainsay_harness::inputs::{Grammar, Inputs, Supplier, Validator};
use gainsay_harness::problem::{Comparison, Problem, Reference};
use gainsay_harness::programs::{Named, ProblemLimits};
use gainsay_harness::scripts::{
    CheckerProgram, Convention, GeneratorProgram, SEED, Script, ValidatorPrograms, VettedOracle,
};
use gainsay_problems::spec::Spec;
use gainsay_runner::Program;
use rayon::prelude::*;

use crate::files;
use crate::options::ProblemArgs;

const LEAST_ORACLE_TIME: Duration = Duration::from_secs(2);
/// A brute force is seldom frugal.
const ORACLE_MEMORY_FACTOR: u64 = 4;
/// Calls of testlib that mark a kind of problem that gainsay can't judge.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("registerInteraction", "interactive"),
    ("quitp", "scored"),
    ("quitpi", "scored"),
    ("_pc", "scored"),
];

/// A source file, an executable or a folder of sources, with its arguments.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub path: PathBuf,
    pub args: Vec<String>,
}

impl From<PathBuf> for Part {
    fn from(path: PathBuf) -> Self {
        Part { path, args: Vec::new() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// Names the problem's folder of fixtures.
    pub name: String,
    pub oracle: PathBuf,
    /// `{seed}` in its arguments stands for the seed. With no arguments it gets just the seed.
    pub generator: Option<Part>,
    pub spec: Option<PathBuf>,
    /// A `.ctd` file is run by the `checktestdata` program.
    pub validators: Vec<Part>,
    /// Its arguments follow those of its convention.
    pub checker: Option<Part>,
    /// If none is given, the checker's first run shows it.
    pub convention: Option<Convention>,
    /// The comparison where there is no checker.
    pub tokens: Tokens,
    /// The problem's own limits for solutions. Flags override them.
    pub limits: ProblemLimits,
    /// By default twice the time limit, and at least 2 s.
    pub oracle_time_limit: Option<Duration>,
}

impl Parts {
    /// Reads the spec and builds the jury's programs, in parallel on the current rayon pool.
    pub fn assemble(&self, args: &ProblemArgs) -> Result<Problem> {
        let grammar = self.spec.as_deref().map(grammar).transpose()?;
        let oracle = Part::from(self.oracle.clone());
        let mut roles = vec![("oracle", &oracle)];
        roles.extend(self.generator.iter().map(|part| ("generator", part)));
        roles.extend(self.checker.iter().map(|part| ("checker", part)));
        roles.extend(self.validators.iter().map(|part| ("validator", part)));
        roles.iter().try_for_each(|(_, part)| refuse_unsupported(&part.path))?;
        args.runner()?;
        let builds =
            roles.par_iter().with_max_len(1).map(|(role, part)| args.build(role, &part.path));
        let builds: Vec<Result<Arc<Program>>> = builds.collect();
        let mut programs = builds.into_iter().collect::<Result<Vec<_>>>()?.into_iter();

        let limits = self.oracle_limits(args);
        let program = programs.next().expect("the oracle is built first");
        let name = self.oracle.display().to_string();
        let oracle = Named { name, limits: limits.for_program(&program), program };
        let mut script = |part: &Part| {
            let program = programs.next().expect("each part is built, in this order");
            Script::new(part.path.display().to_string(), program, part.args.clone(), limits.time)
        };
        let supplier = self.generator.clone().map(|mut part| {
            part.args.extend(part.args.is_empty().then(|| SEED.to_string()));
            Arc::new(GeneratorProgram::new(script(&part))) as Arc<dyn Supplier>
        });
        let (reference, comparison): (Box<dyn Reference>, Box<dyn Comparison>) = match &self.checker
        {
            Some(part) => {
                let checker = Arc::new(CheckerProgram::new(script(part), self.convention));
                (Box::new(VettedOracle { oracle, checker: checker.clone() }), Box::new(checker))
            }
            None => (Box::new(oracle), Box::new(self.tokens)),
        };
        let validators: Vec<Script> = self.validators.iter().map(script).collect();
        let validator = (!validators.is_empty())
            .then(|| Arc::new(ValidatorPrograms(validators)) as Arc<dyn Validator>);
        Ok(Problem {
            name: self.name.clone(),
            rules: String::new(),
            inputs: Inputs { grammar, supplier, validator },
            reference,
            comparison,
            mistakes: Vec::new(),
        })
    }

    fn oracle_limits(&self, args: &ProblemArgs) -> ProblemLimits {
        let limits = args.limits(self.limits);
        let time = self.oracle_time_limit.unwrap_or((2 * limits.time).max(LEAST_ORACLE_TIME));
        let memory = ORACLE_MEMORY_FACTOR * limits.memory.max(ProblemLimits::default().memory);
        ProblemLimits { time, memory, ..limits }
    }
}

/// The format and the generator that a spec file describes.
pub fn grammar(path: &Path) -> Result<Grammar> {
    let spec = Spec::parse(&files::read_text(path)?);
    let spec = Arc::new(spec.map_err(|invalid| anyhow!("{}: {invalid}", path.display()))?);
    let generator = SpecGenerator::new(spec.clone());
    let generator = Arc::new(generator.map_err(|why| anyhow!("{}: {why}", path.display()))?);
    Ok(Grammar { format: spec, generator })
}

/// What can't be read here is left for the build to report.
fn refuse_unsupported(program: &Path) -> Result<()> {
    let sources = files::below(program).unwrap_or_default().into_iter();
    for path in sources.filter(|path| files::has_extension(path, &["cpp", "cc", "cxx", "c++"])) {
        let source = files::read_text(&path).unwrap_or_default();
        let code = source.lines().filter(|_| source.contains("testlib.h"));
        let code = code.filter_map(|line| line.split("//").next());
        let words: Vec<&str> =
            code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        if let Some((call, kind)) = UNSUPPORTED.iter().find(|(call, _)| words.contains(call)) {
            bail!("{} calls {call}: {kind} problems are not supported", path.display());
        }
    }
    Ok(())
}
