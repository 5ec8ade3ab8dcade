//! Finds the pieces from answers that are given, however hard their games are.
//!
//! How far a game can be played doesn't depend on how the pieces start, so the sieve first runs on
//! families (29 a piece, not 91), and only then on the turns of the few that are left. It allows
//! each game few steps at first, because the easiest contradiction is all that a wrong set needs.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};

use gainsay_core::budget::Budget;
use gainsay_problems::tetris::{Answer, Game, Rules, Term};
use rayon::prelude::*;

use super::catalogue::{with, Catalogue, Set, BLANK};
use super::{Conclusion, Inference, NearMiss};
use crate::tetris::Solver;

const MAX_SETS: usize = 3_000_000;
/// The steps allowed for one game under one set, in the first round and at most.
const FIRST_STEPS: u64 = 1 << 6;
const LAST_STEPS: u64 = 1 << 26;
/// The same, once there is nothing left to choose between and a game can only confirm.
const CONFIRMING_STEPS: u64 = 1 << 20;
const GROWTH: u64 = 4;
/// The sets on which a clue is tried, to see whether it is worth trying on all.
const SAMPLE: usize = 16;

/// What one known answer says about how far its game goes, or else about its rotations.
struct Clue {
    /// An index into the known answers.
    source: usize,
    game: Game,
    answer: Answer,
    pieces: Vec<usize>,
    /// The keys of the sets that are known to give the answer.
    holds: HashSet<Set>,
    /// Whether that is so of every remaining set.
    settled: bool,
}

impl Clue {
    fn new(source: usize, game: Game, answer: Answer) -> Clue {
        let mut pieces = Vec::new();
        for term in game.terms() {
            match term {
                Term::Piece(piece) if !pieces.contains(piece) => pieces.push(*piece),
                _ => {}
            }
        }
        Clue { source, game, answer, pieces, holds: HashSet::new(), settled: false }
    }

    fn counts_rotations(&self) -> bool {
        matches!(self.answer, Answer::Win { rotations: Some(_) })
    }

    /// Sets with the same key give the same answer.
    fn key(&self, catalogue: &Catalogue, set: &Set) -> Set {
        let part = self.pieces.iter().fold(BLANK, |part, &piece| with(part, piece, set[piece]));
        if self.counts_rotations() {
            catalogue.canonical(&part)
        } else {
            catalogue.canonical_family(&part)
        }
    }
}

/// The clues in the known answers, likely easiest first, or `None` if an answer is impossible.
fn clues(base: &Rules, known: &[(Game, Answer)]) -> Option<Vec<Clue>> {
    let mut clues = Vec::new();
    for (source, (game, answer)) in known.iter().enumerate() {
        match *answer {
            Answer::Lose { at } => {
                let played = Game::new(base, game.height(), game.terms().get(..at)?.to_vec());
                clues.push(Clue::new(source, played.ok()?, *answer));
            }
            Answer::Win { rotations } if rotations.is_some() != base.count_rotations => {
                return None
            }
            Answer::Win { rotations } => {
                clues.push(Clue::new(source, game.clone(), Answer::Win { rotations: None }));
                clues.extend(rotations.map(|_| Clue::new(source, game.clone(), *answer)));
            }
        }
    }
    clues.sort_by_key(|clue| clue.game.height() * clue.game.terms().len());
    Some(clues)
}

/// The sets of pieces under which the known answers are right. Hard games can take long: once
/// `cancel` is set, the result holds the sets that were not yet ruled out.
pub fn from_answers(base: &Rules, known: &[(Game, Answer)], cancel: &AtomicBool) -> Inference {
    let Some(mut clues) = clues(base, known) else {
        return Inference::without_fits(Conclusion::NoFit);
    };
    let catalogue = Catalogue::new(base);
    let mut sieve = Sieve { catalogue: &catalogue, cancel, sets: vec![BLANK], last: None };
    if sieve.run(&mut clues).is_none() {
        let nothing = Inference::without_fits(Conclusion::Inconclusive);
        return Inference { undecided: known.len(), ..nothing };
    }
    if let Some((source, last)) = sieve.last {
        let (game, given) = &known[source];
        let near_miss = NearMiss::of(&catalogue, &last, game, *given);
        return Inference { near_miss, ..Inference::without_fits(Conclusion::NoFit) };
    }
    let open: HashSet<usize> = clues.iter().filter(|c| !c.settled).map(|c| c.source).collect();
    Inference::of(&catalogue, sieve.sets, known.len() - open.len(), open.len())
}

struct Sieve<'a> {
    catalogue: &'a Catalogue<'a>,
    cancel: &'a AtomicBool,
    sets: Vec<Set>,
    /// Once no set is left: the source of the clue that ruled out the last ones, and those sets.
    last: Option<(usize, Vec<Set>)>,
}

/// Whether a set gives a clue's answer, if that was found out, and the steps that it took.
type Trial = (Option<bool>, u64);

impl Sieve<'_> {
    /// `None` if there are too many sets to hold.
    fn run(&mut self, clues: &mut [Clue]) -> Option<()> {
        let catalogue = self.catalogue;
        let order = order_of_pieces(clues);
        let families: Vec<u8> = catalogue.kinds().filter(|&k| catalogue.family(k) == k).collect();
        let kinds_of =
            |family| catalogue.kinds().filter(|&k| catalogue.family(k) == family).collect();
        let kinds: HashMap<u8, Vec<u8>> = families.iter().map(|&f| (f, kinds_of(f))).collect();
        for turned in [false, true] {
            for (done, &piece) in order.iter().enumerate() {
                let choices = |set: &Set| if turned { &kinds[&set[piece]] } else { &families };
                if self.sets.iter().map(|set| choices(set).len()).sum::<usize>() > MAX_SETS {
                    return None;
                }
                let each = |&set: &Set| choices(&set).iter().map(move |&k| with(set, piece, k));
                self.sets = self.sets.iter().flat_map(each).collect();
                let ready = |clue: &&mut Clue| {
                    clue.counts_rotations() == turned
                        && clue.pieces.iter().all(|piece| order[..=done].contains(piece))
                };
                // Go on to the next piece when more sets would cost less than longer searches.
                let few = |sets: &[Set], steps| 16 * sets.len() as u64 <= steps;
                self.sift(clues.iter_mut().filter(ready).collect(), few);
            }
        }
        let enough = |sets: &[Set], steps| steps >= CONFIRMING_STEPS && catalogue.all_alike(sets);
        self.sift(clues.iter_mut().collect(), enough);
        Some(())
    }

    /// Applies the clues in rounds, with more steps each round, until that is `enough`.
    fn sift(&mut self, mut clues: Vec<&mut Clue>, enough: impl Fn(&[Set], u64) -> bool) {
        let mut steps = FIRST_STEPS;
        while steps <= LAST_STEPS {
            for clue in clues.iter_mut().filter(|clue| !clue.settled) {
                if self.sets.is_empty() || self.cancel.load(Ordering::Relaxed) {
                    return;
                }
                if steps == LAST_STEPS || self.is_worthwhile(clue, steps) {
                    self.apply(clue, steps);
                }
            }
            if enough(&self.sets, steps) {
                return;
            }
            steps *= GROWTH;
        }
    }

    /// Whether, going by a sample, the clue rules out sets more cheaply than the next round could,
    /// or costs little on all of them.
    fn is_worthwhile(&self, clue: &Clue, steps: u64) -> bool {
        let all = self.sets.len();
        if all <= 2 * SAMPLE {
            return true;
        }
        // A prime stride, so that the sample doesn't follow the order in which sets were made.
        let pick = |i: usize| self.sets[(clue.source * SAMPLE + i) * 7_368_787 % all];
        let keys: Vec<Set> = (0..SAMPLE).map(|i| clue.key(self.catalogue, &pick(i))).collect();
        let trials = self.try_all(clue, &keys, steps);
        let spent: u64 = trials.iter().map(|trial| trial.1).sum();
        let ruled_out = trials.iter().filter(|trial| trial.0 == Some(false)).count() as u64;
        spent <= GROWTH * steps * ruled_out
            || spent * all as u64 <= steps * (2 * SAMPLE * SAMPLE) as u64
    }

    fn apply(&mut self, clue: &mut Clue, steps: u64) {
        let key_of: Vec<Set> = self.sets.iter().map(|set| clue.key(self.catalogue, set)).collect();
        let mut keys: Vec<Set> =
            key_of.iter().filter(|&k| !clue.holds.contains(k)).copied().collect();
        keys.sort_unstable();
        keys.dedup();
        let trials = self.try_all(clue, &keys, steps);
        let having = |outcome| keys.iter().zip(&trials).filter(move |(_, t)| t.0 == Some(outcome));
        clue.holds.extend(having(true).map(|(key, _)| *key));
        clue.settled = trials.iter().all(|trial| trial.0.is_some());
        if clue.settled {
            clue.holds = HashSet::new();
        }
        let refuted: HashSet<&Set> = having(false).map(|(key, _)| key).collect();
        let kept = self.sets.iter().zip(&key_of).filter(|(_, key)| !refuted.contains(key));
        let kept = kept.map(|(set, _)| *set).collect();
        let before = std::mem::replace(&mut self.sets, kept);
        if self.sets.is_empty() {
            self.last = Some((clue.source, before));
        }
    }

    fn try_all(&self, clue: &Clue, keys: &[Set], steps: u64) -> Vec<Trial> {
        let trial = |key: &Set| {
            if self.cancel.load(Ordering::Relaxed) {
                return (None, 0);
            }
            let count_rotations = clue.counts_rotations();
            let solver = Solver::new(&Rules { count_rotations, ..self.catalogue.rules(key) });
            let mut budget = Budget::new(steps, self.cancel);
            let answer = solver.solve(&clue.game, &mut budget).ok();
            (answer.map(|answer| answer == clue.answer), budget.spent().max(FIRST_STEPS))
        };
        keys.par_iter().map(trial).collect()
    }
}

/// The pieces that the clues hold, ordered so that clues can be applied as early as possible.
fn order_of_pieces(clues: &[Clue]) -> Vec<usize> {
    let mut order: Vec<usize> = Vec::new();
    loop {
        let missing = |clue: &Clue| -> Vec<usize> {
            clue.pieces.iter().filter(|piece| !order.contains(piece)).copied().collect()
        };
        match clues.iter().map(missing).filter(|pieces| !pieces.is_empty()).min_by_key(Vec::len) {
            Some(pieces) => order.extend(pieces),
            None => return order,
        }
    }
}
