//! Turns the syntax of a spec into its model.

mod adjective;
mod cases;
mod constrain;
mod declare;
mod resolve;
mod timing;

pub use declare::model;
