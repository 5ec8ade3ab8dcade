//! Ranks the guesses at an input's structure by whether the validator lets items be deleted.

use rustc_hash::FxHashSet;

use super::count::counts;
use super::infer;
use super::repair::marked;
use super::template::{self, Line, Step, Tail, Token};
use super::tree::Group;

/// Inputs up to this many bytes are cheap enough to try many guesses on.
pub(crate) const SMALL: usize = 600;
/// Testing a template takes up to a hundred runs of the validator, so only the likeliest are tested.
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
    let mut has_reliable = false;
    for steps in infer::templates(&lines, TEMPLATES) {
        let tree = template::build(&lines, &steps);
        let (mut passed, mut failed) = (0, 0);
        if !has_reliable {
            (passed, failed) = test(&tree, is_valid)?;
            has_reliable = passed > 0 && failed == 0;
        }
        tested.push((if passed > 0 { TESTED_COUNTS + passed - failed } else { 0 }, tree));
        if has_reliable && text.len() > SMALL {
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

/// For how many counts the input stays valid without its last item or two, and for how many not.
fn test<E>(tree: &Group, is_valid: IsValid<E>) -> Result<(usize, usize), E> {
    let numbers = tree.number_ids();
    // A word that nothing counts, such as a query's name, tests no guess.
    let written = counts(tree)
        .into_iter()
        .filter(|count| count.is_listed && (numbers.contains(&count.id) || count.scope.len() <= 1));
    let (mut passed, mut failed) = (0, 0);
    let lengths = written.take(20 * TESTED_COUNTS).map(|count| (count.length(tree), count));
    'counts: for (length, count) in lengths.filter(|(length, _)| *length > 2).take(TESTED_COUNTS) {
        let order = count.deletion_order(tree).unwrap_or_else(|| (0..length).collect());
        let repairs = count.repairs(tree);
        let mut tried = FxHashSet::default();
        for repair in repairs.iter().take(TESTED_REPAIRS) {
            for deleted in [&order[length - 1..], &order[length - 2..]] {
                let text = repair.cut(tree, &count, &marked(length, deleted)).text();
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
