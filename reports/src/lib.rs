//! Results in words. Each kind of result becomes one [`Document`], which is rendered as terminal
//! text, a page, JUnit XML or CSV. [`json`] has the same results for scripts.

pub mod campaigns;
mod chart;
pub mod data;
pub mod document;
pub mod evidence;
pub mod excerpt;
pub mod file;
pub mod json;
mod markup;
mod sheet;
pub mod solutions;
pub mod terminal;

pub use document::Document;
pub use markup::{RenderError, html, junit};
pub use sheet::csv;
