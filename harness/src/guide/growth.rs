//! How a solution's work grows on inputs like one that it is too slow for.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_core::text::number;
use gainsay_runner::Instrumentation;

use super::edit::Editable;
use super::resize::{Pattern, Way};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::problem::Problem;
use crate::programs::Runnable;
use crate::reference::Test;

/// Measuring ends at the first input that takes this part of the time limit.
const PATIENCE: u32 = 5;
/// Below this power, a logarithm or the processor's caches may be all that there is.
const LEAST_POWER: f64 = 1.4;
/// Less work than this, in steps or in microseconds, is mostly noise.
const LEAST_WORK: u64 = 3000;

/// Steps are exact, but don't see into libraries, such as Python's `in` on a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meter {
    Steps,
    Time,
}

struct Point {
    input: Input,
    /// How many values the input has.
    length: usize,
    work: u64,
}

/// A sentence on the growth, if smaller inputs of the same pattern show it to be steep.
pub fn growth(
    problem: &Problem,
    solution: &Runnable,
    slow: &Input,
    cancel: &AtomicBool,
) -> Result<Option<String>, Fault> {
    let longest = slow.cases().iter().max_by_key(|case| case.text.len());
    let editable = problem.inputs.generator().zip(longest).and_then(|(g, c)| Editable::of(g, c));
    let Some(editable) = editable else { return Ok(None) };
    let (pattern, time) = (Pattern::of(&editable), solution.limits.cpu / PATIENCE);
    let traced = solution.variant(Instrumentation::Traced, cancel)?;
    let meters =
        traced.iter().map(|traced| (Meter::Steps, traced)).chain([(Meter::Time, solution)]);
    for (meter, program) in meters {
        for way in [Way::Stretch, Way::Tile] {
            let points = Series { problem, program, meter, time }.measure(&pattern, way, cancel)?;
            if let Some(sentence) = describe(problem, meter, &points) {
                return Ok(Some(sentence));
            }
        }
    }
    Ok(None)
}

struct Series<'a> {
    problem: &'a Problem,
    program: &'a Runnable,
    meter: Meter,
    time: Duration,
}

impl Series<'_> {
    /// The work on inputs that double in size.
    fn measure(
        &self,
        pattern: &Pattern,
        way: Way,
        cancel: &AtomicBool,
    ) -> Result<Vec<Point>, Fault> {
        let Series { problem, program, meter, time } = *self;
        let (inputs, mut points) = (&problem.inputs, Vec::new());
        let Some((generator, greatest)) = inputs.generator().zip(pattern.greatest()) else {
            return Ok(points);
        };
        for halvings in (1..greatest.value.ilog2()).rev() {
            let Some(smaller) = pattern.resized(generator, greatest.value >> halvings, way) else {
                continue;
            };
            let (length, input) = (smaller.length(), inputs.packing().single(smaller.case));
            if inputs.objection(&input, cancel)?.is_some() {
                continue;
            }
            let test = Test::undecided(input);
            let run = problem.judge.evaluate(test, program, Care::Within(time), cancel)?;
            let work = match meter {
                Meter::Steps => run.trace.map(|trace| trace.cost),
                Meter::Time => Some(run.usage.cpu.as_micros() as u64),
            };
            let Some(work) = work.filter(|_| run.failure.is_none()) else { break };
            points.push(Point { input: run.input, length, work });
        }
        Ok(points)
    }
}

fn describe(problem: &Problem, meter: Meter, points: &[Point]) -> Option<String> {
    let overhead = points.iter().map(|point| point.work).min()?;
    let (large, smaller) = points.split_last()?;
    let is_clear = |point: &&Point| point.work - overhead >= LEAST_WORK;
    // Two doublings apart if they can be had, which halves the error.
    let small = smaller.iter().rev().take(2).rfind(is_clear)?;
    let rise = ((large.work - overhead) as f64 / (small.work - overhead) as f64).ln();
    let power = rise / (large.length as f64 / small.length as f64).ln();
    let [small, large] = [small, large].map(|point| {
        let size = problem.inputs.describe_size(&point.input);
        match meter {
            Meter::Steps => format!("{} steps at {size}", number(point.work)),
            Meter::Time => format!("{} ms at {size}", number(point.work / 1000)),
        }
    });
    (power.is_finite() && power >= LEAST_POWER).then(|| {
        format!("On such inputs its work grows as their length to the power {power:.1}: {small}; {large}.")
    })
}
