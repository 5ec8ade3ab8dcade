//! Rewrites C or C++ with 64-bit integers in place of narrower signed ones.
//!
//! The wide type is `long`: it is one word, as `int(x)` needs, and it is not `long long`, so a
//! function that is overloaded for both `int` and `long long` stays so.

use std::ops::Range;

use crate::source::tokens::{Token, arguments, edited, tokens};

const SPECIFIERS: [&str; 7] = ["int", "short", "signed", "unsigned", "long", "char", "double"];
/// Directives whose words are not code.
const DIRECTIVES: [&str; 6] = ["include", "pragma", "line", "error", "if", "elif"];

type Edits = Vec<(Range<usize>, String)>;

/// `None` if the program's meaning may depend on the width of its integers.
pub fn widen(source: &str, is_cpp: bool) -> Option<String> {
    let tokens = code(source);
    let word = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let mut edits = Edits::new();
    let mut at = 0;
    while at < tokens.len() {
        let run = specifiers(source, &tokens, at);
        let mut replace = |text: &str| edits.push((tokens[at].range(), text.to_owned()));
        match word(at) {
            _ if !run.is_empty() => {
                let has = |name| run.iter().any(|token| token.text == name);
                let is_narrow = !["long", "char", "double", "__int128"].into_iter().any(has)
                    && word(at + run.len()) != "__int128";
                if is_narrow && has("unsigned") {
                    is_unused_alias(&tokens, at..at + run.len()).then_some(())?;
                } else if is_narrow && !must_stay(&tokens, at..at + run.len()) {
                    edits.push((run[0].start..run[run.len() - 1].range().end, "long".to_owned()));
                }
            }
            // Arithmetic modulo 2^32 is meant to wrap, and would not with a wider operand.
            "uint32_t" | "uint" => is_unused_alias(&tokens, at..at + 1).then_some(())?,
            "union" | "reinterpret_cast" | "bit_cast" | "__m128i" | "__m256i" => return None,
            "memset" => fills_any_width_alike(&tokens, at).then_some(())?,
            "int32_t" | "int16_t" if !must_stay(&tokens, at..at + 1) => replace("int64_t"),
            "atoi" => replace("atol"),
            "stoi" => replace("stol"),
            "abs" if !is_cpp && !source.contains("define abs") => replace("labs"),
            name if name.ends_with("printf") || name.ends_with("scanf") => {
                edits.extend(mend_format(&tokens, at).into_iter().flatten());
            }
            number if is_int(number) && word(at.wrapping_sub(1)) != "#" => {
                replace(&format!("{number}L"));
            }
            _ => {}
        }
        at += run.len().max(1);
    }
    Some(edited(source, edits))
}

fn code(source: &str) -> Vec<Token<'_>> {
    let all = tokens(source);
    let mut skipped_to = 0;
    let is_code = |&(at, token): &(usize, &Token)| {
        if token.text == "#" && all.get(at + 1).is_some_and(|name| DIRECTIVES.contains(&name.text))
        {
            let rest = &source[token.start..];
            skipped_to = token.start + rest.find('\n').unwrap_or(rest.len());
        }
        token.start >= skipped_to
    };
    all.iter().enumerate().filter(is_code).map(|(_, token)| *token).collect()
}

/// The words of a type such as `unsigned long int`. A line's end may be a macro's, so it ends them.
fn specifiers<'a>(source: &str, tokens: &'a [Token<'a>], from: usize) -> &'a [Token<'a>] {
    let start = tokens[from].start;
    let belongs = |token: &&Token| {
        SPECIFIERS.contains(&token.text) && !source[start..token.start].contains('\n')
    };
    &tokens[from..][..tokens[from..].iter().take_while(belongs).count()]
}

fn words<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    tokens.iter().map(|token| token.text).collect()
}

/// The four words before a range of tokens, and the four after it.
fn around<'a>(tokens: &[Token<'a>], range: Range<usize>) -> [Vec<&'a str>; 2] {
    let after = range.end..tokens.len().min(range.end + 4);
    [words(&tokens[range.start.saturating_sub(4)..range.start]), words(&tokens[after])]
}

/// Where the language or the library asks for `int` itself.
fn must_stay(tokens: &[Token], range: Range<usize>) -> bool {
    let [before, after] = around(tokens, range);
    matches!(
        before[..],
        [.., "define" | "undef" | "ifdef" | "ifndef"]
            | [.., "main", "("]
            | [.., "operator", "+" | "-", "+" | "-", "("]
            | [.., "numeric_limits", "<"]
    ) || matches!(after[..], ["main", ..] | [_, "(", "const", "void"])
}

/// Templates name many types that the solution below them never uses.
fn is_unused_alias(tokens: &[Token], range: Range<usize>) -> bool {
    let [before, after] = around(tokens, range);
    let alias = match (&before[..], &after[..]) {
        ([.., "typedef"], [alias, ";", ..])
        | ([.., "using", alias, "="] | [.., "define", alias], _) => alias,
        // The alias itself, which is counted where its type is.
        (_, [";" | "=" | "unsigned", ..]) if tokens.len() > 1 => {
            return matches!(before[..], [.., "using" | "define" | "unsigned" | "int"]);
        }
        _ => return false,
    };
    tokens.iter().filter(|token| token.text == *alias).count() == 1
}

/// A fill such as `0x3f` makes one number of an `int` and another of a `long`.
fn fills_any_width_alike(tokens: &[Token], call: usize) -> bool {
    match arguments(tokens, call).as_deref() {
        Some([_, value, size]) => {
            let value = words(&tokens[value.clone()]).concat().to_lowercase();
            ["0", "-1", "0xff", "255", "false", "0ll"].contains(&value.as_str())
                && words(&tokens[size.clone()]).contains(&"sizeof")
        }
        _ => false,
    }
}

fn is_int(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
        && token.replace('\'', "").parse::<i32>().is_ok()
}

/// Makes each `%d` of a literal format `%ld`. What is printed is cast, since some values stay `int`.
fn mend_format(tokens: &[Token], call: usize) -> Option<Edits> {
    let all = arguments(tokens, call)?;
    let place = match tokens[call].text {
        "printf" | "scanf" => 0,
        "snprintf" => 2,
        _ => 1,
    };
    let [format] = &tokens[all.get(place)?.clone()] else { return None };
    let (prints, mut values) = (tokens[call].text.ends_with("printf"), all[place + 1..].iter());
    let mut edits = Edits::new();
    let mut from = 0;
    while let Some(percent) = format.text[from..].find('%') {
        let start = from + percent + 1;
        let size = start + format.text[start..].find(|c| !"0123456789.*+- #'".contains(c))?;
        let kind = size + format.text[size..].find(|c| !"hlLzjt".contains(c))?;
        let letter = format.text[kind..].chars().next()?;
        from = kind + letter.len_utf8();
        let stars = format.text[start..size].matches('*').count();
        if letter == '%' || stars > 0 && !prints {
            continue;
        }
        let value = tokens.get(values.nth(stars)?.clone())?;
        if matches!(letter, 'd' | 'i') && matches!(&format.text[size..kind], "" | "h") {
            edits.push((format.start + size..format.start + kind, "l".to_owned()));
            let (first, last) = (value.first()?.start, value.last()?.range().end);
            if prints {
                edits.extend([(first..first, "(long)(".to_owned()), (last..last, ")".to_owned())]);
            }
        }
    }
    Some(edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_literals_and_formats_are_widened_and_nothing_else() {
        let source = r#"#include <int>
            #define ll long long
            typedef unsigned int u32;
            int main(int n, char **v) { short int a; long int b = 1 << 5; // int 1
            scanf("%*d %hd%ld", &a, &b); printf("%%d %3d %s %.1f int", a < 2, "1", 1e-9); }"#;
        let expected = r#"#include <int>
            #define ll long long
            typedef unsigned int u32;
            int main(int n, char **v) { long a; long int b = 1L << 5L; // int 1
            scanf("%*d %ld%ld", &a, &b); printf("%%d %3ld %s %.1f int", (long)(a < 2L), "1", 1e-9); }"#;
        assert_eq!(widen(source, true).unwrap(), expected);
    }

    #[test]
    fn a_program_that_depends_on_the_width_is_left_alone() {
        for source in [
            "memset(d, 0x3f, sizeof d);",
            "memset(d, 0, 4 * n);",
            "unsigned h = 1;",
            "using u32 = uint32_t; u32 h;",
        ] {
            assert_eq!(widen(source, true), None, "{source}");
        }
        assert!(widen("using uint = unsigned; unsigned long long h;", true).is_some());
    }
}
