//! A judge's tests as games with their answers.

use std::path::Path;

use gainsay_core::files::{self, FileError};
use gainsay_core::scan::Strictness;
use gainsay_core::statement::Statement;
use gainsay_core::text::counted;
use gainsay_harness::context::{Context, Error};
use gainsay_packages::task::{TestFile, tests_below};
use gainsay_problems::tetris::{Answer, Game, Rules};
use gainsay_solvers::infer::{NearMiss, parse_answer};

pub struct JudgeTests {
    pub known: Vec<(Game, Answer)>,
    /// The file and the number of each case.
    places: Vec<String>,
}

impl JudgeTests {
    pub fn read(base: &Rules, dir: &Path, context: &Context) -> Result<JudgeTests, Error> {
        let mut data = JudgeTests { known: Vec::new(), places: Vec::new() };
        for TestFile { input, answer } in tests_below(dir)? {
            let name = input.display();
            let Some(answer) = answer else {
                context
                    .remark(format!("{name} is left out, since it has no .ans or .out beside it"));
                continue;
            };
            let text = files::read_text(&input)?;
            let games = base.read_cases(text.as_bytes(), Strictness::Forgiving);
            let games = games.map_err(|invalid| Error::Invalid(format!("{name}: {invalid}")))?;
            let answers = read_answers(base, &answer, &games)?;
            data.places.extend((1..=games.len()).map(|case| format!("case {case} of {name}")));
            data.known.extend(games.into_iter().zip(answers));
        }
        if data.known.is_empty() {
            return Err(Error::Invalid(format!("{} holds no .ans or .out files", dir.display())));
        }
        Ok(data)
    }

    pub fn place_of(&self, miss: &NearMiss) -> Option<&str> {
        let same = |(game, answer): &(Game, Answer)| *game == miss.game && *answer == miss.given;
        self.known.iter().position(same).map(|index| self.places[index].as_str())
    }
}

fn read_answers(base: &Rules, path: &Path, games: &[Game]) -> Result<Vec<Answer>, FileError> {
    let text = files::read_text(path)?;
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let mut answers = Vec::new();
    for (number, line) in lines {
        match read_answer(base, line, games.get(answers.len())) {
            Ok(answer) => answers.push(answer),
            Err(rule) => return Err(FileError::new(path, format!("line {number}: {rule}"))),
        }
    }
    if answers.len() != games.len() {
        let answers = counted(answers.len() as u64, "answer");
        let cases = counted(games.len() as u64, "case");
        return Err(FileError::new(path, format!("{answers} for {cases}")));
    }
    Ok(answers)
}

/// Refuses an answer that no pieces could give: that is a fault of the file or of the base rules.
fn read_answer(base: &Rules, line: &str, game: Option<&Game>) -> Result<Answer, String> {
    let win = if base.count_rotations { "Win, rotation: x" } else { "Win" };
    let answer = parse_answer(line).ok_or(format!("an answer is `{win}` or `Lose at x`"))?;
    let is_piece = |game: &Game, at: usize| {
        at.checked_sub(1).and_then(|i| game.terms().get(i)).is_some_and(|term| term.is_piece())
    };
    match answer {
        Answer::Win { rotations } if rotations.is_some() != base.count_rotations => Err(format!(
            "a win is `{win}` here; for `{answer}`, give --rules with count_rotations = {}",
            rotations.is_some()
        )),
        Answer::Lose { at } if game.is_some_and(|game| !is_piece(game, at)) => {
            Err(format!("a game can be lost only at a piece, and this case has none at term {at}"))
        }
        _ => Ok(answer),
    }
}
