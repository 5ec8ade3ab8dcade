//! What the harness asks of a problem's generator.

use crate::format::Case;

use crate::choices::{Choices, Tape};

/// The top of the scale of sizes. Size 0 allows only the smallest cases, and this the limits.
pub const FULL_SIZE: u32 = 100;

/// A named way of drawing cases. Every generator has `default` (its first), `tiny` and `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: &'static str,
    pub about: &'static str,
}

/// What kind of random case is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// An index into [`Generator::profiles`].
    pub profile: usize,
    /// From 0 to [`FULL_SIZE`]: how large the case may be. `max` draws exactly that large, and
    /// `tiny` is small at every size.
    pub size: u32,
    /// How many cases will share the file, and so its limits on sums.
    pub company: usize,
}

/// One finite class of cases that enumeration covers completely, such as "4 rows by 2 columns".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// No case of the level has fewer tokens and then bytes than this.
    pub least: (usize, usize),
}

/// A bounded number of draws gave no case that meets the constraints.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unsatisfied(pub String);

/// Builds valid cases as a pure function of its choices.
pub trait Generator: Send + Sync {
    fn profiles(&self) -> &[Profile];

    /// Profiles, each with a size, whose cases are both quick to answer and rich in traps. The search
    /// on a solution gives each a share of its own, which slower cases can't use up.
    fn rich_grounds(&self) -> &[(&'static str, u32)] {
        &[]
    }

    /// A case aimed as `draw` says.
    fn draw(&self, draw: Draw, choices: &mut Choices) -> Result<Case, Unsatisfied>;

    /// The unbiased grammar that the shrinker edits: it can build every valid case, and it marks
    /// its counts, items and pointers. `None` where the choices meet no valid case.
    fn build(&self, choices: &mut Choices) -> Option<Case>;

    /// The tape from which [`build`](Self::build) makes this valid case.
    fn encode(&self, case: &Case) -> Option<Tape>;

    /// The levels part the valid cases, small ones first. `None` past the last.
    fn level(&self, index: usize) -> Option<Level>;

    /// Builds each case of the level from exactly one sequence of choices. Other sequences give `None`.
    fn enumerate(&self, level: usize, choices: &mut Choices) -> Option<Case>;

    /// What the first `levels` levels hold together, in words.
    fn coverage(&self, levels: usize) -> String;
}

/// The greatest value from `least` to `greatest` that `size` allows. Half of the scale goes to the
/// first quarter of the range, because most faults show in small cases.
pub fn cap(size: u32, least: usize, greatest: usize) -> usize {
    let (size, full) = (size.min(FULL_SIZE) as usize, FULL_SIZE as usize);
    least + ((greatest - least) * size * size).div_ceil(full * full)
}
