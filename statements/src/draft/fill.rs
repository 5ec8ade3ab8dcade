//! Takes from the samples what the statement's understood part leaves open.

use super::Drafter;
use super::clause::{Clause, Role, alphabet, set};
use super::sorts::{Names, Sort};
use crate::layout::Survey;

/// What stands in where there is no sample either.
const UNSEEN_RANGE: [&str; 2] = ["1", "100"];

/// A clause that no sentence gave, and what it guesses unless other clauses imply it.
pub type Filled = (Clause, Option<String>);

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
            if let Some(inherited) = inherited_sort(clauses, index, name) {
                filled.push((inherited, None));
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
                Some(format!("the {what} of {name}")),
            ));
        }
    }
    filled
}

/// A string that is made from another has that one's letters.
fn inherited_sort(clauses: &[Clause], line: usize, name: &str) -> Option<Clause> {
    let mut own =
        clauses.iter().filter(|clause| clause.line == Some(line) && clause.subject == name);
    let (_, source) = own.find_map(|clause| clause.after.split_once(" of "))?;
    let sort =
        clauses.iter().find(|clause| clause.role == Role::Sort && clause.subject == source)?;
    Some(Clause::said_of(line, Role::Sort, name, sort.after.clone()))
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
pub fn bound(drafter: &Drafter, clauses: &[Clause], line: usize, rule: &str) -> Option<Filled> {
    let (subject, wish) = rule.strip_prefix('`')?.split_once("` needs ")?;
    let is_lower = wish.starts_with("a lower bound");
    (is_lower || wish.starts_with("an upper bound")).then_some(())?;
    let implied =
        clauses.iter().find_map(|clause| implied(drafter.names, clause, subject, is_lower));
    let end = if is_lower { "lower" } else { "upper" };
    let guess = implied.is_none().then(|| format!("the {end} limit of {subject}"));
    let [least, greatest] = range(drafter.survey, line, subject);
    let text = match is_lower {
        true => format!("{} <= {subject}", implied.unwrap_or(least)),
        false => format!("{subject} <= {}", implied.unwrap_or(greatest)),
    };
    Some((Clause { role: Role::Range, ..Clause::other(Some(line), text) }, guess))
}

/// A limit that follows from a chain on a later line, or from a sum of strings' lengths.
fn implied(names: &Names, clause: &Clause, subject: &str, is_lower: bool) -> Option<String> {
    let text = clause.text();
    let links: Vec<&str> = text.split(" <= ").flat_map(|part| part.split(" < ")).collect();
    let limit = if is_lower { links.first()? } else { links.last()? };
    // No string is empty, so the sum of their lengths limits their count.
    let is_summed = |link: &&str| {
        let Some(string) = link.strip_prefix("sum(|").and_then(|rest| rest.strip_suffix("|)"))
        else {
            return false;
        };
        let line = names.layout.lines.iter().position(|line| line.variable(string).is_some());
        let rows = line.and_then(|line| names.layout.rows(line));
        !is_lower && rows.is_some_and(|rows| rows.count().as_bare() == Some(subject))
    };
    let is_bounded = links.contains(&subject) || links.iter().any(is_summed);
    let is_chain = links.iter().all(|link| !link.contains(' '));
    (is_bounded && is_chain && limit.parse::<f64>().is_ok()).then(|| limit.to_string())
}
