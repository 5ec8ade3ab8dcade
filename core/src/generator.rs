//! What the harness asks of a problem's generator.

use crate::choices::{Choices, Tape};
use crate::format::{Case, Input, Packing};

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
    /// An index into [`Generator::profiles`], or a [`Shape::profile`].
    pub profile: usize,
    /// From 0 to [`FULL_SIZE`]: how large the case may be. `max` draws exactly that large, and
    /// `tiny` is small at every size.
    pub size: u32,
    /// How many cases will share the file, and so its limits on sums.
    pub company: usize,
}

/// An extreme kind of input, such as a sorted list or a star, which can be drawn at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Lower-case words joined by hyphens, and the spec's own names.
    pub name: String,
    /// What [`Draw::profile`] must be. It lies past the end of [`Generator::profiles`].
    pub profile: usize,
    /// How many cases share a file at full size. With 1, each is as large as a case may be.
    pub company: usize,
}

impl Shape {
    /// A file of this shape. At full size it holds as many cases as the limits allow.
    pub fn input(
        &self,
        generator: &dyn Generator,
        packing: &Packing,
        size: u32,
        choices: &mut Choices,
    ) -> Result<Input, Unsatisfied> {
        // A statement that puts no limit on a sum would otherwise allow gigabytes.
        const CROWD_BYTES: usize = 32 << 20;
        const FILLED_BYTES: usize = 8 << 20;
        // Cases of one shape differ little, so the rest of a file repeats these.
        const DRAWN_TO_FILL: usize = 256;

        let company = cap(size, 1, self.company);
        let (most, drawn, mut bytes_left) = match company {
            1 if size >= FULL_SIZE => (packing.max_cases, DRAWN_TO_FILL, FILLED_BYTES),
            _ => (company, company, CROWD_BYTES),
        };
        let mut room = packing.max_load.clone();
        let mut cases: Vec<Case> = Vec::new();
        while cases.len() < most && bytes_left > 0 {
            let case = match cases.len().checked_sub(drawn) {
                Some(earlier) => cases[earlier].clone(),
                None => generator.draw(Draw { profile: self.profile, size, company }, choices)?,
            };
            room.iter_mut().zip(&case.load).for_each(|(room, load)| *room -= load);
            bytes_left = bytes_left.saturating_sub(case.text.len().max(1));
            let is_full = room.iter().zip(&case.load).any(|(room, load)| room < load);
            cases.push(case);
            if is_full {
                break;
            }
        }
        Ok(packing.pack(cases).swap_remove(0))
    }
}

/// Constants that a draw uses where they fit, along with their neighbours, whatever its size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dictionary {
    pub values: Vec<i64>,
    /// For the lengths of lists and repeats.
    pub counts: Vec<i64>,
    /// For parts of strings.
    pub words: Vec<String>,
}

impl Dictionary {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.counts.is_empty() && self.words.is_empty()
    }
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

    /// Profiles, each with a size, whose cases are quick to answer and often expose mistakes. The
    /// search on a solution reserves time for each, so that slower cases can't crowd them out.
    fn rich_profiles(&self) -> &[(&'static str, u32)] {
        &[]
    }

    /// Cases that were chosen beforehand, as judge data is, because they expose mistakes that
    /// random cases seldom do.
    fn hardened(&self) -> Vec<Case> {
        Vec::new()
    }

    /// The shapes that suit the problem, those that break the most solutions first.
    fn shapes(&self) -> &[Shape] {
        &[]
    }

    /// A case aimed as `draw` says.
    fn draw(&self, draw: Draw, choices: &mut Choices) -> Result<Case, Unsatisfied>;

    /// [`draw`](Self::draw), with constants that the generator may use.
    fn draw_with(
        &self,
        draw: Draw,
        _dictionary: &Dictionary,
        choices: &mut Choices,
    ) -> Result<Case, Unsatisfied> {
        self.draw(draw, choices)
    }

    /// The unbiased grammar that the shrinker edits: it can build every valid case, and it marks
    /// its counts, items and pointers. `None` where the choices meet no valid case.
    fn build(&self, choices: &mut Choices) -> Option<Case>;

    /// The tape from which [`build`](Self::build) makes this valid case.
    fn encode(&self, case: &Case) -> Option<Tape>;

    /// Each valid case is in one level, and small cases come first. `None` past the last.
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
