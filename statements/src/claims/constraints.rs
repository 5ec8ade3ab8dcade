//! The section called Constraints, in which every sentence is understood or quoted.

use super::cues;
use super::fact::{Claim, Findings, Kind};
use super::scope;
use crate::page::Block;
use crate::syntax::Sentence;

/// An item such as `For queries of type 1:`, which governs the items below it.
struct Heading {
    depth: usize,
    scope: Claim,
    /// The quoted sentence that the items say again, as a place in [`Findings::unread`].
    restated: Option<usize>,
}

impl Findings {
    pub fn read_constraints(&mut self, blocks: &[Block]) {
        let mut heading: Option<Heading> = None;
        for (index, block) in blocks.iter().enumerate() {
            if let Some(ended) = heading.take_if(|heading| heading.depth >= depth(block)) {
                self.settle(ended.restated);
            }
            let has_items = blocks.get(index + 1).is_some_and(|next| depth(next) > depth(block));
            // Of the sentence before: whether it said something, or else where it is quoted.
            let (mut is_said, mut quoted) = (false, None);
            for sentence in Sentence::all(block.text()) {
                let outer = heading.as_ref().map(|outer| outer.scope.clone()).unwrap_or_default();
                let mut rest = sentence.cursor();
                let is_restatement = rest.take_any(cues::RESTATEMENTS);
                let open = |scope, restated| Some(Heading { depth: depth(block), scope, restated });
                if let Some(scope) = scope::heading(sentence.cursor()) {
                    heading = open(scope, None);
                } else if is_restatement && has_items && rest.take(":?") && rest.is_at_end() {
                    heading = open(outer, quoted);
                } else if sentence.tokens.last().is_some_and(|token| token.is(":")) {
                    // What stands below holds only in the case that this names.
                    let unknown = vec![Kind::Literal(String::new())];
                    heading = open(Claim { kinds: unknown, ..Claim::default() }, None);
                    self.unread.push(sentence.quote);
                } else if is_restatement && is_said {
                } else if self.take_whole(&sentence, &[], outer.clone()) {
                    self.settle(quoted.take().filter(|_| is_restatement));
                    is_said = self.claims.last().is_some_and(Claim::says_more_than_sorts);
                } else if !cues::only_permits(sentence.cursor()) {
                    (is_said, quoted) = (false, Some(self.unread.len()));
                    self.quote(&sentence, &[], &outer);
                }
            }
        }
        self.settle(heading.and_then(|heading| heading.restated));
    }

    /// Takes back a quoted sentence if all that restates it was understood.
    fn settle(&mut self, restated: Option<usize>) {
        if restated.is_some_and(|place| place + 1 == self.unread.len()) {
            self.unread.pop();
        }
    }
}

fn depth(block: &Block) -> usize {
    if let Block::Item(depth, _) = block { *depth } else { 0 }
}
