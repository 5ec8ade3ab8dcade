//! The words by which a sentence shows that it may constrain the input.

use super::fact::{Findings, Hint};
use crate::syntax::Cursor;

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

/// Whether it only allows something, or speaks of how to read the input.
pub fn is_permission(cursor: Cursor) -> bool {
    let permissions = [
        "not necessarily",
        "no additional|other|further? bound~|constraint~|limit~|restriction~ on",
        "specifi~ to read|write",
        "is preferred|recommended to use",
        "may not fit",
        "fast|faster input|io",
        "without any? leading zero~",
        "without the? quotes",
        "not have|need to be",
        "zero~|loops|edges are allowed",
        "or not",
        "not separated",
        "check|determine|find if|whether",
        "is not bounded|limited",
        "cases .. independent",
    ];
    let allows = cursor.finds(&[
        "may|can|might|could .. multiple|same|equal|coincide|repeat~|several|loops|duplicate~",
        "may|can|might|could .. more than once|one",
    ]);
    let forbids = cursor.finds(&["guarante~|<|<=|!=|most|least|exceed~"]);
    cursor.finds(&["not guaranteed", "in hacks", "long long"])
        || (cursor.finds(&permissions) && !forbids)
        || (allows && !forbids && !cursor.finds(&["no|not|never|but|only"]))
}

impl Findings {
    pub(super) fn note_hints(&mut self, cursor: Cursor, quote: &str) {
        for (_, marks) in HINTS.iter().filter(|hint| cursor.finds(&[hint.0])) {
            self.hints.push(Hint { marks, quote: quote.into() });
        }
    }
}
