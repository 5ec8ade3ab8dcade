//! What an oracle has shown of itself in a search, and what it may therefore be asked.

use std::time::Duration;

use gainsay_core::format::{Input, Size};

use crate::attempt::Care;
use crate::fault::Fault;
use crate::reach::{Bulk, Reach};
use crate::reference::Test;

/// An oracle that is too slow this often before it decides anything is taken to hang.
const HANGING: usize = 3;
/// A crash costs little, and shows whether the oracle fails by size or has a bug. After this many
/// it is spared inputs as large.
const CRASHES: usize = 40;
/// No brute force is too slow by value below this.
const SMALL_NUMBER: u64 = 16;
/// Each time-out shortens a hurried oracle's time, down to this part, or they would use up the search.
const MOST_HURRIED: u32 = 4;
/// Until the first, it may take this many times what its largest input took, scaled by length, so that an
/// oracle that is a fast solution reaches the limits.
const HEADROOM: u32 = 3;
/// A run as short as this may be all start-up, and says nothing of how its time grows.
const STARTING: Duration = Duration::from_millis(50);
/// How many answered tests are kept to try a stand-in on, and how long each may be.
const SAMPLE: (usize, usize) = (120, 64 << 10);
pub(super) const OUTGROWN: &str = "it runs out of time or memory";

pub(super) struct Record {
    pub reach: Reach,
    pub time_outs: Vec<Bulk>,
    pub crashes: Vec<(Bulk, Fault)>,
    /// Its first crash on an input that was taken to be invalid.
    pub refusal: Option<Fault>,
    pub answered: u64,
    /// The least of the short inputs that it answered.
    least: Option<Size>,
    /// The longest input that it answered, and how long that took.
    longest: (usize, Duration),
    pub sample: Vec<Test>,
    /// The smallest input on which it was out of its depth, and how that showed.
    pub edge: Option<(Input, String)>,
}

impl Default for Record {
    fn default() -> Self {
        Record {
            reach: Reach::new(1),
            time_outs: Vec::new(),
            crashes: Vec::new(),
            refusal: None,
            answered: 0,
            least: None,
            longest: (0, Duration::ZERO),
            sample: Vec::new(),
            edge: None,
        }
    }
}

impl Record {
    /// `None` if the input is beyond its reach. `hurried` is its time in a search by the clock.
    pub fn care_for(
        &self,
        input: &Input,
        bulk: &Bulk,
        care: Care,
        hurried: Option<Duration>,
        limit: Duration,
    ) -> Option<Care> {
        if care == Care::Thorough {
            // What it has answered once it must answer again, whatever it has failed on since.
            return (self.reach.allows(bulk) || self.reach.has_managed(bulk)).then_some(care);
        }
        // Until it has answered something, nothing tells slow from broken on a short input.
        if self.answered == 0 {
            let is_short = bulk.is_short() && bulk.greatest_number() < SMALL_NUMBER;
            let hurried = hurried.filter(|_| !is_short).map_or(Care::Quick, Care::Within);
            return (is_short || self.reach.allows(bulk)).then_some(hurried);
        }
        let (bytes, took) = self.longest;
        let linear = took.mul_f64((input.text().len() as f64 / bytes as f64).max(1.0));
        let may_finish = took < STARTING || linear < limit;
        let time = hurried.map(|time| match self.time_outs.len() as u32 {
            0 if input.text().len() > bytes / 2 && may_finish => time.max(HEADROOM * linear),
            time_outs => time / time_outs.clamp(1, MOST_HURRIED),
        });
        self.reach.allows(bulk).then_some(time.map_or(Care::Quick, Care::Within))
    }

    pub fn note_answer(&mut self, test: &Test, bulk: &Bulk, took: Duration) -> Result<(), Fault> {
        // A limit of size spares nothing larger, so this crash was a bug.
        let is_bug = |crashed: &Bulk| crashed.is_short() && bulk.covers(crashed);
        if let Some((_, fault)) = self.crashes.iter().find(|(crashed, _)| is_bug(crashed)) {
            return Err(fault.clone());
        }
        self.reach.manage(bulk);
        self.answered += 1;
        let bytes = test.input.text().len().max(1);
        if bulk.is_short() {
            self.least = self.least.into_iter().chain([test.input.size()]).min();
        }
        // Every power of two keeps the sample spread over the whole search.
        let is_due = self.answered < 32 || self.answered.count_ones() <= 2;
        if (is_due || bytes > self.longest.0) && self.sample.len() < SAMPLE.0 && bytes <= SAMPLE.1 {
            self.sample.push(test.clone());
        }
        if bytes > self.longest.0 {
            self.longest = (bytes, took);
        }
        Ok(())
    }

    pub fn note_crash(&mut self, input: &Input, bulk: Bulk, fault: Fault) -> Result<(), Fault> {
        if bulk.is_tiny() {
            return Err(fault);
        }
        if self.answered == 0 && self.crashes.len() >= CRASHES {
            return Err(self.crashes[0].1.clone());
        }
        let last_words = fault.to_string().lines().last().unwrap_or_default().trim().to_string();
        self.mark_edge(input, format!("it crashes ({last_words})"));
        if self.crashes.len() < CRASHES {
            self.crashes.push((bulk, fault));
        } else if !bulk.is_short() {
            self.reach.strike(bulk);
        }
        Ok(())
    }

    /// Whether a crash marks the input as invalid. An oracle that has crashed only beyond all that it
    /// answers is out of its depth, and the solution must still meet such inputs.
    pub fn takes_as_refusal(&mut self, bulk: &Bulk, crash: &Fault) -> bool {
        if bulk.is_short() || self.reach.has_managed(bulk) {
            self.refusal.get_or_insert_with(|| crash.clone());
        }
        self.refusal.is_some()
    }

    /// True if the input is so small that the oracle seems to hang.
    pub fn note_time_out(&mut self, input: &Input, bulk: Bulk) -> bool {
        self.time_outs.push(bulk);
        // An oracle that manages larger inputs isn't too slow for this one, unless a value is large.
        let is_least = bulk.is_short()
            && bulk.greatest_number() < SMALL_NUMBER
            && self.least.is_none_or(|least| input.size() < least);
        let hangs = match self.answered {
            0 => is_least && self.time_outs.len() >= HANGING,
            answered => is_least && answered >= HANGING as u64,
        };
        if !hangs {
            self.strike(input, bulk, OUTGROWN.to_string());
        }
        hangs
    }

    /// Spares it inputs as large as this one.
    pub fn strike(&mut self, input: &Input, bulk: Bulk, why: String) {
        self.reach.strike(bulk);
        self.mark_edge(input, why);
    }

    fn mark_edge(&mut self, input: &Input, why: String) {
        if self.edge.as_ref().is_none_or(|(edge, _)| input.is_smaller_than(edge)) {
            self.edge = Some((input.clone(), why));
        }
    }
}
