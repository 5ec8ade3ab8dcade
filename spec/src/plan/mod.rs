//! What the generator works out about a spec once: each variable's role, and the bounds that keep
//! it from leaving later values without a choice.

mod describe;
mod early;
mod imply;
pub mod limit;
mod pace;
mod room;
mod rules;

use self::limit::limits;
pub use self::rules::{Plan, Role, Rule, Sieve, counter};
use crate::model::{Id, Model, Variable};

impl Plan {
    /// Without `looks_ahead`, a walk gets stuck only at the line whose rule it can't keep.
    pub fn new(model: &Model, looks_ahead: bool) -> Plan {
        let own_rules = |variable: &Variable| {
            let mut rule = Rule::default();
            if variable.kind.options().is_none() {
                (rule.lows, rule.highs) = (variable.lows.clone(), variable.highs.clone());
            }
            // The bounds of letters and words are among their conditions.
            Rule { conditions: variable.conditions.clone(), ..rule }
        };
        let mut in_order: Vec<Id> = (0..model.variables.len()).collect();
        in_order.sort_by_key(|&id| model.variables[id].moment);
        let rules = model.variables.iter().map(own_rules).collect();
        let mut plan = Plan {
            rules,
            ranges: Vec::new(),
            limits: Vec::new(),
            in_order,
            case_block: model.case_block(),
            has_sizes: false,
        };
        plan.ranges = plan.ranges_above(model, &[]);
        plan.find_sieves(model);
        plan.bound_by_sources(model);
        let loads: Vec<Id> =
            model.cases.iter().flat_map(|cases| &cases.loads).map(|load| load.tally).collect();
        plan.limits = limits(model, &plan.ranges, &loads);
        if looks_ahead {
            plan.bring_forward(model);
            plan.imply_from_structure(model);
            plan.find_paces(model);
            for id in plan.in_order.clone().into_iter().rev() {
                plan.imply_from_variable(model, id);
            }
            plan.ranges = plan.ranges_above(model, &[]);
        }
        plan.in_order.clone().into_iter().for_each(|id| plan.describe(model, id));
        plan.has_sizes = plan.sizes(model).count() > 0;
        plan
    }
}
