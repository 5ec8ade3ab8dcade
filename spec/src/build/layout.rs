//! Lays out a spec's blocks, lines and variables, and notes where each constraint stands.

use super::builder::{Builder, FormAt, Site};
use crate::model::{Block, Expr, Field, Form, Id, Kind, Place, ROOT, Span, Step};
use crate::syntax::clause::Clause;
use crate::syntax::formula::Formula;
use crate::syntax::line::{Entry, Extent, Line};
use crate::syntax::outline::{Ending, Part, Passes, Placing, Repeat};
use gainsay_core::scan::Invalid;

/// `repeat t` at the top of a spec repeats test cases.
const NAMES_OF_CASE_COUNTS: &[&str] = &["t", "tc", "tt", "tests", "cases"];
/// Between two names' moments lie a list's end, and the next one's length and position.
const MOMENTS_PER_NAME: usize = 4;

/// A formula that can be resolved once every name's kind is known.
pub enum Count<'a> {
    List(Id, &'a Extent),
    Repeat(usize, &'a Formula, i64),
    Until(Id, &'a Formula, &'a Formula),
    Let(Id, Option<&'a Formula>),
}

#[derive(Default)]
pub struct Layout<'a> {
    pub builder: Builder,
    pub counts: Vec<(Site, Count<'a>)>,
    pub clauses: Vec<(Site, &'a [Clause])>,
    moment: usize,
    latest_line: Vec<Id>,
    /// Whether the lines so far are parts of one line of the input.
    is_inline: bool,
}

impl<'a> Layout<'a> {
    pub fn of(parts: &'a [Part]) -> Result<Self, Invalid> {
        if !parts.iter().any(Part::is_input) {
            let start = Place { line: 1, column: 1 };
            return Err(start.error("the spec describes no line of input, such as `n: 1..100`"));
        }
        let mut layout = Layout::default();
        layout.builder.model.blocks.push(Block { line: 1, ..Block::default() });
        layout.parts(parts, ROOT).map(|()| layout)
    }

    fn parts(&mut self, parts: &'a [Part], block: usize) -> Result<(), Invalid> {
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Where(clauses) => {
                    let site = self.blank_line(block);
                    self.clauses.push((site, clauses));
                }
                Part::Let(at, name, value) => {
                    let site = self.blank_line(block);
                    let kind = if value.is_some() { Kind::Counter } else { Kind::Collection };
                    self.moment += MOMENTS_PER_NAME;
                    let id = self.builder.declare(name.clone(), *at, kind, block, self.moment)?;
                    self.builder.named.push(id);
                    self.counts.push((site, Count::Let(id, value.as_ref())));
                }
                Part::Line(alternatives) => self.lines(alternatives, block)?,
                Part::Repeat(repeat) => {
                    let inputs =
                        |parts: &[Part]| parts.iter().filter(|part| part.is_input()).count();
                    let is_last = block == ROOT && inputs(&parts[index + 1..]) == 0;
                    if matches!(repeat.passes, Passes::Until(.., Ending::File)) && !is_last {
                        return Err(repeat
                            .at
                            .error("nothing can follow a repeat until EOF, or repeat it"));
                    }
                    self.repeat(repeat, block, block == ROOT && inputs(&parts[..index]) == 1)?;
                }
            }
        }
        Ok(())
    }

    /// `is_second` says that only one line of the input comes before it.
    fn repeat(
        &mut self,
        repeat: &'a Repeat,
        parent: usize,
        is_second: bool,
    ) -> Result<(), Invalid> {
        let Repeat { at, ref passes, placing, ref body } = *repeat;
        let ends_with_line = matches!(passes, Passes::Until(.., Ending::Line));
        if self.is_inline && ends_with_line {
            return Err(at.error("a repeat until EOL can't be within another repeat on its line"));
        } else if placing == Placing::SameLine && !self.is_inline {
            let steps = self.steps(parent);
            let is_input =
                |step: &Step| !matches!(step, Step::Line(forms) if forms[0].fields.is_empty());
            match steps.iter_mut().rfind(|step| is_input(step)) {
                Some(step @ Step::EndOfLine) => *step = Step::Line(vec![Form::default()]),
                _ => return Err(at.error("there is no line before this that it could go on with")),
            }
        }
        let block =
            self.open_repeat(at, passes, parent, is_second && placing == Placing::OwnLines)?;
        self.builder.model.blocks[block].ends_with_line = ends_with_line;
        let was_inline = self.is_inline;
        self.is_inline |= placing != Placing::OwnLines;
        self.parts(body, block)?;
        self.is_inline = was_inline;
        self.close(block);
        let terminator = &self.builder.model.blocks[block].terminator;
        let fields: Vec<_> = terminator.iter().cloned().map(Field::Literal).collect();
        if placing != Placing::OwnLines || !fields.is_empty() {
            self.end_line(parent, vec![Form { fields, ..Form::default() }]);
        }
        Ok(())
    }

    fn open_repeat(
        &mut self,
        at: Place,
        passes: &'a Passes,
        parent: usize,
        is_second: bool,
    ) -> Result<usize, Invalid> {
        let site = self.site(parent, false);
        let (name, first) = match passes {
            Passes::Counted(name, extent) => (name.as_deref(), extent.first),
            _ => (None, 1),
        };
        let index = self.open(at, name, first, parent)?;
        let counts_cases =
            |name: &str| NAMES_OF_CASE_COUNTS.contains(&name.to_lowercase().as_str());
        let count = match passes {
            Passes::Counted(name, extent) => {
                self.builder.model.blocks[index].is_cases =
                    is_second && name.is_none() && extent.last.as_name().is_some_and(counts_cases);
                Count::Repeat(index, &extent.last, first)
            }
            Passes::Cases(count) => {
                self.builder.model.blocks[index].is_cases = true;
                Count::Repeat(index, count, first)
            }
            Passes::Until(least, most, ending) => {
                let name = format!("the number of repeats at line {}", at.line);
                let length =
                    self.builder.declare(name, at, Kind::Length, parent, self.moment - 1)?;
                let block = &mut self.builder.model.blocks[index];
                if let Ending::Words(words) = ending {
                    block.terminator = words.clone();
                }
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

    fn close(&mut self, block: usize) {
        self.moment += MOMENTS_PER_NAME;
        self.builder.model.blocks[block].end_moment = self.moment;
        self.steps(self.builder.model.blocks[block].parent).push(Step::Repeat(block));
    }

    fn steps(&mut self, block: usize) -> &mut Vec<Step> {
        &mut self.builder.model.blocks[block].steps
    }

    fn end_line(&mut self, block: usize, forms: Vec<Form>) {
        let end = (!self.is_inline).then_some(Step::EndOfLine);
        self.steps(block).extend([Step::Line(forms)].into_iter().chain(end));
    }

    /// A line without fields, for what a row of the spec checks or changes at this point.
    fn blank_line(&mut self, block: usize) -> Site {
        let site = self.site(block, false);
        self.steps(block).push(Step::Line(vec![Form::default()]));
        site
    }

    fn lines(&mut self, alternatives: &'a [Line], block: usize) -> Result<(), Invalid> {
        if let [line] = alternatives
            && let [(at, Entry::Name(name, extents))] = &line.entries[..]
            && let [rows, columns] = &extents[..]
        {
            let before = self.site(block, false);
            let inner = self.open(*at, None, rows.first, block)?;
            self.latest_line.clear();
            let id = self.variable(*at, name, Some(columns), inner, false)?;
            self.builder.grids.push((id, block));
            let form = FormAt { block: inner, ..FormAt::default() };
            let site = Site { start: before.start, line: at.line, form, ..self.site(block, true) };
            self.clauses.push((site, &line.clauses));
            self.counts.push((before, Count::Repeat(inner, &rows.last, rows.first)));
            self.end_line(
                inner,
                vec![Form { fields: vec![Field::Variable(id)], ..Form::default() }],
            );
            self.close(inner);
            return Ok(());
        }
        let is_alternative = alternatives.len() > 1;
        let mut forms: Vec<Form> = Vec::new();
        for line in alternatives {
            let (start, at) = (self.moment, line.entries[0].0);
            let form =
                Form { fields: self.fields(line, block, is_alternative)?, ..Form::default() };
            let is_alike =
                |other: &Form| other.leading_words().zip(form.leading_words()).all(|(a, b)| a == b);
            if is_alternative
                && (form.leading_words().next().is_none() || forms.iter().any(is_alike))
            {
                return Err(at.error(
                    "each alternative must begin with a number or a quoted word of its own",
                ));
            }
            let mut site = Site { start, is_alternative, line: at.line, ..self.site(block, true) };
            site.form.index = forms.len();
            self.clauses.push((site, &line.clauses));
            forms.push(form);
        }
        self.end_line(block, forms);
        Ok(())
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
            Entry::Glue => Ok(Field::Glue),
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
        let form = FormAt { block, step: self.builder.model.blocks[block].steps.len(), index: 0 };
        let (own, moment) = (self.latest_line.clone(), self.moment);
        Site { block, own, is_on_line, is_alternative: false, line: 0, start: moment, moment, form }
    }
}
