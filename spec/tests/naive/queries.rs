//! Random sets of queries that check and change a collection and a counter.

use gainsay_core::choices::Choices;
use gainsay_spec::Spec;

use crate::{Judged, assert_agrees, lists, rounds};

#[derive(Clone, Default)]
struct State {
    /// Oldest first.
    members: Vec<i64>,
    counter: i64,
}

type Check = (&'static str, fn(&State, i64) -> bool);
/// `None` if the change can't be made.
type Change = (&'static str, fn(&mut State, i64) -> Option<()>);

const CHECKS: &[Check] = &[
    ("x >= 0", |_, _| true),
    ("x in s", |state, x| state.members.contains(&x)),
    ("x not in s", |state, x| !state.members.contains(&x)),
    ("x <= |s|", |state, x| x <= state.members.len() as i64),
    ("|s| < 2", |state, _| state.members.len() < 2),
    ("count(s, x) < 2", |state, x| state.members.iter().filter(|&&own| own == x).count() < 2),
    ("x >= max(s)", |state, x| state.members.iter().all(|&own| x >= own)),
    ("x != min(s)", |state, x| state.members.iter().min() != Some(&x)),
    ("0 <= x < c <= 3", |state, x| x < state.counter && state.counter <= 3),
    ("c > 1 or x - 1 in s", |state, x| state.counter > 1 || state.members.contains(&(x - 1))),
];

fn take(state: &mut State, place: Option<usize>) -> Option<()> {
    place.map(|place| _ = state.members.remove(place))
}

fn take_value(state: &mut State, value: Option<i64>) -> Option<()> {
    take(state, state.members.iter().position(|&own| Some(own) == value))
}

const CHANGES: &[Change] = &[
    ("c += x", |state, x| state.counter.checked_add(x).map(|sum| state.counter = sum)),
    ("c -= 1", |state, _| state.counter.checked_sub(1).map(|rest| state.counter = rest)),
    ("remove x from s", |state, x| take_value(state, Some(x))),
    ("remove first from s", |state, _| take(state, state.members.first().map(|_| 0))),
    ("remove last from s", |state, _| take(state, state.members.len().checked_sub(1))),
    ("remove min from s", |state, _| take_value(state, state.members.iter().min().copied())),
    ("remove max from s", |state, _| take_value(state, state.members.iter().max().copied())),
];

#[test]
fn queries_see_the_state_that_those_before_them_left() {
    // Each query is its kind and x, as one number.
    let all: Vec<Vec<i64>> = (1..=4).flat_map(|length| lists(length, 0..=5)).collect();
    for index in 0..rounds(40) {
        let choices = &mut Choices::random(7, index);
        let checks = [choices.one_of(CHECKS), choices.one_of(CHECKS), choices.one_of(CHECKS)];
        let changes = [choices.one_of(CHANGES), choices.one_of(CHANGES)];
        let text = format!(
            "q: 1..4\nlet s = {{}}\nlet c = 1\nrepeat q\n 0 x: 0..1; add x to s; {}\n or 1 x: 0..1; {}; {}\n or 2 x: 0..1; {}; {}",
            checks[0].0, checks[1].0, changes[0].0, checks[2].0, changes[1].0
        );
        let step = |mut state: State, &query: &i64| {
            let (kind, x) = (query as usize / 2, query % 2);
            checks[kind].1(&state, x).then_some(())?;
            match kind {
                0 => state.members.push(x),
                _ => changes[kind - 1].1(&mut state, x)?,
            }
            Some(state)
        };
        let judge = |queries: &Vec<i64>| {
            let lines: String =
                queries.iter().map(|query| format!("{} {}\n", query / 2, query % 2)).collect();
            let last = queries.iter().try_fold(State { counter: 1, ..State::default() }, step);
            (format!("{}\n{lines}", queries.len()), last.is_some())
        };
        let spec = Spec::parse(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_agrees(spec, &all.iter().map(judge).collect::<Judged>());
    }
}
