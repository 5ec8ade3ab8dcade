//! Sites: the statements and expressions that count a step when they run, and that a mutant can
//! replace at run time. No site holds another.

use std::ops::Range;

use tree_sitter::Node;

use crate::language::Language;
use crate::syntax::{Syntax, ancestors, children, descendants, words};

/// What holds statements, and so sites of its own.
const BLOCKS: [&str; 6] = [
    "compound_statement",
    "block",
    "class_body",
    "match_block",
    "switch_block",
    "constructor_body",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// A statement without a body. Python needs the indentation of its block.
    Statement {
        indentation: String,
    },
    Condition,
    /// The last argument of a macro for a counting loop, such as `rep(i, n)`.
    Bound,
    /// Any other expression. It is left alone unless it has a mutant.
    Value,
}

#[derive(Clone, Debug)]
pub struct Site {
    pub range: Range<usize>,
    /// From 1.
    pub line: usize,
    pub kind: SiteKind,
}

/// In the order of the text, each with its node.
pub fn find<'t>(syntax: &'t Syntax) -> Vec<(Site, Node<'t>)> {
    let mut sites = Vec::new();
    for node in descendants(syntax.root(), |node| is_run(syntax, node)) {
        for (part, kind) in parts(syntax, node) {
            let has_block =
                || descendants(part, |_| true).iter().any(|n| BLOCKS.contains(&n.kind()));
            if !part.has_error() && !has_block() {
                let line = part.start_position().row + 1;
                sites.push((Site { range: part.byte_range(), line, kind }, part));
            }
        }
    }
    sites.sort_by_key(|(site, _)| (site.range.start, std::cmp::Reverse(site.range.end)));
    sites.dedup_by(|inner, outer| inner.0.range.start < outer.0.range.end);
    sites
}

/// False for what the compiler evaluates, or compiles in its own way: a probe can't be called there.
fn is_run(syntax: &Syntax, node: Node) -> bool {
    let head = || syntax.text(node).split(['(', '=', '{']).next().unwrap_or_default();
    let begins_with = |marks: &[&str]| words(head()).any(|word| marks.contains(&word));
    match node.kind() {
        "ERROR" | "const_item" | "static_item" => false,
        "function_definition" => !begins_with(&["constexpr", "consteval"]),
        "function_item" => !begins_with(&["const"]),
        "decorated_definition" => !head().contains("jit"),
        _ => true,
    }
}

/// The sites that this node gives rise to: itself, or some of its parts.
fn parts<'t>(syntax: &Syntax, node: Node<'t>) -> Vec<(Node<'t>, SiteKind)> {
    let language = syntax.language;
    let values = |nodes: Vec<Node<'t>>| nodes.into_iter().map(|n| (n, SiteKind::Value)).collect();
    let field = |name| Vec::from_iter(node.child_by_field_name(name));
    match node.kind() {
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement"
            if is_plain_statement(syntax, node) =>
        {
            vec![(node, SiteKind::Statement { indentation: indentation(syntax, node) })]
        }
        "if_statement" if syntax.macro_at(node).is_some() => Vec::from_iter(bound(syntax, node)),
        "for_statement" if language == Language::Python => values(field("right")),
        "if_statement" | "elif_clause" | "while_statement" | "do_statement" | "for_statement"
        | "if_expression" | "while_expression" => Vec::from_iter(
            condition(syntax, node).map(|condition| (condition, SiteKind::Condition)),
        ),
        "init_declarator" if is_variable(syntax, node) => match node.child_by_field_name("value") {
            Some(list) if list.kind() == "argument_list" => values(children(list)),
            Some(value) if value.kind() != "initializer_list" => values(vec![value]),
            _ => Vec::new(),
        },
        "variable_declarator" if !syntax.field(node, "value").starts_with('{') => {
            values(field("value"))
        }
        "for_expression" | "let_declaration" | "match_arm" => values(field("value")),
        "block" if language == Language::Rust => {
            let is_tail = |last: &Node| {
                !["_statement", "_declaration", "_item"]
                    .iter()
                    .any(|end| last.kind().ends_with(end))
            };
            values(Vec::from_iter(children(node).pop().filter(is_tail)))
        }
        _ => Vec::new(),
    }
}

/// Whether the statement keeps its meaning inside a block of its own.
fn is_plain_statement(syntax: &Syntax, node: Node) -> bool {
    let inner = children(node).first().map_or("", Node::kind);
    let is_in_function = || ancestors(node).any(|outer| BLOCKS.contains(&outer.kind()));
    match syntax.language {
        Language::Python => node.kind() != "expression_statement" || inner != "string",
        Language::Java => node.parent().is_some_and(|parent| parent.kind() != "switch_rule"),
        // A macro may declare variables.
        Language::Rust => inner != "macro_invocation" || syntax.text(node).starts_with("print"),
        Language::C | Language::Cpp => {
            syntax.text(node) != ";" && syntax.macro_at(node).is_none() && is_in_function()
        }
    }
}

/// That of the block's first statement, or more than its header's where they share a line.
fn indentation(syntax: &Syntax, statement: Node) -> String {
    let Some(block) = statement.parent().filter(|_| syntax.language == Language::Python) else {
        return String::new();
    };
    let before = syntax.line_before(children(block)[0]);
    if before.trim().is_empty() {
        return before.to_string();
    }
    format!("{} ", syntax.line_before(block.parent().unwrap_or(block)))
}

/// The condition, unless it declares something or is constant: compilers reason about those.
fn condition<'t>(syntax: &Syntax, node: Node<'t>) -> Option<Node<'t>> {
    let mut condition = node.child_by_field_name("condition")?;
    let is_bracketed = ["parenthesized_expression", "condition_clause"].contains(&condition.kind());
    if is_bracketed && !matches!(syntax.language, Language::Python | Language::Rust) {
        let [only] = children(condition)[..] else { return None };
        condition = only;
    }
    let is_special = ["declaration", "let_condition", "let_chain", "true"]
        .contains(&condition.kind())
        || words(syntax.text(condition)).any(|word| word == "instanceof")
        || words(syntax.text(node)).nth(1) == Some("constexpr");
    (!is_special).then_some(condition)
}

fn bound<'t>(syntax: &Syntax, node: Node<'t>) -> Option<(Node<'t>, SiteKind)> {
    let mut last = children(node.child_by_field_name("condition")?).pop()?;
    while last.kind() == "comma_expression" {
        last = last.child_by_field_name("right")?;
    }
    syntax.macro_at(node)?.contains(';').then_some((last, SiteKind::Bound))
}

/// Whether a C or C++ declarator gets its value at run time. A constant may size an array.
fn is_variable(syntax: &Syntax, declarator: Node) -> bool {
    let Some(declaration) = declarator.parent() else { return false };
    let head = syntax.text(declaration).split('=').next().unwrap_or_default();
    let has = |mark| words(head).any(|word| word == mark);
    let uses_variable = words(syntax.field(declarator, "value"))
        .any(|word| word.starts_with(|first: char| first.is_lowercase()));
    ancestors(declaration).any(|outer| outer.kind() == "compound_statement")
        && !(has("static") || has("constexpr") || has("const") && !uses_variable)
}
