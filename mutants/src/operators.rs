//! The mistakes that are planted. Each is one that contestants make and that few inputs expose:
//! a mistake that every input exposes says nothing about a test.

use std::ops::Range;

use tree_sitter::Node;

use crate::language::Language;
use crate::sites::SiteKind;
use crate::syntax::{Syntax, children, descendants};
use crate::variables::Variables;

/// A literal from here up is an array's size, a modulus or an infinity, and not a count.
const LARGE: f64 = 1e3;
/// An infinity above this is replaced by it, as if sums never passed 32 bits.
const SMALL_INFINITY: f64 = 1e9;
/// Functions that are taken for each other.
const CONFUSED: [(&str, &str); 7] = [
    ("min", "max"),
    ("chmin", "chmax"),
    ("min_element", "max_element"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
    ("floor", "ceil"),
    ("any", "all"),
];
const LITERALS: [&str; 7] = [
    "number_literal",
    "integer",
    "float",
    "decimal_integer_literal",
    "decimal_floating_point_literal",
    "integer_literal",
    "float_literal",
];
/// A constant that is changed here stops the build.
const FIXED: [&str; 3] = ["template_argument_list", "type_arguments", "string"];

/// One mistake, as the text that takes the place of a part of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
}

pub struct Operators<'a> {
    syntax: &'a Syntax<'a>,
    variables: Variables<'a>,
    edits: Vec<Edit>,
}

impl<'a> Operators<'a> {
    pub fn new(syntax: &'a Syntax<'a>) -> Self {
        Operators { syntax, variables: Variables::of(syntax), edits: Vec::new() }
    }

    /// The mistakes within one site.
    pub fn in_site(&mut self, site: Node, kind: &SiteKind) -> Vec<Edit> {
        if self.syntax.reads_input(site) {
            return Vec::new();
        }
        let (language, text) = (self.syntax.language, self.syntax.text(site));
        match kind {
            SiteKind::Statement { .. } if self.can_be_dropped(site) => {
                self.replace(site, language.empty_statement());
            }
            SiteKind::Condition if !is_loop_condition(site) => {
                self.replace(site, language.truth(false));
                self.replace(site, language.truth(true));
            }
            SiteKind::Bound => self.replace(site, format!("{text} - 1")),
            SiteKind::Value => self.narrow_initial_value(site),
            _ => {}
        }
        for node in descendants(site, |node| !FIXED.contains(&node.kind())) {
            match node.kind() {
                "binary_expression"
                | "binary_operator"
                | "boolean_operator"
                | "comparison_operator" => {
                    self.binary(node);
                }
                "call_expression" | "call" | "method_invocation" => self.call(node),
                "assignment_expression" | "compound_assignment_expr" => self.assignment(node),
                "cast_expression" => self.cast(node),
                "range_expression" => self.shorten(children(node).pop()),
                kind if LITERALS.contains(&kind) => self.literal(node),
                _ => {}
            }
        }
        std::mem::take(&mut self.edits)
    }

    /// The mistakes in sizes and constants that the compiler must know. Each needs its own build.
    pub fn outside_sites(&mut self, is_in_site: impl Fn(Node) -> bool) -> Vec<Edit> {
        for node in descendants(self.syntax.root(), |node| !is_in_site(node)) {
            let text = self.syntax.text(node);
            if LITERALS.contains(&node.kind()) || node.kind() == "preproc_arg" {
                let large = number(text.trim()).filter(|&(value, _)| value >= LARGE);
                large.into_iter().for_each(|(value, suffix)| self.lower(node, value, suffix));
            }
        }
        std::mem::take(&mut self.edits)
    }

    fn replace(&mut self, node: Node, replacement: impl Into<String>) {
        let edit = Edit { range: node.byte_range(), replacement: replacement.into() };
        if edit.replacement != self.syntax.text(node) && !self.edits.contains(&edit) {
            self.edits.push(edit);
        }
    }

    /// A variable's first value stays: without it the program is garbage, or doesn't compile.
    fn can_be_dropped(&self, statement: Node) -> bool {
        let Some(&inner) = children(statement).first() else { return false };
        let target = self.syntax.field(inner, "left");
        let is_first_value = match inner.kind() {
            "assignment" => !target.contains('[') && statement.start_position().column == 0,
            _ => self.variables.is_unset(target) && self.syntax.field(inner, "operator").len() < 2,
        };
        statement.kind() == "expression_statement"
            && inner.kind() != "return_expression"
            && !is_first_value
    }

    fn binary(&mut self, node: Node) {
        let ([left, right], Some(operator)) = (&children(node)[..], node.child(1)) else { return };
        let (a, b) = (self.syntax.text(*left), self.syntax.text(*right));
        let is_python = self.syntax.language == Language::Python;
        let has_number = [left, right].iter().any(|side| LITERALS.contains(&side.kind()));
        // Iterators and strings have only some of the operators of numbers.
        let is_numeric =
            !["begin(", "end(", "\"", "'"].iter().any(|sign| self.syntax.text(node).contains(sign));
        let mut swap =
            |others: &[&str]| others.iter().for_each(|&other| self.replace(operator, other));
        match operator.kind() {
            "<" => swap(&["<="]),
            "<=" => swap(&["<"]),
            ">" => swap(&[">="]),
            ">=" => swap(&[">"]),
            "==" if is_numeric && (has_number || is_python) => swap(&["<=", ">="]),
            "!=" if is_numeric && (has_number || is_python) => swap(&["<", ">"]),
            _ => {}
        }
        match operator.kind() {
            "<" if is_numeric && is_loop_condition(node) => self.shorten(Some(*right)),
            "&&" | "||" | "and" | "or" => {
                [a, b].into_iter().for_each(|side| self.replace(node, side))
            }
            "+" | "-" | "%" if is_numeric => self.replace(node, a),
            "/" | "//" if is_numeric && !a.contains('.') && !b.contains('.') => {
                self.replace(*left, format!("({a} + {b} - 1)"));
                if operator.kind() == "//" {
                    self.replace(node, format!("int({a} / {b})"));
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, node: Node) {
        let callee = node.child_by_field_name("function").or(node.child_by_field_name("name"));
        let Some(name) = callee.and_then(|callee| descendants(callee, |_| true).pop()) else {
            return;
        };
        let arguments = node.child_by_field_name("arguments").map(children).unwrap_or_default();
        let texts: Vec<&str> =
            arguments.iter().map(|&argument| self.syntax.text(argument)).collect();
        let called = self.syntax.text(name);
        let mut pairs = CONFUSED.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
        if let Some((_, other)) = pairs.find(|&(one, _)| one == called) {
            self.replace(name, other);
        }
        let bracketed = |text: &str| match text.contains(' ') {
            true => format!("({text})"),
            false => text.to_string(),
        };
        match (called, &texts[..]) {
            ("min" | "max", [a, b]) if !b.starts_with("key") => {
                [a, b].into_iter().for_each(|side| self.replace(node, bracketed(side)));
            }
            ("abs" | "llabs" | "fabs", [a]) => self.replace(node, bracketed(a)),
            ("sorted", [_]) => self.replace(name, "list"),
            ("float", [infinity]) if infinity.to_lowercase().contains("inf") => {
                self.replace(node, if infinity.contains('-') { "0" } else { "10**9" });
            }
            ("range", [end]) => {
                self.shorten(Some(arguments[0]));
                self.replace(arguments[0], format!("1, {end}"));
            }
            ("range", [_, _]) => self.shorten(Some(arguments[1])),
            _ => {}
        }
    }

    /// Ends a loop one turn early.
    fn shorten(&mut self, end: Option<Node>) {
        let is_open = |end: &Node| {
            !LITERALS.contains(&end.kind()) && !self.syntax.text(*end).ends_with("+ 1")
        };
        if let Some(end) = end.filter(is_open) {
            self.replace(end, format!("{} - 1", self.syntax.text(end)));
        }
    }

    fn assignment(&mut self, node: Node) {
        let [target, operator, value] =
            ["left", "operator", "right"].map(|part| self.syntax.field(node, part));
        let stored = match operator {
            "" | "=" => value.to_string(),
            "+=" | "-=" | "*=" => format!("{target} {} ({value})", &operator[..1]),
            _ => return,
        };
        if let Some(narrowed) = self.narrowed(target, &stored) {
            self.replace(node, format!("{target} = {narrowed}"));
        }
    }

    fn narrow_initial_value(&mut self, value: Node) {
        let Some(declarator) = value.parent() else { return };
        let names =
            ["declarator", "name", "pattern"].map(|part| self.syntax.field(declarator, part));
        if let Some(narrowed) = self.narrowed(&names.concat(), self.syntax.text(value)) {
            self.replace(value, narrowed);
        }
    }

    /// The value as the target would hold it, had it been declared with a narrower type.
    fn narrowed(&self, target: &str, value: &str) -> Option<String> {
        let narrower = self.variables.narrower(target).filter(|_| number(value).is_none())?;
        Some(match self.syntax.language {
            Language::Rust => {
                format!("({value}) as {narrower} as {}", narrower.replace("32", "64"))
            }
            _ => format!("({narrower})({value})"),
        })
    }

    fn cast(&mut self, node: Node) {
        if self.variables.narrower_type(self.syntax.field(node, "type")).is_some() {
            self.replace(node, self.syntax.field(node, "value"));
        }
    }

    fn literal(&mut self, node: Node) {
        let text = self.syntax.text(node);
        let Some((value, suffix)) = number(text) else { return };
        let is_operand = node.parent().is_some_and(|parent| parent.kind() == "binary_expression");
        if value.abs() >= LARGE {
            self.lower(node, value, suffix);
            // A greatest value that starts at 0 is wrong where all are negative.
            if value.abs() >= SMALL_INFINITY
                && (value < 0.0 || self.syntax.line_before(node).ends_with(" -"))
            {
                self.replace(node, "0");
            }
        } else if value > 0.0 && value < 1e-5 {
            self.replace(node, "1e-3");
        } else if is_operand && suffix.to_lowercase().ends_with('l') {
            self.replace(node, format!("{value}"));
        } else if !text.contains(['.', 'e']) {
            self.replace(node, format!("{}{suffix}", value + 1.0));
            if value != 0.0 {
                self.replace(node, format!("{}{suffix}", value - 1.0));
            }
        }
    }

    /// Halves an array or a bound, or brings an infinity within reach.
    fn lower(&mut self, node: Node, value: f64, suffix: &str) {
        let is_infinite = value.abs() > 10.0 * SMALL_INFINITY;
        let lower =
            if is_infinite { SMALL_INFINITY.copysign(value) } else { (value / 2.0).trunc() };
        let is_real = self.syntax.text(node).contains(['.', 'e', 'E']);
        self.replace(
            node,
            if is_real { format!("{lower:e}{suffix}") } else { format!("{lower}{suffix}") },
        );
    }
}

fn is_loop_condition(condition: Node) -> bool {
    let is_bracket =
        |node: &Node| ["parenthesized_expression", "condition_clause"].contains(&node.kind());
    let owner = crate::syntax::ancestors(condition).find(|node| !is_bracket(node));
    owner.is_some_and(|owner| {
        ["for", "while", "do"].iter().any(|word| owner.kind().starts_with(word))
    })
}

/// A decimal literal's value, and the suffix that gives its type.
fn number(literal: &str) -> Option<(f64, &str)> {
    let end = literal.find(|letter: char| letter.is_alphabetic() && !"eE".contains(letter));
    let (digits, suffix) = literal.split_at(end.unwrap_or(literal.len()));
    let is_decimal = !suffix.starts_with(['x', 'X', 'b', 'B', 'o', 'O'])
        && suffix.chars().all(char::is_alphanumeric);
    Some((digits.replace(['_', '\''], "").parse().ok().filter(|_| is_decimal)?, suffix))
}
