//! A folder of sources and a runner to build them with.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs};

use gainsay_runner::{
    BuildError, Config, End, Isolation, Limits, Program, Request, Run, Runner, Start,
};
use tempfile::TempDir;

pub static NEVER: AtomicBool = AtomicBool::new(false);
pub const MIB: u64 = 1 << 20;
pub const STARTS: [Start; 2] = [Start::Fast, Start::Fresh];
/// Times that no loaded machine reaches.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(120),
    memory: 256 * MIB,
    output: 16 * MIB,
};

pub struct Workshop {
    pub runner: Runner,
    folder: TempDir,
}

/// Builds are kept between test runs. Another user can't write there, and gets a temporary cache.
pub fn config() -> Config {
    Config {
        cache: Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("runner")),
        ..Config::default()
    }
}

pub fn skip(reason: &dyn std::fmt::Display) {
    assert!(env::var_os("CI").is_none(), "{reason}");
    eprintln!("skipped: {reason}");
}

impl Workshop {
    pub fn new() -> Self {
        Self::with(Runner::new(config()).unwrap())
    }

    pub fn with(runner: Runner) -> Self {
        Self { runner, folder: TempDir::new().unwrap() }
    }

    /// One for each kind of sandbox. Many machines forbid namespaces, which is why there are two.
    pub fn sandboxes() -> Vec<Self> {
        let open = |isolation| {
            Runner::with_isolation(config(), &[isolation]).inspect_err(|error| match isolation {
                Isolation::Namespaces => eprintln!("skipped: {error}"),
                _ => skip(error),
            })
        };
        let all: Vec<_> = [Isolation::Namespaces, Isolation::Landlock]
            .into_iter()
            .flat_map(open)
            .map(Self::with)
            .collect();
        assert!(!all.is_empty(), "this machine has no sandbox");
        all
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn try_build(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Program, BuildError> {
        self.runner.build(&self.write(name, text), &NEVER)
    }

    /// `None` if the language is not installed.
    pub fn build(&self, name: &str, text: impl AsRef<[u8]>) -> Option<Program> {
        built(self.try_build(name, text))
    }

    /// The compiler's messages, or `None` if it is not installed.
    pub fn refusal(&self, name: &str, text: &str) -> Option<String> {
        match self.try_build(name, text) {
            Err(BuildError::Compile { messages }) => Some(messages),
            other => built(other).map(|_| panic!("{name} compiled")),
        }
    }

    /// A C program that does what its arguments say. Rust itself needs a C compiler to link.
    pub fn actor(&self) -> Program {
        self.try_build("actor.c", include_str!("programs/actor.c")).unwrap()
    }
}

pub fn built(result: Result<Program, BuildError>) -> Option<Program> {
    match result {
        Err(error @ BuildError::MissingTool { .. }) => {
            skip(&error);
            None
        }
        result => Some(result.unwrap_or_else(|error| panic!("{error}"))),
    }
}

pub fn run_with(
    program: &Program,
    start: Start,
    limits: Limits,
    args: &[&str],
    stdin: &[u8],
) -> Run {
    let args: Vec<_> = args.iter().map(|&word| word.to_owned()).collect();
    program.run(&Request { args: &args, start, ..Request::new(stdin, limits, &NEVER) }).unwrap()
}

pub fn run(program: &Program, start: Start, args: &[&str], stdin: &str) -> Run {
    run_with(program, start, LIMITS, args, stdin.as_bytes())
}

/// The output of a run that must succeed.
#[track_caller]
pub fn said(run: Run) -> String {
    assert_eq!(run.end, End::Exited(0), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap().trim_end().to_owned()
}

/// How many live processes have `word` in their name or command line.
pub fn processes_with(word: &str) -> usize {
    let mentions = |process: &fs::DirEntry| {
        let text = |file| {
            String::from_utf8_lossy(&fs::read(process.path().join(file)).unwrap_or_default())
                .into_owned()
        };
        text("cmdline").contains(word) || text("comm").contains(word)
    };
    fs::read_dir("/proc").unwrap().flatten().filter(mentions).count()
}

/// A word of at most 15 letters that no other test uses.
pub fn unique_word() -> String {
    TempDir::with_prefix("w").unwrap().path().file_name().unwrap().to_string_lossy().into_owned()
        + "-actor"
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let holds = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        condition()
    });
    assert!(holds, "waited for a minute in vain");
}
