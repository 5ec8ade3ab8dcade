//! Reading users' files.

use std::path::Path;

use anyhow::{Result, anyhow};
use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_harness::inputs::Inputs;

use crate::options::interrupt;

/// The file, or standard input where there is none or it is `-`.
pub fn read(path: Option<&Path>) -> Result<Vec<u8>> {
    Ok(gainsay_core::files::read(path.unwrap_or(Path::new("-")))?)
}

pub fn name(path: Option<&Path>) -> String {
    path.map_or("standard input".to_string(), |path| path.display().to_string())
}

/// A valid input, whatever its layout.
pub fn read_input(inputs: &Inputs, path: Option<&Path>) -> Result<Input> {
    let reading = inputs.read(&read(path)?, Strictness::Forgiving, interrupt())?;
    reading.map_err(|rule| anyhow!("{}: {rule}", name(path)))
}
