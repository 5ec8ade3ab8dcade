//! Users' validator programs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gainsay_runner::{End, Request, Run};

use super::script::{Script, last_words, with_time_to_read};
use crate::fault::Fault;
use crate::inputs::Validator;
use crate::problem::Care;

/// An input is valid if each of them exits with 0 (testlib) or 42 (ICPC).
#[derive(Clone)]
pub struct ValidatorPrograms(pub Vec<Script>);

fn accepts(run: &Run) -> bool {
    matches!(run.end, End::Exited(0 | 42)) && run.thread_crash.is_none()
}

/// A crash is how a failed assertion says no. A broken limit says nothing.
fn has_decided(run: &Run) -> bool {
    matches!(run.end, End::Exited(_) | End::Signalled(_))
}

impl ValidatorPrograms {
    fn first_objection(
        &self,
        text: &[u8],
        is_believed: fn(&Run) -> bool,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        for Script { named, args, accepts_with_zero, has_run } in &self.0 {
            let care = if has_run.load(Relaxed) { Care::Quick } else { Care::Thorough };
            let request = Request { args, ..named.request(text, care, cancel) };
            let request = with_time_to_read(request, text.len());
            let run = named.run_for_jury(&request, is_believed)?;
            has_run.fetch_or(has_decided(&run), Relaxed);
            if !has_decided(&run) {
                return Err(named.fault("validator", &run, Some(&String::from_utf8_lossy(text))));
            }
            if run.end == End::Exited(0) && !accepts_with_zero {
                return Ok(Some(format!("{} exits with 0, and only 42 accepts", named.name)));
            }
            if !accepts(&run) {
                let why = last_words([&run.stderr, &run.stdout]);
                let why = why.or_else(|| Some(format!("it {}", named.breach(&run)?.1)));
                return Ok(Some(format!("{} refuses it: {}", named.name, why.unwrap_or_default())));
            }
        }
        Ok(None)
    }
}

impl Validator for ValidatorPrograms {
    fn objection(&self, text: &[u8], cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        self.first_objection(text, accepts, cancel)
    }

    fn accepts(&self, text: &[u8], cancel: &AtomicBool) -> Result<bool, Fault> {
        Ok(self.first_objection(text, |_| true, cancel)?.is_none())
    }
}
