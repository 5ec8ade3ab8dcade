//! A guess at an input's format: a little program that reads lines, and builds the tree from them.

use rustc_hash::FxHashSet;

use super::tree::{COUNTS, Column, Group, GroupKind, Id, ListSize, Node, Number};

/// A line of more words than this is a list, not a record.
pub const MAX_FIELDS: usize = 8;
/// Lines that begin with so few different words are queries of that many kinds.
const MAX_KINDS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Set if the number would be written back the same.
    pub value: Option<i64>,
}

pub type Line<'a> = Vec<Token<'a>>;

impl<'a> Token<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_plain = text == "0" || !text.trim_start_matches('-').starts_with(['0', '+']);
        Token { text, value: text.parse().ok().filter(|_| is_plain) }
    }
}

/// An earlier number, by its place among those in scope, plus `extra`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    pub slot: u8,
    pub extra: i8,
}

impl Length {
    pub fn of(self, slots: &[Option<i64>]) -> Option<usize> {
        let value = slots[usize::from(self.slot)].filter(|&value| value >= 0)?;
        value.checked_add(self.extra.into())?.try_into().ok()
    }
}

/// What follows the first words of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Nothing,
    /// A list of items of so many words each.
    Words(Length, u8),
    Letters(Length),
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The `head` words come into scope.
    Line { head: u8, tail: Tail },
    /// The next `span` steps, that many times or else as often as they fit.
    Repeat { times: Option<Length>, span: u8 },
}

/// Follows steps through the lines.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub lines: &'a [Line<'a>],
    pub next: usize,
    /// The values in scope.
    pub slots: Vec<Option<i64>>,
}

impl Cursor<'_> {
    /// Whether the steps fit.
    pub fn follow(&mut self, mut steps: &[Step]) -> bool {
        while let Some((&step, rest)) = steps.split_first() {
            steps = rest;
            let fits = match step {
                Step::Line { head, tail } => self.line(head.into(), tail),
                Step::Repeat { times, span } => {
                    let body;
                    (body, steps) = rest.split_at(span.into());
                    match times.map(|times| times.of(&self.slots)) {
                        Some(times) => {
                            times.is_some_and(|times| (0..times).all(|_| self.pass(body)))
                        }
                        None => self.pass_all(body) > 0,
                    }
                }
            };
            if !fits {
                return false;
            }
        }
        true
    }

    /// One pass through a repeat's body. It reads at least a line, or else nothing and fails.
    pub fn pass(&mut self, body: &[Step]) -> bool {
        let (start, scope) = (self.next, self.slots.len());
        let fits = self.follow(body) && self.next > start;
        self.slots.truncate(scope);
        if !fits {
            self.next = start;
        }
        fits
    }

    pub fn pass_all(&mut self, body: &[Step]) -> usize {
        std::iter::repeat(()).take_while(|()| self.pass(body)).count()
    }

    pub fn line(&mut self, head: usize, tail: Tail) -> bool {
        let line = self.lines.get(self.next);
        // An empty list may stand as a blank line, or not at all.
        if let (0, Tail::Words(length, _) | Tail::Letters(length)) = (head, tail)
            && length.of(&self.slots) == Some(0)
        {
            self.next += usize::from(line.is_some_and(Vec::is_empty));
            return true;
        }
        let Some((head, rest)) = line.and_then(|line| line.split_at_checked(head)) else {
            return false;
        };
        self.slots.extend(head.iter().map(|token| token.value));
        self.next += 1;
        match tail {
            Tail::Nothing => rest.is_empty(),
            Tail::Words(length, width) => {
                length.of(&self.slots).and_then(|n| n.checked_mul(width.into())) == Some(rest.len())
            }
            Tail::Letters(length) => {
                matches!(rest, [word] if length.of(&self.slots) == Some(word.text.chars().count()))
            }
            Tail::Anything => true,
        }
    }
}

/// The tree of lines that the steps are known to fit.
pub fn build(lines: &[Line], steps: &[Step]) -> Group {
    let mut builder = Builder::new(lines);
    let nodes = builder.steps(steps, 0..steps.len(), None);
    builder.finish(nodes)
}

/// The tree of a count, alone in its line, and of cases that end before these lines.
pub fn build_cases(lines: &[Line], ends: &[usize]) -> Group {
    let mut builder = Builder::new(lines);
    let header = builder.line(0, 1, Tail::Nothing, None);
    let size = builder.size(Some(Length { slot: 0, extra: 0 }));
    let cases = ends.iter().map(|&end| {
        let lines =
            (builder.cursor.next..end).filter_map(|_| builder.line(1, 0, Tail::Anything, None));
        Node::group(GroupKind::Lines, None, lines.collect())
    });
    let cases = Node::group(GroupKind::Lines, Some(size), cases.collect());
    builder.finish(header.into_iter().chain([cases]).collect())
}

struct Builder<'a> {
    cursor: Cursor<'a>,
    /// The id of each value in scope.
    ids: Vec<Id>,
    last_id: Id,
    counts: FxHashSet<Id>,
}

impl<'a> Builder<'a> {
    fn new(lines: &'a [Line<'a>]) -> Self {
        let cursor = Cursor { lines, next: 0, slots: Vec::new() };
        Builder { cursor, ids: Vec::new(), last_id: 0, counts: FxHashSet::default() }
    }

    fn finish(self, nodes: Vec<Node>) -> Group {
        let mut root = Group { kind: GroupKind::Lines, size: None, nodes };
        root.edit_leaves(&mut |leaf| {
            if let Some(number) = leaf.plain_number_mut().filter(|n| self.counts.contains(&n.id)) {
                number.column = COUNTS;
            }
        });
        root
    }

    /// `kinds` is set where the steps are the one line of a repeat.
    fn steps(
        &mut self,
        steps: &[Step],
        mut places: std::ops::Range<usize>,
        kinds: Option<&[&str]>,
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some(place) = places.next() {
            match steps[place] {
                Step::Line { head, tail } => {
                    nodes.extend(self.line(place, head.into(), tail, kinds))
                }
                Step::Repeat { times, span } => {
                    let body = place + 1..place + 1 + usize::from(span);
                    places.start = body.end;
                    nodes.push(self.repeat(steps, body, times));
                }
            }
        }
        nodes
    }

    fn repeat(
        &mut self,
        steps: &[Step],
        body: std::ops::Range<usize>,
        times: Option<Length>,
    ) -> Node {
        let passes = match times {
            Some(times) => times.of(&self.cursor.slots).unwrap_or_default(),
            None => self.cursor.clone().pass_all(&steps[body.clone()]),
        };
        let kinds =
            (body.len() == 1).then(|| kinds(&self.cursor.lines[self.cursor.next..][..passes]));
        let (size, scope) = (self.size(times), self.ids.len());
        let mut items = Vec::with_capacity(passes);
        for _ in 0..passes {
            let nodes = self.steps(steps, body.clone(), kinds.as_deref());
            match kinds {
                Some(_) => items.extend(nodes),
                None => items.push(Node::group(GroupKind::Lines, None, nodes)),
            }
            self.ids.truncate(scope);
            self.cursor.slots.truncate(scope);
        }
        Node::group(GroupKind::Lines, Some(size), items)
    }

    fn line(
        &mut self,
        step: usize,
        head: usize,
        tail: Tail,
        kinds: Option<&[&str]>,
    ) -> Option<Node> {
        let (lines, start) = (self.cursor.lines, self.cursor.next);
        self.cursor.line(head, tail);
        let line = lines[start..self.cursor.next].first()?;
        let is_record = tail == Tail::Nothing
            || tail == Tail::Anything && kinds.is_some() && line.len() <= MAX_FIELDS;
        let kind = kinds.filter(|_| is_record).zip(line.first());
        let kind = kind.and_then(|(kinds, first)| kinds.iter().position(|&k| k == first.text));
        let column = |field: usize| {
            let kind = kind.filter(|_| field > 0).map_or(0, |kind| kind + 1);
            (step << 16 | field << 8 | kind) as Column
        };
        let mut nodes = Vec::new();
        for (field, token) in
            line.iter().enumerate().take(if is_record { line.len() } else { head })
        {
            nodes.push(self.word(token, column(field)));
            self.ids.extend((field < head).then_some(self.last_id));
        }
        let rest = &line[nodes.len()..];
        let (length, width) = match tail {
            _ if is_record => return Some(Node::group(GroupKind::Line, None, nodes)),
            Tail::Letters(length) => {
                nodes.push(self.letters(rest[0].text, Some(length)));
                return Some(Node::group(GroupKind::Line, None, nodes));
            }
            Tail::Words(length, width) => (Some(length), usize::from(width)),
            Tail::Nothing | Tail::Anything => (None, 1),
        };
        let size = self.size(length);
        let items = rest.chunks(width).map(|item| match item {
            [token] => self.word(token, column(head)),
            _ => {
                let words =
                    (head..).zip(item).map(|(field, token)| self.word(token, column(field)));
                Node::group(GroupKind::Words, None, words.collect())
            }
        });
        nodes.push(Node::group(GroupKind::Words, Some(size), items.collect()));
        Some(Node::group(GroupKind::Line, None, nodes))
    }

    fn word(&mut self, token: &Token, column: Column) -> Node {
        match token.value {
            Some(value) => Node::Number(Number { value, id: self.new_id(), column }),
            None => self.letters(token.text, None),
        }
    }

    fn letters(&mut self, text: &str, length: Option<Length>) -> Node {
        Node::group(
            GroupKind::Word,
            Some(self.size(length)),
            text.chars().map(Node::Letter).collect(),
        )
    }

    fn size(&mut self, length: Option<Length>) -> ListSize {
        let Some(Length { slot, extra }) = length else {
            return ListSize { count: self.new_id(), extra: 0 };
        };
        let count = self.ids[usize::from(slot)];
        self.counts.insert(count);
        ListSize { count, extra: extra.into() }
    }

    fn new_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }
}

/// The words that tell kinds of query apart, if the lines begin with such.
fn kinds<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let mut kinds = Vec::new();
    for first in lines.iter().filter_map(|line| line.first()) {
        if !kinds.contains(&first.text) {
            kinds.push(first.text);
        }
        if kinds.len() > MAX_KINDS || first.value.is_some_and(|value| value > MAX_KINDS as i64) {
            return Vec::new();
        }
    }
    kinds
}
