//! Tries clauses on the samples, and gives up those that don't hold there or can't be generated.

use std::sync::Arc;

use gainsay_core::format::Format;
use gainsay_core::scan::{Invalid, Strictness};
use gainsay_spec::{Spec, SpecGenerator};

use super::clause::{Clause, Role};
use super::sorts::{Names, Sort};
use super::write::{Written, write};
use super::{contradicted, fill, unchecked};
use crate::claims::Standing;
use crate::layout::Survey;

/// A statement has a few dozen. Finding those at fault takes time by their square.
const MAX_CLAUSES: usize = 150;
/// The earlier numbers that are tried as a string's length.
const MAX_LENGTHS: usize = 8;
/// Each failed search for a case takes a few tenths of a second.
const MAX_FAILED_SEARCHES: usize = 3;

pub struct Drafter<'a> {
    pub names: &'a Names,
    pub survey: &'a Survey<'a>,
    pub samples: &'a [&'a str],
}

pub struct Attempt {
    spec: Spec,
    pub written: Written,
    pub clauses: Vec<Clause>,
    /// What was taken from the samples.
    pub filled: Vec<String>,
}

impl Attempt {
    pub fn generates(&self) -> bool {
        SpecGenerator::new(Arc::new(self.spec.clone())).is_ok()
    }
}

impl Drafter<'_> {
    /// Gives up one clause after another until the spec is sound.
    pub fn settle(&self, mut clauses: Vec<Clause>, caveats: &mut Vec<String>) -> Option<Attempt> {
        let excess = clauses.split_off(clauses.len().min(MAX_CLAUSES));
        caveats.extend(excess.iter().filter_map(|clause| clause.quote.as_deref().map(unchecked)));
        let mut failed_searches = 0;
        loop {
            let (culprit, contradiction) = match self.attempt(&clauses) {
                Err(culprit) => (culprit?, None),
                Ok(attempt) => match self.first_invalid(&attempt) {
                    Some(invalid) => {
                        let is_valid = |count: &usize| self.accepts(&clauses[..*count]);
                        let culprit = (0..clauses.len()).rev().find(is_valid)?;
                        let alone = self.attempt(&clauses[..=culprit]).ok();
                        (
                            culprit,
                            alone.and_then(|alone| self.first_invalid(&alone)).or(Some(invalid)),
                        )
                    }
                    None if attempt.generates() => return Some(attempt),
                    None if failed_searches == MAX_FAILED_SEARCHES => return None,
                    None => {
                        failed_searches += 1;
                        let hardest = (0..clauses.len()).max_by_key(|&index| {
                            let text = clauses[index].text();
                            (clauses[index].role, text.contains(" = "), text.contains(['(', '[']))
                        });
                        (hardest?, None)
                    }
                },
            };
            let Clause { quote, standing, role, .. } = clauses.remove(culprit);
            // A sample shows that the story spoke of something else. Lengths and letters get guessed.
            let is_moot =
                standing == Standing::Aside && (contradiction.is_some() || role <= Role::Range);
            caveats.extend(quote.filter(|_| !is_moot).map(|quote| match contradiction {
                Some((sample, invalid)) => contradicted(self.samples, sample, invalid.line, &quote),
                None => unchecked(&quote),
            }));
        }
    }

    /// Statements often leave it to the story that a string has n letters. If nothing else limits
    /// its length, the one earlier number that is its length in all samples is taken for it.
    pub fn with_lengths(&self, mut clauses: Vec<Clause>) -> Vec<Clause> {
        let lines = &self.names.layout.lines;
        for (index, line) in lines.iter().enumerate().filter(|_| !self.samples.is_empty()) {
            for variable in line
                .variables()
                .filter(|v| v.list.is_none() && self.names.sort(index, &v.name) == Sort::Text)
            {
                let is_about_length = |clause: &Clause| {
                    (clause.role == Role::Length && clause.subject == variable.name)
                        || clause.text().contains(&format!("|{}|", variable.name))
                };
                let numbers = lines[..=index]
                    .iter()
                    .filter(|line| line.repeat.is_none())
                    .flat_map(|line| line.variables());
                let lengths = numbers.filter(|number| {
                    number.list.is_none()
                        && Some(number.name.as_str()) != self.names.layout.case_count()
                });
                let lengths = lengths.map(|number| {
                    Clause::said_of(index, Role::Length, &variable.name, number.name.clone())
                });
                if !clauses.iter().any(is_about_length)
                    && self.survey.seen(index, &variable.name).tokens.len() > 1
                {
                    let fitting: Vec<Clause> = lengths
                        .take(MAX_LENGTHS)
                        .filter(|length| self.accepts(std::slice::from_ref(length)))
                        .collect();
                    clauses.extend(<[Clause; 1]>::try_from(fitting).into_iter().flatten());
                }
            }
        }
        clauses
    }

    pub fn accepts(&self, clauses: &[Clause]) -> bool {
        self.attempt(clauses).is_ok_and(|attempt| self.first_invalid(&attempt).is_none())
    }

    pub fn first_invalid(&self, attempt: &Attempt) -> Option<(usize, Invalid)> {
        let invalid =
            |sample: &&str| attempt.spec.read(sample.as_bytes(), Strictness::Forgiving).err();
        self.samples.iter().enumerate().find_map(|(index, sample)| Some((index, invalid(sample)?)))
    }

    /// Parses the clauses, with guesses for what they leave open. The error is the clause at fault.
    pub fn attempt(&self, given: &[Clause]) -> Result<Attempt, Option<usize>> {
        let (filled, mut guesses): (Vec<_>, Vec<_>) =
            fill::sorts(self.names, self.survey, given).into_iter().unzip();
        let mut clauses = [given, &filled].concat();
        loop {
            let needs_grid = || given.iter().position(|clause| clause.is_by_row == Some(false));
            let written = write(self.names, &clauses).ok_or_else(needs_grid)?;
            let invalid = match Spec::parse(&written.text) {
                Ok(spec) => {
                    let (clauses, filled) =
                        (given.to_vec(), guesses.into_iter().flatten().collect());
                    return Ok(Attempt { spec, written, clauses, filled });
                }
                Err(invalid) => invalid,
            };
            let line = written.rows.iter().position(|&row| row == invalid.line);
            match line.and_then(|line| fill::bound(self, given, line, &invalid.rule)) {
                Some((bound, guess)) if !clauses.contains(&bound) => {
                    clauses.push(bound);
                    guesses.push(guess);
                }
                _ => {
                    let on_line = || {
                        written
                            .places
                            .iter()
                            .filter(|place| place.0 == invalid.line && place.2 < given.len())
                    };
                    let place = on_line()
                        .rfind(|place| place.1 <= invalid.column)
                        .or(on_line().next_back());
                    let length = || {
                        given
                            .iter()
                            .position(|clause| clause.line == line && clause.role == Role::Length)
                    };
                    return Err(place.map(|place| place.2).or_else(length));
                }
            }
        }
    }
}
