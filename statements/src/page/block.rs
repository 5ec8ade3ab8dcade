//! What is left of a statement once its markup is gone.

/// Formulas stand between dollar signs and literal text between backticks, except in `Verbatim`
/// text that had neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// A list's item, with its depth from 1.
    Item(usize, String),
    /// Text whose lines matter: a format or a sample.
    Verbatim(String),
}

impl Block {
    pub fn text(&self) -> &str {
        let (Block::Heading(text)
        | Block::Paragraph(text)
        | Block::Item(_, text)
        | Block::Verbatim(text)) = self;
        text
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Notes,
    Scoring,
    Examples,
    SampleInput,
    SampleOutput,
}

impl Section {
    /// The section that a heading such as `Sample Input 2:` opens.
    pub fn named(heading: &str) -> Option<Section> {
        if heading.len() > 40 {
            return None;
        }
        let heading = heading.to_lowercase();
        let words = heading.trim().trim_end_matches("copy").split([' ', '\u{a0}', ':', '#']);
        let is_word = |word: &&str| !word.chars().all(|c| c.is_ascii_digit());
        Some(match words.filter(is_word).collect::<Vec<_>>()[..] {
            ["problem" | "statement" | "description" | "task" | "legend"]
            | ["problem", "statement" | "description"] => Section::Story,
            ["limits" | "contraints"] | ["input", "constraints"] => Section::Constraints,
            [word] if word.starts_with("constrain") => Section::Constraints,
            ["input" | "inputs"] | ["input", "format" | "specification" | "data"] => Section::Input,
            ["output" | "outputs"] | ["output", "format" | "specification" | "data"] => {
                Section::Output
            }
            ["interaction"] | ["interaction", "protocol"] | ["sample", "interaction"] => {
                Section::Interaction
            }
            ["note" | "notes" | "explanation" | "hint"] => Section::Notes,
            ["scoring" | "subscores" | "subtasks" | "hacks"]
            | ["partial", "score" | "scores" | "points"] => Section::Scoring,
            ["example" | "examples" | "sample" | "samples"] => Section::Examples,
            ["sample" | "example", "input"] | ["input", "example" | "sample"] => {
                Section::SampleInput
            }
            ["sample" | "example", "output"]
            | ["output", "example" | "sample"]
            | ["output", "for", .., "input"] => Section::SampleOutput,
            _ => return None,
        })
    }
}
