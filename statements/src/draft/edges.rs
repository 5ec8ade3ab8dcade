//! Finds the lines that a sentence about `the graph` or `the points` means.

use super::clause::{Clause, Role};
use super::sorts::{Names, Sort};
use crate::claims::{Claim, Fact, Standing};
use crate::layout::Variable;
use crate::syntax::Term;

/// Adds the clauses for graphs and points. Returns the sentences that it couldn't place.
pub fn add(
    names: &Names,
    claims: &[Claim],
    is_directed: Option<bool>,
    clauses: &mut Vec<Clause>,
) -> Vec<String> {
    let mut unplaced = Vec::new();
    let mut graphs: Vec<(Edges, Vec<&str>, &Claim)> = Vec::new();
    for claim in claims {
        for fact in &claim.facts {
            let is_placed = match fact {
                Fact::Graph(words)
                    if words.iter().all(|word| matches!(*word, "graph" | "directed")) =>
                {
                    true
                }
                Fact::Graph(words) => {
                    let mut found = candidates(names, clauses, words.contains(&"tree"));
                    found.retain(|edges| claim.end.iter().all(|end| edges.ends.contains(end)));
                    if found.iter().any(|edges| edges.ends.len() == 2) {
                        found.retain(|edges| !holds_weights(edges, clauses));
                    }
                    let chosen = choose(names, &found, claim.line);
                    match graphs.iter_mut().find(|graph| Some(&graph.0) == chosen) {
                        Some(graph) => graph.1.extend(words),
                        None => {
                            graphs.extend(chosen.map(|edges| (edges.clone(), words.clone(), claim)))
                        }
                    }
                    let is_ambiguous =
                        words.contains(&"tree") && found.len() > 1 && claim.line.is_none();
                    let has_edges = !candidates(names, clauses, false).is_empty();
                    // A way depends on the edges' direction, which the statement may only imply.
                    let is_ambiguous = is_ambiguous
                        || (is_directed.is_none()
                            && words.iter().any(|word| word.starts_with("1 reaches")));
                    (chosen.is_some() && !is_ambiguous)
                        || (claim.standing == Standing::Aside
                            && found.is_empty()
                            && (!has_edges || words.contains(&"tree")))
                }
                Fact::Degree(most) => {
                    degree(names, clauses, most, claim).map(|clause| clauses.push(clause)).is_some()
                }
                Fact::Points(word) => {
                    points(names, word, claim).map(|clause| clauses.push(clause)).is_some()
                }
                _ => true,
            };
            unplaced.extend((!is_placed).then(|| claim.quote.clone()));
        }
    }
    for (edges, words, claim) in graphs {
        match clauses_of(&edges, &words, is_directed == Some(true), clauses) {
            Some(found) => {
                let quoted = |clause| Clause { quote: Some(claim.quote.clone()), ..clause };
                clauses.extend(found.into_iter().map(quoted))
            }
            None => unplaced.push(claim.quote.clone()),
        }
    }
    unplaced
}

/// A line of two nodes that comes n - 1 times is nearly always a tree's edge, even if only the story
/// hints at it.
pub fn unstated_trees(names: &Names, clauses: &[Clause]) -> Vec<Clause> {
    let is_open = |edges: &Edges| {
        let is_graph =
            |clause: &Clause| clause.line == Some(edges.line) && clause.role == Role::Graph;
        edges.ends.len() == 2 && !clauses.iter().any(is_graph)
    };
    let open = candidates(names, clauses, true).into_iter().filter(is_open);
    open.filter_map(|edges| clauses_of(&edges, &["tree"], false, clauses)).flatten().collect()
}

#[derive(Clone, PartialEq, Eq)]
struct Edges {
    line: usize,
    /// The two ends, or the list of parents.
    ends: Vec<String>,
    /// They are the line's first names, so the spec needn't name them.
    are_first: bool,
}

fn candidates(names: &Names, clauses: &[Clause], is_tree: bool) -> Vec<Edges> {
    let layout = &names.layout;
    let found = |index: usize| {
        let line = &layout.lines[index];
        let variables: Vec<&Variable> = line.variables().collect();
        let extent =
            layout.rows(index).or_else(|| variables.first()?.list.as_ref().filter(|_| is_tree))?;
        let (base, offset) = extent.last.split_offset();
        let is_one_short = base.is_some() && offset - extent.first == -2;
        if line.is_kind || (is_tree && !is_one_short) {
            return None;
        } else if variables.len() == 1 && is_tree {
            return Some(Edges {
                line: index,
                ends: vec![variables[0].name.clone()],
                are_first: extent.first == 2,
            });
        }
        let limit = |variable: &Variable| {
            let is_range = |clause: &&Clause| {
                clause.line == Some(index)
                    && clause.role == Role::Range
                    && clause.subject == variable.name
            };
            clauses.iter().find(is_range).map(|clause| &clause.after)
        };
        let is_end = |variable: &Variable| {
            variable.list.is_none() && names.sort(index, &variable.name) == Sort::Integer
        };
        let is_node = |variable: &Variable| {
            matches!(variable.name.as_str(), "u" | "v")
                || limit(variable)
                    .is_none_or(|limit| limit.contains(char::is_alphabetic) && !limit.contains('e'))
        };
        let are_ends = |pair: &[&Variable]| {
            pair.iter().all(|v| is_end(v) && is_node(v)) && limit(pair[0]) == limit(pair[1])
        };
        let first = variables.windows(2).position(are_ends)?;
        let ends =
            variables[first..first + 2].iter().map(|variable| variable.name.clone()).collect();
        Some(Edges { line: index, ends, are_first: first == 0 })
    };
    (0..layout.lines.len()).filter_map(found).collect()
}

/// A list of parents would be limited by a name, not by a number.
fn holds_weights(edges: &Edges, clauses: &[Clause]) -> bool {
    let is_constant = |clause: &Clause| {
        let limit = clause.after.strip_prefix(" <= ");
        clause.line == Some(edges.line) && limit.is_some_and(|limit| limit.parse::<f64>().is_ok())
    };
    edges.ends.len() == 1 && clauses.iter().any(is_constant)
}

/// The line that was being described, or else the one that m counts.
fn choose<'a>(names: &Names, found: &'a [Edges], line: Option<usize>) -> Option<&'a Edges> {
    let is_counted_by_m = |edges: &&Edges| {
        names
            .layout
            .rows(edges.line)
            .is_some_and(|rows| matches!(rows.last.as_bare(), Some("m" | "M")))
    };
    let described = found.iter().find(|edges| Some(edges.line) == line);
    found
        .iter()
        .find(is_counted_by_m)
        .filter(|_| described.is_none())
        .or(described)
        .or(found.first())
}

fn clauses_of(
    edges: &Edges,
    words: &[&str],
    is_directed: bool,
    clauses: &[Clause],
) -> Option<Vec<Clause>> {
    let has = |word: &str| words.contains(&word);
    let says = |text: String| {
        clauses.iter().any(|c| c.line == Some(edges.line) && c.text().contains(&text))
    };
    let plain = |text: String| Clause::other(Some(edges.line), text);
    let [u, v] = &edges.ends[..] else {
        let is_ordered = says("< i".into()) || says("<= i".into());
        return (is_ordered || edges.are_first)
            .then(|| if is_ordered { Vec::new() } else { vec![plain("tree".into())] });
    };
    let is_directed =
        (is_directed || has("directed")) && !has("tree") && !has("forest") && !has("either way");
    let is_loopless = has("loopless") || says(format!("{u} != {v}")) || says(format!("{u} < {v}"));
    let is_simple = has("simple") || (has("twinless") && is_loopless);
    let is_strong = has("strongly connected") || (has("reachable") && is_directed);
    let mut texts = Vec::new();
    let last = ["n", "N"].into_iter().find(|last| says(format!("{v} <= {last}")));
    let way = match () {
        () if has("1 reaches all") => Some("all"),
        () if has("1 reaches n") => Some(last?),
        () => None,
    };
    if has("twinless") && !is_simple {
        texts.push(is_directed.then(|| format!("distinct({u}, {v})"))?);
    } else if has("loopless") && !is_simple && !has("tree") {
        texts.push(format!("{u} != {v}"));
    }
    let is_connected = (has("connected") || has("reachable")) && !is_strong;
    let adjectives = [
        (is_simple, "simple"),
        (is_connected, "connected"),
        (is_strong, "strongly connected"),
        (has("bipartite"), "bipartite"),
        (has("acyclic") || has("forest"), "acyclic"),
    ];
    let mut phrase: Vec<&str> =
        adjectives.iter().filter(|word| word.0).map(|word| word.1).collect();
    if has("tree") {
        phrase = vec!["tree"];
    } else if !phrase.is_empty() || way.is_some() {
        phrase.push(if is_directed { "directed graph" } else { "graph" });
    }
    let ends = if edges.are_first { String::new() } else { format!("({u}, {v})") };
    let implied = match is_simple || has("tree") {
        true => vec![format!("{u} != {v}"), format!("{v} != {u}"), format!("distinct({u}, {v})")],
        false => Vec::new(),
    };
    let way = way.map(|end| format!(", 1 reaches {end}")).unwrap_or_default();
    let graph = Clause { role: Role::Graph, implied, ..plain(phrase.join(" ") + &ends + &way) };
    Some(texts.into_iter().map(plain).chain((!phrase.is_empty()).then_some(graph)).collect())
}

/// Counts each node's edges so far.
fn degree(names: &Names, clauses: &[Clause], most: &Term, claim: &Claim) -> Option<Clause> {
    let found = candidates(names, clauses, false);
    let (Edges { line, ends, .. }, most) = (choose(names, &found, claim.line)?, most.constant()?);
    let count = |end| format!("count(ends, {end}) < {most}, add {end} to ends");
    let text = ends.iter().map(count).collect::<Vec<_>>().join(", ");
    Some(Clause {
        quote: Some(claim.quote.clone()),
        ..Clause::of_state(*line, "let ends = {}", text)
    })
}

/// A clause on the one repeated line that begins with x and y, or for intervals with l and r.
fn points(names: &Names, word: &str, claim: &Claim) -> Option<Clause> {
    let layout = &names.layout;
    let pair = |index: usize| {
        let line = &layout.lines[index];
        let names: Vec<&str> = line.variables().map(|variable| variable.name.as_str()).collect();
        let is_plane = matches!(names[..], ["x", "y", ..] | ["X", "Y", ..])
            && !matches!(names.get(2), Some(&("z" | "Z")));
        let is_interval = matches!(names[..], ["l", "r", ..] | ["L", "R", ..]);
        let is_meant = if word == "disjoint" { is_interval } else { is_plane };
        (is_meant && line.repeat.is_some() && !line.is_kind).then(|| (index, names[..2].join(", ")))
    };
    let [(line, pair)] = &(0..layout.lines.len()).filter_map(pair).collect::<Vec<_>>()[..] else {
        return None;
    };
    let text = if word == "distinct" { format!("distinct({pair})") } else { word.into() };
    Some(Clause { quote: Some(claim.quote.clone()), ..Clause::other(Some(*line), text) })
}
