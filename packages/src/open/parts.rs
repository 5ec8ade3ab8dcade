//! A problem put together from programs and files: `stress`'s loose ones, or a folder's.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gainsay_core::files::{self, FileError};
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::inputs::{Grammar, Inputs, Supplier, Validator};
use gainsay_harness::judge::{
    BatchJudge, InteractiveJudge, Judge, OpenAnswers, OpenJudge, UnaidedJudge,
};
use gainsay_harness::problem::Problem;
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::reference::{NoOracle, Reference};
use gainsay_harness::scripts::{
    CheckerProgram, Convention, GeneratorProgram, InteractorProgram, SEED, Script,
    ValidatorPrograms, VettedOracle,
};
use gainsay_runner::{Program, Recipe};
use gainsay_spec::SpecGenerator;
use gainsay_statements::read_spec;
use rayon::prelude::*;

use crate::read::{Comparison, Folder};
use crate::suite::judges::host;

const LEAST_ORACLE_TIME: Duration = Duration::from_secs(2);
/// A brute force is seldom frugal.
const ORACLE_MEMORY_FACTOR: u64 = 4;
const INTERACTOR: &str = "interactor";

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
    /// Without one, only an interactor decides cases.
    pub oracle: Option<PathBuf>,
    /// What the oracle is built with if it is a function, beyond the context's graders.
    pub graders: Vec<PathBuf>,
    /// `{seed}` in its arguments stands for the seed. With no arguments it gets just the seed.
    pub generator: Option<Part>,
    pub spec: Option<PathBuf>,
    /// A `.ctd` file is run by the `checktestdata` program.
    pub validators: Vec<Part>,
    /// Its arguments follow those of its convention.
    pub checker: Option<Part>,
    /// With a checker too, that judges the file which a testlib interactor writes.
    pub interactor: Option<Part>,
    /// How many runs of a solution the interactor or the checker may ask for, if more than one.
    pub passes: Option<u32>,
    /// Of the checker and the interactor. If none is given, their first runs show it.
    pub convention: Option<Convention>,
    /// The comparison where there is no checker.
    pub tokens: Tokens,
    /// Set where a checker is needed, and there is none.
    pub open_answers: Option<OpenAnswers>,
    /// The problem's own limits for solutions. Flags override them.
    pub limits: ProblemLimits,
    /// By default twice the time limit, and at least 2 s.
    pub oracle_time_limit: Option<Duration>,
}

impl Parts {
    /// Those of a folder in our own layout.
    pub(super) fn of(folder: &Folder) -> Result<Parts, Error> {
        let Comparison { exact, ignore_case, tolerance, convention } = folder.comparison;
        let args = shlex::split(folder.gen_args.as_deref().unwrap_or_default());
        let settings = folder.root.join("gainsay.toml");
        let args = args.ok_or(FileError::new(settings, "gen_args has an unclosed quote"))?;
        Ok(Parts {
            oracle: folder.oracle.clone(),
            generator: folder.generator.clone().map(|path| Part { path, args }),
            spec: folder.spec.clone(),
            validators: folder.validators.iter().cloned().map(Part::from).collect(),
            checker: folder.checkers.first().cloned().map(Part::from),
            interactor: folder.interactor.clone().map(Part::from),
            graders: folder.graders.clone(),
            convention,
            tokens: if exact {
                Tokens::EXACT
            } else {
                Tokens { case_sensitive: !ignore_case, ..Tokens::default() }.within(tolerance)
            },
            limits: folder.limits.stated(),
            ..Parts::default()
        })
    }

    /// Reads the spec and builds the jury's programs, in parallel on the current rayon pool.
    pub fn assemble(&self, context: &Context) -> Result<Problem, Error> {
        context.runner()?;
        let script = |role, part: &Option<Part>| {
            part.as_ref().map(|part| self.script(role, part, context)).transpose()
        };
        let oracle = || self.oracle.as_ref().map(|path| self.oracle(path, context)).transpose();
        let ((inputs, oracle), (checker, interactor)) = rayon::join(
            || rayon::join(|| self.inputs(context), oracle),
            || {
                rayon::join(
                    || script("checker", &self.checker),
                    || script(INTERACTOR, &self.interactor),
                )
            },
        );
        let (inputs, (reference, judge)) = (inputs?, self.jury(oracle?, checker?, interactor?));
        Ok(Problem::new(&self.name, inputs, reference, judge))
    }

    fn jury(
        &self,
        oracle: Option<Runnable>,
        checker: Option<Script>,
        interactor: Option<Script>,
    ) -> (Box<dyn Reference>, Box<dyn Judge>) {
        let checker = checker.map(|script| Arc::new(CheckerProgram::new(script, self.convention)));
        let interactor = interactor.map(|script| InteractorProgram::new(script, self.convention));
        if let Some(host) = host(interactor, checker.clone(), false, self.passes) {
            let judge = InteractiveJudge::new(host, self.passes.unwrap_or(1));
            return (Box::new(judge.reference(oracle)), Box::new(judge));
        }
        if let (None, Some(checker)) = (&oracle, &checker) {
            return (Box::new(NoOracle), Box::new(UnaidedJudge::new(BatchJudge(checker.clone()))));
        }
        let reference: Box<dyn Reference> = match (oracle, checker.clone()) {
            (Some(oracle), Some(checker)) => Box::new(VettedOracle { oracle, checker }),
            (Some(oracle), None) => Box::new(oracle),
            (None, _) => Box::new(NoOracle),
        };
        let judge = BatchJudge(self.tokens);
        match (checker, self.open_answers.clone()) {
            (Some(checker), _) => (reference, Box::new(BatchJudge(checker))),
            (None, Some(answers)) => (reference, Box::new(OpenJudge { judge, answers })),
            (None, None) => (reference, Box::new(judge)),
        }
    }

    fn oracle(&self, path: &Path, context: &Context) -> Result<Runnable, Error> {
        let program = if self.graders.is_empty() {
            build("oracle", path, context)?
        } else {
            let recipe = Recipe { graders: self.graders.clone(), jury: true, ..path.into() };
            let built = context.runner()?.build(recipe, context.cancel);
            Arc::new(built.map_err(|error| Error::of_build("oracle", path, &error))?)
        };
        let limits = self.oracle_limits(context).for_program(&program);
        Ok(Runnable { name: path.display().to_string(), limits, program })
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
    if role != INTERACTOR {
        refuse_interactor(role, path)?;
    }
    context.build_for_jury(role, path)
}

/// The format and the generator that a spec file describes.
pub fn grammar(path: &Path) -> Result<Grammar, Error> {
    let generator = SpecGenerator::open(&path.display().to_string(), &read_spec(path)?);
    let generator = Arc::new(generator.map_err(|error| Error::Invalid(error.to_string()))?);
    Ok(Grammar { format: generator.spec().clone(), generator })
}

/// What can't be read here is left for the build to report.
fn refuse_interactor(role: &str, program: &Path) -> Result<(), Error> {
    let sources = files::below(program).unwrap_or_default().into_iter();
    for path in sources.filter(|path| files::has_extension(path, &["cpp", "cc", "cxx", "c++"])) {
        let source = files::read_text(&path).unwrap_or_default();
        let code = source.lines().filter(|_| source.contains("testlib.h"));
        let code = code.filter_map(|line| line.split("//").next());
        if code.into_iter().any(|line| line.contains("registerInteraction(")) {
            return Err(Error::Invalid(format!(
                "{} calls registerInteraction, so it is no {role}: pass it as --interactor, or name it interactor.cpp",
                path.display()
            )));
        }
    }
    Ok(())
}
