//! The words and formulas of a statement's sentences.

mod cursor;
mod formula;
mod lex;
mod sentence;
mod spellings;
mod term;

pub use self::cursor::Cursor;
pub use self::lex::{Lexeme, Token};
pub use self::sentence::{Sentence, printable};
pub use self::term::{Condition, Relation, Term};
