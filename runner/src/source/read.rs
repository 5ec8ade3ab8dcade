//! Reads a file or folder that is one program, and decides what kind it is.

use std::io;
use std::path::Path;

use gainsay_core::files::{self, HEADERS, has_extension};

use super::model::{Files, MAX_BYTES, Source, contents, folder_of, without_mark};
use super::scripts::{executable, interpreter, is_executable, is_python};
use super::tokens::tokens;
use super::{cargo, includes, java, modules};
use crate::languages::{Family, Language};
use crate::run::MIB;
use crate::{BuildError, Languages, Recipe};

const MAX_FILES: usize = 100_000;

/// The ways to read the recipe's path, likeliest first.
pub fn read(recipe: &Recipe, languages: &Languages) -> Result<Vec<Source>, BuildError> {
    let is_manifest = recipe.path.ends_with("Cargo.toml");
    let path = if is_manifest { folder_of(&recipe.path) } else { &recipe.path };
    let sources = if path.join("Cargo.toml").is_file() && !path.join("build").is_file() {
        cargo::project(path, languages).map(|one| vec![one])
    } else if path.is_dir() {
        folder(path, recipe.entrypoint.as_deref(), languages).map(|one| vec![one])
    } else {
        file(path, recipe.entrypoint.as_deref(), languages)
    };
    sources.map_err(|error| unusable(path, error))
}

/// Whether a folder holds one program, rather than a program in each file.
pub fn is_one_program(root: &Path, languages: &Languages) -> bool {
    let is_marked = ["Cargo.toml", "__main__.py"].iter().any(|name| root.join(name).is_file());
    let starts_once = |source: Source| match source.units.len() {
        0 => true,
        1 => false,
        _ => starters(&source).len() == 1,
    };
    is_marked || root.is_dir() && folder(root, None, languages).is_ok_and(starts_once)
}

/// The units that a program could start in: those with a `main`, or in Python those that none imports.
pub fn starters(source: &Source) -> Vec<&String> {
    let units = source.units.iter();
    if source.language.family == Family::Python {
        let imported: Vec<_> =
            units.clone().flat_map(|unit| modules::python_imports(&source.text(unit))).collect();
        let module = |unit: &str| unit.split(['/', '.']).next().unwrap_or_default().to_owned();
        return units.filter(|unit| !imported.contains(&module(unit))).collect();
    }
    let has_main = |unit: &&String| {
        let text = source.text(unit);
        tokens(&text).windows(2).any(|pair| {
            pair[0].text.eq_ignore_ascii_case("main") && matches!(pair[1].text, "(" | "=")
        })
    };
    units.filter(has_main).collect()
}

pub fn unusable(path: &Path, error: io::Error) -> BuildError {
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let reason = if is_missing { "no such file".to_owned() } else { error.to_string() };
    BuildError::Unusable { path: path.to_owned(), reason }
}

fn file(path: &Path, entrypoint: Option<&str>, languages: &Languages) -> io::Result<Vec<Source>> {
    let bytes = contents(path)?;
    let text = without_mark(&bytes);
    if text.trim_ascii().is_empty() {
        return Err(io::Error::other("the file is empty"));
    }
    let mut candidates = languages.candidates(path);
    if candidates.is_empty() {
        match interpreter(text) {
            // The table's Python is the real one behind any shim, and has a fast path.
            Some(words) if is_python(&words[0]) => {
                candidates = languages.candidates(Path::new("script.py"));
            }
            _ if is_executable(text) => {
                return Ok(vec![executable(Files::from([("run".to_owned(), text.to_vec())]))]);
            }
            _ => {
                let known = languages.extensions().join(", .");
                return Err(io::Error::other(format!(
                    "unknown kind of file: not .{known}, nor an executable. --languages can add its language"
                )));
            }
        }
    }
    if text.contains(&0) {
        return Err(io::Error::other(
            "a binary file, not source text (if it is UTF-16, save it as UTF-8)",
        ));
    }
    let single = |language: &Language| {
        let stem = plain_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        let name =
            format!("{}.{}", language.stem.as_ref().unwrap_or(&stem), language.extensions[0]);
        let mut files =
            if language.headers { includes::headers_beside(path) } else { Files::new() };
        files.insert(name.clone(), text.to_vec());
        let shown = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let shown_names = [(name.clone(), shown)].into();
        let source = Source {
            language: language.clone(),
            files,
            units: vec![name],
            shown_names,
            ..Source::default()
        };
        // The one file is the one to start, whatever it is called here.
        with_main(source, entrypoint.filter(|_| language.family == Family::Java))
    };
    candidates.into_iter().map(single).collect()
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

fn folder_files(root: &Path, languages: &Languages) -> io::Result<Files> {
    let mut files = Files::new();
    let (mut total, real_root) = (0, root.canonicalize()?);
    for path in files::reachable(root) {
        // Packages link to shared code. A link to anything else outside could fetch the answers.
        let real = path.canonicalize()?;
        if !(real.starts_with(&real_root)
            || has_extension(&real, &HEADERS)
            || languages.knows(&real))
        {
            continue;
        }
        let bytes = contents(&path)?;
        total += bytes.len() as u64;
        if total > MAX_BYTES || files.len() == MAX_FILES {
            return Err(io::Error::other(format!(
                "the folder holds more than {} MiB or {MAX_FILES} files",
                MAX_BYTES / MIB
            )));
        }
        let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().into_owned();
        let is_source = languages.knows(&path) || without_mark(&bytes).starts_with(b"#!");
        files.insert(name, if is_source { without_mark(&bytes).to_vec() } else { bytes });
    }
    Ok(files)
}

fn folder(root: &Path, entrypoint: Option<&str>, languages: &Languages) -> io::Result<Source> {
    let files = folder_files(root, languages)?;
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
    let source = with_main(
        Source { language: language.clone(), files, units, ..Source::default() },
        entrypoint,
    )?;
    if source.main.is_empty() && language.needs_main_file() {
        return Err(io::Error::other(format!(
            "the folder has several sources but no main.{}",
            language.extensions[0]
        )));
    }
    Ok(source)
}

fn with_main(mut source: Source, entrypoint: Option<&str>) -> io::Result<Source> {
    let named = |stem: &str| {
        source.units.iter().find(|unit| {
            *unit == stem
                || Path::new(unit).with_extension("").as_os_str().eq_ignore_ascii_case(stem)
        })
    };
    source.main = match (source.language.family, entrypoint) {
        (Family::Java, _) => {
            let usual = java::arrange(&mut source);
            entrypoint.map_or(usual, str::to_owned)
        }
        (_, Some(name)) if source.language.needs_main_file() => named(name)
            .ok_or_else(|| {
                io::Error::other(format!("its entry point {name} is none of its sources"))
            })?
            .clone(),
        _ => {
            let starters =
                if source.units.len() == 1 { vec![&source.units[0]] } else { starters(&source) };
            let only = starters.first().copied().filter(|_| starters.len() == 1);
            named("__main__").or(named("main")).or(only).cloned().unwrap_or_default()
        }
    };
    Ok(source)
}
