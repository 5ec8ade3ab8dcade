//! The Tetris rules as a TOML file.

use gainsay_core::scan::Invalid;
use serde::Deserialize;
use toml::Spanned;

use crate::tetris::{limits, Piece, Rules};

const MAX_BYTES: usize = 64 * 1024;

/// A key that is left out keeps its default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    width: Option<Spanned<i64>>,
    pieces: Option<Spanned<Vec<Spanned<String>>>>,
    cannon: Option<bool>,
    cape: Option<bool>,
    count_rotations: Option<bool>,
    max_cases: Option<Spanned<i64>>,
    max_terms: Option<Spanned<i64>>,
    max_height: Option<Spanned<i64>>,
}

/// The same as `examples/rules/default.toml`, which is there for users to copy.
pub fn default_rules() -> Rules {
    let piece = |drawing| Piece::parse(drawing).expect("the default pieces are valid");
    Rules {
        width: 4,
        pieces: [".#./###", "..#/###", "#../###"].map(piece).to_vec(),
        cannon: true,
        cape: true,
        count_rotations: true,
        max_cases: 10,
        max_terms: 20,
        max_height: 20,
    }
}

/// The same rules always give the same text.
pub fn write(rules: &Rules) -> String {
    let Rules { width, cannon, cape, count_rotations, max_cases, max_terms, max_height, .. } =
        rules;
    let pieces: Vec<String> = rules.pieces.iter().map(|piece| format!("\"{piece}\"")).collect();
    format!(
        "width = {width}\npieces = [{}]\ncannon = {cannon}\ncape = {cape}\n\
         count_rotations = {count_rotations}\nmax_cases = {max_cases}\n\
         max_terms = {max_terms}\nmax_height = {max_height}\n",
        pieces.join(", ")
    )
}

pub fn read(text: &str) -> Result<Rules, Invalid> {
    let base = default_rules();
    let invalid = |offset: usize, rule: String| Invalid::at(text.as_bytes(), offset, rule);
    if text.len() > MAX_BYTES {
        return Err(invalid(MAX_BYTES, format!("a rules file has at most {MAX_BYTES} bytes")));
    }
    // No key or value depends on letter case.
    let keys: Keys = toml::from_str(&text.to_ascii_lowercase()).map_err(|error| {
        invalid(error.span().map_or(0, |span| span.start), error.message().to_string())
    })?;
    let number = |name: &str, given: Option<Spanned<i64>>, default: usize, most: usize| {
        let Some(given) = given else { return Ok(default) };
        let value = usize::try_from(*given.get_ref()).ok().filter(|n| (1..=most).contains(n));
        value.ok_or_else(|| invalid(given.span().start, format!("{name} must be 1 to {most}")))
    };
    let piece = |drawing: &Spanned<String>| {
        Piece::parse(drawing.get_ref()).map_err(|rule| invalid(drawing.span().start, rule))
    };
    let pieces = match keys.pieces {
        None => base.pieces,
        Some(list) if (1..=limits::PIECES).contains(&list.get_ref().len()) => {
            list.get_ref().iter().map(piece).collect::<Result<_, _>>()?
        }
        Some(list) => {
            let rule = format!("there must be 1 to {} pieces", limits::PIECES);
            return Err(invalid(list.span().start, rule));
        }
    };
    Ok(Rules {
        width: number("width", keys.width, base.width, limits::WIDTH)?,
        pieces,
        cannon: keys.cannon.unwrap_or(base.cannon),
        cape: keys.cape.unwrap_or(base.cape),
        count_rotations: keys.count_rotations.unwrap_or(base.count_rotations),
        max_cases: number("max_cases", keys.max_cases, base.max_cases, limits::CASES)?,
        max_terms: number("max_terms", keys.max_terms, base.max_terms, limits::TERMS)?,
        max_height: number("max_height", keys.max_height, base.max_height, limits::HEIGHT)?,
    })
}
