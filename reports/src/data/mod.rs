//! The results of `data` and `score`.

mod kills;
mod made;
mod score;

pub use made::made;
pub use score::{added, score};
