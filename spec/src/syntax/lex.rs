//! Cuts a spec's lines into tokens, and undoes the typography of pasted statements.

use crate::model::Place;
use gainsay_core::scan::{Invalid, quoted};

/// A chain of operators is a tree this deep, which is walked by recursion.
const MAX_TOKENS_PER_LINE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Name(String),
    /// Its digits, and how many of them follow the point.
    Number(i128, u32),
    /// An integer of more than 128 bits, as its digits and a number of zeros after them.
    Long(String, usize),
    Quoted(String),
    /// `[a-z]`, with its ranges spelled out.
    Alphabet(Vec<u8>),
    /// `{add, del}`
    Set(Vec<String>),
    Symbol(&'static str),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub lexeme: Lexeme,
    pub at: Place,
    /// The column after its last character.
    pub end: usize,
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

/// A line of the spec that holds more than a comment.
pub struct Row {
    pub indent: usize,
    pub tokens: Vec<Token>,
    pub characters: Vec<char>,
}

/// Each symbol after its other spellings. Longer spellings come before their beginnings.
#[rustfmt::skip]
const SYMBOLS: &[(&[&str], &str)] = &[
    (&["\\ldots", "\\cdots", "\\dots", "…", "⋯"], "..."), (&[], ".."),
    (&["\\leqslant", "\\leq", "\\le", "≤", "⩽", "≦"], "<="),
    (&["\\geqslant", "\\geq", "\\ge", "≥", "⩾", "≧"], ">="),
    (&["\\neq", "\\ne", "≠"], "!="), (&["=="], "="), (&["\\lt"], "<"), (&["\\gt"], ">"),
    (&[], "+="), (&[], "-="), (&["\\notin", "∉"], "∉"), (&[], "~"),
    (&["**"], "^"), (&["\\cdot", "\\times", "·", "⋅", "×", "∗"], "*"), (&["−", "–"], "-"),
    (&["\\in", "∈"], "∈"), (&["\\sum", "∑", "Σ"], "∑"), (&[], "&&"), (&[], "||"), (&[], "+"),
    (&[], "/"), (&[], "%"), (&[], "("), (&[], ")"), (&[], "["), (&[], "]"), (&[], "|"),
    (&[], ","), (&[], ";"), (&[], ":"), (&[], "?"), (&[], "!"),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn rows(text: &str) -> Result<Vec<Row>, Invalid> {
    let mut rows = Vec::new();
    for (index, line) in text.split('\n').enumerate() {
        let characters: Vec<char> = line.chars().collect();
        let blanks = characters.iter().take_while(|c| c.is_whitespace());
        let indent = blanks.map(|&c| if c == '\t' { 4 } else { 1 }).sum();
        let (line, tokens, braces) = (index + 1, Vec::new(), Vec::new());
        let tokens = Lexer { text: &characters, line, next: 0, tokens, braces }.run()?;
        if !tokens.is_empty() {
            rows.push(Row { indent, tokens, characters });
        }
    }
    Ok(rows)
}

struct Lexer<'a> {
    text: &'a [char],
    line: usize,
    next: usize,
    tokens: Vec<Token>,
    /// What each open brace of `10^{9}` or `a_{i}` closes as.
    braces: Vec<&'static str>,
}

impl Lexer<'_> {
    fn run(mut self) -> Result<Vec<Token>, Invalid> {
        while let Some(c) = self.peek(0) {
            let at = Place { line: self.line, column: self.next + 1 };
            let is_full_stop = c == '.' && self.peek(1).is_none_or(char::is_whitespace);
            if c == '#' || self.looks_at("//") {
                break;
            } else if c.is_whitespace() || is_full_stop || "$•\u{200b}".contains(c) {
                self.next += 1;
                continue;
            } else if self.tokens.len() >= MAX_TOKENS_PER_LINE {
                return Err(at.error(format!("a line has at most {MAX_TOKENS_PER_LINE} tokens")));
            }
            if SUPERSCRIPTS.contains(c) {
                self.tokens.push(Token { lexeme: Lexeme::Symbol("^"), at, end: at.column });
            }
            let lexeme = self.lexeme(c).map_err(|rule| at.error(rule))?;
            self.tokens.push(Token { lexeme, at, end: self.next + 1 });
        }
        self.refuse_flattened_powers()?;
        Ok(self.tokens)
    }

    /// Copying 2⋅10⁵ from a web page gives `2⋅105`, which must not be taken for 210.
    fn refuse_flattened_powers(&self) -> Result<(), Invalid> {
        let text = |token: &Token| -> String {
            self.text[token.at.column - 1..token.end - 1].iter().collect()
        };
        let is_pasted = self.tokens.iter().any(|token| !text(token).is_ascii())
            && !self.tokens.iter().any(|token| token.lexeme == Lexeme::Symbol("^"));
        for (index, token) in self.tokens.iter().enumerate() {
            let is_factor = matches!(
                &self.tokens[..index],
                [
                    ..,
                    Token { lexeme: Lexeme::Number(..), .. },
                    Token { lexeme: Lexeme::Symbol("*"), .. }
                ]
            );
            if let Ok(number @ (102..=109 | 1010..=1018)) = text(token).parse::<u32>()
                && (is_pasted || is_factor)
            {
                let power = &text(token)[2..];
                return Err(token.at.error(format!(
                    "{number} looks like a power that lost its shape when it was copied: write \
                     `10^{power}`, or `{number}e0` if the number is meant"
                )));
            }
        }
        Ok(())
    }

    fn lexeme(&mut self, c: char) -> Result<Lexeme, String> {
        let previous = self.tokens.last();
        let is_glued = previous.is_some_and(|token| token.end == self.next + 1);
        let previous = previous.map(|token| token.lexeme.clone());
        let follows_name = matches!(previous, Some(Lexeme::Name(_) | Lexeme::Symbol("]")));
        let after_colon = self.tokens.iter().any(|token| token.lexeme == Lexeme::Symbol(":"));
        let after_in = self.tokens.last().is_some_and(|token| token.is_any(&["in", "avoiding"]));
        let is_index = follows_name && !after_in && (is_glued || !after_colon);
        match c {
            '0'..='9' => self.number(),
            'a'..='z' | 'A'..='Z' => {
                let mut name = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
                if name.ends_with('_') && self.peek(0) == Some('{') {
                    name.pop();
                    self.next -= 1;
                }
                Ok(Lexeme::Name(name))
            }
            '"' | '\'' => Ok(Lexeme::Quoted(self.enclosed(c)?)),
            '“' => Ok(Lexeme::Quoted(self.enclosed('”')?)),
            '‘' => Ok(Lexeme::Quoted(self.enclosed('’')?)),
            '_' if self.looks_at("_{") => Ok(self.open_brace(2, "[", "]")),
            '{' if previous == Some(Lexeme::Symbol("^")) => Ok(self.open_brace(1, "(", ")")),
            '{' if self.looks_at("{}") => {
                self.next += 2;
                Ok(Lexeme::Set(Vec::new()))
            }
            '{' => {
                let inside = self.enclosed('}')?;
                let items =
                    inside.split([',', ' ']).map(|item| item.trim_matches(|c| "\"'".contains(c)));
                Ok(Lexeme::Set(items.filter(|item| !item.is_empty()).map(String::from).collect()))
            }
            '}' if !self.braces.is_empty() => {
                self.next += 1;
                Ok(Lexeme::Symbol(self.braces.pop().unwrap_or(")")))
            }
            '[' if !is_index && !self.opens_interval() => alphabet(&self.enclosed(']')?),
            _ if SUPERSCRIPTS.contains(c) => {
                let raised = self.take_while(|c| SUPERSCRIPTS.contains(c));
                let digits =
                    raised.chars().filter_map(|c| SUPERSCRIPTS.chars().position(|s| s == c));
                Ok(Lexeme::Number(
                    digits.fold(0, |n, digit| (n * 10 + digit as i128).min(u32::MAX.into())),
                    0,
                ))
            }
            _ => self.symbol(c),
        }
    }

    fn symbol(&mut self, c: char) -> Result<Lexeme, String> {
        for &(others, symbol) in SYMBOLS {
            if let Some(found) = others.iter().chain([&symbol]).find(|s| self.looks_at(s)) {
                self.next += found.chars().count();
                return Ok(Lexeme::Symbol(symbol));
            }
        }
        Err(format!("unexpected {}", quoted(c.to_string().as_bytes())))
    }

    fn number(&mut self) -> Result<Lexeme, String> {
        let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
        let mut digits = self.take_while(|c| c.is_ascii_digit() || c == '_').replace('_', "");
        // 200,000 and 200'000 and 200 000 (with a thin space).
        while self.peek(0).is_some_and(|c| ",'\u{2009}\u{202f}".contains(c))
            && (1..=3).all(|ahead| is_digit(self.peek(ahead)))
            && !is_digit(self.peek(4))
            && (self.peek(0) != Some(',') || self.peek(1) == Some('0'))
        {
            self.next += 1;
            digits += &self.take_while(|c| c.is_ascii_digit());
        }
        let mut places = 0;
        if self.peek(0) == Some('.') && is_digit(self.peek(1)) {
            self.next += 1;
            let fraction = self.take_while(|c| c.is_ascii_digit());
            places = fraction.len() as i64;
            digits += &fraction;
        }
        let signed = usize::from(matches!(self.peek(1), Some('-' | '+')));
        if matches!(self.peek(0), Some('e' | 'E')) && is_digit(self.peek(1 + signed)) {
            let sign = if self.peek(1) == Some('-') { -1 } else { 1 };
            self.next += 1 + signed;
            places -= sign
                * self.take_while(|c| c.is_ascii_digit()).parse::<u32>().unwrap_or(u32::MAX) as i64;
        }
        let factor = 10i128.checked_pow((-places).max(0) as u32);
        match digits.parse::<i128>().ok().zip(factor).and_then(|(n, f)| n.checked_mul(f)) {
            Some(value) if places <= 18 => Ok(Lexeme::Number(value, places.max(0) as u32)),
            None if places <= 0 => Ok(Lexeme::Long(digits, -places as usize)),
            _ => Err("this number has too many digits".to_string()),
        }
    }

    /// Whether the bracket opens `[1, n]` or `[1..n]`, and so no alphabet.
    fn opens_interval(&self) -> bool {
        let inside: String = self.text[self.next..].iter().take_while(|&&c| c != ']').collect();
        inside.contains(',') || inside.contains("..")
    }

    fn open_brace(&mut self, width: usize, opening: &'static str, closing: &'static str) -> Lexeme {
        self.next += width;
        self.braces.push(closing);
        Lexeme::Symbol(opening)
    }

    fn enclosed(&mut self, closing: char) -> Result<String, String> {
        self.next += 1;
        let inside = self.take_while(|c| c != closing);
        if self.peek(0).is_none() {
            return Err(format!("the closing {closing} is missing"));
        } else if inside.trim().is_empty()
            || !inside.chars().all(|c| c == ' ' || c.is_ascii_graphic())
        {
            return Err("expected visible ASCII characters inside".to_string());
        }
        self.next += 1;
        Ok(inside)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken: String = self.text[self.next..].iter().take_while(|&&c| wanted(c)).collect();
        self.next += taken.chars().count();
        taken
    }

    fn looks_at(&self, text: &str) -> bool {
        text.chars().enumerate().all(|(ahead, c)| self.peek(ahead) == Some(c))
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.text.get(self.next + ahead).copied()
    }
}

fn alphabet(inside: &str) -> Result<Lexeme, String> {
    let mut letters = Vec::new();
    let mut rest = inside.as_bytes();
    loop {
        match *rest {
            [from, b'-', to, ..] if from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() => {
                if from > to {
                    return Err(format!("{}-{} runs backwards", from as char, to as char));
                }
                letters.extend(from..=to);
                rest = &rest[3..];
            }
            [letter, ..] => {
                letters.push(letter);
                rest = &rest[1..];
            }
            [] => return Ok(Lexeme::Alphabet(letters)),
        }
    }
}
