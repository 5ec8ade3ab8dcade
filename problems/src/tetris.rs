//! Tetris with gadgets: the rules, a game, and how a game is read and written.

use std::fmt::{self, Write};

use gainsay_core::scan::{Invalid, Scanner};
use gainsay_core::statement::{Measure, Statement};

/// The most that any rules may ask for.
pub mod limits {
    pub const WIDTH: usize = 10;
    pub const HEIGHT: usize = 40;
    pub const TERMS: usize = 40;
    pub const CASES: usize = 1000;
    pub const PIECES: usize = 20;
    /// Rows, and also columns, of one piece.
    pub const PIECE_SIDE: usize = 6;
}

/// A piece in its starting orientation. Each of its rows and columns holds a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    rows: Vec<Vec<bool>>,
}

impl Piece {
    /// Reads rows of `#` and `.`, top row first, parted by `/` or white space: `.#./###`.
    pub fn parse(drawing: &str) -> Result<Piece, String> {
        let lines = drawing.split(|c: char| c == '/' || c.is_whitespace());
        let mut rows: Vec<Vec<bool>> = Vec::new();
        for line in lines.filter(|line| !line.is_empty()) {
            if let Some(other) = line.chars().find(|&c| c != '#' && c != '.') {
                return Err(format!("a piece is drawn with # and ., not {other:?}"));
            }
            rows.push(line.chars().map(|c| c == '#').collect());
        }
        let width = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != width) {
            return Err("the rows of a piece must be equally long".to_string());
        }
        if width == 0 || width.max(rows.len()) > limits::PIECE_SIDE {
            return Err(format!("a piece has 1 to {} rows and columns", limits::PIECE_SIDE));
        }
        let empty_row = rows.iter().any(|row| !row.contains(&true));
        if empty_row || (0..width).any(|x| rows.iter().all(|row| !row[x])) {
            return Err("every row and column of a piece must hold a #".to_string());
        }
        Ok(Piece { rows })
    }

    /// Top row first.
    pub fn rows(&self) -> &[Vec<bool>] {
        &self.rows
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw = |row: &Vec<bool>| row.iter().map(|&cell| if cell { '#' } else { '.' }).collect();
        f.write_str(&self.rows.iter().map(draw).collect::<Vec<String>>().join("/"))
    }
}

/// Everything that the statement leaves to data. Each number is at least 1 and within [`limits`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub width: usize,
    pub pieces: Vec<Piece>,
    pub cannon: bool,
    pub cape: bool,
    /// Whether a win is printed with its least number of rotations.
    pub count_rotations: bool,
    pub max_cases: usize,
    pub max_terms: usize,
    pub max_height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// An index into [`Rules::pieces`], from 0.
    Piece(usize),
    Cannon,
    Cape,
}

impl Term {
    /// The term as an input writes it.
    pub fn code(self) -> i64 {
        match self {
            Term::Piece(index) => index as i64 + 1,
            Term::Cannon => -1,
            Term::Cape => -2,
        }
    }

    pub fn is_piece(self) -> bool {
        matches!(self, Term::Piece(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    height: usize,
    terms: Vec<Term>,
}

const CAPE_RULE: &str = "a cape (-2) must be followed by a piece";

impl Game {
    /// The game, or the rule that it would break.
    pub fn new(rules: &Rules, height: usize, terms: Vec<Term>) -> Result<Game, String> {
        let length = terms.len();
        if !(1..=rules.max_height).contains(&height) || !(1..=rules.max_terms).contains(&length) {
            return Err(format!("a game can't have N = {length} and H = {height}"));
        }
        for (i, &term) in terms.iter().enumerate() {
            if !rules.has(term) {
                return Err(format!("these rules have no term {}", term.code()));
            }
            if term == Term::Cape && !matches!(terms.get(i + 1), Some(Term::Piece(_))) {
                return Err(CAPE_RULE.to_string());
            }
        }
        Ok(Game { height, terms })
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// `rotations` is `None` exactly when the rules don't count them.
    Win { rotations: Option<u32> },
    /// `at` counts terms from 1.
    Lose { at: usize },
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Win { rotations: Some(rotations) } => write!(f, "Win, rotation: {rotations}"),
            Answer::Win { rotations: None } => f.write_str("Win"),
            Answer::Lose { at } => write!(f, "Lose at {at}"),
        }
    }
}

/// What the player does with one term. Columns count from 0 at the left, rows from 0 at the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Turns the piece clockwise `turns` times and drops it with its left edge in `column`.
    Drop {
        turns: u32,
        column: usize,
    },
    ShootRow(usize),
    ShootColumn(usize),
    WearCape,
    /// The piece after a cape that was worn.
    Skipped,
    /// Leaves a gadget unused.
    Pass,
}

/// A best play: one move for every term of a win, or for every term before the one that loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub answer: Answer,
    pub moves: Vec<Move>,
}

impl Rules {
    pub fn has(&self, term: Term) -> bool {
        match term {
            Term::Piece(index) => index < self.pieces.len(),
            Term::Cannon => self.cannon,
            Term::Cape => self.cape,
        }
    }

    /// Every term that a sequence may hold: the pieces, then the gadgets.
    pub fn terms(&self) -> impl Iterator<Item = Term> + '_ {
        let pieces = (0..self.pieces.len()).map(Term::Piece);
        pieces.chain([Term::Cannon, Term::Cape]).filter(|&term| self.has(term))
    }

    fn read_term(&self, scanner: &mut Scanner) -> Result<Term, Invalid> {
        let code = scanner.integer("a term", -2, self.pieces.len() as i64)?;
        self.terms().find(|term| term.code() == code).ok_or_else(|| {
            let codes: Vec<String> = self.terms().map(|term| term.code().to_string()).collect();
            scanner.invalid(format!("a term must be one of {}, not {code}", codes.join(" ")))
        })
    }
}

impl Statement for Rules {
    type Case = Game;

    fn max_cases(&self) -> usize {
        self.max_cases
    }

    fn read_case(&self, scanner: &mut Scanner) -> Result<Game, Invalid> {
        let length = scanner.count("the number of terms N", 1, self.max_terms)?;
        scanner.space()?;
        let height = scanner.count("the height H", 1, self.max_height)?;
        scanner.end_of_line()?;
        let mut terms = Vec::with_capacity(length);
        for i in 0..length {
            if i > 0 {
                scanner.space()?;
            }
            let term = self.read_term(scanner)?;
            if terms.last() == Some(&Term::Cape) && !term.is_piece() {
                return Err(scanner.invalid(CAPE_RULE));
            }
            terms.push(term);
        }
        scanner.end_of_line()?;
        Game::new(self, height, terms).map_err(|rule| scanner.invalid(rule))
    }

    fn write_case(&self, game: &Game) -> String {
        let mut text = String::with_capacity(8 + 3 * game.terms.len());
        // Writing to a string can't fail.
        let _ = write!(text, "{} {}", game.terms.len(), game.height);
        for (i, term) in game.terms.iter().enumerate() {
            let _ = write!(text, "{}{}", if i == 0 { '\n' } else { ' ' }, term.code());
        }
        text.push('\n');
        text
    }

    fn measure_case(&self, game: &Game) -> Vec<Measure> {
        vec![
            Measure::new("N", game.terms.len(), 1, self.max_terms),
            Measure::new("H", game.height, 1, self.max_height),
        ]
    }
}
