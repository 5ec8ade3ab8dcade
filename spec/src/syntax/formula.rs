//! Parses arithmetic and comparisons, with their names still unresolved.

use super::lex::{Lexeme, Row, Token};
use crate::model::{Op, Place};
use gainsay_core::scan::{Invalid, quoted};

pub const MAX_NESTING: usize = 24;
const FUNCTIONS: &[&str] = &["abs", "count", "gcd", "len", "max", "min", "sum", "total", "xor"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Relation {
    pub fn of(token: &Token) -> Option<Relation> {
        match token.lexeme {
            Lexeme::Symbol("<") => Some(Relation::Less),
            Lexeme::Symbol("<=") => Some(Relation::AtMost),
            Lexeme::Symbol(">") => Some(Relation::Greater),
            Lexeme::Symbol(">=") => Some(Relation::AtLeast),
            Lexeme::Symbol("=") => Some(Relation::Equal),
            Lexeme::Symbol("!=") => Some(Relation::Unequal),
            _ => None,
        }
    }

    /// Whether the values rise from left to right, if it orders them.
    pub fn rises(self) -> Option<bool> {
        match self {
            Relation::Less | Relation::AtMost => Some(true),
            Relation::Greater | Relation::AtLeast => Some(false),
            Relation::Equal | Relation::Unequal => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub at: Place,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(i128, u32),
    Word(String),
    /// A name and its indices, if any.
    Name(String, Vec<Formula>),
    Call(&'static str, Vec<Formula>),
    Binary(Op, Box<Formula>, Box<Formula>),
    Chain(Vec<Formula>, Vec<Relation>),
}

impl Formula {
    pub fn number(at: Place, value: i128) -> Formula {
        Formula { at, form: Form::Number(value, 0) }
    }

    pub fn name(at: Place, name: &str) -> Formula {
        Formula { at, form: Form::Name(name.to_string(), Vec::new()) }
    }

    pub fn join(self, op: Op, other: Formula) -> Formula {
        Formula { at: self.at, form: Form::Binary(op, Box::new(self), Box::new(other)) }
    }

    pub fn length(self) -> Formula {
        Formula { at: self.at, form: Form::Call("len", vec![self]) }
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name, _) => Some(name),
            _ => None,
        }
    }
}

impl Token {
    /// Whether it is this symbol, or this keyword in any letter case.
    pub fn is(&self, text: &str) -> bool {
        match &self.lexeme {
            Lexeme::Symbol(symbol) => *symbol == text,
            Lexeme::Name(name) => name.eq_ignore_ascii_case(text),
            _ => false,
        }
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

/// A place in a row's tokens.
pub struct Cursor<'a> {
    pub row: &'a Row,
    pub next: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(row: &'a Row) -> Self {
        Cursor { row, next: 0, depth: 0 }
    }

    pub fn rest(&self) -> &'a [Token] {
        &self.row.tokens[self.next..]
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.rest().first()
    }

    pub fn sees(&self, texts: &[&str]) -> bool {
        self.peek().map_or(false, |token| token.is_any(texts))
    }

    pub fn take(&mut self, texts: &[&str]) -> bool {
        let seen = self.sees(texts);
        self.next += usize::from(seen);
        seen
    }

    pub fn require(&mut self, text: &str) -> Result<(), Invalid> {
        self.take(&[text]).then_some(()).ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    pub fn at(&self) -> Place {
        let last = &self.row.tokens[self.row.tokens.len() - 1];
        self.peek().map_or(Place { line: last.at.line, column: last.end }, |token| token.at)
    }

    /// The spec's own text from `from` to the end of the token last taken.
    pub fn text_since(&self, from: Place) -> String {
        let end = self.row.tokens[self.next.max(1) - 1].end.max(from.column);
        let text = self.row.characters[from.column - 1..end - 1].iter();
        text.map(|&c| if c.is_control() { ' ' } else { c }).collect()
    }

    pub fn expected(&self, what: &str) -> Invalid {
        let found = self.peek().map_or("the end of the line".to_string(), |token| {
            let text: String =
                self.row.characters[token.at.column - 1..token.end - 1].iter().collect();
            quoted(text.as_bytes())
        });
        self.at().error(format!("expected {what}, found {found}"))
    }

    /// Whether the next token touches the one before.
    pub fn is_glued(&self) -> bool {
        let previous = self.next.checked_sub(1).map(|index| self.row.tokens[index].end);
        self.peek().map_or(false, |token| Some(token.at.column) == previous)
    }

    pub fn condition(&mut self) -> Result<Formula, Invalid> {
        let mut left = self.conjunction()?;
        while self.take(&["or", "||"]) {
            left = left.join(Op::Or, self.conjunction()?);
        }
        Ok(left)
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
            return Ok(Formula::number(at, 0).join(Op::Equal, self.nested(Self::comparison)?));
        }
        let (mut terms, mut relations) = (vec![self.sum()?], Vec::new());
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
            let is_juxtaposed = self.is_glued() && self.peek().map_or(false, is_factor);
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
            let is_keyword =
                next.is_any(&["in", "is", "has", "and", "or", "mod", "lines", "times"]);
            next.is("|") || (matches!(next.lexeme, Lexeme::Name(_)) && !is_keyword)
        };
        let form = match (&token.lexeme, function) {
            (_, Some(name)) if self.take(&["("]) => Form::Call(name, self.arguments(")")?),
            (_, Some(name @ &("sum" | "total"))) if self.peek().map_or(false, is_operand) => {
                self.take(&["of"]);
                Form::Call(name, vec![self.sum()?])
            }
            (Lexeme::Number(digits, places), _) => Form::Number(*digits, *places),
            (Lexeme::Quoted(word), _) => Form::Word(word.clone()),
            (Lexeme::Name(name), _) => {
                let mut indices = Vec::new();
                while self.take(&["["]) {
                    indices.extend(self.arguments("]")?);
                }
                Form::Name(name.clone(), indices)
            }
            (Lexeme::Symbol("("), _) => {
                let inner = self.condition()?;
                self.require(")")?;
                return Ok(inner);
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

    fn nested(
        &mut self,
        parse: fn(&mut Self) -> Result<Formula, Invalid>,
    ) -> Result<Formula, Invalid> {
        if self.depth >= MAX_NESTING {
            return Err(self.at().error(format!("a formula nests at most {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let formula = parse(self);
        self.depth -= 1;
        formula
    }
}
