//! Judge data for a problem that is open: `make` chooses tests and exports them as a package,
//! `score` audits tests that exist, and `add` adds those that they lack. The choice itself is
//! [`gainsay_harness::data`]'s.

mod add;
mod credits;
mod export;
mod filing;
mod groups;
mod make;
mod manifest;
mod originals;
mod own;
mod programs;
mod score;
mod setup;
mod timing;
mod validators;

pub use add::{Added, add};
pub use make::{Made, make};
pub use manifest::{LimitEntry, Manifest, MutantsEntry, RecordEntry};
pub use score::{Scored, read_tests, score};
pub use setup::{Options, Setup, survives};
pub use timing::Timing;
