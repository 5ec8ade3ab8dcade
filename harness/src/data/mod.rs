//! Judge data for any problem: choosing tests by what they catch, and scoring anyone's tests.
//!
//! `gather` fills a `pool` with cases and their `features`, among them the `mutants` that each
//! kills. `draft` fills files with the cases that cover the most. `harden` runs the wrong solutions
//! on those files and `hunt`s for any that pass, and `confirm` holds the answers against the oracle.
//! All work is counted and none is timed, so results repeat.

mod confirm;
mod draft;
mod draw;
mod edits;
mod features;
mod gaps;
mod gather;
mod harden;
mod hunt;
mod kills;
mod lanes;
mod limits;
mod mutable;
mod mutants;
mod pool;
mod score;
mod selection;
mod setter;
mod special;
#[cfg(test)]
mod tests;
mod tier;
mod worst;

pub use confirm::Confirmation;
pub use gaps::{Gap, MutantScore, Unreached};
pub use harden::{Data, DataFile};
pub use hunt::Hunt;
pub use kills::{Mark, Record};
pub use limits::Limit;
pub use mutable::{Change, Coverage, Mutable, Mutant, Mutants};
pub use mutants::MutantTally;
pub use pool::Pool;
pub use score::{Duplicate, FileScore, GivenFile, NewTest, Score};
pub use selection::Selection;
pub use setter::{Accepted, Clock, Group, GroupRule, Guide, Setter, Solution};
pub use special::{OwnTest, Plan};
pub use tier::Tier;
