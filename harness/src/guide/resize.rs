//! Makes a case longer or shorter while keeping its pattern.

use std::cmp::Reverse;
use std::iter::Peekable;
use std::ops::Range;

use gainsay_core::choices::{Choice, CountMark, Item, Tape, TapeLog};
use gainsay_core::generator::Generator;

use super::edit::Editable;

/// Building a case takes about a hundred bytes for each choice.
const MAX_CHOICES: usize = 1_100_000;

/// Which old item each new one copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// `abc` becomes `aabbcc`.
    Stretch,
    /// As `Stretch`, with values in between: a list that rises strictly still does.
    Blend,
    /// `abc` becomes `abcabc`.
    Tile,
    /// `abc` becomes `abbbbc`: `period` items are repeated, from this percentage of the length on.
    Pump { percent: usize, period: usize },
}

/// A choice, by its place on the tape, or a list of items.
enum Piece {
    Choice(usize),
    List(CountMark, Vec<Vec<Piece>>),
}

pub struct Pattern<'a> {
    choices: &'a [Choice],
    pieces: Vec<Piece>,
    /// The counts that stand outside of every list. Only these change.
    counts: Vec<CountMark>,
}

/// The items of each list, the outer lists before those within them.
fn lists(trace: &TapeLog) -> Vec<&[Item]> {
    // The edges of a tree are numbered by their nodes, in any order but without a 0.
    let continues = |a: &Item, b: &Item| {
        let is_single = b.span.len() == 1;
        let restarts = b.index < a.index && (is_single || b.index == 0);
        (a.count, a.span.end, a.span.len() == 1) == (b.count, b.span.start, is_single) && !restarts
    };
    // An outer list is noted after its inner ones, and the sort is stable.
    let mut lists: Vec<&[Item]> = trace.items.chunk_by(continues).rev().collect();
    lists.sort_by_key(|items| (items[0].span.start, Reverse(items[items.len() - 1].span.end)));
    lists
}

fn pieces<'a>(
    mut places: Range<usize>,
    lists: &mut Peekable<impl Iterator<Item = &'a [Item]>>,
) -> Vec<Piece> {
    let mut found = Vec::new();
    while !places.is_empty() {
        if let Some(items) = lists.next_if(|items| items[0].span.start <= places.start) {
            let inner = items.iter().map(|item| pieces(item.span.clone(), lists));
            found.push(Piece::List(items[0].count, inner.collect()));
            places.start = places.start.max(items[items.len() - 1].span.end);
        } else {
            found.extend(places.next().map(Piece::Choice));
        }
    }
    found
}

impl<'a> Pattern<'a> {
    pub fn of(editable: &'a Editable) -> Self {
        let trace = &editable.trace;
        let pieces = pieces(0..trace.choices.len(), &mut lists(trace).into_iter().peekable());
        let outer = pieces.iter().filter_map(|piece| match *piece {
            Piece::Choice(place) => {
                Some(CountMark(place)).filter(|mark| trace.counts.contains(mark))
            }
            Piece::List(..) => None,
        });
        Pattern { choices: &trace.choices, counts: outer.collect(), pieces }
    }

    /// The greatest count, if anything is counted.
    pub fn greatest(&self) -> Option<Choice> {
        let counts = self.counts.iter().rev().map(|mark| self.choices[mark.0]);
        counts.max_by_key(|count| count.value).filter(|count| count.value > 0)
    }

    /// The case whose greatest count is `wanted`, or as near as the limits allow. The other counts
    /// keep their proportions to it.
    pub fn resized(&self, generator: &dyn Generator, wanted: i64, way: Way) -> Option<Editable> {
        let greatest = self.greatest()?;
        let wanted = wanted.min(greatest.hi).min(MAX_CHOICES as i64);
        let scaled = |mark: &CountMark| {
            let Choice { value, lo, .. } = self.choices[mark.0];
            (value.saturating_mul(wanted) / greatest.value).max(value.min(lo.max(1)))
        };
        let mut counts: Vec<i64> = self.counts.iter().map(scaled).collect();
        // A count's range may depend on those before it, so each is settled by building the case.
        for _ in 0..=self.counts.len() {
            let mut writer =
                Writer { pattern: self, counts: &counts, way, tape: vec![], places: vec![] };
            if writer.write(&self.pieces, None, 0.0).is_none() {
                return self.resized(
                    generator,
                    Some(wanted * 2 / 3).filter(|&less| less > 0)?,
                    way,
                );
            }
            let built = Editable::build(generator, &writer.tape)?;
            let taken =
                writer.places.iter().map(|&place| Some(built.trace.choices.get(place)?.value));
            match taken.enumerate().find(|&(index, taken)| taken != Some(counts[index])) {
                Some((index, taken)) => counts[index] = taken?,
                None => return Some(built),
            }
        }
        None
    }
}

struct Writer<'a> {
    pattern: &'a Pattern<'a>,
    /// The new value of each of the pattern's counts, and its place on the new tape.
    counts: &'a [i64],
    places: Vec<usize>,
    way: Way,
    tape: Tape,
}

impl Writer<'_> {
    /// A count's old and new value, if it is one that changes.
    fn change(&self, count: CountMark) -> Option<(i64, i64)> {
        let index = self.pattern.counts.iter().position(|&other| other == count)?;
        Some((self.pattern.choices[count.0].value, self.counts[index]))
    }

    /// Writes an item, with its values `share` of the way to the `next`. `None` if the tape is full.
    fn write(&mut self, pieces: &[Piece], next: Option<&Vec<Piece>>, share: f64) -> Option<()> {
        for (field, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::List(count, items) => self.write_list(*count, items)?,
                &Piece::Choice(place) => {
                    let value = match self.change(CountMark(place)) {
                        Some((_, new)) => {
                            self.places.push(self.tape.len());
                            new
                        }
                        None => self.value(place, next.and_then(|next| next.get(field)), share),
                    };
                    self.tape.push(value);
                }
            }
        }
        (self.tape.len() <= MAX_CHOICES).then_some(())
    }

    fn value(&self, place: usize, next: Option<&Piece>, share: f64) -> i64 {
        let Choice { value, points_into, .. } = self.pattern.choices[place];
        let pointer = points_into.and_then(|(count, first)| Some((self.change(count)?, first)));
        match (pointer, next) {
            (Some(((old, new), first)), _) if self.way == Way::Blend => {
                first + (((value - first) as f64 + share) * new as f64 / old as f64) as i64
            }
            (Some(((old, new), first)), _) => {
                first + (value - first).saturating_mul(new - 1) / (old - 1).max(1)
            }
            (None, Some(&Piece::Choice(next))) if self.way == Way::Blend => {
                let rise = self.pattern.choices[next].value.saturating_sub(value);
                value.saturating_add((rise as f64 * share) as i64)
            }
            _ => value,
        }
    }

    fn write_list(&mut self, count: CountMark, items: &[Vec<Piece>]) -> Option<()> {
        let Some((old, new)) = self.change(count).filter(|&(old, _)| old > 0) else {
            return items.iter().try_for_each(|item| self.write(item, None, 0.0));
        };
        // The list may have `n - 1` items, or `2n`.
        let (before, per_count) = (items.len(), ((items.len() as i64 + old / 2) / old).max(1));
        let after = (before as i64 + (new - old) * per_count).max(0) as usize;
        (0..after).try_for_each(|index| {
            let source = match self.way {
                Way::Stretch | Way::Blend => index * before / after,
                Way::Tile => index % before,
                Way::Pump { percent, period } => match (before - 1) * percent / 100 {
                    start if index < start => index,
                    start if after - index < before - start => before - (after - index),
                    start => start + (index - start) % period.min(before - start),
                },
            };
            let share = (index * before % after) as f64 / after as f64;
            self.write(&items[source], items.get(source + 1), share)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use gainsay_spec::{Spec, SpecGenerator};

    use super::*;

    fn resized(spec: &str, text: &str, wanted: i64, way: Way) -> String {
        let generator = SpecGenerator::new(Arc::new(Spec::parse(spec).unwrap())).unwrap();
        let editable = Editable::of(&generator, &text.to_string().into()).unwrap();
        Pattern::of(&editable).resized(&generator, wanted, way).unwrap().case.text
    }

    #[test]
    fn each_way_keeps_its_part_of_a_pattern() {
        let string = |wanted, way| resized("s: [a-z], 1..99", "abcd\n", wanted, way);
        assert_eq!(string(8, Way::Stretch), "aabbccdd\n");
        assert_eq!(string(8, Way::Tile), "abcdabcd\n");
        assert_eq!(string(8, Way::Pump { percent: 40, period: 2 }), "abcbcbcd\n");
        assert_eq!(string(2, Way::Stretch), "ac\n");
        let list = resized("n: 1..9\na[n]: 0..99", "3\n10 20 0\n", 6, Way::Blend);
        assert_eq!(list, "6\n10 15 20 10 0 0\n");
    }

    #[test]
    fn counts_keep_their_proportions_within_their_limits() {
        let spec = "n q: 1 <= n <= 6, 1 <= q <= 2\na[n]: 0..9\nrepeat q: l r: 1 <= l <= r <= n";
        let text = resized(spec, "2 1\n7 8\n1 2\n", 1000, Way::Stretch);
        assert_eq!(text, "6 2\n7 7 7 8 8 8\n1 6\n1 6\n");
        let grid = resized("h w: 1..9\ng[h][w]: [.#]", "2 2\n.#\n#.\n", 4, Way::Tile);
        assert_eq!(grid, "4 4\n.#.#\n#.#.\n.#.#\n#.#.\n");
    }
}
