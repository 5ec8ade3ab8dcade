//! A user's generator program, which gets a seed among its arguments and prints one input.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gainsay_runner::Request;
use rustc_hash::FxBuildHasher;

use super::script::Script;
use crate::attempt::Care;
use crate::fault::Fault;
use crate::inputs::{Supplier, invalid_generated};

/// Stands for the seed in a generator's arguments.
pub const SEED: &str = "{seed}";
/// Between the clocks of two calls: odd, so that they don't come round soon, and more than a search's own
/// passing of time would cancel.
const SECONDS_APART: u64 = 1009;
/// Eight years, which keeps `time(0)` within 32 bits.
const MOST_SECONDS: u64 = 1 << 28;
/// A generator of few inputs may give one twice by chance.
const MOMENTS_TRIED: u64 = 3;
/// Long enough for the seconds to change, in a language whose clock can't be put ahead.
const CLOCK_TICK: Duration = Duration::from_millis(1050);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habit {
    Seeded,
    /// One seed gives different inputs.
    Unrepeatable,
    /// Every seed gives the same input.
    Constant,
}

pub struct GeneratorProgram {
    script: Script,
    habit: OnceLock<Result<Habit, Fault>>,
    /// A hash of the last input, since a generator whose clock can't be put ahead repeats it for a second.
    latest: AtomicU64,
}

impl GeneratorProgram {
    pub fn new(script: Script) -> Self {
        GeneratorProgram { script, habit: OnceLock::new(), latest: AtomicU64::new(0) }
    }

    fn args(&self, seed: u64) -> Vec<String> {
        let seed = seed.to_string();
        self.script.args.iter().map(|arg| arg.replace(SEED, &seed)).collect()
    }

    fn print(&self, seed: u64, care: Care, cancel: &AtomicBool) -> Result<String, Fault> {
        self.print_at(0, seed, care, cancel)
    }

    /// Each `moment` is another time on the generator's clock.
    fn print_at(
        &self,
        moment: u64,
        seed: u64,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<String, Fault> {
        let clock_shift = (moment.wrapping_mul(SECONDS_APART) % MOST_SECONDS) as u32;
        let (named, args) = (&self.script.named, self.args(seed));
        let request = Request { args: &args, clock_shift, ..named.request(b"", care, cancel) };
        let run = named.run_for_jury(&request, |run| named.has_finished(run))?;
        if !named.has_finished(&run) {
            return Err(named.fault("generator", &run, None));
        }
        String::from_utf8(run.stdout).map_err(|error| {
            invalid_generated("not UTF-8 text", &String::from_utf8_lossy(error.as_bytes()))
        })
    }

    fn learn_habit(&self, seed: u64, cancel: &AtomicBool) -> Result<Habit, Fault> {
        let first = self.print(seed, Care::Thorough, cancel)?;
        if self.print(seed, Care::Quick, cancel)? != first {
            if self.print(seed, Care::Thorough, cancel)? != first {
                // Every fork has its server's addresses. Only a fresh process gets new ones.
                if !self.varies_when_quick(seed, cancel)? {
                    self.script.named.program.leave_fast_path();
                }
                return Ok(Habit::Unrepeatable);
            }
            self.script.named.program.leave_fast_path();
        } else if self.varies_when_quick(seed, cancel)? {
            return Ok(Habit::Unrepeatable);
        }
        // Far seeds too, since some generators grow their sizes slowly with the seed.
        for step in (1..16).chain((4..20).map(|power| 1 << power)) {
            // A failure on another seed is for the search to meet, and to name.
            if self.print(seed.wrapping_add(step), Care::Quick, cancel).as_ref() != Ok(&first) {
                let repeats = step == 1 || self.print(seed, Care::Quick, cancel)? == first;
                return Ok(if repeats { Habit::Seeded } else { Habit::Unrepeatable });
            }
        }
        std::thread::sleep(CLOCK_TICK);
        let is_constant = self.print(seed, Care::Thorough, cancel)? == first;
        Ok(if is_constant { Habit::Constant } else { Habit::Unrepeatable })
    }

    /// Whether one seed gives different inputs at different times, on the fast path.
    fn varies_when_quick(&self, seed: u64, cancel: &AtomicBool) -> Result<bool, Fault> {
        let first = self.print_at(1, seed, Care::Quick, cancel)?;
        for moment in 2..=MOMENTS_TRIED {
            if self.print_at(moment, seed, Care::Quick, cancel)? != first {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn habit(&self, seed: u64, cancel: &AtomicBool) -> Result<Habit, Fault> {
        self.habit.get_or_init(|| self.learn_habit(seed, cancel)).clone()
    }

    fn ignores_its_seed(&self) -> String {
        let Script { named, args, .. } = &self.script;
        let advice = if args.iter().any(|arg| arg.contains(SEED)) {
            "Seed its random numbers with its argument".to_string()
        } else {
            format!("Put {SEED} among its arguments")
        };
        let name = &named.name;
        format!("the generator {name} ignores its seed and prints one input every time. {advice}")
    }
}

impl Supplier for GeneratorProgram {
    fn supply(&self, seed: u64, index: u64, cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        let habit = self.habit.get().cloned().unwrap_or(Ok(Habit::Seeded))?;
        if habit == Habit::Constant && index > 0 {
            return Err(Fault::jury(self.ignores_its_seed()));
        }
        let seed = seed.wrapping_add(index);
        let text = self.print_at(seed, seed, Care::Quick, cancel)?;
        if habit == Habit::Unrepeatable {
            let hash = FxBuildHasher.hash_one(&text);
            if self.latest.swap(hash, Relaxed) == hash && index > 0 {
                return Ok(None);
            }
        }
        Ok(Some(text))
    }

    fn describe(&self, seed: u64, index: u64) -> String {
        format!("seed {}", seed.wrapping_add(index))
    }

    fn flaw(&self, seed: u64, cancel: &AtomicBool) -> Option<String> {
        match self.habit(seed, cancel).ok()? {
            Habit::Seeded => None,
            Habit::Constant => Some(self.ignores_its_seed()),
            Habit::Unrepeatable => Some(format!(
                "the generator {} is not repeatable: two calls with seed {seed} differ. \
                 A failing input is saved itself, since its seed won't make it again",
                self.script.named.name
            )),
        }
    }
}
