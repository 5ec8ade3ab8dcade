//! The kinds of query, as in `1 u v` and `2 v`.

use super::model::{Field, Layout, Line, full_name, is_index};
use crate::page::Block;
use crate::syntax::{Cursor, Lexeme, Sentence, Term};

/// Adds the lines to a repeat: as its kinds if each begins with a number or word of its own.
pub fn add(layout: &mut Layout, lines: Vec<Vec<Field>>, repeat: usize) -> Option<()> {
    let are_kinds =
        lines.len() > 1 && lines.iter().all(|line| matches!(line.first(), Some(Field::Literal(_))));
    (!lines.is_empty() && lines.iter().all(|line| !line.is_empty())).then_some(())?;
    let line = |fields| Line { fields, repeat: Some(repeat), is_kind: are_kinds, is_inline: false };
    layout.lines.extend(lines.into_iter().map(line));
    Some(())
}

/// The forms that the text quotes, or with which its items begin.
pub fn in_text(blocks: &[Block]) -> Vec<Vec<Field>> {
    let mut forms: Vec<Vec<Field>> = Vec::new();
    for block in blocks {
        let (Block::Paragraph(text) | Block::Item(_, text)) = block else { continue };
        for sentence in Sentence::all(text) {
            let is_item = matches!(block, Block::Item(..));
            for (index, mut place) in sentence.cursor().places().enumerate() {
                let may_begin =
                    (is_item && index == 0) || (place.sees("'") && sentence.has(&["format~|form"]));
                let form = may_begin.then(|| form(&mut place)).flatten();
                forms.extend(form.filter(|form| forms.iter().all(|known| known[0] != form[0])));
            }
        }
    }
    if forms.len() > 1 { forms } else { Vec::new() }
}

/// A number, word or sign, and then names.
pub fn form(cursor: &mut Cursor) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    match &cursor.skip()?.lexeme {
        Lexeme::Code(text) => {
            let (literal, names) = text.split_once(' ').unwrap_or((text, ""));
            fields.push(Field::Literal(literal.into()));
            let names = Sentence::formula(names);
            let mut inside = names.cursor();
            fields.extend(std::iter::from_fn(|| inside.attempt(name)));
            inside.is_at_end().then_some(())?;
        }
        Lexeme::Number(digits) => fields.push(Field::Literal(digits.clone())),
        Lexeme::Symbol(sign @ ("+" | "-")) => fields.push(Field::Literal(sign.to_string())),
        _ => return None,
    }
    fields.extend(std::iter::from_fn(|| cursor.attempt(name)));
    (cursor.is_at_end() || cursor.sees(":|—|-|(|,|and|or|means")).then_some(fields)
}

fn name(cursor: &mut Cursor) -> Option<Field> {
    let Term::Name(base, mut subscripts) = cursor.atom()? else { return None };
    subscripts.retain(|subscript| !is_index(subscript));
    Some(Field::single(&full_name(&base, &subscripts)?))
}
