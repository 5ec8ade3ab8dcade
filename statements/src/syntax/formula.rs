//! Parses terms and chains of comparisons.

use super::cursor::Cursor;
use super::lex::Lexeme;
use super::term::{Condition, Relation, Term};

#[rustfmt::skip]
const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

impl Cursor<'_> {
    /// A formula, or a number in words.
    pub fn quantity(&mut self) -> Option<Term> {
        match NUMBER_WORDS.iter().position(|word| self.take(word)) {
            Some(value) => Some(Term::number(value as i128)),
            None => self.term(),
        }
    }

    pub fn term(&mut self) -> Option<Term> {
        self.attempt(|cursor| {
            let mut sum = cursor.product()?;
            let mut first = None;
            while let Some((op, next)) = cursor.attempt(Cursor::addend) {
                sum = match (first.take(), next) {
                    (None, Term::Dots) if op == '+' => {
                        first = Some(leftmost(&sum).clone());
                        sum
                    }
                    (Some(first), last) => run_of(&first, &last)?.call("sum"),
                    (None, next) => sum.join(op, next),
                };
            }
            first.is_none().then_some(sum)
        })
    }

    fn addend(&mut self) -> Option<(char, Term)> {
        let op = if self.take("+") { '+' } else { self.need("-").map(|()| '-')? };
        Some((op, if self.take("...") { Term::Dots } else { self.product()? }))
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        let factor = |cursor: &mut Self| {
            let op = [("*", '*'), ("/", '/'), ("%", '%')].iter().find(|op| cursor.take(op.0));
            let next = cursor.rest.first()?;
            let is_juxtaposed =
                (next.is_joined && next.is("@|(|frac")) || (next.is_glued && cursor.sees("# }"));
            let op = op.map(|op| op.1).or(is_juxtaposed.then_some(' '))?;
            let next = cursor.power().filter(|next| !matches!(next, Term::Tuple(_)))?;
            Some((op, next))
        };
        while let Some((op, next)) = self.attempt(factor) {
            product = product.join(op, next);
        }
        Some(product)
    }

    fn power(&mut self) -> Option<Term> {
        if self.take("-") {
            return Some(Term::Negative(Box::new(self.attempt(Cursor::power)?)));
        }
        let base = self.atom()?;
        if !self.take("^") {
            return Some(base);
        }
        let exponent = if self.sees("-") { self.attempt(Cursor::power)? } else { self.argument()? };
        Some(base.join('^', exponent))
    }

    /// One token or a group in braces, as LaTeX's commands take.
    fn argument(&mut self) -> Option<Term> {
        match self.peek()? {
            Lexeme::Name(name) => self.skip().map(|_| Term::name(name)),
            _ => self.attempt(Cursor::atom),
        }
    }

    pub fn atom(&mut self) -> Option<Term> {
        let token = self.skip()?;
        let function = ["min", "max", "gcd"].into_iter().find(
            |name| matches!(&token.lexeme, Lexeme::Name(word) | Lexeme::Word(word) if word == name),
        );
        if let Some(function) = function.filter(|_| self.sees("(|{")) {
            self.skip();
            return Some(Term::Call(function, self.list_until(")|}")?));
        }
        Some(match &token.lexeme {
            Lexeme::Number(digits) => Term::Number(digits.clone()),
            Lexeme::Code(text) => Term::Text(text.clone()),
            Lexeme::Name(name) => {
                let name = if self.take("tick") { format!("{name}p") } else { name.clone() };
                Term::Name(name, self.subscripts()?)
            }
            Lexeme::Symbol("(") => single_or(self.list_until(")")?, Term::Tuple),
            Lexeme::Symbol("{") => single_or(self.list_until("}")?, Term::Set),
            Lexeme::Symbol("|") => Term::Call("abs", self.list_until("bar")?),
            Lexeme::Symbol("⌊") => Term::Call("floor", self.list_until("⌋")?),
            Lexeme::Symbol("⌈") => Term::Call("ceil", self.list_until("⌉")?),
            Lexeme::Symbol("frac") => self.argument()?.join('/', self.argument()?),
            Lexeme::Symbol("∑") => self.sum()?,
            Lexeme::Word(_) if token.is("the") && self.take("length of") => {
                self.attempt(Cursor::atom)?.call("abs")
            }
            _ => return None,
        })
    }

    fn subscripts(&mut self) -> Option<Vec<Term>> {
        let mut subscripts = Vec::new();
        if self.take("_ {") {
            subscripts = self.list_until("}")?;
        } else if self.take("_") {
            subscripts.push(self.argument()?);
        }
        while self.rest.first().is_some_and(|token| token.is_glued) && self.take("[") {
            subscripts.extend(self.list_until("]")?);
        }
        Some(subscripts)
    }

    /// A sum with limits becomes the sum of a run, from its first term to its last.
    fn sum(&mut self) -> Option<Term> {
        let mut limits = None;
        if self.take("_ {") {
            let chain = self.attempt(Cursor::chain);
            let terms: Vec<Term> = chain.iter().flat_map(Condition::terms).cloned().collect();
            self.need(if chain.is_some() { "}" } else { "@ }" })?;
            limits = match (&chain, &terms[..]) {
                (None, _) => None,
                (_, [index, first]) if self.take("^") => {
                    Some((index.clone(), first.clone(), self.argument()?))
                }
                (Some(Condition::Chain(_, relations)), [first, index, last])
                    if relations == &[Relation::AtMost; 2] =>
                {
                    Some((index.clone(), first.clone(), last.clone()))
                }
                _ => return None,
            };
        } else {
            self.take("_ @");
        }
        let term = self.attempt(Cursor::product)?;
        let Some((index, first, last)) = limits else { return Some(term.call("sum")) };
        let at =
            |value: &Term| Box::new(term.replace(&|part| (*part == index).then(|| value.clone())));
        Some(Term::Run(at(&first), at(&last)).call("sum"))
    }

    fn list_until(&mut self, closing: &str) -> Option<Vec<Term>> {
        let terms = self.terms()?;
        self.need(closing).map(|()| terms)
    }

    /// Terms parted by commas, with `a_1, a_2, …, a_n` as one.
    pub fn terms(&mut self) -> Option<Vec<Term>> {
        self.list(",", Cursor::term)
    }

    /// Items with the phrase `separator` between them. Dots need none around them.
    pub fn list(
        &mut self,
        separator: &str,
        item: fn(&mut Self) -> Option<Term>,
    ) -> Option<Vec<Term>> {
        let mut terms = vec![self.attempt(item)?];
        loop {
            if let Some(last) = self.attempt(|c| c.need(",? ... ,? and?").and_then(|()| item(c))) {
                close_run(&mut terms, last)?;
            } else if let Some(next) = self.attempt(|c| c.need(separator).and_then(|()| item(c))) {
                if !extend_run(&mut terms, &next) {
                    terms.push(next);
                }
            } else {
                return Some(terms);
            }
        }
    }

    fn relation(&mut self) -> Option<Relation> {
        use Relation::*;
        [Less, AtMost, Greater, AtLeast, Equal, Unequal, In]
            .into_iter()
            .find(|r| self.take(r.symbol()))
    }

    /// `1 <= u, v <= n`, in which a group may also be just dots.
    pub fn chain(&mut self) -> Option<Condition> {
        self.attempt(|cursor| {
            let (mut groups, mut relations) = (vec![cursor.terms()?], Vec::new());
            while let Some(relation) = cursor.relation() {
                if let Some(options) = cursor.attempt(|c| c.options(relation)) {
                    relations.push(Relation::In);
                    groups.push(vec![options]);
                    continue;
                }
                // Only after a limit does a comma part values rather than chains.
                let is_after_limit = relations.is_empty()
                    && relation.rises().is_some()
                    && !groups[0].iter().any(is_value);
                let values = |c: &mut Self| {
                    c.list(",", |c| c.term().filter(is_value)).filter(|_| is_after_limit)
                };
                relations.push(relation);
                groups.push(match cursor.take("...") {
                    true => vec![Term::Dots],
                    false => cursor.attempt(values).or_else(|| Some(vec![cursor.term()?]))?,
                });
                // `a_2 … < a_n` lacks a sign before its dots.
                if cursor.take("...") {
                    relations.push(relation);
                    groups.push(vec![Term::Dots]);
                }
            }
            let is_mixed = groups.len() > 2
                && groups[1].len() > 1
                && relations[0].rises() != relations[1].rises();
            (!relations.is_empty() && !is_mixed).then_some(Condition::Chain(groups, relations))
        })
    }

    /// What follows the sign in `t = 1, 2 or 3` and in `i = 1, …, n`.
    fn options(&mut self, relation: Relation) -> Option<Term> {
        (relation == Relation::Equal).then_some(())?;
        if let Some(run) = self.attempt(|c| c.terms()?.pop().filter(|t| matches!(t, Term::Run(..))))
        {
            return Some(run);
        }
        let option = |c: &mut Self| c.term().filter(|term| is_literal(term) && !c.sees("<|<=|="));
        self.list(",? ,|or", option).filter(|items| items.len() > 1).map(Term::Set)
    }
}

fn is_value(term: &Term) -> bool {
    matches!(term, Term::Name(..) | Term::Run(..) | Term::Call("abs", _))
}

fn is_literal(term: &Term) -> bool {
    matches!(term, Term::Text(_)) || term.constant().is_some()
}

fn single_or(mut terms: Vec<Term>, group: fn(Vec<Term>) -> Term) -> Term {
    if terms.len() == 1 { terms.remove(0) } else { group(terms) }
}

fn leftmost(term: &Term) -> &Term {
    match term {
        Term::Binary('+', left, _) => leftmost(left),
        _ => term,
    }
}

/// The run between two terms that differ only in subscripts, or between any two numbers.
fn run_of(first: &Term, last: &Term) -> Option<Term> {
    let plain = |term: &Term| {
        term.replace(&|part| match part {
            Term::Name(name, subscripts) if !subscripts.is_empty() => Some(Term::name(name)),
            _ => None,
        })
    };
    (is_literal(first) || (plain(first) == plain(last) && plain(first) != *first))
        .then(|| Term::Run(Box::new(first.clone()), Box::new(last.clone())))
}

/// Replaces the terms that lead up to dots by their run to `last`.
fn close_run(terms: &mut Vec<Term>, last: Term) -> Option<()> {
    let is_numeric = is_literal(terms.last()?);
    let is_outside = |term: &Term| is_literal(term) != is_numeric || run_of(term, &last).is_none();
    let start = terms.iter().rposition(is_outside).map_or(0, |index| index + 1);
    let run = run_of(terms.get(start)?, &last)?;
    // `2, 4, …, 2n` is no run of all numbers between.
    let step = terms
        .get(start + 1)
        .and_then(|second| second.constant()?.checked_sub(terms[start].constant()?));
    terms.truncate(start);
    terms.push(run);
    matches!(step, None | Some(1)).then_some(())
}

/// Takes the `a_n` of `a_1 … a_{n-1} a_n` into the run.
fn extend_run(terms: &mut [Term], next: &Term) -> bool {
    let Some(Term::Run(_, last)) = terms.last_mut() else { return false };
    let (Term::Name(name, before), Term::Name(other, after)) = (&**last, next) else {
        return false;
    };
    let is_next =
        before.last().zip(after.last()).is_some_and(|(a, b)| a.clone().plus(1).is_same(b));
    if name == other && is_next {
        **last = next.clone();
        return true;
    }
    false
}
