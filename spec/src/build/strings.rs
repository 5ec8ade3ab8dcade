//! Comparisons of whole strings: in dictionary order, or as numbers if they are of digits.

use super::builder::{Builder, Site};
use super::long;
use super::names::Scope;
use super::term::Sort;
use crate::model::{Expr, Id, Op, Sequence, Test, digits, without_leading_zeros};
use crate::syntax::clause::Clause;
use crate::syntax::formula::{Form, Formula, Relation};
use gainsay_core::scan::Invalid;

/// So many letters of a constant weigh as much as one part of a formula.
const LETTERS_PER_WEIGHT: usize = 64;

impl Builder {
    pub fn is_digits(&self, id: Id) -> bool {
        self.is_string(id) && Sort::of(&self.model.variables[id].kind) == Sort::Digit
    }

    /// The string that a bare name stands for. A grid's name stands for each of its cells.
    pub fn whole_string(&self, scope: &Scope, formula: &Formula) -> Option<Id> {
        let id = self.plain(scope.site, formula).filter(|&id| self.is_string(id))?;
        let is_bare = self.indices(scope.site, formula).is_empty();
        let is_whole = match self.long.contains(&id) {
            // A pasted `N_i` is one of several long numbers.
            true => formula.operands().is_empty(),
            false => is_bare && self.grid_home(id).is_none(),
        };
        (is_whole && !scope.is_folded).then_some(id)
    }

    /// `None` unless one side is a string that is compared as a whole, and not letter by letter.
    pub fn compare_strings(
        &mut self,
        scope: &Scope,
        a: &Formula,
        relation: Relation,
        b: &Formula,
    ) -> Result<Option<Expr>, Invalid> {
        let is_text = |other: &Formula| matches!(&other.form, Form::Word(word) if word.len() > 1);
        let string = |own: &Formula, other: &Formula| {
            let row =
                self.plain(scope.site, own).filter(|&id| self.is_string(id) && is_text(other));
            self.whole_string(scope, own).or(row)
        };
        let moment = |id: Option<Id>| id.map(|id| self.model.variables[id].moment);
        let (mut strings, mut other, mut allowed) =
            ([string(a, b), string(b, a)], b, relation.allows());
        // The string that is read last comes first, for the generator to fit it to the other.
        if moment(strings[0]) < moment(strings[1]) {
            strings.reverse();
            allowed.reverse();
            other = a;
        }
        let Some(id) = strings[0] else { return Ok(None) };
        let (is_digits, mut numbers) = (self.is_digits(id), Vec::new());
        let (operand, as_numbers) = match (strings[1], &other.form) {
            (Some(second), _) => {
                self.model.variables[second].is_kept = true;
                (
                    Some(Sequence::List(second)),
                    is_digits && self.is_digits(second) && relation.rises().is_some(),
                )
            }
            (None, Form::Word(word)) if is_text(other) || self.long.contains(&id) => {
                let is_number = is_digits && word.bytes().all(|byte| byte.is_ascii_digit());
                (
                    Some(Sequence::Text(word.bytes().map(i64::from).collect())),
                    is_number && relation.rises().is_some(),
                )
            }
            _ if !is_digits => return Ok(None),
            _ => match long::constant(other) {
                Some(text) => {
                    self.add_weight(text.len() / LETTERS_PER_WEIGHT, other.at)?;
                    (Some(Sequence::Text(text)), true)
                }
                None => {
                    let Some(number) = self.number_beside(scope, id, other)? else {
                        return Ok(None);
                    };
                    let text = number.constant().map(|number| Sequence::Text(digits(number)));
                    numbers.extend(text.is_none().then_some(number));
                    (text, true)
                }
            },
        };
        self.model.variables[id].is_kept = true;
        let sequences = [Sequence::List(id)].into_iter().chain(operand).collect();
        Ok(Some(Expr::Test(Test::Compare { as_numbers, allowed }, sequences, numbers)))
    }

    /// The number that a string of digits is compared with, unless that is a letter or a list.
    fn number_beside(
        &mut self,
        scope: &Scope,
        id: Id,
        other: &Formula,
    ) -> Result<Option<Expr>, Invalid> {
        let term = self.resolve(scope, other)?;
        let position = scope
            .focus
            .and_then(|id| self.model.variables[id].list.as_ref())
            .map(|span| span.position);
        let is_each = [scope.focus, position]
            .into_iter()
            .flatten()
            .any(|id| position.is_some() && term.expr.mentions(id));
        if !self.long.contains(&id) && (term.sort != Sort::Number || is_each) {
            return Ok(None);
        }
        let number = term.integer().map_err(|rule| other.at.error(rule))?;
        match number.constant() {
            Some(..0) => Err(other.at.error("a number that may be negative must fit 64 bits")),
            Some(i128::MAX) => {
                Err(other.at.error("write so long a number in a form such as `2*10^100 - 1`"))
            }
            _ => Ok(Some(number)),
        }
    }

    /// Bounds the length of a string by what a test that must hold says of it.
    pub fn bound_length(
        &mut self,
        site: &Site,
        test: &Expr,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let Expr::Test(test, sequences, _) = test else { return Ok(()) };
        let [Sequence::List(id), other] = &sequences[..] else { return Ok(()) };
        let span = |id: &Id| self.model.variables[*id].list.as_ref();
        let Some(length) = span(id).and_then(|span| span.length) else { return Ok(()) };
        let is_long =
            |sequence: &Sequence| sequence.variable().is_none_or(|id| self.long.contains(&id));
        let ([may_be_shorter, may_be_equal, may_be_longer], as_numbers) = match *test {
            Test::Compare { as_numbers: true, allowed } if sequences.iter().all(is_long) => {
                (allowed, true)
            }
            Test::Compare { as_numbers: false, allowed: [false, true, false] }
            | Test::Rearrangement => ([false, true, false], false),
            Test::Subsequence | Test::Substring => ([true, true, false], false),
            _ => return Ok(()),
        };
        let other = match other {
            Sequence::Text(text) if as_numbers => {
                let text = without_leading_zeros(text);
                // What is below a power of ten is shorter than it.
                let is_power = text.first() == Some(&i64::from(b'1'))
                    && without_leading_zeros(&text[1..]).is_empty();
                let is_below = is_power && !may_be_equal && !may_be_longer;
                Expr::Const((text.len() as i128 - i128::from(is_below)).max(1))
            }
            Sequence::Text(text) => Expr::Const(text.len() as i128),
            Sequence::List(other) => span(other).map_or(Expr::Const(0), |span| span.count.clone()),
            Sequence::Column(_) => return Ok(()),
        };
        if !may_be_shorter {
            self.attach(site, Op::AtMost.of(other.clone(), Expr::Var(length)), clause)?;
        }
        if !may_be_longer {
            self.attach(site, Op::AtMost.of(Expr::Var(length), other), clause)?;
        }
        Ok(())
    }
}
