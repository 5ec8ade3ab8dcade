//! Reads a file or folder that is one program, and decides what kind it is.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::java;
use crate::languages::{Family, Language};
use crate::run::MIB;
use crate::{BuildError, Languages};

const HEADER_EXTENSIONS: [&str; 9] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc"];
const MAX_BYTES: u64 = 256 * MIB;
const MAX_FILES: usize = 100_000;

/// Contents by relative name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// All that a build is given.
#[derive(Clone)]
pub struct Source {
    pub language: Language,
    pub files: Files,
    /// The files that go to the compiler.
    pub units: Vec<String>,
    /// The file or class to start.
    pub main: String,
}

impl Source {
    /// Gives a Python program the modules of the include folders that it names. The rest stay hidden.
    pub fn add_modules(&mut self, include: &[PathBuf]) {
        if self.language.family != Family::Python {
            return;
        }
        let mut unread: Vec<_> = self.files.values().cloned().collect();
        while let Some(text) = unread.pop() {
            let text = String::from_utf8_lossy(&text);
            let imports = text.lines().filter(|line| line.contains("import"));
            for word in imports.flat_map(|line| {
                line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            }) {
                let name = format!("{word}.py");
                if !self.files.contains_key(&name)
                    && let Some(module) =
                        include.iter().find_map(|folder| contents(&folder.join(&name)).ok())
                    && without_mark(&module) != self.files[&self.main]
                {
                    unread.push(module.clone());
                    self.files.insert(name, module);
                }
            }
        }
    }
}

/// The ways to read `path`, likeliest first.
pub fn read(path: &Path, languages: &Languages) -> Result<Vec<Source>, BuildError> {
    let sources = if path.is_dir() {
        folder(path, languages).map(|one| vec![one])
    } else {
        file(path, languages)
    };
    sources.map_err(|error| BuildError::Unusable {
        path: path.to_owned(),
        reason: if error.kind() == io::ErrorKind::NotFound {
            "no such file".to_owned()
        } else {
            error.to_string()
        },
    })
}

pub fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|found| {
        HEADER_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known))
    })
}

/// The files at any depth under `root`, in order, without hidden ones.
pub fn files_under(root: &Path) -> io::Result<Vec<PathBuf>> {
    let walk =
        walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().min_depth(1).into_iter();
    let visible =
        walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let files = visible
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path);
    let files: Vec<_> = files.take(MAX_FILES + 1).collect();
    if files.len() > MAX_FILES {
        return Err(io::Error::other(format!("the folder holds more than {MAX_FILES} files")));
    }
    Ok(files)
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > MAX_BYTES {
        return Err(io::Error::other(format!("larger than {} MiB", MAX_BYTES / MIB)));
    }
    fs::read(path)
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn file(path: &Path, languages: &Languages) -> io::Result<Vec<Source>> {
    let bytes = contents(path)?;
    let text = without_mark(&bytes);
    if text.trim_ascii().is_empty() {
        return Err(io::Error::other("the file is empty"));
    }
    let mut candidates = languages.candidates(path);
    if candidates.is_empty() {
        match interpreter(text) {
            // The table's Python is the real one behind any shim, and has a fast path.
            Some(words) if matches!(words[0].as_str(), "python" | "python3") => {
                candidates = languages.candidates(Path::new("script.py"));
            }
            _ if is_executable(text) => {
                return Ok(vec![executable(Files::from([("run".to_owned(), text.to_vec())]))]);
            }
            _ => {
                let known = languages.extensions().join(", .");
                return Err(io::Error::other(format!(
                    "unknown kind of file: not .{known}, nor an executable"
                )));
            }
        }
    }
    if text.contains(&0) {
        return Err(io::Error::other(
            "a binary file, not source text (if it is UTF-16, save it as UTF-8)",
        ));
    }
    candidates.into_iter().map(|language| single(path, text, language)).collect()
}

fn single(path: &Path, text: &[u8], language: &Language) -> io::Result<Source> {
    let stem = match language.family {
        // Under its own name, a `heapq.py` would import itself.
        Family::Python => "main".to_owned(),
        _ => plain_name(&path.file_stem().unwrap_or_default().to_string_lossy()),
    };
    let name = format!("{stem}.{}", language.extensions[0]);
    let mut files = Files::new();
    if language.headers {
        let beside =
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        for entry in fs::read_dir(beside).into_iter().flatten().flatten() {
            if is_header(Path::new(&entry.file_name()))
                && entry.path().canonicalize().is_ok_and(|real| is_header(&real))
                && let (Ok(name), Ok(header)) =
                    (entry.file_name().into_string(), contents(&entry.path()))
            {
                files.insert(name, header);
            }
        }
    }
    files.insert(name.clone(), text.to_vec());
    Ok(assemble(language, files, vec![name]))
}

/// A name that no tool takes for an option, and that is safe to show.
fn plain_name(stem: &str) -> String {
    let plain =
        |(at, letter): (usize, char)| letter.is_ascii_alphanumeric() || (at > 0 && letter == '-');
    stem.chars()
        .enumerate()
        .take(100)
        .map(|placed| if plain(placed) { placed.1 } else { '_' })
        .collect()
}

fn folder(root: &Path, languages: &Languages) -> io::Result<Source> {
    let mut files = Files::new();
    let (mut total, real_root) = (0, root.canonicalize()?);
    for path in files_under(root)? {
        // Packages link to shared code. A link to anything else outside could fetch the answers.
        let real = path.canonicalize()?;
        if !(real.starts_with(&real_root) || is_header(&real) || languages.knows(&real)) {
            continue;
        }
        let bytes = contents(&path)?;
        total += bytes.len() as u64;
        if total > MAX_BYTES {
            return Err(io::Error::other(format!(
                "the folder holds more than {} MiB",
                MAX_BYTES / MIB
            )));
        }
        let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().into_owned();
        let is_source = languages.knows(&path) || without_mark(&bytes).starts_with(b"#!");
        files.insert(name, if is_source { without_mark(&bytes).to_vec() } else { bytes });
    }
    if files.contains_key("build") || files.contains_key("run") {
        return Ok(executable(files));
    }
    let mut found: Vec<_> = files
        .keys()
        .filter_map(|name| languages.candidates(Path::new(name)).first().copied())
        .collect();
    found.sort_by_key(|language| &language.name);
    found.dedup_by_key(|language| &language.name);
    let language = match found[..] {
        [] => return Err(io::Error::other("the folder holds no source file and no `run` script")),
        [only] => only,
        [first, second, ..] => {
            return Err(io::Error::other(format!(
                "the folder mixes {} and {} sources",
                first.name, second.name
            )));
        }
    };
    let units = files.keys().filter(|name| language.claims(Path::new(name))).cloned().collect();
    let source = assemble(language, files, units);
    if source.main.is_empty() && !matches!(language.family, Family::C | Family::Java) {
        return Err(io::Error::other(format!(
            "the folder has several sources but no main.{}",
            language.extensions[0]
        )));
    }
    Ok(source)
}

fn assemble(language: &Language, mut files: Files, mut units: Vec<String>) -> Source {
    let main = if language.family == Family::Java {
        arrange_java(&mut files, &mut units)
    } else {
        let named = |stem| {
            units.iter().find(|unit| {
                Path::new(unit).with_extension("").as_os_str().eq_ignore_ascii_case(stem)
            })
        };
        named("__main__")
            .or(named("main"))
            .or(units.first().filter(|_| units.len() == 1))
            .cloned()
            .unwrap_or_default()
    };
    Source { language: language.clone(), files, units, main }
}

/// Names each file after its public class, and returns the class to start.
fn arrange_java(files: &mut Files, units: &mut [String]) -> String {
    let mut mains = Vec::new();
    for unit in units {
        let text = String::from_utf8_lossy(&files.remove(unit).unwrap_or_default()).into_owned();
        let outline = java::outline(&text);
        if let Some(class) = outline.public {
            *unit = Path::new(unit)
                .with_file_name(format!("{class}.java"))
                .to_string_lossy()
                .into_owned();
        }
        files.insert(unit.clone(), text.into_bytes());
        mains.extend(outline.mains.into_iter().take(1));
    }
    let usual = mains.iter().find(|class| class.rsplit('.').next() == Some("Main"));
    usual.or(mains.first()).cloned().unwrap_or_default()
}

fn is_executable(bytes: &[u8]) -> bool {
    [&b"#!"[..], b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"]
        .iter()
        .any(|magic| bytes.starts_with(magic))
}

/// The command on a script's `#!` line, without `env` or a folder: a solution must not choose a file for
/// us to run or to show it, only one of the user's installed tools.
fn interpreter(script: &[u8]) -> Option<Vec<String>> {
    let line =
        String::from_utf8_lossy(script.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
    let mut words =
        line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    let name = words.next()?.rsplit('/').next()?;
    Some([name].into_iter().chain(words).map(str::to_owned).collect())
}

/// A program that is started through its file `run`, after its `build` script if it has one.
fn executable(mut files: Files) -> Source {
    let mut command = |name: &str, path: &str| {
        let script = files.get_mut(name)?;
        let mut words = interpreter(script).unwrap_or_default();
        if words.is_empty() && !is_executable(script) {
            words.push("sh".to_owned());
        }
        if let (false, Ok(text)) = (words.is_empty(), str::from_utf8(script)) {
            *script = text.replace("\r\n", "\n").into_bytes();
        }
        words.push(path.to_owned());
        Some(words)
    };
    let language = Language {
        name: "executable".to_owned(),
        compile: command("build", "./build").unwrap_or_default(),
        run: command("run", "{folder}/run").unwrap_or_else(|| vec!["{folder}/run".to_owned()]),
        ..Language::default()
    };
    Source { language, files, units: Vec::new(), main: "run".to_owned() }
}
