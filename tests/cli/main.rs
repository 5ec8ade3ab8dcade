//! The command line, as users and scripts meet it.

mod basics;
mod builds;
mod campaigns;
mod check;
mod data;
mod earned;
mod false_passes;
mod folders;
mod groups;
mod habits;
mod hardening;
mod interactive;
mod layouts;
mod packages;
mod rare_inputs;
mod reach;
mod reports;
mod runs;
mod score;
mod snapshots;
mod specs;
mod state;
mod statements;
mod stress;
mod trust;
mod undefined;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run gainsay in.
struct Desk(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    #[track_caller]
    fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// On standard output.
    #[track_caller]
    fn prints(self, words: &str) -> Ran {
        assert!(
            self.stdout.contains(words),
            "no `{words}` in:\n{}\nbeside:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// On standard error.
    #[track_caller]
    fn warns(self, words: &str) -> Ran {
        assert!(
            self.stderr.contains(words),
            "no `{words}` in:\n{}\nbeside:\n{}",
            self.stderr,
            self.stdout
        );
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Ran {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no `{words}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Desk {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    /// `line` is split as a shell would split it.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0);
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    fn feed(&self, line: &str, input: &str) -> Ran {
        let output =
            assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// A path in the repository, quoted for [`Desk::run`].
fn repository(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

/// Whether these tools are installed. Without one a test is skipped, which CI doesn't allow.
fn has(tools: &[&str]) -> bool {
    let Some(missing) =
        tools.iter().find(|tool| Command::new(tool).arg("--version").output().is_err())
    else {
        return true;
    };
    assert!(std::env::var_os("CI").is_none(), "{missing} is missing");
    // Past the test harness, which hides what a passing test prints.
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("skipped: {missing} is missing\n").as_bytes(),
    )
    .unwrap();
    false
}

fn signal(child: &std::process::Child, signal: nix::sys::signal::Signal) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id() as i32), signal).unwrap();
}

fn wait_until(mut is_so: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if is_so() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}
