//! A source's place in a search: its share of the allowance, and what runs its inputs.

use std::time::Duration;

use super::source::Source;
use crate::candidate::Candidate;

/// A first turn is brief, so that every lane has had one within a blink. Each next is twice as long.
const FIRST_TURN: Duration = Duration::from_millis(12);
/// Workers wait for each other at the end of a turn, which costs little once turns are this long.
const LONGEST_TURN: Duration = Duration::from_millis(400);
/// A lane is dropped after this many turns in a row that ran nothing. A generator program's sizes
/// vary, so one such turn says little.
const MAX_IDLE_TURNS: u32 = 8;

/// Something that is built while the search goes on, such as a checked build.
pub trait Pending: Sync {
    /// `None` until it is known whether it can be had.
    fn is_available(&self) -> Option<bool>;
}

pub struct Lane<'a> {
    pub source: Box<dyn Source<'a> + 'a>,
    /// Its share of the allowance, against the other lanes'.
    pub weight: f64,
    /// How many usual cases one of its own counts as, where the allowance is in cases.
    pub case_cost: f64,
    /// How many cases it gets even when the allowance is spent.
    pub owed: u64,
    /// Runs the inputs in place of the search's candidate. Only undefined behaviour counts there.
    pub checked: Option<&'a dyn Candidate>,
    /// What it can't start without.
    pub awaits: Option<&'a dyn Pending>,
    /// Seconds, or cases where the allowance is in cases.
    pub(super) spent: f64,
    pub(super) cases: u64,
    turns: u32,
    idle_turns: u32,
}

impl<'a> Lane<'a> {
    pub fn new(source: impl Source<'a> + 'a) -> Self {
        Lane {
            source: Box::new(source),
            weight: 1.0,
            case_cost: 1.0,
            owed: 0,
            checked: None,
            awaits: None,
            spent: 0.0,
            cases: 0,
            turns: 0,
            idle_turns: 0,
        }
    }

    pub fn weighing(self, weight: f64) -> Self {
        Lane { weight, ..self }
    }

    pub fn costing(self, case_cost: f64) -> Self {
        Lane { case_cost, ..self }
    }

    pub fn owing(self, owed: u64) -> Self {
        Lane { owed, ..self }
    }

    pub fn awaiting(self, pending: &'a dyn Pending) -> Self {
        Lane { awaits: Some(pending), ..self }
    }

    pub(super) fn is_live(&self) -> bool {
        self.idle_turns < MAX_IDLE_TURNS
            && !self.source.is_exhausted()
            && self.awaits.is_none_or(|pending| pending.is_available() != Some(false))
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.awaits.is_some_and(|pending| pending.is_available().is_none())
    }

    pub(super) fn debt(&self) -> u64 {
        self.owed.saturating_sub(self.cases)
    }

    pub(super) fn turn_length(&self) -> Duration {
        FIRST_TURN.mul_f64(self.weight * f64::from(1 << self.turns.min(8))).min(LONGEST_TURN)
    }

    pub(super) fn end_turn(&mut self, cost: f64, has_run: bool) {
        self.spent += cost / self.weight;
        self.turns += 1;
        self.idle_turns = if has_run { 0 } else { self.idle_turns + 1 };
    }

    pub(super) fn close(&mut self) {
        self.idle_turns = MAX_IDLE_TURNS;
    }
}
