//! The part of a walk that writes a line, and takes it back to draw it again.

use super::walker::{Buffers, DeadEnd, Outcome, Undo, Walker, write};
use crate::generate::source::{Remedy, ValueSource};
use crate::model::{Field, Form, Id, Task};

/// Enough that a line whose rules hold one time in four fails only once in a thousand.
const TRIES_PER_LINE: usize = 24;
/// After so many tries, a line takes its forms in turn.
const RANDOM_TRIES: usize = 4;

impl<'a, S: ValueSource> Walker<'a, '_, S> {
    pub fn line(&mut self, forms: &'a [Form]) -> Outcome {
        let start = self.state.text.len();
        let (mut tries, mut form) = (1, 0);
        let outcome = loop {
            self.state.undo.clear();
            let prepared = self.state.prepared;
            form = match forms.len() {
                1 => 0,
                // Chance alone would at times miss the one form that the state allows.
                all if tries > RANDOM_TRIES => (form + 1) % all,
                all => self.source.form(self.choices, all),
            };
            match self.check(&forms[form].guards).and_then(|()| self.fields(&forms[form].fields)) {
                Err(DeadEnd::Rule(_))
                    if S::REMEDY == Remedy::Redraw
                        && tries < TRIES_PER_LINE
                        && self.has_patience() =>
                {
                    self.state.wasted +=
                        8 + (self.state.text.len() - start).max(self.state.prepared - prepared);
                    self.state.text.truncate(start);
                    self.take_back();
                    self.source.set_retrying(true);
                    tries += 1;
                }
                outcome => break outcome.map(|()| &forms[form]),
            }
        };
        self.source.set_retrying(false);
        let (model, memory) = (self.model, &mut self.state.memory);
        let failed = outcome?.changes.iter().find(|change| !model.change(change, memory));
        failed.map_or(Ok(()), |change| Err(DeadEnd::Rule(change.line)))
    }

    fn take_back(&mut self) {
        let Buffers { undo, memory, seen, .. } = &mut *self.state;
        for step in undo.drain(..).rev() {
            match step {
                Undo::Column { id, rows, length } => {
                    memory.columns[id].values.truncate(length);
                    memory.columns[id].starts.truncate(rows);
                }
                Undo::Tally(id, value) => memory.values[id] = value,
                Undo::Key(index, key) => drop(seen[index].remove(&key)),
            }
        }
    }

    /// Notes what reading this variable will change.
    #[inline]
    pub fn save(&mut self, id: Id) {
        let (variable, state) = (&self.model.variables[id], &mut *self.state);
        if S::REMEDY == Remedy::Redraw && !self.plan.rules[id].is_free {
            let column = &state.memory.columns[id];
            state.undo.push(Undo::Column {
                id,
                rows: column.starts.len(),
                length: column.values.len(),
            });
            let reviewed = variable.reviews.iter().filter_map(|review| match review.task {
                Task::Feed(tally) => Some(tally),
                Task::Check(_) => None,
            });
            let tallies = variable.tallies.iter().copied().chain(reviewed);
            state.undo.extend(tallies.map(|tally| Undo::Tally(tally, state.memory.values[tally])));
        }
    }

    /// Every token is written with a space after it, which glue or the line's end takes back.
    fn fields(&mut self, fields: &'a [Field]) -> Outcome {
        let mut edge = None;
        for field in fields {
            let id = match field {
                Field::Variable(id) => *id,
                Field::Glue => {
                    self.state.text.pop();
                    continue;
                }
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
                    write(&mut self.state.text, self.model, variable, index, places);
                }
            }
        }
        if let (Some(edge), Some(wiring)) = (edge, &mut self.wiring) {
            wiring.add(edge);
        }
        Ok(())
    }
}
