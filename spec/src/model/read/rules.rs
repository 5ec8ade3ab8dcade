//! Checks the rules on a value that has been read, and on a whole list or repeat.

use super::reader::Reader;
use crate::model::{Block, Condition, Expr, Graph, Id, Review, Task, graph};
use gainsay_core::scan::Invalid;

/// A graph's edges so far, and where each stands in the input.
#[derive(Default)]
pub struct Edges {
    ends: Vec<[i128; 2]>,
    offsets: Vec<usize>,
}

impl Reader<'_> {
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
                return Err(self.undefined(tally));
            }
        }
        if variable.uniques.is_empty() {
            return Ok(());
        }
        self.check_distinct(id, variable.list.is_none())
    }

    pub fn check_distinct(&mut self, id: Id, by_line: bool) -> Result<(), Invalid> {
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
            Some(condition) => Err(self.broken(condition)),
        }
    }

    pub fn review(&mut self, reviews: &[Review], block: Option<&Block>) -> Result<(), Invalid> {
        let (model, memory) = (self.model, &mut self.memory);
        match reviews.iter().find(|review| !model.review(review, block, memory)) {
            None => Ok(()),
            Some(Review { task: Task::Check(condition), .. }) => Err(self.broken(condition)),
            Some(Review { task: Task::Feed(tally), .. }) => Err(self.undefined(*tally)),
        }
    }

    fn broken(&self, Condition { text, line, .. }: &Condition) -> Invalid {
        self.scanner.invalid(format!("`{text}` must hold (line {line} of the spec)"))
    }

    fn undefined(&self, tally: Id) -> Invalid {
        self.scanner.invalid(format!("{} is undefined here", self.model.variables[tally].name))
    }

    pub fn note_edge(&self, graph: &Graph, edges: &mut Edges) {
        edges.ends.push(graph.ends.map(|id| self.memory.values[id]));
        edges.offsets.push(self.scanner.token_start());
    }

    pub fn check_graph(&self, graph: &Graph, edges: &Edges) -> Result<(), Invalid> {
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
