//! Turns the syntax of a spec into its model.
//!
//! `layout` declares the blocks and variables. The constraints then go through four passes, since
//! each needs the one before for the whole spec: kinds, counts, conditions, and adjectives.

mod adjective;
mod attach;
mod builder;
mod cases;
mod chain;
mod counts;
mod folds;
mod glue;
mod graphs;
mod kinds;
mod layout;
mod long;
mod members;
mod names;
mod resolve;
mod state;
mod strings;
mod term;

mod timing;
mod wholes;

use self::layout::Layout;
use crate::model::{Cases, Form, Model, Step};
use crate::syntax::outline::Part;
use gainsay_core::scan::Invalid;

pub fn model(parts: &[Part]) -> Result<Model, Invalid> {
    let Layout { mut builder, counts, clauses, .. } = Layout::of(parts)?;
    let each_clause =
        || clauses.iter().flat_map(|(site, all)| all.iter().map(move |one| (site, *all, one)));
    for (site, siblings, clause) in each_clause() {
        builder.apply_kind(site, siblings, clause)?;
    }
    builder.find_long_numbers(&clauses)?;
    builder.find_counters(&clauses)?;
    for (site, count) in &counts {
        builder.resolve_count(site, count)?;
    }
    for (site, siblings, clause) in each_clause() {
        builder.apply_conditions(site, siblings, clause)?;
    }
    for (site, _, clause) in each_clause() {
        builder.apply_adjectives(site, clause)?;
    }
    builder.settle_graphs();
    // These need to know a variable's whole range, and whether a graph is directed.
    for (site, _, clause) in each_clause() {
        builder.apply_way(site, clause)?;
        builder.apply_appearances(site, clause)?;
    }
    builder.check_bounds()?;
    builder.check_glue()?;
    let mut model = builder.model;
    let is_idle =
        |form: &Form| form.fields.is_empty() && form.guards.is_empty() && form.changes.is_empty();
    for block in &mut model.blocks {
        block.steps.retain(|step| !matches!(step, Step::Line(forms) if is_idle(&forms[0])));
    }
    if let Some(cases) = Cases::find(&model) {
        cases.tighten(&mut model);
        model.cases = Some(cases);
    }
    Ok(model)
}
