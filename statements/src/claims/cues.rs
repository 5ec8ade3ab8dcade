//! The words by which a sentence shows that it may constrain the input.

use super::fact::{Findings, Hint};
use crate::syntax::{Cursor, Token};

/// After these, a sentence says again what was just said.
pub const RESTATEMENTS: &[&str] =
    &["ie ,?", "that is", "in other words", "more? formally", "meaning that?", "see"];

const CONSTRAINING: &[&str] = &[
    "<|<=|>|>=|!=|∈|∑|?",
    "guarante~|assum~|ensure~|promise~|must|always|never|none|neither|exactly|either",
    "distinct|unique~|pairwise|sorted|increasing|decreasing|ascending|descending|nondecreasing",
    "prime|primes|even|odd|divisible|divides|coprime|positive|negative|nonnegative|nonzero|zero",
    "exceed~|convex|balanced|binary|lowercase|uppercase|real|symmetric|twice|once",
    "clockwise|counterclockwise|simple|acyclic|bipartite|valid|correct|randomly",
    "no|not|coincide~|intersect~|overlap~|lexicographically",
    "only '|#|@|of|a|an|the|if|when|contain~|consist~|one|two|be|in",
    "reachable|exist|exists|ordered",
    "can be? reach~",
    "is possible",
    "is connected ,|and|(",
    "at least|most",
    "multiple|power of",
    "up to",
    "less|greater|more|smaller|larger|longer|fewer than",
    "between|from #|one and|to",
    "is|are different|equal",
    "in the range",
];

/// Each word of a story, with what in a spec would bear it out.
const HINTS: &[(&str, &[&str])] = &[
    ("permutation~", &["permutation", "distinct"]),
    ("tree", &["tree", "parents", "< i", "<= i"]),
    ("different", DISTINCT),
    ("connected graph", &["connected", "tree"]),
    ("chronological~", &["creasing", "[i", "  or "]),
];
pub const DISTINCT: &[&str] =
    &["distinct", "permutation", "simple", "tree", "increasing", "decreasing", "!=", " < "];

pub fn may_constrain(cursor: Cursor) -> bool {
    // Numbering things from 1 to n says nothing of values.
    let is_numbering = cursor.finds(&["numbered|indexed|enumerated|labeled|labelled"]);
    let ends_connected = cursor.rest.last().is_some_and(|last| last.is("connected"))
        && cursor.finds(&["is connected"]);
    ends_connected
        || CONSTRAINING
            .iter()
            .any(|cue| !(is_numbering && cue.starts_with("between")) && cursor.finds(&[cue]))
}

#[rustfmt::skip]
const PERMISSIONS: &[&str] = &[
    "not necessarily|guaranteed|separated", "not have|need to be", "or not", "is not bounded|limited",
    "no additional|other|further? bound~|constraint~|limit~|restriction~ on",
    "zero~|loops|edges are allowed", "cases .. independent", "check|determine|find if|whether",
    "without any? leading zero~", "without the? quotes",
    "may|can|might|could .. multiple|same|equal|coincide|repeat~|several|loops|duplicate~",
    "may|can|might|could .. more than once|one",
];
/// Sentences about how to read the input, or about hacks.
#[rustfmt::skip]
const ADVICE: &[&str] = &[
    "in hacks", "long long", "specifi~ to read|write", "is preferred|recommended to use",
    "may not fit", "fast|faster input|io",
];

/// What the sentence says beside its clauses that allow something, if it has one.
fn beside_permissions(cursor: Cursor) -> Option<Vec<Token>> {
    let mut rest = cursor;
    let (mut kept, mut clause_start, mut has_permission) = (Vec::new(), 0, false);
    while !rest.is_at_end() {
        let is_negated = Cursor::new(&kept[clause_start..]).finds(&["no|not|never|neither|only"])
            || rest.sees("may|can|might|could not|never|only");
        let is_denial = rest.sees("not|no");
        let mut ahead = rest;
        if (is_denial || !is_negated) && ahead.take_any(PERMISSIONS) {
            // `X may be equal to Y` ends where another clause begins.
            let ends =
                [";|but|however|although|(|)|—|guarante~", ", and", "and it|the|all|no|there"];
            while !ahead.is_at_end() && !ends.iter().any(|end| ahead.sees(end)) {
                ahead.skip();
            }
            let limits = ["<|<=|!=|exceed~", "at most|least"];
            if !Cursor::new(ahead.since(rest)).finds(&limits) || rest.sees("not guaranteed") {
                // `without` and `or not` only add to their clause.
                if !rest.sees("without|or") {
                    kept.truncate(clause_start);
                }
                (rest, has_permission) = (ahead, true);
                continue;
            }
        }
        kept.extend(rest.skip().cloned());
        if kept.last().is_some_and(|token| token.is(",|;|and|but|however|although|(|)|—")) {
            clause_start = kept.len();
        }
    }
    has_permission.then_some(kept)
}

/// Whether its words of constraint all stand in clauses that allow something.
pub fn is_permission(cursor: Cursor) -> bool {
    let says_more = |rest: Vec<Token>| {
        let rest = Cursor::new(&rest);
        may_constrain(rest) || rest.finds(&["is|are connected", "is|form~ a tree|permutation"])
    };
    cursor.finds(ADVICE) || beside_permissions(cursor).is_some_and(|rest| !says_more(rest))
}

/// Whether it has no other clause at all.
pub fn only_permits(cursor: Cursor) -> bool {
    let verbs = ["is|are|has|have|consist~|contain~|form~"];
    is_permission(cursor)
        && beside_permissions(cursor).is_none_or(|rest| !Cursor::new(&rest).finds(&verbs))
}

impl Findings {
    pub(super) fn note_hints(&mut self, cursor: Cursor, quote: &str) {
        for (_, marks) in HINTS.iter().filter(|hint| cursor.finds(&[hint.0])) {
            self.hints.push(Hint { marks, quote: quote.into() });
        }
    }
}
