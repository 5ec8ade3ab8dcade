//! Tetris cases for measuring and testing the solver: recorded ones and random ones.

use gainsay_core::choices::Choices;
use gainsay_problems::tetris::{Game, Rules, Term};

pub const HARD: &str = include_str!("hard.tsv");
/// Cases that a piece stopped in mid-air would improve, and one whose cape must stay unused.
pub const SUBTLE: &str = include_str!("subtle.tsv");
pub const WORST: &str = include_str!("../../generators/src/tetris_worst.tsv");

/// The games of a table whose columns are height, sequence and, optionally, the answer.
pub fn recorded<'a>(rules: &Rules, table: &'a str) -> Vec<(Game, Option<&'a str>)> {
    let term = |code: &str| {
        let code: i64 = code.parse().expect("a term is a number");
        rules.terms().find(|term| term.code() == code).expect("a term of these rules")
    };
    let read = |line: &'a str| {
        let columns: Vec<&str> = line.split('\t').collect();
        let height = columns[0].parse().expect("a height is a number");
        let game = Game::new(rules, height, columns[1].split(' ').map(term).collect());
        (game.expect("a valid game"), columns.get(2).copied())
    };
    table.lines().skip(1).map(read).collect()
}

/// A valid sequence. It draws its own rates of cannons and capes, each from none to one in three.
pub fn random_terms(rules: &Rules, length: usize, choices: &mut Choices) -> Vec<Term> {
    let mut rate = |allowed| if allowed { choices.one_of(&[0, 5, 10, 20, 33]) } else { 0 };
    let (cannons, capes) = (rate(rules.cannon), rate(rules.cape));
    let mut terms = Vec::with_capacity(length);
    while terms.len() < length {
        let piece = Term::Piece(choices.range(0, rules.pieces.len() - 1));
        let percent = choices.range(0, 99);
        if percent < cannons {
            terms.push(Term::Cannon);
        } else if percent < cannons + capes && terms.len() + 1 < length {
            terms.extend([Term::Cape, piece]);
        } else {
            terms.push(piece);
        }
    }
    terms
}

/// A game of the greatest length, with a height near its number of pieces.
pub fn full_size(rules: &Rules, choices: &mut Choices) -> Game {
    let terms = random_terms(rules, rules.max_terms, choices);
    let pieces = terms.iter().filter(|term| term.is_piece()).count();
    let height = (pieces + choices.range(0, 6)).saturating_sub(4).clamp(1, rules.max_height);
    Game::new(rules, height, terms).expect("valid by construction")
}

pub fn up_to(rules: &Rules, length: usize, height: usize, choices: &mut Choices) -> Game {
    let terms = random_terms(rules, choices.range(1, length), choices);
    Game::new(rules, choices.range(1, height), terms).expect("valid by construction")
}
