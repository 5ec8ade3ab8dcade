//! Lays out a spec's blocks and variables, and then has their constraints applied.

use crate::model::Place;
use crate::model::{Block, Cases, Field, Kind, Model, ROOT, Span, Step, Variable, leading_words};
use crate::model::{Expr, Id};
use crate::syntax::clause::Clause;
use crate::syntax::formula::Formula;
use crate::syntax::outline::{Entry, Extent, Line, Part, Passes};
use gainsay_core::scan::Invalid;

pub const MAX_VARIABLES: usize = 1000;
/// `repeat t` at the top of a spec repeats test cases.
const NAMES_OF_CASE_COUNTS: &[&str] = &["t", "tc", "tt", "tests", "cases"];
/// Between two names' moments lie a list's end, and the next one's length and position.
const MOMENTS_PER_NAME: usize = 4;

/// Where a formula stands in the spec.
#[derive(Clone, Debug)]
pub struct Site {
    pub block: usize,
    /// The variables of its line, or else of the line before.
    pub own: Vec<Id>,
    pub is_on_line: bool,
    pub moment: usize,
}

/// A count that can be resolved once every name's kind is known.
enum Count<'a> {
    List(Id, &'a Extent),
    Repeat(usize, &'a Formula, i64),
    Until(Id, &'a Formula, &'a Formula),
}

#[derive(Default)]
pub struct Builder {
    pub model: Model,
    /// The variables that the spec names.
    pub named: Vec<Id>,
    /// The block in which each grid was written. It gets a block of its own for its rows.
    pub grids: Vec<(Id, usize)>,
    /// The parts of all formulas so far, which are limited.
    pub weight: usize,
}

#[derive(Default)]
struct Layout<'a> {
    builder: Builder,
    moment: usize,
    latest_line: Vec<Id>,
    counts: Vec<(Site, Count<'a>)>,
    clauses: Vec<(Site, &'a [Clause])>,
}

pub fn model(parts: &[Part]) -> Result<Model, Invalid> {
    let mut layout = Layout::default();
    layout.builder.model.blocks.push(Block { line: 1, ..Block::default() });
    layout.parts(parts, ROOT)?;
    let Layout { mut builder, counts, clauses, .. } = layout;
    if builder.model.blocks[ROOT].steps.is_empty() {
        let start = Place { line: 1, column: 1 };
        return Err(start.error("the spec describes no line of input, such as `n: 1..100`"));
    }
    let each_clause =
        || clauses.iter().flat_map(|(site, all)| all.iter().map(move |one| (site, *all, one)));
    for (site, siblings, clause) in each_clause() {
        builder.apply_kind(site, siblings, clause)?;
    }
    for (site, count) in &counts {
        builder.resolve_count(site, count)?;
    }
    for (site, siblings, clause) in each_clause() {
        builder.apply_comparisons(site, siblings, clause)?;
    }
    for (site, _, clause) in each_clause() {
        builder.apply_adjectives(site, clause)?;
    }
    builder.settle_graphs();
    builder.check_bounds()?;
    let mut model = builder.model;
    if let Some(cases) = Cases::find(&model) {
        cases.tighten(&mut model);
        model.cases = Some(cases);
    }
    Ok(model)
}

impl<'a> Layout<'a> {
    fn parts(&mut self, parts: &'a [Part], block: usize) -> Result<(), Invalid> {
        for (index, part) in parts.iter().enumerate() {
            let step = match part {
                Part::Where(clauses) => {
                    self.clauses.push((self.site(block, false), clauses));
                    continue;
                }
                Part::Line(alternatives) => self.lines(alternatives, block)?,
                Part::Repeat(at, passes, body) => {
                    let is_last = block == ROOT
                        && parts[index + 1..].iter().all(|part| matches!(part, Part::Where(_)));
                    if matches!(&**passes, Passes::Until(.., words) if words.is_empty()) && !is_last
                    {
                        return Err(at.error("nothing can follow a repeat until EOF, or repeat it"));
                    }
                    let inner = self.repeat(*at, passes, block)?;
                    self.parts(body, inner)?;
                    self.close(inner)
                }
            };
            self.builder.model.blocks[block].steps.push(step);
        }
        Ok(())
    }

    fn repeat(&mut self, at: Place, passes: &'a Passes, parent: usize) -> Result<usize, Invalid> {
        let site = self.site(parent, false);
        let (name, first) = match passes {
            Passes::Counted(name, extent) => (name.as_deref(), extent.first),
            _ => (None, 1),
        };
        let index = self.open(at, name, first, parent)?;
        let model = &self.builder.model;
        let is_first = parent == ROOT && model.blocks[ROOT].steps.len() == 1;
        let counts_cases =
            |name: &str| NAMES_OF_CASE_COUNTS.contains(&name.to_lowercase().as_str());
        let count = match passes {
            Passes::Counted(name, extent) => {
                self.builder.model.blocks[index].is_cases =
                    is_first && name.is_none() && extent.last.as_name().map_or(false, counts_cases);
                Count::Repeat(index, &extent.last, first)
            }
            Passes::Cases(count) => {
                self.builder.model.blocks[index].is_cases = true;
                Count::Repeat(index, count, first)
            }
            Passes::Until(least, most, terminator) => {
                let name = format!("the number of repeats at line {}", at.line);
                let length =
                    self.builder.declare(name, at, Kind::Length, parent, self.moment - 1)?;
                let block = &mut self.builder.model.blocks[index];
                block.terminator = terminator.clone();
                if let Some(span) = &mut block.span {
                    (span.count, span.length) = (Expr::Var(length), Some(length));
                }
                Count::Until(length, least, most)
            }
        };
        self.counts.push((site, count));
        Ok(index)
    }

    fn open(
        &mut self,
        at: Place,
        name: Option<&str>,
        first: i64,
        parent: usize,
    ) -> Result<usize, Invalid> {
        self.moment += MOMENTS_PER_NAME;
        let index = self.builder.model.blocks.len();
        let label = name.unwrap_or("i").to_string();
        let position = self.builder.declare(label, at, Kind::Position, index, self.moment)?;
        self.builder.named.extend(name.map(|_| position));
        let span = Some(Span { position, first, count: Expr::Const(0), length: None });
        self.builder.model.blocks.push(Block { parent, line: at.line, span, ..Block::default() });
        Ok(index)
    }

    fn close(&mut self, block: usize) -> Step {
        self.moment += MOMENTS_PER_NAME;
        self.builder.model.blocks[block].end_moment = self.moment;
        Step::Repeat(block)
    }

    fn lines(&mut self, alternatives: &'a [Line], block: usize) -> Result<Step, Invalid> {
        if let [line] = alternatives {
            if let [(at, Entry::Name(name, extents))] = &line.entries[..] {
                if let [rows, columns] = &extents[..] {
                    let site = self.site(block, false);
                    let inner = self.open(*at, None, rows.first, block)?;
                    self.counts.push((site, Count::Repeat(inner, &rows.last, rows.first)));
                    self.latest_line.clear();
                    let id = self.variable(*at, name, Some(columns), inner, false)?;
                    self.builder.grids.push((id, block));
                    let row = Step::Line(vec![vec![Field::Variable(id)]]);
                    self.builder.model.blocks[inner].steps.push(row);
                    self.clauses.push((self.site(block, true), &line.clauses));
                    return Ok(self.close(inner));
                }
            }
        }
        let is_optional = alternatives.len() > 1;
        let mut forms: Vec<Vec<Field>> = Vec::new();
        for line in alternatives {
            let fields = self.fields(line, block, is_optional)?;
            let is_alike = |other: &Vec<Field>| {
                leading_words(other).zip(leading_words(&fields)).all(|(a, b)| a == b)
            };
            if is_optional
                && (leading_words(&fields).next().is_none() || forms.iter().any(is_alike))
            {
                let rule = "each alternative must begin with a number or a quoted word of its own";
                return Err(line.entries[0].0.error(rule));
            }
            forms.push(fields);
            self.clauses.push((self.site(block, true), &line.clauses));
        }
        Ok(Step::Line(forms))
    }

    fn fields(
        &mut self,
        line: &'a Line,
        block: usize,
        is_optional: bool,
    ) -> Result<Vec<Field>, Invalid> {
        self.latest_line.clear();
        let field = |(at, entry): &'a (Place, Entry)| match entry {
            Entry::Literal(text) => Ok(Field::Literal(text.clone())),
            Entry::Name(_, extents) if extents.len() > 1 => {
                Err(at.error("a grid has two dimensions and a line of the spec to itself"))
            }
            Entry::Name(name, extents) => {
                self.variable(*at, name, extents.first(), block, is_optional).map(Field::Variable)
            }
        };
        line.entries.iter().map(field).collect()
    }

    fn variable(
        &mut self,
        at: Place,
        name: &str,
        extent: Option<&'a Extent>,
        block: usize,
        is_optional: bool,
    ) -> Result<Id, Invalid> {
        if self.latest_line.iter().any(|&id| self.builder.model.variables[id].name == name) {
            return Err(at.error(format!("`{name}` stands twice on this line")));
        }
        let site = self.site(block, true);
        self.moment += MOMENTS_PER_NAME;
        let id = self.builder.declare(name.to_string(), at, Kind::Integer, block, self.moment)?;
        self.builder.model.variables[id].is_optional = is_optional;
        self.builder.model.blocks[block].variables.push(id);
        self.builder.named.push(id);
        self.latest_line.push(id);
        if let Some(extent) = extent {
            self.builder.make_list(id, extent.first, None)?;
            self.counts.push((site, Count::List(id, extent)));
        }
        Ok(id)
    }

    fn site(&self, block: usize, is_on_line: bool) -> Site {
        Site { block, own: self.latest_line.clone(), is_on_line, moment: self.moment }
    }
}

impl Builder {
    pub fn declare(
        &mut self,
        name: String,
        at: Place,
        kind: Kind,
        block: usize,
        moment: usize,
    ) -> Result<Id, Invalid> {
        if self.model.variables.len() >= MAX_VARIABLES {
            return Err(at.error(format!(
                "a spec has at most {MAX_VARIABLES} names, lists, repeats and sums"
            )));
        }
        self.model.variables.push(Variable {
            name,
            at,
            kind,
            block,
            moment,
            is_optional: false,
            list: None,
            lows: Vec::new(),
            highs: Vec::new(),
            order: None,
            is_kept: false,
            is_permutation: false,
            conditions: Vec::new(),
            closing: Vec::new(),
            tallies: Vec::new(),
            uniques: Vec::new(),
            graph: None,
        });
        Ok(self.model.variables.len() - 1)
    }

    /// Declares a variable that is known `earlier` moments before `owner`, on the same line.
    pub fn companion(
        &mut self,
        owner: Id,
        name: String,
        kind: Kind,
        earlier: usize,
    ) -> Result<Id, Invalid> {
        let Variable { at, block, moment, is_optional, .. } = self.model.variables[owner];
        let id = self.declare(name, at, kind, block, moment - earlier)?;
        self.model.variables[id].is_optional = is_optional;
        Ok(id)
    }

    pub fn make_list(&mut self, id: Id, first: i64, length: Option<Id>) -> Result<(), Invalid> {
        let position = self.companion(id, "i".to_string(), Kind::Position, 1)?;
        let count = length.map_or(Expr::Const(0), Expr::Var);
        self.model.variables[id].list = Some(Span { position, first, count, length });
        Ok(())
    }

    fn resolve_count(&mut self, site: &Site, count: &Count) -> Result<(), Invalid> {
        let (span, count) = match *count {
            Count::List(id, extent) => {
                let count = self.count(site, &extent.last, id)?.plus(1 - i128::from(extent.first));
                (&mut self.model.variables[id].list, count)
            }
            Count::Repeat(block, last, first) => {
                let position =
                    self.model.blocks[block].span.as_ref().map_or(0, |span| span.position);
                let count = self.count(site, last, position)?.plus(1 - i128::from(first));
                (&mut self.model.blocks[block].span, count)
            }
            Count::Until(length, least, most) => {
                let (least, most) =
                    (self.count(site, least, length)?, self.count(site, most, length)?);
                self.model.variables[length].lows.push(least);
                self.model.variables[length].highs.push(most);
                return Ok(());
            }
        };
        if let Some(span) = span {
            span.count = count;
        }
        Ok(())
    }
}
