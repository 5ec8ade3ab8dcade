//! How far a case goes against each limit of its spec.

use gainsay_core::statement::Measure;

use crate::model::read::Reader;
use crate::model::{Expr, Id, Kind, Load, Model, Op, Variable};
use crate::plan::Plan;

/// A number that the spec limits, and the most that it can be in any input.
#[derive(Clone, Debug)]
struct Quantity {
    id: Id,
    name: String,
    limit: i64,
    is_size: bool,
}

/// A spec's quantities: its counts and lengths, then the sums of those, then its other numbers.
#[derive(Clone, Debug)]
pub struct Quantities(Vec<Quantity>);

impl Quantities {
    pub fn of(model: &Model) -> Quantities {
        let plan = Plan::new(model, true);
        let number = |&id: &Id| {
            let variable = &model.variables[id];
            let is_namesake =
                |other: &&Variable| other.name == variable.name && other.kind != Kind::Position;
            let name = match model.variables.iter().filter(is_namesake).count() {
                1 => variable.name.clone(),
                _ => format!("{} (line {})", variable.name, variable.at.line),
            };
            let is_measured = matches!(variable.kind, Kind::Integer | Kind::Length);
            let is_size = model.is_size(id);
            is_measured.then(|| Quantity { id, name, limit: plan.greatest(id), is_size })
        };
        let sums = plan.limits.iter().filter_map(|limit| {
            let is_of_sizes = limit.term.variables().iter().all(|&id| model.is_size(id));
            let high = plan.range_of(limit.high.as_ref().filter(|_| is_of_sizes)?).hi;
            let is_of_case = model.variables[limit.tally].block == plan.case_block;
            let name = sum_name(model, limit.tally);
            let quantity =
                Quantity { id: limit.tally, name, limit: high.try_into().ok()?, is_size: true };
            is_of_case.then_some(quantity)
        });
        let mut all: Vec<_> = plan.in_order.iter().filter_map(number).chain(sums).collect();
        all.sort_by_key(|quantity| !quantity.is_size);
        Quantities(all)
    }

    /// The measures of the case that `reader` has read.
    pub fn measures(&self, reader: &Reader) -> Vec<Measure> {
        let (model, mut measures) = (reader.model, Vec::new());
        for &Quantity { id, ref name, limit, is_size } in &self.0 {
            let variable = &model.variables[id];
            let mut add = |name, value, (least, greatest)| {
                measures.push(Measure { name, value, least, greatest, limit, is_size });
            };
            match reader.notes.spreads[id] {
                Some(spread) if variable.block == model.case_block() && variable.list.is_none() => {
                    add(name.clone(), spread.values.0, spread.bounds);
                }
                Some(spread) => {
                    add(format!("max {name}"), spread.values.1, spread.bounds);
                    add(format!("min {name}"), spread.values.0, spread.bounds);
                }
                None if matches!(variable.kind, Kind::Tally { .. }) => {
                    add(name.clone(), reader.memory.values[id] as i64, (0, limit));
                }
                None => {}
            }
        }
        measures
    }
}

/// The limited sums across the cases of a file.
pub fn totals(model: &Model, sums: &[i64]) -> Vec<Measure> {
    let loads = model.cases.iter().flat_map(|cases| &cases.loads);
    let measure = |(load, &sum): (&Load, &i64)| {
        Measure::new(&sum_name(model, load.tally), sum as usize, 0, load.limit as usize)
    };
    loads.zip(sums).map(measure).collect()
}

/// `sum(n*m)`. A longer formula is named by the value that it ends on.
fn sum_name(model: &Model, tally: Id) -> String {
    let name = |expr: &Expr| match expr {
        Expr::Var(id) => Some(model.variables[*id].name.clone()),
        _ => None,
    };
    let term = match &model.variables[tally].kind {
        Kind::Tally { term: Expr::Binary(op @ (Op::Add | Op::Mul), a, b), .. } => {
            name(a).zip(name(b)).map(|(a, b)| [a, b].join(if *op == Op::Add { "+" } else { "*" }))
        }
        _ => None,
    };
    term.map_or_else(|| model.variables[tally].name.clone(), |term| format!("sum({term})"))
}
