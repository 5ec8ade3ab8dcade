//! What a statement's sentences say of the input.

mod comparison;
mod cues;
mod description;
mod fact;
mod graph;
mod letters;
mod predicate;
mod quality;
mod scope;
mod statement;
mod story;
mod subject;

pub use self::description::{Description, describe};
pub use self::fact::{Claim, Fact, Findings, Kind, Limits, Trait};

use crate::page::Block;
use crate::syntax::Sentence;

impl Findings {
    /// Every sentence under the heading of the constraints must be understood as a whole.
    pub fn read_constraints(&mut self, blocks: &[Block]) {
        // An item such as `For queries of type 1:` governs the items below it.
        let mut heading: Option<(usize, Claim)> = None;
        for block in blocks {
            let (depth, text) = match block {
                Block::Item(depth, text) => (*depth, text),
                Block::Paragraph(text) | Block::Verbatim(text) | Block::Heading(text) => (0, text),
            };
            heading = heading.filter(|heading| heading.0 < depth);
            let mut is_understood = false;
            for sentence in Sentence::all(text) {
                let outer = heading.as_ref().map(|heading| heading.1.clone()).unwrap_or_default();
                if let Some(scope) = scope::heading(sentence.cursor()) {
                    heading = Some((depth, scope));
                } else if sentence.tokens.last().is_some_and(|token| token.is(":")) {
                    // What stands below holds only in the case that this names.
                    let unknown = vec![Kind::Literal(String::new())];
                    heading = Some((depth, Claim { kinds: unknown, ..Claim::default() }));
                    self.unread.push(sentence.quote);
                } else if is_understood && sentence.cursor().take_any(cues::RESTATEMENTS) {
                } else {
                    is_understood = self.take_whole(&sentence, &[], outer);
                    if !is_understood && !cues::is_permission(sentence.cursor()) {
                        self.unread.push(sentence.quote);
                    }
                }
            }
        }
    }
}
