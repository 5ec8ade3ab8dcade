//! Finds the Python modules, Java classes and Rust modules that a source names. The rest stay hidden.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use gainsay_core::files::{has_extension, reachable};

use super::java;
use super::model::{Source, contents, folder_of, normal, without_mark};
use super::tokens::{is_word, tokens};
use crate::languages::Family;

/// Far more than a library of one's own has. It bounds the walk when a word matches some other folder.
const MAX_PACKAGE_FILES: usize = 5000;

/// Any Python program sees the `include` folders. One of the user's own also sees what it would in a shell.
pub fn add(source: &mut Source, path: &Path, is_own: bool) {
    let home = if path.is_dir() { path } else { folder_of(path) };
    let mut folders: Vec<_> = is_own.then(|| home.to_owned()).into_iter().collect();
    let wanted = match source.language.family {
        Family::Python => {
            folders.extend_from_slice(&source.include);
            if is_own {
                folders.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
                add_user_site(source);
            }
            python_modules
        }
        Family::Java => java_classes,
        Family::Rust => rust_modules,
        _ => return,
    };
    let itself = path.canonicalize().ok();
    let mut unread = source.units.clone();
    while let Some(file) = unread.pop().filter(|_| !folders.is_empty()) {
        for name in wanted(source, &file) {
            let found = folders.iter().map(|folder| (folder, files_of(&folder.join(&name))));
            for (folder, places) in found.filter(|(_, places)| !places.is_empty()).take(1) {
                for place in places {
                    let name = normal(place.strip_prefix(folder).unwrap_or(&place));
                    let name = name.to_string_lossy().into_owned();
                    if !source.files.contains_key(&name)
                        && !name.starts_with(['.', '/'])
                        && place.canonicalize().ok() != itself
                        && let Ok(module) = contents(&place)
                    {
                        source.files.insert(name.clone(), without_mark(&module).to_vec());
                        unread.push(name);
                    }
                }
            }
        }
    }
}

/// The file, or the modules of a Python package if the name has no extension.
fn files_of(place: &Path) -> Vec<PathBuf> {
    if place.extension().is_some() {
        return Vec::from_iter(place.is_file().then(|| place.to_owned()));
    } else if !place.is_dir() {
        return Vec::new();
    }
    reachable(place)
        .take(MAX_PACKAGE_FILES)
        .filter(|file| has_extension(file, &["py", "so"]))
        .collect()
}

/// The first part of each name that an `import` statement or a call such as `import_module` gives.
pub fn python_imports(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for statement in text.split(['\n', ';', ':']).map(str::trim) {
        let statement = statement.split('#').next().unwrap_or_default();
        let list = match statement.split_once([' ', '\t']) {
            Some(("import", list)) => list,
            Some(("from", rest)) if rest.contains("import") => {
                rest.split(',').next().unwrap_or_default()
            }
            _ if statement.contains("import") => {
                statement.split(['"', '\'']).nth(1).unwrap_or_default()
            }
            _ => continue,
        };
        let first_words =
            list.split(',').filter_map(|name| name.trim().split(|c| !is_word(c)).next());
        names.extend(first_words.filter(|name| !name.is_empty()).map(str::to_owned));
    }
    names
}

fn python_modules(source: &Source, file: &str) -> Vec<String> {
    let names = python_imports(&source.text(file));
    names.into_iter().flat_map(|name| [format!("{name}.py"), name]).collect()
}

fn java_classes(source: &Source, file: &str) -> Vec<String> {
    let text = source.text(file);
    let mut words: Vec<_> = tokens(&text).into_iter().map(|token| token.text).collect();
    words.sort_unstable();
    words.dedup();
    let declared = java::outline(&text).types;
    words.retain(|word| {
        word.starts_with(char::is_uppercase) && !declared.iter().any(|own| own == word)
    });
    words.into_iter().map(|class| format!("{class}.java")).collect()
}

fn rust_modules(source: &Source, file: &str) -> Vec<String> {
    let path = Path::new(file);
    let is_root = file == source.main || path.ends_with("mod.rs");
    let folder = if is_root { folder_of(path).to_owned() } else { path.with_extension("") };
    let text = source.text(file);
    let declared =
        text.lines().filter_map(|line| line.split_once("mod ")?.1.trim().strip_suffix(';'));
    let names = declared.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]);
    names.map(|name| folder.join(name).to_string_lossy().into_owned()).collect()
}

/// What `pip install --user` has installed. A program's own home is its scratch folder.
fn add_user_site(source: &mut Source) {
    let base = env::var_os("PYTHONUSERBASE").map(PathBuf::from);
    let Some(base) = base.or_else(|| Some(env::home_dir()?.join(".local"))) else { return };
    let versions = fs::read_dir(base.join("lib")).into_iter().flatten().flatten();
    let sites = versions.map(|version| version.path().join("site-packages"));
    let language = &mut source.language;
    language.readable.extend(sites.filter(|site| site.is_dir() && site.is_absolute()));
    language.environment.entry("PYTHONUSERBASE".to_owned()).or_insert(base.display().to_string());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_imported_names_are_modules() {
        let text = "import a.b as c, d # import e\r\nif x: from f.g import h, i; import j\n\
            from . import k\nm = __import__('n')\nimportant = 1";
        assert_eq!(python_imports(text), ["a", "d", "f", "j", "n"]);
    }
}
