//! What a statement's sentences say of the input.

mod comparison;
mod constraints;
mod counts;
mod cues;
mod description;
mod fact;
mod graph;
mod guesses;
mod letters;
mod predicate;
mod quality;
mod scope;
mod state;
mod statement;
mod story;
mod subject;
mod together;

pub use self::description::{Description, describe};
pub use self::fact::{Claim, Fact, Findings, Kind, Limits, Standing, Trait};
pub use self::state::{Effect, Need};
pub use self::subject::{GRID, STRING};
