//! Games of Tetris, under any rules. A uniform game is nearly always lost at once or won with ease,
//! so the profiles aim at heights where one row decides.

use gainsay_core::budget::{Budget, NEVER};
use gainsay_core::choices::{Choices, Tape};
use gainsay_core::format::Case;
use gainsay_core::generator::{Draw, Generator, Level, Profile, Unsatisfied, cap};
use gainsay_core::statement::Statement;
use gainsay_problems::tetris::{Game, Rules, Term};
use gainsay_solvers::tetris::Solver;
use gainsay_solvers::tetris_groups::Group;

#[derive(Clone, Copy)]
enum Aim {
    Default,
    Tiny,
    Max,
    Boundary,
    Balanced,
    Gadgets,
    Uniform,
    Worst,
    Group(Group),
}

const fn profile(aim: Aim, name: &'static str, about: &'static str) -> (Aim, Profile) {
    (aim, Profile { name, about })
}

const PROFILES: [(Aim, Profile); 11] = [
    profile(Aim::Default, "default", "a mix of the others, mostly balanced"),
    profile(Aim::Tiny, "tiny", "sizes spread evenly up to N = 3 and H = 4"),
    profile(Aim::Max, "max", "the most cases, each with the greatest N and H"),
    profile(Aim::Boundary, "boundary", "extreme sizes, runs of one piece, gadgets at the ends"),
    profile(Aim::Balanced, "balanced", "heights near the edge between winning and losing"),
    profile(Aim::Gadgets, "gadgets", "low fields that only the gadgets make playable"),
    profile(Aim::Uniform, "uniform", "every size and every term equally likely"),
    profile(Aim::Worst, "worst", "the solver's slowest known games, and their neighbours"),
    profile(Aim::Group(Group::Lost), Group::Lost.name(), Group::Lost.about()),
    profile(Aim::Group(Group::Upright), Group::Upright.name(), Group::Upright.about()),
    profile(Aim::Group(Group::Full), Group::Full.name(), Group::Full.about()),
];

/// Heights and sequences found by `make hunt`.
const WORST: &str = include_str!("tetris_worst.tsv");
/// The games that `make hardened` takes from judge data, two lines each.
const HARDENED: &str = include_str!("tetris_hardened.txt");
/// Draws for a test group, before the rules are taken to allow it no game.
const GROUP_DRAWS: usize = 200;
const GROUP_STEPS: u64 = 50_000_000;

pub struct TetrisGenerator {
    rules: Rules,
    solver: Solver,
    terms: Vec<Term>,
    profiles: [Profile; PROFILES.len()],
}

/// Of every 100 terms, about how many are cannons and how many capes.
type Rates = (usize, usize);

impl TetrisGenerator {
    pub fn new(rules: &Rules) -> Self {
        TetrisGenerator {
            rules: rules.clone(),
            solver: Solver::new(rules),
            terms: rules.terms().collect(),
            profiles: PROFILES.map(|(_, profile)| profile),
        }
    }

    fn game(&self, aim: Aim, size: u32, choices: &mut Choices) -> Result<Game, String> {
        let rules = &self.rules;
        let most_terms = cap(size, 1, rules.max_terms);
        // Enough to win, even for tall pieces, well before the greatest size.
        let most_height = cap(size + size / 2 + 20, 1, rules.max_height);
        let mixed_rates = |choices: &mut Choices| {
            (choices.one_of(&[0, 0, 6, 12, 25]), choices.one_of(&[0, 0, 6, 12, 25]))
        };
        let (terms, height) = match aim {
            Aim::Default | Aim::Group(Group::Full) => {
                let (balanced, gadgets) = (Aim::Balanced, Aim::Gadgets);
                let mix =
                    [balanced, balanced, balanced, gadgets, gadgets, Aim::Boundary, Aim::Uniform];
                return self.game(choices.one_of(&mix), size, choices);
            }
            Aim::Tiny => {
                let terms = self.uniform(choices.range(1, rules.max_terms.min(3)), choices);
                (terms, choices.range(1, rules.max_height.min(4)))
            }
            Aim::Uniform => {
                (self.uniform(choices.range(1, most_terms), choices), choices.range(1, most_height))
            }
            Aim::Max => {
                let rates = if choices.one_in(3) { (0, 0) } else { mixed_rates(choices) };
                (self.sequence(most_terms, rates, choices), most_height)
            }
            Aim::Boundary => {
                let terms = self.extreme(choices.near_ends(1, most_terms), choices);
                let edge = self.near_edge(&terms, choices);
                (
                    terms,
                    if choices.one_in(2) { edge } else { choices.near_ends(1, rules.max_height) },
                )
            }
            Aim::Balanced | Aim::Gadgets => {
                let rates = match aim {
                    Aim::Gadgets => (choices.range(15, 45), choices.range(0, 30)),
                    _ => mixed_rates(choices),
                };
                let length = choices.range(1, most_terms).max(choices.near_ends(1, most_terms));
                let terms = self.sequence(length, rates, choices);
                let height = self.near_edge(&terms, choices);
                (terms, height)
            }
            Aim::Worst => self.worst(most_terms, choices),
            Aim::Group(group) => return self.in_group(group, size, choices),
        };
        Game::new(rules, height, terms)
    }

    fn piece(&self, choices: &mut Choices) -> Term {
        Term::Piece(choices.range(0, self.rules.pieces.len() - 1))
    }

    /// Fills each place with what `propose` says, or with a piece where the rules forbid that.
    fn fill(
        &self,
        length: usize,
        choices: &mut Choices,
        mut propose: impl FnMut(usize, &mut Choices) -> Term,
    ) -> Vec<Term> {
        let mut terms = Vec::with_capacity(length);
        for place in 0..length {
            let term = propose(place, choices);
            let is_allowed = self.rules.has(term)
                && (term.is_piece() || terms.last() != Some(&Term::Cape))
                && (term != Term::Cape || place + 1 < length);
            terms.push(if is_allowed { term } else { self.piece(choices) });
        }
        terms
    }

    fn uniform(&self, length: usize, choices: &mut Choices) -> Vec<Term> {
        self.fill(length, choices, |_, choices| choices.one_of(&self.terms))
    }

    fn sequence(&self, length: usize, (cannons, capes): Rates, choices: &mut Choices) -> Vec<Term> {
        let favourite = choices.one_in(6).then(|| self.piece(choices));
        self.fill(length, choices, |_, choices| match 99 - choices.range(0, 99) {
            roll if roll < cannons => Term::Cannon,
            roll if roll < cannons + capes => Term::Cape,
            roll => favourite.filter(|_| roll % 8 != 0).unwrap_or_else(|| self.piece(choices)),
        })
    }

    /// A short pattern over and over, with any term at either end.
    fn extreme(&self, length: usize, choices: &mut Choices) -> Vec<Term> {
        let pattern: Vec<Term> =
            (0..choices.range(1, 3)).map(|_| choices.one_of(&self.terms)).collect();
        self.fill(length, choices, |place, choices| {
            let is_end = place == 0 || place + 2 >= length;
            let usual = pattern[place % pattern.len()];
            if is_end && choices.one_in(2) { choices.one_of(&self.terms) } else { usual }
        })
    }

    /// A height near the least that wins, estimated from the cells that must stay on the field.
    fn near_edge(&self, terms: &[Term], choices: &mut Choices) -> usize {
        let width = self.rules.width;
        let (mut cells, mut peak) = (0usize, 0);
        for (place, &term) in terms.iter().enumerate() {
            match term {
                Term::Piece(_) if place > 0 && terms[place - 1] == Term::Cape => {}
                Term::Piece(index) => {
                    cells +=
                        self.rules.pieces[index].rows().iter().flatten().filter(|&&c| c).count();
                }
                Term::Cannon => cells = cells.saturating_sub(width.max(cells / width)),
                Term::Cape => {}
            }
            peak = peak.max(cells);
        }
        let full_rows = peak.div_ceil(width);
        let height = (full_rows + choices.range(0, 3 + full_rows / 4)).saturating_sub(1);
        height.max(choices.range(1, 2)).min(self.rules.max_height)
    }

    fn worst(&self, most_terms: usize, choices: &mut Choices) -> (Vec<Term>, usize) {
        let line = choices.one_of(&WORST.lines().skip(1).collect::<Vec<_>>());
        let codes: Vec<i64> = line.split_whitespace().map_while(|code| code.parse().ok()).collect();
        let (height, codes) = (codes[0] as usize, &codes[1..]);
        let length = codes.len().min(most_terms);
        let changed = choices.range(0, 2 * length);
        let terms = self.fill(length, choices, |place, choices| {
            let recorded = self.terms.iter().find(|term| term.code() == codes[place]);
            recorded
                .copied()
                .filter(|_| place != changed)
                .unwrap_or_else(|| choices.one_of(&self.terms))
        });
        (terms, (height * length).div_ceil(codes.len()).min(self.rules.max_height))
    }

    /// Moves the height of a balanced game until its answer suits the group.
    fn in_group(&self, group: Group, size: u32, choices: &mut Choices) -> Result<Game, String> {
        for draws in 0..GROUP_DRAWS {
            // Short games may all be won, so the size asked for gives way if it must.
            let game = self.game(Aim::Balanced, size + draws as u32, choices)?;
            let mut terms = game.terms().to_vec();
            if group == Group::Lost {
                terms = self.sequence(terms.len(), (0, 0), choices);
            }
            let lower = (1..=game.height()).rev();
            let upwards = group == Group::Upright && !choices.one_in(3);
            let higher = (game.height()..=self.rules.max_height).filter(|_| upwards);
            for height in higher.chain(lower) {
                let game = Game::new(&self.rules, height, terms.clone())?;
                let answer = self.solver.solve(&game, &mut Budget::new(GROUP_STEPS, &NEVER));
                if answer.is_ok_and(|answer| group.objection(&game, answer).is_none()) {
                    return Ok(game);
                }
            }
        }
        Err(format!("these rules seem to allow no game with {}", group.about()))
    }

    /// Any term that may stand next, in a sequence that has `left` places after it.
    fn next_term(&self, terms: &[Term], left: usize, choices: &mut Choices) -> Term {
        let allowed = match terms.last() {
            Some(Term::Cape) => self.rules.pieces.len(),
            _ => self.terms.len() - usize::from(left == 0 && self.rules.cape),
        };
        self.terms[choices.range(0, allowed - 1)]
    }

    fn write(&self, game: Result<Game, String>) -> Result<Case, String> {
        game.map(|game| self.rules.write_case(&game).into())
    }
}

impl Generator for TetrisGenerator {
    fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    fn rich_profiles(&self) -> &[(&'static str, u32)] {
        &[("gadgets", 45), ("gadgets", 51), ("gadgets", 56), ("gadgets", 64)]
    }

    fn hardened(&self) -> Vec<Case> {
        // Other rules may forbid some of them.
        let lines: Vec<&str> = HARDENED.split_inclusive('\n').collect();
        let cases = lines.chunks(2).map(<[&str]>::concat);
        cases.filter(|case| self.rules.parse_case(case).is_ok()).map(Case::from).collect()
    }

    fn draw(&self, draw: Draw, choices: &mut Choices) -> Result<Case, Unsatisfied> {
        self.write(self.game(PROFILES[draw.profile].0, draw.size, choices)).map_err(Unsatisfied)
    }

    fn build(&self, choices: &mut Choices) -> Option<Case> {
        let (length, count) = choices.count(1, self.rules.max_terms as i64);
        let height = choices.range(1, self.rules.max_height);
        let mut terms = Vec::new();
        for (place, left) in (0..length as usize).rev().enumerate() {
            terms.push(choices.item(count, place, |choices| self.next_term(&terms, left, choices)));
        }
        self.write(Game::new(&self.rules, height, terms)).ok()
    }

    fn encode(&self, case: &Case) -> Option<Tape> {
        let game = self.rules.parse_case(&case.text).ok()?;
        let place = |term: &Term| self.terms.iter().position(|known| known == term);
        let size = [Some(game.terms().len()), Some(game.height())];
        size.into_iter().chain(game.terms().iter().map(place)).map(|n| Some(n? as i64)).collect()
    }

    fn level(&self, index: usize) -> Option<Level> {
        let length = index + 1;
        let least = (2 + length, format!("{length} 1\n").len() + 2 * length);
        (length <= self.rules.max_terms).then_some(Level { least })
    }

    fn enumerate(&self, level: usize, choices: &mut Choices) -> Option<Case> {
        let height = choices.range(1, self.rules.max_height);
        let mut terms = Vec::new();
        for left in (0..=level).rev() {
            terms.push(self.next_term(&terms, left, choices));
        }
        self.write(Game::new(&self.rules, height, terms)).ok()
    }

    fn coverage(&self, levels: usize) -> String {
        format!("every game up to N = {levels}, at every height")
    }
}
