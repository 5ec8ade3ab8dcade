//! Takes from the samples what the statement's understood part leaves open.

use super::clause::{Clause, Role, alphabet, set};
use super::sorts::{Names, Sort};
use crate::layout::Survey;

/// What stands in where there is no sample either.
const UNSEEN_RANGE: [&str; 2] = ["1", "100"];

/// A clause that is no more than a guess, and what it is about.
pub type Filled = (Clause, String);

/// An alphabet, a set or decimals for each name that needs one and has none.
pub fn sorts(names: &Names, survey: &Survey, clauses: &[Clause]) -> Vec<Filled> {
    let mut filled = Vec::new();
    for (index, line) in names.layout.lines.iter().enumerate() {
        for name in line.variables().map(|variable| &variable.name) {
            if clauses
                .iter()
                .any(|c| c.line == Some(index) && c.role == Role::Sort && c.subject == *name)
            {
                continue;
            }
            let mut tokens: Vec<String> =
                survey.seen(index, name).tokens.iter().map(|token| token.to_string()).collect();
            tokens.sort();
            tokens.dedup();
            let places =
                tokens.iter().filter_map(|token| Some(token.split_once('.')?.1.len())).max();
            let letters =
                if tokens.is_empty() { "[a-z]".into() } else { alphabet(&tokens.concat()) };
            let (text, what) = match (names.sort(index, name), set(&tokens)) {
                (Sort::Integer, _) => continue,
                (Sort::Decimal, _) => {
                    (format!(" has up to {} decimals", places.unwrap_or(1)), "decimals")
                }
                (Sort::Word, Some(set)) if !tokens.is_empty() => (format!(" in {set}"), "values"),
                _ => (format!(" in {letters}"), "letters"),
            };
            filled.push((
                Clause::said_of(index, Role::Sort, name, text),
                format!("the {what} of {name}"),
            ));
        }
    }
    filled
}

/// The least and the greatest value of `x`, or length for `|x|`.
pub fn range(survey: &Survey, line: usize, subject: &str) -> [String; 2] {
    let name = subject.trim_matches('|');
    let token =
        |token: &&str| if name == subject { token.to_string() } else { token.len().to_string() };
    let mut values: Vec<String> = survey.seen(line, name).tokens.iter().map(token).collect();
    // Long integers that are one float differ in their digits.
    let size = |value: &String| value.parse::<f64>().unwrap_or(0.0);
    values.sort_by(|a, b| {
        size(a)
            .total_cmp(&size(b))
            .then_with(|| if a.starts_with('-') { b.cmp(a) } else { a.cmp(b) })
    });
    match (values.first(), values.last()) {
        (Some(least), Some(greatest)) => [least.clone(), greatest.clone()],
        _ => UNSEEN_RANGE.map(String::from),
    }
}

/// The bound that the spec's parser asks for, if that is what `rule` does.
pub fn bound(survey: &Survey, line: usize, rule: &str) -> Option<Filled> {
    let (subject, wish) = rule.strip_prefix('`')?.split_once("` needs ")?;
    let [least, greatest] = range(survey, line, subject);
    let (text, end) = match () {
        () if wish.starts_with("a lower bound") => (format!("{least} <= {subject}"), "lower"),
        () if wish.starts_with("an upper bound") => (format!("{subject} <= {greatest}"), "upper"),
        () => return None,
    };
    Some((
        Clause { role: Role::Range, ..Clause::other(Some(line), text) },
        format!("the {end} limit of {subject}"),
    ))
}
