//! Each guided source on its own, against a small C program.

use std::sync::Arc;

use gainsay_core::budget::NEVER;
use gainsay_runner::{Config, Instrumentation, Runner};
use gainsay_spec::{Spec, SpecGenerator};

use super::*;
use crate::compare::Tokens;
use crate::finding::{Failure, Verdict};
use crate::inputs::{Grammar, Inputs};
use crate::judge::BatchJudge;
use crate::matchup::Matchup;
use crate::parallel::Workers;
use crate::programs::ProblemLimits;
use crate::reference::NoOracle;
use crate::search::{Allowance, Observer, Outcome, Place, Search};
use crate::variants::{Variant, while_building};

/// Crashes behind three comparisons, whose values stand nowhere in the source.
const NESTED: &str = r#"
#include <stdio.h>
long long a[20];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", a + i);
    for (int i = 2; i < n; i++)
        if (a[i - 2] == 4321 * (n + 77))
            if (a[i - 1] + a[i - 2] == 8765 * (n + 99))
                if (a[i] - a[i - 1] == 5555 * (n + 11)) return 1;
}"#;

/// Quadratic only where `c` and `e` take turns, as in no shape.
const ALTERNATING: &str = r#"
#include <stdio.h>
char s[200002];
int main() {
    long long total = 0;
    scanf("%s", s);
    for (int i = 0; s[i]; i++)
        for (int j = i; s[j] + s[j + 1] == 200 && (s[j] == 99 || s[j] == 101); j++) total++;
    printf("%lld\n", total);
}"#;

const COVERAGE: usize = 1;
const WORST_CASES: usize = 2;

/// The inputs that were judged, up to the first failure.
#[derive(Debug, Default, PartialEq)]
struct Log {
    inputs: Vec<String>,
    verdict: Option<Verdict>,
}

impl Observer for Log {
    fn is_news(&self, _: &Failure, _: &Place) -> bool {
        true
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        self.verdict = outcome.failures().next().map(|failure| failure.kind.verdict);
        self.inputs.extend(outcome.evaluations.iter().map(|e| e.input.text().to_string()));
    }

    fn is_satisfied(&self) -> bool {
        self.verdict.is_some()
    }
}

/// Searches with one lane for each pair of a seed and a number of jobs.
fn search<const N: usize>(
    spec: &str,
    code: &str,
    lane: usize,
    runs: [(u64, usize); N],
) -> [Log; N] {
    let spec = Arc::new(Spec::parse(spec).unwrap());
    let generator = Arc::new(SpecGenerator::new(spec.clone()).unwrap());
    let inputs = Inputs { grammar: Some(Grammar { format: spec, generator }), ..Inputs::default() };
    let problem =
        Problem::new("", inputs, Box::new(NoOracle), Box::new(BatchJudge(Tokens::default())));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solution.c");
    std::fs::write(&path, code).unwrap();
    let runner =
        Runner::new(Config { cache: Some(folder.path().join("cache")), ..Config::default() });
    let program = Arc::new(runner.unwrap().build(&path, &NEVER).unwrap());
    let limits = ProblemLimits::default().for_any_language();
    let solution = Runnable { name: "solution.c".to_string(), program, limits };

    let traced =
        [Some(&solution), None].map(|plain| Variant::new(plain, Instrumentation::Traced, None));
    let tracers = Tracers { solution: &traced[0], reference: &traced[1] };
    let search = |(seed, jobs)| {
        let ladder = Ladder { inputs: &problem.inputs, seed, profile: None, max_size: FULL_SIZE };
        let (matchup, workers) =
            (Matchup::new(&problem, &solution), Workers::new(jobs, &NEVER).unwrap());
        let lane = lanes(&problem, &ladder, &solution, &tracers, &[]).swap_remove(lane);
        let (allowance, mut log) = (Allowance { time: None, cases: Some(1500) }, Log::default());
        Search::new(&matchup, &workers, allowance, vec![lane]).run(&mut log).unwrap();
        log
    };
    while_building(&traced.each_ref(), &NEVER, || runs.map(search))
}

#[test]
fn comparisons_are_followed_into_a_deep_branch_alike_with_any_jobs() {
    let logs = search("n: 1..20\na[n]: 1..1e9", NESTED, COVERAGE, [(1, 1), (1, 2), (2, 2), (3, 2)]);
    assert!(logs.iter().all(|log| log.verdict == Some(Verdict::Rte)));
    assert!(logs[0] == logs[1] && logs[0] != logs[2]);
}

#[test]
fn a_costly_pattern_is_climbed_to_and_enlarged_to_the_limits() {
    for log in search("s: [a-f], 1..2e5", ALTERNATING, WORST_CASES, [(1, 2), (2, 2)]) {
        let last = log.inputs.last().unwrap();
        assert_eq!((log.verdict, last.len()), (Some(Verdict::Tle), 200_001));
        assert!(last.contains(&"ce".repeat(10_000)));
    }
}
