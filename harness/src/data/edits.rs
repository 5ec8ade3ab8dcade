//! Random edits of the choices that build a case. Whatever the tape, the case is valid.

use gainsay_core::choices::{Choice, Choices, CountMark, Item, Tape, TapeLog};
use gainsay_core::format::Case;
use gainsay_core::generator::Generator;

/// An edit adds at most this many items, so that the case stays near its parent.
const MOST_ADDED: i64 = 64;

/// The case with one choice changed.
pub fn twin(generator: &dyn Generator, case: &Case, dice: &mut Choices) -> Option<Case> {
    let trace = build(generator, &generator.encode(case)?).1;
    build(generator, &nudge(&trace, dice)?).0
}

/// The case after a few edits of any kind.
pub fn variant(generator: &dyn Generator, case: &Case, dice: &mut Choices) -> Option<Case> {
    let (mut case, mut trace) = build(generator, &generator.encode(case)?);
    for _ in 0..dice.one_of(&[1, 1, 2, 2, 3, 5]) {
        let edits = [nudge, nudge, nudge, swap, overwrite, insert, insert, delete, stretch];
        if let Some(tape) = dice.one_of(&edits)(&trace, dice) {
            (case, trace) = build(generator, &tape);
        }
    }
    case
}

fn build(generator: &dyn Generator, tape: &[i64]) -> (Option<Case>, TapeLog) {
    let mut choices = Choices::from_tape(tape);
    (generator.build(&mut choices), choices.into_log())
}

fn any<'a, T>(options: &'a [T], dice: &mut Choices) -> Option<&'a T> {
    options.get(dice.range(0, options.len().max(1) - 1))
}

/// The items that go with this one: one for each list that shares its count.
fn fellows<'a>(trace: &'a TapeLog, item: &Item) -> Vec<&'a Item> {
    let is_fellow = |other: &&Item| (other.count, other.index) == (item.count, item.index);
    let mut fellows: Vec<&Item> = trace.items.iter().filter(is_fellow).collect();
    fellows.sort_by_key(|fellow| std::cmp::Reverse(fellow.span.start));
    // Lists of lists nest, and the outer item holds the inner ones.
    let all = fellows.clone();
    let holds = |outer: &Item, inner: &Item| {
        outer.span != inner.span
            && outer.span.start <= inner.span.start
            && inner.span.end <= outer.span.end
    };
    fellows.retain(|inner| !all.iter().any(|outer| holds(outer, inner)));
    fellows.dedup();
    fellows
}

fn nudge(trace: &TapeLog, dice: &mut Choices) -> Option<Tape> {
    let is_free = |&place: &usize| {
        trace.choices[place].lo < trace.choices[place].hi
            && !trace.counts.contains(&CountMark(place))
    };
    let place = *any(&(0..trace.choices.len()).filter(is_free).collect::<Vec<_>>(), dice)?;
    let Choice { value, lo, hi, .. } = trace.choices[place];
    let (random, mut tape) = (dice.pick(lo, hi), trace.tape());
    let options = [value.saturating_sub(1), value.saturating_add(1), lo, hi, random, random];
    let differs = |option: &i64| *option != value && (lo..=hi).contains(option);
    tape[place] = *any(&options.into_iter().filter(differs).collect::<Vec<_>>(), dice)?;
    Some(tape)
}

fn two_alike<'a>(trace: &'a TapeLog, dice: &mut Choices) -> Option<(&'a Item, &'a Item)> {
    let one = any(&trace.items, dice)?;
    let is_alike = |other: &&Item| other.count == one.count && other.span.len() == one.span.len();
    Some((one, *any(&trace.items.iter().filter(is_alike).collect::<Vec<_>>(), dice)?))
}

fn swap(trace: &TapeLog, dice: &mut Choices) -> Option<Tape> {
    let ((one, other), mut tape) = (two_alike(trace, dice)?, trace.tape());
    one.span.clone().zip(other.span.clone()).for_each(|(a, b)| tape.swap(a, b));
    Some(tape)
}

fn overwrite(trace: &TapeLog, dice: &mut Choices) -> Option<Tape> {
    let ((one, other), mut tape) = (two_alike(trace, dice)?, trace.tape());
    tape.copy_within(one.span.clone(), other.span.start);
    Some(tape)
}

/// How much to add to a count: mostly one, and now and then all that its limit allows.
fn growth(counter: Choice, dice: &mut Choices) -> Option<i64> {
    let room = counter.hi.saturating_sub(counter.value).min(MOST_ADDED);
    let some = dice.pick(1, room.max(1));
    (room > 0).then(|| dice.one_of(&[1, 1, 1, some, room]))
}

/// Adds copies of an item, or the simplest items, which leave a case about as easy as it was.
fn insert(trace: &TapeLog, dice: &mut Choices) -> Option<Tape> {
    let item = any(&trace.items, dice)?;
    let added = growth(trace.choices[item.count.0], dice)?;
    let (is_copy, goes_after, mut tape) = (dice.one_in(2), dice.one_in(2), trace.tape());
    tape[item.count.0] += added;
    for Item { span, .. } in fellows(trace, item) {
        let new = if is_copy { tape[span.clone()].to_vec() } else { vec![i64::MIN; span.len()] };
        let place = if goes_after { span.end } else { span.start };
        tape.splice(place..place, new.repeat(added as usize));
    }
    Some(tape)
}

fn delete(trace: &TapeLog, dice: &mut Choices) -> Option<Tape> {
    let (item, mut tape) = (any(&trace.items, dice)?, trace.tape());
    let counter = trace.choices[item.count.0];
    tape[item.count.0] = Some(counter.value - 1).filter(|&fewer| fewer >= counter.lo)?;
    for fellow in fellows(trace, item) {
        tape.drain(fellow.span.clone());
    }
    Some(tape)
}

/// Raises a count that is only pointed into, and moves the pointers past some place along.
fn stretch(trace: &TapeLog, dice: &mut Choices) -> Option<Tape> {
    let count = *any(&trace.counts, dice)?;
    let counter = *trace.choices.get(count.0)?;
    let added = growth(counter, dice).filter(|_| trace.items.iter().all(|i| i.count != count))?;
    let (cut, mut tape) = (dice.pick(0, counter.value.max(0)), trace.tape());
    tape[count.0] += added;
    for (value, choice) in tape.iter_mut().zip(&trace.choices) {
        if choice.points_into.is_some_and(|(into, first)| into == count && *value - first >= cut) {
            *value += added;
        }
    }
    Some(tape)
}
