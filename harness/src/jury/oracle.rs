//! The reference during a search: spared what is beyond its reach, and asked each thing once.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_core::threads::lock;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::record::{OUTGROWN, Record};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::programs::Runnable;
use crate::reach::Bulk;
use crate::reference::{Reference, Test};
use crate::tally::Tally;

/// Answers past this many bytes are computed again, so that memory stays flat.
const BOOK_BYTES: usize = 96 << 20;
const ENTRY_OVERHEAD: usize = 900;
/// A search by the clock gives the oracle this part of its time limit, or of the search's time.
/// Whatever takes longer costs many other cases.
const HURRIED_SHARES: (u32, u32) = (8, 12);

#[derive(Default)]
struct Book {
    answers: FxHashMap<[u8; 32], (Vec<u8>, Tally)>,
    bytes: usize,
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
        Oracle {
            reference,
            record: Mutex::default(),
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
        let care =
            lock(&self.record).care_for(&input, &bulk, care, self.hurried, program.limits.cpu);
        let Some(care) = care else {
            return Ok(vec![Test::undecided(input)]);
        };
        let started = Instant::now();
        let tests = match self.reference.answer(input.clone(), care, cancel) {
            Err(fault @ Fault::Jury { .. }) if crashes(program, &input, cancel)? => {
                if self.filters && lock(&self.record).takes_as_refusal(&bulk, &fault) {
                    return Ok(Vec::new());
                }
                lock(&self.record).note_crash(&input, bulk, fault)?;
                return Ok(vec![Test::undecided(input)]);
            }
            tests => tests?,
        };
        match &tests[..] {
            [test @ Test { expected: Some(_), .. }] => {
                lock(&self.record).note_answer(test, &bulk, started.elapsed())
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
                lock(&self.record).note_crash(&input, bulk, fault)?;
                Ok(vec![Test::undecided(input)])
            }
            (Ok(tests), Some(_)) if tests.iter().any(|test| test.expected.is_none()) => {
                lock(&self.record).strike(&tests[0].input, bulk, OUTGROWN.to_string());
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

    fn note_time_out(
        &self,
        program: &Runnable,
        input: &Input,
        bulk: Bulk,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<(), Fault> {
        if !lock(&self.record).note_time_out(input, bulk) {
            return Ok(());
        }
        let was_hurried = matches!(care, Care::Within(_));
        if was_hurried && program.answer(input.clone(), Care::Quick, cancel)?[0].expected.is_some()
        {
            return Ok(());
        }
        Err(too_slow(&program.name, input))
    }

    /// Notes that its answer to an input can't be trusted, and forgets every answer kept.
    pub(super) fn discredit(&self, input: &Input, why: String) {
        lock(&self.record).strike(input, Bulk::of(input), why);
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

/// Whether the program itself fails, as opposed to a checker that vets its answer.
fn crashes(program: &Runnable, input: &Input, cancel: &AtomicBool) -> Result<bool, Fault> {
    let run = program.run(&program.request(input.text().as_bytes(), Care::Quick, cancel))?;
    Ok(!program.has_finished(&run))
}

pub fn too_slow(oracle: &str, input: &Input) -> Fault {
    let message = format!("the oracle {oracle} hangs or breaks its limits on the smallest inputs");
    Fault::on_input(message, input.text())
}
