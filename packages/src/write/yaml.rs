//! Settings as YAML files.

use serde_yaml_ng::{Mapping, Value};

use super::tree::File;

/// Without the keys that have no value.
pub fn mapping<const N: usize>(entries: [(&str, Option<Value>); N]) -> Mapping {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

pub fn yaml(name: String, entries: Mapping) -> File {
    File::new(name, serde_yaml_ng::to_string(&entries).expect("plain values are YAML"))
}
