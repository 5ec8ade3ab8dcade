//! A spec's variables, the lines and repeats that hold them, and their rules.

use super::bag::Extreme;
use super::expr::Expr;
use super::graph::GraphRules;
use super::memory::Id;
use super::op::Op;
use gainsay_core::scan::Invalid;

/// The block that is the whole file.
pub const ROOT: usize = 0;
/// A word of one character stands in expressions as its code, and longer ones count from here.
pub const FIRST_WORD: i64 = 256;

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub blocks: Vec<Block>,
    pub uniques: Vec<Unique>,
    pub words: Vec<String>,
    /// Set when the file is a count and that many independent cases.
    pub cases: Option<Cases>,
}

/// A place in the spec, counted from 1 in lines and characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, rule: impl Into<String>) -> Invalid {
        Invalid { line: self.line, column: self.column, rule: rule.into() }
    }
}

/// A limit on a sum across the cases of a file.
#[derive(Clone, Debug)]
pub struct Load {
    pub tally: Id,
    pub limit: i64,
}

#[derive(Clone, Debug)]
pub struct Cases {
    /// The variable that counts them, and the block that is one of them.
    pub count: Id,
    pub block: usize,
    pub most: usize,
    /// In the order of the block's closing conditions.
    pub loads: Vec<Load>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// Written with `least` to `places` digits after the point.
    Decimal {
        least: u32,
        places: u32,
    },
    /// One of these integers.
    Numbers(Vec<i64>),
    /// One of these words.
    Words(Vec<i64>),
    /// A character of a string.
    Letters(Vec<i64>),
    /// The length of a string or a repeat that the input doesn't announce.
    Length,
    /// The index within a list or a repeat.
    Position,
    /// A fold, such as a sum, of `term` over the values of `source` in one pass of the block.
    Tally {
        fold: Op,
        term: Expr,
        source: Id,
    },
    /// The values of a list or a repeat, gathered so that `x in a` is quick to tell.
    Members,
    /// A number, and a collection, that the lines of the input change.
    Counter,
    Collection,
}

impl Kind {
    /// The allowed values in rising order, where they are listed.
    pub fn options(&self) -> Option<&[i64]> {
        match self {
            Kind::Numbers(options) | Kind::Words(options) | Kind::Letters(options) => Some(options),
            _ => None,
        }
    }

    pub fn places(&self) -> u32 {
        match *self {
            Kind::Decimal { places, .. } => places,
            _ => 0,
        }
    }
}

/// The extent of a list or a repeat.
#[derive(Clone, Debug)]
pub struct Span {
    pub position: Id,
    /// The position of the first item.
    pub first: i64,
    pub count: Expr,
    /// The [`Kind::Length`] that is the count, if the input doesn't announce it.
    pub length: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub rising: bool,
    pub strict: bool,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub expr: Expr,
    /// As the spec words it.
    pub text: String,
    pub line: usize,
}

/// Work that waits for the end of a list or a repeat, and is then done for each value of `source`.
#[derive(Clone, Debug)]
pub struct Review {
    pub source: Id,
    pub task: Task,
}

#[derive(Clone, Debug)]
pub enum Task {
    Check(Condition),
    /// Adds to this tally.
    Feed(Id),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub at: Place,
    pub kind: Kind,
    pub block: usize,
    /// Orders the variables by when their values become known.
    pub moment: usize,
    /// Whether its line is one of several alternatives.
    pub is_optional: bool,
    pub list: Option<Span>,
    /// Zeros fill it up to this many digits. 0 for a number that has no leading zero.
    pub width: usize,
    pub lows: Vec<Expr>,
    pub highs: Vec<Expr>,
    pub order: Option<Order>,
    /// Whether a rule looks at its earlier values, which are then kept in its column.
    pub is_kept: bool,
    /// Whether it is a list that takes each value of its range once.
    pub is_permutation: bool,
    /// Checked at each value.
    pub conditions: Vec<Condition>,
    /// Done at the end of the list, in this order.
    pub reviews: Vec<Review>,
    pub closing: Vec<Condition>,
    /// The tallies that each value feeds.
    pub tallies: Vec<Id>,
    /// The indices of the uniques whose key it completes.
    pub uniques: Vec<usize>,
    /// Set on a list of parents.
    pub graph: Option<Graph>,
}

impl Variable {
    /// Whether its range or alphabet is all that there is to each value.
    pub fn is_plain(&self) -> bool {
        let is_related = self.is_kept || self.graph.is_some();
        !is_related
            && self.conditions.is_empty()
            && self.tallies.is_empty()
            && self.uniques.is_empty()
    }
}

/// No two keys are the same during a pass of the block `scope`.
#[derive(Clone, Debug)]
pub struct Unique {
    pub key: Vec<Id>,
    /// Whether a list in the key counts as one value, and not element by element.
    pub by_line: bool,
    pub scope: usize,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub ends: [Id; 2],
    /// The numbers of the first and the last node.
    pub nodes: [Expr; 2],
    pub rules: GraphRules,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub enum Field {
    Literal(String),
    Variable(Id),
    /// No space stands between the fields on either side.
    Glue,
}

#[derive(Clone, Debug)]
pub enum Action {
    Set(Expr),
    Clear,
    Add(Vec<Expr>),
    Remove(Vec<Expr>),
    Pop(Extreme),
}

/// What a line does to a counter or a collection.
#[derive(Clone, Debug)]
pub struct Change {
    pub target: Id,
    pub action: Action,
    /// The list for each element of which it is done.
    pub each: Option<Id>,
    pub line: usize,
}

/// What a line may look like. One without fields only checks and changes the state.
#[derive(Clone, Debug, Default)]
pub struct Form {
    /// Checked before the first field.
    pub guards: Vec<Condition>,
    pub fields: Vec<Field>,
    /// Made after the last field.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub enum Step {
    /// The fields of one of these forms.
    Line(Vec<Form>),
    EndOfLine,
    Repeat(usize),
}

/// The whole file, or the body of a repeat.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub parent: usize,
    pub line: usize,
    pub span: Option<Span>,
    /// Whether each pass is a test case.
    pub is_cases: bool,
    /// The words that follow a repeat without a count. With none, the file or the line ends it.
    pub terminator: Vec<String>,
    pub ends_with_line: bool,
    pub steps: Vec<Step>,
    /// The variables of its own lines.
    pub variables: Vec<Id>,
    /// The tallies, gathered members and uniques that start afresh with each pass.
    pub tallies: Vec<Id>,
    pub uniques: Vec<usize>,
    /// Done after the last pass, in this order.
    pub reviews: Vec<Review>,
    pub closing: Vec<Condition>,
    pub end_moment: usize,
    /// Set when each pass gives an edge.
    pub graph: Option<Graph>,
}

impl Form {
    /// The whole words at its start, which tell an alternative from the others.
    pub fn leading_words(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().enumerate().map_while(|(index, field)| match field {
            Field::Literal(word) if !self.is_glued(index) => Some(word.as_str()),
            _ => None,
        })
    }

    /// Whether the next field touches this one.
    #[inline]
    pub fn is_glued(&self, index: usize) -> bool {
        matches!(self.fields.get(index + 1), Some(Field::Glue))
    }
}

impl Model {
    /// The text of a value of [`Kind::Words`] or [`Kind::Letters`].
    pub fn word(&self, value: i64) -> &str {
        const ASCII: &str = r##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;
        match usize::try_from(value - FIRST_WORD) {
            Ok(index) => &self.words[index],
            Err(_) => &ASCII[value as usize - usize::from(b'!')..][..1],
        }
    }
}
