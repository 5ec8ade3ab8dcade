//! A parsed spec, as the format of a problem's inputs.

use crate::measure::{Quantities, totals};
use crate::model::Model;
use crate::model::read::Reader;
use crate::model::read::notes::{Notes, Transcript};
use crate::{build, syntax};
use gainsay_core::format::{Case, Format, Input, Packing};
use gainsay_core::scan::{Invalid, Strictness};
use gainsay_core::statement::Measure;

pub const MAX_SPEC_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug)]
pub struct Spec {
    source: String,
    model: Model,
    quantities: Quantities,
}

impl Spec {
    pub fn parse(text: &str) -> Result<Spec, Invalid> {
        if text.len() > MAX_SPEC_BYTES {
            let rule = format!("a spec has at most {MAX_SPEC_BYTES} bytes");
            return Err(Invalid::at(text.as_bytes(), MAX_SPEC_BYTES, rule));
        }
        let model = build::model(&syntax::parse(text)?)?;
        Ok(Spec { source: text.to_string(), quantities: Quantities::of(&model), model })
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    /// What a valid case says.
    pub(crate) fn transcript(&self, case: &Case) -> Option<Transcript> {
        let values = vec![Vec::new(); self.model.variables.len()];
        let transcript = Some(Transcript { values, ..Transcript::default() });
        self.reread(case, Notes { transcript, ..Notes::default() })?.notes.transcript
    }

    fn reread<'a>(&'a self, case: &'a Case, notes: Notes) -> Option<Reader<'a>> {
        let mut reader = Reader::new(&self.model, case.text.as_bytes(), Strictness::Strict);
        reader.notes = notes;
        reader.pass(&self.model.blocks[self.model.case_block()]).ok()?;
        reader.scanner.end_of_file("the case").ok()?;
        Some(reader)
    }
}

impl Format for Spec {
    fn packing(&self) -> Packing {
        self.model.cases.as_ref().map_or(Packing::WHOLE_FILE, |cases| Packing {
            counted: true,
            max_cases: cases.most,
            max_load: cases.loads.iter().map(|load| load.limit).collect(),
        })
    }

    fn read(&self, text: &[u8], strictness: Strictness) -> Result<Input, Invalid> {
        let mut reader = Reader::new(&self.model, text, strictness);
        let mut cases = Vec::new();
        reader.file(|text, load| {
            cases.push(Case { text: String::from_utf8_lossy(text).into_owned(), load });
        })?;
        self.packing()
            .join(cases)
            .ok_or_else(|| reader.scanner.invalid("the cases don't fit one file"))
    }

    fn measures(&self, case: &Case) -> Vec<Measure> {
        let spreads = vec![None; self.model.variables.len()];
        let reader = self.reread(case, Notes { spreads, ..Notes::default() });
        reader.map(|reader| self.quantities.measures(&reader)).unwrap_or_default()
    }

    fn totals(&self, sums: &[i64]) -> Vec<Measure> {
        totals(&self.model, sums)
    }
}
