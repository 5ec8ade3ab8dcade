//! `gainsay infer`, on real solutions and on files of answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gainsay_core::budget::Budget;
use gainsay_core::format::Format;
use gainsay_core::statement::Statement;
use gainsay_problems::rules_file::{self, default_rules};
use gainsay_problems::tetris::{Game, Piece, Rules, Term};
use gainsay_solvers::infer::{interchangeable, shapes};
use gainsay_solvers::tetris::Solver;
use tempfile::TempDir;

const SOLUTION: &str = include_str!("programs/tetris/right/search.cpp");
const ITS_PIECES: &str = r####"{{".#.", "###"}, {"..#", "###"}, {"#..", "###"}}"####;

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn infer(dir: &TempDir, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.current_dir(dir).env("XDG_CACHE_HOME", dir.path().join(".cache"));
    let output = command.args(["infer", "tetris"]).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Outcome {
    #[track_caller]
    fn says(&self, code: i32, words: &str) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(words), "{}", self.stderr);
        assert_eq!(self.stdout.is_empty(), code != 0, "{}", self.stdout);
    }

    fn rules(&self) -> Rules {
        rules_file::read(&self.stdout).unwrap()
    }
}

fn lacks_compiler() -> bool {
    let missing = Command::new("g++").arg("--version").output().is_err();
    if missing {
        assert!(std::env::var_os("CI").is_none(), "g++ is missing");
        eprintln!("skipped: g++ is missing");
    }
    missing
}

fn in_project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn rules_of(drawings: [&str; 3]) -> Rules {
    let pieces = drawings.map(|drawing| Piece::parse(drawing).unwrap()).to_vec();
    Rules { pieces, ..default_rules() }
}

/// A seeded stream of numbers below a bound.
fn numbers() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

fn infer_from_solution_built_on(truth: &Rules) -> Outcome {
    let piece = |piece: &Piece| format!("{{\"{}\"}}", piece.to_string().replace('/', "\", \""));
    // Naming the type keeps two rows from being taken for the two ends of one string.
    let pieces: Vec<String> =
        truth.pieces.iter().map(|p| format!("vector<string>{}", piece(p))).collect();
    assert!(SOLUTION.contains(ITS_PIECES));
    let dir = TempDir::new().unwrap();
    let source = SOLUTION.replace(ITS_PIECES, &format!("{{{}}}", pieces.join(", ")));
    fs::write(dir.path().join("accepted.cpp"), source).unwrap();
    infer(&dir, &["accepted.cpp"])
}

fn recover_random_sets(count: usize) {
    if lacks_compiler() {
        return;
    }
    let (shapes, mut below) = (shapes(), numbers());
    for _ in 0..count {
        let pieces = (0..3).map(|_| shapes[below(shapes.len())].clone()).collect();
        let truth = Rules { pieces, ..default_rules() };
        let outcome = infer_from_solution_built_on(&truth);
        outcome.says(0, "of pieces fit");
        assert!(!outcome.stderr.contains("may tell"), "{}", outcome.stderr);
        assert!(interchangeable(&outcome.rules(), &truth), "{truth:?}\n{}", outcome.stderr);
    }
}

/// Ten tests of ten long games on the given terms, as a judge would have them.
fn judge_data(truth: &Rules, terms: &[Term]) -> TempDir {
    let (dir, solver, mut below) = (TempDir::new().unwrap(), Solver::new(truth), numbers());
    for test in 0..10 {
        let draw = || {
            let sequence = (0..12).map(|_| terms[below(terms.len())]).collect();
            Game::new(truth, 4 + below(10), sequence).ok()
        };
        let games: Vec<Game> = std::iter::repeat_with(draw).flatten().take(10).collect();
        let answer = |game| format!("{}\n", solver.solve(game, &mut Budget::unlimited()).unwrap());
        let cases = games.iter().map(|game| truth.write_case(game).into()).collect();
        fs::write(file(&dir, test, "in"), truth.packing().join(cases).unwrap().text()).unwrap();
        fs::write(file(&dir, test, "ans"), games.iter().map(answer).collect::<String>()).unwrap();
    }
    dir
}

fn file(dir: &TempDir, test: usize, extension: &str) -> PathBuf {
    dir.path().join(format!("{test}.{extension}"))
}

fn all_terms() -> Vec<Term> {
    default_rules().terms().collect()
}

fn edit(path: &Path, change: impl Fn(String) -> String) {
    fs::write(path, change(fs::read_to_string(path).unwrap())).unwrap();
}

#[test]
fn two_random_sets_are_recovered_from_solutions() {
    recover_random_sets(2);
}

#[test]
#[ignore = "compiles twenty programs"]
fn twenty_random_sets_are_recovered_from_solutions() {
    recover_random_sets(20);
}

#[test]
fn a_mirror_image_that_no_input_tells_apart_is_named() {
    if lacks_compiler() {
        return;
    }
    let outcome = infer_from_solution_built_on(&rules_of([".##/##.", "##", "#"]));
    outcome.says(0, "no input can tell them apart");
    outcome.says(0, "mirror image");
}

#[test]
fn other_base_rules_give_the_width_and_the_number_of_pieces() {
    if lacks_compiler() {
        return;
    }
    let rules = in_project("examples/rules/13722.toml");
    let solution = in_project("tests/programs/13722/right.cpp");
    let outcome = infer(&TempDir::new().unwrap(), &[&solution, "--rules", &rules]);
    outcome.says(0, "Piece 1 would play just the same as `####`");
    assert_eq!(outcome.rules(), rules_file::read(&fs::read_to_string(rules).unwrap()).unwrap());
}

#[test]
fn a_solution_that_fits_nothing_is_told_from_one_that_answers_nothing() {
    if lacks_compiler() {
        return;
    }
    let dir = TempDir::new().unwrap();
    let never_skips = SOLUTION.replace("wins(i + 2, f, budget)", "false");
    fs::write(dir.path().join("no_cape.cpp"), never_skips).unwrap();
    infer(&dir, &["no_cape.cpp"]).says(1, "The last set to be ruled out");
    fs::write(dir.path().join("quits.cpp"), "int main() { return 7; }").unwrap();
    infer(&dir, &["quits.cpp"]).says(3, "quits.cpp exited with code 7");
    infer(&dir, &["missing.cpp"]).says(2, "missing.cpp");
}

#[test]
fn a_judges_files_give_the_pieces_however_they_were_saved() {
    let truth = rules_of(["##/#.", ".#/##/#./#.", "###/#.."]);
    let dir = judge_data(&truth, &all_terms());
    let clean = infer(&dir, &["--data", "."]);
    clean.says(0, "One set of pieces fits the 100 answers");
    assert_eq!(clean.rules(), truth);

    let untidy =
        |text: String| format!("\u{feff}{}", text.to_uppercase().replace('\n', " \r\n\r\n"));
    edit(&file(&dir, 0, "in"), untidy);
    edit(&file(&dir, 0, "ans"), untidy);
    edit(&file(&dir, 2, "ans"), |text| text.replace('\n', "\r"));
    fs::rename(file(&dir, 1, "ans"), file(&dir, 1, "out")).unwrap();
    let json = infer(&dir, &["--data", ".", "--json"]).stdout;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["finding"], &json["cases"]), (&"unique".into(), &100.into()));
    assert_eq!(json["rules"], clean.stdout);
}

#[test]
fn a_piece_that_the_data_lack_is_called_undetermined() {
    let dir = judge_data(&default_rules(), &[Term::Piece(0), Term::Piece(2), Term::Cannon]);
    let outcome = infer(&dir, &["--data", "."]);
    outcome.says(0, "Piece 2 is undetermined");
    assert!(outcome.stdout.starts_with("# One of several"));
    assert_eq!(outcome.rules(), default_rules());
}

#[test]
fn a_false_answer_in_the_data_is_pointed_out() {
    let dir = judge_data(&default_rules(), &all_terms());
    fs::write(file(&dir, 10, "in"), "1\n16 20\n1 2 3 1 2 3 1 2 3 1 2 3 1 2 3 -1\n").unwrap();
    fs::write(file(&dir, 10, "ans"), "Win, rotation: 47\n").unwrap();
    infer(&dir, &["--data", "."]).says(1, "`Win, rotation: 47` on case 1 of ./10.in");
}

#[test]
fn a_search_without_time_prints_no_rules() {
    let dir = judge_data(&default_rules(), &all_terms());
    infer(&dir, &["--data", ".", "--time", "0"]).says(3, "cut short");
}

#[test]
fn faulty_data_are_refused_with_the_file_and_the_cause() {
    let dir = TempDir::new().unwrap();
    infer(&dir, &[]).says(2, "--data");
    infer(&dir, &["--data", "."]).says(2, "no .in files");
    fs::write(file(&dir, 0, "in"), "1\n2 3\n1 -1\n").unwrap();
    infer(&dir, &["--data", "."]).says(2, "no .ans or .out files");
    for (answers, cause) in [
        ("", "0.ans: 0 answers for 1 case"),
        ("Lose at 1\nLose at 1\n", "0.ans: 2 answers for 1 case"),
        ("\nYes\n", "0.ans: line 2: an answer is"),
        ("Win\n", "count_rotations = false"),
        ("Lose at 2\n", "none at term 2"),
    ] {
        fs::write(file(&dir, 0, "ans"), answers).unwrap();
        infer(&dir, &["--data", "."]).says(2, cause);
    }
    fs::write(file(&dir, 0, "in"), "1\n2 3\n1 4\n").unwrap();
    infer(&dir, &["--data", "."]).says(2, "0.in: line 3");
}
