//! Makes a spec that parses, accepts the samples and generates, and says what it had to leave out.

mod clause;
mod conditions;
mod edges;
mod fill;
mod groups;
mod resolve;
mod sorts;
mod traits;
mod translate;
mod write;

use std::sync::Arc;

use gainsay_core::format::Format;
use gainsay_core::scan::{Invalid, Strictness};
use gainsay_spec::{Spec, SpecGenerator};

pub use self::clause::{Clause, Role};
pub use self::fill::range;
pub use self::sorts::{Names, Sort};
use self::write::{Written, write};
use crate::claims::Findings;
use crate::layout::{Layout, Mismatch, Survey};
use crate::syntax::printable;

/// How the comments begin that say what a spec lacks.
const UNCHECKED: &str = "Unchecked";
pub const GUESSED: &str = "Guessed";
const CONTRADICTED: &str = "Contradicted";
/// A statement has a few dozen. Finding those at fault takes time by their square.
const MAX_CLAUSES: usize = 150;
/// The earlier numbers that are tried as a string's length.
const MAX_LENGTHS: usize = 8;
/// Each failed search for a case takes a few tenths of a second.
const MAX_FAILED_SEARCHES: usize = 3;

/// A spec that accepts its samples and can generate.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Its source ends with the caveats, as comments.
    pub spec: Spec,
}

impl Draft {
    /// Whether every constraint was understood, and nothing guessed.
    pub fn is_whole(&self) -> bool {
        caveats(self.spec.source()).is_empty()
    }
}

/// What a spec's comments say that it leaves unchecked or only guesses.
pub fn caveats(spec: &str) -> Vec<String> {
    let comments = spec.lines().filter_map(|line| line.trim().strip_prefix("# "));
    let is_caveat = |comment: &&str| {
        [UNCHECKED, GUESSED, CONTRADICTED].iter().any(|word| comment.starts_with(word))
    };
    comments.filter(is_caveat).map(String::from).collect()
}

pub fn unchecked(quote: &str) -> String {
    format!("{UNCHECKED}: {quote}")
}

fn contradicted(samples: &[&str], sample: usize, line: usize, quote: &str) -> String {
    let text = printable(samples[sample].lines().nth(line.saturating_sub(1)).unwrap_or_default());
    format!("{CONTRADICTED} by line {line} of sample {}, `{text}`: {quote}", sample + 1)
}

/// The error says where a sample leaves the layout, if that is the cause.
pub fn of_statement(
    layout: Layout,
    findings: &Findings,
    samples: &[&str],
) -> Result<Draft, Option<String>> {
    let survey = match Survey::of(&layout, samples) {
        Ok(survey) => survey,
        Err(Mismatch { sample, line }) => {
            let format =
                write(&Names::new(layout, &Survey::default(), findings), &[]).ok_or(None)?.text;
            let format =
                format!("the format, read as `{}`", printable(&format.trim().replace('\n', " / ")));
            return Err(Some(contradicted(samples, sample, line, &format)));
        }
    };
    let names = Names::new(layout, &survey, findings);
    let (clauses, unread) = translate::translate(&names, findings);
    let mut caveats: Vec<String> =
        findings.unread.iter().chain(&unread).map(|quote| unchecked(quote)).collect();
    let drafter = Drafter { names: &names, survey: &survey, samples };
    let settled = drafter.settle(drafter.with_lengths(clauses), &mut caveats).ok_or(None)?;
    // Single values can't be what a hint speaks of.
    let has_lists = names.layout.lines.iter().enumerate().any(|(index, line)| {
        line.repeat.is_some()
            || line
                .variables()
                .any(|v| v.list.is_some() && names.sort(index, &v.name) != Sort::Text)
    });
    let open = findings.hints.iter().filter(|hint| {
        has_lists && !hint.marks.iter().any(|mark| settled.written.text.contains(mark))
    });
    caveats.extend(open.map(|hint| unchecked(&hint.quote)));
    let source = if samples.is_empty() { "" } else { " from the samples" };
    caveats.extend(
        (!settled.guesses.is_empty())
            .then(|| format!("{GUESSED}{source}: {}", settled.guesses.join(", "))),
    );
    with_caveats(settled.written.text, caveats).ok_or(None)
}

pub fn with_caveats(mut text: String, caveats: Vec<String>) -> Option<Draft> {
    /// What a spec's size leaves room for.
    const MOST: usize = 60;
    let mut said = Vec::new();
    for caveat in caveats {
        if !said.contains(&caveat) {
            said.push(caveat);
        }
    }
    text.extend(said.iter().take(MOST).map(|caveat| format!("# {caveat}\n")));
    if said.len() > MOST {
        text += &format!("# {UNCHECKED}: {} more sentences\n", said.len() - MOST);
    }
    Some(Draft { spec: Spec::parse(&text).ok()? })
}

pub struct Drafter<'a> {
    pub names: &'a Names,
    pub survey: &'a Survey<'a>,
    pub samples: &'a [&'a str],
}

pub struct Attempt {
    spec: Spec,
    pub written: Written,
    guesses: Vec<String>,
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
                    None if SpecGenerator::new(Arc::new(attempt.spec.clone())).is_ok() => {
                        return Some(attempt);
                    }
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
            caveats.extend(clauses.remove(culprit).quote.map(|quote| match contradiction {
                Some((sample, invalid)) => contradicted(self.samples, sample, invalid.line, &quote),
                None => unchecked(&quote),
            }));
        }
    }

    /// Statements often leave it to the story that a string has n letters. If nothing else limits
    /// its length, the one earlier number that is its length in all samples is taken for it.
    fn with_lengths(&self, mut clauses: Vec<Clause>) -> Vec<Clause> {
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

    fn first_invalid(&self, attempt: &Attempt) -> Option<(usize, Invalid)> {
        let invalid =
            |sample: &&str| attempt.spec.read(sample.as_bytes(), Strictness::Forgiving).err();
        self.samples.iter().enumerate().find_map(|(index, sample)| Some((index, invalid(sample)?)))
    }

    /// Parses the clauses, with guesses for what they leave open. The error is the clause at fault.
    fn attempt(&self, given: &[Clause]) -> Result<Attempt, Option<usize>> {
        let (filled, mut guesses): (Vec<_>, Vec<_>) =
            fill::sorts(self.names, self.survey, given).into_iter().unzip();
        let mut clauses = [given, &filled].concat();
        loop {
            let needs_grid = || given.iter().position(|clause| clause.is_by_row == Some(false));
            let written = write(self.names, &clauses).ok_or_else(needs_grid)?;
            let invalid = match Spec::parse(&written.text) {
                Ok(spec) => return Ok(Attempt { spec, written, guesses }),
                Err(invalid) => invalid,
            };
            let line = written.rows.iter().position(|&row| row == invalid.line);
            match line.and_then(|line| fill::bound(self.survey, line, &invalid.rule)) {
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
