//! What queries put into a collection and take from it, and what they need to find there.
//! All of it is guessed from single words.

use super::fact::{Findings, Kind};
use super::scope;
use crate::page::Block;
use crate::syntax::{Cursor, Lexeme, Sentence, Term};

#[derive(Debug, Default)]
pub struct State {
    pub effects: Vec<(Kind, Effect)>,
    pub needs: Vec<(Kind, Need)>,
}

/// Each holds the names that follow its verb, some of which may be the query's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Add(Vec<String>),
    /// The spec's word says which member goes if no name does.
    Remove(Vec<String>, &'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    Present(Vec<String>),
    Absent(Vec<String>),
    /// The least number of members.
    Size(Term),
}

const ADDING: &str = "add|adds|insert~|append~|write|writes|push~|put|puts|enqueue|connect";
const REMOVING: &str = "remove~|erase~|delete~|pop|pops|throw~|discard~|dequeue|pick|take";
const ENDS: [(&str, &str); 3] = [
    ("smallest|minimum|least", "min"),
    ("largest|maximum|greatest", "max"),
    ("last|end|top|back", "last"),
];

impl Findings {
    /// Reads items such as `1 x: Write x on the board` and `Type 3: Throw a ball away`.
    pub fn read_effects<'a>(&mut self, blocks: impl Iterator<Item = &'a Block>) {
        for block in blocks {
            let Block::Item(_, text) = block else { continue };
            let sentences = Sentence::all(text);
            let Some(first) = sentences.first() else { continue };
            let mut cursor = first.cursor();
            cursor.take("type|query|operation");
            let kind = match cursor.skip().map(|token| &token.lexeme) {
                Some(Lexeme::Code(form) | Lexeme::Number(form)) => form.split(' ').next(),
                Some(Lexeme::Symbol(sign @ ("+" | "-"))) => Some(*sign),
                _ => None,
            };
            let Some(kind) = kind.map(|kind| Kind::Literal(kind.into())) else { continue };
            self.state.effects.extend(effect(cursor).map(|effect| (kind.clone(), effect)));
            for promise in sentences.iter().filter(|sentence| self.unread.contains(&sentence.quote))
            {
                self.state.read_needs(promise, std::slice::from_ref(&kind));
            }
        }
    }
}

fn effect(cursor: Cursor) -> Option<Effect> {
    let verb = cursor.places().find(|place| place.sees(ADDING) || place.sees(REMOVING))?;
    let end = ENDS.iter().find(|end| verb.finds(&[end.0])).map_or("first", |end| end.1);
    match verb.sees(ADDING) {
        // `Add x to every element` changes the members, and `remove all` any number of them.
        _ if cursor.finds(&["if|each|every|all"]) && !verb.sees("pick|take") => None,
        true => Some(Effect::Add(names(verb))),
        false => Some(Effect::Remove(names(verb), end)),
    }
}

impl State {
    pub(super) fn read_needs(&mut self, sentence: &Sentence, outer: &[Kind]) {
        let named = |mut place: Cursor| match place.chain().as_ref().and_then(|c| c.as_pair()) {
            Some((_, _, Term::Number(kind))) if sentence.cursor().sees("if|when") => {
                Some(vec![Kind::Literal(kind.clone())])
            }
            _ => scope::kinds(&mut place).filter(|kinds| !kinds.is_empty()),
        };
        let numbered = |mut place: Cursor| {
            place.need("query|operation")?;
            let Lexeme::Number(kind) = place.peek()? else { return None };
            Some(vec![Kind::Literal(kind.clone())])
        };
        let stated =
            sentence.cursor().places().find_map(|place| numbered(place).or_else(|| named(place)));
        let kinds = if outer.is_empty() { stated.unwrap_or_default() } else { outer.to_vec() };
        for need in needs(sentence.cursor()) {
            self.needs.extend(kinds.iter().map(|kind| (kind.clone(), need.clone())));
        }
    }
}

/// The tightest comes first.
fn needs(cursor: Cursor) -> Vec<Need> {
    let is_empty = cursor.finds(&["not be? empty", "non empty", "nonempty"]);
    let is_denied = cursor.finds(&["no|not"]) && !is_empty && !cursor.finds(&["greater|exceed~"]);
    let least = |mut place: Cursor| {
        let is_before = place.take("at least");
        let count = place.quantity()?;
        (is_before || place.sees("or more|greater")).then_some(count)
    };
    let mut needs = Vec::new();
    if is_denied {
        needs.push(Need::Absent(names(cursor)));
    } else if cursor.finds(&["exist~|present|written|contain~", "is in|an"]) {
        needs.push(Need::Present(names(cursor)));
    }
    needs.extend(cursor.places().find_map(least).map(Need::Size));
    if cursor.finds(&["length|size"]) {
        needs.extend(names(cursor).iter().map(|name| Need::Size(Term::name(name))));
    }
    needs.extend((!is_denied).then(|| Need::Size(Term::number(1))));
    needs
}

fn names(cursor: Cursor) -> Vec<String> {
    let name = |place: Cursor| match place.peek()? {
        Lexeme::Name(name) => Some(name.clone()),
        _ => None,
    };
    let subscripts = |pair: &(Cursor, Cursor)| !pair.0.sees("_");
    let after = cursor.places().zip(cursor.places().skip(1)).filter(subscripts).map(|pair| pair.1);
    [cursor].into_iter().chain(after).filter_map(name).collect()
}
