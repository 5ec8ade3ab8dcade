//! Writes a layout and its clauses as a spec that people can read.

use super::clause::{Clause, Role};
use super::needless::is_needless;
use super::resolve::Resolver;
use super::sorts::{Names, Sort};
use crate::layout::{Extent, Field, Variable};
use crate::syntax::Term;

#[derive(Default)]
pub struct Written {
    pub text: String,
    /// Where each clause begins: its line and column in the text, and its index.
    pub places: Vec<(usize, usize, usize)>,
    /// For each line of the layout, its line in the text.
    pub rows: Vec<usize>,
}

pub fn write(names: &Names, clauses: &[Clause]) -> Option<Written> {
    let mut writer = Writer { names, clauses, written: Written::default() };
    let layout = &names.layout;
    let mut declared: Vec<&String> = Vec::new();
    for (index, line) in layout.lines.iter().enumerate() {
        let is_first_pass = index == 0 || layout.lines[index - 1].repeat != line.repeat;
        let is_alone = is_first_pass
            && layout.lines.get(index + 1).is_none_or(|next| next.repeat != line.repeat);
        let is_inside = |clause: &&Clause| {
            let repeat = clause.line.and_then(|own| layout.lines[own].repeat);
            clause.line == Some(index) || (repeat.is_some() && repeat == line.repeat)
        };
        for opening in clauses.iter().filter(is_inside).flat_map(|clause| &clause.opening) {
            if !declared.contains(&opening) {
                declared.push(opening);
                writer.row(opening.clone(), &[]);
            }
        }
        let is_own = |clause: &Clause| clause.line == Some(index) && !is_needless(clause, clauses);
        let own: Vec<usize> = (0..clauses.len()).filter(|&at| is_own(&clauses[at])).collect();
        let grid =
            layout.rows(index).filter(|_| is_alone).and_then(|rows| writer.grid(index, rows, &own));
        let mut head = String::new();
        if let (Some(rows), None) = (layout.rows(index), &grid) {
            let needs_grid = own.iter().any(|&clause| clauses[clause].is_by_row == Some(false));
            let repeat = writer.repeat(index, rows).filter(|_| !needs_grid)?;
            if is_alone {
                head = format!("{repeat}: ");
            } else if is_first_pass {
                writer.row(repeat, &[]);
            }
            if !is_alone {
                head = if line.is_kind && !is_first_pass { "  or " } else { "  " }.into();
            }
        }
        head += &grid.or_else(|| writer.fields(index, &own))?;
        let is_count = layout.has_cases && index == 0;
        if is_count && line.fields.len() == 1 {
            head += " cases";
        }
        writer.row(head, &own);
        writer.written.rows.push(writer.written.text.lines().count());
        if is_count && line.fields.len() > 1 {
            writer.row(format!("{} cases", layout.case_count()?), &[]);
        }
    }
    for closing in clauses.iter().filter_map(|clause| clause.closing.as_ref()) {
        if !declared.contains(&closing) {
            declared.push(closing);
            writer.row(closing.clone(), &[]);
        }
    }
    for (index, clause) in clauses.iter().enumerate().filter(|(_, clause)| clause.line.is_none()) {
        writer.row(clause.text(), &[]);
        writer.written.places.push((writer.written.text.lines().count(), 1, index));
    }
    Some(writer.written)
}

struct Writer<'a> {
    names: &'a Names,
    clauses: &'a [Clause],
    written: Written,
}

impl Writer<'_> {
    fn extent(&self, line: usize, extent: &Extent) -> Option<String> {
        let mut resolver = Resolver::new(self.names, Some(line));
        let rows = self.names.layout.rows(line).cloned();
        resolver.indices.push(super::resolve::Index {
            letter: "i".into(),
            axis: 0,
            extent: rows,
            offsets: (0, 0),
            is_shifted: false,
        });
        let last = resolver.term(&extent.last, Some(false)).ok()?;
        Some(if extent.first == 1 { last } else { format!("{}..{last}", extent.first) })
    }

    /// The length of a list or string, if it has one.
    fn length(&self, line: usize, variable: &Variable, own: &[usize]) -> Option<Option<String>> {
        let mut own = own.iter().map(|&clause| &self.clauses[clause]);
        let stated =
            own.find(|clause| clause.role == Role::Length && clause.subject == variable.name);
        match &variable.list {
            Some(list) => self.extent(line, list).map(Some),
            None => Some(stated.map(|clause| clause.after.clone())),
        }
    }

    fn fields(&self, line: usize, own: &[usize]) -> Option<String> {
        let field = |field: &Field| match field {
            Field::Literal(text) if text.bytes().all(|c| c.is_ascii_digit()) => Some(text.clone()),
            Field::Literal(text) => Some(format!("\"{text}\"")),
            Field::Variable(variable) => Some(match self.length(line, variable, own)? {
                Some(length) => format!("{}[{length}]", variable.name),
                None => variable.name.clone(),
            }),
        };
        Some(
            self.names.layout.lines[line]
                .fields
                .iter()
                .map(field)
                .collect::<Option<Vec<_>>>()?
                .join(" "),
        )
    }

    /// `a[n][m]`, where the repeat is no more than that.
    fn grid(&self, line: usize, rows: &Extent, own: &[usize]) -> Option<String> {
        let [Field::Variable(variable)] = &self.names.layout.lines[line].fields[..] else {
            return None;
        };
        let columns = self.length(line, variable, own)??;
        let is_by_row = own.iter().any(|&clause| self.clauses[clause].is_by_row == Some(true));
        let is_plain =
            !is_by_row && !names_position(&columns) && !self.names.layout.lines[line].is_inline;
        let is_ragged = Term::name(&columns).as_bare().is_some_and(|name| {
            self.names
                .layout
                .lines
                .iter()
                .any(|other| other.repeat.is_some() && other.variable(name).is_some())
        });
        (is_plain && !is_ragged)
            .then(|| Some(format!("{}[{}][{columns}]", variable.name, self.extent(line, rows)?)))?
    }

    fn repeat(&self, line: usize, rows: &Extent) -> Option<String> {
        let lines = &self.names.layout.lines;
        // Beside a list, `i` would mean the position in the list.
        let needs_name = (0..lines.len())
            .filter(|&other| lines[other].repeat == lines[line].repeat)
            .any(|other| {
                let has_list = lines[other]
                    .variables()
                    .any(|v| v.list.is_some() || self.names.sort(other, &v.name) == Sort::Text);
                let texts = self
                    .clauses
                    .iter()
                    .filter(|clause| clause.line == Some(other))
                    .map(Clause::text);
                has_list
                    && lines[other].variable("i").is_none()
                    && texts.chain(self.fields(other, &[])).any(|text| names_position(&text))
            });
        let extent = self.extent(line, rows)?;
        // `repeat t` means independent cases, which rules across the lines would contradict.
        let is_related = self
            .clauses
            .iter()
            .any(|clause| clause.line == Some(line) && clause.role >= Role::Other);
        let needs_name = needs_name || (is_related && extent.eq_ignore_ascii_case("t"));
        let inline = if lines[line].is_inline { " on one line" } else { "" };
        Some(match (rows.first, needs_name) {
            (1, false) => format!("repeat {extent}{inline}"),
            (1, true) => format!("for i in 1..{extent}{inline}"),
            _ => format!("for i in {extent}{inline}"),
        })
    }

    /// Writes a line of the spec with these clauses, those that differ only in their subject as one.
    fn row(&mut self, mut text: String, own: &[usize]) {
        let clauses = self.clauses;
        let mut own = own.to_vec();
        own.sort_by_key(|&index| clauses[index].role);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut lengths = Vec::new();
        for index in own {
            let clause = &clauses[index];
            let is_like = |group: &&mut Vec<usize>| {
                let first = &clauses[group[0]];
                let may_share = clause.role == Role::Sort
                    || (clause.role == Role::Range
                        && clause.before.starts_with(|c: char| !c.is_alphabetic()));
                may_share
                    && !clause.subject.is_empty()
                    && (&first.before, &first.after) == (&clause.before, &clause.after)
            };
            if clause.role == Role::Length && !lengths.contains(&&clause.subject) {
                lengths.push(&clause.subject);
            } else if let Some(group) = groups.iter_mut().find(is_like) {
                group.push(index);
            } else {
                groups.push(vec![index]);
            }
        }
        let row = self.written.text.lines().count() + 1;
        let mut separator = ": ";
        for group in &groups {
            text += separator;
            self.written.places.push((row, text.chars().count() + 1, group[0]));
            let part = self.group(group, &groups);
            // After a comma, `1 <= x` and `y <= n` would be read as one chain.
            let is_open = part.matches(['<', '>']).count() == 1
                && part.ends_with(|c: char| !c.is_ascii_digit())
                && !part.starts_with(char::is_alphabetic);
            separator = if is_open
                || part.matches(['<', '>']).count() == 1
                    && groups.len() > 1
                    && clauses[group[0]].role == Role::Range
            {
                "; "
            } else {
                ", "
            };
            text += &part;
        }
        self.written.text += &(text + "\n");
    }

    fn group(&self, group: &[usize], groups: &[Vec<usize>]) -> String {
        let first = &self.clauses[group[0]];
        let subjects: Vec<&str> =
            group.iter().map(|&index| self.clauses[index].subject.as_str()).collect();
        let line = first.line.map(|line| &self.names.layout.lines[line]);
        let variables: Vec<&Variable> =
            line.into_iter().flat_map(|line| line.variables()).collect();
        let is_of_all = variables.iter().all(|variable| subjects.contains(&variable.name.as_str()));
        let is_only_range =
            groups.iter().filter(|other| self.clauses[other[0]].role <= Role::Range).count() == 1;
        let bare = [" in ", " is a ", " is ", " has "]
            .iter()
            .find_map(|verb| first.after.strip_prefix(verb));
        match (first.before.strip_suffix(" <= "), first.after.strip_prefix(" <= "), bare) {
            _ if first.role == Role::Length => format!("|{}| = {}", first.subject, first.after),
            (Some(low), Some(high), _)
                if is_of_all && is_only_range && subjects.len() == variables.len() =>
            {
                format!("{low}..{high}")
            }
            (_, _, Some(bare)) if is_of_all => bare.into(),
            _ => format!("{}{}{}", first.before, subjects.join(", "), first.after),
        }
    }
}

fn names_position(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == "i")
}
