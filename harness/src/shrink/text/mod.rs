//! Edits of the text itself, for when a validator program is all that knows the format.

mod cuts;
mod guesses;
mod values;

use std::ops::Range;

use super::{Shrinker, Stop, Tried};
use crate::inputs::whole_file;
use crate::text::mutate::SeenValues;
use crate::text::structure::structures;
use crate::text::tree::Group;

/// Past this many runs of the candidate, only plain deletions go on.
const POLISH_PROBES: usize = 3_500;
/// After this many misses in a row, ranges of that width are given up.
const PATIENCE: usize = 48;
/// The same, once a wider range has been given up without any success.
const SHORT_PATIENCE: usize = 4;

/// Shrinks the best input by one guess at its structure.
struct Editor<'s, 'a> {
    shrinker: &'s mut Shrinker<'a>,
    /// The best input.
    tree: Group,
}

impl Shrinker<'_> {
    pub(super) fn edit_text(&mut self) -> Result<(), Stop> {
        let mut seen = SeenValues::default();
        loop {
            let (text, before) = (self.best.input.text().to_string(), self.best.input.size());
            let trees = structures(&text, &mut |text: &str| {
                self.check_time()?;
                self.is_valid(&whole_file(text.to_string()))
            })?;
            seen.learn(&trees[0]);
            let mut first = None;
            // Once the text has changed, the other trees are out of date.
            for tree in trees {
                let mut editor = Editor { shrinker: self, tree };
                editor.edit_until_stuck(first.is_none())?;
                first.get_or_insert(editor.tree);
                if self.best.input.text() != text {
                    break;
                }
            }
            if self.best.input.text() != text {
                if self.best.input.size() < before || self.may_polish() {
                    continue;
                }
                return Ok(());
            }
            self.cut_blindly()?;
            if let Some(tree) = first.filter(|_| self.best.input.text() == text) {
                Editor { shrinker: self, tree }.change_and_cut(&seen)?;
            }
            if self.best.input.text() == text {
                return Ok(());
            }
        }
    }

    fn may_polish(&self) -> bool {
        self.probes < POLISH_PROBES
    }

    fn attempt_text(&mut self, text: String) -> Result<Tried, Stop> {
        // Some formats leave out the line of an empty list.
        let closed_up = text.contains("\n\n").then(|| text.replace("\n\n", "\n"));
        match (self.attempt(whole_file(text))?, closed_up) {
            (Tried::Invalid, Some(text)) => self.attempt(whole_file(text)),
            (tried, _) => Ok(tried),
        }
    }
}

impl Editor<'_, '_> {
    /// Values hardly depend on the guess, so only the likeliest guess lowers them.
    fn edit_until_stuck(&mut self, is_likeliest: bool) -> Result<(), Stop> {
        loop {
            let before = self.shrinker.best.input.size();
            let is_stuck = |editor: &Self| editor.shrinker.best.input.size() == before;
            self.cut_counts(false)?;
            if is_stuck(self) && is_likeliest {
                self.cut_counts(true)?;
            }
            if is_stuck(self) && is_likeliest {
                self.lower_values()?;
            }
            if is_stuck(self) {
                return Ok(());
            }
        }
    }

    fn attempt(&mut self, tree: Group) -> Result<Tried, Stop> {
        let tried = self.shrinker.attempt_text(tree.text())?;
        if tried == Tried::Kept {
            self.tree = tree;
        }
        Ok(tried)
    }
}

/// Offers `edit` ever shorter ranges of a list, back to front. It returns the list's length
/// afterwards if it made progress, or if there was nothing to try.
///
/// Widths are powers of two, which keeps a length even. Where a failure needs a long list, most
/// ranges are left untried, or there would be a run for every item.
fn in_promising_ranges(
    mut length: usize,
    mut edit: impl FnMut(Range<usize>) -> Result<Option<usize>, Stop>,
) -> Result<(), Stop> {
    let mut patience = PATIENCE;
    let mut width = length.checked_ilog2().map_or(0, |exponent| 1 << exponent);
    while width > 0 {
        let (mut end, mut misses, mut has_hit) = (length, 0, false);
        while end > 0 && misses < patience {
            let start = end.saturating_sub(width);
            match edit(start..end)? {
                Some(left) => (length, misses, has_hit) = (left, 0, true),
                None => misses += 1,
            }
            end = start.min(length);
        }
        if end > 0 && !has_hit {
            patience = SHORT_PATIENCE;
        }
        width /= 2;
    }
    Ok(())
}
