//! Makes a checked build stop at a `printf` or `scanf` whose format doesn't match its arguments.
//!
//! No sanitizer sees this, but the compiler does. Stopping only when the call is reached keeps code
//! that never runs out of the report.

use std::ops::Range;

use crate::diagnostics::warnings::Warning;
use crate::source::Source;
use crate::source::tokens::{Token, arguments, edited, tokens};

/// GCC counts columns as a terminal shows them.
const TAB: usize = 8;

pub fn add_traps(source: &mut Source, warnings: &[Warning]) {
    for name in source.files.keys().cloned().collect::<Vec<_>>() {
        let is_here = |warning: &&Warning| {
            warning.is_mismatch() && warning.line.file == source.shown_name(&name)
        };
        let here: Vec<_> = warnings.iter().filter(is_here).collect();
        if !here.is_empty() {
            let text = source.text(&name);
            let tokens = tokens(&text);
            let traps = here.into_iter().filter_map(|warning| trap(&text, &tokens, warning));
            let trapped = edited(&text, traps.collect());
            source.files.insert(name, trapped.into_bytes());
        }
    }
}

/// Replaces the function's name with an expression that first reports, as the sanitizers would.
fn trap(text: &str, tokens: &[Token], warning: &Warning) -> Option<(Range<usize>, String)> {
    let place = offset(text, warning.line.number, warning.mismatch?)?;
    let name = tokens.iter().rposition(|token| {
        token.start <= place && (token.text.ends_with("printf") || token.text.ends_with("scanf"))
    })?;
    arguments(tokens, name)?.last().filter(|last| tokens[last.end].start >= place)?;
    let qualifiers =
        tokens[..name].windows(3).last().filter(|three| three[0].text == "std").map_or(0, |_| 3);
    let range = tokens[name - qualifiers].start..tokens[name].range().end;
    let report = format!("{:?}", format!(": runtime error: {}\n", warning.message));
    let place = format!("\"\\n\" __FILE__ \":{}\"", warning.line.number);
    let callee = &text[range.clone()];
    Some((range, format!("(fputs({place} {report}, stderr), __builtin_abort(), {callee})")))
}

fn offset(text: &str, line: usize, column: usize) -> Option<usize> {
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let mut width = 0;
    let reaches = |&(_, letter): &(usize, char)| {
        width += if letter == '\t' { TAB - width % TAB } else { 1 };
        width >= column || letter == '\n'
    };
    text[start..].char_indices().find(reaches).map(|(at, _)| start + at)
}
