//! Last resorts, for formats that no template fits and for minima that no single edit leaves.

use std::ops::Range;

use gainsay_core::choices::Choices;

use super::{Editor, in_promising_ranges};
use crate::shrink::{Shrinker, Stop, Tried};
use crate::text::count::counts;
use crate::text::mutate::{SeenValues, change};
use crate::text::repair::marked;
use crate::text::structure::SMALL;

/// An input of no more tokens than this isn't worth cutting blindly.
const FEW_TOKENS: usize = 12;
/// The numbers that may count a stretch: this many at the start, and as many just before it.
const SUSPECTS: usize = 3;
/// The words of at most this many lines are cut blindly.
const MAX_LINES: usize = 40;
const DRAWS: u64 = 1_500;
const DRAWN_PROBES: usize = 500;

type Lines = Vec<Vec<String>>;

impl Shrinker<'_> {
    /// Deletes lines, then words, and lowers in turn each number that might count them.
    pub(super) fn cut_blindly(&mut self) -> Result<(), Stop> {
        if self.best.input.size().tokens <= FEW_TOKENS {
            return Ok(());
        }
        let words = |line: &str| line.split_whitespace().map(String::from).collect();
        let mut lines: Lines = self.best.input.text().lines().map(words).collect();
        in_promising_ranges(lines.len(), |range| {
            let mut cut = lines.clone();
            cut.drain(range.clone());
            Ok(self.keeps_recounted(&mut lines, cut, range.start, range)?.then_some(lines.len()))
        })?;
        for line in 0..lines.len().min(MAX_LINES) {
            in_promising_ranges(lines[line].len(), |range| {
                let mut cut = lines.clone();
                cut[line].drain(range.clone());
                let is_kept = !cut[line].is_empty()
                    && self.keeps_recounted(&mut lines, cut, line + 1, range)?;
                Ok(is_kept.then_some(lines[line].len()))
            })?;
        }
        Ok(())
    }

    /// The count is looked for in the first `before` lines.
    fn keeps_recounted(
        &mut self,
        lines: &mut Lines,
        cut: Lines,
        before: usize,
        deleted: Range<usize>,
    ) -> Result<bool, Stop> {
        let mut suspects: Vec<(usize, usize, usize)> = Vec::new();
        for (line, words) in cut.iter().enumerate().take(before) {
            let numbers = words.iter().take(SUSPECTS).map(|word| word.parse().unwrap_or(0));
            suspects.extend(numbers.enumerate().map(|(word, value)| (line, word, value)));
        }
        if suspects.len() > 2 * SUSPECTS {
            suspects.drain(SUSPECTS..suspects.len() - SUSPECTS);
        }
        for (line, word, value) in suspects {
            for less in [deleted.len(), 1].into_iter().filter(|&less| less <= value) {
                let mut cut = cut.clone();
                cut[line][word] = (value - less).to_string();
                let text = cut.iter().map(|words| words.join(" ") + "\n").collect();
                if self.may_polish() && self.attempt_text(text)? == Tried::Kept {
                    *lines = cut;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Editor<'_, '_> {
    /// Often an item can go only if other values make up for it. The draws are always the same.
    pub(super) fn change_and_cut(&mut self, seen: &SeenValues) -> Result<(), Stop> {
        if self.shrinker.best.input.text().len() > SMALL {
            return Ok(());
        }
        let cuts = counts(&self.tree)
            .into_iter()
            .map(|count| (count.length(&self.tree), count.repairs(&self.tree), count));
        let cuts: Vec<_> =
            cuts.filter(|(length, repairs, _)| *length > 1 && !repairs.is_empty()).collect();
        let max_probes = self.shrinker.probes + DRAWN_PROBES;
        for draw in (0..DRAWS).filter(|_| !cuts.is_empty()) {
            if self.shrinker.probes >= max_probes || !self.shrinker.may_polish() {
                break;
            }
            let mut choices = Choices::random(0, draw);
            let (length, repairs, count) = &cuts[choices.range(0, cuts.len() - 1)];
            let lost = choices.one_of(&[1, 1, 2, length / 2, 2 * length]).min(length - 1);
            let mut items: Vec<usize> = (0..*length).collect();
            choices.shuffle(&mut items);
            let repair = &repairs[choices.range(0, (repairs.len() - 1).min(3))];
            let mut tree = repair.cut(&self.tree, count, &marked(*length, &items[..lost]));
            for _ in 0..choices.range(1, 2) {
                tree = change(&tree, seen, &mut choices);
            }
            if self.attempt(tree)? == Tried::Kept {
                break;
            }
        }
        Ok(())
    }
}
