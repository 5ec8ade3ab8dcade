//! Translates a checktestdata program into a spec. What it can't translate exactly, it refuses.

mod parse;

use gainsay_core::scan::Invalid;
use gainsay_spec::{MAX_SPEC_BYTES, Spec};

use self::parse::{Command, Token};

/// `FLOAT` allows any number of decimals, and a spec must name one. Statements rarely allow more.
const FLOAT_DECIMALS: &str = "6";

/// The text of a spec that means the same. An error's line is the program's.
pub fn from_checktestdata(program: &str) -> Result<String, Invalid> {
    if program.len() > MAX_SPEC_BYTES {
        let rule = format!("a checktestdata program has at most {MAX_SPEC_BYTES} bytes");
        return Err(Invalid::at(program.as_bytes(), MAX_SPEC_BYTES, rule));
    }
    let mut writer = Writer::default();
    writer.commands(&parse::commands(program)?)?;
    writer.end_line();
    let text: String = writer.rows.iter().map(|row| format!("{}\n", row.0)).collect();
    Spec::parse(&text).map_err(|invalid| {
        let (row, line) =
            writer.rows.get(invalid.line.saturating_sub(1)).cloned().unwrap_or((String::new(), 1));
        Invalid { line, column: 1, rule: format!("as the spec `{}`: {}", row.trim(), invalid.rule) }
    })?;
    Ok(text)
}

#[derive(Default)]
struct Writer<'a> {
    /// The spec's lines, each with the program's line that it came from.
    rows: Vec<(String, usize)>,
    line: usize,
    /// The fields and constraints of the input's line so far.
    fields: String,
    clauses: Vec<String>,
    /// The counter of each open repeat, if it has one.
    repeats: Vec<Option<&'a str>>,
    /// The counter and the extent of the list that is being read.
    list: Option<(Option<&'a str>, String)>,
    counters: Vec<&'a str>,
    unnamed: usize,
}

impl<'a> Writer<'a> {
    fn commands(&mut self, commands: &[Command<'a>]) -> Result<(), Invalid> {
        commands.iter().try_for_each(|command| {
            self.line = command.name.line;
            let refusal = format!(
                "a spec can't say this {}: pass the file as --validator instead",
                command.name.text
            );
            self.command(command)?.ok_or(command.name.error(refusal))
        })
    }

    /// `None` if the command has no equal in a spec.
    fn command(&mut self, command: &Command<'a>) -> Result<Option<()>, Invalid> {
        let arguments: Vec<&[Token]> = command.arguments.iter().map(Vec::as_slice).collect();
        Ok(match (command.name.text, &arguments[..]) {
            ("REP", [count, separator @ ..]) => {
                return self.repeat(None, count, separator, command);
            }
            ("REPI", [[counter], count, separator @ ..]) => {
                return self.repeat(Some(counter.text), count, separator, command);
            }
            ("SPACE", []) => {
                self.fields.push(' ');
                Some(())
            }
            ("NEWLINE", []) if !self.fields.is_empty() => {
                self.end_line();
                Some(())
            }
            ("EOF", []) | ("UNSET", _) => Some(()),
            ("INT", [low, high, name @ ..]) => self.number(low, high, name.first(), None),
            ("FLOAT", [low, high, name @ ..])
                if name
                    .get(1)
                    .is_none_or(|option| option.first().is_some_and(|o| o.text == "FIXED")) =>
            {
                self.number(low, high, name.first(), Some(format!("up to {FLOAT_DECIMALS}")))
            }
            ("FLOATP", [low, high, [least], [most], name @ ..])
                if ["0", most.text].contains(&least.text) =>
            {
                let limit = if least.text == most.text { "" } else { "up to " };
                self.number(low, high, name.first(), Some(format!("{limit}{}", most.text)))
            }
            ("STRING", [[text]]) if text.text.starts_with('"') && !text.text.contains('\\') => {
                let words: Vec<String> = text
                    .text
                    .trim_matches('"')
                    .split(' ')
                    .map(|word| if word.is_empty() { String::new() } else { format!("\"{word}\"") })
                    .collect();
                self.fields += &words.join(" ");
                Some(())
            }
            ("REGEX", [[pattern], name @ ..]) => self.regex(pattern.text, name.first()),
            ("ASSERT", [condition]) => self.condition(condition).map(|text| self.constrain(text)),
            ("SET", assignments) => {
                assignments.iter().try_for_each(|assignment| self.set(assignment))
            }
            _ => None,
        })
    }

    fn repeat(
        &mut self,
        counter: Option<&'a str>,
        count: &[Token],
        separator: &[&[Token]],
        command: &Command<'a>,
    ) -> Result<Option<()>, Invalid> {
        let Some(count) = self.formula(count).filter(|_| self.list.is_none()) else {
            return Ok(None);
        };
        let extent = if counter.is_some() { format!("0..{count}-1") } else { count };
        let separator = separator.first().and_then(|tokens| tokens.first()).map(|token| token.text);
        let mut body = &command.body[..];
        // A list has a space between its elements, or before each.
        let is_led_by_space = body.first().is_some_and(|first| first.name.text == "SPACE");
        if separator == Some("SPACE") || (separator.is_none() && is_led_by_space) {
            if is_led_by_space {
                self.fields.push(' ');
                body = &body[1..];
            }
            let reads =
                body.iter().filter(|command| !["ASSERT", "UNSET"].contains(&command.name.text));
            if reads.count() != 1 {
                return Ok(None);
            }
            self.list = Some((counter, extent));
            self.commands(body)?;
            self.list = None;
            return Ok(Some(()));
        } else if !self.fields.is_empty() || separator.is_some_and(|text| text != "NEWLINE") {
            return Ok(None);
        }
        self.row(
            counter
                .map_or(format!("repeat {extent}"), |counter| format!("for {counter} in {extent}")),
        );
        self.repeats.push(counter);
        self.commands(body)?;
        let is_open = !self.fields.is_empty();
        self.end_line();
        self.repeats.pop();
        // The NEWLINE after the loop ends its last line.
        if is_open {
            self.fields.push(' ');
        }
        Ok((is_open == separator.is_some()).then_some(()))
    }

    /// Adds a field, and returns its name.
    fn field(&mut self, variable: Option<&&[Token]>, length: Option<&str>) -> Option<String> {
        let name = match variable {
            Some([name, subscripts @ ..]) => {
                let counters =
                    self.repeats.iter().chain(self.list.as_ref().map(|list| &list.0)).flatten();
                let is_counter = |token: &Token| {
                    ["[", ",", "]"].contains(&token.text)
                        || counters.clone().any(|counter| *counter == token.text)
                };
                subscripts.iter().all(is_counter).then(|| name.text.to_string())?
            }
            _ => {
                self.unnamed += 1;
                format!("X{}", self.unnamed)
            }
        };
        if self.fields.ends_with(|c| c != ' ' && c != '"') {
            self.fields.push('~');
        }
        self.fields += &name;
        for extent in self.list.iter().map(|list| list.1.as_str()).chain(length) {
            self.fields += &format!("[{extent}]");
        }
        Some(name)
    }

    fn number(
        &mut self,
        low: &[Token],
        high: &[Token],
        variable: Option<&&[Token]>,
        decimals: Option<String>,
    ) -> Option<()> {
        let name = self.field(variable, None)?;
        self.clauses.extend(decimals.map(|decimals| format!("{name} has {decimals} decimals")));
        self.clauses.push(format!("{} <= {name} <= {}", self.formula(low)?, self.formula(high)?));
        Some(())
    }

    /// Words parted by `|`, or one class of characters and how many of them.
    fn regex(&mut self, pattern: &str, variable: Option<&&[Token]>) -> Option<()> {
        let pattern = pattern.strip_prefix('"')?.strip_suffix('"')?;
        let words =
            pattern.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(pattern);
        if words.chars().all(|c| c.is_ascii_alphanumeric() || c == '|') {
            let name = self.field(variable, None)?;
            self.clauses.push(format!("{name} in {{{}}}", words.replace('|', ", ")));
            return Some(());
        }
        let (class, count) =
            pattern.strip_prefix('[')?.split_once(']').filter(|_| self.list.is_none())?;
        let is_plain = !class.starts_with('^') && !class.contains(['\\', '[', ',', ' ']);
        let count =
            count.strip_prefix('{').and_then(|count| count.strip_suffix('}')).unwrap_or(count);
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let (length, range) = match count.split_once(',') {
            _ if !is_plain => return None,
            Some((least, most)) if is_number(least) && is_number(most) => {
                (None, Some((least, most)))
            }
            None if count.is_empty() => (Some("1"), None),
            None if count == "+" => (None, None),
            None if is_number(count) => (Some(count), None),
            _ => return None,
        };
        let name = self.field(variable, length)?;
        self.clauses.push(format!("{name} in [{class}]"));
        self.clauses.extend(range.map(|(least, most)| format!("{least} <= |{name}| <= {most}")));
        Some(())
    }

    /// The first assignment declares a counter, and later ones change it after the last line.
    fn set(&mut self, assignment: &[Token<'a>]) -> Option<()> {
        let [name, Token { text: "=", .. }, value @ ..] = assignment else { return None };
        let value = self.formula(value).filter(|_| self.fields.trim().is_empty())?;
        if !self.counters.contains(&name.text) {
            self.counters.push(name.text);
            self.row(format!("let {} = {value}", name.text));
            return Some(());
        }
        let indent = "  ".repeat(self.repeats.len());
        let (row, _) = self.rows.last_mut().filter(|row| {
            row.0.contains(':')
                && row.0.strip_prefix(&indent).is_some_and(|row| !row.starts_with(' '))
        })?;
        *row += &format!("; {0} += {value} - {0}", name.text);
        Some(())
    }

    fn condition(&self, tokens: &[Token]) -> Option<String> {
        let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        match texts[..] {
            ["UNIQUE", "(", ref names @ .., ")"] if !names.contains(&"(") => {
                Some(format!("distinct({})", names.concat()))
            }
            ["INARRAY", "(", .., ",", list, ")"] => {
                Some(format!("{} in {list}", self.formula(&tokens[2..tokens.len() - 3])?))
            }
            _ => self.formula(tokens),
        }
    }

    fn formula(&self, tokens: &[Token]) -> Option<String> {
        let position = if self.repeats.is_empty() { "i" } else { "j" };
        let word = |token: &Token| {
            Some(match token.text {
                "STRLEN" => "len".into(),
                "&&" => " and ".into(),
                "||" => " or ".into(),
                "==" => " = ".into(),
                sign @ ("<" | "<=" | ">" | ">=" | "!=") => format!(" {sign} "),
                text if self.list.as_ref().is_some_and(|list| list.0 == Some(text)) => {
                    position.into()
                }
                text if text.starts_with(|c: char| c.is_ascii_uppercase())
                    || text.contains(['\\', '\n']) =>
                {
                    return None;
                }
                text => text.to_string(),
            })
        };
        tokens.iter().map(word).collect::<Option<String>>().filter(|text| !text.is_empty())
    }

    fn constrain(&mut self, text: String) {
        if self.fields.trim().is_empty() { self.row(text) } else { self.clauses.push(text) }
    }

    fn end_line(&mut self) {
        let (fields, clauses) =
            (std::mem::take(&mut self.fields), std::mem::take(&mut self.clauses));
        if !fields.trim().is_empty() {
            self.row(format!("{}: {}", fields.trim(), clauses.join("; ")));
        }
    }

    fn row(&mut self, text: String) {
        self.rows.push(("  ".repeat(self.repeats.len()) + &text, self.line));
    }
}
