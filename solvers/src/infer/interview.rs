//! Finds a solution's pieces by asking it small games on which the remaining sets disagree.

use std::sync::atomic::{AtomicBool, Ordering};

use gainsay_core::budget::Budget;
use gainsay_problems::tetris::{Answer, Game, Rules, Term};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::catalogue::{with, Catalogue, Set, BLANK};
use super::{Conclusion, Inference, NearMiss};
use crate::tetris::Solver;

/// Runs the solution on at most `max_cases` games. `None` is a game without a usable answer.
pub type AskSolution<'a, E> = dyn FnMut(&[Game]) -> Result<Vec<Option<Answer>>, E> + 'a;

/// Games in one question. More would be chosen before the first ones' answers can narrow the choice.
const BATCH: usize = 10;
/// A game that takes more steps than this is likely to be too slow for the solution as well.
const STEPS: u64 = 20_000;
const MAX_SETS: usize = 5_000;
/// Questions in a row without one usable answer, after which a stage ends.
const PATIENCE: usize = 3;
const CONFIRMATIONS: usize = 200;
/// A fit is reported only if it gives at least this many of the confirming answers.
const MIN_CONFIRMED: usize = CONFIRMATIONS / 4;

/// The games that a stage draws from.
struct Stage {
    terms: Vec<Term>,
    longest: usize,
    /// Draws in a row on which all sets agree, after which the stage ends.
    tries: usize,
}

/// A game, and the answer of each remaining set.
struct Question {
    game: Game,
    expected: Vec<Answer>,
}

enum Stop<E> {
    Failed(E),
    Over(Conclusion),
}

struct Interview<'a, 'b, E> {
    catalogue: &'a Catalogue<'a>,
    ask: &'a mut AskSolution<'b, E>,
    cancel: &'a AtomicBool,
    random: Pcg64,
    confirmed: usize,
    undecided: usize,
    near_miss: Option<NearMiss>,
}

/// The sets of pieces under which a solution's answers are right. It asks the same games each time.
pub fn from_solution<E>(
    base: &Rules,
    ask: &mut AskSolution<'_, E>,
    cancel: &AtomicBool,
) -> Result<Inference, E> {
    let catalogue = Catalogue::new(base);
    let mut interview = Interview {
        catalogue: &catalogue,
        ask,
        cancel,
        random: Pcg64::seed_from_u64(0),
        confirmed: 0,
        undecided: 0,
        near_miss: None,
    };
    let outcome = interview.run();
    let Interview { confirmed, undecided, near_miss, .. } = interview;
    match outcome {
        Ok(sets) => Ok(Inference::of(&catalogue, sets, confirmed, undecided)),
        Err(Stop::Over(conclusion)) => {
            Ok(Inference { undecided, near_miss, ..Inference::without_fits(conclusion) })
        }
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl<E> Interview<'_, '_, E> {
    fn run(&mut self) -> Result<Vec<Set>, Stop<E>> {
        let base = self.catalogue.base();
        let mut sets = vec![BLANK];
        // Gadgets come last, so that a solution that reads them otherwise still shows its pieces.
        for piece in 0..base.pieces.len() {
            let mut alone = self.catalogue.kinds().map(|kind| with(BLANK, piece, kind)).collect();
            let terms = vec![Term::Piece(piece)];
            self.narrow(&mut alone, &Stage { terms, longest: 5, tries: 40 })?;
            if sets.len() * alone.len() > MAX_SETS {
                return Err(Stop::Over(Conclusion::Inconclusive));
            }
            let joined = |&set| alone.iter().map(move |new: &Set| with(set, piece, new[piece]));
            sets = sets.iter().flat_map(joined).collect();
            if piece > 0 {
                let terms = (0..=piece).map(Term::Piece).collect();
                self.narrow(&mut sets, &Stage { terms, longest: 6, tries: 100 })?;
            }
        }
        let everything = |longest, tries| Stage { terms: base.terms().collect(), longest, tries };
        // Confirming first spares a wrong solution the long search for a telling game.
        self.confirm(&mut sets, &everything(8, 0))?;
        self.narrow(&mut sets, &everything(8, 20_000))?;
        self.narrow(&mut sets, &everything(14, 2_000))?;
        Ok(sets)
    }

    /// Asks games on which the sets disagree, until it finds no more.
    fn narrow(&mut self, sets: &mut Vec<Set>, stage: &Stage) -> Result<(), Stop<E>> {
        let mut silent = 0;
        while silent < PATIENCE && !self.catalogue.all_alike(sets) {
            let solvers = self.solvers(sets);
            let mut questions: Vec<Question> = Vec::new();
            for _ in 0..stage.tries {
                let Some(new) = self.question(&solvers, stage)? else { continue };
                let telling = new.expected.iter().any(|answer| *answer != new.expected[0]);
                if telling && questions.iter().all(|old| old.game != new.game) {
                    questions.push(new);
                }
                if questions.len() >= self.batch().min(sets.len() - 1) {
                    break;
                }
            }
            if questions.is_empty() {
                break;
            }
            silent = if self.put(sets, &questions)? == 0 { silent + 1 } else { 0 };
        }
        Ok(())
    }

    /// Asks fresh games, whether or not the sets disagree on them.
    fn confirm(&mut self, sets: &mut Vec<Set>, stage: &Stage) -> Result<(), Stop<E>> {
        let (mut answered, mut silent) = (0, 0);
        for _ in 0..CONFIRMATIONS.div_ceil(self.batch()) {
            let solvers = self.solvers(sets);
            let mut questions = Vec::new();
            for _ in 0..self.batch() {
                questions.extend(self.question(&solvers, stage)?);
            }
            let usable = self.put(sets, &questions)?;
            answered += usable;
            silent = if usable == 0 { silent + 1 } else { 0 };
            if silent * self.batch() >= PATIENCE * BATCH {
                break;
            }
        }
        if answered < MIN_CONFIRMED {
            return Err(Stop::Over(Conclusion::Inconclusive));
        }
        Ok(())
    }

    /// Drops the sets that the solution contradicts. Returns the number of usable answers.
    fn put(&mut self, sets: &mut Vec<Set>, questions: &[Question]) -> Result<usize, Stop<E>> {
        if questions.is_empty() {
            return Ok(0);
        }
        let games: Vec<Game> = questions.iter().map(|question| question.game.clone()).collect();
        let answers = (self.ask)(&games).map_err(Stop::Failed)?;
        let mut left: Vec<usize> = (0..sets.len()).collect();
        let mut usable = 0;
        for (question, given) in questions.iter().zip(answers) {
            let Some(given) = given else { continue };
            if left.iter().all(|&i| question.expected[i] != given) {
                let last: Vec<Set> = left.iter().map(|&i| sets[i]).collect();
                self.near_miss = NearMiss::of(self.catalogue, &last, &question.game, given);
                return Err(Stop::Over(Conclusion::NoFit));
            }
            left.retain(|&i| question.expected[i] == given);
            usable += 1;
        }
        *sets = left.into_iter().map(|i| sets[i]).collect();
        self.confirmed += usable;
        self.undecided += questions.len() - usable;
        Ok(usable)
    }

    /// A random game, unless it is too hard under one of the sets.
    fn question(&mut self, solvers: &[Solver], stage: &Stage) -> Result<Option<Question>, Stop<E>> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(Stop::Over(Conclusion::Inconclusive));
        }
        let game = self.draw(stage);
        let solve =
            |solver: &Solver| solver.solve(&game, &mut Budget::new(STEPS, self.cancel)).ok();
        let expected: Option<Vec<Answer>> = solvers.iter().map(solve).collect();
        Ok(expected.map(|expected| Question { game, expected }))
    }

    fn draw(&mut self, stage: &Stage) -> Game {
        let base = self.catalogue.base();
        let length = self.random.random_range(1..=stage.longest.min(base.max_terms));
        let mut terms: Vec<Term> = Vec::with_capacity(length);
        while terms.len() < length {
            let term = stage.terms[self.random.random_range(0..stage.terms.len())];
            let cape_at_end = term == Term::Cape && terms.len() + 1 == length;
            if term.is_piece() || !(cape_at_end || terms.last() == Some(&Term::Cape)) {
                terms.push(term);
            }
        }
        // In a field much higher than the pieces need, every set wins without a turn.
        let cells = 6 * terms.iter().filter(|term| term.is_piece()).count();
        let height = self.random.random_range(1..=(cells / base.width + 4).min(base.max_height));
        Game::new(base, height, terms).expect("the game was drawn within the rules")
    }

    fn solvers(&self, sets: &[Set]) -> Vec<Solver> {
        sets.iter().map(|set| Solver::new(&self.catalogue.rules(set))).collect()
    }

    fn batch(&self) -> usize {
        BATCH.min(self.catalogue.base().max_cases)
    }
}
