//! Judge data for a problem that is open: `make` chooses tests and exports them as a package, and
//! `score` audits tests that exist. The choice itself is [`gainsay_harness::data`]'s.

mod export;
mod groups;
mod make;
mod manifest;
mod programs;
mod score;
mod setup;
mod timing;

pub use make::{Made, make};
pub use manifest::{LimitEntry, Manifest, RecordEntry};
pub use score::{Scored, read_tests, score};
pub use setup::{Options, Setup, survives};
pub use timing::Timing;
