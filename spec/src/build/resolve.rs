//! Turns formulas into expressions.

use super::builder::{Builder, Site};
use super::names::Scope;
use super::term::{Sort, Term};
use super::timing::Point;
use crate::model::{Expr, Id, Op};
use crate::syntax::formula::{Domain, Form, Formula, Relation};
use gainsay_core::scan::Invalid;

/// With more, a decimal's digits no longer fit 128 bits.
const MAX_PLACES: u32 = 36;

impl Builder {
    pub fn resolve(&mut self, scope: &Scope, formula: &Formula) -> Result<Term, Invalid> {
        let at = formula.at;
        let term = match &formula.form {
            &Form::Number(digits, places) => Term { places, ..Term::whole(Expr::Const(digits)) },
            Form::Long(..) => Term::whole(Expr::Const(i128::MAX)),
            Form::Word(word) => {
                let code = self.intern(word);
                Term { sort: Sort::of_symbol(code), ..Term::whole(Expr::Const(code.into())) }
            }
            Form::Name(name, _) => self.name(scope, name, formula)?,
            Form::Call(function, arguments) => self.call(scope, function, arguments, at)?,
            Form::Binary(op, a, b) => {
                let (a, b) = (self.operand(scope, a)?, self.operand(scope, b)?);
                a.combine(*op, b).map_err(|rule| at.error(rule))?
            }
            Form::Chain(terms, relations) => {
                let mut links = Vec::new();
                for (pair, &relation) in terms.windows(2).zip(relations) {
                    links.push(self.compare(scope, &pair[0], relation, &pair[1])?);
                }
                Term::whole(joined(Op::And, links))
            }
            Form::Not(inner) => Term::whole(self.integer(scope, inner)?.negated()),
            Form::Tuple { .. } => {
                return Err(at.error("a tuple can only be compared, or stand before `in`"));
            }
            Form::In(subject, domain) => Term::whole(self.within(scope, subject, domain)?),
        };
        self.weigh(&term.expr, at)?;
        if term.places > MAX_PLACES {
            return Err(at.error(format!("this has more than {MAX_PLACES} decimals")));
        }
        Ok(term)
    }

    /// A term to calculate with. A string of digits could mean its number or each of its digits.
    pub fn operand(&mut self, scope: &Scope, formula: &Formula) -> Result<Term, Invalid> {
        if let Some(id) = self.whole_string(scope, formula).filter(|&id| self.is_digits(id)) {
            let name = &self.model.variables[id].name;
            return Err(formula.at.error(format!(
                "`{name}` is too long a number to calculate with: compare it, or name a digit, as in `{name}[i]`"
            )));
        }
        self.resolve(scope, formula)
    }

    pub fn integer(&mut self, scope: &Scope, formula: &Formula) -> Result<Expr, Invalid> {
        self.operand(scope, formula)?.integer().map_err(|rule| formula.at.error(rule))
    }

    /// The integer that says how many items there are, which must be known before `user` is read.
    pub fn count(&mut self, site: &Site, formula: &Formula, user: Id) -> Result<Expr, Invalid> {
        let scope = self.scope(site, &[]);
        let term = self.operand(&scope, formula)?;
        let variables = &self.model.variables;
        let is_earlier = |expr: &Expr| {
            expr.variables().iter().all(|&id| variables[id].moment < variables[user].moment)
        };
        let expr = term.integer().ok().filter(is_earlier).ok_or_else(|| {
            formula.at.error("a count must be an integer made of what is read before it")
        })?;
        self.check_visible(&expr, self.view(Point::EachValue(user)), formula.at)?;
        Ok(expr)
    }

    pub fn compare(
        &mut self,
        scope: &Scope,
        a: &Formula,
        relation: Relation,
        b: &Formula,
    ) -> Result<Expr, Invalid> {
        if let (Form::Tuple { .. }, Form::Tuple { .. }) = (&a.form, &b.form) {
            return self.compare_tuples(scope, a, relation, b);
        } else if let Some(test) = self.compare_strings(scope, a, relation, b)? {
            return Ok(test);
        }
        let (left, right) = (self.resolve(scope, a)?, self.resolve(scope, b)?);
        left.compare(relation, right, 1).map_err(|rule| a.at.error(rule))
    }

    /// The first parts that differ decide, and the last ones in any case.
    fn compare_tuples(
        &mut self,
        scope: &Scope,
        a: &Formula,
        relation: Relation,
        b: &Formula,
    ) -> Result<Expr, Invalid> {
        let (left, right) = (self.tuple(scope, a)?, self.tuple(scope, b)?);
        if left.len() != right.len() {
            return Err(b.at.error("the two tuples differ in length"));
        }
        let mut rest: Option<Expr> = None;
        for (left, right) in left.into_iter().zip(right).rev() {
            let link = |relation| {
                left.clone().compare(relation, right.clone(), 1).map_err(|rule| a.at.error(rule))
            };
            rest = Some(match (rest, relation.rises()) {
                (None, _) => link(relation)?,
                (Some(rest), None) if relation == Relation::Equal => {
                    Op::And.of(link(relation)?, rest)
                }
                (Some(rest), None) => Op::Or.of(link(relation)?, rest),
                (Some(rest), Some(rises)) => {
                    let weak = link(if rises { Relation::AtMost } else { Relation::AtLeast })?;
                    Op::And.of(weak, Op::Or.of(link(Relation::Unequal)?, rest))
                }
            });
        }
        Ok(rest.unwrap_or(Expr::Const(1)))
    }

    /// The parts of a tuple, or else the one value. An unordered pair has its lesser value first.
    pub fn tuple(&mut self, scope: &Scope, formula: &Formula) -> Result<Vec<Term>, Invalid> {
        let Form::Tuple { parts, is_unordered } = &formula.form else {
            return Ok(vec![self.single(scope, formula)?]);
        };
        let terms =
            parts.iter().map(|part| self.single(scope, part)).collect::<Result<Vec<_>, _>>()?;
        if !is_unordered {
            return Ok(terms);
        }
        let end = |op| {
            terms[0].clone().combine(op, terms[1].clone()).map_err(|rule| formula.at.error(rule))
        };
        Ok(vec![end(Op::Min)?, end(Op::Max)?])
    }

    fn single(&mut self, scope: &Scope, formula: &Formula) -> Result<Term, Invalid> {
        if self.whole_string(scope, formula).is_some() {
            return Err(formula.at.error(
                "a whole string can't be a member or a part of a tuple: name a letter, as in `s[i]`",
            ));
        }
        self.resolve(scope, formula)
    }

    /// The condition `subject in domain`.
    fn within(
        &mut self,
        scope: &Scope,
        subject: &Formula,
        domain: &Domain,
    ) -> Result<Expr, Invalid> {
        let at = subject.at;
        let options: Vec<Formula> = match domain {
            Domain::Members(source) => {
                return Ok(Op::AtMost.of(Expr::Const(1), self.occurrences(scope, source, subject)?));
            }
            Domain::Range(low, high) => {
                // The range of a string is that of its length.
                let is_text =
                    self.whole_string(scope, subject).is_some_and(|id| !self.long.contains(&id));
                let subject = if is_text { subject.clone().length() } else { subject.clone() };
                let above = self.compare(scope, low, Relation::AtMost, &subject)?;
                return Ok(
                    Op::And.of(above, self.compare(scope, &subject, Relation::AtMost, high)?)
                );
            }
            Domain::Primes => return Ok(Expr::Prime(self.integer(scope, subject)?.into())),
            &Domain::Parity(parity) => {
                let rest = Op::Rem.of(self.integer(scope, subject)?, Expr::Const(2));
                return Ok(Op::Equal.of(rest, Expr::Const(parity)));
            }
            Domain::Alphabet(letters) => letters
                .iter()
                .map(|&letter| Formula { at, form: Form::Word(char::from(letter).into()) })
                .collect(),
            Domain::Set(items) => {
                let is_numeric = self.resolve(scope, subject)?.sort == Sort::Number;
                let option = |item: &String| match item.parse() {
                    Ok(number) if is_numeric => Formula::number(at, number),
                    Err(_) if is_numeric => Formula::name(at, item),
                    _ => Formula { at, form: Form::Word(item.clone()) },
                };
                items.iter().map(option).collect()
            }
        };
        let is_option = |option| self.compare(scope, subject, Relation::Equal, option);
        Ok(joined(Op::Or, options.iter().map(is_option).collect::<Result<_, _>>()?))
    }
}

/// All the conditions under `and` or `or`, as a balanced tree, since a set may have many members.
pub fn joined(op: Op, mut conditions: Vec<Expr>) -> Expr {
    if conditions.len() <= 1 {
        return conditions.pop().unwrap_or(Expr::Const((op == Op::And).into()));
    }
    let later = conditions.split_off(conditions.len().div_ceil(2));
    op.of(joined(op, conditions), joined(op, later))
}
