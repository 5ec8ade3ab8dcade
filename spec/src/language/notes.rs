//! What the reader can note about a case besides its validity.

use super::expr::Id;
use super::model::{Kind, Model};
use gainsay_core::statement::Measure;

/// The least and the greatest of a variable's values, and the widest bounds that were in force.
#[derive(Clone, Copy)]
struct Spread {
    values: (i64, i64),
    bounds: (i64, i64),
}

#[derive(Default)]
pub struct Notes {
    /// See [`Spec::choices`](super::Spec::choices).
    pub choices: Vec<i64>,
    spreads: Vec<Option<Spread>>,
}

impl Notes {
    /// Makes room for a count that is known only after what it counts.
    pub fn reserve(&mut self) -> usize {
        self.choices.push(0);
        self.choices.len() - 1
    }

    pub fn fill(&mut self, slot: usize, count: i64) {
        self.choices[slot] = count;
    }

    pub fn measure(&mut self, id: Id, value: i64, bounds: (i64, i64)) {
        if self.spreads.len() <= id {
            self.spreads.resize(id + 1, None);
        }
        let widen = |(a, b): (i64, i64), (lo, hi): (i64, i64)| (a.min(lo), b.max(hi));
        let spread = self.spreads[id].get_or_insert(Spread { values: (value, value), bounds });
        *spread = Spread {
            values: widen(spread.values, (value, value)),
            bounds: widen(spread.bounds, bounds),
        };
    }

    /// Sizes first. `case` is the block whose variables have one value each.
    pub fn measures(&self, model: &Model, case: usize) -> Vec<Measure> {
        let mut seen: Vec<_> = self
            .spreads
            .iter()
            .enumerate()
            .filter_map(|(id, spread)| Some((id, (*spread)?)))
            .collect();
        seen.sort_by_cached_key(|&(id, _)| (!model.is_size(id), model.variables[id].moment));
        let mut measures = Vec::new();
        for (id, Spread { values, bounds: (least, greatest) }) in seen {
            let variable = &model.variables[id];
            let is_namesake = |other: &&super::model::Variable| {
                other.name == variable.name && other.kind != Kind::Position
            };
            let name = match model.variables.iter().filter(is_namesake).count() {
                1 => variable.name.clone(),
                _ => format!("{} (line {})", variable.name, variable.at.line),
            };
            let mut add = |name, value| measures.push(Measure { name, value, least, greatest });
            if variable.block == case && variable.list.is_none() {
                add(name, values.0);
            } else {
                add(format!("max {name}"), values.1);
                add(format!("min {name}"), values.0);
            }
        }
        measures
    }
}
