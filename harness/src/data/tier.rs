//! How large a test is, which its file's name says.

use gainsay_core::format::Case;

/// Up to this many items even a search of all permutations ends soon.
pub const SMALL_ITEMS: f64 = 10.0;
/// Up to this many a search of all subsets does.
pub const PLAIN_ITEMS: f64 = 18.0;
/// A case is large from this part of the longest one: of two sizes, only one need be at its limit.
const LARGE_PART: f64 = 1.0 / 3.0;
/// More digits than this are a string, whose length counts.
const LONGEST_NUMBER: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Even a search that prunes nothing finishes it.
    Small,
    /// A plain slow solution finishes it.
    Plain,
    Medium,
    Large,
    /// As much work as could be found.
    Slow,
}

impl Tier {
    pub fn is_plain(self) -> bool {
        self <= Tier::Plain
    }

    pub fn name(self) -> &'static str {
        ["small", "plain", "medium", "large", "slow"][self as usize]
    }
}

/// The numbers and letters of a case.
pub fn items(case: &Case) -> f64 {
    let count = |token: &str| match token.len() <= LONGEST_NUMBER && token.parse::<f64>().is_ok() {
        true => 1,
        false => token.len(),
    };
    case.text.split_ascii_whitespace().map(count).sum::<usize>() as f64
}

/// The range of one group's cases, for a problem that gives no measure of effort.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    most_items: f64,
    bytes: (usize, usize),
}

impl Scale {
    /// Each case is given as its items and its bytes.
    pub fn of(cases: impl Iterator<Item = (f64, usize)>) -> Scale {
        let widen = |Scale { most_items, bytes: (least, most) }, (items, bytes): (f64, usize)| {
            Scale { most_items: items.max(most_items), bytes: (bytes.min(least), bytes.max(most)) }
        };
        cases.fold(Scale { most_items: 0.0, bytes: (usize::MAX, 0) }, widen)
    }

    pub fn tier(self, items: f64, bytes: usize) -> Tier {
        let by_items = match items {
            ..=SMALL_ITEMS => Tier::Small,
            ..=PLAIN_ITEMS => Tier::Plain,
            _ if items < LARGE_PART * self.most_items => Tier::Medium,
            _ => Tier::Large,
        };
        if LARGE_PART * self.most_items > PLAIN_ITEMS {
            return by_items;
        }
        // Every case is a few numbers, so their digits are what makes it large.
        let (least, most) = self.bytes;
        match (3 * bytes.saturating_sub(least)).checked_div(most.saturating_sub(least)) {
            Some(0) => by_items.min(Tier::Medium),
            Some(1) => Tier::Medium,
            _ => Tier::Large,
        }
    }
}
