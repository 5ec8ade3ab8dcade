//! What the declarations say about each name. Scopes are ignored: a wrong guess costs one mutant.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::language::Language;
use crate::syntax::{Syntax, ancestors, descendants, words};

const DECLARATIONS: [&str; 7] = [
    "declaration",
    "field_declaration",
    "local_variable_declaration",
    "parameter_declaration",
    "formal_parameter",
    "let_declaration",
    "parameter",
];
/// Each type with the narrower one that contestants use by mistake.
const NARROWER: [(&str, &str); 8] = [
    ("long", "int"),
    ("int64_t", "int"),
    ("uint64_t", "unsigned"),
    ("__int128", "long long"),
    ("double", "float"),
    ("i64", "i32"),
    ("u64", "u32"),
    ("f64", "f32"),
];

#[derive(Default)]
pub struct Variables<'a> {
    /// For a variable of a wide type: the narrower type, and how many subscripts lead to a number.
    wide: HashMap<&'a str, (&'static str, usize)>,
    /// Those that hold nothing until they are assigned.
    unset: HashSet<&'a str>,
    aliases: HashMap<&'a str, &'static str>,
}

impl<'a> Variables<'a> {
    pub fn of(syntax: &Syntax<'a>) -> Self {
        let mut variables = Variables::default();
        for (name, body) in syntax.macros() {
            variables.alias(name, body);
        }
        for node in descendants(syntax.root(), |_| true) {
            match node.kind() {
                "type_definition" => {
                    variables.alias(syntax.field(node, "declarator"), syntax.field(node, "type"));
                }
                "alias_declaration" | "type_item" => {
                    variables.alias(syntax.field(node, "name"), syntax.field(node, "type"));
                }
                kind if DECLARATIONS.contains(&kind) => variables.declare(syntax, node),
                _ => {}
            }
        }
        variables
    }

    fn alias(&mut self, name: &'a str, meaning: &str) {
        if let Some(narrower) =
            self.narrower_type(meaning).filter(|_| !meaning.contains(['<', '(']))
        {
            self.aliases.insert(name, narrower);
        }
    }

    fn declare(&mut self, syntax: &Syntax<'a>, node: Node) {
        let kind = syntax.field(node, "type");
        let mut declarators: Vec<Node> =
            node.children_by_field_name("declarator", &mut node.walk()).collect();
        declarators
            .extend(node.child_by_field_name("name").or(node.child_by_field_name("pattern")));
        let is_local = ancestors(node).any(|n| ["compound_statement", "block"].contains(&n.kind()));
        let is_final = syntax.language == Language::Java && syntax.text(node).contains("final ");
        for declarator in declarators {
            let head = syntax.text(declarator).split(['=', '(']).next().unwrap_or_default();
            let Some(name) = words(head).find(|&word| word != "mut") else { continue };
            let has_value =
                [node, declarator].iter().any(|n| n.child_by_field_name("value").is_some());
            if !has_value && (is_local || is_final) {
                self.unset.insert(name);
            }
            if let Some(narrower) = self.narrower_type(kind).filter(|_| !kind.contains(',')) {
                let depth = kind.matches(['<', '[']).count() + head.matches(['[', '*']).count();
                self.wide.insert(name, (narrower, depth));
            }
        }
    }

    pub fn narrower_type(&self, kind: &str) -> Option<&'static str> {
        let known = |word| NARROWER.iter().find(|(wide, _)| *wide == word).map(|pair| pair.1);
        words(kind).filter_map(|word| self.aliases.get(word).copied().or(known(word))).last()
    }

    /// The narrower type for what is stored in `target`, such as `best[i][j]`.
    pub fn narrower(&self, target: &str) -> Option<&'static str> {
        let &(narrower, depth) = self.wide.get(target.split('[').next()?.trim())?;
        let subscripts = target.matches("][").count() + usize::from(target.ends_with(']'));
        (subscripts == depth).then_some(narrower)
    }

    pub fn is_unset(&self, target: &str) -> bool {
        self.unset.contains(target.trim_start_matches("this."))
    }
}
