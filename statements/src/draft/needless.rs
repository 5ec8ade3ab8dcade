//! Finds the clauses that others imply, so that the spec stays short.

use super::clause::{Clause, Role};

/// Each word, and those that imply it.
const IMPLIED: [(&str, &[&str]); 3] = [
    (" is distinct", &[" is a permutation", " is increasing", " is decreasing"]),
    (" is nondecreasing", &[" is increasing"]),
    (" is nonincreasing", &[" is decreasing"]),
];

/// Whether another clause of its line says it too. It stays in the draft, in case that one goes.
pub fn is_needless(clause: &Clause, all: &[Clause]) -> bool {
    let text = clause.text();
    let implies = |other: &Clause| {
        let is_alike = other.subject == clause.subject && other.is_by_row == clause.is_by_row;
        let is_stronger = |word: &(&str, &[&str])| {
            word.0 == clause.after && word.1.contains(&other.after.as_str())
        };
        let is_part_of_chain = (clause.role, other.role) == (Role::Range, Role::Range)
            && other.text() != text
            && format!(" {} ", other.text()).contains(&format!(" {text} "));
        (is_alike && IMPLIED.iter().any(is_stronger))
            || is_part_of_chain
            || other.implied.contains(&text)
    };
    all.iter().any(|other| other.line == clause.line && implies(other))
}

/// Whether a stated clause makes needless one from the story or from a word such as `positive`.
pub fn implies(known: &Clause, weak: &Clause) -> bool {
    let is_alike =
        known.role == weak.role && weak.role <= Role::Sort && known.subject == weak.subject;
    let text = known.text();
    let least = text.split(' ').next().and_then(|least| least.parse::<f64>().ok());
    let is_bounded = weak.after.split_once(" <= ").is_some_and(|(low, name)| {
        let has_name = text.split(' ').skip(1).any(|term| term == name);
        let is_strict = text.split(' ').nth(1) == Some("<");
        has_name
            && !text.contains('>')
            && least.map(|least| least + f64::from(is_strict))
                >= low.parse().ok().or(Some(f64::MAX))
    });
    let limits = |clause: &Clause| {
        let low: f64 = clause.before.strip_suffix(" <= ")?.parse().ok()?;
        Some((low, clause.after.strip_prefix(" <= ")?.parse::<f64>().ok()?))
    };
    let is_within = limits(known).zip(limits(weak)).is_some_and(|(a, b)| a.0 >= b.0 && a.1 <= b.1);
    let is_bounded = is_bounded || (is_within && known.subject == weak.subject);
    known.line == weak.line && (is_alike || (known.role == Role::Range && is_bounded))
}
