//! Finds the headers that a C or C++ source names.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs;
use std::path::{Component, Path, PathBuf};

use gainsay_core::files::{HEADERS, has_extension};

use super::model::{Files, Source, contents, folder_of, normal};

/// The variables that add to GCC's and Clang's search path.
const SEARCH_PATHS: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

/// What any program may see. A link to another kind of file could fetch the answers.
pub fn headers_beside(path: &Path) -> Files {
    let read = |entry: fs::DirEntry| {
        let path = entry.path();
        let is_header =
            has_extension(&path, &HEADERS) && has_extension(&path.canonicalize().ok()?, &HEADERS);
        Some((entry.file_name().into_string().ok()?, is_header.then(|| contents(&path))?.ok()?))
    };
    fs::read_dir(folder_of(path)).into_iter().flatten().flatten().filter_map(read).collect()
}

/// Gives one of the user's own programs what it would find in a shell.
pub fn add_own(source: &mut Source, path: &Path) {
    let working = Path::new(".").canonicalize().ok();
    let variables = SEARCH_PATHS.iter().filter_map(env::var_os);
    let mut search: Vec<_> =
        variables.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>()).collect();
    search.extend(working.clone());
    let extensions = source.language.extensions.clone();
    add_named(source, path, &search, |real| {
        working.as_ref().is_some_and(|working| real.starts_with(working))
            || has_extension(real, &HEADERS)
            || has_extension(real, &extensions)
    });
}

pub fn add_below(source: &mut Source, path: &Path, root: &Path) {
    add_named(source, path, &[], |real| real.starts_with(root) && has_extension(real, &HEADERS));
}

/// Adds each file that the source names at any depth, if it is in a `search` folder or else `is_visible`.
pub fn add_named(
    source: &mut Source,
    path: &Path,
    search: &[PathBuf],
    is_visible: impl Fn(&Path) -> bool,
) {
    let Ok(home) = if path.is_dir() { path } else { folder_of(path) }.canonicalize() else {
        return;
    };
    let search: Vec<_> = search.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
    // By their names as seen from `home`, where a header of a search folder seems to lie too.
    let mut found = BTreeMap::new();
    let start = |unit: &String| (PathBuf::from(unit), home.join(unit), source.files[unit].clone());
    let mut unread: Vec<_> = source.units.iter().map(start).collect();
    while let Some((includer, place, text)) = unread.pop() {
        for (header, is_quoted) in named(&text) {
            let beside = [&includer, &place].map(|file| folder_of(file).join(&header));
            let searched = [&home]
                .into_iter()
                .chain(&search)
                .map(|folder| [header.clone(), folder.join(&header)]);
            let mut candidates = is_quoted.then_some(beside).into_iter().chain(searched);
            let Some([name, place]) = candidates.find(|[_, place]| place.is_file()) else {
                continue;
            };
            let name = normal(name);
            // `<stack>` is not the executable of that name which lies beside the source.
            let is_text = |text: &Vec<u8>| !text.contains(&0);
            let is_given = source.files.contains_key(&*name.to_string_lossy());
            if !found.contains_key(&name)
                && let Ok(real) = place.canonicalize()
                && (is_given
                    || is_visible(&real)
                    || search.iter().any(|folder| real.starts_with(folder)))
                && let Some(text) = contents(&real).ok().filter(is_text)
            {
                found.insert(name.clone(), text.clone());
                unread.push((name, place, text));
            }
        }
    }
    place_among(source, &home, found);
}

/// Moves the source as deep into the build's folder as it takes for `../` to stay inside.
fn place_among(source: &mut Source, home: &Path, found: BTreeMap<PathBuf, Vec<u8>>) {
    let climb =
        |name: &PathBuf| name.components().filter(|&part| part == Component::ParentDir).count();
    let depth = found.keys().map(climb).max().unwrap_or(0);
    let Some(prefix) = home.ancestors().nth(depth).and_then(|top| home.strip_prefix(top).ok())
    else {
        return;
    };
    let placed = |name: &Path| normal(prefix.join(name)).to_string_lossy().into_owned();
    // Longest first, so that no file takes the name of one that has yet to move.
    let mut names: Vec<_> = source.files.keys().cloned().collect();
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    for name in names {
        source.rename(&name, &placed(Path::new(&name)));
    }
    for (name, text) in found {
        if name.is_absolute() {
            source.outside.push(name);
        } else {
            source.files.entry(placed(&name)).or_insert(text);
        }
    }
}

/// The source's units, and those of its files that they include at any depth.
pub fn reached(source: &Source) -> BTreeSet<String> {
    let home = folder_of(Path::new(&source.main));
    let (mut reached, mut unread) = (BTreeSet::new(), source.units.clone());
    while let Some(file) = unread.pop() {
        if source.files.contains_key(&file) && reached.insert(file.clone()) {
            for (header, _) in named(&source.files[&file]) {
                let names =
                    [folder_of(Path::new(&file)), home].map(|folder| normal(folder.join(&header)));
                unread.extend(names.map(|name| name.to_string_lossy().into_owned()));
            }
        }
    }
    reached
}

/// What each `#include` names, whether or not it is in force, and whether the name is in quotes.
fn named(text: &[u8]) -> Vec<(PathBuf, bool)> {
    let read = |line: &str| {
        let line = line.trim_start_matches('\u{feff}').trim_start();
        let rest = line.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        let name = rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        Some((PathBuf::from(name), rest.starts_with('"')))
    };
    String::from_utf8_lossy(text).lines().filter_map(read).collect()
}
