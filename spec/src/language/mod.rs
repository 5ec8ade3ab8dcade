//! The input spec: a few lines that read like a statement's input section. See docs/spec.md.
//!
//! The text goes through `lex`, `outline` (with `clause` and `formula`) and `declare` (with
//! `resolve`, `timing`, `constrain` and `adjective`) to become a [`Model`], which `read` follows.
//!
//! Judges compile a copy of this folder with bare `rustc`, so it keeps to `std` and to Rust 1.65.
#![allow(clippy::unnecessary_map_or)] // `is_some_and` came with Rust 1.70.

mod adjective;
pub mod cases;
mod clause;
mod constrain;
mod declare;
pub mod expr;
mod formula;
pub mod graph;
mod lex;
pub mod model;
mod notes;
mod outline;
mod read;
mod resolve;
mod timing;
mod value;

use self::cases::Cases;
use self::model::{Model, ROOT};
use self::notes::Notes;
use self::read::Reader;
use gainsay_core::format::{Case, Format, Input, Packing};
use gainsay_core::scan::{Invalid, Strictness};
use gainsay_core::statement::Measure;

pub const MAX_SPEC_BYTES: usize = 64 * 1024;
/// How often the repeats of one input may read nothing at all.
const MAX_EMPTY_PASSES: usize = 10_000_000;

#[derive(Clone, Debug)]
pub struct Spec {
    source: String,
    model: Model,
    cases: Option<Cases>,
}

impl Spec {
    pub fn parse(text: &str) -> Result<Spec, Invalid> {
        if text.len() > MAX_SPEC_BYTES {
            let rule = format!("a spec has at most {MAX_SPEC_BYTES} bytes");
            return Err(Invalid::at(text.as_bytes(), MAX_SPEC_BYTES, rule));
        }
        let mut model = declare::build(&outline::outline(&lex::rows(text)?)?)?;
        let cases = Cases::find(&model);
        if let Some(cases) = &cases {
            cases.tighten(&mut model);
        }
        Ok(Spec { source: text.to_string(), model, cases })
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Set when the file is a count and that many independent cases.
    pub fn cases(&self) -> Option<&Cases> {
        self.cases.as_ref()
    }

    /// The block that is one case.
    pub fn case_block(&self) -> usize {
        self.cases.as_ref().map_or(ROOT, |cases| cases.block)
    }

    /// The numbers that determine a valid case, in the order of its text: each integer, the index
    /// of each letter, word and alternative, each unannounced count before what it counts, and for
    /// a decimal its number of places (if that may vary) and its digits.
    pub fn choices(&self, case: &Case) -> Option<Vec<i64>> {
        self.notes(case).map(|notes| notes.choices)
    }

    fn notes(&self, case: &Case) -> Option<Notes> {
        let mut reader = Reader::new(&self.model, case.text.as_bytes(), Strictness::Strict);
        reader.notes = Some(Notes::default());
        reader.pass(&self.model.blocks[self.case_block()]).ok()?;
        reader.scanner.end_of_file("the case").ok()?;
        reader.notes
    }

    fn read_cases<'a>(
        &'a self,
        cases: &Cases,
        reader: &mut Reader<'a>,
    ) -> Result<Vec<Case>, Invalid> {
        reader.step(&self.model.blocks[ROOT].steps[0])?;
        let (count, block) = (reader.memory.values[cases.count], &self.model.blocks[cases.block]);
        let mut read = Vec::new();
        let mut totals = vec![0; cases.loads.len()];
        for number in 1..=count {
            reader.clean.clear();
            reader.memory.columns.iter_mut().for_each(expr::Column::clear);
            let outcome = reader.repeated_pass(block).and_then(|()| reader.check(&block.closing));
            outcome.map_err(|invalid| Invalid {
                rule: format!("{} (case {number} of {count})", invalid.rule),
                ..invalid
            })?;
            let load = cases.loads.iter().zip(&mut totals).map(|(load, total)| {
                let before = std::mem::replace(total, reader.memory.values[load.tally]);
                (*total - before) as i64
            });
            read.push(Case {
                text: String::from_utf8_lossy(&reader.clean).into_owned(),
                load: load.collect(),
            });
        }
        reader
            .scanner
            .end_of_file(format_args!("case {count}, the last that the first line announces"))?;
        Ok(read)
    }
}

impl Format for Spec {
    fn packing(&self) -> Packing {
        self.cases.as_ref().map_or(Packing::WHOLE_FILE, |cases| Packing {
            counted: true,
            max_cases: cases.most,
            max_load: cases.loads.iter().map(|load| load.limit).collect(),
        })
    }

    fn read(&self, text: &[u8], strictness: Strictness) -> Result<Input, Invalid> {
        let mut reader = Reader::new(&self.model, text, strictness);
        let cases = match &self.cases {
            Some(cases) => self.read_cases(cases, &mut reader)?,
            None => {
                reader.pass(&self.model.blocks[ROOT])?;
                reader.scanner.end_of_file("the last line that the spec describes")?;
                vec![String::from_utf8_lossy(&reader.clean).into_owned().into()]
            }
        };
        self.packing()
            .join(cases)
            .ok_or_else(|| reader.scanner.invalid("the cases don't fit one file"))
    }

    fn measures(&self, case: &Case) -> Vec<Measure> {
        self.notes(case)
            .map(|notes| notes.measures(&self.model, self.case_block()))
            .unwrap_or_default()
    }
}
