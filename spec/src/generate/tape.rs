//! Cases as tapes for the shrinker: the source that builds a case from one, and its inverse.
//!
//! Both answer the questions of the same walk, so the order on a tape is defined there alone.

use gainsay_core::choices::{Choices, CountMark, Tape};

use super::source::{Ask, Remedy, ValueSource};
use crate::model::read::notes::Transcript;
use crate::model::{Id, Model};
use crate::plan::{Plan, Role};

/// Takes each value as the tape has it, and marks counts and pointers for the shrinker.
pub struct Taped<'a> {
    plan: &'a Plan,
    marks: Vec<Option<CountMark>>,
}

impl<'a> Taped<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Taped { plan, marks: vec![None; plan.rules.len()] }
    }
}

impl ValueSource for Taped<'_> {
    const REMEDY: Remedy = Remedy::Repair;

    fn pick(&mut self, choices: &mut Choices, Ask { id, lo, hi, .. }: Ask) -> Option<i64> {
        let rule = &self.plan.rules[id];
        if rule.role == Role::Size {
            let (value, mark) = choices.count(lo, hi);
            self.marks[id] = Some(mark);
            return Some(value);
        }
        Some(match rule.pointer.and_then(|(size, first)| Some((self.marks[size]?, first))) {
            Some((mark, first)) => choices.pointer(mark, first, lo, hi),
            None => choices.pick(lo, hi),
        })
    }

    fn mark(&self, id: Id) -> Option<CountMark> {
        self.marks[id]
    }
}

/// Answers from a case that has been read, and writes each answer on a tape.
pub struct Encoder<'a> {
    model: &'a Model,
    values: Vec<std::vec::IntoIter<i64>>,
    forms: std::vec::IntoIter<usize>,
    places: std::vec::IntoIter<u32>,
    pub tape: Tape,
}

impl<'a> Encoder<'a> {
    pub fn new(model: &'a Model, Transcript { values, forms, places }: Transcript) -> Self {
        let values = values.into_iter().map(Vec::into_iter).collect();
        let (forms, places) = (forms.into_iter(), places.into_iter());
        Encoder { model, values, forms, places, tape: Tape::new() }
    }
}

impl ValueSource for Encoder<'_> {
    const REMEDY: Remedy = Remedy::Repair;

    fn pick(&mut self, _: &mut Choices, Ask { id, lo, hi, unit }: Ask) -> Option<i64> {
        let value = self.values[id].next()?;
        let picked = match self.model.variables[id].kind.options() {
            Some(options) => options.binary_search(&value).ok()? as i64,
            None => value / unit,
        };
        self.tape.push(picked);
        (lo..=hi).contains(&picked).then_some(picked)
    }

    fn key(&mut self, choices: &mut Choices, ask: Ask) -> Option<i64> {
        self.pick(choices, ask)
    }

    fn form(&mut self, _: &mut Choices, forms: usize) -> usize {
        let form = self.forms.next().unwrap_or(0).min(forms - 1);
        self.tape.push(form as i64);
        form
    }

    fn places(&mut self, _: &mut Choices, _: Id, least: u32, most: u32) -> u32 {
        let places = self.places.next().unwrap_or(0).clamp(least, most);
        self.tape.push(places.into());
        places
    }
}
