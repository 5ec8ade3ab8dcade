//! A package's tests with all that makes, validates, judges and grades them.

mod arguments;
pub(crate) mod build;
pub(crate) mod calls;
pub(crate) mod grade;
pub(crate) mod judges;
pub(crate) mod load;
mod run;
pub(crate) mod validators;

pub use grade::GroupGrade;
pub use run::{Entrant, Suite};
