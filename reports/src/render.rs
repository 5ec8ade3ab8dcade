//! Fills the templates. Every value passes through one formatter, which escapes it.

use minijinja::{Environment, UndefinedBehavior, Value, escape_formatter};

use crate::document::Document;
pub use minijinja::Error as RenderError;

const TEMPLATES: [(&str, &str); 4] = [
    ("page.html", include_str!("../templates/page.html")),
    ("parts.html", include_str!("../templates/parts.html")),
    ("style.css", include_str!("../templates/style.css")),
    ("junit.xml", include_str!("../templates/junit.xml")),
];

/// One page that needs no other file and runs no script.
pub fn html(document: &Document) -> Result<String, RenderError> {
    render("page.html", document)
}

pub fn junit(document: &Document) -> Result<String, RenderError> {
    render("junit.xml", document)
}

fn render(template: &str, document: &Document) -> Result<String, RenderError> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.add_filter("seconds", |seconds: f64| format!("{seconds:.3}"));
    environment.set_formatter(|output, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            escape_formatter(output, state, &Value::from(visible(text)))
        }
        _ => escape_formatter(output, state, value),
    });
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    environment.get_template(template)?.render(document)
}

/// Spells out the characters that XML forbids, and those that hide or reorder text.
pub(crate) fn visible(text: &str) -> String {
    let is_hidden = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
