//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use gainsay_harness::context::{Context, LimitOverrides};
use gainsay_harness::fault::Fault;
use gainsay_harness::fixtures::Fixtures;
use gainsay_harness::parallel::Workers;
use gainsay_harness::programs::MIB;
use gainsay_harness::search::Allowance;
use gainsay_runner::{Config, Languages};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

use crate::terminal::Console;

const FIXTURES: &str = "fixtures";
const LONGEST: Duration = Duration::from_secs(366 * 24 * 3600);

pub const STOP_SIGNALS: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Set by Ctrl-C and its like, once [`SearchArgs::workers`] has been called.
pub fn interrupt() -> &'static AtomicBool {
    &INTERRUPT
}

// What a problem is, beyond its name, and how its programs run. A doc comment here would replace
// the description of each command that has these flags.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Problem and programs")]
pub struct ProblemArgs {
    /// Tetris rules: the width, the pieces and the limits
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// CPU time for one input, before the language's multiplier [default: the problem's, or 1]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    pub time_limit: Option<Duration>,
    /// Resident memory for one run [default: the problem's, or 256]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub memory_limit: Option<u64>,
    /// Compare outputs without regard to letter case
    #[arg(long)]
    pub ignore_case: bool,
    /// A folder of headers that builds may read
    #[arg(long, value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// A file of the jury's to build together with each solution, such as the one with `main`
    #[arg(long, value_name = "FILE")]
    pub grader: Vec<PathBuf>,
    /// Languages to add to the built-in table, or to override in it
    #[arg(long, value_name = "FILE")]
    pub languages: Option<PathBuf>,
    /// Build and run programs with all your rights
    #[arg(long)]
    pub no_sandbox: bool,
    #[arg(skip)]
    context: Arc<OnceLock<Context>>,
}

impl ProblemArgs {
    /// What libraries get in place of these flags.
    pub fn context(&self) -> Result<&Context> {
        self.first_context(Config::default())
    }

    /// For the user's own programs, whose builds see what they would in a shell. Call it before `context`.
    pub fn own_context(&self, checks_early: bool) -> Result<&Context> {
        self.first_context(Config { own_programs: true, checks_early, ..Config::default() })
    }

    fn first_context(&self, usual: Config) -> Result<&Context> {
        if let Some(context) = self.context.get() {
            return Ok(context);
        }
        let languages = self.languages.as_deref().map(Languages::load).transpose()?;
        if let Some(missing) = self.include.iter().find(|dir| !dir.is_dir()) {
            return Err(anyhow!("--include {}: no such folder", missing.display()));
        }
        if let Some(missing) = self.grader.iter().find(|file| !file.is_file()) {
            return Err(anyhow!("--grader {}: no such file", missing.display()));
        }
        let config = Config {
            sandbox: !self.no_sandbox,
            languages: languages.unwrap_or_else(Languages::builtin),
            include: self.include.clone(),
            graders: self.grader.clone(),
            ..usual
        };
        let memory = self.memory_limit.map(|mib| mib * MIB);
        let overrides = LimitOverrides { time: self.time_limit, memory };
        let context = Context::new(config, overrides, interrupt(), Arc::new(Console));
        Ok(self.context.get_or_init(|| context))
    }

    /// These flags again, for a command that reproduces a finding.
    pub fn words(&self) -> Vec<String> {
        let path = |path: &PathBuf| path.display().to_string();
        let single = [
            ("--rules", self.rules.as_ref().map(path)),
            ("--time-limit", self.time_limit.map(|time| time.as_secs_f64().to_string())),
            ("--memory-limit", self.memory_limit.map(|mib| mib.to_string())),
            ("--languages", self.languages.as_ref().map(path)),
        ];
        let includes = self.include.iter().map(|dir| ("--include", Some(path(dir))));
        let graders = self.grader.iter().map(|file| ("--grader", Some(path(file))));
        let flags = single.into_iter().chain(includes).chain(graders);
        let words = flags.filter_map(|(flag, value)| Some([flag.to_string(), value?])).flatten();
        let switches = [("--ignore-case", self.ignore_case), ("--no-sandbox", self.no_sandbox)];
        words
            .chain(switches.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_string()))
            .collect()
    }
}

#[derive(Args, Clone, Debug)]
pub struct FixtureArgs {
    /// Where fixtures are kept, a folder for each problem [default: fixtures]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
}

impl FixtureArgs {
    pub fn store(&self) -> Fixtures {
        Fixtures { dir: self.fixtures.clone().unwrap_or(FIXTURES.into()) }
    }

    /// In the user's cache, unless the working folder has fixtures already: a trial leaves it as it was.
    pub fn unobtrusive_store(&self) -> Fixtures {
        let is_chosen = self.fixtures.is_some() || Path::new(FIXTURES).is_dir();
        let cache =
            std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
        match cache.or_else(|| Some(std::env::home_dir()?.join(".cache"))).filter(|_| !is_chosen) {
            Some(cache) => Fixtures { dir: cache.join("gainsay-fixtures") },
            None => self.store(),
        }
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How long to search: 30 (seconds), 10m or 8h
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    pub time: Option<Duration>,
    /// How many cases to try. Without --time this lifts the clock
    #[arg(long, value_name = "N")]
    pub cases: Option<u64>,
    /// Workers [default: all cores]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Draw cases with this profile (see `gainsay list`)
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
}

impl SearchArgs {
    pub fn allowance(&self, default_time: Duration) -> Allowance {
        let time = self.time.or(self.cases.is_none().then_some(default_time));
        Allowance { time, cases: self.cases }
    }

    pub fn workers(&self) -> Result<Workers> {
        workers(self.jobs)
    }
}

/// Also starts to catch Ctrl-C, so that what the workers find can be kept.
pub fn workers(jobs: Option<u16>) -> Result<Workers> {
    // A file that outgrows its limit must fail a write, as on a full disk, and not kill us.
    let flags = STOP_SIGNALS.map(|signal| (signal, INTERRUPT.clone()));
    for (signal, flag) in flags.into_iter().chain([(SIGXFSZ, Arc::default())]) {
        signal_hook::flag::register(signal, flag).map_err(Fault::jury)?;
    }
    Ok(Workers::new(usize::from(jobs.unwrap_or_else(cores)), interrupt())?)
}

fn cores() -> u16 {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(1024) as u16
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let units = [
        ("", 1.0),
        ("s", 1.0),
        ("ms", 0.001),
        ("m", 60.0),
        ("min", 60.0),
        ("h", 3600.0),
        ("d", 86400.0),
    ];
    let scale = units.iter().find(|(name, _)| *name == unit).map(|(_, scale)| scale);
    let seconds =
        number.trim().parse::<f64>().ok().zip(scale).map(|(number, scale)| number * scale);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|d| *d <= LONGEST)
        .ok_or("write it as 30 (seconds), 10m or 8h, up to a year".into())
}

pub fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = duration(text)?;
    if limit.is_zero() { Err("it must be more than 0".into()) } else { Ok(limit) }
}
