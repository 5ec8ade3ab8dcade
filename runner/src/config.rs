//! The settings that hold for all of a runner's builds.

use std::path::PathBuf;
use std::time::Duration;

use crate::run::MIB;
use crate::{Languages, Limits};

const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(300),
    memory: 2048 * MIB,
    output: 16 * MIB,
};

#[derive(Clone, Debug)]
pub struct Config {
    pub sandbox: bool,
    pub languages: Languages,
    /// Folders of headers that builds may read.
    pub include: Vec<PathBuf>,
    /// Built together with every program that is not the jury's.
    pub graders: Vec<PathBuf>,
    /// The programs are the user's own, so a build sees the headers and modules that its source names.
    pub own_programs: bool,
    /// A solution or an oracle gets its checked variant started at once, beside its plain build.
    pub checks_early: bool,
    /// By default `$XDG_CACHE_HOME/gainsay` or `~/.cache/gainsay`; a temporary folder if it can't be written.
    pub cache: Option<PathBuf>,
    pub build_limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            sandbox: true,
            languages: Languages::builtin(),
            include: Vec::new(),
            graders: Vec::new(),
            own_programs: false,
            checks_early: false,
            cache: None,
            build_limits: BUILD_LIMITS,
        }
    }
}
