//! A parsed source, and the questions about its nodes that are the same in every language.

use tree_sitter::{Node, Parser, Tree};

use crate::language::Language;

/// Words that show a statement to read the input. Mutants of those only garble it.
const READERS: [&str; 17] = [
    "cin",
    "scanf",
    "getchar",
    "getchar_unlocked",
    "getline",
    "fgets",
    "fread",
    "input",
    "stdin",
    "read",
    "readline",
    "readLine",
    "read_line",
    "nextInt",
    "nextLong",
    "nextToken",
    "next",
];

pub struct Syntax<'a> {
    pub language: Language,
    text: &'a str,
    tree: Tree,
    /// Each `#define`'s name and body.
    macros: Vec<(&'a str, &'a str)>,
}

impl<'a> Syntax<'a> {
    pub fn parse(language: Language, text: &'a str) -> Option<Self> {
        let definitions = text.lines().filter(|_| language.is_c_family()).filter_map(definition);
        let macros: Vec<_> = definitions.collect();
        let mut parser = Parser::new();
        parser.set_language(&language.grammar()).ok()?;
        let tree = parser.parse(with_loop_macros_as_ifs(text, &macros), None)?;
        Some(Syntax { language, text, tree, macros })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's field, or nothing.
    pub fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    /// What stands before the node on its line.
    pub fn line_before(&self, node: Node) -> &'a str {
        let before = self.text.get(..node.start_byte()).unwrap_or_default();
        before.rsplit('\n').next().unwrap_or_default()
    }

    pub fn macros(&self) -> &[(&'a str, &'a str)] {
        &self.macros
    }

    /// The body of the macro whose name begins the node.
    pub fn macro_at(&self, node: Node) -> Option<&'a str> {
        let first = self.text(node).split(|letter| !is_word(letter)).next()?;
        self.macros.iter().find(|(name, _)| *name == first).map(|(_, body)| *body)
    }

    pub fn reads_input(&self, node: Node) -> bool {
        // `next` and `input` are also common names of variables.
        let is_call = |word: &str| self.text(node).contains(&format!("{word}("));
        words(self.text(node)).any(|word| {
            READERS.contains(&word) && (["cin", "stdin"].contains(&word) || is_call(word))
        })
    }
}

pub fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_word(letter)).filter(|word| !word.is_empty())
}

/// The named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// The node and those below it in the order of the text, without the subtrees that `enter` refuses.
pub fn descendants<'t>(node: Node<'t>, enter: impl Fn(Node) -> bool) -> Vec<Node<'t>> {
    let (mut found, mut waiting) = (Vec::new(), vec![node]);
    while let Some(node) = waiting.pop() {
        if enter(node) {
            found.push(node);
            waiting.extend(children(node).into_iter().rev());
        }
    }
    found
}

pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

fn definition(line: &str) -> Option<(&str, &str)> {
    let rest =
        line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?.trim_start();
    let (name, rest) = rest.split_at(rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()));
    let body = if rest.starts_with('(') { rest.split_once(')')?.1 } else { rest };
    Some((name, body.trim()))
}

/// No grammar takes `rep(i, n) x += i;`, but all take `if (i, n) x += i;`. Every offset stays.
fn with_loop_macros_as_ifs(text: &str, macros: &[(&str, &str)]) -> String {
    let mut masked = text.to_string();
    let is_loop = |body: &str| body.starts_with("for") && body.ends_with([')', '\\']);
    for (name, _) in macros.iter().filter(|(name, body)| name.len() >= 2 && is_loop(body)) {
        for (at, _) in text.match_indices(name) {
            let (before, after) = (&text[..at], &text[at + name.len()..]);
            let line = before.rsplit('\n').next().unwrap_or_default();
            if !before.ends_with(is_word)
                && after.trim_start().starts_with('(')
                && !line.trim_start().starts_with('#')
            {
                masked.replace_range(
                    at..at + name.len(),
                    &format!("if{}", " ".repeat(name.len() - 2)),
                );
            }
        }
    }
    masked
}
