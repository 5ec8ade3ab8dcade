//! What an inference found, in words.

use gainsay_core::statement::Statement;
use gainsay_core::text::{block, counted, indented, number};
use gainsay_problems::rules_file;
use gainsay_problems::tetris::{Piece, Rules};
use gainsay_solvers::infer::{Conclusion, Inference, NearMiss, interchangeable};

use crate::tetris::drawing;

const LISTED: usize = 8;

/// The rules to print. There are none while an undecided case might still choose among the fits.
pub fn chosen(inference: &Inference) -> Option<&Rules> {
    inference.fits.first().filter(|_| inference.undecided == 0 || all_alike(inference))
}

fn all_alike(inference: &Inference) -> bool {
    inference.fits.windows(2).all(|pair| interchangeable(&pair[0], &pair[1]))
}

/// A guess says so in the file, which outlives the report.
pub fn rules_file(inference: &Inference, rules: &Rules) -> String {
    let is_guess = inference.conclusion == Conclusion::Ambiguous;
    let warning = "# One of several sets of pieces that fit. Others may give other answers.\n";
    format!("{}{}", if is_guess { warning } else { "" }, rules_file::write(rules))
}

/// `place` is where the near miss's game came from.
pub fn describe(inference: &Inference, cut_short: bool, place: Option<&str>) -> String {
    let mut text = match inference.fits.first() {
        Some(first) => fits(inference, first),
        None if inference.conclusion == Conclusion::NoFit => {
            let miss = inference.near_miss.as_ref().map(|miss| near_miss(miss, place));
            "No set of pieces of up to five cells gives these answers under the rules in force.\n"
                .to_string()
                + &miss.unwrap_or_default()
        }
        None => "Nothing can be concluded: too few answers could be had or checked.\n".to_string(),
    };
    if inference.undecided > 0 {
        let cases = counted(inference.undecided as u64, "case");
        text += &format!("Undecided: {cases} that had no usable answer or took too long.\n");
    }
    if cut_short {
        text += "The search was cut short. --time allows it more.\n";
    }
    text.trim_end().to_string()
}

fn fits(inference: &Inference, first: &Rules) -> String {
    let answers = counted(inference.confirmed as u64, "answer");
    let sets = number(inference.count as u64);
    let mut text = match inference.conclusion {
        Conclusion::Unique => format!("One set of pieces fits the {answers} compared:\n"),
        Conclusion::Interchangeable => format!(
            "Several sets of pieces fit the {answers} compared, and no input can tell them apart. \
             One of them:\n"
        ),
        _ if chosen(inference).is_none() => {
            format!("{sets} sets of pieces are not yet ruled out. One of them:\n")
        }
        _ => format!(
            "Several sets of pieces fit the {answers} compared, and another input may tell them \
             apart. One of them:\n"
        ),
    };
    text += &format!("\n{}\n", indented(&drawing::pieces(first)));
    for piece in &inference.unseen {
        text += &format!(
            "Piece {} is undetermined: no answer depends on it. It keeps its shape from the rules \
             in force.\n",
            piece + 1
        );
    }
    for (piece, twins) in (1..).zip(&inference.twins).filter(|(_, twins)| !twins.is_empty()) {
        text += &format!("Piece {piece} would play just the same as {}.\n", some_of(twins));
    }
    if all_alike(inference) {
        for image in &inference.fits[1..] {
            text += &format!("This set plays as its mirror image: {}.\n", quoted(&image.pieces));
        }
        return text;
    }
    for (piece, options) in (1..).zip(&inference.options).filter(|(_, options)| options.len() > 1) {
        text += &format!("Piece {piece} is undetermined: it may be {}.\n", some_of(options));
    }
    let listed = inference.fits.iter().take(LISTED).map(|fit| quoted(&fit.pieces) + "\n");
    let title = match inference.count {
        ..=LISTED => format!("The {sets} sets"),
        _ => format!("The first {LISTED} of {sets} sets"),
    };
    text + &format!("{title}:\n{}", indented(&listed.collect::<String>()))
}

fn near_miss(NearMiss { rules, game, given }: &NearMiss, place: Option<&str>) -> String {
    format!(
        "The last set to be ruled out was this one:\n\n{}\nIt can't give `{given}` on {}.\n{}",
        indented(&drawing::pieces(rules)),
        place.unwrap_or("this input, as the solution did"),
        block("input", &format!("1\n{}", rules.write_case(game))),
    )
}

/// A set as a rules file writes it.
fn quoted(pieces: &[Piece]) -> String {
    format!("{:?}", pieces.iter().map(Piece::to_string).collect::<Vec<_>>())
}

fn some_of(shapes: &[Piece]) -> String {
    if shapes.len() > LISTED {
        return format!("any of {} shapes", shapes.len());
    }
    shapes.iter().map(|shape| format!("`{shape}`")).collect::<Vec<_>>().join(" or ")
}
