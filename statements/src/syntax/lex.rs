//! Cuts prose and LaTeX into one stream of tokens, since authors mix them freely.

use std::ops::Range;

use super::spellings::{
    CONNECTIVES, GREEK, SPACES, STYLES, SUPERSCRIPTS, SYMBOLS, closing, italic,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// A word of prose, in lower case.
    Word(String),
    /// Letters in a formula, or a single one in prose.
    Name(String),
    Number(String),
    /// Text that stands for itself.
    Code(String),
    /// `?` for any that has no meaning here.
    Symbol(&'static str),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub lexeme: Lexeme,
    /// No space parts it from the token before.
    pub is_glued: bool,
    /// It is glued to the token before, or in one formula with it.
    pub is_joined: bool,
    pub bytes: Range<usize>,
}

/// `is_math` says whether the text begins inside a formula.
pub fn tokens(text: &str, is_math: bool) -> Vec<Token> {
    let mut lexer = Lexer { text, is_math, ..Lexer::default() };
    while let Some(c) = lexer.rest().chars().next() {
        lexer.start = lexer.next;
        lexer.step(c);
    }
    let mut tokens = lexer.tokens;
    find_articles(&mut tokens, text);
    tokens
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    start: usize,
    next: usize,
    is_math: bool,
    is_spaced: bool,
    is_in_same_formula: bool,
    /// For each open brace, whether it is a token. The others only group, unseen by a reader.
    braces: Vec<bool>,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.next..]
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.next += if is_next { text.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.next += length;
        &rest[..length]
    }

    fn follows(&self, symbols: &[&str]) -> bool {
        matches!(self.tokens.last(), Some(Token { lexeme: Lexeme::Symbol(s), .. }) if symbols.contains(s))
    }

    fn push(&mut self, lexeme: Lexeme) {
        let is_glued = !self.is_spaced && !self.tokens.is_empty();
        let is_joined = is_glued || self.is_in_same_formula;
        self.tokens.push(Token { lexeme, is_glued, is_joined, bytes: self.start..self.next });
        (self.is_spaced, self.is_in_same_formula) = (false, self.is_math);
    }

    fn step(&mut self, c: char) {
        let after = &self.rest()[c.len_utf8()..];
        match c {
            '0'..='9' => return self.number(),
            'a'..='z' | 'A'..='Z' => return self.letters(),
            _ => self.next += c.len_utf8(),
        }
        match c {
            '$' => {
                self.take("$");
                self.is_math ^= true;
                self.is_in_same_formula = false;
                // `$a$$b$` is two formulas, and `$$a$$` is one.
                let is_doubled = self.next - self.start == 2;
                let before = self.text[..self.start].chars().next_back();
                let is_inside = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace());
                self.is_math |= is_doubled && is_inside(before) && is_inside(after.chars().nth(1));
            }
            '`' => self.code('`'),
            '"' | '“' | '«' | '‘' | '\'' if self.opens_quote(c, after) => {
                self.code(closing(c))
            }
            '"' | '“' | '”' | '«' | '»' | '‘' | '\u{200b}' => {}
            '\'' | '’' if !self.is_math => {}
            '.' if after.starts_with('.') => {
                self.take_while(|c| c == '.');
                self.push(Lexeme::Symbol("..."));
            }
            '.' => self.push(Lexeme::Symbol(".")),
            '?' if !self.is_math && !self.follows(&["("]) => self.push(Lexeme::Symbol(".")),
            '-' if !self.is_math && !self.is_spaced && starts_with_word(after) => {}
            '{' => {
                let is_token = self.follows(&["_", "^", "frac", "∈", "}"]) || !self.is_math;
                self.braces.push(is_token);
                if is_token {
                    self.push(Lexeme::Symbol("{"));
                }
            }
            '}' => {
                if self.braces.pop() != Some(false) {
                    self.push(Lexeme::Symbol("}"));
                }
            }
            '\\' => self.command(),
            _ if c.is_whitespace() || c == '~' => self.is_spaced = true,
            _ if SUPERSCRIPTS.contains(c) => {
                self.next = self.start;
                let raised = self.take_while(|c| SUPERSCRIPTS.contains(c));
                let digit = |c| SUPERSCRIPTS.chars().position(|s| s == c).map(|d| d.to_string());
                self.push(Lexeme::Symbol("^"));
                self.push(Lexeme::Number(raised.chars().filter_map(digit).collect()));
            }
            _ => match italic(c) {
                Some(letter) => self.italics(letter),
                None => self.symbol(c),
            },
        }
    }

    /// A short quotation without spaces is literal text. Other quotation marks mean nothing.
    fn opens_quote(&self, c: char, after: &str) -> bool {
        let may_open = self.is_spaced || self.tokens.is_empty() || self.follows(&["(", ",", "="]);
        let length = after.chars().take(20).position(|next| next == closing(c));
        let is_plain = |length| !after.chars().take(length).any(|c| " `$\\".contains(c));
        may_open && length.is_some_and(|length| length > 0 && is_plain(length))
    }

    fn code(&mut self, closing: char) {
        let text = self.take_while(|c| c != closing).trim();
        self.take(closing.encode_utf8(&mut [0; 4]));
        let is_quoted = text.len() > 2 && text.starts_with(['\'', '"']);
        let text = if is_quoted { text.trim_matches(['\'', '"']) } else { text };
        self.push(Lexeme::Code(text.replace('$', "")));
    }

    fn symbol(&mut self, c: char) {
        self.next = self.start;
        for &(others, symbol) in SYMBOLS {
            if others.split(' ').chain([symbol]).any(|s| !s.is_empty() && self.take(s)) {
                return self.push(Lexeme::Symbol(symbol));
            }
        }
        self.next += c.len_utf8();
        self.push(Lexeme::Symbol("?"));
    }

    fn command(&mut self) {
        if self.take_while(|c| c.is_ascii_alphabetic()).is_empty() {
            self.next += self.rest().chars().next().map_or(0, char::len_utf8);
        } else if self.text[..self.next].ends_with("\\not") {
            self.take_while(|c| c == ' ');
            if self.take("=") || self.take("\\in") {
                // To be in no set is to differ from each of its members.
                return self.push(Lexeme::Symbol("!="));
            }
        }
        let command = &self.text[self.start..self.next];
        let symbol = SYMBOLS.iter().find(|(others, _)| others.split(' ').any(|s| s == command));
        match (&command[1..], symbol) {
            (_, Some((_, symbol))) => self.push(Lexeme::Symbol(symbol)),
            (name @ ("min" | "max" | "gcd"), _) => self.push(Lexeme::Name(name.into())),
            ("texttt" | "mathtt", _) if self.take("{") => {
                let text = self.take_while(|c| c != '}').replace('\\', "");
                self.take("}");
                self.push(Lexeme::Code(text));
            }
            (name @ ("hspace" | "color" | "textcolor"), _) => {
                self.take_while(|c| c != '}');
                self.take("}");
                self.is_spaced |= name == "hspace";
            }
            (name, _) if GREEK.contains(&name) => self.push(Lexeme::Name(name.into())),
            (name, _) if SPACES.contains(&name) => self.is_spaced = true,
            (name, _) if STYLES.contains(&name) => {}
            _ => self.push(Lexeme::Symbol("?")),
        }
    }

    fn number(&mut self) {
        let is_script = self.follows(&["_", "^"]) || self.braces.contains(&true);
        let mut digits = self.take_while(|c| c.is_ascii_digit()).to_string();
        let mut is_grouped = false;
        while let Some(gap) = self.gap_before_thousands(is_grouped).filter(|_| !is_script) {
            self.next += gap;
            digits += self.take_while(|c| c.is_ascii_digit());
            is_grouped = true;
        }
        for mark in [".", "e", "e-"] {
            let tail = self.rest().strip_prefix(mark);
            if !is_script && tail.is_some_and(|tail| tail.starts_with(|c: char| c.is_ascii_digit()))
            {
                self.take(mark);
                digits.extend([mark, self.take_while(|c| c.is_ascii_digit())]);
            }
        }
        self.push(Lexeme::Number(digits));
    }

    /// The length of what parts `200` from `000`. A bare comma or space may also part two numbers.
    fn gap_before_thousands(&self, is_grouped: bool) -> Option<usize> {
        let mut tail = self.rest();
        let gaps =
            ["{,}", "\\,", "\\ ", "\\;", "\\:", "$ $", "~", "\u{2009}", "\u{202f}", "\u{a0}", " "];
        while let Some(shorter) = gaps.iter().find_map(|gap| tail.strip_prefix(gap)) {
            tail = shorter;
        }
        if tail.len() == self.rest().len() {
            tail = tail.strip_prefix([',', '\''])?;
        }
        let gap = &self.rest()[..self.rest().len() - tail.len()];
        let is_sure = is_grouped || tail.starts_with('0') || !["$ $", " ", ","].contains(&gap);
        let digits = tail.bytes().take_while(u8::is_ascii_digit).count();
        (digits == 3 && is_sure).then_some(gap.len())
    }

    fn letters(&mut self) {
        if self.follows(&["_", "^"]) {
            self.next += 1;
            return self.push(Lexeme::Name(self.text[self.start..self.next].into()));
        }
        let letters = self.take_while(|c| c.is_ascii_alphabetic());
        let is_name = letters.len() == 1
            || self.rest().starts_with('_')
            || (self.is_math && !CONNECTIVES.contains(&letters))
            || (self.braces.contains(&true) && !self.is_math);
        if self.take(".e.") || self.take(". e.") {
            self.push(Lexeme::Word("ie".into()));
        } else if letters == "e" && self.take(".g.") {
            self.push(Lexeme::Word("eg".into()));
        } else if is_name {
            self.push(Lexeme::Name(letters.into()));
        } else {
            let word = letters.to_lowercase();
            let (word, second) = match word.as_str() {
                "cannot" => ("can", Some("not")),
                "can" if self.take("'t") || self.take("’t") => ("can", Some("not")),
                _ if self.take("'t") || self.take("’t") => {
                    (word.trim_end_matches('n'), Some("not"))
                }
                "it" if self.take("'s") || self.take("’s") => ("it", Some("is")),
                word => (word, None),
            };
            let _ = self.take("'s") || self.take("’s");
            [word].into_iter().chain(second).for_each(|word| self.push(Lexeme::Word(word.into())));
        }
    }

    /// MathJax copies a_i as two italic letters.
    fn italics(&mut self, letter: char) {
        let is_subscript = !self.is_spaced
            && matches!(self.tokens.last(), Some(Token { lexeme: Lexeme::Name(_), .. }));
        if is_subscript {
            self.push(Lexeme::Symbol("_"));
        }
        self.push(Lexeme::Name(letter.into()));
    }
}

fn starts_with_word(text: &str) -> bool {
    text.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2
}

/// Outside formulas, `a` is an article if a noun or an adjective follows it.
fn find_articles(tokens: &mut [Token], text: &str) {
    let verbs = ["and", "or", "is", "are", "has", "of", "consists", "contains", "does", "in", "to"];
    let is_marked = text.contains('$');
    let mut dollars = 0;
    let mut counted = 0;
    for index in 0..tokens.len().saturating_sub(1) {
        let start = tokens[index].bytes.start.max(counted);
        dollars += text[counted..start].matches('$').count();
        counted = start;
        let next = &tokens[index + 1];
        let is_before_noun = match &next.lexeme {
            Lexeme::Word(word) => !verbs.contains(&word.as_str()),
            Lexeme::Symbol(_) => false,
            _ => is_marked,
        };
        let is_prose = dollars % 2 == 0 && !tokens[index].is_glued && !next.is_glued;
        if is_prose && is_before_noun && matches!(&text[tokens[index].bytes.clone()], "a" | "A") {
            tokens[index].lexeme = Lexeme::Word("a".into());
        }
    }
}
