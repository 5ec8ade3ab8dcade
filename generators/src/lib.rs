//! The source of choices, the generators and their profiles.

pub mod choices;
pub mod generator;
pub mod odometer;
pub mod pawns;
pub mod spec;
pub mod tetris;
