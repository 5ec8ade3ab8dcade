//! Checks that fields with no space between them can be told apart.

use super::builder::Builder;
use crate::model::{Field, Kind, Model, Variable};
use gainsay_core::scan::Invalid;

const DIGITS: &str = "0123456789";

impl Builder {
    pub fn check_glue(&self) -> Result<(), Invalid> {
        let model = &self.model;
        let forms = model.blocks.iter().flat_map(|block| block.forms());
        for three in forms.flat_map(|form| form.fields.windows(3)) {
            let [before, Field::Glue, after] = three else { continue };
            let variable = |field: &Field| match field {
                Field::Variable(id) => Some(&model.variables[*id]),
                _ => None,
            };
            if let Some(list) =
                [before, after].into_iter().filter_map(variable).find(|v| !is_one_token(v))
            {
                return Err(list
                    .at
                    .error("a list, or a string that may be empty, needs spaces around it"));
            }
            let Some(first) = variable(before) else { continue };
            let next = match after {
                Field::Literal(word) => word[..1].to_string(),
                _ => variable(after).map_or(String::new(), |after| beginnings(model, after)),
            };
            if continuations(model, first).contains(|c| next.contains(c)) {
                return Err(first.at.error(format!(
                    "nothing tells where `{0}` ends: put a sign after it, or fix its length, as in \
                     `{0} has 2 digits`",
                    first.name
                )));
            }
        }
        Ok(())
    }
}

fn is_one_token(variable: &Variable) -> bool {
    variable.list.as_ref().is_none_or(|span| {
        matches!(variable.kind, Kind::Letters(_))
            && (span.length.is_some() || span.count.constant().is_some_and(|count| count > 0))
    })
}

/// The characters that a value may begin with.
fn beginnings(model: &Model, variable: &Variable) -> String {
    match &variable.kind {
        Kind::Letters(codes) | Kind::Words(codes) => {
            codes.iter().map(|&code| &model.word(code)[..1]).collect()
        }
        _ => format!("-{DIGITS}"),
    }
}

/// The characters that would be taken for more of a value.
fn continuations(model: &Model, variable: &Variable) -> String {
    match &variable.kind {
        Kind::Letters(_) if variable.list.as_ref().is_some_and(|span| span.length.is_some()) => {
            beginnings(model, variable)
        }
        Kind::Words(codes) => {
            let words = || codes.iter().map(|&code| model.word(code));
            words()
                .flat_map(|short| {
                    words().filter_map(move |long| long.strip_prefix(short)?.get(..1))
                })
                .collect()
        }
        Kind::Decimal { .. } => format!(".{DIGITS}"),
        Kind::Integer | Kind::Numbers(_) if variable.width == 0 => DIGITS.to_string(),
        _ => String::new(),
    }
}
