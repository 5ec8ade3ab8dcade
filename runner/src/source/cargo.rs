//! Reads a Cargo project that `rustc` can build alone.

use std::io;
use std::path::Path;

use gainsay_core::files::{reachable, read_text};

use super::model::{Source, contents};
use crate::Languages;

const MAIN: &str = "src/main.rs";

/// Builds have no network, so a project that needs other crates gets a message that says what to pass.
pub fn project(root: &Path, languages: &Languages) -> io::Result<Source> {
    let text = read_text(&root.join("Cargo.toml")).map_err(io::Error::other)?;
    let manifest: toml::Table =
        text.parse().map_err(|error| io::Error::other(format!("Cargo.toml: {error}")))?;
    let package = |key| manifest.get("package")?.get(key)?.as_str();
    let needs_crates = manifest
        .get("dependencies")
        .and_then(toml::Value::as_table)
        .is_some_and(|crates| !crates.is_empty());
    let has_more = ["src/lib.rs", "build.rs"].iter().any(|name| root.join(name).exists());
    let language = languages.candidates(Path::new(MAIN)).first().copied();
    let Some(language) =
        language.filter(|_| root.join(MAIN).is_file() && !needs_crates && !has_more)
    else {
        let binary = root.join("target/release").join(package("name").unwrap_or("NAME"));
        return Err(io::Error::other(format!(
            "this project needs Cargo: run `cargo build --release`, and pass the executable, such as {}",
            binary.display()
        )));
    };
    let main = MAIN.to_owned();
    let mut source =
        Source { language: language.clone(), units: vec![main.clone()], main, ..Source::default() };
    if let Some(edition) = package("edition") {
        source.language.replace("--edition=2021", &format!("--edition={edition}"));
    }
    // As in any folder, a link that leads outside could fetch the answers.
    let real_root = root.canonicalize()?;
    for path in reachable(&root.join("src")) {
        if path.canonicalize()?.starts_with(&real_root) {
            let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().into_owned();
            source.files.insert(name, contents(&path)?);
        }
    }
    source.files.contains_key(MAIN).then_some(source).ok_or_else(|| io::ErrorKind::NotFound.into())
}
