//! Reads the LaTeX of ICPC packages and of Polygon.

use super::block::Block;

/// Commands that open a section, as olymp.sty and the BAPC's class have them.
const SECTIONS: [(&str, &str); 7] = [
    ("InputFile", "Input"),
    ("OutputFile", "Output"),
    ("Interaction", "Interaction"),
    ("Examples", "Examples"),
    ("Example", "Examples"),
    ("Note", "Notes"),
    ("Scoring", "Scoring"),
];

pub fn is_latex(text: &str) -> bool {
    let marks = ["\\section", "\\subsection", "\\InputFile", "\\begin{Input}", "\\problemname"];
    text.lines().any(|line| marks.iter().any(|mark| line.trim_start().starts_with(mark)))
}

pub fn blocks(text: &str) -> Vec<Block> {
    let text = text.replace("``", "\"").replace("''", "\"").replace("<<", "\"").replace(">>", "\"");
    let mut reader = Reader { rest: &text, ..Reader::default() };
    while let Some(c) = reader.rest.chars().next() {
        reader.rest = &reader.rest[c.len_utf8()..];
        match c {
            '%' => reader.rest = reader.rest.split_once('\n').map_or("", |(_, rest)| rest),
            '\n' if reader.rest.trim_start_matches([' ', '\t']).starts_with('\n') => reader.flush(),
            '\n' | '~' => reader.text.push(' '),
            '`' => reader.text.push('\''),
            '\\' => reader.command(),
            '{' | '}' if !reader.is_math => {}
            _ => {
                reader.is_math ^= c == '$';
                reader.text.push(c);
            }
        }
    }
    reader.flush();
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    text: String,
    is_math: bool,
    depth: usize,
    blocks: Vec<Block>,
}

impl<'a> Reader<'a> {
    fn command(&mut self) {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length = letters.max(self.rest.chars().next().map_or(0, char::len_utf8));
        let name;
        (name, self.rest) = self.rest.split_at(length);
        match name {
            "(" | ")" | "[" | "]" => {
                self.is_math ^= true;
                self.text.push('$');
            }
            _ if self.is_math => self.text.extend(["\\", name]),
            "section" | "subsection" | "problemname" => {
                self.rest = self.rest.trim_start_matches('*');
                let title = self.argument();
                self.heading(title);
            }
            "begin" | "end" => self.environment(name == "begin"),
            "item" => self.flush(),
            "texttt" | "t" => {
                let code = self.argument().replace(['\\', '{', '}'], "");
                self.text.extend(["`", &code, "`"]);
            }
            "verb" => {
                let mark = self.rest.chars().next().unwrap_or('|');
                let mut parts = self.rest.splitn(3, mark).skip(1);
                self.text.extend(["`", parts.next().unwrap_or(""), "`"]);
                self.rest = parts.next().unwrap_or("");
            }
            "exmp" => {
                for title in ["Sample Input", "Sample Output"] {
                    let text = self.argument();
                    self.heading(title);
                    self.blocks.push(Block::Verbatim(text.into()));
                }
            }
            "illustration" | "includegraphics" | "label" | "caption" | "footnote" => {
                while self.rest.starts_with('{') {
                    self.argument();
                }
            }
            "ldots" | "dots" => self.text.push('…'),
            "%" | "&" | "#" | "_" => self.text.push_str(name),
            _ => match SECTIONS.iter().find(|section| section.0 == name) {
                Some((_, title)) => self.heading(title),
                None => self.text.push(' '),
            },
        }
    }

    fn environment(&mut self, is_start: bool) {
        self.flush();
        match self.argument() {
            "itemize" | "enumerate" if is_start => self.depth += 1,
            "itemize" | "enumerate" => self.depth = self.depth.saturating_sub(1),
            "problem" if is_start => {
                let [_, _, _, time, memory] = [(); 5].map(|()| self.argument());
                let limits = format!("Time limit: {time}. Memory limit: {memory}.");
                self.blocks.push(Block::Paragraph(limits));
            }
            "verbatim" if is_start => {
                let text;
                (text, self.rest) = self.rest.split_once("\\end{verbatim}").unwrap_or(("", ""));
                self.blocks.push(Block::Verbatim(text.into()));
            }
            title @ ("Input" | "Output" | "Interaction") if is_start => self.heading(title),
            _ => {}
        }
    }

    /// The text in the braces that come next, if any do.
    fn argument(&mut self) -> &'a str {
        let Some(inside) = self.rest.trim_start().strip_prefix('{') else { return "" };
        let mut depth = 1;
        let end = inside.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        });
        self.rest = end.map_or("", |end| &inside[end + 1..]);
        &inside[..end.unwrap_or(0)]
    }

    fn heading(&mut self, title: &str) {
        self.flush();
        self.blocks.push(Block::Heading(title.into()));
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text).trim().replace("---", "—").replace(" -- ", " — ");
        self.is_math = false;
        if !text.is_empty() {
            let depth = self.depth;
            self.blocks.push(if depth > 0 {
                Block::Item(depth, text)
            } else {
                Block::Paragraph(text)
            });
        }
    }
}
