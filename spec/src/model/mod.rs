//! What a spec means: its variables, the lines and repeats that hold them, and their rules.
//!
//! Judges compile a copy of this folder with bare `rustc`, so it keeps to `std` and to Rust 1.65.
#![allow(clippy::unnecessary_map_or)] // `is_some_and` came with Rust 1.70.

mod expr;
pub mod graph;
pub mod notes;
pub mod read;
mod value;

pub use self::expr::*;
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

    /// A tally's value before anything is read.
    pub fn empty_tally(&self) -> i128 {
        match self {
            Kind::Tally { fold: Op::Min, .. } => i128::MAX,
            Kind::Tally { fold: Op::Max, .. } => i128::MIN,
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
    pub lows: Vec<Expr>,
    pub highs: Vec<Expr>,
    pub order: Option<Order>,
    /// Whether a rule looks at its earlier values, which are then kept in its column.
    pub is_kept: bool,
    /// Whether it is a list that takes each value of its range once.
    pub is_permutation: bool,
    /// Checked at each value.
    pub conditions: Vec<Condition>,
    /// Checked at the end of the list.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Path,
    Star,
    Caterpillar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphRules {
    pub directed: bool,
    pub simple: bool,
    /// Whatever the edges' directions.
    pub connected: bool,
    /// No cycle, whatever the edges' directions.
    pub forest: bool,
    /// No cycle along the edges' directions.
    pub dag: bool,
    pub shape: Option<Shape>,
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
}

#[derive(Clone, Debug)]
pub enum Step {
    /// One line of the input, in one of these forms.
    Line(Vec<Vec<Field>>),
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
    /// The words of the line that ends a repeat without a count. With none, the file's end does.
    pub terminator: Vec<String>,
    pub steps: Vec<Step>,
    /// The variables of its own lines.
    pub variables: Vec<Id>,
    /// The tallies and uniques that start afresh with each pass.
    pub tallies: Vec<Id>,
    pub uniques: Vec<usize>,
    /// Checked after the last pass.
    pub closing: Vec<Condition>,
    pub end_moment: usize,
    /// Set when each pass gives an edge.
    pub graph: Option<Graph>,
}

/// The literals that tell an alternative from the others.
pub fn leading_words(fields: &[Field]) -> impl Iterator<Item = &str> {
    fields.iter().map_while(|field| match field {
        Field::Literal(text) => Some(text.as_str()),
        Field::Variable(_) => None,
    })
}

impl Model {
    /// The block that is one case.
    pub fn case_block(&self) -> usize {
        self.cases.as_ref().map_or(ROOT, |cases| cases.block)
    }

    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: usize, inner: usize) -> bool {
        outer == inner || (inner > outer && self.encloses(outer, self.blocks[inner].parent))
    }

    /// The list or the repeat that gives a variable many values.
    pub fn span_of(&self, id: Id) -> Option<&Span> {
        let variable = &self.variables[id];
        let block = &self.blocks[variable.block];
        variable.list.as_ref().or_else(|| block.span.as_ref().filter(|_| !block.is_cases))
    }

    /// Whether all of `expr` is known before `moment`.
    pub fn is_known_before(&self, expr: &Expr, moment: usize) -> bool {
        expr.variables().iter().all(|&id| self.variables[id].moment < moment)
    }

    /// Every list's and repeat's extent.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        let lists = self.variables.iter().filter_map(|variable| variable.list.as_ref());
        lists.chain(self.blocks.iter().filter_map(|block| block.span.as_ref()))
    }

    pub fn graphs(&self) -> impl Iterator<Item = &Graph> {
        let lists = self.variables.iter().filter_map(|variable| variable.graph.as_ref());
        lists.chain(self.blocks.iter().filter_map(|block| block.graph.as_ref()))
    }

    /// Whether the variable says how many there are of something.
    pub fn is_size(&self, id: Id) -> bool {
        let follows = |expr: &Expr| {
            expr.variables().into_iter().any(|other| match &self.variables[other].kind {
                Kind::Tally { term, .. } => *term == Expr::Var(id),
                _ => other == id,
            })
        };
        matches!(self.variables[id].kind, Kind::Integer | Kind::Length)
            && (self.spans().any(|span| follows(&span.count))
                || self.graphs().any(|graph| follows(&graph.nodes[1])))
    }

    /// Adds the latest value to a tally. False if its term is undefined.
    #[inline]
    pub fn feed(&self, tally: Id, memory: &mut Memory) -> bool {
        let Kind::Tally { fold, term, .. } = &self.variables[tally].kind else { return true };
        match term.eval(memory).and_then(|term| fold.apply(memory.values[tally], term)) {
            Ok(folded) => memory.values[tally] = folded,
            Err(fault) => return fault == Fault::NoSuchItem,
        }
        true
    }

    /// The text of a value of [`Kind::Words`] or [`Kind::Letters`].
    pub fn word(&self, value: i64) -> &str {
        const ASCII: &str = r##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;
        match usize::try_from(value - FIRST_WORD) {
            Ok(index) => &self.words[index],
            Err(_) => &ASCII[value as usize - usize::from(b'!')..][..1],
        }
    }
}
