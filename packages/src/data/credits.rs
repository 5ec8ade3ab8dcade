//! Who made a package, and under what licence: one that is made from it says the same.

use gainsay_core::files::{self, FileError};
use serde_yaml_ng::{Mapping, Value};

use super::programs::{contents, copy};
use crate::read::{Folder, entries};
use crate::write::File;

/// The keys of `problem.yaml` that are alike in both versions of the format.
const COMMON: [&str; 2] = ["license", "rights_owner"];
const ONLY_LATER: [&str; 2] = ["version", "embargo_until"];

/// The source's keys in the words of the format that is written.
pub fn keys(folder: &Folder, is_legacy: bool) -> Result<Mapping, FileError> {
    let path = folder.root.join("problem.yaml");
    let text = if folder.is_icpc() { files::read_text(&path)? } else { String::new() };
    let given: Value =
        serde_yaml_ng::from_str(&text).map_err(|error| FileError::new(&path, error))?;
    Ok(translated(&given, is_legacy))
}

fn translated(given: &Value, is_legacy: bool) -> Mapping {
    let either = |keys: [&str; 2]| keys.into_iter().find_map(|key| given.get(key)).cloned();
    let (people, source, keywords) =
        (either(["credits", "author"]), given.get("source"), given.get("keywords"));
    let url = given.get("source_url").or(source.and_then(|source| source.get("url"))).cloned();
    let mut keys: Vec<(&str, Option<Value>)> =
        COMMON.map(|key| (key, given.get(key).cloned())).into();
    if is_legacy {
        let authors = people.map(|people| words(people.get("authors").unwrap_or(&people), ", "));
        keys.extend([
            ("author", authors),
            ("source", source.map(|source| words(source, ", "))),
            ("source_url", url),
            ("keywords", keywords.map(|keywords| words(keywords, " "))),
        ]);
    } else {
        let linked = |(name, url): (&str, Value)| {
            Mapping::from_iter([("name".into(), name.into()), ("url".into(), url)]).into()
        };
        let listed =
            keywords.and_then(Value::as_str).map(|words| words.split_whitespace().collect());
        keys.extend([
            ("credits", people),
            ("source", source.and_then(Value::as_str).zip(url).map(linked).or(source.cloned())),
            ("keywords", listed.or(keywords.cloned())),
        ]);
        keys.extend(ONLY_LATER.map(|key| (key, given.get(key).cloned())));
    }
    keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// A name, something with a name, or a list of those, as one string.
fn words(value: &Value, separator: &str) -> Value {
    let name = |item: &Value| item.get("name").unwrap_or(item).as_str().map(str::to_string);
    let items = value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(name).collect::<Vec<_>>().join(separator).into()
}

/// The licence and the attachments.
pub fn files(folder: &Folder) -> Result<Vec<File>, FileError> {
    let mut kept = Vec::new();
    for path in entries(&folder.root)?.into_iter().filter(|path| !path.is_symlink()) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        if name == "attachments" {
            let own =
                contents(&path)?.into_iter().filter(|file| !path.join(&file.name).is_symlink());
            kept.extend(own.map(|file| file.below(&name)));
        } else if ["LICEN", "COPYING", "AUTHORS"].iter().any(|start| name.starts_with(start))
            && path.is_file()
        {
            kept.push(copy(&path, name)?);
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    fn translated(yaml: &str, is_legacy: bool) -> String {
        serde_yaml_ng::to_string(&super::translated(
            &serde_yaml_ng::from_str(yaml).unwrap(),
            is_legacy,
        ))
        .unwrap()
    }

    #[test]
    fn credits_go_from_each_version_of_the_format_to_the_other() {
        let legacy = "license: cc0\nauthor: Ada, Bo\nsource: Cup\nsource_url: https://cup.example\nkeywords: a b\n";
        let later = "license: cc0\ncredits: Ada, Bo\nsource:\n  name: Cup\n  url: https://cup.example\nkeywords:\n- a\n- b\n";
        assert_eq!(translated(legacy, false), later);
        assert_eq!(translated(later, true), legacy);
        assert_eq!(translated(legacy, true), legacy);
        assert_eq!(
            translated("credits: {authors: [Ada, {name: Bo}], testers: Cy}", true),
            "author: Ada, Bo\n"
        );
    }
}
