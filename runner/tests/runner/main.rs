//! Real programs, built and run through the runner's public interface.
#![cfg(target_os = "linux")]

mod building;
mod conventions;
mod fast_path;
mod languages;
mod lifetime;
mod limits;
mod sandbox;
mod variants;
mod workshop;
