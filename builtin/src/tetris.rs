//! Tetris with gadgets, put together.

pub(crate) mod drawing;
mod export;
mod picture;
pub(crate) mod variants;

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::format::Input;
use gainsay_core::generator::Generator;
use gainsay_core::statement::Statement;
use gainsay_core::study::{Study, Tuning};
use gainsay_generators::tetris::TetrisGenerator;
use gainsay_harness::data::{Group, GroupRule};
use gainsay_harness::explain::{Picture, RuleSet};
use gainsay_harness::programs::Runnable;
use gainsay_oracle::{tetris as oracle, tetris_search};
use gainsay_packages::task::Export;
use gainsay_problems::rules_file;
use gainsay_problems::tetris::{Answer, Game, Rules, Term};
use gainsay_solvers::infer::parse_answer;
use gainsay_solvers::mistakes::{self, Mistake};
use gainsay_solvers::study::tetris as study;
use gainsay_solvers::tetris::Solver;
use gainsay_solvers::tetris_groups;

use crate::problem::{BuiltIn, Line, Violation};

pub struct TetrisProblem {
    rules: Rules,
    solver: Solver,
}

impl TetrisProblem {
    pub fn new(rules: &Rules) -> Self {
        TetrisProblem { rules: rules.clone(), solver: Solver::new(rules) }
    }
}

impl BuiltIn for TetrisProblem {
    type Statement = Rules;

    const NAME: &'static str = "tetris";
    const MISTAKES: &'static [Mistake<Rules>] = mistakes::tetris::CATALOGUE;
    const SECOND_ORACLE: &'static str = "plain search";
    const TUNING: Tuning = study::TUNING;

    fn statement(&self) -> &Rules {
        &self.rules
    }

    fn generator(&self) -> Arc<dyn Generator> {
        Arc::new(TetrisGenerator::new(&self.rules))
    }

    fn rules(&self) -> String {
        rules_file::write(&self.rules)
    }

    fn kind_of_answer(line: &str) -> &'static str {
        if line.starts_with("Win") { "Win" } else { "Lose" }
    }

    fn solve(&self, game: &Game, budget: &mut Budget) -> Result<Line, GaveUp> {
        Ok(self.solver.solve(game, budget)?.to_string().into())
    }

    fn explain(&self, game: &Game) -> Result<String, GaveUp> {
        Ok(drawing::play(&self.rules, game, &self.solver.play(game, &mut Budget::unlimited())?))
    }

    fn picture(&self, game: &Game, cancel: &AtomicBool) -> Option<Picture> {
        picture::play(&self.rules, &self.solver, game, cancel)
    }

    fn variant(&self) -> Option<RuleSet> {
        Some(variants::describe(&self.rules))
    }

    fn fitting_variant(
        &self,
        solution: &Runnable,
        counterexample: &Input,
        cancel: &AtomicBool,
    ) -> Option<RuleSet> {
        variants::fit(&self.rules, solution, counterexample, cancel)
            .as_ref()
            .map(variants::describe)
    }

    fn is_within_reach(&self, game: &Game) -> bool {
        oracle::is_within_reach(&self.rules, game)
    }

    fn naive_oracle(&self, game: &Game, cancel: &AtomicBool) -> Result<Line, GaveUp> {
        let mut budget = Budget::new(oracle::STEPS, cancel);
        Ok(oracle::solve(&self.rules, game, &mut budget)?.to_string().into())
    }

    fn second_oracle(&self, game: &Game, cancel: &AtomicBool) -> Result<Line, GaveUp> {
        let mut budget = Budget::new(tetris_search::STEPS, cancel);
        Ok(tetris_search::solve(&self.rules, game, &mut budget)?.to_string().into())
    }

    fn study(&self, game: &Game, cancel: &AtomicBool) -> Result<(Line, Study), GaveUp> {
        let (answer, study) = study::study(&self.rules, &self.solver, game, cancel)?;
        Ok((answer.to_string().into(), study))
    }

    fn groups(&self) -> Vec<Group> {
        let group = |group: tetris_groups::Group| {
            let rules = self.rules.clone();
            let rule: GroupRule = Box::new(move |input: &Input, output: &[u8]| {
                let output = String::from_utf8_lossy(output);
                input.cases().iter().zip(output.lines()).find_map(|(case, line)| {
                    let game = rules.parse_case(&case.text).expect("a case of an input is valid");
                    let answer = parse_answer(line).unwrap_or(Answer::Win { rotations: None });
                    group.objection(&game, answer).map(str::to_string)
                })
            });
            let (name, about) = (group.name().to_string(), group.about().to_string());
            Group { name, about, inputs: None, rule: Some(rule) }
        };
        tetris_groups::Group::ALL.map(group).into()
    }

    fn export(&self) -> Export {
        export::export(&self.rules)
    }

    fn audit(&self, game: &Game, budget: &mut Budget) -> Result<Option<Violation>, GaveUp> {
        let play = self.solver.play(game, budget)?;
        if let Err(illegal) = oracle::replay(&self.rules, game, &play) {
            let rule = "the best play must be legal";
            return Ok(Some(Violation { rule, detail: illegal.to_string() }));
        }
        let (height, terms) = (game.height(), game.terms());
        let with = |gadget: Term| {
            let (before, after) = terms.split_at(terms.len() / 2);
            [before, &[gadget], after].concat()
        };
        let easier = [
            ("more height never makes a game worse", height + 1, terms.to_vec()),
            ("one more cannon never makes a game worse", height, with(Term::Cannon)),
            ("one more cape never makes a game worse", height, with(Term::Cape)),
        ];
        for (rule, height, terms) in easier {
            let Ok(easier) = Game::new(&self.rules, height, terms) else { continue };
            let answer = self.solver.solve(&easier, budget)?;
            if merit(&easier, answer) < merit(game, play.answer) {
                let detail = format!("`{}` became `{answer}`", play.answer);
                return Ok(Some(Violation { rule, detail }));
            }
        }
        Ok(None)
    }
}

/// The pieces survived, and then the fewer rotations the better.
fn merit(game: &Game, answer: Answer) -> (usize, Reverse<u32>) {
    let (played, rotations) = match answer {
        Answer::Win { rotations } => (game.terms().len(), rotations.unwrap_or(0)),
        Answer::Lose { at } => (at.saturating_sub(1), 0),
    };
    (game.terms().iter().take(played).filter(|term| term.is_piece()).count(), Reverse(rotations))
}
