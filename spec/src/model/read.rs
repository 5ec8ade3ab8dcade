//! The validator: reads an input as a model describes it, and checks every rule.

use std::collections::HashSet;

use super::expr::{Expr, Id, Memory};
use super::graph;
use super::notes::Notes;
use super::{
    Block, Cases, Column, Condition, Field, Graph, Kind, Model, ROOT, Span, Step, leading_words,
};
use gainsay_core::scan::{Invalid, Scanner, Strictness, quoted};

/// How often the repeats of one input may read nothing at all.
const MAX_EMPTY_PASSES: usize = 10_000_000;

/// The keys that a rule of distinctness has met.
#[derive(Default)]
struct Seen {
    short: HashSet<[i64; 2]>,
    long: HashSet<Vec<i64>>,
}

/// A graph's edges so far, and where each stands in the input.
#[derive(Default)]
struct Edges {
    ends: Vec<[i128; 2]>,
    offsets: Vec<usize>,
}

pub struct Reader<'a> {
    pub model: &'a Model,
    pub scanner: Scanner<'a>,
    pub memory: Memory,
    /// What has been read, in strict layout.
    pub clean: Vec<u8>,
    pub notes: Notes,
    seen: Vec<Seen>,
    is_at_line_start: bool,
    empty_passes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model, text: &'a [u8], strictness: Strictness) -> Self {
        let mut memory = Memory::default();
        memory.reset(model.variables.len());
        Reader {
            model,
            scanner: Scanner::new(text, strictness),
            memory,
            clean: Vec::with_capacity(text.len()),
            notes: Notes::default(),
            seen: model.uniques.iter().map(|_| Seen::default()).collect(),
            is_at_line_start: true,
            empty_passes: 0,
        }
    }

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
        self.step(&self.model.blocks[ROOT].steps[0])?;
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
        for &id in &block.tallies {
            self.memory.values[id] = self.model.variables[id].kind.empty_tally();
        }
        for &index in &block.uniques {
            self.seen[index] = Seen::default();
        }
        block.steps.iter().try_for_each(|step| self.step(step))
    }

    pub fn repeated_pass(&mut self, block: &'a Block) -> Result<(), Invalid> {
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

    pub fn step(&mut self, step: &'a Step) -> Result<(), Invalid> {
        match step {
            Step::Line(forms) => self.line(forms),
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
            if !block.terminator.is_empty() {
                block.terminator.iter().try_for_each(|word| self.literal(word))?;
                self.end_line()?;
            }
        }
        if let Some(graph) = &block.graph {
            self.check_graph(graph, &edges)?;
        }
        self.check(&block.closing)
    }

    fn is_at_terminator(&self, block: &Block) -> bool {
        self.upcoming().next().is_none()
            || (!block.terminator.is_empty()
                && self.comes_next(block.terminator.iter().map(String::as_str)))
    }

    fn upcoming(&self) -> impl Iterator<Item = &'a [u8]> {
        self.scanner.rest().split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
    }

    fn comes_next<'w>(&self, mut words: impl Iterator<Item = &'w str>) -> bool {
        let mut upcoming = self.upcoming();
        words.all(|word| upcoming.next() == Some(word.as_bytes()))
    }

    fn line(&mut self, forms: &'a [Vec<Field>]) -> Result<(), Invalid> {
        let mut chosen = 0;
        if forms.len() > 1 {
            let Some(index) = forms.iter().position(|form| self.comes_next(leading_words(form)))
            else {
                let words =
                    forms.iter().map(|form| leading_words(form).collect::<Vec<_>>().join(" "));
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
        for field in &forms[chosen] {
            match *field {
                Field::Literal(ref word) => self.literal(word)?,
                Field::Variable(id) => self.variable(id)?,
            }
        }
        self.end_line()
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

    pub fn separate(&mut self) -> Result<(), Invalid> {
        if !std::mem::take(&mut self.is_at_line_start) {
            self.scanner.space()?;
            self.clean.push(b' ');
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), Invalid> {
        self.is_at_line_start = true;
        self.clean.push(b'\n');
        self.scanner.end_of_line()
    }

    fn variable(&mut self, id: Id) -> Result<(), Invalid> {
        let variable = &self.model.variables[id];
        let Some(span) = &variable.list else {
            let value = self.value(id, self.range(id)?)?;
            return self.accept(id, value);
        };
        let column = &mut self.memory.columns[id];
        column.start = column.values.len();
        if let Kind::Letters(letters) = &variable.kind {
            self.string(id, span, letters)?;
        } else {
            let start = self.model.variables[span.position].moment;
            let bounds = || variable.lows.iter().chain(&variable.highs);
            let count = self.count(span)?;
            let is_steady =
                count > 8 && bounds().all(|bound| self.model.is_known_before(bound, start));
            let steady = if is_steady { Some(self.range(id)?) } else { None };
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
        self.check(&variable.closing)
    }

    pub fn count(&self, span: &Span) -> Result<u64, Invalid> {
        let count = span.count.eval(&self.memory).ok().filter(|&count| count >= 0);
        count.map(|count| count.min(u64::MAX.into()) as u64).ok_or_else(|| {
            let line = self.model.variables[span.position].at.line;
            self.scanner
                .invalid(format!("the count at line {line} of the spec is negative or undefined"))
        })
    }

    /// Checks and records a value that lies in its range.
    #[inline]
    pub fn accept(&mut self, id: Id, value: i64) -> Result<(), Invalid> {
        let variable = &self.model.variables[id];
        let column = &mut self.memory.columns[id];
        if let (Some(order), Some(&previous)) = (variable.order, column.latest().last()) {
            if (value == previous && order.strict)
                || (value != previous && (value > previous) != order.rising)
            {
                let words = [["at most", "less than"], ["at least", "greater than"]];
                let relation = words[usize::from(order.rising)][usize::from(order.strict)];
                return Err(self
                    .scanner
                    .invalid(format!("each {} must be {relation} the one before", variable.name)));
            }
        }
        self.notes.value(id, value);
        if variable.is_kept {
            column.values.push(value);
        }
        self.memory.values[id] = value.into();
        self.check(&variable.conditions)?;
        for &tally in &variable.tallies {
            if !self.model.feed(tally, &mut self.memory) {
                return Err(self
                    .scanner
                    .invalid(format!("{} is undefined here", self.model.variables[tally].name)));
            }
        }
        if variable.uniques.is_empty() {
            return Ok(());
        }
        self.check_distinct(id, variable.list.is_none())
    }

    fn check_distinct(&mut self, id: Id, by_line: bool) -> Result<(), Invalid> {
        let (model, memory) = (self.model, &self.memory);
        for &index in model.variables[id]
            .uniques
            .iter()
            .filter(|&&index| model.uniques[index].by_line == by_line)
        {
            let key = &model.uniques[index].key;
            let is_string = |&id: &Id| by_line && model.variables[id].list.is_some();
            let is_new = if key.len() <= 2 && !key.iter().any(is_string) {
                self.seen[index].short.insert([key[0], id].map(|id| memory.values[id] as i64))
            } else {
                let mut whole = Vec::new();
                for part in key {
                    whole.extend(if is_string(part) {
                        memory.columns[*part].latest()
                    } else {
                        &[]
                    });
                    whole.push(if is_string(part) { 0 } else { memory.values[*part] as i64 });
                }
                self.seen[index].long.insert(whole)
            };
            if !is_new {
                let names: Vec<_> =
                    key.iter().map(|&id| model.variables[id].name.as_str()).collect();
                return Err(self.scanner.invalid(format!(
                    "{} must be distinct, but this came before",
                    names.join(" ")
                )));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn check(&self, conditions: &[Condition]) -> Result<(), Invalid> {
        match conditions.iter().find(|condition| !condition.expr.holds(&self.memory)) {
            None => Ok(()),
            Some(Condition { text, line, .. }) => {
                Err(self.scanner.invalid(format!("`{text}` must hold (line {line} of the spec)")))
            }
        }
    }

    fn note_edge(&self, graph: &Graph, edges: &mut Edges) {
        edges.ends.push(graph.ends.map(|id| self.memory.values[id]));
        edges.offsets.push(self.scanner.token_start());
    }

    fn check_graph(&self, graph: &Graph, edges: &Edges) -> Result<(), Invalid> {
        let node = |expr: &Expr| {
            expr.eval(&self.memory).unwrap_or(0).clamp(i64::MIN.into(), i64::MAX.into())
        };
        let (first, last) = (node(&graph.nodes[0]), node(&graph.nodes[1]));
        let ends: Vec<_> =
            edges.ends.iter().map(|edge| edge.map(|end| (end - first) as u64)).collect();
        let nodes = (last - first + 1).clamp(0, u64::MAX.into()) as u64;
        graph::check(graph.rules, nodes, &ends).map_err(|(edge, rule)| {
            self.scanner.invalid_at(
                edge.map_or(self.scanner.token_start(), |index| edges.offsets[index]),
                rule,
            )
        })
    }
}
