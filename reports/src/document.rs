//! What a report says, whatever form it takes. Every string is plain text.

use gainsay_core::exit::Exit;
use gainsay_harness::explain::Picture;
use serde::Serialize;

use crate::chart::{Histogram, Timeline};
use crate::excerpt::Excerpt;

/// Where several apply, the greatest in this order stands for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Says nothing either way, and keeps nothing else from passing.
    #[default]
    Neutral,
    Pass,
    /// Should have been decided, and wasn't.
    Unsettled,
    Fail,
}

impl From<Exit> for Standing {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Agreed => Standing::Pass,
            Exit::Disagreed => Standing::Fail,
            Exit::Invalid | Exit::Inconclusive => Standing::Unsettled,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Document {
    pub title: String,
    /// The outcome in a few words.
    pub headline: String,
    pub standing: Standing,
    pub figures: Vec<Fact>,
    pub sections: Vec<Section>,
    /// The rows of a spreadsheet, the heading first.
    pub sheet: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

impl Fact {
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Fact { label: label.into(), value: value.to_string() }
    }
}

/// A campaign, or a group of solutions. In JUnit, a suite.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Section {
    pub title: String,
    /// A terminal shows the title, the facts and the warnings only with one.
    pub badge: Option<Label>,
    pub seconds: f64,
    /// What makes the results incomplete.
    pub warnings: Vec<String>,
    pub facts: Vec<Fact>,
    /// What to know before reading the entries.
    pub preface: Vec<Excerpt>,
    pub grid: Option<Grid>,
    pub entries: Vec<Entry>,
    /// What holds for all the entries.
    pub appendix: Vec<Excerpt>,
    /// The closing lines.
    pub conclusions: Vec<String>,
    pub timeline: Option<Timeline>,
    pub histograms: Vec<Histogram>,
    pub checks: Vec<Check>,
}

impl Section {
    /// What went wrong on gainsay's or the jury's side. A terminal has had it on standard error.
    pub fn of_errors(messages: &[String]) -> Section {
        let check = |(number, message): (usize, &String)| {
            let gist = message.lines().next().unwrap_or_default();
            let check = Check::new(format!("error {number}"), Standing::Unsettled, gist);
            Check { details: message.clone(), ..check }
        };
        Section {
            title: "Errors".to_string(),
            warnings: messages.to_vec(),
            checks: (1..).zip(messages).map(check).collect(),
            ..Section::default()
        }
    }
}

/// A test case for JUnit. A neutral one is skipped, and an unsettled one is an error.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Check {
    pub name: String,
    pub standing: Standing,
    pub message: String,
    pub details: String,
    pub seconds: f64,
}

impl Check {
    pub fn new(name: impl Into<String>, standing: Standing, message: impl Into<String>) -> Self {
        Check { name: name.into(), standing, message: message.into(), ..Check::default() }
    }
}

/// A badge, or a cell of a table.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Label {
    pub text: String,
    /// Colours it. Without one it is plain text.
    pub standing: Option<Standing>,
    /// Shown under the pointer.
    pub hint: String,
    /// The number of the entry that it leads to.
    pub entry: Option<usize>,
}

impl Label {
    pub fn plain(text: impl ToString) -> Self {
        Label { text: text.to_string(), ..Label::default() }
    }

    pub fn new(text: impl ToString, standing: Standing) -> Self {
        Label { standing: Some(standing), ..Label::plain(text) }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Grid {
    pub columns: Vec<Label>,
    /// The headings of further, narrow columns: one for each test.
    pub tests: Vec<Label>,
    /// A cell for each column, and then for each test.
    pub rows: Vec<Vec<Label>>,
    /// With one, a terminal shows the tests' cells too, each as its first letter.
    pub legend: Option<&'static str>,
}

/// A finding, or a solution.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    /// Unique in the document, where anything links to it.
    pub number: Option<usize>,
    pub title: String,
    pub badges: Vec<Label>,
    /// The heading of neighbours that share their input and its answer.
    pub group: Option<String>,
    /// Whether its body starts folded away.
    pub is_folded: bool,
    pub remarks: Vec<String>,
    /// Shown side by side.
    pub texts: Vec<Excerpt>,
    pub pictures: Vec<Picture>,
    /// Shown one below the other.
    pub notes: Vec<Excerpt>,
    pub reproduce: Option<String>,
    pub facts: Vec<Fact>,
    /// Last, so that a terminal can show all else before they are ready.
    pub explanations: Vec<Excerpt>,
}
