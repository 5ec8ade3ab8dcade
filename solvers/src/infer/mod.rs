//! Recovers the Tetris pieces from a solution's or a judge's answers.
//!
//! The candidates for each piece are the 91 edge-connected shapes of up to five cells, each turn
//! counted as a shape of its own, and the pieces of the base rules. All other rules stay as given.

mod catalogue;
mod interview;
mod sieve;
#[cfg(test)]
mod tests;

use gainsay_problems::tetris::{Answer, Game, Piece, Rules};

pub use self::catalogue::{interchangeable, shapes};
use self::catalogue::{Catalogue, Set, UNKNOWN};
pub use self::interview::{from_solution, AskSolution};
pub use self::sieve::from_answers;

/// The most sets that [`Inference::fits`] lists.
pub const MAX_FITS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// One set fits.
    Unique,
    /// Several sets fit, and they give the same answer on every possible input.
    Interchangeable,
    /// Several sets fit, and some other input may tell them apart.
    Ambiguous,
    /// Every set contradicts some answer.
    NoFit,
    /// Too few answers could be had or checked to say anything.
    Inconclusive,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    pub conclusion: Conclusion,
    /// Rules that no answer contradicts, those most like the base rules first.
    pub fits: Vec<Rules>,
    /// How many sets fit. Neither this nor `fits` counts a set again for its `twins`, or for each
    /// shape of an `unseen` piece.
    pub count: usize,
    /// For each piece, its shapes in all the sets that fit.
    pub options: Vec<Vec<Piece>>,
    /// For each piece of the first fit, the other shapes that always play exactly as it does.
    pub twins: Vec<Vec<Piece>>,
    /// The pieces, from 0, that no answer depends on. They keep their shapes from the base rules.
    pub unseen: Vec<usize>,
    /// The answers that every fit is known to give.
    pub confirmed: usize,
    /// The games that had no usable answer, or were too hard to check.
    pub undecided: usize,
    /// With [`Conclusion::NoFit`], if the answers had come down to one set before they ruled it out.
    pub near_miss: Option<NearMiss>,
}

/// The last set to be ruled out, and the answer that did it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearMiss {
    pub rules: Rules,
    pub game: Game,
    pub given: Answer,
}

impl NearMiss {
    /// Describes the sets that `given` has just ruled out, if they were whole and all alike.
    fn of(catalogue: &Catalogue, last: &[Set], game: &Game, given: Answer) -> Option<NearMiss> {
        let set = last.iter().min_by_key(|set| catalogue.changes(set))?;
        let whole = !set[..catalogue.base().pieces.len()].contains(&UNKNOWN);
        (whole && catalogue.all_alike(last)).then(|| NearMiss {
            rules: catalogue.rules(set),
            game: game.clone(),
            given,
        })
    }
}

impl Inference {
    fn without_fits(conclusion: Conclusion) -> Inference {
        Inference {
            conclusion,
            fits: Vec::new(),
            count: 0,
            options: Vec::new(),
            twins: Vec::new(),
            unseen: Vec::new(),
            confirmed: 0,
            undecided: 0,
            near_miss: None,
        }
    }

    /// Describes the sets that are left, of which there is at least one.
    fn of(catalogue: &Catalogue, mut sets: Vec<Set>, confirmed: usize, undecided: usize) -> Self {
        if confirmed == 0 {
            return Inference { undecided, ..Inference::without_fits(Conclusion::Inconclusive) };
        }
        sets.sort_by_cached_key(|set| (catalogue.changes(set), *set));
        let pieces = 0..catalogue.base().pieces.len();
        let unseen: Vec<usize> = pieces.clone().filter(|&p| sets[0][p] == UNKNOWN).collect();
        let options = |piece: usize| {
            let mut kinds: Vec<u8> = sets.iter().map(|set| set[piece]).collect();
            kinds.sort_unstable();
            kinds.dedup();
            kinds.into_iter().map(|kind| catalogue.shape(piece, kind).clone()).collect()
        };
        let twins: Vec<_> = pieces.clone().map(|p| catalogue.twins(p, sets[0][p])).collect();
        let conclusion = if !unseen.is_empty() || !catalogue.all_alike(&sets) {
            Conclusion::Ambiguous
        } else if sets.len() > 1 || twins.iter().any(|twins| !twins.is_empty()) {
            Conclusion::Interchangeable
        } else {
            Conclusion::Unique
        };
        Inference {
            conclusion,
            fits: sets.iter().take(MAX_FITS).map(|set| catalogue.rules(set)).collect(),
            count: sets.len(),
            options: pieces.map(options).collect(),
            twins,
            unseen,
            confirmed,
            undecided,
            near_miss: None,
        }
    }
}

/// Reads one line of output, whatever its spacing and letter case.
pub fn parse_answer(line: &str) -> Option<Answer> {
    fn number<T: std::str::FromStr>(digits: &str) -> Option<T> {
        let digits = digits.trim_start();
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
    }
    let line = line.trim().to_ascii_lowercase();
    let after = |words: &[&str]| {
        words.iter().try_fold(line.as_str(), |rest, word| rest.trim_start().strip_prefix(word))
    };
    if line == "win" {
        Some(Answer::Win { rotations: None })
    } else if let Some(rest) = after(&["win", ",", "rotation", ":"]) {
        Some(Answer::Win { rotations: Some(number(rest)?) })
    } else {
        Some(Answer::Lose { at: number(after(&["lose", "at"])?)? })
    }
}
