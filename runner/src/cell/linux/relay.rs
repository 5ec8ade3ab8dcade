//! Carries a dialogue between two cells.
//!
//! Every byte passes through here, so neither side meets a broken pipe, and each meets the end of its input
//! only when the relay decides. The ending therefore follows from what was said, never from a race.

use std::io;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};

use super::cell::Cell;
use super::census::{self, Activity};
use super::pipes::{CAPACITY, Pipes};
use super::running::Running;
use crate::cell::abridged::Abridged;
use crate::cell::usage::TICK;
use crate::dialogue::{Ending, INTERACTOR, SOLUTION};
use crate::run::{End, Request, Run, Start};

/// Time for a side to end by itself once the ending is settled. Stopping it costs a new server.
const GRACE: Duration = Duration::from_millis(100);
/// A deadlock is this many checks in a row at which both sides wait. A verdict rests on a fresh
/// run, so that waits longer, in case a sleeping thread has something to say.
const FAST_PATIENCE: u32 = 2;
const FRESH_PATIENCE: u32 = 30;

/// One side of a dialogue.
pub struct Party<'a> {
    pub cell: &'a mut Cell,
    pub command: &'a [String],
    pub request: Request<'a>,
}

struct Side<'a> {
    party: Party<'a>,
    running: Option<Running>,
    /// `None` also if its server was lost.
    run: Option<Run>,
}

impl Side<'_> {
    fn pipes(&mut self) -> &mut Pipes {
        self.party.cell.streams.pipes.as_mut().expect("a cell for dialogues has pipes")
    }

    /// Ends its input, and leaves it only a moment more.
    fn wind_up(&mut self) {
        self.pipes().end_input();
        self.leave(GRACE);
    }

    fn leave(&mut self, time: Duration) {
        if let Some(Running { usage, .. }) = &self.running {
            let limits = &mut self.party.request.limits;
            (limits.cpu, limits.wall) = (usage.cpu + time, usage.wall + time);
        }
    }
}

struct Relay<'a> {
    sides: [Side<'a>; 2],
    accepts: &'a dyn Fn(&Run) -> bool,
    ending: Option<Ending>,
    transcript: Abridged,
    /// The side whose line in the transcript is unfinished.
    speaking: Option<usize>,
    /// Checks in a row at which nothing had been said and both sides were waiting.
    quiet_checks: u32,
    buffer: Vec<u8>,
}

/// Runs a solution and an interactor to their ends. `accepts` reads the interactor's verdict.
/// A run is `None` where a server was lost.
pub fn relay<'a>(
    parties: [Party<'a>; 2],
    accepts: &'a dyn Fn(&Run) -> bool,
) -> io::Result<([Option<Run>; 2], Ending, Vec<u8>)> {
    let mut relay = Relay {
        sides: parties.map(|party| Side { party, running: None, run: None }),
        accepts,
        ending: None,
        transcript: Abridged::default(),
        speaking: None,
        quiet_checks: 0,
        buffer: vec![0; CAPACITY],
    };
    for Side { party, running, .. } in &mut relay.sides {
        *running = Some(party.cell.begin(party.command, &party.request)?);
    }
    let mut last_check = Instant::now();
    while relay.sides.iter().any(|side| side.running.is_some()) {
        relay.carry(TICK.saturating_sub(last_check.elapsed()))?;
        if last_check.elapsed() >= TICK {
            relay.check_limits(last_check.elapsed())?;
            last_check = Instant::now();
        }
    }
    if relay.speaking.is_some() {
        relay.transcript.push(b"\n");
    }
    let ending = relay.ending.unwrap_or(Ending::Judged);
    Ok((relay.sides.map(|side| side.run), ending, relay.transcript.finish()))
}

/// What a descriptor that is ready means for its side.
#[derive(Clone, Copy)]
enum Event {
    Ended,
    Complained,
    Spoke,
    MadeRoom,
}

impl Relay<'_> {
    /// Waits for something to happen, and deals with it.
    fn carry(&mut self, at_most: Duration) -> io::Result<()> {
        let (mut sources, mut events) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for (at, side) in self.sides.iter().enumerate().filter(|(_, side)| side.running.is_some()) {
            let (cell, pipes) = (&side.party.cell, side.party.cell.streams.pipes.as_ref());
            for (source, flags, event) in [
                (pipes.and_then(Pipes::output), PollFlags::POLLIN, Event::Spoke),
                (pipes.and_then(Pipes::congested), PollFlags::POLLOUT, Event::MadeRoom),
                (Some(cell.streams.errors()), PollFlags::POLLIN, Event::Complained),
                (Some(cell.end_signal()), PollFlags::POLLIN, Event::Ended),
            ] {
                sources.extend(source.map(|source| PollFd::new(source, flags)));
                events.extend(source.map(|_| (at, event)));
            }
        }
        match poll(&mut sources, at_most.as_millis() as u16 + 1) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut readiness = sources.iter().map(|source| source.any() != Some(false));
        events.retain(|_| readiness.next() == Some(true));
        for (at, event) in events {
            match event {
                Event::Spoke => drop(self.pass_on(at)?),
                Event::MadeRoom => self.sides[at].pipes().flush(),
                Event::Complained => self.sides[at].party.cell.streams.drain_errors(),
                Event::Ended => self.finish(at, None)?,
            }
        }
        Ok(())
    }

    /// Gives the other side what this one has written. False if that is nothing.
    fn pass_on(&mut self, from: usize) -> io::Result<bool> {
        let said = self.sides[from].pipes().receive(&mut self.buffer)?;
        self.quiet_checks = 0;
        match &mut self.ending {
            Some(Ending::Deadlock { held_back }) if held_back[from].len() < CAPACITY => {
                held_back[from].extend(said);
            }
            Some(_) => {}
            None => {
                // What is said to a side that has gone is no part of the dialogue, unless it is an answer.
                let is_heard = self.sides[1 - from].running.is_some() || from == INTERACTOR;
                self.sides[1 - from].pipes().send(said);
                for line in said.split_inclusive(|&byte| byte == b'\n').filter(|_| is_heard) {
                    if self.speaking != Some(from) {
                        self.transcript.push(if self.speaking.is_some() { b"\n" } else { b"" });
                        self.transcript.push(if from == SOLUTION { b">" } else { b"<" });
                    }
                    self.transcript.push(line);
                    self.speaking = (!line.ends_with(b"\n")).then_some(from);
                }
            }
        }
        Ok(!said.is_empty())
    }

    fn finish(&mut self, at: usize, stopped: Option<End>) -> io::Result<()> {
        // Bounded, in case a process that it left behind is still writing.
        for _ in 0..64 {
            if !self.pass_on(at)? {
                break;
            }
        }
        let Side { party, running, run } = &mut self.sides[at];
        let Some(running) = running.take() else { return Ok(()) };
        *run = party.cell.finish(&party.request, running, stopped)?;
        let is_endless =
            run.as_ref().is_some_and(|run| matches!(run.end, End::TimeLimit | End::OutputLimit));
        let is_sound = |run: &Run| {
            if at == SOLUTION { run.end == End::Exited(0) } else { (self.accepts)(run) }
        };
        if run.as_ref().is_some_and(is_sound) {
            self.sides[1 - at].pipes().end_input();
        } else if at == INTERACTOR && self.ending.is_none() {
            self.ending = Some(Ending::Judged);
            self.sides[SOLUTION].wind_up();
        } else if at == SOLUTION
            && is_endless
            && self.sides[INTERACTOR].pipes().congested().is_some()
        {
            // What an endless loop has sent can keep a slow interactor reading for minutes.
            let time = self.sides[SOLUTION].party.request.limits.wall;
            self.sides[INTERACTOR].leave(time);
        }
        // After a solution's failure the input stays open: the interactor may yet reject what it was sent.
        Ok(())
    }

    /// Holds each side to its limits, and notices when neither can go on.
    fn check_limits(&mut self, elapsed: Duration) -> io::Result<()> {
        let mut activities = [None; 2];
        for (side, activity) in self.sides.iter_mut().zip(&mut activities) {
            let input = side.pipes().input_inode()?;
            let Some(running) = &mut side.running else { continue };
            let end = side.party.cell.check_limits(&side.party.request, running)?;
            *activity = Some((census::activity(&running.processes, input), end));
        }
        for at in [SOLUTION, INTERACTOR] {
            let other = activities[1 - at].map(|(activity, _)| activity);
            // Waiting for the other side, or for a core, is not charged to the wall clock.
            let is_idling = match other {
                Some(Activity::Busy) => false,
                Some(Activity::Asleep) => at == SOLUTION,
                Some(Activity::Reading) | None => true,
            };
            match (activities[at], &mut self.sides[at].running) {
                (Some((_, Some(end))), _) => self.finish(at, Some(end))?,
                (Some((Activity::Asleep, _)), Some(running)) if is_idling => {
                    running.usage.wall += elapsed;
                }
                _ => {}
            }
        }
        match activities.map(|seen| seen.map(|(activity, _)| activity)) {
            [Some(Activity::Reading) | None, Some(Activity::Reading)]
            | [None, Some(Activity::Asleep)] => self.quiet_checks += 1,
            _ => self.quiet_checks = 0,
        }
        self.end_a_stall();
        Ok(())
    }

    fn end_a_stall(&mut self) {
        if self.ending.is_some() || self.quiet_checks < FAST_PATIENCE {
            return;
        }
        let [solution, interactor] = &mut self.sides;
        if solution.running.is_none() {
            if !interactor.pipes().is_input_ended() {
                self.ending = Some(Ending::SolutionFailed);
                interactor.wind_up();
            }
        } else if solution.pipes().output().is_none() && !interactor.pipes().is_input_ended() {
            interactor.pipes().end_input();
        } else if interactor.pipes().output().is_none() && !solution.pipes().is_input_ended() {
            solution.pipes().end_input();
        } else if solution.party.request.start == Start::Fast || self.quiet_checks >= FRESH_PATIENCE
        {
            self.ending = Some(Ending::Deadlock { held_back: Default::default() });
            solution.wind_up();
            interactor.wind_up();
        }
    }
}
