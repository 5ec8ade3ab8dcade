//! What the reader and the generator both do to their memory: tallies, changes and reviews.

use super::bag::{Bag, Extreme};
use super::expr::key;
use super::memory::{Id, Memory};
use super::op::{Fault, Op};
use super::types::{Action, Block, Change, Kind, Model, Review, Task};

impl Model {
    /// Empties what starts afresh with each pass of a block.
    #[inline]
    pub fn begin_pass(&self, block: &Block, memory: &mut Memory) {
        for &id in &block.tallies {
            memory.values[id] = match self.variables[id].kind {
                Kind::Tally { fold: Op::Min, .. } => i128::MAX,
                Kind::Tally { fold: Op::Max, .. } => i128::MIN,
                Kind::Members => {
                    memory.bags[id] = Bag::default();
                    0
                }
                _ => 0,
            };
        }
    }

    /// Adds the latest value to a tally. False if its term is undefined.
    #[inline]
    pub fn feed(&self, tally: Id, memory: &mut Memory) -> bool {
        let Kind::Tally { fold, term, .. } = &self.variables[tally].kind else { return true };
        match term.eval(memory).and_then(|term| fold.apply(memory.values[tally], term)) {
            Ok(folded) => memory.values[tally] = folded,
            Err(fault) => return fault == Fault::Missing,
        }
        true
    }

    /// False if the change can't be made.
    pub fn change(&self, change: &Change, memory: &mut Memory) -> bool {
        let act = |memory: &mut Memory| act(change.target, &change.action, memory).is_some();
        match change.each {
            Some(list) => self.for_each_value(list, memory, act),
            None => act(memory),
        }
    }

    /// Goes through the latest list again, or with `block` through all of that repeat's passes.
    pub fn review(&self, review: &Review, block: Option<&Block>, memory: &mut Memory) -> bool {
        let task = |memory: &mut Memory| match &review.task {
            Task::Check(condition) => condition.expr.holds(memory),
            Task::Feed(tally) => self.feed(*tally, memory),
        };
        let Some((block, span)) = block.and_then(|block| Some((block, block.span.as_ref()?)))
        else {
            return self.for_each_value(review.source, memory, task);
        };
        let passes = span.count.eval(memory).unwrap_or(0) as usize;
        let mut holds = true;
        // It goes on to the last pass in any case, which leaves every list in view as it was.
        for pass in 0..passes {
            memory.values[span.position] = i128::from(span.first) + pass as i128;
            for &id in &block.variables {
                let column = &mut memory.columns[id];
                if column.starts.len() == passes {
                    column.rewound = passes - 1 - pass;
                } else if column.values.len() == passes {
                    memory.values[id] = column.values[pass].into();
                }
            }
            holds = holds && self.for_each_value(review.source, memory, task);
        }
        holds
    }

    /// Whether `visit` holds at each element of the list in view, or else at the one value.
    fn for_each_value(
        &self,
        id: Id,
        memory: &mut Memory,
        visit: impl Fn(&mut Memory) -> bool,
    ) -> bool {
        let Some(span) = &self.variables[id].list else { return visit(memory) };
        (0..memory.columns[id].latest().len()).all(|index| {
            memory.values[span.position] = i128::from(span.first) + index as i128;
            memory.values[id] = memory.columns[id].latest()[index].into();
            visit(memory)
        })
    }
}

fn act(target: Id, action: &Action, memory: &mut Memory) -> Option<()> {
    match action {
        Action::Set(value) => {
            memory.values[target] = value.eval(memory).ok()?;
            return Some(());
        }
        Action::Clear => memory.bags[target] = Bag::default(),
        Action::Add(parts) => {
            let key = key(parts, memory).ok()??;
            memory.bags[target].add(key);
        }
        Action::Remove(parts) => {
            let key = key(parts, memory).ok()??;
            memory.bags[target].remove(&key, false)?;
        }
        Action::Pop(which) => {
            let key = memory.bags[target].peek(*which)?;
            memory.bags[target].remove(&key, *which == Extreme::Last)?;
        }
    }
    memory.values[target] = memory.bags[target].size() as i128;
    Some(())
}
