//! Follows a model's cases, repeats and lines through an input.

use super::reader::{Reader, Seen};
use super::rules::Edges;
use crate::model::{Block, Cases, Column, Expr, Field, Form, Id, Kind, ROOT, Step};
use gainsay_core::scan::{Invalid, quoted};

/// How often the repeats of one input may read nothing at all.
const MAX_EMPTY_PASSES: usize = 10_000_000;

impl<'a> Reader<'a> {
    /// Reads a whole input. `take` gets each case in strict layout, and its part of each load.
    pub fn file(&mut self, mut take: impl FnMut(&[u8], Vec<i64>)) -> Result<(), Invalid> {
        if let Some(cases) = &self.model.cases {
            return self.cases(cases, take);
        }
        self.pass(&self.model.blocks[ROOT])?;
        take(&self.clean, Vec::new());
        self.scanner.end_of_file("the last line that the spec describes")
    }

    fn cases(
        &mut self,
        cases: &Cases,
        mut take: impl FnMut(&[u8], Vec<i64>),
    ) -> Result<(), Invalid> {
        self.variable(cases.count)?;
        self.end_line()?;
        let (count, block) = (self.memory.values[cases.count], &self.model.blocks[cases.block]);
        let mut totals = vec![0; cases.loads.len()];
        for number in 1..=count {
            self.clean.clear();
            self.memory.columns.iter_mut().for_each(Column::clear);
            let outcome = self.repeated_pass(block).and_then(|()| self.check(&block.closing));
            outcome.map_err(|invalid| Invalid {
                rule: format!("{} (case {number} of {count})", invalid.rule),
                ..invalid
            })?;
            let load = cases.loads.iter().zip(&mut totals).map(|(load, total)| {
                let before = std::mem::replace(total, self.memory.values[load.tally]);
                (*total - before) as i64
            });
            take(&self.clean, load.collect());
        }
        self.scanner
            .end_of_file(format_args!("case {count}, the last that the first line announces"))
    }

    pub fn pass(&mut self, block: &'a Block) -> Result<(), Invalid> {
        self.model.begin_pass(block, &mut self.memory);
        for &index in &block.uniques {
            self.seen[index] = Seen::default();
        }
        block.steps.iter().try_for_each(|step| self.step(step))
    }

    fn repeated_pass(&mut self, block: &'a Block) -> Result<(), Invalid> {
        let unread = self.scanner.rest().len();
        self.pass(block)?;
        // Empty lines take no bytes when the layout is forgiven, and an empty repeat never does.
        self.empty_passes += usize::from(self.scanner.rest().len() == unread);
        if self.empty_passes > MAX_EMPTY_PASSES {
            return Err(self
                .scanner
                .invalid(format!("line {} of the spec repeats nothing too often", block.line)));
        }
        Ok(())
    }

    fn step(&mut self, step: &'a Step) -> Result<(), Invalid> {
        match step {
            Step::Line(forms) => self.line(forms),
            Step::EndOfLine => self.end_line(),
            Step::Repeat(block) => self.repeat(&self.model.blocks[*block]),
        }
    }

    fn repeat(&mut self, block: &'a Block) -> Result<(), Invalid> {
        let Some(span) = &block.span else { return Ok(()) };
        for &id in &block.variables {
            self.memory.columns[id].clear();
        }
        let count = if span.length.is_some() { u64::MAX } else { self.count(span)? };
        let mut edges = Edges::default();
        let mut passes = 0;
        while passes < count && !(span.length.is_some() && self.is_at_terminator(block)) {
            self.memory.values[span.position] = i128::from(span.first) + i128::from(passes);
            self.repeated_pass(block)?;
            if let Some(graph) = &block.graph {
                self.note_edge(graph, &mut edges);
            }
            passes += 1;
        }
        if let Some(length) = span.length {
            self.length(length, passes as i64)?;
        }
        if let Some(graph) = &block.graph {
            self.check_graph(graph, &edges)?;
        }
        self.review(&block.reviews, Some(block))?;
        self.check(&block.closing)
    }

    fn is_at_terminator(&self, block: &Block) -> bool {
        if block.ends_with_line {
            // Forgiving reading hasn't passed the end of the line before.
            let is_ahead = self.is_joined && !self.scanner.is_strict();
            return !is_ahead && !self.scanner.line_goes_on();
        }
        self.upcoming().next().is_none()
            || (!block.terminator.is_empty()
                && self.comes_next(block.terminator.iter().map(String::as_str)))
    }

    fn comes_next<'w>(&self, mut words: impl Iterator<Item = &'w str>) -> bool {
        let mut upcoming = self.upcoming();
        words.all(|word| upcoming.next() == Some(word.as_bytes()))
    }

    fn line(&mut self, forms: &'a [Form]) -> Result<(), Invalid> {
        let mut chosen = 0;
        if forms.len() > 1 {
            let Some(index) = forms.iter().position(|form| self.comes_next(form.leading_words()))
            else {
                let words =
                    forms.iter().map(|form| form.leading_words().collect::<Vec<_>>().join(" "));
                let wanted =
                    format!("a line that begins with {}", words.collect::<Vec<_>>().join(" or "));
                let found = quoted(self.scanner.token(&wanted)?);
                return Err(self.scanner.invalid(format!("expected {wanted}, found {found}")));
            };
            chosen = index;
            if let Some(transcript) = &mut self.notes.transcript {
                transcript.forms.push(index);
            }
        }
        let form = &forms[chosen];
        self.check(&form.guards)?;
        for (index, field) in form.fields.iter().enumerate() {
            if form.is_glued(index) {
                let length = self.glued_length(field);
                self.scanner.limit_next_token(length.max(1));
            }
            match *field {
                Field::Literal(ref word) => self.literal(word)?,
                Field::Variable(id) => self.variable(id)?,
                Field::Glue => self.is_joined = true,
            }
        }
        let (model, memory) = (self.model, &mut self.memory);
        match form.changes.iter().find(|change| !model.change(change, memory)) {
            None => Ok(()),
            Some(change) => {
                let (name, line) = (&model.variables[change.target].name, change.line);
                Err(self
                    .scanner
                    .invalid(format!("{name} can't change as line {line} of the spec says")))
            }
        }
    }

    fn literal(&mut self, word: &str) -> Result<(), Invalid> {
        self.separate()?;
        let token = self.scanner.token(word)?;
        if token != word.as_bytes() {
            return Err(self
                .scanner
                .invalid(format!("expected `{word}`, found {}", quoted(token))));
        }
        self.clean.extend_from_slice(token);
        Ok(())
    }

    fn variable(&mut self, id: Id) -> Result<(), Invalid> {
        let variable = &self.model.variables[id];
        let Some(span) = &variable.list else {
            let value = self.value(id, self.range(id)?)?;
            return self.accept(id, value);
        };
        if variable.is_kept {
            self.memory.columns[id].begin_row();
        }
        if let Kind::Letters(letters) = &variable.kind {
            self.string(id, span, letters)?;
        } else {
            let count = self.count(span)?;
            // Bounds that are plain numbers needn't be worked out for each element.
            let is_steady = variable
                .lows
                .iter()
                .chain(&variable.highs)
                .all(|bound| matches!(bound, Expr::Const(_)));
            let steady = if is_steady && count > 0 { Some(self.range(id)?) } else { None };
            let mut edges = Edges::default();
            for index in 0..count {
                self.memory.values[span.position] = i128::from(span.first) + i128::from(index);
                let value = self.value(id, steady.map_or_else(|| self.range(id), Ok)?)?;
                self.accept(id, value)?;
                if let Some(graph) = &variable.graph {
                    self.note_edge(graph, &mut edges);
                }
            }
            if let Some(graph) = &variable.graph {
                self.check_graph(graph, &edges)?;
            }
        }
        self.check_distinct(id, true)?;
        self.review(&variable.reviews, None)?;
        self.check(&variable.closing)
    }
}
