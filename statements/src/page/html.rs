//! Reads a saved page, before or after KaTeX or MathJax has drawn its formulas.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::block::{Block, Section};

/// Deeper elements are read as if they had no tags. Real pages nest a few dozen deep.
const MAX_DEPTH: usize = 512;

/// What an element does to its contents.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Inline,
    Hidden,
    /// A formula's source, inside the hidden drawing of it.
    Source,
    Math,
    Code,
    Script(&'static str),
    Paragraph,
    Heading,
    List,
    Item,
    Pre,
    /// Markdown's way to write a format: each paragraph is a line.
    Quote,
}

pub fn is_html(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with('<') && start.contains("</")
}

pub fn blocks(text: &str) -> Vec<Block> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader { has_english: text.contains("lang-en"), ..Reader::default() };
    for token in Tokenizer::new_with_emitter(text, emitter).flatten() {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&tag.name),
            Token::String(text) => reader.write(&String::from_utf8_lossy(&text.value)),
            _ => {}
        }
    }
    reader.flush();
    reader.blocks
}

#[derive(Default)]
struct Reader {
    has_english: bool,
    open: Vec<(Vec<u8>, Role)>,
    text: String,
    blocks: Vec<Block>,
}

impl Reader {
    fn start(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            let value = tag.attributes.get(name.as_bytes());
            value.map(|value| String::from_utf8_lossy(&value.value)).unwrap_or_default()
        };
        let classes = attribute("class");
        let has = |wanted: &[&str]| classes.split(' ').any(|class| wanted.contains(&class));
        let role = match &tag.name[..] {
            b"br" => return self.break_line(),
            // No rule knows this command, so the sentence counts as not understood.
            b"img" if has(&["tex-formula"]) => return self.write("$\\picture$"),
            b"img" | b"hr" | b"meta" | b"link" | b"input" => return,
            b"annotation" => Role::Source,
            b"script" if attribute("type").starts_with("math/tex") => Role::Source,
            b"script" | b"style" | b"title" | b"nav" | b"button" | b"select" | b"textarea"
            | b"math" | b"mjx-container" => Role::Hidden,
            _ if self.has_english && has(&["lang-ja"]) => Role::Hidden,
            _ if has(&["katex-html", "btn-copy", "div-btn-copy", "input-output-copier"])
                || classes.starts_with("MathJax") =>
            {
                Role::Hidden
            }
            b"var" => Role::Math,
            _ if has(&["tex-span"]) => Role::Math,
            b"code" | b"tt" | b"samp" | b"kbd" => Role::Code,
            _ if has(&["tex-font-style-tt"]) => Role::Code,
            b"sub" => Role::Script("_{"),
            b"sup" => Role::Script("^{"),
            b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" => Role::Heading,
            b"ul" | b"ol" => Role::List,
            b"li" => Role::Item,
            b"pre" => Role::Pre,
            b"blockquote" => Role::Quote,
            b"p" | b"div" | b"section" | b"tr" | b"td" | b"th" | b"details" | b"summary" => {
                Role::Paragraph
            }
            _ => Role::Inline,
        };
        self.mark(role, true);
        if has(&["input-specification", "output-specification"]) {
            let name = if has(&["input-specification"]) { "Input" } else { "Output" };
            self.blocks.push(Block::Heading(name.into()));
        } else if let Some(label) = classes.strip_prefix("language-") {
            // A fence such as ```input1 labels a sample.
            let side = ["input", "output"].into_iter().find(|side| label.starts_with(side));
            self.blocks.extend(side.map(|side| Block::Heading(format!("Sample {side}"))));
        }
        if self.open.len() < MAX_DEPTH && !tag.self_closing {
            self.open.push((tag.name.to_vec(), role));
        }
    }

    fn end(&mut self, name: &[u8]) {
        let Some(depth) = self.open.iter().rposition(|(open, _)| open == name) else { return };
        while self.open.len() > depth {
            let role = self.open[self.open.len() - 1].1;
            if matches!(role, Role::Math | Role::Code | Role::Source) {
                self.open.pop();
                self.mark(role, false);
            } else {
                self.mark(role, false);
                self.open.pop();
            }
        }
    }

    /// Writes what stands at an element's start or end.
    fn mark(&mut self, role: Role, is_start: bool) {
        let is_marked = self.within(Role::Math) || self.within(Role::Code);
        match role {
            Role::Source if !is_marked && !self.is_translation() => self.text.push('$'),
            Role::Math if !is_marked => self.write("$"),
            Role::Code if !self.within(Role::Code) && !self.within(Role::Pre) => self.write("`"),
            Role::Script(opening) => self.write(if is_start { opening } else { "}" }),
            Role::Inline | Role::Hidden | Role::Source | Role::Math | Role::Code => {}
            // An empty answer still belongs to its sample.
            Role::Pre if !is_start && self.text.trim().is_empty() && self.awaits_answer() => {
                self.blocks.push(Block::Verbatim(std::mem::take(&mut self.text)));
            }
            Role::Pre | Role::Quote => self.flush(),
            _ if self.is_verbatim() => {
                if !self.text.ends_with('\n') {
                    self.write("\n");
                }
            }
            _ => self.flush(),
        }
    }

    fn awaits_answer(&self) -> bool {
        let heading = self.blocks.last().and_then(|block| Section::named(block.text()));
        matches!(heading, Some(Section::SampleOutput | Section::Output))
            && !self.within(Role::Hidden)
    }

    fn break_line(&mut self) {
        if self.is_verbatim() { self.write("\n") } else { self.flush() }
    }

    fn write(&mut self, text: &str) {
        if !self.within(Role::Hidden) || (self.within(Role::Source) && !self.is_translation()) {
            self.text.push_str(text);
        }
    }

    /// Whether something other than a drawn formula hides this place.
    fn is_translation(&self) -> bool {
        self.open.iter().any(|(name, role)| *role == Role::Hidden && name != b"math")
    }

    fn within(&self, role: Role) -> bool {
        self.open.iter().any(|open| open.1 == role)
    }

    fn is_verbatim(&self) -> bool {
        self.within(Role::Pre) || self.within(Role::Quote)
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        if text.trim().is_empty() {
            return;
        } else if self.is_verbatim() {
            return self.blocks.push(Block::Verbatim(text));
        }
        let text = text.replace("$$$", "$").replace("\\(", "$").replace("\\)", "$");
        let text = text.trim().replace('\n', " ");
        self.blocks.push(if self.within(Role::Heading) {
            Block::Heading(text)
        } else if self.within(Role::Item) {
            Block::Item(self.open.iter().filter(|open| open.1 == Role::List).count().max(1), text)
        } else {
            Block::Paragraph(text)
        });
    }
}
