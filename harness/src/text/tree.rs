//! An input as a tree of lists, each tied to the number that counts it.

use std::fmt::Write;

use rustc_hash::FxHashSet;

/// Tells one number, or one uncounted list, from the others.
pub type Id = u32;

/// Numbers that play the same part, such as the weights of the edges, share a column.
pub type Column = u32;

/// The column of numbers that count lists. They change only with their lists.
pub const COUNTS: Column = Column::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: i64,
    pub id: Id,
    pub column: Column,
}

#[derive(Clone, Debug)]
pub enum Node {
    Number(Number),
    Letter(char),
    Group(Box<Group>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    Lines,
    /// Words, and a line feed.
    Line,
    Words,
    /// Letters without spaces between.
    Word,
}

/// A list has `count + extra` items: a tree has one edge less than it has vertices.
#[derive(Clone, Copy, Debug)]
pub struct ListSize {
    pub count: Id,
    pub extra: i64,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub kind: GroupKind,
    /// Set if the nodes are the items of a list.
    pub size: Option<ListSize>,
    pub nodes: Vec<Node>,
}

impl Node {
    pub fn group(kind: GroupKind, size: Option<ListSize>, nodes: Vec<Node>) -> Node {
        Node::Group(Box::new(Group { kind, size, nodes }))
    }

    pub fn as_group(&self) -> Option<&Group> {
        if let Node::Group(group) = self { Some(group) } else { None }
    }

    pub fn as_group_mut(&mut self) -> Option<&mut Group> {
        if let Node::Group(group) = self { Some(group) } else { None }
    }

    /// A list's item as a record: the nodes of a group, or else the node itself.
    pub fn fields(&self) -> &[Node] {
        self.as_group().map_or(std::slice::from_ref(self), |group| &group.nodes)
    }

    pub fn fields_mut(&mut self) -> &mut [Node] {
        match self {
            Node::Group(group) => &mut group.nodes,
            single => std::slice::from_mut(single),
        }
    }

    /// The number, unless it counts a list. Only such numbers may be changed on their own.
    pub fn plain_number(&self) -> Option<&Number> {
        match self {
            Node::Number(number) if number.column != COUNTS => Some(number),
            _ => None,
        }
    }

    pub fn plain_number_mut(&mut self) -> Option<&mut Number> {
        match self {
            Node::Number(number) if number.column != COUNTS => Some(number),
            _ => None,
        }
    }
}

impl Group {
    pub fn is_counted_by(&self, count: Id) -> bool {
        self.size.is_some_and(|size| size.count == count)
    }

    pub fn at(&self, path: &[usize]) -> Option<&Group> {
        path.iter().try_fold(self, |group, &place| group.nodes.get(place)?.as_group())
    }

    pub fn at_mut(&mut self, path: &[usize]) -> Option<&mut Group> {
        path.iter().try_fold(self, |group, &place| group.nodes.get_mut(place)?.as_group_mut())
    }

    /// This group and every one within it, in the order of the text.
    pub fn groups(&self) -> Vec<&Group> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(group) = pending.pop() {
            found.push(group);
            pending.extend(group.nodes.iter().rev().filter_map(Node::as_group));
        }
        found
    }

    pub fn edit_groups(&mut self, edit: &mut impl FnMut(&mut Group)) {
        edit(self);
        self.nodes.iter_mut().filter_map(Node::as_group_mut).for_each(|g| g.edit_groups(edit));
    }

    /// Visits the numbers and letters in the order of the text.
    pub fn edit_leaves(&mut self, edit: &mut impl FnMut(&mut Node)) {
        for node in &mut self.nodes {
            match node {
                Node::Group(group) => group.edit_leaves(edit),
                leaf => edit(leaf),
            }
        }
    }

    pub fn visit_leaves(&self, visit: &mut impl FnMut(&Node)) {
        for node in &self.nodes {
            match node {
                Node::Group(group) => group.visit_leaves(visit),
                leaf => visit(leaf),
            }
        }
    }

    /// The numbers that count no list, in the order of the text.
    pub fn plain_numbers(&self) -> Vec<Number> {
        let mut numbers = Vec::new();
        self.visit_leaves(&mut |leaf| numbers.extend(leaf.plain_number()));
        numbers
    }

    pub fn number_ids(&self) -> FxHashSet<Id> {
        let mut ids = FxHashSet::default();
        self.visit_leaves(&mut |leaf| {
            if let Node::Number(number) = leaf {
                ids.insert(number.id);
            }
        });
        ids
    }

    pub fn letters(&self) -> Vec<char> {
        let mut letters = Vec::new();
        self.visit_leaves(&mut |leaf| {
            if let Node::Letter(letter) = leaf {
                letters.push(*letter);
            }
        });
        letters
    }

    /// A copy with new values. `change` is told each number's place in [`Self::plain_numbers`].
    pub fn with_numbers(&self, mut change: impl FnMut(usize, &Number) -> i64) -> Group {
        let (mut copy, mut places) = (self.clone(), 0..);
        copy.edit_leaves(&mut |leaf| {
            if let Some(number) = leaf.plain_number_mut() {
                number.value = change(places.next().unwrap_or_default(), number);
            }
        });
        copy
    }

    /// A copy with new letters. `change` is told each one's place in [`letters`](Self::letters).
    pub fn with_letters(&self, mut change: impl FnMut(usize, char) -> char) -> Group {
        let (mut copy, mut places) = (self.clone(), 0..);
        copy.edit_leaves(&mut |leaf| {
            if let Node::Letter(letter) = leaf {
                *letter = change(places.next().unwrap_or_default(), *letter);
            }
        });
        copy
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    fn write(&self, text: &mut String) {
        let separate = |text: &mut String| {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push(' ');
            }
        };
        if self.kind == GroupKind::Word && !self.nodes.is_empty() {
            separate(text);
        }
        for node in &self.nodes {
            match node {
                Node::Number(number) => {
                    separate(text);
                    let _ = write!(text, "{}", number.value);
                }
                Node::Letter(letter) => text.push(*letter),
                Node::Group(group) => group.write(text),
            }
        }
        if self.kind == GroupKind::Line {
            text.push('\n');
        }
    }
}
