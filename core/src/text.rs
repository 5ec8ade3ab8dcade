//! Users' files as text, and numbers as people read them.

/// About a screenful.
const EXCERPT_LINES: usize = 40;
const EXCERPT_WIDTH: usize = 200;

/// Decodes a file as editors save it: UTF-8, or what its byte-order mark says, with LF or CRLF.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

/// `1,234,567`.
pub fn number(value: u64) -> String {
    let digits = value.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 case`, `2,000 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// Spells out the characters that steer a terminal, hide or reorder text, or that XML forbids.
pub fn harmless(text: &str) -> String {
    let steers = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if steers(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown
}

/// A name that can't pass for several lines or columns of a report.
pub fn one_line(name: &str) -> String {
    name.replace('\n', "\\n").replace('\t', "\\t")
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

/// A path as a word of a command, where a leading dash would make a flag of it.
pub fn path_argument(path: &std::path::Path) -> String {
    match path.display().to_string() {
        text if text.starts_with('-') => format!("./{text}"),
        text => text,
    }
}
