//! How far a solution's answers were compared, against how far the limits go.

use std::fmt;

use gainsay_core::format::{Case, Input};
use gainsay_core::statement::Measure;
use gainsay_core::text::number;
use serde::Serialize;

use crate::inputs::Inputs;

/// A case's first line mostly holds its sizes, and this many of them are followed.
const PARAMETERS: usize = 3;
/// How many quantities of a case a report names: its first sizes, or values if it has no sizes.
const NAMED: usize = 3;

/// One limited quantity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Quantity {
    pub name: String,
    /// Its greatest value in a case whose answer was compared.
    pub compared: Option<i64>,
    /// Its greatest value in a case that was run.
    pub run: i64,
    /// `None` where no spec states the limits.
    pub limit: Option<i64>,
}

impl Quantity {
    /// "n = 46 of 200,000".
    pub fn describe(&self, value: i64) -> String {
        let signed = |value: i64| {
            format!("{}{}", if value < 0 { "-" } else { "" }, number(value.unsigned_abs()))
        };
        match self.limit {
            Some(limit) => format!("{} = {} of {}", self.name, signed(value), signed(limit)),
            None => format!("{} {}", signed(value), self.name),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Extent(pub Vec<Quantity>);

impl Extent {
    pub fn reaches_limits(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|q| q.limit.is_some() && q.compared == q.limit)
    }
}

/// "compared up to n = 46 of 200,000".
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |value: fn(&Quantity) -> Option<i64>| {
            let parts =
                self.0.iter().filter_map(|quantity| Some(quantity.describe(value(quantity)?)));
            parts.collect::<Vec<_>>().join(", ")
        };
        let (compared, run) = (list(|q| q.compared), list(|q| Some(q.run)));
        match compared.is_empty() {
            true => write!(f, "no answer was compared")?,
            false => write!(f, "compared up to {compared}")?,
        }
        if run != compared {
            write!(f, "; run unchecked up to {run}")?;
        }
        if self.0.iter().any(|quantity| quantity.limit.is_none()) {
            write!(f, "; no spec says how far the limits go")?;
        }
        Ok(())
    }
}

/// The cases that go furthest. Measuring every case would cost as much as drawing it.
#[derive(Clone, Debug, Default)]
pub(super) struct Furthest {
    longest: Case,
    /// The most cases in one input.
    crowd: usize,
    /// The most that each limited sum across cases came to in one input.
    sums: Vec<i64>,
    by_parameter: [Option<(i64, Case)>; PARAMETERS],
}

impl Furthest {
    pub(super) fn meet(&mut self, input: &Input) {
        self.crowd = self.crowd.max(input.cases().len());
        self.sums.resize(
            input.cases().first().map_or(0, |case| case.load.len()).max(self.sums.len()),
            0,
        );
        for (index, most) in self.sums.iter_mut().enumerate() {
            *most = input
                .cases()
                .iter()
                .filter_map(|case| case.load.get(index))
                .sum::<i64>()
                .max(*most);
        }
        for case in input.cases() {
            if case.text.len() > self.longest.text.len() {
                self.longest.clone_from(case);
            }
            let numbers = case.text.split_ascii_whitespace().map(|token| token.parse().ok());
            for (kept, value) in self.by_parameter.iter_mut().zip(numbers) {
                if let Some(value) =
                    value.filter(|v| kept.as_ref().is_none_or(|(most, _)| v > most))
                {
                    *kept = Some((value, case.clone()));
                }
            }
        }
    }

    fn measures(&self, inputs: &Inputs) -> Vec<Measure> {
        let cases = self.by_parameter.iter().flatten().map(|(_, case)| case);
        let cases = [&self.longest].into_iter().chain(cases).filter(|case| !case.text.is_empty());
        let mut measures = inputs.greatest_measures(cases);
        let has_sizes = measures.iter().any(|measure| measure.is_size);
        measures
            .retain(|measure| measure.is_size == has_sizes && !measure.name.starts_with("min "));
        measures.truncate(NAMED);
        measures
            .extend(inputs.grammar.iter().flat_map(|grammar| grammar.format.totals(&self.sums)));
        let most = inputs.packing().max_cases;
        measures.extend(
            (most > 1 && self.crowd > 0).then(|| Measure::new("cases", self.crowd, 1, most)),
        );
        measures
    }
}

/// `compared` and `unchecked` hold the cases with an answer and those without.
pub(super) fn extent(inputs: &Inputs, compared: &Furthest, unchecked: &Furthest) -> Extent {
    let [of_compared, of_unchecked] = [compared, unchecked].map(|cases| cases.measures(inputs));
    let mut quantities: Vec<Quantity> = Vec::new();
    for (measure, is_compared) in
        of_compared.iter().map(|m| (m, true)).chain(of_unchecked.iter().map(|m| (m, false)))
    {
        let Measure { name, value, limit, .. } = measure.clone();
        match quantities.iter_mut().find(|quantity| quantity.name == name) {
            Some(known) => {
                known.run = known.run.max(value);
            }
            None => {
                let compared = is_compared.then_some(value);
                quantities.push(Quantity { name, compared, run: value, limit: Some(limit) });
            }
        }
    }
    let [compared, unchecked] = [compared, unchecked].map(|cases| cases.longest.text.len() as i64);
    if quantities.is_empty() && compared + unchecked > 0 {
        let (run, compared) = (compared.max(unchecked), Some(compared).filter(|&bytes| bytes > 0));
        quantities.push(Quantity { name: "bytes".to_string(), compared, run, limit: None });
    }
    Extent(quantities)
}
