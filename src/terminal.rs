//! Writing for people: users' text made harmless, excerpts, numbers and progress.

use std::io::{ErrorKind, Write};
use std::sync::LazyLock;
use std::time::Duration;

pub use gainsay_core::text::{counted, number};
use gainsay_harness::context::{Listener, Progress};
use gainsay_harness::fault::Fault;
use indicatif::{ProgressBar, ProgressStyle};

const EXCERPT_LINES: usize = 40;
const EXCERPT_WIDTH: usize = 200;

/// Text in which nothing can steer a terminal. Line feeds and tabs stay.
pub fn harmless(text: &str) -> String {
    let steers = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || c.is_control() && c != '\n' && c != '\t'
    };
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// A name that can't pass for several lines or columns of a report.
pub fn one_line(name: &str) -> String {
    name.replace('\n', "\\n").replace('\t', "\\t")
}

/// Writes exactly these bytes to standard output. A reader that has left is no error.
pub fn emit(bytes: &[u8]) -> Result<(), Fault> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Fault::jury(format!("can't write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a report, which may hold users' text.
pub fn print(report: &str) -> Result<(), Fault> {
    emit(harmless(report).as_bytes())
}

pub fn print_json(value: &serde_json::Value) -> Result<(), Fault> {
    emit(format!("{value:#}\n").as_bytes())
}

/// Prints a remark on standard error.
pub fn note(remark: impl std::fmt::Display) {
    // With standard error gone there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{}", harmless(&remark.to_string()));
}

/// A fault, with the input that caused it.
pub fn describe_fault(fault: &Fault) -> String {
    match fault {
        Fault::Jury { message, input: Some(input) } => {
            format!("{message}\n{}", block("input", input).trim_end())
        }
        _ => fault.to_string(),
    }
}

/// The beginning of a text, indented under a title.
pub fn block(title: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("  {title}: (nothing)\n");
    }
    let mut block = format!("  {title}:\n");
    for line in text.lines().take(EXCERPT_LINES) {
        let cut = line.char_indices().nth(EXCERPT_WIDTH).map(|(at, _)| &line[..at]);
        block += &cut.map_or_else(|| format!("    {line}\n"), |cut| format!("    {cut} ...\n"));
    }
    match text.lines().count().saturating_sub(EXCERPT_LINES) {
        0 => block,
        more => block + &format!("    ... {}\n", counted(more as u64, "more line")),
    }
}

/// A whole text, indented.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_string() + "\n").collect()
}

/// A command that a shell reads back as these words.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = words.into_iter().map(|word| shlex::try_quote(word).unwrap_or(word.into()));
    quoted.collect::<Vec<_>>().join(" ")
}

/// A bar on standard error, drawn only on a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    static STYLE: LazyLock<ProgressStyle> = LazyLock::new(|| {
        let style = ProgressStyle::with_template("{prefix} [{bar:24}] {elapsed} {wide_msg}");
        style.expect("the template is valid").progress_chars("=> ")
    });
    let bar = ProgressBar::new(length).with_style(STYLE.clone());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

/// Shows libraries' remarks and progress on standard error.
pub struct Terminal;

impl Listener for Terminal {
    fn remark(&self, text: &str) {
        note(text);
    }

    fn task(&self, name: &str, steps: u64) -> Box<dyn Progress> {
        Box::new(Bar(progress_bar(steps).with_prefix(name.to_string())))
    }
}

struct Bar(ProgressBar);

impl Progress for Bar {
    fn advance(&self) {
        self.0.inc(1);
    }

    fn describe(&self, text: &str) {
        self.0.set_message(harmless(&one_line(text)));
    }
}
