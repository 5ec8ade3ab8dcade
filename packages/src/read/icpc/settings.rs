//! The settings of a package's folders of tests: `testdata.yaml` or `test_group.yaml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gainsay_core::files::FileError;
use serde_yaml_ng::{Mapping, Value};

use crate::read::files;
use crate::read::folder::Folder;

pub const FILE_NAMES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// What one file sets for a test or for a folder of tests.
#[derive(Clone, Default)]
pub struct Settings {
    pub path: PathBuf,
    pub keys: Mapping,
}

/// By the name of the test or folder below `data`, which itself has the empty name.
pub type AllSettings = BTreeMap<String, Settings>;

impl Settings {
    pub fn read(path: &Path, folder: &Folder) -> Result<Settings, FileError> {
        let keys = files::yaml(path, &folder.substitute(&files::text(path)?))?;
        Ok(Settings { path: path.to_path_buf(), keys })
    }

    /// The key's value, unless it is missing. One that `parse` refuses breaks the `rule`.
    pub fn get<T>(
        &self,
        key: &str,
        rule: &str,
        parse: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, FileError> {
        let refusal = || files::at_key(&self.path, key, format!("{key} must be {rule}"));
        self.keys.get(key).map(|value| parse(value).ok_or_else(refusal)).transpose()
    }
}

/// The nearest settings that have one of the keys, from those of `name` upwards, and that key.
fn nearest<'a>(
    all: &'a AllSettings,
    name: &str,
    keys: &[&'a str],
) -> Option<(&'a Settings, &'a str)> {
    let above = name.rmatch_indices('/').map(|(at, _)| &name[..at]);
    let mut chain = [name].into_iter().chain(above).chain([""]).filter_map(|name| all.get(name));
    chain.find_map(|settings| {
        Some((settings, *keys.iter().find(|k| settings.keys.contains_key(k))?))
    })
}

/// The value of a key that tests and folders take from the folders above them.
pub fn inherited<T>(
    all: &AllSettings,
    name: &str,
    keys: &[&str],
    rule: &str,
    parse: impl FnOnce(&Value) -> Option<T>,
) -> Result<Option<T>, FileError> {
    nearest(all, name, keys).map_or(Ok(None), |(settings, key)| settings.get(key, rule, parse))
}
