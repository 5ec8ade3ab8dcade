//! What a built-in problem contributes to its judge data and to its package.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::GaveUp;
use gainsay_core::format::Case;
use gainsay_core::statement::Statement;
use gainsay_core::study::{Pace, Study};
use gainsay_harness::data::{Group, Guide};
use gainsay_harness::fault::Fault;

use super::BuiltIn;

/// What a package needs beyond the sources that it is assembled from.
pub struct Export {
    pub title: &'static str,
    /// In Markdown, without the title.
    pub statement: String,
    /// Its modules in the solvers' crate.
    pub solver_modules: &'static [&'static str],
    /// Rust that defines `statement`, `answers` and `objection` for the exported programs.
    pub glue: String,
}

pub trait Setting: Guide {
    /// None, unless the problem has test groups.
    fn groups(&self) -> Vec<Group>;
    fn export(&self) -> Export;
}

pub struct Own<P>(pub Arc<P>);

impl<P: BuiltIn> Guide for Own<P> {
    fn pace(&self) -> Pace {
        P::PACE
    }

    fn study(&self, case: &Case, cancel: &AtomicBool) -> Result<Option<(String, Study)>, Fault> {
        let typed = self.0.statement().parse_case(&case.text);
        let typed = typed
            .map_err(|rule| Fault::on_input(format!("a case is invalid: {rule}"), &case.text))?;
        match self.0.study(&typed, cancel) {
            Ok((line, study)) => {
                let is_small = self.0.is_within_reach(&typed);
                Ok(Some((line.into_owned(), Study { is_small, ..study })))
            }
            Err(GaveUp::OutOfSteps) => Ok(None),
            Err(GaveUp::Cancelled) => Err(Fault::Cancelled),
        }
    }

    fn kind_of_answer(&self, output: &str) -> &'static str {
        P::kind_of_answer(output)
    }
}

impl<P: BuiltIn> Setting for Own<P> {
    fn groups(&self) -> Vec<Group> {
        self.0.groups()
    }

    fn export(&self) -> Export {
        self.0.export()
    }
}
