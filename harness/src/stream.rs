//! An endless, numbered sequence of cases, cut into inputs. Case i depends only on the seed, the
//! profile and i.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use gainsay_core::choices::{Choices, Tape};
use gainsay_core::format::{Case, Input, Packing};
use gainsay_core::generator::{Draw, FULL_SIZE, Generator};
use gainsay_core::odometer::Odometer;
use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::inputs::{Inputs, USUAL_CASES};

const MOST_CASES: usize = 1_000_000;
/// No more cases are added to an input past these many bytes.
const USUAL_BYTES: usize = 1 << 20;
const MOST_BYTES: usize = 32 << 20;
/// The numbers of cases in inputs repeat with this period. A prime, so that shards get like shares.
const PERIOD: usize = 17;
/// Where enumerated cases stand on the scale of sizes.
const ENUMERATED_SIZE: u32 = 1;
/// How many enumerated cases may be refused before the least valid one is given up.
const SMALLEST_TRIES: u64 = 50;
/// Odometer turns for one input, where a condition rejects nearly everything.
const MAX_TURNS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Small cases first, and then all sizes, mostly small.
    Growing { profile: usize },
    /// Cases up to one size.
    Sized { profile: usize, size: u32 },
    /// As `Sized`, in inputs of as many cases as the problem allows.
    Crowded { profile: usize, size: u32 },
    /// As `Sized`, in inputs of more cases than usual and fewer than the problem allows.
    Gathered { profile: usize, size: u32 },
    /// As `Sized`, in inputs of one case, which may take the whole of a limit on a sum.
    Lone { profile: usize, size: u32 },
    /// Every valid case, small ones first.
    Exhaustive,
}

/// Shard `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };
}

/// A place in a stream. Everything before it is done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub case: u64,
    /// The odometer of an exhaustive stream.
    pub level: usize,
    pub tape: Tape,
}

/// The work of making one input.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The input's number in the stream.
    pub number: u64,
    pub cases: Range<u64>,
    pub size: u32,
    pub after: Position,
    /// How many cases the input holds when no budget cuts it short.
    company: usize,
    enumerated: Vec<Case>,
}

#[derive(Clone)]
pub struct Stream<'a> {
    inputs: &'a Inputs,
    packing: Packing,
    seed: u64,
    aim: Aim,
    /// The first case of each input of a period, and then the period's length.
    starts: [u64; PERIOD + 1],
}

impl<'a> Stream<'a> {
    pub fn new(inputs: &'a Inputs, seed: u64, aim: Aim) -> Self {
        let packing = inputs.packing();
        let crowded = matches!(aim, Aim::Crowded { .. });
        let most = if crowded { MOST_CASES } else { USUAL_CASES };
        let is_lone = inputs.supplier.is_some() || matches!(aim, Aim::Lone { .. });
        let full = if is_lone { 1 } else { packing.max_cases.min(most) as u64 };
        let mut starts = [0; PERIOD + 1];
        for i in 0..PERIOD {
            // A crowd that shares a limit on a sum leaves no room for one large case.
            let count = match i {
                _ if matches!(aim, Aim::Gathered { .. }) => gathered(i, packing.max_cases),
                _ if crowded && packing.max_load.is_empty() => full,
                1 | 9 => 1,
                5 => full.min(2),
                13 => full.div_ceil(3),
                _ => full,
            };
            starts[i + 1] = starts[i] + count;
        }
        Stream { inputs, packing, seed, aim, starts }
    }

    /// The cases in a full input.
    pub fn cases_per_input(&self) -> u64 {
        self.starts[1]
    }

    /// Whether nothing is left from this position on.
    pub fn ends_at(&self, position: &Position) -> bool {
        let odometer = Odometer { level: position.level, tape: position.tape.clone() };
        self.enumerator().is_some_and(|generator| odometer.is_finished(generator))
    }

    /// What an exhaustive stream has covered completely before this position.
    pub fn coverage(&self, position: &Position) -> Option<String> {
        self.enumerator().filter(|_| position.level > 0).map(|g| g.coverage(position.level))
    }

    /// The shard's batches from a position up to case `end`.
    pub fn batches(
        &self,
        mut position: Position,
        end: u64,
        shard: Shard,
    ) -> impl Iterator<Item = Batch> + Send + use<'a> {
        let stream = self.clone();
        let all = std::iter::from_fn(move || {
            if position.case >= end || stream.ends_at(&position) {
                return None;
            }
            let (number, whole) = stream.input_around(position.case);
            let cases = position.case..whole.end.min(end);
            position.case = cases.end;
            let enumerated = stream.enumerate(&mut position, (cases.end - cases.start) as usize);
            let (size, company) = (stream.size_of(number), (whole.end - whole.start) as usize);
            Some(Batch { number, cases, size, after: position.clone(), company, enumerated })
        });
        all.filter(move |batch| batch.number % shard.count == shard.index - 1)
    }

    /// Usually one input. More where a limit on a sum parts the cases, none from a failed try.
    pub fn make(&self, batch: &mut Batch, cancel: &AtomicBool) -> Result<Vec<Input>, Fault> {
        let Some(generator) = self.inputs.drawing_generator() else {
            let supplied = self.inputs.supplied(self.seed, batch.cases.start, cancel)?;
            return Ok(supplied.into_iter().collect());
        };
        let cases = match self.aim {
            Aim::Exhaustive => std::mem::take(&mut batch.enumerated),
            Aim::Crowded { profile, .. } | Aim::Gathered { profile, .. } => {
                self.draw(generator, batch, profile, MOST_BYTES)?
            }
            Aim::Growing { profile } | Aim::Sized { profile, .. } | Aim::Lone { profile, .. } => {
                self.draw(generator, batch, profile, USUAL_BYTES)?
            }
        };
        self.inputs.keep_valid(self.packing.pack(cases), cancel)
    }

    /// Names the input that begins with this case.
    pub fn describe(&self, case: u64) -> String {
        match &self.inputs.supplier {
            Some(supplier) => supplier.describe(self.seed, case),
            None if self.aim == Aim::Exhaustive => format!("enumerated case {}", case + 1),
            None => format!("seed {}, case {}", self.seed, case + 1),
        }
    }

    fn enumerator(&self) -> Option<&dyn Generator> {
        self.inputs.drawing_generator().filter(|_| self.aim == Aim::Exhaustive)
    }

    /// The number and the cases of the input that holds this case.
    fn input_around(&self, case: u64) -> (u64, Range<u64>) {
        let (periods, offset) = (case / self.starts[PERIOD], case % self.starts[PERIOD]);
        let place = self.starts.partition_point(|&start| start <= offset) - 1;
        let base = case - offset;
        let number = periods * PERIOD as u64 + place as u64;
        (number, base + self.starts[place]..base + self.starts[place + 1])
    }

    fn size_of(&self, number: u64) -> u32 {
        const RAMP: u64 = 20;
        match self.aim {
            _ if self.inputs.supplier.is_some() => 0,
            Aim::Exhaustive => ENUMERATED_SIZE,
            Aim::Sized { size, .. }
            | Aim::Gathered { size, .. }
            | Aim::Crowded { size, .. }
            | Aim::Lone { size, .. } => size,
            Aim::Growing { .. } if number < RAMP => 4 + 2 * number as u32,
            Aim::Growing { .. } => {
                let mut choices = Choices::random(!self.seed, number);
                match choices.range(0, 15) {
                    0 => FULL_SIZE,
                    1 | 2 => choices.range(45, FULL_SIZE as usize) as u32,
                    _ => choices.range(10, 45) as u32,
                }
            }
        }
    }

    fn enumerate(&self, position: &mut Position, count: usize) -> Vec<Case> {
        let mut cases = Vec::new();
        let Some(generator) = self.enumerator() else { return cases };
        let mut odometer = Odometer { level: position.level, tape: position.tape.split_off(0) };
        for _ in 0..MAX_TURNS {
            if cases.len() == count || odometer.is_finished(generator) {
                break;
            }
            cases.extend(odometer.turn(generator));
        }
        (position.level, position.tape) = (odometer.level, odometer.tape);
        cases
    }

    fn draw(
        &self,
        generator: &dyn Generator,
        batch: &Batch,
        profile: usize,
        mut room: usize,
    ) -> Result<Vec<Case>, Fault> {
        let draw = Draw { profile, size: batch.size, company: batch.company };
        let mut cases = Vec::with_capacity(batch.company);
        for index in batch.cases.clone() {
            let mut choices = Choices::random(self.seed, index);
            let case = generator.draw(draw, &mut choices).map_err(Fault::jury)?;
            room = room.saturating_sub(case.text.len());
            cases.push(case);
            if room == 0 {
                break;
            }
        }
        Ok(cases)
    }
}

/// The least valid input, if enumeration meets one soon.
pub fn smallest_input(inputs: &Inputs, cancel: &AtomicBool) -> Result<Option<Input>, Fault> {
    if inputs.drawing_generator().is_none() {
        return Ok(None);
    }
    let stream = Stream::new(inputs, 0, Aim::Exhaustive);
    let mut position = Position::default();
    while position.case < SMALLEST_TRIES
        && let Some(mut batch) =
            stream.batches(position.clone(), position.case + 1, Shard::WHOLE).next()
    {
        if let Some(input) = stream.make(&mut batch, cancel)?.pop() {
            return Ok(Some(input));
        }
        position = batch.after;
    }
    Ok(None)
}

/// The number of cases in input `index` of a period: from just above the usual to just below `most`,
/// evenly in ratio and out of order, so that the first few already span the range.
fn gathered(index: usize, most: usize) -> u64 {
    let (least, most) = (USUAL_CASES.min(most) as f64, most.min(MOST_CASES) as f64);
    let step = (index * 7 + 4) % PERIOD + 1;
    (least * (most / least).powf(step as f64 / (PERIOD + 1) as f64)).ceil() as u64
}
