//! A problem as the harness sees it.

use std::sync::Arc;

use crate::candidate::Candidate;
use crate::inputs::Inputs;
use crate::judge::Judge;
use crate::programs::Runnable;
use crate::reference::Reference;

#[derive(Clone)]
pub struct Problem {
    /// Also names the problem's folder of fixtures.
    pub name: String,
    /// Whatever else a fixture's meaning depends on, such as the Tetris rules. Often empty.
    pub rules: String,
    pub inputs: Inputs,
    /// What solutions and mistakes are held against.
    pub reference: Arc<dyn Reference>,
    /// A folder's accepted solutions. They answer beyond the reference, and can outvote it.
    pub accepted: Vec<Runnable>,
    pub judge: Arc<dyn Judge>,
    pub mistakes: Arc<[Mistake]>,
}

impl Problem {
    pub fn new(
        name: &str,
        inputs: Inputs,
        reference: Box<dyn Reference>,
        judge: Box<dyn Judge>,
    ) -> Self {
        Problem {
            name: name.to_string(),
            rules: String::new(),
            inputs,
            reference: reference.into(),
            accepted: Vec::new(),
            judge: judge.into(),
            mistakes: Arc::default(),
        }
    }
}

/// A catalogued wrong solver.
pub struct Mistake {
    pub name: &'static str,
    /// Completes "behaves as if".
    pub behaviour: &'static str,
    pub candidate: Box<dyn Candidate>,
}
