//! Where a problem's inputs come from, and what vouches for them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Format, Input, Packing};
use gainsay_core::generator::{Draw, Generator};
use gainsay_core::scan::Strictness;
use gainsay_core::statement::Measure;
use gainsay_core::text::decode;

use crate::fault::Fault;

/// More cases in one input would save little of the cost of starting a program.
pub(crate) const USUAL_CASES: usize = 100;
/// Of a refused input, this many cases are put to the validator one by one.
const FILTERED_CASES: usize = 100;

/// A format that gainsay understands: a built-in problem's, or a spec's.
#[derive(Clone)]
pub struct Grammar {
    pub format: Arc<dyn Format>,
    pub generator: Arc<dyn Generator>,
}

/// A maker of whole inputs: a user's generator program, or variations of a package's tests.
pub trait Supplier: Send + Sync {
    /// Input `index` of the stream `seed`. `None` if this try gave nothing valid.
    fn supply(&self, seed: u64, index: u64, cancel: &AtomicBool) -> Result<Option<String>, Fault>;

    /// Names that input so that the user can make it again.
    fn describe(&self, seed: u64, index: u64) -> String;

    /// Whether the validator has already passed whatever is supplied.
    fn is_validated(&self) -> bool {
        false
    }

    /// What the user should hear about the supplier before a search starts at `seed`.
    fn flaw(&self, _seed: u64, _cancel: &AtomicBool) -> Option<String> {
        None
    }
}

/// A user's validator programs.
pub trait Validator: Send + Sync {
    /// `None` if the input is valid, and otherwise why not.
    fn objection(&self, text: &[u8], cancel: &AtomicBool) -> Result<Option<String>, Fault>;

    /// For edited inputs, where a refusal is usual and isn't worth confirming.
    fn accepts(&self, text: &[u8], cancel: &AtomicBool) -> Result<bool, Fault> {
        Ok(self.objection(text, cancel)?.is_none())
    }
}

/// A valid input, or the rule that a text breaks.
pub type Reading = Result<Input, String>;

/// With both a supplier and a grammar, the one draws inputs and the other reads and shrinks them.
#[derive(Clone, Default)]
pub struct Inputs {
    pub grammar: Option<Grammar>,
    pub supplier: Option<Arc<dyn Supplier>>,
    pub validator: Option<Arc<dyn Validator>>,
}

impl Inputs {
    pub fn packing(&self) -> Packing {
        self.grammar.as_ref().map_or(Packing::WHOLE_FILE, |grammar| grammar.format.packing())
    }

    /// How many cases an input holds, unless the limits are the aim.
    pub fn usual_cases(&self) -> u64 {
        self.packing().max_cases.min(USUAL_CASES) as u64
    }

    pub fn generator(&self) -> Option<&dyn Generator> {
        self.grammar.as_ref().map(|grammar| &*grammar.generator)
    }

    /// The generator, unless a supplier draws the inputs in its place.
    pub fn drawing_generator(&self) -> Option<&dyn Generator> {
        self.generator().filter(|_| self.supplier.is_none())
    }

    /// Whether there are inputs beyond those that are given.
    pub fn can_generate(&self) -> bool {
        self.grammar.is_some() || self.supplier.is_some()
    }

    /// Whether anything can tell a valid input from an invalid one.
    pub fn can_validate(&self) -> bool {
        self.grammar.is_some() || self.validator.is_some()
    }

    /// The index of the profile with this name.
    pub fn profile(&self, name: &str) -> Option<usize> {
        let profiles = self.drawing_generator()?.profiles();
        profiles.iter().position(|profile| profile.name.eq_ignore_ascii_case(name))
    }

    /// Reads a file, with whatever can check it. If nothing can, it is taken as it is.
    pub fn read(
        &self,
        bytes: &[u8],
        strictness: Strictness,
        cancel: &AtomicBool,
    ) -> Result<Reading, Fault> {
        let decoded;
        let bytes = match strictness {
            Strictness::Strict => bytes,
            Strictness::Forgiving => {
                decoded = decode(bytes);
                decoded.as_bytes()
            }
        };
        let input = match (&self.grammar, std::str::from_utf8(bytes)) {
            (Some(grammar), _) => match grammar.format.read(bytes, strictness) {
                Ok(input) => input,
                Err(invalid) => return Ok(Err(invalid.to_string())),
            },
            (None, Ok(text)) => whole_file(text.to_string()),
            (None, Err(error)) => return Ok(Err(format!("not UTF-8 text: {error}"))),
        };
        let Some(objection) = self.objection(&input, cancel)? else { return Ok(Ok(input)) };
        if strictness == Strictness::Forgiving && self.grammar.is_none() {
            // Only the validator knows whether blank lines belong to the format.
            for keep_blank_lines in [true, false] {
                let tidied = whole_file(tidy(input.text(), keep_blank_lines));
                if self.objection(&tidied, cancel)?.is_none() {
                    return Ok(Ok(tidied));
                }
            }
        }
        Ok(Err(objection))
    }

    /// What the validator programs, if there are any, hold against an input.
    pub fn objection(&self, input: &Input, cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        self.validator.as_ref().map_or(Ok(None), |v| v.objection(input.text().as_bytes(), cancel))
    }

    /// What the validator programs hold against a small drawn input. Unlike a filter's refusal, this
    /// is confirmed, so a validator that hangs is found out.
    pub fn objection_to_a_draw(&self, cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        let draw = Draw { profile: 0, size: 0, company: 1 };
        let case =
            self.drawing_generator().and_then(|g| g.draw(draw, &mut Choices::random(0, 0)).ok());
        case.map_or(Ok(None), |case| self.objection(&self.packing().single(case), cancel))
    }

    /// Drawn inputs without the cases that a validator program refuses: it says what a spec can't.
    pub fn keep_valid(&self, drawn: Vec<Input>, cancel: &AtomicBool) -> Result<Vec<Input>, Fault> {
        let Some(validator) = &self.validator else { return Ok(drawn) };
        let accepts = |input: &Input| validator.accepts(input.text().as_bytes(), cancel);
        let (packing, mut valid) = (self.packing(), Vec::new());
        for input in drawn {
            if accepts(&input)? {
                valid.push(input);
                continue;
            }
            let mut cases = Vec::new();
            for case in
                input.cases().iter().take(FILTERED_CASES).filter(|_| input.cases().len() > 1)
            {
                if accepts(&packing.single(case.clone()))? {
                    cases.push(case.clone());
                }
            }
            if let Some(rest) = packing.join(cases)
                && accepts(&rest)?
            {
                valid.push(rest);
            }
        }
        Ok(valid)
    }

    /// Input `index` from the supplier, checked.
    pub fn supplied(
        &self,
        seed: u64,
        index: u64,
        cancel: &AtomicBool,
    ) -> Result<Option<Input>, Fault> {
        let Some(supplier) = &self.supplier else { return Ok(None) };
        let Some(text) = supplier.supply(seed, index, cancel)? else { return Ok(None) };
        if self.grammar.is_none() && (supplier.is_validated() || self.validator.is_none()) {
            return Ok(Some(whole_file(text)));
        }
        // A spec forgives layout and mends it, but a validator program sees the bytes as they are.
        let strictness =
            if self.grammar.is_some() { Strictness::Forgiving } else { Strictness::Strict };
        let reading = self.read(text.as_bytes(), strictness, cancel)?;
        reading.map(Some).map_err(|rule| invalid_generated(&rule, &text))
    }

    /// The greatest value of each limited quantity among an input's cases.
    pub fn measures(&self, input: &Input) -> Vec<Measure> {
        self.greatest_measures(input.cases().iter())
    }

    pub fn greatest_measures<'c>(&self, cases: impl Iterator<Item = &'c Case>) -> Vec<Measure> {
        let mut greatest: Vec<Measure> = Vec::new();
        let Some(grammar) = &self.grammar else { return greatest };
        for measure in cases.flat_map(|case| grammar.format.measures(case)) {
            match greatest.iter_mut().find(|known| known.name == measure.name) {
                Some(known) if known.value < measure.value => *known = measure,
                Some(_) => {}
                None => greatest.push(measure),
            }
        }
        greatest
    }

    /// An input's size in the statement's terms: "10 cases, N up to 12, H up to 20".
    pub fn describe_size(&self, input: &Input) -> String {
        let cases = input.cases().len();
        let relation = if cases == 1 { "=" } else { "up to" };
        let measures = self.measures(input).into_iter().take(3);
        let mut parts: Vec<_> =
            measures.map(|m| format!("{} {relation} {}", m.name, m.value)).collect();
        if parts.is_empty() {
            parts.push(format!("{} bytes", input.text().len()));
        }
        if cases > 1 {
            parts.insert(0, format!("{cases} cases"));
        }
        parts.join(", ")
    }
}

pub(crate) fn invalid_generated(rule: &str, text: &str) -> Fault {
    Fault::on_input(format!("the generator's output is invalid: {rule}"), text)
}

/// A text whose cases gainsay can't tell apart.
pub fn whole_file(text: String) -> Input {
    Packing::WHOLE_FILE.single(text.into())
}

/// Single spaces between tokens, and a line feed after each line.
fn tidy(text: &str, keep_blank_lines: bool) -> String {
    let lines = text.trim().lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let lines = lines.filter(|tokens| keep_blank_lines || !tokens.is_empty());
    lines.map(|tokens| tokens.join(" ") + "\n").collect()
}
