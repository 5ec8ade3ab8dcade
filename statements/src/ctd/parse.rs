//! Parses checktestdata's commands. Their arguments stay tokens, which the spec's parser reads later.

use gainsay_core::scan::{Invalid, quoted};

/// The spec's own limit on nested repeats.
const MAX_NESTING: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// A string keeps its quotes.
    pub text: &'a str,
    pub line: usize,
}

pub struct Command<'a> {
    pub name: Token<'a>,
    pub arguments: Vec<Vec<Token<'a>>>,
    /// What stands before a loop's `END`.
    pub body: Vec<Command<'a>>,
}

impl Token<'_> {
    pub fn error(&self, rule: impl Into<String>) -> Invalid {
        Invalid { line: self.line, column: 1, rule: rule.into() }
    }
}

pub fn commands(text: &str) -> Result<Vec<Command<'_>>, Invalid> {
    let tokens = tokens(text)?;
    let mut rest = &tokens[..];
    let commands = body(&mut rest, 0)?;
    rest.first().map_or(Ok(commands), |end| Err(end.error("this END closes nothing")))
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>, Invalid> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '"' => {
                let mut is_escaped = false;
                let is_end = |c| {
                    let is_end = c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    is_end
                };
                2 + rest[1..]
                    .find(is_end)
                    .ok_or(Token { text: "", line }.error("the closing \" is missing"))?
            }
            _ if first.is_ascii_alphanumeric() => {
                let is_inside = |(at, c): &(usize, char)| {
                    let is_exponent =
                        *c == '-' && first.is_ascii_digit() && rest[..*at].ends_with(['e', 'E']);
                    c.is_ascii_alphanumeric() || *c == '.' || is_exponent
                };
                rest.char_indices().take_while(is_inside).count()
            }
            _ if ["<=", ">=", "==", "!=", "&&", "||"].iter().any(|pair| rest.starts_with(pair)) => {
                2
            }
            _ => first.len_utf8(),
        };
        let text;
        (text, rest) = rest.split_at(length);
        if first != '#' && !first.is_whitespace() {
            tokens.push(Token { text, line });
        }
        line += text.matches('\n').count();
    }
    Ok(tokens)
}

fn body<'a>(rest: &mut &[Token<'a>], depth: usize) -> Result<Vec<Command<'a>>, Invalid> {
    let mut commands = Vec::new();
    while let Some(&name) = rest.first().filter(|token| token.text != "END") {
        *rest = &rest[1..];
        if !name.text.bytes().all(|c| c.is_ascii_uppercase()) {
            return Err(
                name.error(format!("expected a command, found {}", quoted(name.text.as_bytes())))
            );
        }
        let mut command = Command { name, arguments: arguments(rest)?, body: Vec::new() };
        if ["REP", "REPI", "WHILE", "WHILEI", "IF"].contains(&name.text) {
            if depth == MAX_NESTING {
                return Err(name.error(format!("loops nest at most {MAX_NESTING} deep")));
            }
            command.body = body(rest, depth + 1)?;
            rest.split_off_first().ok_or(name.error(format!("this {} has no END", name.text)))?;
        }
        commands.push(command);
    }
    Ok(commands)
}

fn arguments<'a>(rest: &mut &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>, Invalid> {
    let Some(&opening) = rest.first().filter(|token| token.text == "(") else {
        return Ok(Vec::new());
    };
    let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
    for (index, &token) in rest.iter().enumerate().skip(1) {
        match token.text {
            "," | ")" if depth == 0 => arguments.push(std::mem::take(&mut argument)),
            _ => argument.push(token),
        }
        depth +=
            i32::from(matches!(token.text, "(" | "[")) - i32::from(matches!(token.text, ")" | "]"));
        if depth < 0 {
            *rest = &rest[index + 1..];
            return Ok(arguments);
        }
    }
    Err(opening.error("the closing ) is missing"))
}
