//! One constraint in the spec's own words.

use crate::claims::Standing;

/// What a clause does, which decides how it is written and when it is given up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The length of a string, which `after` holds and which is written as `s[n]`.
    Length,
    /// An alphabet, a set or decimals.
    Sort,
    /// A chain of comparisons.
    Range,
    #[default]
    Other,
    /// What kind of graph the lines are. A line has one such clause.
    Graph,
    /// It reads or changes a counter or a collection.
    State,
}

/// The subject is kept apart so that `1 <= u <= n` and `1 <= v <= n` can be written as one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clause {
    /// The line of the layout. Without one, the clause has a line of its own at the end.
    pub line: Option<usize>,
    pub role: Role,
    pub before: String,
    pub subject: String,
    pub after: String,
    /// In a grid, whether it is about each row or about all cells together.
    pub is_by_row: Option<bool>,
    /// The lines that it needs before its repeat, and at the spec's end.
    pub opening: Option<String>,
    pub closing: Option<String>,
    /// The texts of clauses that it makes needless.
    pub implied: Vec<String>,
    /// The statement's sentence.
    pub quote: Option<String>,
    pub standing: Standing,
}

impl Clause {
    pub fn other(line: Option<usize>, text: String) -> Clause {
        Clause { line, after: text, ..Clause::default() }
    }

    /// `opening` declares the counter or collection.
    pub fn of_state(line: usize, opening: &str, text: String) -> Clause {
        Clause {
            role: Role::State,
            opening: Some(opening.into()),
            ..Clause::other(Some(line), text)
        }
    }

    pub fn said_of(line: usize, role: Role, subject: &str, after: String) -> Clause {
        Clause { line: Some(line), role, subject: subject.into(), after, ..Clause::default() }
    }

    pub fn range(line: usize, low: &str, subject: &str, high: &str) -> Clause {
        let range = Clause::said_of(line, Role::Range, subject, format!(" <= {high}"));
        Clause { before: format!("{low} <= "), ..range }
    }

    pub fn is_same(&self, other: &Clause) -> bool {
        self.line == other.line && self.text() == other.text()
    }

    pub fn text(&self) -> String {
        format!("{}{}{}", self.before, self.subject, self.after)
    }
}

/// `[a-z?]`, or a quoted alphabet where brackets can't hold it.
pub fn alphabet(letters: &str) -> String {
    let mut letters: Vec<char> = letters.chars().collect();
    letters.sort_by_key(|&c| (c == '-', !c.is_ascii_alphanumeric(), c));
    letters.dedup();
    if letters.contains(&',') || letters.contains(&']') {
        let quote = if letters.contains(&'"') { '\'' } else { '"' };
        return format!("{quote}{}{quote}", String::from_iter(letters));
    }
    let is_next = |a: &char, b: &char| b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32;
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => String::from_iter(run),
    };
    format!("[{}]", letters.chunk_by(is_next).map(run).collect::<String>())
}

/// `{add, del}`, if the spec's sets can hold the words.
pub fn set(words: &[String]) -> Option<String> {
    let is_plain = |word: &String| !word.is_empty() && !word.contains([',', ' ', '}', '"', '\'']);
    words.iter().all(is_plain).then(|| format!("{{{}}}", words.join(", ")))
}

/// `2e5` for 200000.
pub fn number(value: i128) -> String {
    let digits = value.to_string();
    let head = digits.trim_end_matches('0');
    match digits.len() - head.len() {
        zeros @ 4.. if head.trim_start_matches('-').len() == 2 => {
            let (whole, tenths) = head.split_at(head.len() - 1);
            format!("{whole}.{tenths}e{}", zeros + 1)
        }
        zeros @ 4.. if head.len() <= 3 => format!("{head}e{zeros}"),
        _ => digits,
    }
}
