//! Which values stand on which lines of the input.

mod cells;
mod fields;
mod format;
mod model;
mod prose;
mod queries;
mod survey;

pub use self::model::{Extent, Field, Layout, Line, Variable, full_name, is_index};
pub use self::survey::{Mismatch, Rest, Survey};

use crate::claims::{Claim, Findings};
use crate::page::{Block, Page};
use crate::syntax::{Sentence, Term};

/// Reads the input section, as a picture of the format if it has one and else as prose.
pub fn read(page: &Page, findings: &mut Findings) -> Option<Layout> {
    let (pictures, sentences) = part(&page.input);
    if pictures.is_empty() {
        return prose::read(page, findings).map(with_known_counts);
    }
    for sentence in &sentences {
        let is_preamble = sentence.has(&["following|this .. format~|form|forms", "as follows"]);
        let is_preamble = is_preamble && !sentence.has(&["<|<=|!=|guarante~|distinct"]);
        if !is_preamble && !findings.take_whole(sentence, &[], Claim::default()) {
            findings.take_remarks(sentence, &sentence.tokens, &[], &Claim::default());
        }
    }
    format::read(&pictures, page).map(with_known_counts)
}

/// The section's pictures, each a list of lines, and its sentences.
fn part(blocks: &[Block]) -> (Vec<Vec<Sentence>>, Vec<Sentence>) {
    let (mut pictures, mut sentences) = (Vec::<Vec<Sentence>>::new(), Vec::<Sentence>::new());
    let mut is_in_picture = false;
    for block in blocks {
        match block {
            Block::Verbatim(text) => {
                let lines = text.lines().map(Sentence::formula);
                pictures.push(lines.filter(|line| !line.tokens.is_empty()).collect());
                is_in_picture = false;
            }
            // Copied text doesn't mark its pictures.
            Block::Paragraph(text) if is_picture_line(text) && sentences.iter().any(announces) => {
                if !is_in_picture {
                    pictures.push(Vec::new());
                }
                pictures
                    .last_mut()
                    .into_iter()
                    .for_each(|lines| lines.push(Sentence::formula(text)));
                is_in_picture = true;
            }
            Block::Paragraph(text) | Block::Item(_, text) | Block::Heading(text) => {
                sentences.extend(Sentence::all(text));
                is_in_picture = false;
            }
        }
    }
    (pictures, sentences)
}

fn announces(sentence: &Sentence) -> bool {
    sentence.has(&["following format~", "as follows"])
}

fn is_picture_line(text: &str) -> bool {
    let is_prose = |sentence: &Sentence| sentence.has(&["the|is|of|in|each|and|or|are|<|<=|="]);
    !Sentence::all(text).iter().any(is_prose)
}

/// Mends the common slip of `a_n` under `N`.
fn with_known_counts(mut layout: Layout) -> Layout {
    let names = layout.clone();
    let known = |part: &Term| {
        let name = part.as_bare().filter(|name| !names.has(name))?;
        [name.to_uppercase(), name.to_lowercase()]
            .iter()
            .find(|name| names.has(name))
            .map(|name| Term::name(name))
    };
    let lists =
        layout.lines.iter_mut().flat_map(|line| &mut line.fields).filter_map(|field| match field {
            Field::Variable(variable) => variable.list.as_mut(),
            Field::Literal(_) => None,
        });
    for extent in lists.chain(&mut layout.repeats) {
        extent.last = extent.last.replace(&known);
    }
    layout
}
