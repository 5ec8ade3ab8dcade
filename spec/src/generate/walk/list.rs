//! The part of a walk that writes lists and strings.

use super::walker::{DeadEnd, MAX_CASE_BYTES, Outcome, Walker, write};
use crate::generate::source::{Remedy, ValueSource};
use crate::model::{Id, Kind, Span};

impl<'a, S: ValueSource> Walker<'a, '_, S> {
    pub fn list(&mut self, id: Id, span: &'a Span) -> Outcome {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        let count = self.count(span)?;
        if variable.is_kept {
            self.state.memory.columns[id].begin_row();
        }
        let asked = self.choices.asked();
        self.plan_list(id, span, count);
        let is_taken_ahead = self.choices.asked() > asked;
        let is_planned = count > 0
            && self.state.planned[id].values.len() == count
            && variable.kind.places() == 0;
        // Only a random plan can be written unchecked. One from a tape may break any rule, and the
        // shrinker needs each of its values marked as an item.
        if is_planned
            && S::REMEDY == Remedy::Redraw
            && rule.is_steady
            && (rule.is_free || rule.is_only_counted)
        {
            self.count_symbols(id, span);
            for &value in &self.state.planned[id].values {
                write(&mut self.state.text, self.model, variable, value, 0);
            }
        } else {
            let wiring = variable
                .graph
                .as_ref()
                .map(|graph| self.open_graph(graph, count, None))
                .transpose()?;
            let outer = std::mem::replace(&mut self.wiring, wiring);
            let outcome = self.elements(id, span, count, is_taken_ahead.then_some(asked));
            let wiring = std::mem::replace(&mut self.wiring, outer);
            outcome?;
            if let Some((graph, wiring)) = variable.graph.as_ref().zip(wiring) {
                self.close_graph(graph, wiring)?;
            }
        }
        if self.state.text.len() > MAX_CASE_BYTES {
            return Err(DeadEnd::Size(variable.at.line));
        } else if count > 0 && matches!(variable.kind, Kind::Letters(_)) {
            self.state.text.push(b' ');
        }
        self.enter_keys(id, true)?;
        self.review(&variable.reviews, None)?;
        self.check(&variable.closing)
    }

    /// `taken_at` is where on the tape the elements begin, if they were all taken ahead.
    fn elements(
        &mut self,
        id: Id,
        span: &'a Span,
        count: usize,
        taken_at: Option<usize>,
    ) -> Outcome {
        let variable = &self.model.variables[id];
        if let Some(wiring) = &self.wiring {
            let planned = &mut self.state.planned[id];
            planned.values.clear();
            planned.values.extend(wiring.planned.iter().map(|edge| wiring.label(edge[1])));
        }
        for index in 0..count {
            let asked = self.choices.asked();
            self.move_to(span, index, count);
            let (picked, places) = self.value(id)?;
            write(&mut self.state.text, self.model, variable, picked, places);
            if let Some(wiring) = &mut self.wiring {
                wiring.add([index as u64 + 1, wiring.node(picked)]);
            }
            if let Some(mut item) = self.item(span, index, asked) {
                item.span = taken_at.map_or(item.span, |start| start + index..start + index + 1);
                self.choices.note_item(item);
            }
        }
        Ok(())
    }
}
