//! The reference during a search: spared what is beyond its reach, and asked each thing once.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gainsay_core::format::{Input, Size};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::attempt::Care;
use crate::fault::Fault;
use crate::parallel::lock;
use crate::programs::Runnable;
use crate::reach::{Bulk, Reach};
use crate::reference::{Reference, Test};
use crate::tally::Tally;

/// An oracle that is too slow this often before it decides anything is taken to hang.
const HANGING: usize = 3;
/// A crash costs little, and shows whether the oracle fails by size or has a bug. After this many
/// it is spared inputs as large.
const CRASHES: usize = 40;
/// No brute force is out of its depth on so few items and so small numbers.
const TINY: (u64, u64) = (6, 5);
/// A brute force's bug shows on an input of at most this many items.
pub(super) const SHORT_ITEMS: u64 = 16;
/// No brute force is too slow by value below this.
const SMALL_NUMBER: u64 = 16;
/// Answers past this many bytes are computed again, so that memory stays flat.
const BOOK_BYTES: usize = 96 << 20;
const ENTRY_OVERHEAD: usize = 900;
/// A search by the clock gives the oracle this part of its time limit, or of the search's time.
/// Whatever takes longer costs many other cases.
const HURRIED_SHARES: (u32, u32) = (8, 12);
/// It may always take this many times what its largest input took, scaled by length, so that an
/// oracle that is a fast solution reaches the limits.
const HEADROOM: f64 = 3.0;
/// How many answered tests are kept to try a stand-in on, and how long each may be.
const SAMPLE: (usize, usize) = (120, 64 << 10);
const OUTGROWN: &str = "it runs out of time or memory";

#[derive(Default)]
struct Book {
    answers: FxHashMap<[u8; 32], (Vec<u8>, Tally)>,
    bytes: usize,
}

/// What an oracle has shown of itself.
struct Record {
    reach: Reach,
    time_outs: Vec<Bulk>,
    crashes: Vec<(Bulk, Fault)>,
    /// Its first crash on an input that was taken to be invalid.
    refusal: Option<Fault>,
    answered: u64,
    /// The least of the short inputs that it answered.
    least: Option<Size>,
    /// The longest input that it answered, and how long that took.
    longest: (usize, Duration),
    sample: Vec<Test>,
    /// The smallest input on which it was out of its depth, and how that showed.
    edge: Option<(Input, String)>,
}

pub struct Oracle<'a> {
    pub(super) reference: &'a dyn Reference,
    record: Mutex<Record>,
    book: Option<Mutex<Book>>,
    hurried: Option<Duration>,
    /// Whether a crash of the oracle marks an input as invalid.
    filters: bool,
    /// Tests that the user brought, with their answers.
    given: Vec<Test>,
}

impl<'a> Oracle<'a> {
    pub fn new(reference: &'a dyn Reference) -> Self {
        let record = Record {
            reach: Reach::new(1),
            time_outs: Vec::new(),
            crashes: Vec::new(),
            refusal: None,
            answered: 0,
            least: None,
            longest: (0, Duration::ZERO),
            sample: Vec::new(),
            edge: None,
        };
        Oracle {
            reference,
            record: Mutex::new(record),
            book: None,
            hurried: None,
            filters: false,
            given: Vec::new(),
        }
    }

    /// Keeps answers, for when several candidates meet the same inputs.
    pub fn remembering(self) -> Self {
        Oracle { book: Some(Mutex::default()), ..self }
    }

    /// For inputs that may break a constraint that nothing checks: one on which the oracle crashes
    /// gives no test at all.
    pub fn filtering(self) -> Self {
        Oracle { filters: true, ..self }
    }

    /// Doesn't let slow answers use up a search of this length.
    pub fn hurried(self, search: Duration) -> Self {
        let limit = self.reference.runnable().map(|oracle| oracle.limits.cpu);
        let hurried = limit.map(|limit| (limit / HURRIED_SHARES.0).max(search / HURRIED_SHARES.1));
        Oracle { hurried, ..self }
    }

    pub fn answer(
        &self,
        input: Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Vec<Test>, Fault> {
        // A verdict rests on a fresh answer, unless only a file has one.
        let stands = |test: &&Test| care != Care::Thorough || test.is_stored();
        if let Some(test) = self.given.iter().find(|test| test.input == input).filter(stands) {
            return Ok(vec![test.clone()]);
        }
        let Some(book) = self.book.as_ref().filter(|_| care != Care::Thorough) else {
            return self.ask(input, care, cancel);
        };
        let key: [u8; 32] = Sha256::digest(input.text()).into();
        if let Some((expected, tally)) = lock(book).answers.get(&key).cloned() {
            return Ok(vec![Test { input, expected: Some(expected), tally }]);
        }
        let tests = self.ask(input, care, cancel)?;
        let mut book = lock(book);
        if let [Test { expected: Some(expected), tally, .. }] = &tests[..]
            && book.bytes + expected.len() < BOOK_BYTES
        {
            book.bytes += expected.len() + ENTRY_OVERHEAD;
            book.answers.insert(key, (expected.clone(), tally.clone()));
        }
        Ok(tests)
    }

    fn ask(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        // A function counts its own steps.
        let Some(program) = self.reference.runnable() else {
            return self.reference.answer(input, care, cancel);
        };
        let bulk = Bulk::of(&input);
        let Some(care) = self.care_for(&input, &bulk, care) else {
            return Ok(vec![Test::undecided(input)]);
        };
        let started = Instant::now();
        let tests = match self.reference.answer(input.clone(), care, cancel) {
            Err(fault @ Fault::Jury { .. }) if crashes(program, &input, cancel)? => {
                if self.filters {
                    lock(&self.record).refusal.get_or_insert(fault);
                    return Ok(Vec::new());
                }
                self.note_crash(&input, bulk, fault)?;
                return Ok(vec![Test::undecided(input)]);
            }
            tests => tests?,
        };
        match &tests[..] {
            [test @ Test { expected: Some(_), .. }] => {
                self.note_answer(test, &bulk, started.elapsed())
            }
            _ => self.note_time_out(program, &input, bulk, care, cancel),
        }?;
        Ok(tests)
    }

    /// As [`answer`](Self::answer), for an input that the user brought: no reach or hurry applies.
    pub fn answer_given(&self, input: Input, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let (bulk, program) = (Bulk::of(&input), self.reference.runnable());
        match (self.reference.answer(input.clone(), Care::Quick, cancel), program) {
            (Err(fault @ Fault::Jury { .. }), Some(program))
                if crashes(program, &input, cancel)? =>
            {
                self.note_crash(&input, bulk, fault)?;
                Ok(vec![Test::undecided(input)])
            }
            (Ok(tests), Some(_)) if tests.iter().any(|test| test.expected.is_none()) => {
                let mut record = lock(&self.record);
                record.reach.strike(bulk);
                record.mark_edge(&tests[0].input, OUTGROWN.to_string());
                Ok(tests)
            }
            (Ok(tests), _) => {
                lock(&self.record).reach.manage(&bulk);
                Ok(tests)
            }
            (fault, _) => fault,
        }
    }

    /// Keeps a test's answer, which it may be too slow to give again.
    pub fn keep(&mut self, test: Test) {
        self.given.push(test);
    }

    /// `None` if the input is beyond its reach.
    fn care_for(&self, input: &Input, bulk: &Bulk, care: Care) -> Option<Care> {
        let record = lock(&self.record);
        if care == Care::Thorough {
            // What it has answered once it must answer again, whatever it has failed on since.
            return (record.reach.allows(bulk) || record.reach.has_managed(bulk)).then_some(care);
        }
        // Until it has answered something, nothing tells slow from broken on a short input.
        if record.answered == 0 {
            let is_short = bulk.items() <= SHORT_ITEMS && bulk.greatest_number() < SMALL_NUMBER;
            let hurried = self.hurried.filter(|_| !is_short).map_or(Care::Quick, Care::Within);
            return (is_short || record.reach.allows(bulk)).then_some(hurried);
        }
        let (bytes, took) = record.longest;
        let scaled = took.mul_f64(HEADROOM * (input.text().len() as f64 / bytes as f64).max(1.0));
        let is_longer = input.text().len() > bytes / 2;
        let time = self.hurried.map(|time| if is_longer { time.max(scaled) } else { time });
        record.reach.allows(bulk).then_some(time.map_or(Care::Quick, Care::Within))
    }

    fn note_answer(&self, test: &Test, bulk: &Bulk, took: Duration) -> Result<(), Fault> {
        let record = &mut *lock(&self.record);
        // A limit of size spares nothing larger, so this crash was a bug.
        let is_bug = |crashed: &Bulk| crashed.items() <= SHORT_ITEMS && bulk.covers(crashed);
        if let Some((_, fault)) = record.crashes.iter().find(|(crashed, _)| is_bug(crashed)) {
            return Err(fault.clone());
        }
        record.reach.manage(bulk);
        record.answered += 1;
        let bytes = test.input.text().len().max(1);
        if bulk.items() <= SHORT_ITEMS {
            record.least = record.least.into_iter().chain([test.input.size()]).min();
        }
        // Every power of two keeps the sample spread over the whole search.
        let is_due = record.answered < 32 || record.answered.count_ones() <= 2;
        if (is_due || bytes > record.longest.0)
            && record.sample.len() < SAMPLE.0
            && bytes <= SAMPLE.1
        {
            record.sample.push(test.clone());
        }
        if bytes > record.longest.0 {
            record.longest = (bytes, took);
        }
        Ok(())
    }

    fn note_crash(&self, input: &Input, bulk: Bulk, fault: Fault) -> Result<(), Fault> {
        let record = &mut *lock(&self.record);
        let is_tiny = bulk.items() <= TINY.0 && bulk.greatest_number() <= TINY.1;
        if is_tiny || record.answered == 0 && record.crashes.len() >= CRASHES {
            return Err(if is_tiny { fault } else { record.crashes[0].1.clone() });
        }
        let last_words = fault.to_string().lines().last().unwrap_or_default().trim().to_string();
        record.mark_edge(input, format!("it crashes ({last_words})"));
        if record.crashes.len() < CRASHES {
            record.crashes.push((bulk, fault));
        } else if bulk.items() > SHORT_ITEMS {
            record.reach.strike(bulk);
        }
        Ok(())
    }

    fn note_time_out(
        &self,
        program: &Runnable,
        input: &Input,
        bulk: Bulk,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<(), Fault> {
        let mut record = lock(&self.record);
        record.time_outs.push(bulk);
        // An oracle that manages larger inputs isn't too slow for this one, unless a value is large.
        let is_least = bulk.items() <= SHORT_ITEMS
            && bulk.greatest_number() < SMALL_NUMBER
            && record.least.is_none_or(|least| input.size() < least);
        let hangs = match record.answered {
            0 => is_least && record.time_outs.len() >= HANGING,
            answered => is_least && answered >= HANGING as u64,
        };
        if !hangs {
            record.reach.strike(bulk);
            record.mark_edge(input, OUTGROWN.to_string());
            return Ok(());
        }
        drop(record);
        let was_hurried = matches!(care, Care::Within(_));
        if was_hurried && program.answer(input.clone(), Care::Quick, cancel)?[0].expected.is_some()
        {
            return Ok(());
        }
        Err(too_slow(&program.name, input))
    }

    /// Notes that its answer to an input can't be trusted, and forgets every answer kept.
    pub(super) fn discredit(&self, input: &Input, why: String) {
        let mut record = lock(&self.record);
        record.reach.strike(Bulk::of(input));
        record.mark_edge(input, why);
        self.book.iter().for_each(|book| *lock(book) = Book::default());
    }

    /// Whether it answers this input although it was too slow for one a little smaller, as a
    /// loop up to `1 << n` does once the shift wraps.
    pub(super) fn has_wrapped(&self, bulk: &Bulk) -> bool {
        let is_just_below =
            |slow: &Bulk| slow.items() <= bulk.items() && bulk.is_past_a_word_from(slow);
        lock(&self.record).time_outs.iter().any(is_just_below)
    }

    /// Some tests that it has answered within its reach.
    pub(super) fn sample(&self) -> Vec<Test> {
        let record = lock(&self.record);
        let tests = record.sample.iter().filter(|test| record.reach.allows(&Bulk::of(&test.input)));
        tests.cloned().collect()
    }

    /// The smallest input seen on which it was out of its depth, and how that showed.
    pub fn edge(&self) -> Option<(Input, String)> {
        lock(&self.record).edge.clone()
    }

    pub fn has_edge(&self) -> bool {
        lock(&self.record).edge.is_some()
    }

    pub fn first_crash(&self) -> Option<Fault> {
        lock(&self.record).crashes.first().map(|(_, fault)| fault.clone())
    }

    /// Why it has decided nothing, if it was asked and hasn't.
    pub fn total_failure(&self) -> Option<Fault> {
        let (crash, program) = (self.first_crash(), self.reference.runnable()?);
        let record = lock(&self.record);
        let hangs =
            format!("the oracle {} hangs or breaks its limits on every input", program.name);
        let time_out = (!record.time_outs.is_empty()).then(|| Fault::jury(hangs));
        crash.or(record.refusal.clone()).or(time_out).filter(|_| record.answered == 0)
    }
}

impl Record {
    fn mark_edge(&mut self, input: &Input, why: String) {
        if self.edge.as_ref().is_none_or(|(edge, _)| input.is_smaller_than(edge)) {
            self.edge = Some((input.clone(), why));
        }
    }
}

/// Whether the program itself fails, as opposed to a checker that vets its answer.
fn crashes(program: &Runnable, input: &Input, cancel: &AtomicBool) -> Result<bool, Fault> {
    let run = program.run(&program.request(input.text().as_bytes(), Care::Quick, cancel))?;
    Ok(!program.has_finished(&run))
}

pub fn too_slow(oracle: &str, input: &Input) -> Fault {
    let message = format!("the oracle {oracle} hangs or breaks its limits on the smallest inputs");
    Fault::on_input(message, input.text())
}
