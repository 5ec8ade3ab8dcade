//! Real programs, built and run through the runner's public interface.
#![cfg(target_os = "linux")]

mod building;
mod conventions;
mod dialogues;
mod fast_path;
mod files;
mod languages;
mod lifetime;
mod limits;
mod rewinding;
mod sandbox;
mod traces;
mod variants;
mod workshop;
