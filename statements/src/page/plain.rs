//! Reads text that was typed, or copied from a browser.

use super::block::{Block, Section};

/// KaTeX ends a subscript or a fraction with this, on a line of its own.
const ZERO_WIDTH_SPACE: &str = "\u{200b}";

pub fn blocks(text: &str) -> Vec<Block> {
    let is_copied = text.contains(['≤', '\u{200b}']);
    let lines: Vec<&str> = text.lines().collect();
    let mut blocks = Vec::new();
    let (mut section, mut has_output) = (Section::Story, false);
    let mut rest = &lines[..];
    let (mut may_continue, mut gap) = (false, usize::MAX);
    while let Some(first) = rest.first() {
        if let Some(named) = Section::named(first) {
            blocks.push(Block::Heading(first.to_string()));
            let is_sample = matches!(named, Section::SampleInput | Section::SampleOutput)
                || (has_output && matches!(named, Section::Input | Section::Output));
            has_output |= named == Section::Output;
            (section, may_continue, rest) = (named, false, &rest[1..]);
            if is_sample {
                blocks.push(Block::Verbatim(sample(&mut rest, &mut gap)));
            }
            continue;
        }
        let line = if is_copied { unstacked(&mut rest) } else { take(&mut rest).to_string() };
        let item =
            ["- ", "* ", "• "].iter().find_map(|bullet| line.trim_start().strip_prefix(bullet));
        // MathJax breaks the line after each formula, and typists where the line is full.
        let is_tail = line.starts_with([' ', ')', ',', '.', '-']) || starts_with_word(&line);
        match (blocks.last_mut(), item) {
            _ if line.trim().is_empty() => {}
            (_, Some(item)) => blocks.push(Block::Item(1, item.into())),
            (Some(Block::Paragraph(text) | Block::Item(_, text)), _)
                if may_continue && (is_tail || is_unfinished(text)) =>
            {
                text.extend([if is_copied && !starts_with_word(&line) { "" } else { " " }, &line]);
            }
            _ if section == Section::Constraints => blocks.push(Block::Item(1, line.clone())),
            _ => blocks.push(Block::Paragraph(line.clone())),
        }
        may_continue = !line.trim().is_empty()
            && matches!(blocks.last(), Some(Block::Paragraph(text) | Block::Item(_, text))
                if is_prose(text) && !text.trim_end().ends_with([':', '.']));
    }
    if is_copied && !text.contains(['^', '$']) && !text.contains(ZERO_WIDTH_SPACE) {
        for block in &mut blocks {
            if let Block::Paragraph(text) | Block::Item(_, text) = block {
                *text = with_powers(text);
            }
        }
    }
    blocks
}

fn take<'a>(rest: &mut &[&'a str]) -> &'a str {
    rest.split_off_first().copied().unwrap_or_default()
}

fn starts_with_word(line: &str) -> bool {
    line.bytes().take(2).filter(u8::is_ascii_lowercase).count() == 2
}

fn is_prose(line: &str) -> bool {
    line.split(' ').filter(|word| word.len() > 2 && starts_with_word(word)).nth(1).is_some()
}

/// Whether a line of prose ends where no sentence can.
fn is_unfinished(text: &str) -> bool {
    let endings =
        [",", "(", "≤", "<=", " the", " of", " and", " integer", " integers", " contains"];
    endings.iter().any(|ending| text.trim_end().ends_with(ending))
}

/// The lines up to the next blank one or heading, without the label of a button.
/// `gap` is how many lines stood between the last sample and its heading.
fn sample(rest: &mut &[&str], gap: &mut usize) -> String {
    let before = rest.len();
    while rest.first().is_some_and(|line| matches!(line.trim(), "" | "Copy")) {
        take(rest);
    }
    // After a wider gap, prose is the explanation of an empty answer.
    let is_wider = before - rest.len() > *gap;
    if is_wider && rest.first().is_some_and(|line| is_prose(line)) {
        return String::new();
    }
    *gap = before - rest.len();
    let is_inside = |line: &&&str| !line.trim().is_empty() && Section::named(line).is_none();
    let lines;
    (lines, *rest) = rest.split_at(rest.iter().take_while(is_inside).count());
    lines.join("\n")
}

/// Joins what KaTeX spreads over several lines: subscripts, powers, fractions and sums' limits.
fn unstacked(rest: &mut &[&str]) -> String {
    let mut line = take(rest).to_string();
    while line.ends_with(' ') && !line.trim_end().ends_with(['.', ':']) {
        let (script, tail, taken) = match **rest {
            [low, ZERO_WIDTH_SPACE, tail, ..] => (format!("_{{{low}}}"), tail, 3),
            [low, high, ZERO_WIDTH_SPACE, tail, ..] if line.ends_with("∑ ") => {
                (format!("_{{{low}}}^{{{high}}}"), tail, 4)
            }
            [low, high, ZERO_WIDTH_SPACE, tail, ..] if !high.starts_with(' ') => {
                (format!("(({high})/({low}))"), tail, 4)
            }
            [high, tail, ..] if tail.starts_with(' ') && !high.trim().is_empty() => {
                (format!("^{{{high}}}"), tail, 2)
            }
            _ => break,
        };
        line.pop();
        line.extend([&script, tail.strip_prefix(' ').unwrap_or(tail)]);
        *rest = &rest[taken..];
    }
    line
}

/// MathJax copies 10^5 as 105. A number that may be a power of 2 gets a mark that no rule knows,
/// so that its sentence is quoted and not misread.
fn with_powers(text: &str) -> String {
    let mut result = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let end = start + rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        result.push_str(&rest[..start]);
        let digits = &rest[start..end];
        match digits.parse() {
            Ok(103..=109 | 1010..=1018) => result.extend(["10^", &digits[2..]]),
            Ok(215..=220 | 228..=232 | 260..=264) => result.extend([digits, "(?)"]),
            _ => result.push_str(digits),
        }
        rest = &rest[end..];
    }
    result + rest
}
