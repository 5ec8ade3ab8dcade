//! Cases and inputs as text: the form in which the harness handles every problem alike.

use crate::scan::{Invalid, Strictness};
use crate::statement::{Measure, Statement};

/// One case, exactly as it stands in an input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    pub text: String,
    /// What the case adds to each sum that [`Packing::max_load`] limits.
    pub load: Vec<i64>,
}

impl From<String> for Case {
    fn from(text: String) -> Self {
        Case { text, load: Vec::new() }
    }
}

/// How cases make up a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    /// Whether the first line holds the number of cases. If not, a case is a whole file.
    pub counted: bool,
    pub max_cases: usize,
    /// Limits on sums across the cases of a file.
    pub max_load: Vec<i64>,
}

impl Packing {
    pub const WHOLE_FILE: Packing = Packing { counted: false, max_cases: 1, max_load: Vec::new() };

    /// The cases as one input, unless that would break a limit.
    pub fn join(&self, cases: Vec<Case>) -> Option<Input> {
        (!cases.is_empty() && self.fitting(&cases) == cases.len()).then(|| self.write(cases))
    }

    /// The cases in their order, in as few inputs as the limits allow.
    pub fn pack(&self, mut cases: Vec<Case>) -> Vec<Input> {
        let mut counts = Vec::new();
        let mut taken = 0;
        while taken < cases.len() {
            // A valid case fits a file of its own.
            let count = self.fitting(&cases[taken..]).max(1);
            counts.push(count);
            taken += count;
        }
        let mut rest = cases.drain(..);
        counts.into_iter().map(|count| self.write(rest.by_ref().take(count).collect())).collect()
    }

    pub fn single(&self, case: Case) -> Input {
        self.write(vec![case])
    }

    /// How many of the first cases fit one file.
    fn fitting(&self, cases: &[Case]) -> usize {
        let mut room = self.max_load.clone();
        let fits = |case: &&Case| {
            room.iter_mut().zip(&case.load).all(|(room, load)| {
                *room = room.saturating_sub(*load);
                *room >= 0
            })
        };
        cases.iter().take(self.max_cases).take_while(fits).count()
    }

    fn write(&self, cases: Vec<Case>) -> Input {
        let mut text = if self.counted { format!("{}\n", cases.len()) } else { String::new() };
        text.reserve(cases.iter().map(|case| case.text.len()).sum());
        text.extend(cases.iter().map(|case| case.text.as_str()));
        Input { text, cases }
    }
}

/// A whole file of cases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    text: String,
    cases: Vec<Case>,
}

impl Input {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn size(&self) -> Size {
        Size::of(self.cases.len(), &self.text)
    }

    /// Fewer cases, then fewer tokens, then fewer bytes, then earlier in byte order.
    pub fn is_smaller_than(&self, other: &Input) -> bool {
        (self.size(), self.text()) < (other.size(), other.text())
    }
}

/// Ordered as its fields stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub cases: usize,
    pub tokens: usize,
    pub bytes: usize,
}

impl Size {
    pub fn of(cases: usize, text: &str) -> Self {
        Size { cases, tokens: text.split_ascii_whitespace().count(), bytes: text.len() }
    }
}

/// An input format that gainsay can read by itself: a built-in problem's, or a spec's.
pub trait Format: Send + Sync {
    fn packing(&self) -> Packing;

    /// Checks every rule. The result is in strict layout, whatever the layout of `text`.
    fn read(&self, text: &[u8], strictness: Strictness) -> Result<Input, Invalid>;

    /// The limited quantities of a valid case, sizes first.
    fn measures(&self, case: &Case) -> Vec<Measure>;

    /// A file's sums across its cases, one for each of [`Packing::max_load`], with their names.
    fn totals(&self, _sums: &[i64]) -> Vec<Measure> {
        Vec::new()
    }
}

impl<S: Statement + Send + Sync> Format for S {
    fn packing(&self) -> Packing {
        Packing { counted: true, max_cases: self.max_cases(), max_load: Vec::new() }
    }

    fn read(&self, text: &[u8], strictness: Strictness) -> Result<Input, Invalid> {
        let cases = self.read_cases(text, strictness)?;
        Ok(self.packing().write(cases.iter().map(|case| self.write_case(case).into()).collect()))
    }

    fn measures(&self, case: &Case) -> Vec<Measure> {
        self.parse_case(&case.text).map(|case| self.measure_case(&case)).unwrap_or_default()
    }
}
