//! The scripts that users already have, in their roles: generators, validators, checkers and interactors.

mod checker;
mod convention;
mod generator;
mod interactor;
mod script;
mod validator;

pub use checker::{CheckerProgram, VettedOracle};
pub use convention::Convention;
pub use generator::{GeneratorProgram, SEED};
pub use interactor::InteractorProgram;
pub use script::Script;
pub use validator::ValidatorPrograms;
