//! Parses formulas.

use super::cursor::Cursor;
use super::formula::{Domain, Form, Formula, Relation};
use super::lex::{Lexeme, Token};
use crate::model::Op;
use gainsay_core::scan::Invalid;

const FUNCTIONS: &[&str] = &["abs", "count", "gcd", "len", "max", "min", "sum", "total", "xor"];

impl Cursor<'_> {
    pub fn condition(&mut self) -> Result<Formula, Invalid> {
        if self.take(&["if"]) {
            return self.nested(Self::conditional);
        }
        let mut left = self.conjunction()?;
        while self.take(&["or", "||"]) {
            left = left.join(Op::Or, self.conjunction()?);
        }
        Ok(left)
    }

    fn conditional(&mut self) -> Result<Formula, Invalid> {
        let test = self.condition()?;
        self.require("then")?;
        let then = test.clone().negated().join(Op::Or, self.condition()?);
        if !self.take(&["else"]) {
            return Ok(then);
        }
        Ok(then.join(Op::And, test.join(Op::Or, self.condition()?)))
    }

    fn conjunction(&mut self) -> Result<Formula, Invalid> {
        let mut left = self.comparison()?;
        while self.take(&["and", "&&"]) {
            left = left.join(Op::And, self.comparison()?);
        }
        Ok(left)
    }

    pub fn comparison(&mut self) -> Result<Formula, Invalid> {
        let at = self.at();
        if self.take(&["not", "!"]) {
            return Ok(Formula { at, ..self.nested(Self::comparison)?.negated() });
        }
        let (mut terms, mut relations) = (vec![self.sum()?], Vec::new());
        if let Some((domain, is_negated)) = self.membership()? {
            let member = terms.remove(0).within(domain);
            return Ok(if is_negated { member.negated() } else { member });
        }
        while let Some(relation) = self.peek().and_then(Relation::of) {
            self.next += 1;
            relations.push(relation);
            terms.push(self.sum()?);
        }
        Ok(match relations.is_empty() {
            true => terms.remove(0),
            false => Formula { at, form: Form::Chain(terms, relations) },
        })
    }

    pub fn sum(&mut self) -> Result<Formula, Invalid> {
        let mut left = self.product()?;
        while self.sees(&["+", "-"]) {
            let op = if self.sees(&["+"]) { Op::Add } else { Op::Sub };
            self.next += 1;
            left = left.join(op, self.product()?);
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Formula, Invalid> {
        let mut left = self.power()?;
        loop {
            // 2n and n(n-1) multiply without a sign.
            let is_factor =
                |token: &Token| token.is("(") || matches!(token.lexeme, Lexeme::Name(_));
            let is_juxtaposed = self.is_glued() && self.peek().is_some_and(is_factor);
            let op = match () {
                () if self.take(&["/"]) => Op::Div,
                () if self.take(&["%", "mod"]) => Op::Rem,
                () if self.take(&["*"]) || is_juxtaposed => Op::Mul,
                () => return Ok(left),
            };
            left = left.join(op, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Formula, Invalid> {
        let at = self.at();
        if self.take(&["-"]) {
            return Ok(Formula::number(at, 0).join(Op::Sub, self.nested(Self::power)?));
        }
        let base = self.nested(Self::atom)?;
        Ok(if self.take(&["^"]) { base.join(Op::Pow, self.nested(Self::power)?) } else { base })
    }

    fn atom(&mut self) -> Result<Formula, Invalid> {
        let at = self.at();
        let Some(token) = self.peek() else { return Err(self.expected("a number or a name")) };
        self.next += 1;
        let function =
            FUNCTIONS.iter().find(|name| token.is(name)).or(token.is("∑").then_some(&"sum"));
        let is_operand = |next: &Token| {
            let is_keyword = next.is_any(&[
                "in", "is", "has", "and", "or", "mod", "lines", "times", "not", "then", "else",
                "to", "from", "on",
            ]);
            next.is("|") || (matches!(next.lexeme, Lexeme::Name(_)) && !is_keyword)
        };
        let form = match (&token.lexeme, function) {
            (_, Some(name)) if self.take(&["("]) => Form::Call(name, self.arguments(")")?),
            (_, Some(name @ &("sum" | "total"))) if self.peek().is_some_and(is_operand) => {
                self.take(&["of"]);
                Form::Call(name, vec![self.sum()?])
            }
            (Lexeme::Number(digits, places), _) => Form::Number(*digits, *places),
            (Lexeme::Long(digits, zeros), _) => Form::Long(digits.clone(), *zeros),
            (Lexeme::Set(names), _) if names.len() == 2 => {
                let parts = names.iter().map(|name| Formula::name(at, name)).collect();
                Form::Tuple { parts, is_unordered: true }
            }
            (Lexeme::Quoted(word), _) => Form::Word(word.clone()),
            (Lexeme::Name(name), _) => {
                let mut indices = Vec::new();
                while self.take(&["["]) {
                    indices.extend(self.arguments("]")?);
                }
                Form::Name(name.clone(), indices)
            }
            (Lexeme::Symbol("("), _) => {
                let mut parts = self.arguments(")")?;
                if parts.len() == 1 {
                    return Ok(parts.remove(0));
                }
                Form::Tuple { parts, is_unordered: false }
            }
            (Lexeme::Symbol("|"), _) => {
                let inner = self.sum()?;
                self.require("|")?;
                Form::Call("abs", vec![inner])
            }
            _ => {
                self.next -= 1;
                return Err(self.expected("a number or a name"));
            }
        };
        Ok(Formula { at, form })
    }

    fn arguments(&mut self, closing: &str) -> Result<Vec<Formula>, Invalid> {
        let mut arguments = vec![self.condition()?];
        while self.take(&[","]) {
            arguments.push(self.condition()?);
        }
        self.require(closing)?;
        Ok(arguments)
    }

    /// What follows `in`.
    pub fn domain(&mut self) -> Result<Domain, Invalid> {
        if let Some(domain) = self.plain_domain()? {
            return Ok(domain);
        }
        let first = self.sum()?;
        Ok(if self.take(&[".."]) {
            Domain::Range(first, self.sum()?)
        } else {
            Domain::Members(first)
        })
    }

    /// Any domain that doesn't begin like a formula.
    pub fn plain_domain(&mut self) -> Result<Option<Domain>, Invalid> {
        let Some(token) = self.peek() else { return Ok(None) };
        let after = self.rest().get(1);
        // `{u, v} in e`, `'S' reaches 'T'` and `odd <= n` begin with a value.
        let is_value = after.is_some_and(|next| {
            let is_sign = matches!(next.lexeme, Lexeme::Symbol(_))
                && !next.is_any(&[",", ";", ")", "(", "&&", "||"]);
            is_sign || next.is_any(&["in", "not", "is", "reaches", "reach"])
        });
        let named = |names: &[&str], letters: &[std::ops::RangeInclusive<u8>]| {
            token
                .is_any(names)
                .then(|| Domain::Alphabet(letters.iter().cloned().flatten().collect()))
        };
        let domain = match &token.lexeme {
            Lexeme::Symbol("[") => return self.interval().map(Some),
            Lexeme::Alphabet(letters) => Some(Domain::Alphabet(letters.clone())),
            _ if is_value => None,
            Lexeme::Quoted(letters) => Some(Domain::Alphabet(letters.bytes().collect())),
            Lexeme::Set(items) => Some(Domain::Set(items.clone())),
            _ if token.is_any(&["prime", "primes"]) => Some(Domain::Primes),
            _ if token.is_any(&["even", "odd"]) => Some(Domain::Parity(token.is("odd").into())),
            _ => named(&["lowercase"], &[b'a'..=b'z'])
                .or_else(|| named(&["uppercase"], &[b'A'..=b'Z']))
                .or_else(|| named(&["letters"], &[b'A'..=b'Z', b'a'..=b'z']))
                .or_else(|| named(&["digits"], &[b'0'..=b'9'])),
        };
        self.next += usize::from(domain.is_some());
        if let Some(Domain::Alphabet(letters)) = &domain {
            if letters.contains(&b' ') {
                return Err(token.at.error(
                    "a string can't hold spaces: describe its words, as in `repeat 1..9 until EOL`",
                ));
            }
            self.take(&["letters"]);
        }
        Ok(domain)
    }

    fn interval(&mut self) -> Result<Domain, Invalid> {
        self.require("[")?;
        let low = self.sum()?;
        if !self.take(&[",", ".."]) {
            return Err(self.expected("`,` or `..`"));
        }
        let high = self.sum()?;
        self.require("]")?;
        Ok(Domain::Range(low, high))
    }

    /// `in a`, `not in 1..n` or `is a prime` after a value, with whether it is negated.
    fn membership(&mut self) -> Result<Option<(Domain, bool)>, Invalid> {
        let is_negated = self.take(&["∉"]) || self.take_all(&["not", "in"]);
        if is_negated || self.take(&["in", "∈"]) {
            return Ok(Some((self.nested(Self::domain)?, is_negated)));
        }
        let start = self.next;
        if self.take(&["is", "are"]) {
            let is_negated = self.take(&["not"]);
            self.take(&["a"]);
            if let Some(domain) = self.nested(Self::plain_domain)? {
                return Ok(Some((domain, is_negated)));
            }
        }
        self.next = start;
        Ok(None)
    }
}
