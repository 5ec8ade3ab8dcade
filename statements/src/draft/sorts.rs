//! Decides which names are strings, words or decimals, from the sentences and the samples.

use std::collections::HashMap;

use crate::claims::{Fact, Findings, Standing, Trait};
use crate::layout::{Field, Layout, Survey, Variable};
use crate::syntax::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Integer,
    Decimal,
    /// One of a set of words or characters.
    Word,
    Text,
}

/// The layout with the sort of each of its names.
pub struct Names {
    pub layout: Layout,
    sorts: HashMap<(usize, String), Sort>,
}

impl Names {
    pub fn new(mut layout: Layout, survey: &Survey, findings: &Findings) -> Names {
        let mut sorts = HashMap::new();
        for index in 0..layout.lines.len() {
            let line = &mut layout.lines[index];
            let mut words = None;
            for field in &mut line.fields {
                let Field::Variable(variable) = field else { continue };
                let seen = survey.seen(index, &variable.name);
                variable.is_glued =
                    variable.list.is_some() && seen.is_glued.unwrap_or(variable.is_glued);
                let depth =
                    usize::from(line.repeat.is_some()) + usize::from(variable.list.is_some());
                let sort = match variable.is_glued {
                    true => Sort::Text,
                    false => sort(variable, depth, &seen.tokens, findings),
                };
                if sort == Sort::Text && !variable.is_glued && line.repeat.is_none() {
                    words = variable.list.take();
                }
                sorts.insert((index, variable.name.clone()), sort);
            }
            // A list of strings is a repeat on one line.
            if let Some(words) = words {
                let repeat = layout.add_repeat(words);
                (layout.lines[index].repeat, layout.lines[index].is_inline) = (Some(repeat), true);
            }
        }
        Names { layout, sorts }
    }

    pub fn sort(&self, line: usize, name: &str) -> Sort {
        self.sorts.get(&(line, name.to_string())).copied().unwrap_or(Sort::Integer)
    }
}

/// `depth` is the number of subscripts that name one token.
fn sort(variable: &Variable, depth: usize, tokens: &[&str], findings: &Findings) -> Sort {
    let (name, is_list) = (variable.name.as_str(), variable.list.is_some());
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let is_integer = |token: &&str| {
        let digits = token.strip_prefix('-').unwrap_or(token);
        is_digits(digits) && (*token == "0" || !digits.starts_with('0'))
    };
    let is_decimal = |token: &&str| {
        let parts = token.trim_start_matches('-').split_once('.');
        is_integer(token)
            || parts.is_some_and(|(whole, places)| is_digits(whole) && is_digits(places))
    };
    let are_integers = tokens.iter().all(is_integer);
    let mut said = Vec::new();
    for claim in &findings.claims {
        for fact in &claim.facts {
            let Fact::Has(subjects, found) = fact else { continue };
            for subject in subjects {
                let is_own = |base: &str| {
                    name == base
                        || name.strip_prefix(base).is_some_and(|rest| rest.starts_with('_'))
                };
                let is_letter = matches!(subject, Term::Name(base, subscripts) if subscripts.len() > depth && base == name);
                // `a permutation consisting of 1, …, n` in a story makes no strings of numbers.
                let is_doubtful = claim.standing == Standing::Aside && is_list && are_integers;
                let is_meant = subject.base().is_some_and(is_own) && !is_doubtful;
                said.extend(is_meant.then_some((found, is_letter)));
            }
        }
    }
    let says =
        |test: fn(&Trait) -> bool| said.iter().any(|(found, is_letter)| test(found) && !is_letter);
    let is_spelled = said.iter().any(|(found, is_letter)| {
        *is_letter && matches!(found, Trait::OneOf(_) | Trait::Alphabet(_))
    });
    let are_numbers = said.iter().any(|(found, ..)| matches!(found, Trait::OneOf(options) if options.iter().all(|o| is_integer(&o.as_str()))));
    let is_short = tokens.iter().all(|token| token.len() == 1);
    match () {
        () if says(|found| matches!(found, Trait::OneOf(_)))
            && !is_spelled
            && (is_short
                || !says(|found| *found == Trait::Text)
                || says(
                    |found| matches!(found, Trait::OneOf(options) if options.iter().any(|o| o.len() > 1)),
                )) =>
        {
            if are_numbers {
                Sort::Integer
            } else {
                Sort::Word
            }
        }
        () if says(|found| *found == Trait::Character) && is_short => Sort::Word,
        () if is_spelled || says(|found| matches!(found, Trait::Text | Trait::Alphabet(_))) => {
            Sort::Text
        }
        () if says(|found| matches!(found, Trait::Real | Trait::Decimals { .. })) => Sort::Decimal,
        () if are_integers => Sort::Integer,
        () if tokens.iter().all(is_decimal) => Sort::Decimal,
        () if is_short => Sort::Word,
        () => Sort::Text,
    }
}
