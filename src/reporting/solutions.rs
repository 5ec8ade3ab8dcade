//! The results of `check` and `stress` as a document, and as a sheet.

use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::MIB;
use gainsay_reports::document::{Check, Document, Fact, Finding, Label, Section, Standing, Table};
use gainsay_reports::excerpt::Excerpt;

use super::{evidence, first_line, standing, stderr};
use crate::judging::{Report, Row, TestResult, promises, text};
use crate::terminal::{counted, number};

pub fn document(report: &Report) -> Document {
    let rows = &report.rows;
    let count = |wanted| rows.iter().filter(|row| standing(row.exit()) == wanted).count();
    let good =
        if rows.iter().any(|row| row.promised.is_some()) { "as promised" } else { "accepted" };
    let mut headline =
        format!("{} of {} {good}", count(Standing::Pass), counted(rows.len() as u64, "solution"));
    if count(Standing::Unsettled) > 0 {
        headline += &format!(", {} not judged", count(Standing::Unsettled));
    }
    let mut verdicts: Vec<Verdict> = rows.iter().map(|row| row.verdict).collect();
    verdicts.sort();
    let counts =
        verdicts.chunk_by(|a, b| a == b).map(|same| Fact::new(same[0].to_string(), same.len()));
    let groups = if report.is_by_tests { Vec::new() } else { report.groups() };
    let numbered = |(number, row): (usize, &Row)| {
        let mut finding = finding(report, number, row)?;
        let group = groups.iter().position(|rows| rows.iter().any(|r| std::ptr::eq(*r, row)));
        let badge = |index: usize| Label::new(format!("#{}", index + 1), Standing::Neutral);
        finding.badges.extend(group.map(badge));
        Some(finding)
    };
    let section = Section {
        title: report.problem.clone(),
        seconds: report.seconds,
        table: Some(table(report, &groups)),
        findings: (1..).zip(rows).filter_map(numbered).collect(),
        checks: rows.iter().flat_map(|row| checks(report, row)).collect(),
        ..Section::default()
    };
    Document {
        title: format!("gainsay: {}", report.problem),
        headline,
        figures: counts.chain([Fact::new("seconds", format!("{:.1}", report.seconds))]).collect(),
        sections: vec![section],
        ..Document::default()
    }
}

fn name(row: &Row) -> String {
    row.promised.as_ref().map_or_else(|| row.path.display().to_string(), |p| p.name.clone())
}

fn badge(verdict: Verdict) -> Label {
    let standing = match verdict {
        Verdict::Ac => Standing::Pass,
        Verdict::Error => Standing::Unsettled,
        _ => Standing::Fail,
    };
    Label { hint: verdict.in_words().to_string(), ..Label::new(verdict, standing) }
}

fn promise(row: &Row) -> Option<Label> {
    row.promised.as_ref().map(|_| Label::new(row.standing(), standing(row.exit())))
}

/// The first thing to say about a solution that isn't simply accepted.
fn detail(row: &Row) -> Option<&str> {
    let broken = row.promised.as_ref().and_then(|promised| promised.broken.as_deref());
    let failure = row.counterexample().map(|shown| &*shown.finding.failure.detail);
    broken.or(failure).or(row.message.as_deref().map(first_line))
}

fn table(report: &Report, groups: &[Vec<&Row>]) -> Table {
    let has_promises = report.rows.iter().any(|row| row.promised.is_some());
    let columns = ["solution", "verdict"].into_iter().chain(has_promises.then_some("folder"));
    let columns = columns.chain(["time", "memory", "cases", "undecided"]);
    let cells = |(index, row): (usize, &Row)| {
        let (usage, tally) = (row.judgement.usage, &row.judgement.tally);
        let name = Label { finding: detail(row).map(|_| index), ..Label::plain(name(row)) };
        let figures = [
            format!("{:.2} s", usage.cpu.as_secs_f64()),
            format!("{} MiB", usage.memory.div_ceil(MIB)),
            number(tally.cases),
            number(tally.undecided),
        ];
        let figures = figures
            .map(|f| if row.judgement.runs > 0 { Label::plain(f) } else { Label::default() });
        let test = |test: usize| match row.tests.get(test) {
            Some(TestResult { verdict, cpu }) if *verdict != Verdict::Error => {
                Label { hint: format!("{:.2} s", cpu.as_secs_f64()), ..badge(*verdict) }
            }
            _ => Label { hint: "not judged".to_string(), ..Label::plain("·") },
        };
        let cells = [name, badge(row.verdict)].into_iter().chain(promise(row)).chain(figures);
        cells.chain((0..report.tests.len()).map(test)).collect()
    };
    let heading = |name: &String| {
        let group = name.strip_prefix('#').and_then(|number| number.parse::<usize>().ok());
        let first = group.and_then(|number| groups.get(number.checked_sub(1)?)).map(|rows| rows[0]);
        let index = report.rows.iter().position(|row| first.is_some_and(|f| std::ptr::eq(f, row)));
        Label { finding: index.map(|index| index + 1), ..Label::plain(name) }
    };
    Table {
        columns: columns.map(Label::plain).collect(),
        tests: report.tests.iter().map(heading).collect(),
        rows: (1..).zip(&report.rows).map(cells).collect(),
    }
}

fn finding(report: &Report, number: usize, row: &Row) -> Option<Finding> {
    let Row { advice, message, .. } = row;
    let headline = detail(row)?;
    let mut finding = Finding {
        number: Some(number),
        title: name(row),
        badges: [badge(row.verdict)].into_iter().chain(promise(row)).collect(),
        is_folded: standing(row.exit()) == Standing::Pass && report.is_by_tests,
        remarks: Vec::from_iter(row.promised.iter().filter_map(|promised| promised.broken.clone())),
        reproduce: advice.reproduce.clone(),
        ..Finding::default()
    };
    if let Some(shown) = row.counterexample() {
        let (input, failure) = (shown.finding.input.text(), &shown.finding.failure);
        finding.texts = evidence(input, failure);
        finding.texts[0].title += &format!(": {}", advice.size);
        if report.is_by_tests {
            finding.remarks.push(failure.detail.clone());
        } else {
            finding.remarks.extend(text::remark_lines(row, shown));
            let is_cut_short = !shown.minimised && !row.verdict.is_limit();
            finding.remarks.extend(is_cut_short.then(|| super::CUT_SHORT.to_string()));
        }
        finding.pictures = advice.pictures.clone();
        finding.notes.extend(stderr(failure));
    } else if finding.remarks.is_empty() && message.as_deref().is_some_and(|m| m == headline) {
        finding.remarks.push(headline.to_string());
        return Some(finding);
    }
    let other_rules = advice.other_rules.as_ref().map(|variant| variant.file.clone());
    let notes = [
        ("It fits these other rules in every case tried. Pass them with --rules", &other_rules),
        ("sanitizers", &advice.sanitizer),
        ("why", &advice.explanation.clone().filter(|_| report.variant.is_none())),
        (row.verdict.in_words(), message),
    ];
    finding
        .notes
        .extend(notes.iter().filter_map(|(title, text)| Some(Excerpt::new(title, text.as_ref()?))));
    Some(finding)
}

fn checks(report: &Report, row: &Row) -> Vec<Check> {
    let tally = &row.judgement.tally;
    let effort = format!("{} compared", counted(tally.cases, "case"));
    let message = format!("{}: {}", row.verdict, detail(row).unwrap_or(&effort));
    let mut checks = vec![Check {
        details: if report.is_by_tests {
            promises::details(row)
        } else {
            text::single(report, row)
        },
        seconds: row.judgement.usage.cpu.as_secs_f64(),
        ..Check::new(name(row), standing(row.exit()), message)
    }];
    if tally.undecided > 0 {
        let message = format!("{} too large for the oracle", counted(tally.undecided, "case"));
        checks.push(Check::new(
            format!("{}: undecided cases", name(row)),
            Standing::Neutral,
            message,
        ));
    }
    checks
}

/// A row for each solution, under a heading.
pub fn sheet(report: &Report) -> String {
    let heading = [
        "solution",
        "verdict",
        "cases",
        "undecided",
        "runs",
        "cpu_seconds",
        "memory_mib",
        "detail",
        "mistake",
        "fixture",
        "promise",
    ];
    let cells = |row: &Row| {
        let judgement = &row.judgement;
        let fixture = row.fixture.iter().flatten().map(|path| path.display().to_string());
        vec![
            row.path.display().to_string(),
            row.verdict.to_string(),
            judgement.tally.cases.to_string(),
            judgement.tally.undecided.to_string(),
            judgement.runs.to_string(),
            format!("{:.3}", judgement.usage.cpu.as_secs_f64()),
            judgement.usage.memory.div_ceil(MIB).to_string(),
            detail(row).unwrap_or_default().to_string(),
            row.advice.diagnosis.map(|diagnosis| diagnosis.name).unwrap_or_default().to_string(),
            fixture.collect(),
            promise(row).unwrap_or_default().text,
        ]
    };
    let rows =
        [heading.map(String::from).to_vec()].into_iter().chain(report.rows.iter().map(cells));
    gainsay_reports::csv(&rows.collect::<Vec<_>>())
}
