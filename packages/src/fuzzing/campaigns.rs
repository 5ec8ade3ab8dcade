//! Plans a campaign for each solver of each task, resumes it from its state and runs it.

use std::time::{Duration, Instant};

use gainsay_core::generator::FULL_SIZE;
use gainsay_core::text::counted;
use gainsay_harness::campaign::ledger::{CampaignKey, Ledger};
use gainsay_harness::campaign::state::StateDir;
use gainsay_harness::campaign::summary::{Summary, summarise};
use gainsay_harness::campaign::{Campaign, Moment};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::fixtures::Fixtures;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::parallel::Workers;
use gainsay_harness::search::Allowance;
use gainsay_harness::stream::{Aim, Shard};

use crate::task::{Target, Task};

/// A kill loses at most this much work, and saving stays a small part of it.
const SAVE_EVERY: Duration = Duration::from_millis(250);
/// More than a progress bar has characters.
const PROGRESS_STEPS: u64 = 100;

pub struct Fuzzing<'a> {
    pub context: &'a Context,
    pub workers: &'a Workers,
    pub fixtures: Fixtures,
    /// The catalogued wrong solver that stands in for the real one.
    pub mistake: Option<&'a str>,
    pub profile: Option<&'a str>,
    pub is_exhaustive: bool,
    pub seed: u64,
    pub shard: Shard,
    /// The campaigns share its time.
    pub allowance: Allowance,
}

struct Planned<'a> {
    task: &'a Task,
    target: Target<'a>,
    aim: Aim,
    ledger: Ledger,
}

impl Fuzzing<'_> {
    /// Returns each campaign's summary, and the faults that ended campaigns early.
    pub fn run(
        &self,
        tasks: &[Task],
        mut state: Option<StateDir>,
    ) -> Result<(Vec<Summary>, Vec<String>), Error> {
        let plans = tasks.iter().map(|task| self.plan(task)).collect::<Result<Vec<_>, _>>()?;
        let mut plans: Vec<Planned> = plans.into_iter().flatten().collect();
        if let Some(state) = &mut state {
            plans.iter_mut().try_for_each(|planned| self.resume(&mut planned.ledger, state))?;
        }
        let time = self.allowance.time.map(|time| time / plans.len() as u32);
        let mut errors = Vec::new();
        for Planned { task, target, aim, ledger } in &mut plans {
            let campaign = Campaign {
                matchup: Matchup::new(&task.problem, target.candidate).against(target.reference),
                workers: self.workers,
                fixtures: &self.fixtures,
                aim: *aim,
                allowance: Allowance { time, ..self.allowance },
                is_stored: state.is_some(),
            };
            if let Err(fault) = self.run_one(&campaign, ledger, state.as_mut()) {
                errors.push(format!("{}: {}", task.argument, fault.describe()));
                self.context.remark(format!("gainsay: {}", errors[errors.len() - 1]));
                if fault == Fault::Cancelled {
                    break;
                }
            }
        }
        Ok((summarise_own(plans.into_iter().map(|planned| planned.ledger).collect()), errors))
    }

    fn plan<'a>(&self, task: &'a Task) -> Result<Vec<Planned<'a>>, Error> {
        let inputs = &task.problem.inputs;
        let profile = self.profile.map(|name| task.profile(name)).transpose()?.unwrap_or(0);
        let generator = inputs.drawing_generator();
        if generator.is_none() && self.is_exhaustive {
            return Err(Error::invalid("--exhaustive needs a built-in problem or a spec"));
        }
        if !inputs.can_generate() {
            return Err(Error::Invalid(format!("{} has no source of inputs", task.argument)));
        }
        let (aim, mode) = match generator.map_or("default", |g| g.profiles()[profile].name) {
            _ if self.is_exhaustive => (Aim::Exhaustive, "exhaustive"),
            name @ "max" => (Aim::Crowded { profile, size: FULL_SIZE }, name),
            name @ "worst" => (Aim::Sized { profile, size: FULL_SIZE }, name),
            name => (Aim::Growing { profile }, name),
        };
        let plan = |target: Target<'a>| {
            let key = CampaignKey {
                problem: task.problem.name.clone(),
                rules: task.problem.rules.clone(),
                role: target.role.to_string(),
                mode: mode.to_string(),
                seed: if self.is_exhaustive { 0 } else { self.seed },
            };
            let ledger =
                Ledger::new(key, self.shard, &task.argument, &target.name, &target.version);
            Planned { task, target, aim, ledger }
        };
        Ok(task.targets(self.mistake)?.into_iter().map(plan).collect())
    }

    /// Replaces a fresh ledger by the stored one of its campaign, and says what has changed since.
    fn resume(&self, ledger: &mut Ledger, state: &mut StateDir) -> Result<(), Error> {
        if let Some(Shard { index, count }) = state.ledgers.first().map(|stored| stored.shard)
            && (Shard { index, count }) != ledger.shard
        {
            return Err(Error::Invalid(format!("this state belongs to --shard {index}/{count}")));
        }
        // Trying a mistake must not cost the real solver's campaign its progress.
        let is_real = |ledger: &Ledger| ledger.candidate == ledger.key.role;
        if !is_real(ledger) && state.ledgers.iter().any(|s| s.key == ledger.key && is_real(s)) {
            ledger.key.role.clone_from(&ledger.candidate);
        }
        let CampaignKey { problem, rules, role, .. } = &ledger.key;
        let mut keys = state.ledgers.iter().map(|stored| &stored.key);
        if let Some(stored) = state.ledgers.iter().find(|stored| stored.key == ledger.key) {
            if stored.version != ledger.version {
                self.context.remark(format!(
                    "{problem}: the {role} has changed; its findings are tried again, and its \
                     cases start over"
                ));
            }
            *ledger = stored.clone().resumed_as(ledger.clone());
        } else if keys.any(|key| key.problem == *problem && key.rules != *rules) {
            self.context.remark(format!(
                "{problem}: the rules have changed; a new campaign starts beside the old one"
            ));
        }
        state.put(ledger);
        Ok(())
    }

    /// Runs a campaign, showing its progress and saving it as it goes.
    fn run_one(
        &self,
        campaign: &Campaign,
        ledger: &mut Ledger,
        mut state: Option<&mut StateDir>,
    ) -> Result<(), Fault> {
        let progress = self.context.listener.task(&ledger.key.problem, PROGRESS_STEPS);
        let Allowance { time, cases } = campaign.allowance;
        let (seconds_before, mut saved, mut shown) = (ledger.seconds, Instant::now(), 0);
        let mut watch = |ledger: &Ledger, moment: Moment| {
            if moment != Moment::Finding && saved.elapsed() < SAVE_EVERY {
                return Ok(());
            }
            saved = Instant::now();
            let by_time = time.map_or(0.0, |t| (ledger.seconds - seconds_before) / t.as_secs_f64());
            let by_cases = cases.map_or(0.0, |cases| ledger.position.case as f64 / cases as f64);
            let done = (PROGRESS_STEPS as f64 * by_time.max(by_cases).min(1.0)) as u64;
            (shown..done).for_each(|_| progress.advance());
            shown = shown.max(done);
            let findings = counted(ledger.hits.len() as u64, "finding");
            progress.describe(&format!("{}, {findings}", counted(ledger.tally.cases, "case")));
            let Some(state) = &mut state else { return Ok(()) };
            state.put(ledger);
            state.save().map_err(Fault::jury)
        };
        let result = campaign.run(ledger, &mut watch);
        result.and(watch(ledger, Moment::Finding))
    }
}

/// Summarises this process's shard as if it were the whole, so that no other is called missing.
fn summarise_own(mut ledgers: Vec<Ledger>) -> Vec<Summary> {
    for ledger in ledgers.iter_mut().filter(|ledger| ledger.shard != Shard::WHOLE) {
        (ledger.shard, ledger.covered) = (Shard::WHOLE, None);
    }
    let mut summaries = summarise(&ledgers);
    for gap in summaries.iter_mut().flat_map(|summary| &mut summary.gaps) {
        *gap = "the campaign stopped before its end".to_string();
    }
    summaries
}
