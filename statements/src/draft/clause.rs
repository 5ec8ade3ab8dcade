//! One constraint in the spec's own words.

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
    /// It counts the queries of a kind that must occur.
    Occurrence,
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
    /// The statement's sentence. A clause without one is given up in silence.
    pub quote: Option<String>,
}

impl Clause {
    pub fn other(line: Option<usize>, text: String) -> Clause {
        Clause { line, after: text, ..Clause::default() }
    }

    pub fn said_of(line: usize, role: Role, subject: &str, after: String) -> Clause {
        Clause { line: Some(line), role, subject: subject.into(), after, ..Clause::default() }
    }

    pub fn range(line: usize, low: &str, subject: &str, high: &str) -> Clause {
        let range = Clause::said_of(line, Role::Range, subject, format!(" <= {high}"));
        Clause { before: format!("{low} <= "), ..range }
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
        return format!("\"{}\"", String::from_iter(letters));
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
        zeros @ 4.. if head.len() <= 3 => format!("{head}e{zeros}"),
        _ => digits,
    }
}
