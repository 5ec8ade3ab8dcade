//! Findings kept as regression tests: `DIR/PROBLEM/NAME.in`, `NAME.ans` and `NAME.toml`, and
//! for a dialogue `NAME.interaction`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gainsay_core::files::FileError;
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
    /// Of the input and the answer. The first release wrote none.
    pub checksum: Option<String>,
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
    /// Whether its input or its answer is no longer what was saved.
    pub is_changed: bool,
}

fn at<E: ToString>(path: &Path) -> impl Fn(E) -> FileError {
    move |cause| FileError::new(path, cause)
}

/// Stands for the words of an input and its answer, whatever their layout.
fn checksum(input: &str, answer: Option<&str>) -> String {
    let answer = answer.into_iter().flat_map(str::split_whitespace);
    fingerprint(input.split_whitespace().chain(["\n"]).chain(answer))
}

#[derive(Clone, Debug)]
pub struct Fixtures {
    pub dir: PathBuf,
}

impl Fixtures {
    /// Stores a finding unless it is there already and whole, and returns the path of its input.
    pub fn save(
        &self,
        problem: &Problem,
        finding: &Finding,
        candidate: &str,
        found_by: &str,
    ) -> Result<PathBuf, FileError> {
        let dir = self.dir.join(&problem.name);
        let name = fingerprint([finding.input.text(), &problem.rules]);
        let path = dir.join(name).with_extension("in");
        let (input, answer) = (finding.input.text(), finding.failure.expected.as_deref());
        let provenance = Provenance {
            checksum: Some(checksum(input, answer)),
            format: FORMAT,
            candidate: candidate.to_string(),
            found_by: found_by.to_string(),
            failure: format!("{}: {}", finding.verdict(), finding.failure.detail),
            rules: problem.rules.clone(),
        };
        let provenance = toml::to_string(&provenance).map_err(at(&path))?;
        fs::create_dir_all(&dir).map_err(at(&dir))?;
        if read(path.clone())
            .is_ok_and(|old| !old.is_changed && (old.answer.is_some() || answer.is_none()))
        {
            return Ok(path);
        }
        // The input goes last: a fixture exists once its `.in` does.
        let dialogue = Some(&*finding.failure.dialogue).filter(|text| !text.is_empty());
        for (extension, text) in [
            ("toml", Some(&*provenance)),
            ("ans", answer),
            ("interaction", dialogue),
            ("in", Some(input)),
        ] {
            let path = path.with_extension(extension);
            match text {
                Some(text) => drop(
                    staged(&path, text).map_err(at(&path))?.persist(&path).map_err(at(&path))?,
                ),
                None => drop(fs::remove_file(&path)),
            }
        }
        Ok(path)
    }

    /// A problem's fixtures in the order of their names, and what is wrong with the damaged ones.
    pub fn load(&self, problem: &str) -> Result<(Vec<Fixture>, Vec<FileError>), FileError> {
        let dir = self.dir.join(problem);
        if !dir.is_dir() {
            return Ok(Default::default());
        }
        let entries = fs::read_dir(&dir).map_err(at(&dir))?;
        let paths: io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
        let mut paths = paths.map_err(at(&dir))?;
        paths.retain(|path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("in")));
        paths.sort();
        let (mut sound, mut damaged) = (Vec::new(), Vec::new());
        for fixture in paths.into_iter().map(read) {
            fixture.map_or_else(|error| damaged.push(error), |fixture| sound.push(fixture));
        }
        Ok((sound, damaged))
    }
}

fn read(path: PathBuf) -> Result<Fixture, FileError> {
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
    let (input, answer) = (fs::read(&path).map_err(at(&path))?, text_beside("ans")?);
    let saved = provenance.as_ref().and_then(|provenance| provenance.checksum.as_ref());
    Ok(Fixture {
        is_changed: saved.is_some_and(|sum| *sum != checksum(&decode(&input), answer.as_deref())),
        input,
        answer,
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
