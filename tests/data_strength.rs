//! How strong the judge data is. These take minutes, so they run only on request:
//! `cargo test --release --test data_strength -- --ignored --nocapture`.

use std::path::{Path, PathBuf};

use clap::Parser;
use gainsay::setting::SettingArgs;
use gainsay_harness::data::{Data, Plan, Record, Setter, Solution};
use gainsay_harness::reference::Test;
use gainsay_packages::data::Setup;

const SEEDS: u64 = 5;
const FILES: usize = 30;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    setting: SettingArgs,
}

fn programs(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(path)
}

fn tests(data: &Data, is_plain: bool) -> Vec<&Test> {
    data.files.iter().filter(|file| file.tier.is_plain() == is_plain).map(|f| &f.test).collect()
}

/// Whether some test draws a wrong answer or a crash. A time-out doesn't count.
fn is_caught(setter: &Setter, solution: Solution, tests: &[&Test]) -> bool {
    let catches = |test| setter.records(&[solution], &[test]).unwrap()[0].marks[0].is_fault();
    tests.iter().copied().any(catches)
}

fn measure(problem: &str, slow: &str) {
    let (flags, solutions) =
        (Flags::parse_from(["gainsay"]), [programs(problem).join("wrong"), programs(slow)]);
    let failures = flags.setting.with_setup(problem, &solutions, |setup| Ok(weak_seeds(setup)));
    assert_eq!(failures.unwrap(), [0; 0], "the data of these seeds is too weak");
}

fn weak_seeds(setup: &Setup) -> Vec<u64> {
    let (problem, solutions) = (
        &setup.task.problem.name,
        Vec::from_iter(setup.mistakes().chain(setup.wrong.iter().map(|w| w.solution()))),
    );
    let (catalogue, unlisted) = solutions.split_at(setup.task.problem.mistakes.len());
    let (wrong, slow): (Vec<Solution>, Vec<Solution>) =
        unlisted.iter().partition(|s| s.name.contains("/wrong/"));
    let mut failures = Vec::new();
    for seed in 1..=SEEDS {
        let run = |setter: &Setter| {
            let setter = &Setter { seed, ..*setter };
            let pool = setter.pool(Vec::new(), FILES)?;
            let select = |solutions: &[Solution]| {
                let mut selection =
                    setter.select(&pool, Plan { files: FILES, own: Vec::new() }).unwrap();
                setter.harden(&mut selection, solutions).unwrap();
                setter.finish(selection)
            };
            let data = select(catalogue);
            let killed = data.records.iter().filter(|record| record.kills() > 0).count();

            // A mistake shapes the data only through the cases that a hunt finds for it.
            let mut killed_hidden = 0;
            for (index, record) in data.records.iter().enumerate() {
                let has_shaped = record.hunt().is_some_and(|hunt| !hunt.findings.is_empty());
                killed_hidden += usize::from(if has_shaped {
                    let blind = select(&[&catalogue[..index], &catalogue[index + 1..]].concat());
                    is_caught(
                        setter,
                        catalogue[index],
                        &[tests(&blind, true), tests(&blind, false)].concat(),
                    )
                } else {
                    record.kills() > 0
                });
            }

            // These are counted and not demanded, or the choice of tests would be fitted to them.
            let all = [tests(&data, true), tests(&data, false)].concat();
            let missed = wrong.iter().filter(|&&solution| !is_caught(setter, solution, &all));
            let missed: Vec<&str> = missed.map(|solution| solution.name).collect();
            let plain = setter.records(&slow, &tests(&data, true))?;
            let slowest = |r: &Record| format!("{:.2} s", r.slowest.as_secs_f64());
            println!(
                "{problem}, seed {seed}: {killed} of {} mistakes, {killed_hidden} when hidden, {} of {} \
                 programs, missed {missed:?}, slow solutions on plain files {:?}",
                catalogue.len(),
                wrong.len() - missed.len(),
                wrong.len(),
                plain.iter().map(slowest).collect::<Vec<_>>(),
            );
            Ok(killed == catalogue.len()
                && killed_hidden * 100 >= catalogue.len() * 95
                && plain.iter().all(|record| record.kills() == 0))
        };
        failures.extend((!setup.with_setter(run).unwrap()).then_some(seed));
    }
    failures
}

#[test]
#[ignore = "takes a minute"]
fn pawns_data_kills_what_it_was_told_of_and_what_it_was_not() {
    measure("pawns", "pawns/slow");
}

#[test]
#[ignore = "takes minutes"]
fn tetris_data_kills_what_it_was_told_of_and_what_it_was_not() {
    measure("tetris", "tetris/right");
}
