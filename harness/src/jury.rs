//! The reference during a search: spared what is too large for it, and asked each thing once.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use gainsay_core::format::{Input, Size};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::fault::Fault;
use crate::inputs::Inputs;
use crate::parallel::lock;
use crate::problem::{Care, Reference, Test};
use crate::reach::Reach;
use crate::tally::Tally;

/// An oracle that is too slow this often before it decides anything is taken to hang.
const HANGING: usize = 3;
const TINY_BYTES: usize = 64;
/// Answers past this many bytes are computed again, so that memory stays flat.
const BOOK_BYTES: usize = 96 << 20;
const ENTRY_OVERHEAD: usize = 900;

#[derive(Default)]
struct Book {
    answers: FxHashMap<[u8; 32], (Vec<u8>, Tally)>,
    bytes: usize,
}

pub struct Jury<'a> {
    reference: &'a dyn Reference,
    reach: Mutex<Reach>,
    /// How many inputs it has decided, and the size of the least.
    decided: Mutex<(usize, Option<Size>)>,
    book: Option<Mutex<Book>>,
}

impl<'a> Jury<'a> {
    pub fn new(reference: &'a dyn Reference, inputs: &Inputs) -> Self {
        // Sizes that gainsay controls stop growing at once. A supplier's are only guessed at.
        let patience = if inputs.supplier.is_some() { HANGING } else { 1 };
        let reach = Mutex::new(Reach::new(patience));
        Jury { reference, reach, decided: Mutex::default(), book: None }
    }

    /// Keeps answers, for when several candidates meet the same inputs.
    pub fn remembering(self) -> Self {
        Jury { book: Some(Mutex::default()), ..self }
    }

    pub fn tests(&self, input: Input, size: u32, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let Some(book) = &self.book else { return self.ask(input, size, cancel) };
        let key: [u8; 32] = Sha256::digest(input.text()).into();
        if let Some((expected, tally)) = lock(book).answers.get(&key).cloned() {
            return Ok(vec![Test { input, expected: Some(expected), tally }]);
        }
        let tests = self.ask(input, size, cancel)?;
        let mut book = lock(book);
        if let [Test { expected: Some(expected), tally, .. }] = &tests[..]
            && book.bytes + expected.len() < BOOK_BYTES
        {
            book.bytes += expected.len() + ENTRY_OVERHEAD;
            book.answers.insert(key, (expected.clone(), tally.clone()));
        }
        Ok(tests)
    }

    fn ask(&self, input: Input, size: u32, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let Some(program) = self.reference.program() else {
            return self.reference.answer(input, Care::Quick, cancel);
        };
        if !lock(&self.reach).allows(&input, size) {
            return Ok(vec![Test::undecided(input)]);
        }
        let tests = self.reference.answer(input, Care::Quick, cancel)?;
        let Some(test) = tests.iter().find(|test| test.expected.is_none()) else {
            let size = tests.first().and_then(|test| size_if_tiny(&test.input));
            let (count, least) = &mut *lock(&self.decided);
            (*count, *least) = (*count + 1, size.into_iter().chain(*least).min());
            return Ok(tests);
        };
        let mut reach = lock(&self.reach);
        reach.strike(&test.input, size);
        let (decided, least) = *lock(&self.decided);
        // An oracle that manages larger inputs isn't too slow for this one, unless a value is large.
        let has_large_value = test.input.text().split_whitespace().any(|token| token.len() > 4);
        let is_least = size_if_tiny(&test.input).is_some_and(|size| least.is_none_or(|l| size < l));
        if decided == 0 && reach.strikes() >= HANGING
            || decided >= HANGING && is_least && !has_large_value
        {
            return Err(too_slow(program, &test.input));
        }
        Ok(tests)
    }
}

fn size_if_tiny(input: &Input) -> Option<Size> {
    (input.text().len() <= TINY_BYTES).then(|| input.size())
}

pub fn too_slow(oracle: &str, input: &Input) -> Fault {
    let message = format!("the oracle {oracle} hangs or breaks its limits on the smallest inputs");
    Fault::on_input(message, input.text())
}
