//! The part of a walk that goes through blocks and repeats.

use gainsay_core::choices::Item;

use super::walker::{DeadEnd, MAX_CASE_BYTES, Outcome, Walker, empty};
use crate::generate::source::{Remedy, ValueSource};
use crate::model::{Block, Review, Span, Step, Task};
use crate::plan::counter;

impl<'a, S: ValueSource> Walker<'a, '_, S> {
    pub fn pass(&mut self, block: &'a Block) -> Outcome {
        self.model.begin_pass(block, &mut self.state.memory);
        for &index in &block.uniques {
            empty(&mut self.state.seen[index]);
        }
        block.steps.iter().try_for_each(|step| match step {
            Step::Line(forms) => self.line(forms),
            Step::EndOfLine => {
                let text = &mut self.state.text;
                text.pop_if(|last| *last == b' ');
                text.push(b'\n');
                Ok(())
            }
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
            self.arrange_repeat(block, span, count)?;
        }
        let wiring = block
            .graph
            .as_ref()
            .map(|graph| self.open_graph(graph, count, Some(block)))
            .transpose()?;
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
        self.review(&block.reviews, Some(block))?;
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

    pub fn review(&mut self, reviews: &[Review], block: Option<&Block>) -> Outcome {
        let (model, memory) = (self.model, &mut self.state.memory);
        match reviews.iter().find(|review| !model.review(review, block, memory)) {
            None => Ok(()),
            Some(Review { task: Task::Check(condition), .. }) => Err(DeadEnd::Rule(condition.line)),
            Some(Review { source, .. }) => Err(DeadEnd::Rule(model.variables[*source].at.line)),
        }
    }
}
