//! Fills the templates. Every value passes through one formatter, which escapes it.

use gainsay_core::text::harmless;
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
            escape_formatter(output, state, &Value::from(harmless(text)))
        }
        _ => escape_formatter(output, state, value),
    });
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    environment.get_template(template)?.render(document)
}
