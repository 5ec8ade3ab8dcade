//! What keeps one folder's fixtures and campaigns apart from another's.

use std::path::{Path, PathBuf};

use gainsay_harness::fingerprint;

use crate::read::Folder;

const LONGEST_NAME: usize = 60;

fn location(folder: &Folder) -> PathBuf {
    folder.root.canonicalize().unwrap_or_else(|_| folder.root.clone())
}

/// Names the problem's folder of fixtures, apart from the `reserved` ones.
pub fn name(folder: &Folder, reserved: &[&str]) -> String {
    let own = location(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let given = folder.title.as_ref().filter(|_| !folder.is_package()).unwrap_or(&own);
    let words = given.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    if name.is_empty() || reserved.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
        return format!("{name}-folder").trim_start_matches('-').to_string();
    }
    name
}

/// Tells problems of one name apart. It outlasts edits, since a mended oracle must keep its
/// fixtures, and it is the same in every checkout of a repository.
pub fn rules(folder: &Folder) -> String {
    let location = location(folder);
    let here = std::env::current_dir().unwrap_or_default();
    let is_our_repository = |dir: &&Path| here.starts_with(dir) && dir.join(".git").exists();
    let repository = location.ancestors().find(is_our_repository);
    let place = repository.and_then(|root| location.strip_prefix(root).ok()).unwrap_or(&location);
    let place = place.as_os_str().as_encoded_bytes();
    format!("problem {}", fingerprint([folder.id.as_ref().map_or(place, String::as_bytes)]))
}
