//! Reads what compilers, sanitizers and dying programs say.

pub mod hints;
pub mod machine;
pub mod runtime;
pub mod undefined;
pub mod warnings;
