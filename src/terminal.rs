//! Writing for people: results, remarks and progress.

use std::io::{ErrorKind, Write};
use std::sync::LazyLock;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use gainsay_core::text::{harmless, one_line};
use gainsay_harness::context::{Listener, Progress};
use gainsay_harness::fault::Fault;
use gainsay_reports::Document;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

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

/// In colour on a terminal, unless `NO_COLOR` or `TERM` says otherwise.
pub fn render(document: &Document) -> String {
    let has_colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    gainsay_reports::terminal::Terminal { has_colour }.document(document)
}

pub fn print_document(document: &Document) -> Result<(), Fault> {
    emit(render(document).as_bytes())
}

pub fn print_json(value: &impl Serialize) -> Result<(), Fault> {
    emit((serde_json::to_string_pretty(value).map_err(Fault::jury)? + "\n").as_bytes())
}

/// Prints a remark on standard error.
pub fn note(remark: impl std::fmt::Display) {
    // With standard error gone there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{}", harmless(&remark.to_string()));
}

/// A bar on standard error, drawn only on a terminal.
fn progress_bar(length: u64) -> ProgressBar {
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
pub struct Console;

impl Listener for Console {
    fn remark(&self, text: &str) {
        note(text);
    }

    fn task(&self, name: &str, steps: u64) -> Box<dyn Progress> {
        Box::new(Bar(progress_bar(steps).with_prefix(harmless(&one_line(name)))))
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
