//! Users' validator programs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gainsay_runner::{End, Request, Run};

use super::script::{Script, last_words, with_time_to_read};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::inputs::Validator;

/// On an edited input a validator gets this many times its slowest run so far, on top of
/// [`LEAST_PATIENCE`]. One that reads past the end of a cut input often loops.
const PATIENCE_FACTOR: u64 = 10;
const LEAST_PATIENCE: Duration = Duration::from_millis(500);

/// An input is valid if each of them exits with 0 (testlib) or 42 (ICPC).
#[derive(Clone)]
pub struct ValidatorPrograms(pub Vec<Script>);

fn accepts(run: &Run) -> bool {
    matches!(run.end, End::Exited(0 | 42)) && run.thread_crash.is_none()
}

/// A crash is how a failed assertion says no. A broken limit says no only to an edited input.
fn has_decided(run: &Run) -> bool {
    matches!(run.end, End::Exited(_) | End::Signalled(_))
}

impl ValidatorPrograms {
    fn first_objection(
        &self,
        text: &[u8],
        is_edited: bool,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        for Script { named, args, accepts_with_zero, slowest } in &self.0 {
            let known = slowest.load(Relaxed);
            // The first run is a fresh one, so that a hang isn't waited for twice.
            let care = if known > 0 { Care::Quick } else { Care::Thorough };
            let mut request = Request { args, ..named.request(text, care, cancel) };
            if is_edited && known > 0 {
                let patience = LEAST_PATIENCE + Duration::from_micros(PATIENCE_FACTOR * known);
                request.limits.cpu = request.limits.cpu.min(patience);
            }
            let request = with_time_to_read(request, text.len());
            let run = named.run_for_jury(&request, |run| is_edited || accepts(run))?;
            if has_decided(&run) {
                slowest.fetch_max(run.cpu.as_micros() as u64 + 1, Relaxed);
            }
            if !has_decided(&run) && !is_edited {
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
        self.first_objection(text, false, cancel)
    }

    fn accepts(&self, text: &[u8], cancel: &AtomicBool) -> Result<bool, Fault> {
        Ok(self.first_objection(text, true, cancel)?.is_none())
    }
}
