//! Runs an instrumented build, and reads what its probe reports.
//!
//! The probe reads the mutant's number and the most steps from the file `gainsay-mutant`. With
//! number 0 it writes `SITE HITS STEPS` lines to `gainsay-trace` as the counts grow, and not at
//! the end, which programs have many ways to skip. Past the most steps it stops the program, so
//! a mutant that loops for ever costs little, and ends alike on every machine.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;
use gainsay_harness::attempt::{Attempt, Care};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::Runnable;
use gainsay_runner::Request;

const ORDER: &str = "gainsay-mutant";
const TRACE: &str = "gainsay-trace";
const TOO_MANY_STEPS: &[u8] = b"gainsay: too many steps";

pub struct Probed {
    pub attempt: Attempt,
    /// For each site that was reached, how often: up to twice the number given.
    pub hits: Vec<(usize, u64)>,
    /// Up to an eighth more.
    pub steps: u64,
}

pub fn run(
    build: &Runnable,
    mutant: usize,
    most_steps: u64,
    input: &Input,
    cancel: &AtomicBool,
) -> Result<Probed, Fault> {
    let order = format!("{mutant} {most_steps}");
    let plain = build.request(input.text().as_bytes(), Care::Quick, cancel);
    let mut run =
        build.run(&Request { files: &[(ORDER, order.as_bytes())], collect: &[TRACE], ..plain })?;
    let trace = run.collected.pop().flatten().unwrap_or_default();
    let lines = String::from_utf8_lossy(&trace);
    let numbers = lines.lines().map(|line| line.split(' ').map_while(|n| n.parse().ok()).collect());
    let (mut hits, mut steps) = (Vec::new(), 0);
    for line in numbers.collect::<Vec<Vec<u64>>>() {
        if let [site, count, so_far] = line[..] {
            hits.push((site as usize, count));
            steps = so_far;
        }
    }
    let broke = match run.stderr.ends_with(TOO_MANY_STEPS) {
        true => Some((Verdict::Tle.into(), format!("took more than {most_steps} steps"))),
        false => build.breach(&run),
    };
    Ok(Probed { attempt: Attempt { broke, output: run.stdout, ..Attempt::default() }, hits, steps })
}
