//! `gainsay stress`: `check` for any problem, from loose files.

mod files;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use gainsay_core::text::{counted, path_argument};
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::Context;
use gainsay_harness::programs::{MIB, ProblemLimits};
use gainsay_harness::scripts::Convention;
use gainsay_packages::beside::{Beside, Role, SampleFile, Samples};
use gainsay_packages::judging::Results;
use gainsay_packages::loose::{self, Loose, Opened};
use gainsay_packages::open::{Part, Parts};

use super::check;
use crate::exit::Exit;
use crate::judging::{Iteration, JudgingArgs};
use crate::options::time_limit;
use crate::terminal::note;
use files::Files;

/// For all the solutions together: about as long as anyone waits between two edits.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    /// Source files, executables, or folders of them. Unless flags say where inputs come from, the
    /// other files are looked for beside the first
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    files: Files,
    /// The generator's arguments, such as '10 {seed}' [default: {seed}]
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true)]
    gen_args: Option<String>,
    /// How many runs of a solution an ICPC interactor or checker may ask for [default: 1]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(2..=100))]
    passes: Option<u32>,
    /// testlib or icpc [default: whichever the checker or interactor follows]
    #[arg(long, value_name = "NAME")]
    checker_convention: Option<Convention>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance, conflicts_with = "exact")]
    tolerance: Option<f64>,
    /// Compare byte for byte, not token by token
    #[arg(long, conflicts_with = "ignore_case")]
    exact: bool,
    /// A case that takes the oracle longer is undecided [default: twice the time limit, at least 2]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    oracle_time_limit: Option<Duration>,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

/// What a run uses, once the solution's folder has been looked through.
struct Setup {
    files: Files,
    samples: Vec<SampleFile>,
    is_found: bool,
    /// An oracle beside the solution that the flags leave unused.
    spare_oracle: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let context = args.judging.problem_args.own_context(!args.judging.no_sanitize)?;
    // Loose files would miss the folder's limits and its way of comparing outputs.
    if let Some(beside) = args.beside(context).filter(Beside::is_problem_folder)
        && args.words(&args.files).len() == 1
        && args.judging.tests.is_none()
    {
        let folder =
            path_argument(&PathBuf::from(".").join(beside.dir).components().collect::<PathBuf>());
        note(format!("gainsay: using the problem's folder {folder}, as `gainsay check` does"));
        return check::judge(&folder, &args.solutions, &args.judging);
    }
    let used = || {
        let Ok(Setup { files, samples, .. }) = args.setup(context) else {
            return args.solutions.clone();
        };
        let files = files.by_role().into_iter().map(|(_, path)| path.clone());
        files
            .chain(samples.iter().flat_map(SampleFile::paths))
            .chain(args.solutions.clone())
            .collect()
    };
    args.judging.run(&used, &|iteration| args.judge(iteration, context))
}

impl Args {
    fn beside(&self, context: &Context) -> Option<Beside> {
        Beside::read(&self.solutions, context.languages()).ok()
    }

    fn setup(&self, context: &Context) -> Result<Setup> {
        let JudgingArgs { input, tests, problem_args, .. } = &self.judging;
        let files = self.files.clone();
        let mut setup = Setup { files, samples: Vec::new(), is_found: false, spare_oracle: None };
        let Some(beside) = self.beside(context) else { return Ok(setup) };
        let has_oracle = self.files.can_decide();
        if self.files.name_inputs(&beside) || tests.is_some() || input.is_some() && has_oracle {
            setup.spare_oracle = beside.candidates(Role::Oracle).pop().filter(|_| !has_oracle);
            return Ok(setup);
        }
        let has_comparison = self.tolerance.is_some() || self.exact || problem_args.ignore_case;
        let files = self.files.completed(&beside, !has_comparison)?;
        // An interactive problem's samples are the two sides of a dialogue.
        let is_batch = files.interactor.is_none();
        let samples = if is_batch { SampleFile::beside(&self.solutions[0]) } else { Vec::new() };
        Ok(Setup { files, samples, is_found: true, ..setup })
    }

    fn judge(&self, iteration: &Iteration, context: &Context) -> Result<Results> {
        let paths = loose::solution_paths(&self.solutions, context)?;
        let setup = self.setup(context)?;
        let Samples { samples, limits } = Samples::read(&setup.samples, context);
        let mut parts = self.parts(&setup.files)?;
        parts.limits = limits.unwrap_or(parts.limits);
        let JudgingArgs { input, tests, search, .. } = &self.judging;
        let statement = setup.files.statement.as_deref();
        let has_source = parts.generator.is_some() || parts.spec.is_some() || statement.is_some();
        if !has_source && samples.is_empty() && input.is_none() && tests.is_none() {
            let solution = &self.solutions[0];
            ensure!(solution.exists(), "{}: no such file", solution.display());
            return Err(anyhow!(
                "no generator, spec, statement or samples lie beside {}: name a source of inputs \
                 with --gen, --spec, --statement, --tests or --input",
                solution.display()
            ));
        }
        self.announce(&setup, samples.len(), limits.map(|limits| context.limits(limits)));

        let (input, tests) = (input.as_deref(), tests.as_deref());
        let loose = Loose { parts, statement, samples, input, tests };
        let Opened { task, samples, caveats, built_ahead: _kept } =
            iteration.workers.install(|| loose.open(&paths[0], context))?;
        let mut allowance = search.allowance(DEFAULT_TIME);
        allowance.time = allowance.time.map(|time| time / paths.len() as u32);
        // With an oracle and an `--input`, nothing would be looked for.
        let command = self.words(if self.files.can_decide() { &setup.files } else { &self.files });
        let mut session = self.judging.session(&task, iteration, allowance, command)?;
        session.settings.is_oracle_time_given = self.oracle_time_limit.is_some();
        session.samples.extend(samples);
        session.caveats = caveats;
        if setup.is_found {
            session.fixtures = self.judging.fixtures.unobtrusive_store();
        }
        iteration.judge(&session, &paths)
    }

    /// Says in one line what was found.
    fn announce(&self, setup: &Setup, samples: usize, limits: Option<ProblemLimits>) {
        if let Some(oracle) = &setup.spare_oracle {
            let oracle = path_argument(oracle);
            note(format!("gainsay: no oracle is named; --oracle {oracle} would compare answers"));
        }
        if !setup.is_found {
            return;
        }
        let files = setup.files.by_role().into_iter();
        let mut found: Vec<_> =
            files.map(|(role, path)| format!("{role} {}", path.display())).collect();
        let first =
            setup.samples.first().filter(|_| samples > 0).map(|file| file.paths().remove(0));
        let others = if setup.samples.len() > 1 { " and others" } else { "" };
        let samples = counted(samples as u64, "sample");
        found.extend(first.map(|first| format!("{samples} from {}{others}", first.display())));
        found.extend(
            limits.map(|l| {
                format!("limits of {} s and {} MiB", l.time.as_secs_f64(), l.memory / MIB)
            }),
        );
        found.extend((!setup.files.can_decide()).then(|| "no oracle".to_string()));
        note(format!("gainsay: using {}", found.join(", ")));
    }

    fn parts(&self, files: &Files) -> Result<Parts> {
        let args = shlex::split(self.gen_args.as_deref().unwrap_or_default());
        let args = args.ok_or_else(|| anyhow!("--gen-args: a quote is not closed"))?;
        ensure!(self.gen_args.is_none() || files.generator.is_some(), "--gen-args needs --gen");
        let has_judge = files.checker.is_some() || files.interactor.is_some();
        let wants_judge = self.checker_convention.is_some() || self.passes.is_some();
        ensure!(
            has_judge || !wants_judge,
            "--checker-convention and --passes need --checker or --interactor"
        );
        let tokens =
            Tokens { case_sensitive: !self.judging.problem_args.ignore_case, ..Tokens::ICPC };
        Ok(Parts {
            oracle: files.oracle.clone(),
            generator: files.generator.clone().map(|path| Part { path, args }),
            spec: files.spec.clone(),
            validators: files.validator.iter().cloned().map(Part::from).collect(),
            checker: files.checker.clone().map(Part::from),
            interactor: files.interactor.clone().map(Part::from),
            passes: self.passes,
            convention: self.checker_convention,
            tokens: if self.exact { Tokens::EXACT } else { tokens.within(self.tolerance) },
            oracle_time_limit: self.oracle_time_limit,
            ..Parts::default()
        })
    }

    /// The command again with these files, and without its solutions.
    fn words(&self, files: &Files) -> Vec<String> {
        let convention = self.checker_convention.map(|c| format!("{c:?}").to_lowercase());
        let flags = [
            ("--gen-args", self.gen_args.clone()),
            ("--passes", self.passes.map(|count| count.to_string())),
            ("--checker-convention", convention),
            ("--tolerance", self.tolerance.map(|error| format!("{error:e}"))),
            ("--oracle-time-limit", self.oracle_time_limit.map(|t| t.as_secs_f64().to_string())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_string(), value?]));
        let words = ["stress".to_string()].into_iter().chain(files.words()).chain(flags.flatten());
        words.chain(self.exact.then(|| "--exact".to_string())).collect()
    }
}

/// As a relative error, 1 or more would accept 0 for any number.
fn tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.trim().parse().ok().filter(|error| (0.0..1.0).contains(error));
    error.ok_or("a tolerance is below 1, such as 1e-6 or 0.001")
}
