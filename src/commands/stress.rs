//! `gainsay stress`: `check` for any problem, from loose files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::ArgGroup;
use gainsay_core::text::path_argument;
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::Context;
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::Inputs;
use gainsay_harness::problem::{Care, Problem, Test};
use gainsay_harness::scripts::Convention;
use gainsay_harness::text::Variations;
use gainsay_packages::open::{Part, Parts};
use gainsay_packages::task::{Task, solution_paths};

use crate::exit::Exit;
use crate::files;
use crate::judging::JudgingArgs;
use crate::options::{interrupt, time_limit};
use crate::terminal::note;

/// For all the solutions together.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(group(ArgGroup::new("inputs").required(true).multiple(true).args(["generator", "spec", "input", "tests"])))]
#[command(group(ArgGroup::new("judges").multiple(true).args(["checker", "interactor"])))]
pub struct Args {
    /// Source files, executables, or folders of them
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// A program that is right, however slow
    #[arg(long, value_name = "PROGRAM", required_unless_present_any = ["interactor", "passes"])]
    oracle: Option<PathBuf>,
    /// A program that prints one input for the seed in its argument
    #[arg(long = "gen", value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// The generator's arguments, such as '10 {seed}' [default: {seed}]
    #[arg(long, value_name = "ARGS", requires = "generator", allow_hyphen_values = true)]
    gen_args: Option<String>,
    /// A description of the input, in place of a generator and a validator
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// A program that reads an input and exits with 0 or 42 if it is valid. Lets failures be minimised
    #[arg(long, value_name = "PROGRAM")]
    validator: Vec<PathBuf>,
    /// A testlib or ICPC checker, where several answers are right
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "exact"])]
    checker: Option<PathBuf>,
    /// A testlib or ICPC interactor, which talks to the solution and judges it. It needs no oracle
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "exact"])]
    interactor: Option<PathBuf>,
    /// How many runs of a solution an ICPC interactor or checker may ask for [default: 1]
    #[arg(long, value_name = "COUNT", requires = "judges", value_parser = clap::value_parser!(u32).range(2..=100))]
    passes: Option<u32>,
    /// testlib or icpc [default: whichever the checker or interactor follows]
    #[arg(long, value_name = "NAME", requires = "judges")]
    checker_convention: Option<Convention>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance, conflicts_with = "exact")]
    tolerance: Option<f64>,
    /// Compare byte for byte, not token by token
    #[arg(long)]
    exact: bool,
    /// A case that takes the oracle longer is undecided [default: twice the time limit, at least 2]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    oracle_time_limit: Option<Duration>,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let JudgingArgs { search, problem_args, .. } = &args.judging;
    let context = problem_args.own_context()?;
    let paths = own_solution_paths(&args.solutions, context)?;
    let workers = search.workers()?;
    let parts = args.parts()?;
    let mut problem = workers.install(|| parts.assemble(context))?;
    if let Some(input) = &args.judging.input {
        vary_if_undecided(&mut problem, input)?;
    }
    let task = Task::bare(problem, &parts.name, problem_args.limits(parts.limits));
    let mut allowance = search.allowance(DEFAULT_TIME);
    allowance.time = allowance.time.map(|time| time / paths.len() as u32);
    let session = args.judging.session(&task, &workers, allowance, args.words())?;
    Ok(args.judging.publish(&session.judge(&paths)?))
}

/// A folder is one solution if its sources make one program, and otherwise stands for each of them.
fn own_solution_paths(arguments: &[PathBuf], context: &Context) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for argument in arguments {
        if argument.is_dir() && context.runner()?.is_one_program(argument) {
            paths.push(argument.clone());
        } else {
            paths.extend(solution_paths(std::slice::from_ref(argument))?);
        }
    }
    Ok(paths)
}

/// A judge's big test is often too much for a brute force, and then pieces of it are searched.
fn vary_if_undecided(problem: &mut Problem, path: &Path) -> Result<()> {
    let Inputs { grammar: None, supplier: None, validator: Some(validator) } = &problem.inputs
    else {
        return Ok(());
    };
    // Standard input can be read only once.
    if !path.is_file() {
        return Ok(());
    }
    let input = files::read_input(&problem.inputs, Some(path))?;
    let tests = problem.reference.answer(input, Care::Quick, interrupt());
    if let Ok([Test { input, expected: None, .. }]) = tests.as_deref() {
        let path = path.display();
        note(format!(
            "gainsay: {path} is too much for the oracle, so pieces of it are tried instead"
        ));
        let variations = Variations::new(vec![input.text().to_string()], validator.clone());
        problem.inputs.supplier = Some(Arc::new(variations));
    }
    Ok(())
}

impl Args {
    fn parts(&self) -> Result<Parts> {
        let gen_args = shlex::split(self.gen_args.as_deref().unwrap_or_default());
        let args = gen_args.ok_or_else(|| anyhow!("--gen-args: a quote is not closed"))?;
        Ok(Parts {
            name: self.name(&args),
            oracle: self.oracle.clone(),
            generator: self.generator.clone().map(|path| Part { path, args }),
            spec: self.spec.clone(),
            validators: self.validator.iter().cloned().map(Part::from).collect(),
            checker: self.checker.clone().map(Part::from),
            interactor: self.interactor.clone().map(Part::from),
            passes: self.passes,
            convention: self.checker_convention,
            tokens: if self.exact {
                Tokens::EXACT
            } else {
                Tokens::default().within(self.tolerance)
            },
            oracle_time_limit: self.oracle_time_limit,
            ..Parts::default()
        })
    }

    /// Stands for the oracle and the source of inputs, whatever their files are called.
    fn name(&self, gen_args: &[String]) -> String {
        let mut sources: Vec<&PathBuf> = self.generator.iter().chain(&self.spec).collect();
        if sources.is_empty() {
            sources.extend(&self.validator);
        }
        let contents =
            self.oracle.iter().chain(&self.interactor).chain(sources).map(|path| content(path));
        format!("stress-{}", fingerprint(contents.chain(gen_args.iter().cloned())))
    }

    /// The command again, without its solutions.
    fn words(&self) -> Vec<String> {
        let path = |path: &PathBuf| path_argument(path);
        let flags = [
            ("--oracle", self.oracle.as_ref().map(path)),
            ("--gen", self.generator.as_ref().map(path)),
            ("--gen-args", self.gen_args.clone()),
            ("--spec", self.spec.as_ref().map(path)),
            ("--checker", self.checker.as_ref().map(path)),
            ("--interactor", self.interactor.as_ref().map(path)),
            ("--passes", self.passes.map(|count| count.to_string())),
            (
                "--checker-convention",
                self.checker_convention.map(|c| format!("{c:?}").to_lowercase()),
            ),
            ("--tolerance", self.tolerance.map(|error| format!("{error:e}"))),
            ("--oracle-time-limit", self.oracle_time_limit.map(|t| t.as_secs_f64().to_string())),
        ];
        let validators = self.validator.iter().map(|file| ("--validator", Some(path(file))));
        let flags = flags.into_iter().chain(validators);
        let words = flags.filter_map(|(flag, value)| Some([flag.to_string(), value?])).flatten();
        let exact = self.exact.then(|| "--exact".to_string());
        ["stress".to_string()].into_iter().chain(words).chain(exact).collect()
    }
}

/// A fingerprint of a file or a folder. What can't be read is left for the build to report.
fn content(path: &Path) -> String {
    let texts = files::below(path).unwrap_or_default().into_iter().filter(|file| file.is_file());
    fingerprint(texts.map(|file| files::read_text(&file).unwrap_or_default()))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.trim().parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.ok_or("write it as 1e-6 or 0.001")
}
