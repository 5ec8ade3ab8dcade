//! Finds the templates that fit an input, by a search that tries the most usual formats first.
//!
//! Each step has a cost, which is low for what statements often say and for a fit that can hardly
//! be chance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::template::{Cursor, Length, Line, MAX_FIELDS, Step, Tail};

/// Statements' formats are smaller than this: in lines, nested repeats, numbers in scope (which
/// must fit the bits of `Guess::used`), and words before a list on its line.
const MAX_STEPS: usize = 16;
const MAX_DEPTH: usize = 3;
const MAX_SLOTS: usize = 32;
const MAX_HEAD: usize = 3;
/// The search ends after this many guesses, or this many once it has found a template.
const MAX_GUESSES: usize = 250_000;
const MORE_GUESSES: usize = 40_000;
/// It also ends when it has read the input this often, and this many lines more.
const MAX_READINGS: usize = 100;
const SPARE_LINES: usize = 1_000_000;
/// Templates that cost this much more than the best aren't worth a try.
const COST_SPREAD: i32 = 7;
/// What a length may add to its number, and at what cost.
const EXTRAS: [(i8, i32); 3] = [(0, 0), (-1, 1), (1, 4)];

/// A repeat whose body is still being guessed, from its first pass.
#[derive(Clone, Copy)]
struct Open {
    step: usize,
    scope: usize,
}

#[derive(Clone)]
struct Guess<'a> {
    steps: Vec<Step>,
    open: Vec<Open>,
    cursor: Cursor<'a>,
    /// A bit for each slot that already counts something.
    used: u64,
    /// Whether the last thing done was to end a repeat.
    has_closed: bool,
    cost: i32,
}

/// At most `wanted` templates that fit the lines, the likeliest first.
pub fn templates(lines: &[Line], wanted: usize) -> Vec<Vec<Step>> {
    let cursor = Cursor { lines, next: 0, slots: Vec::new() };
    let start = Guess { steps: vec![], open: vec![], cursor, used: 0, has_closed: false, cost: 0 };
    let mut guesses = vec![Some(start)];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut found: Vec<(i32, Vec<Step>)> = Vec::new();
    let (mut lines_read, mut max_guesses) = (0, MAX_GUESSES);
    while let Some(Reverse((cost, place))) = queue.pop() {
        let is_too_costly = found.iter().any(|(best, _)| cost > best + COST_SPREAD);
        let is_spent =
            guesses.len() > max_guesses || lines_read > MAX_READINGS * lines.len() + SPARE_LINES;
        if is_too_costly || is_spent || found.len() >= 2 * wanted {
            break;
        }
        let Some(guess) = guesses[place].take() else { continue };
        if guess.open.is_empty() && guess.cursor.next == lines.len() {
            found.push((cost, guess.steps));
            max_guesses = max_guesses.min(guesses.len() + MORE_GUESSES);
            continue;
        }
        let mut next = Vec::from_iter(guess.close(&mut lines_read));
        if guess.steps.len() < MAX_STEPS && guess.cursor.slots.len() < MAX_SLOTS {
            guess.add_lines(&mut next);
            guess.add_repeats(&mut next);
        }
        for guess in next {
            queue.push(Reverse((guess.cost, guesses.len())));
            guesses.push(Some(guess));
        }
    }
    found.sort_by_key(|(cost, _)| *cost);
    found.into_iter().take(wanted).map(|(_, steps)| steps).collect()
}

impl<'a> Guess<'a> {
    fn starts_body(&self) -> bool {
        self.steps.len() == self.open.last().map_or(0, |open| open.step + 1)
    }

    fn is_used(&self, slot: u8) -> bool {
        self.used >> slot & 1 == 1
    }

    /// Bodies of several steps are usual only for the cases of a file.
    fn cost_of_another_step(&self) -> i32 {
        match self.open[..] {
            _ if self.starts_body() => 0,
            [] => 0,
            [only] => i32::from(only.step > 1),
            _ => 3,
        }
    }

    fn then(&self, step: Step, length: Option<Length>, cost: i32) -> Guess<'a> {
        let mut next = self.clone();
        next.steps.push(step);
        next.used |= length.map_or(0, |length| 1 << length.slot);
        next.has_closed = false;
        next.cost += cost + self.cost_of_another_step();
        next
    }

    fn add_lines(&self, next: &mut Vec<Guess<'a>>) {
        let Some(line) = self.cursor.lines.get(self.cursor.next) else { return };
        let mut add = |head: usize, tail: Tail, length: Option<Length>, cost: i32| {
            let mut guess = self.then(Step::Line { head: head as u8, tail }, length, cost);
            if guess.cursor.line(head, tail) {
                next.push(guess);
            }
        };
        if line.len() <= MAX_FIELDS {
            add(line.len(), Tail::Nothing, None, self.cost_of_record(line));
        }
        if !self.open.is_empty() || line.len() > MAX_FIELDS || self.cursor.lines.len() == 1 {
            add(0, Tail::Anything, None, if self.starts_body() { 2 } else { 5 });
        }
        let (scope, mut slots) = (self.cursor.slots.len(), self.cursor.slots.clone());
        for head in 0..=MAX_HEAD.min(line.len()) {
            let rest = &line[head..];
            slots.truncate(scope);
            slots.extend(line[..head].iter().map(|token| token.value));
            for (length, items, mut cost) in lengths(&slots) {
                let is_own = usize::from(length.slot) >= scope;
                cost += if is_own || head == 0 { head.min(2) as i32 } else { 4 };
                cost += self.cost_of_choice(length, &slots);
                // A list that is empty here may have items in another case.
                let is_unseen =
                    items == 0 && head == 0 && !rest.is_empty() && !self.open.is_empty();
                if is_unseen && !self.starts_body() {
                    add(0, Tail::Words(length, 1), Some(length), cost + 4);
                }
                for (width, rarity) in [(1, 0), (2, 2), (3, 4)] {
                    if items.checked_mul(width.into()) == Some(rest.len())
                        && (items > 0 || width == 1)
                    {
                        let doubt = i32::from(items <= 2);
                        add(head, Tail::Words(length, width), Some(length), cost + rarity + doubt);
                    }
                }
                if let [word] = rest
                    && word.text.chars().count() == items
                {
                    let doubt = if word.value.is_some() && items <= 2 { 2 } else { 0 };
                    add(head, Tail::Letters(length), Some(length), cost + doubt);
                }
            }
        }
    }

    fn cost_of_record(&self, line: &Line) -> i32 {
        match self.steps.last() {
            _ if line.is_empty() => 0,
            _ if self.starts_body() => i32::from(line.len() > 3 || line[0].value.is_none()),
            Some(&Step::Line { head, tail: Tail::Nothing }) if !self.has_closed && head > 1 => 3,
            _ => 2,
        }
    }

    /// Where `n = m`, the first list is likelier to be counted by `n`, and the second by `m`.
    fn cost_of_choice(&self, length: Length, slots: &[Option<i64>]) -> i32 {
        let value = slots[usize::from(length.slot)];
        let mut rivals = (0..slots.len() as u8)
            .filter(|&slot| slot != length.slot && slots[usize::from(slot)] == value);
        i32::from(
            rivals.any(|slot| {
                !self.is_used(slot) && (slot < length.slot || self.is_used(length.slot))
            }),
        )
    }

    fn add_repeats(&self, next: &mut Vec<Guess<'a>>) {
        if self.open.len() == MAX_DEPTH || self.starts_body() && !self.open.is_empty() {
            return;
        }
        let left = self.cursor.lines.len() - self.cursor.next;
        let open = |times: Option<Length>, cost| {
            let mut guess = self.then(Step::Repeat { times, span: 1 }, times, cost);
            guess.open.push(Open { step: self.steps.len(), scope: self.cursor.slots.len() });
            guess
        };
        for (length, times, cost) in lengths(&self.cursor.slots).filter(|found| found.1 <= left) {
            let is_cases = self.open.first().is_some_and(|open| {
                matches!(self.steps[open.step], Step::Repeat { times: Some(outer), .. } if outer.slot == length.slot)
            });
            let cost = cost
                + 1
                + if is_cases { 3 } else { i32::from(self.is_used(length.slot)) }
                + self.cost_of_choice(length, &self.cursor.slots);
            if times > 0 {
                next.push(open(Some(length), cost));
            } else if !self.open.is_empty() {
                // No pass shows what the lines are like, but another case may have some.
                let mut guess = open(Some(length), cost + 1);
                guess.open.pop();
                guess.steps.push(Step::Line { head: 0, tail: Tail::Anything });
                next.push(Guess { has_closed: true, ..guess });
            }
        }
        if self.open.is_empty() && left > 1 {
            next.push(open(None, if self.steps.is_empty() { 4 } else { 7 }));
        }
    }

    /// Ends the body of the innermost repeat, if its other passes fit.
    fn close(&self, lines_read: &mut usize) -> Option<Guess<'a>> {
        let Open { step, scope } = *self.open.last().filter(|_| !self.starts_body())?;
        let Step::Repeat { times, .. } = self.steps[step] else { return None };
        let body = &self.steps[step + 1..];
        let mut cursor = self.cursor.clone();
        cursor.slots.truncate(scope);
        let passes = times.and_then(|times| times.of(&cursor.slots));
        let (fits, passes) = match passes {
            Some(passes) => ((1..passes).all(|_| cursor.pass(body)), passes),
            None => (true, 1 + cursor.pass_all(body)),
        };
        // A line that marks the end may follow.
        let is_last = cursor.next + 1 >= cursor.lines.len();
        *lines_read += cursor.next - self.cursor.next;
        if !fits || times.is_none() && (passes == 1 || !is_last) {
            return None;
        }
        let is_loose = body.iter().any(|s| matches!(s, Step::Line { tail: Tail::Anything, .. }));
        let has_counts = body.iter().any(|step| match *step {
            Step::Line { tail: Tail::Words(length, _) | Tail::Letters(length), .. }
            | Step::Repeat { times: Some(length), .. } => usize::from(length.slot) >= scope,
            _ => false,
        });
        let ends_well = cursor.lines.get(cursor.next).is_none_or(|after| {
            let last = &cursor.lines[cursor.next - 1];
            after.len() != last.len() && (!is_loose || after.len() == 1)
        });
        let cost = match passes {
            4.. if is_last && has_counts => -5,
            // Any few cases fit a small number that happens to be in scope.
            _ if has_counts && !is_last && body.len() > 1 && self.open.len() == 1 => 2,
            4.. if ends_well && times.is_some() => -2,
            _ => i32::from(!ends_well),
        };
        let mut guess = Guess { cursor, has_closed: true, cost: self.cost + cost, ..self.clone() };
        guess.steps[step] = Step::Repeat { times, span: body.len() as u8 };
        guess.used &= (1 << scope) - 1;
        guess.open.pop();
        Some(guess)
    }
}

/// Each length that the numbers in scope can give, with its value and its cost.
fn lengths(slots: &[Option<i64>]) -> impl Iterator<Item = (Length, usize, i32)> {
    (0..slots.len() as u8).flat_map(move |slot| {
        EXTRAS.into_iter().filter_map(move |(extra, cost)| {
            let length = Length { slot, extra };
            Some((length, length.of(slots)?, cost))
        })
    })
}
