//! Works out the structure of an input from its text, with only a validator to ask.
//!
//! `infer` finds templates that fit the lines, `template` turns each into a `tree` of lists tied to
//! their counts, and `repair` deletes items from it. Every guess may be wrong: the validator decides.

pub(crate) mod count;
mod graph;
mod infer;
pub(crate) mod mutate;
pub(crate) mod repair;
mod template;
pub(crate) mod tree;
mod variations;

use rustc_hash::FxHashSet;

use count::counts;
use template::{Line, Step, Tail, Token};
use tree::Group;
pub use variations::Variations;

/// Inputs up to this many bytes are cheap enough to try many guesses on.
pub(crate) const SMALL: usize = 600;
const TEMPLATES: usize = 12;
/// A guess is tested on this many of its counts, with this many repairs each.
const TESTED_COUNTS: usize = 5;
const TESTED_REPAIRS: usize = 10;
/// Asking the validator where cases end takes a run for each line.
const MAX_ASKED_LINES: usize = 20_000;

/// Whether a text is a valid input.
pub(crate) type IsValid<'a, E> = &'a mut dyn FnMut(&str) -> Result<bool, E>;

/// Trees of a valid text, the best first. There is always one.
pub(crate) fn structures<E>(text: &str, is_valid: IsValid<E>) -> Result<Vec<Group>, E> {
    let mut lines: Vec<Line> =
        text.lines().map(|line| line.split_whitespace().map(Token::new).collect()).collect();
    let any_lines =
        [Step::Repeat { times: None, span: 1 }, Step::Line { head: 0, tail: Tail::Anything }];
    let tidy = template::build(&lines, &any_lines).text();
    if tidy != text && !is_valid(&tidy)? {
        // The spaces matter, as in a maze, so a line that isn't of numbers is one word.
        for (line, whole) in lines.iter_mut().zip(text.lines()) {
            let words: Vec<&str> = line.iter().map(|token| token.text).collect();
            if words.join(" ") != whole || line.iter().any(|token| token.value.is_none()) {
                *line = vec![Token::new(whole)];
            }
        }
    }
    let mut tested: Vec<(usize, Group)> = Vec::new();
    let mut has_sound = false;
    for steps in infer::templates(&lines, TEMPLATES) {
        let tree = template::build(&lines, &steps);
        let (mut passed, mut failed) = (0, 0);
        if !has_sound {
            (passed, failed) = test(&tree, is_valid)?;
            has_sound = passed > 0 && failed == 0;
        }
        tested.push((if passed > 0 { TESTED_COUNTS + passed - failed } else { 0 }, tree));
        if has_sound && text.len() > SMALL {
            break;
        }
    }
    if tested.iter().all(|(score, _)| *score == 0)
        && let Some(ends) = case_ends(text, &lines, is_valid)?
    {
        tested.push((1, template::build_cases(&lines, &ends)));
    }
    tested.push((0, template::build(&lines, &any_lines)));
    tested.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    Ok(tested.into_iter().map(|(_, tree)| tree).collect())
}

/// For how many counts the validator lets an item or two go, and for how many it doesn't.
fn test<E>(tree: &Group, is_valid: IsValid<E>) -> Result<(usize, usize), E> {
    let numbers = tree.number_ids();
    // A word that nothing counts, such as a query's name, tests no guess.
    let written = counts(tree)
        .into_iter()
        .filter(|count| count.is_listed && (numbers.contains(&count.id) || count.scope.len() <= 1));
    let (mut passed, mut failed) = (0, 0);
    let lengths = written.take(20 * TESTED_COUNTS).map(|count| (count.length(tree), count));
    'counts: for (length, count) in lengths.filter(|(length, _)| *length > 2).take(TESTED_COUNTS) {
        let order = count.special_order(tree).unwrap_or_else(|| (0..length).collect());
        let repairs = count.repairs(tree);
        let mut tried = FxHashSet::default();
        for repair in repairs.iter().take(TESTED_REPAIRS) {
            for gone in [&order[length - 1..], &order[length - 2..]] {
                let text = repair.cut(tree, &count, &marked(length, gone)).text();
                if tried.insert(text.clone()) && is_valid(&text)? {
                    passed += 1;
                    continue 'counts;
                }
            }
        }
        failed += 1;
    }
    Ok((passed, failed))
}

/// Where each case ends, if the first line counts cases: each alone, after a `1`, is valid.
fn case_ends<E>(text: &str, lines: &[Line], is_valid: IsValid<E>) -> Result<Option<Vec<usize>>, E> {
    let Some(&[Token { value: Some(cases @ 2..), .. }]) = lines.first().map(Vec::as_slice) else {
        return Ok(None);
    };
    if lines.len() > MAX_ASKED_LINES || cases as usize >= lines.len() {
        return Ok(None);
    }
    let (mut ends, mut case) = (Vec::new(), String::from("1\n"));
    // If the first case is ten times as long as the mean, the number counts something else.
    let patience = 10 * lines.len() / cases as usize + 10;
    for (place, line) in text.lines().enumerate().skip(1) {
        case.extend([line, "\n"]);
        if is_valid(&case)? {
            ends.push(place + 1);
            case.truncate(2);
        } else if ends.is_empty() && place > patience {
            break;
        }
    }
    Ok((ends.len() as i64 == cases && ends.last() == Some(&lines.len())).then_some(ends))
}

/// A mark for each of `length` items, set for these.
pub(crate) fn marked(length: usize, items: &[usize]) -> Vec<bool> {
    let mut marks = vec![false; length];
    items.iter().for_each(|&item| marks[item] = true);
    marks
}
