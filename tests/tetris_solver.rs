//! The Tetris solver against recorded answers.

use gainsay_problems::budget::Budget;
use gainsay_problems::tetris::Game;
use gainsay_solvers::tetris::Solver;

#[test]
fn the_solver_gives_every_recorded_answer() {
    let rules = gainsay_problems::rules_file::default_rules();
    let solver = Solver::new(&rules);
    for line in include_str!("../benches/tetris/small.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let term = |code: &str| rules.terms().find(|term| term.code().to_string() == code).unwrap();
        let terms = fields[1].split(' ').map(term).collect();
        let game = Game::new(&rules, fields[0].parse().unwrap(), terms).unwrap();
        assert_eq!(
            solver.solve(&game, &mut Budget::unlimited()).unwrap().to_string(),
            fields[2],
            "{line}"
        );
    }
}
