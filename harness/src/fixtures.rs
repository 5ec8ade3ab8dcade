//! Findings kept as regression tests: `DIR/PROBLEM/NAME.in`, `NAME.ans` and `NAME.toml`, and
//! for a dialogue `NAME.interaction`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gainsay_core::text::decode;
use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::fingerprint;
use crate::problem::Problem;

const FORMAT: u32 = 1;

/// The small file beside a fixture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    pub format: u32,
    pub candidate: String,
    pub found_by: String,
    pub failure: String,
    /// [`Problem::rules`] when the fixture was found.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rules: String,
}

/// A fixture as stored. Its input has yet to be validated.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub path: PathBuf,
    pub input: Vec<u8>,
    /// Missing where no reference could decide the input.
    pub answer: Option<String>,
    /// `None` for a fixture that a user added without saying: it is meant for the rules in force.
    pub rules: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FixtureError {
    pub path: PathBuf,
    pub cause: String,
}

fn at<E: ToString>(path: &Path) -> impl Fn(E) -> FixtureError {
    move |cause| FixtureError { path: path.to_path_buf(), cause: cause.to_string() }
}

#[derive(Clone, Debug)]
pub struct Fixtures {
    pub dir: PathBuf,
}

impl Fixtures {
    /// Stores a finding unless it is there already, and returns the path of its input.
    pub fn save(
        &self,
        problem: &Problem,
        finding: &Finding,
        candidate: &str,
        found_by: &str,
    ) -> Result<PathBuf, FixtureError> {
        let dir = self.dir.join(&problem.name);
        let name = fingerprint([finding.input.text(), &problem.rules]);
        let path = dir.join(name).with_extension("in");
        let provenance = Provenance {
            format: FORMAT,
            candidate: candidate.to_string(),
            found_by: found_by.to_string(),
            failure: format!("{}: {}", finding.verdict(), finding.failure.detail),
            rules: problem.rules.clone(),
        };
        let provenance = toml::to_string(&provenance).map_err(at(&path))?;
        fs::create_dir_all(&dir).map_err(at(&dir))?;
        // The input goes last: a fixture exists once its `.in` does.
        let answer = finding.failure.expected.as_deref();
        let input = finding.input.text();
        let dialogue = Some(&*finding.failure.dialogue).filter(|text| !text.is_empty());
        for (extension, text) in [
            ("toml", Some(&*provenance)),
            ("ans", answer),
            ("interaction", dialogue),
            ("in", Some(input)),
        ] {
            let path = path.with_extension(extension);
            text.map_or(Ok(()), |text| write_once(&path, text)).map_err(at(&path))?;
        }
        Ok(path)
    }

    /// A problem's fixtures in the order of their names.
    pub fn load(&self, problem: &str) -> Result<Vec<Fixture>, FixtureError> {
        let dir = self.dir.join(problem);
        if !dir.is_dir() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&dir).map_err(at(&dir))?;
        let paths: io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
        let mut paths = paths.map_err(at(&dir))?;
        paths.retain(|path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("in")));
        paths.sort();
        paths.into_iter().map(read).collect()
    }
}

fn read(path: PathBuf) -> Result<Fixture, FixtureError> {
    let text_beside = |extension: &str| {
        let path = path.with_extension(extension);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(|bytes| Some(decode(&bytes))).map_err(at(&path)),
        }
    };
    let provenance_path = path.with_extension("toml");
    let provenance = text_beside("toml")?.map(|text| toml::from_str::<Provenance>(&text));
    let provenance = provenance.transpose().map_err(at(&provenance_path))?;
    if provenance.as_ref().is_some_and(|provenance| provenance.format > FORMAT) {
        return Err(at(&provenance_path)("a newer gainsay wrote this fixture"));
    }
    Ok(Fixture {
        input: fs::read(&path).map_err(at(&path))?,
        answer: text_beside("ans")?,
        rules: provenance.map(|provenance| provenance.rules).filter(|rules| !rules.is_empty()),
        path,
    })
}

/// A file beside `path` that holds `text`, safely on disk and ready to be renamed.
pub(crate) fn staged(path: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
    use std::os::unix::fs::PermissionsExt;
    let mut file = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn write_once(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    match staged(path, text)?.persist_noclobber(path) {
        Err(error) if error.error.kind() != ErrorKind::AlreadyExists => Err(error.error),
        _ => Ok(()),
    }
}
