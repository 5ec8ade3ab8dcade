//! Writes one case by walking a spec's lines and repeats with values from a [`Source`].

use std::cell::RefCell;

use crate::model::{Block, Condition, Field, Kind, Model, Span, Step};
use crate::model::{Id, Memory};
use gainsay_core::format::Case;
use rustc_hash::FxHashSet;

use super::source::{Remedy, Source};
use super::wiring::Wiring;
use crate::plan::{Plan, counter};
use gainsay_core::choices::{Choices, Item};

/// No case is larger than this.
pub const MAX_CASE_BYTES: usize = 64 << 20;
const TRIES_PER_LINE: usize = 24;
/// The work that a case may spend on values that it doesn't keep, besides a share by its size.
const SPARE_WORK: usize = 20_000;
/// A thread keeps its buffers between cases only if they were no larger than this.
const KEPT_BYTES: usize = 4 << 20;

/// Why a walk gave no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// A rule on this line of the spec couldn't be met.
    Rule(usize),
    /// The list or repeat on this line makes the case too large.
    Size(usize),
}

pub type Outcome<T = ()> = Result<T, DeadEnd>;

/// How to take back a line that must be drawn again.
pub enum Undo {
    Column { id: Id, start: usize, length: usize },
    Tally(Id, i128),
    Key(usize, u64),
}

/// Values that a source has given ahead.
#[derive(Default)]
pub struct Planned {
    pub values: Vec<i64>,
    pub next: usize,
}

/// A walk's buffers, reused because a small case would spend most of its time allocating.
#[derive(Default)]
pub struct State {
    pub text: Vec<u8>,
    pub memory: Memory,
    /// By position variable, how many items follow the current one.
    pub left: Vec<i64>,
    pub planned: Vec<Planned>,
    /// By variable, how far above its lower bound the search for a free value has come.
    pub cursors: Vec<u64>,
    /// By unique, the fingerprints of its keys.
    pub seen: Vec<FxHashSet<u64>>,
    pub undo: Vec<Undo>,
    pub spare_wirings: Vec<Wiring>,
    /// Work that didn't become text.
    pub wasted: usize,
    /// How many values and edges have been planned, whether used or not.
    pub prepared: usize,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

pub struct Walker<'a, 'c, S> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub source: &'a mut S,
    pub choices: &'a mut Choices<'c>,
    pub state: &'a mut State,
    /// The graph of the innermost repeat.
    pub wiring: Option<Wiring>,
}

/// One try at a case, and the work that it took.
pub fn walk(
    model: &Model,
    plan: &Plan,
    source: &mut impl Source,
    choices: &mut Choices,
) -> (Outcome<Case>, usize) {
    STATE.with_borrow_mut(|state| {
        let variables = model.variables.len();
        state.text.clear();
        (state.wasted, state.prepared) = (0, 0);
        state.memory.reset(variables);
        state.left.clear();
        state.left.resize(variables, 0);
        state.cursors.resize(variables, 0);
        state.planned.resize_with(variables, Planned::default);
        state.planned.iter_mut().for_each(|planned| planned.values.clear());
        state.seen.resize_with(model.uniques.len(), FxHashSet::default);
        let block = &model.blocks[plan.case_block];
        let mut walker = Walker { model, plan, source, choices, state, wiring: None };
        let outcome = walker.pass(block).and_then(|()| walker.check(&block.closing)).map(|()| {
            let loads = model
                .cases
                .iter()
                .flat_map(|cases| &cases.loads)
                .map(|load| state.memory.values[load.tally] as i64)
                .collect();
            let text = str::from_utf8(&state.text).expect("a spec's words are UTF-8").to_owned();
            Case { text, load: loads }
        });
        let work = state.text.len().max(state.prepared) + state.wasted;
        if work > KEPT_BYTES {
            *state = State::default();
        }
        (outcome, work)
    })
}

impl<'a, S: Source> Walker<'a, '_, S> {
    fn pass(&mut self, block: &'a Block) -> Outcome {
        for &id in &block.tallies {
            self.state.memory.values[id] = self.model.variables[id].kind.empty_tally();
        }
        for &index in &block.uniques {
            let seen = &mut self.state.seen[index];
            // Clearing takes as long as the set has ever been large.
            if seen.capacity() > 256 { *seen = FxHashSet::default() } else { seen.clear() }
        }
        block.steps.iter().try_for_each(|step| match step {
            Step::Line(forms) => self.line(forms),
            Step::Repeat(block) => self.repeat(&self.model.blocks[*block]),
        })
    }

    fn repeat(&mut self, block: &'a Block) -> Outcome {
        let Some(span) = &block.span else { return Ok(()) };
        let count = self.count(span)?;
        for &id in &block.variables {
            self.state.memory.columns[id].clear();
            self.prepare_repeated(id, block, count);
        }
        if S::REMEDY == Remedy::Redraw {
            self.deal_crowded_keys(block, count);
        }
        let wiring =
            block.graph.as_ref().map(|graph| self.open_graph(graph, count, false)).transpose()?;
        let outer = std::mem::replace(&mut self.wiring, wiring);
        let (start, mut items) = (self.state.text.len(), Vec::new());
        for index in 0..count {
            let (pass_start, asked) = (self.state.text.len(), self.choices.asked());
            self.move_to(span, index, count);
            self.pass(block)?;
            items.extend(self.item(span, index, asked));
            let is_terminator = |text: &[u8]| {
                let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                !block.terminator.is_empty()
                    && words.zip(&block.terminator).all(|(a, b)| a == b.as_bytes())
            };
            let pass = &self.state.text[pass_start..];
            if span.length.is_some() && (pass.trim_ascii().is_empty() || is_terminator(pass)) {
                return Err(DeadEnd::Rule(block.line));
            }
            self.state.wasted += 8 * usize::from(pass.is_empty());
            // Gives up on a case that would be far too large without writing it first.
            let written = self.state.text.len() - start;
            let is_hopeless =
                written > MAX_CASE_BYTES / 64 && written / (index + 1) > 2 * MAX_CASE_BYTES / count;
            if is_hopeless || self.state.text.len().max(self.state.wasted / 8) > MAX_CASE_BYTES {
                return Err(DeadEnd::Size(block.line));
            }
        }
        if let (Some(wiring), Some(graph)) =
            (std::mem::replace(&mut self.wiring, outer), &block.graph)
        {
            if graph.rules.forest && graph.rules.connected && items.len() == count && count > 0 {
                // An edge of a tree goes with the node below it.
                items
                    .iter_mut()
                    .zip(wiring.lower_ends())
                    .for_each(|(item, node)| item.index = node);
            }
            self.close_graph(graph, wiring)?;
        }
        items.into_iter().for_each(|item| self.choices.note_item(item));
        if !block.terminator.is_empty() {
            self.state.text.extend(block.terminator.join(" ").bytes().chain([b'\n']));
        }
        self.check(&block.closing)
    }

    /// How many items there are. A count that the input doesn't announce is picked here.
    pub fn count(&mut self, span: &Span) -> Outcome<usize> {
        if let Some(length) = span.length {
            self.save(length);
            self.value(length)?;
        }
        let line = self.model.variables[span.position].at.line;
        match span.count.eval(&self.state.memory) {
            Ok(count) if count > (MAX_CASE_BYTES / 2) as i128 => Err(DeadEnd::Size(line)),
            Ok(count) if count >= 0 => Ok(count as usize),
            _ => Err(DeadEnd::Rule(line)),
        }
    }

    #[inline]
    pub fn move_to(&mut self, span: &Span, index: usize, count: usize) {
        self.state.memory.values[span.position] = i128::from(span.first) + index as i128;
        self.state.left[span.position] = (count - 1 - index) as i64;
    }

    /// The choices since `start`, as an item of the size that the span's count follows.
    #[inline]
    pub fn item(&self, span: &Span, index: usize, start: usize) -> Option<Item> {
        if S::REMEDY != Remedy::Repair {
            return None;
        }
        let (size, factor, offset) = counter(span)?;
        // In `p[2..n]` the first element belongs to the second node.
        let index = (index as i64).saturating_sub(offset.min(0)) / factor;
        Some(Item {
            count: self.source.mark(size)?,
            index: index as usize,
            span: start..self.choices.asked(),
        })
    }

    fn line(&mut self, forms: &'a [Vec<Field>]) -> Outcome {
        let start = self.state.text.len();
        let mut tries = 1;
        let outcome = loop {
            self.state.undo.clear();
            let prepared = self.state.prepared;
            let form =
                if forms.len() > 1 { self.source.form(self.choices, forms.len()) } else { 0 };
            match self.fields(&forms[form]) {
                Err(DeadEnd::Rule(_))
                    if S::REMEDY == Remedy::Redraw
                        && tries < TRIES_PER_LINE
                        && self.has_patience() =>
                {
                    self.state.wasted +=
                        8 + (self.state.text.len() - start).max(self.state.prepared - prepared);
                    self.state.text.truncate(start);
                    self.take_back();
                    self.source.stray(true);
                    tries += 1;
                }
                outcome => break outcome,
            }
        };
        self.source.stray(false);
        outcome
    }

    pub fn has_patience(&self) -> bool {
        let State { wasted, prepared, text, .. } = &*self.state;
        *wasted < SPARE_WORK + 16 * text.len() && wasted + prepared < MAX_CASE_BYTES
    }

    fn take_back(&mut self) {
        let State { undo, memory, seen, .. } = &mut *self.state;
        for step in undo.drain(..).rev() {
            match step {
                Undo::Column { id, start, length } => {
                    memory.columns[id].values.truncate(length);
                    memory.columns[id].start = start;
                }
                Undo::Tally(id, value) => memory.values[id] = value,
                Undo::Key(index, key) => drop(seen[index].remove(&key)),
            }
        }
    }

    /// Notes what reading this variable will change.
    #[inline]
    fn save(&mut self, id: Id) {
        let (variable, state) = (&self.model.variables[id], &mut *self.state);
        if S::REMEDY == Remedy::Redraw && !self.plan.rules[id].is_free {
            let column = &state.memory.columns[id];
            state.undo.push(Undo::Column { id, start: column.start, length: column.values.len() });
            state.undo.extend(
                variable
                    .tallies
                    .iter()
                    .map(|&tally| Undo::Tally(tally, state.memory.values[tally])),
            );
        }
    }

    /// Every token is written with a space after it, and the last space becomes the line's end.
    fn fields(&mut self, fields: &'a [Field]) -> Outcome {
        let start = self.state.text.len();
        let mut edge = None;
        for field in fields {
            let id = match field {
                Field::Variable(id) => *id,
                Field::Literal(word) => {
                    self.state.text.extend(word.bytes().chain([b' ']));
                    continue;
                }
            };
            let variable = &self.model.variables[id];
            let graph =
                self.wiring.as_ref().and_then(|_| self.model.blocks[variable.block].graph.as_ref());
            self.save(id);
            match (&variable.list, graph) {
                (Some(span), _) => self.list(id, span)?,
                (None, Some(graph)) if graph.ends[0] == id => {
                    self.save(graph.ends[1]);
                    edge = Some(self.edge(graph)?);
                }
                (None, Some(graph)) if graph.ends[1] == id => {}
                _ => {
                    let (index, places) = self.value(id)?;
                    write(&mut self.state.text, self.model, &variable.kind, index, places);
                }
            }
        }
        if let (Some(edge), Some(wiring)) = (edge, &mut self.wiring) {
            wiring.add(edge);
        }
        let text = &mut self.state.text;
        text.truncate(start.max(text.len().saturating_sub(1)));
        text.push(b'\n');
        Ok(())
    }

    pub fn check(&self, conditions: &[Condition]) -> Outcome {
        let broken = conditions.iter().find(|condition| !condition.expr.holds(&self.state.memory));
        broken.map_or(Ok(()), |condition| Err(DeadEnd::Rule(condition.line)))
    }
}

/// Writes what a source picked, and a space unless it is a letter of a string.
#[inline]
pub fn write(text: &mut Vec<u8>, model: &Model, kind: &Kind, picked: i64, places: u32) {
    let mut digits = itoa::Buffer::new();
    match kind {
        Kind::Letters(letters) => return text.push(letters[picked as usize] as u8),
        Kind::Words(words) => text.extend_from_slice(model.word(words[picked as usize]).as_bytes()),
        Kind::Numbers(numbers) => {
            text.extend_from_slice(digits.format(numbers[picked as usize]).as_bytes())
        }
        _ if places == 0 => text.extend_from_slice(digits.format(picked).as_bytes()),
        _ => {
            let digits = digits.format(picked.unsigned_abs()).as_bytes();
            text.extend((picked < 0).then_some(b'-'));
            text.extend(std::iter::repeat_n(
                b'0',
                (places as usize + 1).saturating_sub(digits.len()),
            ));
            text.extend_from_slice(digits);
            text.insert(text.len() - places as usize, b'.');
        }
    }
    text.push(b' ');
}
