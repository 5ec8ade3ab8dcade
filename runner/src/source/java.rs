//! Finds what a Java file must be called, and which of its classes to start.

use std::path::Path;

use super::model::Source;
use super::tokens::{is_word, tokens};

const IMPLICIT_CLASS: &str = "Main";

/// Names each file after its public class, and returns the class to start.
pub fn arrange(source: &mut Source) -> String {
    let mut mains = Vec::new();
    for unit in source.units.clone() {
        let text = source.text(&unit).into_owned();
        let outline = outline(&text);
        source.files.insert(unit.clone(), text.into_bytes());
        // A file without a class around `main` gives that class its name.
        let implicit = outline.is_classless.then(|| IMPLICIT_CLASS.to_owned());
        if let Some(class) = implicit.clone().or(outline.public) {
            let name = Path::new(&unit).with_file_name(format!("{class}.java"));
            source.rename(&unit, &name.to_string_lossy());
        }
        mains.extend(implicit.into_iter().chain(outline.mains).take(1));
    }
    let usual = mains.iter().find(|class| class.rsplit('.').next() == Some("Main"));
    usual.or(mains.first()).cloned().unwrap_or_default()
}

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// The public top-level type, after which the file must be named.
    pub public: Option<String>,
    /// Binary names of the classes with a `main`, a public one first.
    pub mains: Vec<String>,
    /// Every type that the file declares.
    pub types: Vec<String>,
    /// `main` stands outside any class.
    pub is_classless: bool,
    /// Some `main` is static and takes arguments, as Java before 21 requires.
    pub has_classic_main: bool,
}

pub fn outline(source: &str) -> Outline {
    let tokens: Vec<_> = tokens(source).into_iter().map(|token| token.text).collect();
    let mut outline = Outline::default();
    let mut package = String::new();
    // One entry for each open brace: the type that it opens, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] if open.is_empty() => {
                package = tokens[at + 1..]
                    .iter()
                    .copied()
                    .take_while(|&token| token != ";")
                    .chain(["."])
                    .collect();
            }
            ["public", ..] if open.is_empty() => public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if name.starts_with(is_word) =>
            {
                declared = Some(name);
                outline.types.push(name.to_owned());
                if std::mem::take(&mut public) {
                    outline.public = Some(name.to_owned());
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", next, ..] => {
                let modifiers =
                    tokens[..at].rsplit(|&token| matches!(token, ";" | "{" | "}")).next();
                outline.is_classless |= open.is_empty();
                outline.has_classic_main |= next != ")"
                    && !open.is_empty()
                    && modifiers.is_some_and(|words| words.contains(&"static"));
                if let Some(names) = open.iter().copied().collect::<Option<Vec<_>>>() {
                    let is_public = names.len() == 1 && outline.public.as_deref() == Some(names[0]);
                    let place = if is_public { 0 } else { outline.mains.len() };
                    let takes_strings =
                        tokens[at + 3..].iter().take_while(|&&t| t != ")").all(|&t| t != ",");
                    if takes_strings && !names.is_empty() {
                        outline.mains.insert(place, format!("{package}{}", names.join("$")));
                    }
                }
            }
            _ => {}
        }
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_declare_nothing() {
        let found = outline(
            r#"package a . b; // public class No {
            class Helper { char c = '{'; String s = "\" public class Nor {"; static class In { static void main(String[] a) {} } }
            /* } */ public final class Yes { Object o = Yes.class; public static void main(String... a) {} }"#,
        );
        assert_eq!(found.public.as_deref(), Some("Yes"));
        assert_eq!(found.mains, ["a.b.Yes", "a.b.Helper$In"]);
    }
}
