//! Reads a statement in any of its forms, and parts it into sections.

mod block;
mod html;
mod latex;
mod markdown;
mod plain;

pub use self::block::Block;
use self::block::Section;

/// An example from the statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Debug, Default)]
pub struct Page {
    pub story: Vec<Block>,
    pub constraints: Vec<Block>,
    pub input: Vec<Block>,
    pub output: Vec<Block>,
    /// What follows the samples, and the rules of scoring.
    pub remarks: Vec<Block>,
    pub samples: Vec<Sample>,
    pub has_interaction: bool,
}

impl Page {
    pub fn read(text: &str) -> Page {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let text = without_padding(&text);
        let blocks = if latex::is_latex(&text) {
            latex::blocks(&text)
        } else if html::is_html(&text) && !text.contains("\n## ") {
            html::blocks(&text)
        } else if markdown::is_markdown(&text) {
            html::blocks(&markdown::to_html(&text))
        } else {
            plain::blocks(&text)
        };
        Page::of(blocks)
    }

    /// Every heading, paragraph and picture but the samples.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let sections = [&self.story, &self.constraints, &self.input, &self.output, &self.remarks];
        sections.into_iter().flatten().map(Block::text)
    }

    fn of(blocks: Vec<Block>) -> Page {
        let mut page = Page::default();
        let mut section = Section::Story;
        let mut blocks = blocks.into_iter().peekable();
        while let Some(block) = blocks.next() {
            let named = match &block {
                Block::Heading(text) | Block::Paragraph(text) => Section::named(text),
                _ => None,
            };
            if let Some(named) = named {
                section = page.open(named, matches!(blocks.peek(), Some(Block::Verbatim(_))));
                continue;
            }
            match (section, block) {
                (Section::SampleInput, Block::Verbatim(text)) => {
                    page.samples.push(Sample { input: as_file(&text), answer: None });
                    section = Section::Examples;
                }
                (Section::SampleOutput, Block::Verbatim(text)) => {
                    if let Some(sample) = page.samples.iter_mut().find(|s| s.answer.is_none()) {
                        sample.answer = Some(as_file(&text));
                    }
                    section = Section::Examples;
                }
                (Section::Story, block) => page.story.push(block),
                (Section::Constraints, block) => page.constraints.push(block),
                (Section::Input, block) => page.input.push(block),
                (Section::Output | Section::Interaction, block) => page.output.push(block),
                (_, block) => page.remarks.push(block),
            }
        }
        page
    }

    /// What a heading means here: `Input` also stands above samples.
    fn open(&mut self, named: Section, is_above_verbatim: bool) -> Section {
        let is_described = !self.input.is_empty() && !self.output.is_empty();
        let is_sample = is_above_verbatim && (is_described || !self.samples.is_empty());
        self.has_interaction |= named == Section::Interaction;
        match named {
            Section::Input if is_sample => Section::SampleInput,
            Section::Output if is_sample => Section::SampleOutput,
            // Some exports hold the section twice.
            Section::Input if is_described => {
                self.input.clear();
                self.output.clear();
                named
            }
            // Some exports give the output section this heading a second time.
            Section::Constraints
                if !self.constraints.is_empty() && !self.input.is_empty() && !is_described =>
            {
                Section::Output
            }
            Section::Notes if self.input.is_empty() => Section::Story,
            _ => named,
        }
    }
}

/// Without the spaces that end every line. Those of single lines may mark a subscript.
fn without_padding(text: &str) -> String {
    let padding = |line: &str| line.len() - line.trim_end_matches([' ', '\t']).len();
    // The last line may have been cut before its padding.
    let ended = text.trim_end().lines().rev().skip(1).filter(|line| !line.trim().is_empty());
    let common = ended.map(padding).min().unwrap_or(0);
    text.lines().flat_map(|line| [&line[..line.len() - padding(line).min(common)], "\n"]).collect()
}

/// Without the blank lines and spaces that pages put around a sample.
fn as_file(text: &str) -> String {
    text.replace('\u{a0}', " ").trim().lines().flat_map(|line| [line.trim(), "\n"]).collect()
}
