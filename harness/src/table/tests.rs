use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gainsay_core::format::Input;

use super::*;
use crate::attempt::Attempt;
use crate::compare::Tokens;
use crate::inputs::whole_file;
use crate::judge::BatchJudge;

/// Does what each input says. On `busy` it times out twice in all, and then passes.
#[derive(Default)]
struct Actor(AtomicUsize);

impl Candidate for Actor {
    fn run(&self, input: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        let slow = Attempt { broke: Some((Verdict::Tle.into(), "".into())), ..Attempt::default() };
        match input.text() {
            "slow" => Ok(Some(slow)),
            text if text.starts_with("busy") && self.0.fetch_add(1, Relaxed) < 2 => Ok(Some(slow)),
            "gives up" => Ok(None),
            "fault" => Err(Fault::jury("broken")),
            "wrong" => Ok(Some(Attempt::default())),
            _ => Ok(Some(Attempt { output: b"right".to_vec(), ..Attempt::default() })),
        }
    }

    fn is_program(&self) -> bool {
        true
    }
}

fn row(inputs: &[(usize, &str)], patience: Option<usize>, threads: usize) -> String {
    let test = |text: &str| Test::decided(whole_file(text.into()), b"right".to_vec(), "test");
    let tests: Vec<_> = inputs.iter().map(|&(section, text)| (section, test(text))).collect();
    let judge = &BatchJudge(Tokens::default());
    let columns: Vec<_> =
        tests.iter().map(|(section, test)| Column { test, judge, section: *section }).collect();
    let table = Table { columns: &columns, cancel: &AtomicBool::new(false), progress: &|_| () };
    let actor = Actor::default();
    let mut rows = [Row::new(&actor, columns.len(), patience)];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| table.fill(&mut rows)).unwrap();
    let word = |cell: &Cell| match cell {
        Cell::Judged(outcome) => outcome.verdict().map_or("?".into(), |v| v.to_string()),
        Cell::Skipped => "-".into(),
        Cell::Fault(_) => "fault".into(),
        Cell::Pending => unreachable!(),
    };
    rows[0].cells.iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_slow_program_is_spared_the_rest_of_a_section_whatever_the_threads() {
    let inputs = [(0, "slow"), (0, "ok"), (0, "slow"), (0, "wrong"), (1, "wrong"), (1, "ok")];
    for threads in [1, 4] {
        assert_eq!(row(&inputs, Some(2), threads), "TLE AC TLE - WA AC");
        assert_eq!(row(&inputs, None, threads), "TLE AC TLE WA WA AC");
    }
}

#[test]
fn time_outs_that_do_not_recur_alone_are_dropped_and_skipped_tests_are_run() {
    assert_eq!(row(&[(0, "busy"), (0, "busy"), (0, "wrong")], Some(2), 1), "AC AC WA");
}

#[test]
fn giving_up_is_no_pass_and_settles_nothing_without_a_failure() {
    let inputs = [(0, "gives up"), (0, "gives up"), (0, "wrong"), (0, "ok")];
    assert_eq!(row(&inputs, Some(2), 2), "? ? WA -");
}

#[test]
fn a_fault_of_the_jury_ends_the_row() {
    assert_eq!(row(&[(0, "ok"), (0, "fault"), (1, "ok")], None, 2), "AC fault -");
}

#[test]
fn a_thread_takes_a_row_that_no_other_is_running() {
    let test = &Test::decided(whole_file("ok".into()), b"right".to_vec(), "test");
    let judge = &BatchJudge(Tokens::default());
    let columns = [Column { test, judge, section: 0 }; 2];
    let table = Table { columns: &columns, cancel: &AtomicBool::new(false), progress: &|_| () };
    let actor = Actor::default();
    let rows = [0, 1].map(|_| Row::new(&actor, 2, None));
    let mut queues = [0, 1].map(|row| Queue::new((row, vec![0, 1]))).into();
    let order = Vec::from_iter(std::iter::from_fn(|| table.next(&rows, &mut queues)));
    assert_eq!(order, [(0, 0), (1, 0), (0, 1), (1, 1)]);
}
