//! A problem put together from programs and files: `stress`'s loose ones, or a folder's.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gainsay_core::files::{self, FileError};
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::inputs::{Grammar, Inputs, Supplier, Validator};
use gainsay_harness::judge::{BatchJudge, Judge};
use gainsay_harness::problem::{Problem, Reference};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::scripts::{
    CheckerProgram, Convention, GeneratorProgram, SEED, Script, ValidatorPrograms, VettedOracle,
};
use gainsay_runner::Program;
use gainsay_spec::SpecGenerator;
use rayon::prelude::*;

use crate::read::{Comparison, Folder};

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
    /// Those of a folder in our own layout.
    pub(super) fn of(folder: &Folder) -> Result<Parts, Error> {
        let Comparison { exact, tolerance, convention } = folder.comparison;
        let args = shlex::split(folder.gen_args.as_deref().unwrap_or_default());
        let settings = folder.root.join("gainsay.toml");
        let args = args.ok_or(FileError::new(settings, "gen_args has an unclosed quote"))?;
        Ok(Parts {
            oracle: folder.oracle.clone().expect("our own layout has an oracle"),
            generator: folder.generator.clone().map(|path| Part { path, args }),
            spec: folder.spec.clone(),
            validators: folder.validators.iter().cloned().map(Part::from).collect(),
            checker: folder.checkers.first().cloned().map(Part::from),
            convention,
            tokens: if exact { Tokens::EXACT } else { Tokens::default().within(tolerance) },
            limits: folder.limits.stated(),
            ..Parts::default()
        })
    }

    /// Reads the spec and builds the jury's programs, in parallel on the current rayon pool.
    pub fn assemble(&self, context: &Context) -> Result<Problem, Error> {
        context.runner()?;
        let checker = || self.checker.as_ref().map(|part| self.script("checker", part, context));
        let (inputs, (program, checker)) = rayon::join(
            || self.inputs(context),
            || rayon::join(|| build("oracle", &self.oracle, context), checker),
        );
        let (inputs, program, checker) = (inputs?, program?, checker.transpose()?);
        let limits = self.oracle_limits(context).for_program(&program);
        let oracle = Runnable { name: self.oracle.display().to_string(), limits, program };
        let (reference, judge): (Box<dyn Reference>, Box<dyn Judge>) = match checker {
            Some(script) => {
                let checker = Arc::new(CheckerProgram::new(script, self.convention));
                (
                    Box::new(VettedOracle { oracle, checker: checker.clone() }),
                    Box::new(BatchJudge(checker)),
                )
            }
            None => (Box::new(oracle), Box::new(BatchJudge(self.tokens))),
        };
        Ok(Problem::new(&self.name, inputs, reference, judge))
    }

    /// What makes and checks inputs. With a spec alone, nothing is built.
    pub fn inputs(&self, context: &Context) -> Result<Inputs, Error> {
        let grammar = self.spec.as_deref().map(grammar).transpose()?;
        let generator = |mut part: Part| {
            part.args.extend(part.args.is_empty().then(|| SEED.to_string()));
            self.script("generator", &part, context).map(GeneratorProgram::new)
        };
        let validators =
            self.validators.par_iter().map(|part| self.script("validator", part, context));
        let (generator, validators) = rayon::join(
            || self.generator.clone().map(generator),
            || validators.collect::<Vec<_>>(),
        );
        let supplier = generator.transpose()?.map(|program| Arc::new(program) as Arc<dyn Supplier>);
        let validators = validators.into_iter().collect::<Result<Vec<Script>, _>>()?;
        let validator = (!validators.is_empty())
            .then(|| Arc::new(ValidatorPrograms(validators)) as Arc<dyn Validator>);
        Ok(Inputs { grammar, supplier, validator })
    }

    fn script(
        &self,
        role: &str,
        Part { path, args }: &Part,
        context: &Context,
    ) -> Result<Script, Error> {
        let (program, time) = (build(role, path, context)?, self.oracle_limits(context).time);
        Ok(Script::new(path.display().to_string(), program, args.clone(), time))
    }

    fn oracle_limits(&self, context: &Context) -> ProblemLimits {
        let limits = context.limits(self.limits);
        let time = self.oracle_time_limit.unwrap_or((2 * limits.time).max(LEAST_ORACLE_TIME));
        let memory = ORACLE_MEMORY_FACTOR * limits.memory.max(ProblemLimits::default().memory);
        ProblemLimits { time, memory, ..limits }
    }
}

fn build(role: &str, path: &Path, context: &Context) -> Result<Arc<Program>, Error> {
    refuse_unsupported(path)?;
    context.build_for_jury(role, path)
}

/// The format and the generator that a spec file describes.
pub fn grammar(path: &Path) -> Result<Grammar, Error> {
    let generator = SpecGenerator::open(&path.display().to_string(), &files::read_text(path)?);
    let generator = Arc::new(generator.map_err(|error| Error::Invalid(error.to_string()))?);
    Ok(Grammar { format: generator.spec().clone(), generator })
}

/// What can't be read here is left for the build to report.
fn refuse_unsupported(program: &Path) -> Result<(), Error> {
    let sources = files::below(program).unwrap_or_default().into_iter();
    for path in sources.filter(|path| files::has_extension(path, &["cpp", "cc", "cxx", "c++"])) {
        let source = files::read_text(&path).unwrap_or_default();
        let code = source.lines().filter(|_| source.contains("testlib.h"));
        let code = code.filter_map(|line| line.split("//").next());
        let words: Vec<&str> =
            code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        if let Some((call, kind)) = UNSUPPORTED.iter().find(|(call, _)| words.contains(call)) {
            let path = path.display();
            return Err(Error::Invalid(format!(
                "{path} calls {call}: {kind} problems are not supported"
            )));
        }
    }
    Ok(())
}
