//! From a submission's results on a scored package's tests to its points.

use std::sync::atomic::AtomicBool;

use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::judge::Score;
use gainsay_harness::programs::Runnable;
use gainsay_harness::table::Cell;
use gainsay_runner::{End, Request};

use super::build::build_for_jury;
use super::calls::MAKING;
use crate::read::{Aggregation, Folder, Grader, Member, Ruling, Scoring, TestCase, TestGroup};

/// Scores pass through text with six decimals, so two that differ by less are one.
pub const SCORE_PRECISION: f64 = 1e-5;

/// How a submission did in a group.
#[derive(Clone, Debug)]
pub struct GroupGrade {
    pub name: String,
    /// A legacy grader may accept a group in which tests failed.
    pub ruling: Ruling,
    pub points: f64,
    /// The failed group that keeps it from this one's points.
    pub blocked_by: Option<String>,
    pub groups: Vec<GroupGrade>,
}

impl GroupGrade {
    /// It and the groups at any depth in it.
    pub fn walk(&self) -> Vec<&GroupGrade> {
        [self].into_iter().chain(self.groups.iter().flat_map(GroupGrade::walk)).collect()
    }

    fn block(&mut self, by: &str) {
        (self.points, self.blocked_by) = (0.0, Some(by.to_string()));
        self.groups.iter_mut().for_each(|group| group.block(by));
    }
}

pub struct Grading {
    scoring: Scoring,
    tests: Vec<TestCase>,
    program: Option<Runnable>,
    /// The ICPC format calls a score that doesn't fit its group an error, and Polygon caps it.
    is_strict: bool,
}

impl Grading {
    pub fn new(folder: &Folder, context: &Context) -> Result<Option<Self>, Error> {
        let Some(scoring) = folder.scoring.clone() else { return Ok(None) };
        let is_custom =
            |g: &&TestGroup| matches!(&g.aggregation, Aggregation::Graded(g) if g.is_custom);
        let mut program = None;
        if let Some(path) =
            scoring.program.as_ref().filter(|_| scoring.root.walk().iter().any(is_custom))
        {
            let built = build_for_jury(folder, "grader", path, context)?;
            let (name, limits) = (path.display().to_string(), MAKING.for_any_language());
            program = Some(Runnable { name, program: built, limits });
        }
        Ok(Some(Grading {
            scoring,
            tests: folder.tests.clone(),
            program,
            is_strict: folder.is_icpc(),
        }))
    }

    pub fn grade(&self, cells: &[Cell], cancel: &AtomicBool) -> Result<GroupGrade, Fault> {
        self.group(&self.scoring.root, cells, cancel)
    }

    fn group(
        &self,
        group: &TestGroup,
        cells: &[Cell],
        cancel: &AtomicBool,
    ) -> Result<GroupGrade, Fault> {
        let (mut results, mut groups) = (Vec::new(), Vec::new());
        let stops = matches!(&group.aggregation, Aggregation::Graded(g) if g.stops_at_rejection);
        let mut stopped_by: Option<String> = None;
        for member in &group.members {
            let (name, result) = match member {
                Member::Test(test) => {
                    (&self.tests[*test].name, self.test(*test, group, &cells[*test])?)
                }
                Member::Group(inner) => {
                    let mut grade = self.group(inner, cells, cancel)?;
                    stopped_by.iter().for_each(|name| grade.block(name));
                    let result = (grade.ruling, grade.points);
                    groups.push(grade);
                    (&inner.name, Some(result))
                }
            };
            if let Some(result) = result.filter(|_| stopped_by.is_none()) {
                results.push(result);
                stopped_by = (stops && result.0 != Ruling::Ac).then(|| name.clone());
            }
        }
        let (ruling, scores) = (first_error(&results), results.iter().map(|result| result.1));
        let (ruling, points) = match &group.aggregation {
            Aggregation::PassFail => {
                (ruling, group.max_points.filter(|_| ruling == Ruling::Ac).unwrap_or(0.0))
            }
            Aggregation::Sum => (ruling, scores.fold(0.0, |sum, score| sum + score)),
            Aggregation::Min => (ruling, scores.reduce(f64::min).unwrap_or(0.0)),
            Aggregation::Graded(grader) => match self.program.as_ref().filter(|_| grader.is_custom)
            {
                Some(program) => ask(program, &grader.flags, &results, cancel)?,
                None => default_grader(&grader.flags, &results),
            },
        };
        let mut grade =
            GroupGrade { name: group.name.clone(), ruling, points, blocked_by: None, groups };
        self.failed_requirement(group, cells).iter().for_each(|name| grade.block(name));
        Ok(grade)
    }

    /// A group with a failed test, among those that this one requires at any remove.
    fn failed_requirement(&self, group: &TestGroup, cells: &[Cell]) -> Option<String> {
        let (all, mut required) = (self.scoring.root.walk(), group.requires.clone());
        let mut next = 0;
        while let Some(name) = required.get(next).cloned() {
            let inside =
                all.iter().filter(|group| group.name == name).flat_map(|group| group.walk());
            for group in inside {
                if group.tests().iter().any(|&test| ruling(&cells[test]) != Some(Ruling::Ac)) {
                    return Some(name);
                }
                let new: Vec<_> =
                    group.requires.iter().filter(|r| !required.contains(r)).cloned().collect();
                required.extend(new);
            }
            next += 1;
        }
        None
    }

    /// `None` for a test that was skipped, which happens only after its group has failed.
    fn test(
        &self,
        test: usize,
        group: &TestGroup,
        cell: &Cell,
    ) -> Result<Option<(Ruling, f64)>, Fault> {
        let Some((ruling, outcome)) = ruling(cell).zip(cell.outcome()) else { return Ok(None) };
        let TestCase { name, points, .. } = &self.tests[test];
        let most = match (&group.aggregation, outcome.score) {
            (Aggregation::Graded(Grader { reject_score, .. }), _) if ruling != Ruling::Ac => {
                return Ok(Some((ruling, *reject_score)));
            }
            (Aggregation::Graded(_), Some(Score::Points(points))) => {
                return Ok(Some((ruling, points)));
            }
            (Aggregation::Graded(Grader { accept_score, .. }), _) => Some(*accept_score),
            _ if ruling != Ruling::Ac || group.max_points == Some(0.0) => {
                return Ok(Some((ruling, 0.0)));
            }
            (Aggregation::Sum, _) => {
                points.or(group.max_points.map(|max| max / group.members.len() as f64))
            }
            _ => group.max_points,
        };
        let wrong =
            |what: &str| Err(Fault::jury(format!("{name}: the output validator gives {what}")));
        let points = match (outcome.score, most) {
            (Some(_), _) if group.aggregation == Aggregation::PassFail => {
                return wrong("a score in a pass-fail group");
            }
            (Some(Score::Points(points)), Some(most))
                if self.is_strict && points > most + SCORE_PRECISION =>
            {
                return wrong(&format!("{points} points, and the test has {most}"));
            }
            (Some(Score::Points(points)), _) => most.map_or(points, |most| points.min(most)),
            (Some(Score::Share(share)), Some(most)) => share * most,
            (None, Some(most)) => most,
            (_, None) => return wrong("no score.txt, which a group without a max_score needs"),
        };
        Ok(Some((ruling, points)))
    }
}

fn ruling(cell: &Cell) -> Option<Ruling> {
    Ruling::of(cell.verdict()?)
}

fn first_error(results: &[(Ruling, f64)]) -> Ruling {
    results.iter().map(|result| result.0).find(|ruling| *ruling != Ruling::Ac).unwrap_or(Ruling::Ac)
}

/// The legacy format's. Of flags that conflict, the last one counts.
fn default_grader(flags: &[String], mut results: &[(Ruling, f64)]) -> (Ruling, f64) {
    let last_of =
        |modes: &[&str]| flags.iter().rev().map(String::as_str).find(|flag| modes.contains(flag));
    if last_of(&["ignore_sample"]).is_some() {
        results = &results[results.len().saturating_sub(1)..];
    }
    let has = |ruling: &Ruling| results.iter().any(|result| result.0 == *ruling);
    let ruling = match last_of(&["worst_error", "no_errors", "first_error", "always_accept"]) {
        _ if last_of(&["accept_if_any_accepted"]).is_some() && has(&Ruling::Ac) => Ruling::Ac,
        Some("always_accept") => Ruling::Ac,
        Some("first_error") => first_error(results),
        _ => [Ruling::Rte, Ruling::Tle, Ruling::Wa].into_iter().find(has).unwrap_or(Ruling::Ac),
    };
    let scores = results.iter().map(|result| result.1);
    let points = match last_of(&["sum", "avg", "min", "max"]) {
        Some("min") => scores.reduce(f64::min),
        Some("max") => scores.reduce(f64::max),
        Some("avg") => scores.reduce(|a, b| a + b).map(|sum| sum / results.len() as f64),
        _ => scores.reduce(|a, b| a + b),
    };
    (ruling, points.unwrap_or(0.0))
}

/// A custom grader reads a line such as `AC 12.5` for each result, and prints one.
fn ask(
    grader: &Runnable,
    args: &[String],
    results: &[(Ruling, f64)],
    cancel: &AtomicBool,
) -> Result<(Ruling, f64), Fault> {
    let lines: String =
        results.iter().map(|(ruling, score)| format!("{ruling} {score:?}\n")).collect();
    let run = grader
        .run(&Request { args, ..grader.request(lines.as_bytes(), Care::Thorough, cancel) })?;
    if run.end != End::Exited(0) {
        return Err(grader.fault("grader", &run, Some(&lines)));
    }
    let said = String::from_utf8_lossy(&run.stdout);
    let result = said.trim().split_once(char::is_whitespace).and_then(|(verdict, score)| {
        let ruling = match verdict {
            "AC" => Ruling::Ac,
            "WA" | "OLE" => Ruling::Wa,
            "RTE" | "MLE" => Ruling::Rte,
            "TLE" => Ruling::Tle,
            _ => return None,
        };
        Some((ruling, score.trim().parse().ok().filter(|score: &f64| score.is_finite())?))
    });
    let complaint = || {
        format!("the grader {} must print a verdict and a score, such as `AC 12.5`", grader.name)
    };
    result.ok_or_else(|| Fault::on_input(complaint(), &lines))
}

#[cfg(test)]
mod tests {
    use super::Ruling::{Ac, Rte, Wa};
    use super::*;

    #[test]
    fn the_default_grader_follows_its_flags() {
        let results = [(Wa, 1.0), (Rte, 2.0), (Ac, 6.0)];
        for (flags, expected) in [
            ("", (Rte, 9.0)),
            ("first_error avg", (Wa, 3.0)),
            ("max min always_accept", (Ac, 1.0)),
            ("always_accept worst_error max", (Rte, 6.0)),
            ("first_error accept_if_any_accepted", (Ac, 9.0)),
            ("ignore_sample", (Ac, 6.0)),
        ] {
            let words: Vec<String> = flags.split_whitespace().map(String::from).collect();
            assert_eq!(default_grader(&words, &results), expected, "{flags}");
        }
    }
}
