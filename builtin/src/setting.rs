//! What a built-in problem contributes to its judge data and to its package.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::GaveUp;
use gainsay_core::format::Case;
use gainsay_core::statement::Statement;
use gainsay_core::study::{Study, Tuning};
use gainsay_harness::data::{Group, Guide};
use gainsay_harness::fault::Fault;
use gainsay_packages::task::{Export, Setting};

use crate::problem::BuiltIn;

pub struct BuiltInSetting<P>(pub Arc<P>);

impl<P: BuiltIn> Guide for BuiltInSetting<P> {
    fn tuning(&self) -> Tuning {
        P::TUNING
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

impl<P: BuiltIn> Setting for BuiltInSetting<P> {
    fn groups(&self) -> Vec<Group> {
        self.0.groups()
    }

    fn export(&self) -> Export {
        self.0.export()
    }
}
