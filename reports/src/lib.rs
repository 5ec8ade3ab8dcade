//! Results as one self-contained HTML page, as JUnit XML and as CSV. Knows no problem.

pub mod chart;
pub mod document;
pub mod excerpt;
mod render;
mod sheet;

pub use render::{RenderError, html, junit};
pub use sheet::csv;
