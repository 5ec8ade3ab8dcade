//! The Linux cell. Gainsay holds a [`Cell`], and its warden runs inside the sandbox.

mod cell;
mod census;
mod confine;
mod entry;
mod namespaces;
mod opens;
mod pipes;
mod relay;
mod running;
mod server;
mod streams;
mod sys;
mod syscalls;
mod warden;
mod wire;

pub use cell::Cell;
pub use relay::{Party, relay};
