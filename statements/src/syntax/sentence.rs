//! Parts a paragraph into sentences, each with its text for quoting.

use super::cursor::Cursor;
use super::lex::{Lexeme, Token, tokens};

/// Longer sentences are cut and end in an unknown symbol. It bounds every search within one.
const MAX_TOKENS: usize = 400;
/// The characters of a sentence that are quoted.
const MAX_QUOTED: usize = 300;

#[derive(Clone, Debug)]
pub struct Sentence {
    pub tokens: Vec<Token>,
    pub quote: String,
}

impl Sentence {
    pub fn all(paragraph: &str) -> Vec<Sentence> {
        let mut tokens = tokens(paragraph, false);
        if !paragraph.contains(['$', '_']) {
            tokens = with_subscripts(tokens);
        }
        let mut depth = 0;
        let is_end = |token: &Token| {
            depth = (depth + i32::from(token.is("(")) - i32::from(token.is(")"))).max(0);
            depth == 0 && token.is(".")
        };
        let sentence = |tokens: &[Token]| {
            let bytes = tokens.first()?.bytes.start..tokens.last()?.bytes.end;
            Some(Sentence::of(tokens.to_vec(), &paragraph[bytes]))
        };
        tokens.split(is_end).filter_map(sentence).collect()
    }

    /// A line of a format, which is a formula even without dollar signs.
    pub fn formula(line: &str) -> Sentence {
        let tokens = tokens(&line.replace(['$', '`'], "\u{200b}"), true);
        Sentence::of(if line.contains(['$', '_']) { tokens } else { with_subscripts(tokens) }, line)
    }

    fn of(mut tokens: Vec<Token>, text: &str) -> Sentence {
        if tokens.len() > MAX_TOKENS {
            tokens.truncate(MAX_TOKENS);
            tokens[MAX_TOKENS - 1].lexeme = Lexeme::Symbol("?");
        }
        let mut quote = text.replace('$', "");
        #[rustfmt::skip]
        let spellings = [
            ("\\left", ""), ("\\right", ""), ("\\displaystyle", ""), ("\\leqslant", "≤"), ("\\leqq", "≤"), ("\\leq", "≤"),
            ("\\le", "≤"), ("\\geq", "≥"), ("\\ge", "≥"), ("\\neq", "≠"), ("\\ne", "≠"), ("\\lt", "<"),
            ("\\gt", ">"), ("\\ldots", "…"), ("\\cdots", "…"), ("\\dots", "…"), ("\\times", "×"),
            ("\\cdot", "·"), ("\\,", " "), ("\\ ", " "),
        ];
        for (command, sign) in spellings {
            quote = quote.replace(command, sign);
        }
        Sentence { tokens, quote: printable(&quote) }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.tokens)
    }

    /// Whether any of these phrases occurs. See [`Cursor::take`].
    pub fn has(&self, phrases: &[&str]) -> bool {
        self.cursor().finds(phrases)
    }
}

/// The text on one line of bounded length, without control characters.
pub fn printable(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// Text without markup has `a1, a2, …, an` and `1 ≤ ai`.
fn with_subscripts(tokens: Vec<Token>) -> Vec<Token> {
    let mut result: Vec<Token> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let glued = |lexeme| Token { lexeme, is_glued: true, is_joined: true, ..token.clone() };
        let before = |back: usize| index.checked_sub(back).map(|index| &tokens[index]);
        let is_in_formula = before(1).is_some_and(|token| token.is("<=|<|>=|>|=|!=|...|∑"))
            || before(2).is_some_and(|token| token.is("..."))
            || tokens.get(index + 1).is_some_and(|token| token.is("<=|<|>=|>|=|!="));
        let follows_name = matches!(result.last(), Some(Token { lexeme: Lexeme::Name(_), .. }));
        match &token.lexeme {
            Lexeme::Number(_) if token.is_glued && follows_name => {
                result.extend([glued(Lexeme::Symbol("_")), token.clone()]);
            }
            Lexeme::Word(word) | Lexeme::Name(word)
                if word.len() == 2
                    && !token.is("if|is|of|or|to|be|as|at|by|it|we|th")
                    && (is_in_formula || (word.ends_with(['i', 'j']) && !token.is("hi"))) =>
            {
                let (base, subscript) = word.split_at(1);
                result.push(Token { lexeme: Lexeme::Name(base.into()), ..token.clone() });
                result.extend([Lexeme::Symbol("_"), Lexeme::Name(subscript.into())].map(glued));
            }
            _ => result.push(token.clone()),
        }
    }
    result
}
