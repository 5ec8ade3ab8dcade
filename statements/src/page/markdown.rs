//! Turns Markdown with LaTeX into HTML, leaving the formulas as they are written.

use pulldown_cmark::{Parser, html::push_html};

pub fn is_markdown(text: &str) -> bool {
    text.lines().any(|line| {
        let title = line.trim_start_matches('#');
        let is_heading = title.len() < line.len()
            && title.strip_prefix(' ').is_some_and(|title| title.starts_with(char::is_alphabetic));
        is_heading || line.starts_with("```") || line.starts_with("**Input")
    })
}

pub fn to_html(text: &str) -> String {
    let mut protected = String::with_capacity(text.len());
    let (mut is_fenced, mut is_math) = (false, false);
    for line in text.lines() {
        is_fenced ^= line.trim_start().starts_with("```");
        is_math &= !line.trim().is_empty();
        if is_fenced {
            protected.push_str(line);
        } else {
            // Converters leave a nested list's first item on its parent's line.
            protect(&line.replace("-   - ", "\n    - "), &mut is_math, &mut protected);
        }
        protected.push('\n');
    }
    let mut html = String::new();
    push_html(&mut html, Parser::new(&protected));
    // Converters escape these signs in code too, some of them twice.
    for sign in ["lt;", "gt;"] {
        html = html
            .replace(&format!("&amp;amp;{sign}"), &format!("&{sign}"))
            .replace(&format!("&amp;{sign}"), &format!("&{sign}"));
    }
    html
}

/// Spells a formula's punctuation as entities, so that `a_i < b_i` is neither emphasis nor a tag.
/// CommonMark's own rule for formulas misses `$ x $` and everything inside HTML.
fn protect(line: &str, is_math: &mut bool, protected: &mut String) {
    let line = line.replace("\\(", "$").replace("\\)", "$").replace("$$$", "$");
    let mut is_code = false;
    for c in line.chars() {
        is_code ^= c == '`' && !*is_math;
        *is_math ^= c == '$' && !is_code;
        if *is_math && "_*\\<[]`".contains(c) {
            protected.push_str(&format!("&#{};", c as u32));
        } else {
            protected.push(c);
        }
    }
}
