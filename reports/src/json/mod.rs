//! What `--json` prints. Scripts rely on these keys: add to them, and rename none.

mod campaigns;
mod data;
mod solutions;

pub use campaigns::{campaigns, replay};
pub use data::{added, made, score};
pub use solutions::solutions;
