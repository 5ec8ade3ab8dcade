//! Writes one case by walking a spec's lines and repeats with values from a [`ValueSource`].

mod arrange;
mod edges;
mod line;
mod list;
mod narrowing;
mod planning;
mod remedy;
mod sieve;
mod steps;
mod symbols;
mod value;
mod walker;
mod wiring;

use std::cell::RefCell;

use gainsay_core::choices::Choices;
use gainsay_core::format::Case;
use rustc_hash::FxHashSet;

pub use self::remedy::GUARD_WORK;
use self::walker::{Buffers, Outcome, Planned, Walker};
pub use self::walker::{DeadEnd, MAX_CASE_BYTES};
use super::source::ValueSource;
use crate::model::Model;
use crate::plan::Plan;

/// A thread keeps its buffers between cases only if they were no larger than this.
const KEPT_BYTES: usize = 4 << 20;

thread_local! {
    static STATE: RefCell<Buffers> = RefCell::default();
}

/// One try at a case, and the work that it took.
pub fn walk(
    model: &Model,
    plan: &Plan,
    source: &mut impl ValueSource,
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
        state.planned.iter_mut().for_each(Planned::clear);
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
            *state = Buffers::default();
        }
        (outcome, work)
    })
}
