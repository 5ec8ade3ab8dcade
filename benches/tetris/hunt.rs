//! Hunts for the cases on which the solver takes the most steps.
//!
//! The hunt keeps the worst case of each niche, and breeds from all of them. A single climber would
//! settle on one number of gadgets and one height.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use gainsay_core::budget::Budget;
use gainsay_core::choices::Choices;
use gainsay_problems::rules_file::default_rules;
use gainsay_problems::tetris::{Game, Rules, Term};
use gainsay_solvers::tetris::Solver;

use crate::cases;

const KEPT: usize = 30;
const KEPT_PER_MIX_OF_GADGETS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gadgets {
    cannons: usize,
    any_cape: bool,
}

fn gadgets(game: &Game) -> Gadgets {
    let cannons = game.terms().iter().filter(|&&term| term == Term::Cannon).count();
    Gadgets { cannons, any_cape: game.terms().contains(&Term::Cape) }
}

struct Hunt {
    solver: Solver,
    /// The most steps and their game, for each mix of gadgets and each height.
    niches: BTreeMap<(Gadgets, usize), (u64, Game)>,
    tried: u64,
}

impl Hunt {
    fn consider(&mut self, game: Game) {
        let mut budget = Budget::unlimited();
        self.solver.solve(&game, &mut budget).expect("an unlimited budget");
        self.tried += 1;
        let niche = (gadgets(&game), game.height());
        if self.niches.get(&niche).is_none_or(|(steps, _)| budget.spent() >= *steps) {
            self.niches.insert(niche, (budget.spent(), game));
        }
    }

    /// The worst of a few niches, or of many.
    fn parent(&self, choices: &mut Choices) -> &Game {
        let rivals = choices.one_of(&[1, 4, 16, 64]);
        let drawn = (0..rivals)
            .filter_map(|_| self.niches.values().nth(choices.range(0, self.niches.len() - 1)));
        &drawn.max_by_key(|(steps, _)| steps).expect("the hunt starts with cases").1
    }
}

/// A game with a few changes, unless they broke a rule.
fn mutated(rules: &Rules, game: &Game, choices: &mut Choices) -> Option<Game> {
    let (mut height, mut terms) = (game.height(), game.terms().to_vec());
    let kinds: Vec<Term> = rules.terms().collect();
    for _ in 0..choices.range(1, 3) {
        let [one, other] = [(); 2].map(|()| choices.range(0, terms.len() - 1));
        match choices.range(0, 6) {
            0 => height = (height + choices.range(0, 2)).saturating_sub(1),
            1 => terms.swap(one, other),
            2 | 3 => {
                let moved = terms.remove(one);
                terms.insert(other, moved);
            }
            _ => terms[one] = choices.one_of(&kinds),
        }
    }
    Game::new(rules, height, terms).ok()
}

pub fn run(time: Duration, seed: u64) {
    let rules = default_rules();
    let mut hunt = Hunt { solver: Solver::new(&rules), niches: BTreeMap::new(), tried: 0 };
    let start = Instant::now();
    for table in [cases::HARD, cases::SUBTLE, cases::WORST] {
        cases::recorded(&rules, table).into_iter().for_each(|(game, _)| hunt.consider(game));
    }
    for index in (0..).take_while(|_| start.elapsed() < time) {
        let choices = &mut Choices::random(seed, index);
        let game = if choices.one_in(4) {
            let terms = cases::random_terms(&rules, rules.max_terms, choices);
            Game::new(&rules, choices.range(1, rules.max_height), terms).ok()
        } else {
            mutated(&rules, hunt.parent(choices), choices)
        };
        game.into_iter().for_each(|game| hunt.consider(game));
    }
    eprintln!("tried {} cases in {} niches", hunt.tried, hunt.niches.len());
    print_worst(hunt.niches.into_values().collect());
}

/// The table goes to standard output, and its step counts to standard error.
fn print_worst(mut found: Vec<(u64, Game)>) {
    found.sort_by_key(|(steps, _)| Reverse(*steps));
    let mut seen: BTreeMap<Gadgets, usize> = BTreeMap::new();
    found.retain(|(_, game)| {
        let count = seen.entry(gadgets(game)).or_default();
        *count += 1;
        *count <= KEPT_PER_MIX_OF_GADGETS
    });
    found.truncate(KEPT);
    eprintln!("steps: {:?}", found.iter().map(|(steps, _)| steps).collect::<Vec<_>>());
    println!("height\tsequence");
    for (_, game) in found {
        let codes: Vec<String> = game.terms().iter().map(|term| term.code().to_string()).collect();
        println!("{}\t{}", game.height(), codes.join(" "));
    }
}
