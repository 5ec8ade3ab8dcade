//! `gainsay fuzz`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gainsay_core::generator::FULL_SIZE;
use gainsay_harness::campaign::ledger::{Key, Ledger};
use gainsay_harness::campaign::state::State;
use gainsay_harness::campaign::summary::summarise;
use gainsay_harness::campaign::{Allowance, Campaign, Moment};
use gainsay_harness::fault::Fault;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::stream::{Aim, Shard};
use gainsay_packages::task::{Need, Target, Task};

use crate::exit::Exit;
use crate::findings;
use crate::options::{self, FixtureArgs, ProblemArgs, SearchArgs};
use crate::registry;
use crate::reporting::{self, ReportArgs};
use crate::terminal::{counted, describe_fault, note, one_line, print, print_json, progress_bar};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const SAVE_EVERY: Duration = Duration::from_millis(250);
const BAR_STEPS: f64 = 1000.0;

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or problems' folders [default: both built-in problems]. They share the time
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Stand this catalogued wrong solver in for the real one
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,
    /// Try every valid case in order of size
    #[arg(long, conflicts_with = "profile")]
    exhaustive: bool,
    /// Do only part I of N of the cases, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: Shard,
    /// Keep progress and findings here, go on from there, and don't stop at a finding
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fixtures: FixtureArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    problem_args: ProblemArgs,
    #[command(flatten)]
    pub reports: ReportArgs,
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
    let shard = numbers.filter(|&(index, count)| 1 <= index && index <= count && count <= 100_000);
    shard
        .map(|(index, count)| Shard { index, count })
        .ok_or("write it as I/N, with I from 1 to N".into())
}

struct Planned<'a> {
    task: &'a Task,
    target: Target<'a>,
    aim: Aim,
    ledger: Ledger,
}

pub fn run(args: &Args) -> Result<Exit> {
    let started = Instant::now();
    let workers = args.search.workers()?;
    let tasks = workers.install(|| {
        registry::open_all(
            &args.problems,
            args.mistake.as_deref(),
            &args.problem_args,
            Need::Solvers,
        )
    })?;
    let mut plans = plan(args, &tasks)?;
    let mut state = args.state.as_deref().map(State::open).transpose()?;
    if let Some(state) = &mut state {
        plans.iter_mut().try_for_each(|planned| resume(&mut planned.ledger, state))?;
    }

    let allowance = args.search.allowance(DEFAULT_TIME);
    let allowance = Allowance { time: allowance.time.map(|t| t / plans.len() as u32), ..allowance };
    let fixtures = args.fixtures.store();
    let (mut exit, mut errors) = (Exit::Agreed, Vec::new());
    for Planned { task, target, aim, ledger } in &mut plans {
        let campaign = Campaign {
            matchup: Matchup::new(&task.problem, target.candidate).against(target.reference),
            workers: &workers,
            fixtures: &fixtures,
            aim: *aim,
            allowance,
            is_stored: state.is_some(),
        };
        if let Err(fault) = run_watched(&campaign, ledger, state.as_mut()) {
            let error = format!("{}: {}", task.argument, describe_fault(&fault));
            note(format!("gainsay: {error}"));
            errors.push(error);
            exit = Exit::Inconclusive;
            if fault == Fault::Cancelled {
                break;
            }
        }
    }

    // The other shards are not this process's to miss.
    let mut ledgers: Vec<Ledger> = plans.into_iter().map(|planned| planned.ledger).collect();
    for ledger in ledgers.iter_mut().filter(|ledger| ledger.shard != Shard::WHOLE) {
        (ledger.shard, ledger.covered) = (Shard::WHOLE, None);
    }
    let mut summaries = summarise(&ledgers);
    for gap in summaries.iter_mut().flat_map(|summary| &mut summary.gaps) {
        *gap = "the campaign stopped before its end".to_string();
    }
    let printed = if args.json {
        print_json(&findings::json(&summaries, started.elapsed().as_secs_f64()))
    } else {
        print(&findings::text(&summaries))
    };
    let document = || reporting::campaigns::document(&summaries, &errors);
    let exit = args.reports.write(exit.max(findings::exit(&summaries)), document);
    Ok(reporting::after_printing(printed, exit))
}

fn plan<'a>(args: &Args, tasks: &'a [Task]) -> Result<Vec<Planned<'a>>> {
    let mut plans = Vec::new();
    for task in tasks {
        let inputs = &task.problem.inputs;
        let profile = args.search.profile.as_deref().map(|name| options::profile(inputs, name));
        let profile = profile.transpose()?.unwrap_or(0);
        let generator = inputs.drawing_generator();
        ensure!(
            generator.is_some() || !args.exhaustive,
            "--exhaustive needs a built-in problem or a spec"
        );
        ensure!(
            generator.is_some() || inputs.supplier.is_some(),
            "{} has no source of inputs",
            task.argument
        );
        let (aim, mode) = match generator.map_or("default", |g| g.profiles()[profile].name) {
            _ if args.exhaustive => (Aim::Exhaustive, "exhaustive"),
            name @ "max" => (Aim::Crowded { profile, size: FULL_SIZE }, name),
            name @ "worst" => (Aim::Sized { profile, size: FULL_SIZE }, name),
            name => (Aim::Growing { profile }, name),
        };
        for target in task.targets(args.mistake.as_deref())? {
            let key = Key {
                problem: task.problem.name.clone(),
                rules: task.problem.rules.clone(),
                role: target.role.to_string(),
                mode: mode.to_string(),
                seed: if args.exhaustive { 0 } else { args.search.seed },
            };
            let ledger =
                Ledger::new(key, args.shard, &task.argument, &target.name, &target.version);
            plans.push(Planned { task, target, aim, ledger });
        }
    }
    Ok(plans)
}

/// Replaces a fresh ledger by the stored one of its campaign, and says what has changed since.
fn resume(ledger: &mut Ledger, state: &mut State) -> Result<()> {
    let problem = ledger.key.problem.clone();
    if let Some(Shard { index, count }) = state.ledgers.first().map(|stored| stored.shard) {
        ensure!(
            Shard { index, count } == ledger.shard,
            "this state belongs to --shard {index}/{count}"
        );
    }
    // Trying a mistake must not cost the real solver's campaign its progress.
    let is_real = |ledger: &Ledger| ledger.candidate == ledger.key.role;
    if !is_real(ledger) && state.ledgers.iter().any(|s| s.key == ledger.key && is_real(s)) {
        ledger.key.role.clone_from(&ledger.candidate);
    }
    match state.ledgers.iter().find(|stored| stored.key == ledger.key) {
        Some(stored) => {
            if stored.version != ledger.version {
                note(format!(
                    "{problem}: the {} has changed; its findings are tried again, and its cases start over",
                    ledger.key.role
                ));
            }
            *ledger = stored.clone().resumed_as(ledger.clone());
        }
        None if state
            .ledgers
            .iter()
            .any(|s| s.key.problem == problem && s.key.rules != ledger.key.rules) =>
        {
            note(format!(
                "{problem}: the rules have changed; a new campaign starts beside the old one"
            ));
        }
        None => {}
    }
    state.put(ledger);
    Ok(())
}

/// Runs a campaign under a progress bar, saving it as it goes.
fn run_watched(
    campaign: &Campaign,
    ledger: &mut Ledger,
    mut state: Option<&mut State>,
) -> Result<(), Fault> {
    let bar = progress_bar(BAR_STEPS as u64)
        .with_prefix(crate::terminal::harmless(&one_line(&ledger.key.problem)));
    let Allowance { time, cases } = campaign.allowance;
    let seconds_before = ledger.seconds;
    let mut saved = Instant::now();
    let mut watch = |ledger: &Ledger, moment: Moment| {
        if !bar.is_hidden() {
            let by_time =
                time.map_or(0.0, |time| (ledger.seconds - seconds_before) / time.as_secs_f64());
            let by_cases = cases.map_or(0.0, |cases| ledger.position.case as f64 / cases as f64);
            bar.set_position((BAR_STEPS * by_time.max(by_cases)) as u64);
            let findings = counted(ledger.hits.len() as u64, "finding");
            bar.set_message(format!("{}, {findings}", counted(ledger.tally.cases, "case")));
        }
        if let Some(state) = &mut state
            && (moment == Moment::Finding || saved.elapsed() >= SAVE_EVERY)
        {
            saved = Instant::now();
            state.put(ledger);
            state.save().map_err(Fault::jury)?;
        }
        Ok(())
    };
    let result = campaign.run(ledger, &mut watch);
    result.and(watch(ledger, Moment::Finding))
}
