//! What `--json` prints. Scripts rely on these keys: add to them, and rename none.

mod campaigns;
mod solutions;

pub use campaigns::{campaigns, replay};
pub use solutions::solutions;
