//! What a built-in problem must provide, in its own types.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::format::Input;
use gainsay_core::generator::Generator;
use gainsay_core::statement::Statement;
use gainsay_core::study::{Study, Tuning};
use gainsay_harness::data::Group;
use gainsay_harness::explain::{Picture, RuleSet};
use gainsay_harness::programs::Runnable;
use gainsay_packages::task::Export;
use gainsay_solvers::mistakes::Mistake;

/// One case's line of output.
pub type Line = Cow<'static, str>;

pub type CaseOf<P> = <<P as BuiltIn>::Statement as Statement>::Case;

/// A rule that the solver's answers must obey, and how they broke it.
pub struct Violation {
    pub rule: &'static str,
    pub detail: String,
}

pub trait BuiltIn: Send + Sync + 'static {
    type Statement: Statement + Clone + Send + Sync + 'static;

    const NAME: &'static str;
    const MISTAKES: &'static [Mistake<Self::Statement>];
    /// What summaries call the oracle for cases beyond the naive one's reach.
    const SECOND_ORACLE: &'static str;
    const TUNING: Tuning;

    fn statement(&self) -> &Self::Statement;
    fn generator(&self) -> Arc<dyn Generator>;
    /// Whatever of the problem is data, as text.
    fn rules(&self) -> String;
    /// Sorts a line of output into the few kinds whose mix a summary shows.
    fn kind_of_answer(line: &str) -> &'static str;

    fn solve(&self, case: &CaseOf<Self>, budget: &mut Budget) -> Result<Line, GaveUp>;
    fn explain(&self, case: &CaseOf<Self>) -> Result<String, GaveUp>;
    fn picture(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Option<Picture>;

    /// The rules in force, if they can be chosen.
    fn variant(&self) -> Option<RuleSet> {
        None
    }
    /// Other rules that explain a solution's answers.
    fn fitting_variant(&self, _: &Runnable, _: &Input, _: &AtomicBool) -> Option<RuleSet> {
        None
    }

    fn is_within_reach(&self, case: &CaseOf<Self>) -> bool;
    fn naive_oracle(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Result<Line, GaveUp>;
    fn second_oracle(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Result<Line, GaveUp>;

    /// Checks the solver against itself, on a case beyond the naive oracle's reach.
    fn audit(&self, case: &CaseOf<Self>, budget: &mut Budget) -> Result<Option<Violation>, GaveUp>;

    /// The case's answer, and what it asks of a solution.
    fn study(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Result<(Line, Study), GaveUp>;
    fn groups(&self) -> Vec<Group> {
        Vec::new()
    }
    fn export(&self) -> Export;
}
