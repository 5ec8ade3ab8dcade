//! Makes a spec that parses, accepts the samples and generates, and says what it had to leave out.

mod clause;
mod conditions;
mod distinct;
mod drafter;
mod edges;
mod fill;
mod formula;
mod groups;
mod guesses;
mod needless;
mod resolve;
mod scopes;
mod sorts;
mod tallies;
mod traits;
mod translate;
mod write;

use gainsay_spec::Spec;

pub use self::clause::{Clause, Role};
pub use self::drafter::Drafter;
pub use self::fill::range;
pub use self::sorts::{Names, Sort};
use self::write::write;
use crate::claims::Findings;
use crate::layout::{Layout, Mismatch, Survey};
use crate::syntax::printable;

/// How the comments begin that say what a spec lacks.
const UNCHECKED: &str = "Unchecked";
pub const GUESSED: &str = "Guessed";
const CONTRADICTED: &str = "Contradicted";
/// A spec that accepts its samples and can generate.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Its source ends with the caveats, as comments.
    pub spec: Spec,
}

impl Draft {
    /// Whether every constraint was understood, and nothing guessed.
    pub fn is_whole(&self) -> bool {
        caveats(self.spec.source()).is_empty()
    }
}

/// What a spec's comments say that it leaves unchecked or only guesses.
pub fn caveats(spec: &str) -> Vec<String> {
    let comments = spec.lines().filter_map(|line| line.trim().strip_prefix("# "));
    let is_caveat = |comment: &&str| {
        [UNCHECKED, GUESSED, CONTRADICTED].iter().any(|word| comment.starts_with(word))
    };
    comments.filter(is_caveat).map(String::from).collect()
}

pub fn unchecked(quote: &str) -> String {
    format!("{UNCHECKED}: {quote}")
}

fn contradicted(samples: &[&str], sample: usize, line: usize, quote: &str) -> String {
    let text = printable(samples[sample].lines().nth(line.saturating_sub(1)).unwrap_or_default());
    format!("{CONTRADICTED} by line {line} of sample {}, `{text}`: {quote}", sample + 1)
}

/// The error says where a sample leaves the layout, if that is the cause.
pub fn of_statement(
    layout: Layout,
    findings: &Findings,
    samples: &[&str],
) -> Result<Draft, Option<String>> {
    let survey = match Survey::of(&layout, samples) {
        Ok(survey) => survey,
        Err(Mismatch { sample, line }) => {
            let format =
                write(&Names::new(layout, &Survey::default(), findings), &[]).ok_or(None)?.text;
            let format =
                format!("the format, read as `{}`", printable(&format.trim().replace('\n', " / ")));
            return Err(Some(contradicted(samples, sample, line, &format)));
        }
    };
    let names = Names::new(layout, &survey, findings);
    let (clauses, unread) = translate::translate(&names, findings);
    let mut caveats: Vec<String> =
        findings.unread.iter().chain(&unread).map(|quote| unchecked(quote)).collect();
    let drafter = Drafter { names: &names, survey: &survey, samples };
    let settled = drafter.settle(drafter.with_lengths(clauses), &mut caveats).ok_or(None)?;
    // A hint that only a guess settles stays quoted.
    let stated = settled.written.text.clone();
    let (settled, guessed) = drafter.tighten(settled, findings);
    // Single values can't be what a hint speaks of.
    let has_lists = names.layout.lines.iter().enumerate().any(|(index, line)| {
        line.repeat.is_some()
            || line
                .variables()
                .any(|v| v.list.is_some() && names.sort(index, &v.name) != Sort::Text)
    });
    let open = findings
        .hints
        .iter()
        .filter(|hint| has_lists && !hint.marks.iter().any(|mark| stated.contains(mark)));
    caveats.extend(open.map(|hint| unchecked(&hint.quote)));
    let source = if samples.is_empty() { "" } else { " from the samples" };
    for (source, guesses) in [(" from the words above", guessed), (source, settled.filled)] {
        caveats.extend(
            (!guesses.is_empty()).then(|| format!("{GUESSED}{source}: {}", guesses.join(", "))),
        );
    }
    with_caveats(settled.written.text, caveats).ok_or(None)
}

pub fn with_caveats(mut text: String, caveats: Vec<String>) -> Option<Draft> {
    /// What a spec's size leaves room for.
    const MOST: usize = 60;
    let mut said = Vec::new();
    for caveat in caveats {
        if !said.contains(&caveat) {
            said.push(caveat);
        }
    }
    text.extend(said.iter().take(MOST).map(|caveat| format!("# {caveat}\n")));
    if said.len() > MOST {
        text += &format!("# {UNCHECKED}: {} more sentences\n", said.len() - MOST);
    }
    Some(Draft { spec: Spec::parse(&text).ok()? })
}
