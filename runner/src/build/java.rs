//! Finds what a Java file must be called, and which of its classes to start.

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// The public top-level type, after which the file must be named.
    pub public: Option<String>,
    /// Binary names of the classes with a `main`, a public one first.
    pub mains: Vec<String>,
}

pub fn outline(source: &str) -> Outline {
    let tokens = tokens(source);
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
                if std::mem::take(&mut public) {
                    outline.public = Some(name.to_owned());
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] => {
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

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// Words and punctuation, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else if let Some(quote) =
            ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote))
        {
            literal_length(rest, quote)
        } else {
            let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            let length = word.max(first.len_utf8());
            if !first.is_whitespace() {
                tokens.push(&rest[..length]);
            }
            length
        };
        rest = &rest[length..];
    }
    tokens
}

fn literal_length(text: &str, quote: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = quote.len();
    while at < bytes.len() && !bytes[at..].starts_with(quote.as_bytes()) {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + quote.len())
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
