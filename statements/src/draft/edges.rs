//! Finds the lines that a sentence about `the graph` or `the points` means.

use super::clause::{Clause, Role};
use super::sorts::{Names, Sort};
use crate::claims::{Claim, Fact, Findings};
use crate::layout::Variable;

/// Adds the clauses for graphs and points. Returns the sentences that it couldn't place.
pub fn add(names: &Names, findings: &Findings, clauses: &mut Vec<Clause>) -> Vec<String> {
    let mut unplaced = Vec::new();
    let mut graphs: Vec<(Edges, Vec<&str>, &Claim)> = Vec::new();
    for claim in &findings.claims {
        for fact in &claim.facts {
            let is_placed = match fact {
                Fact::Graph(words)
                    if words.iter().all(|word| matches!(*word, "graph" | "directed")) =>
                {
                    true
                }
                Fact::Graph(words) => {
                    let found = candidates(names, clauses, words.contains(&"tree"));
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
                    (chosen.is_some() && !is_ambiguous)
                        || (claim.is_aside
                            && found.is_empty()
                            && (!has_edges || words.contains(&"tree")))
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
        match texts(&edges, &words, findings.is_directed == Some(true), clauses) {
            Some(texts) => clauses.extend(texts.into_iter().map(|text| Clause {
                quote: Some(claim.quote.clone()),
                ..Clause::other(Some(edges.line), text)
            })),
            None => unplaced.push(claim.quote.clone()),
        }
    }
    unplaced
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
            limit(variable)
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

fn texts(
    edges: &Edges,
    words: &[&str],
    is_directed: bool,
    clauses: &[Clause],
) -> Option<Vec<String>> {
    let has = |word: &str| words.contains(&word);
    let says = |text: String| {
        clauses.iter().any(|c| c.line == Some(edges.line) && c.text().contains(&text))
    };
    let [u, v] = &edges.ends[..] else {
        let is_ordered = says("< i".into()) || says("<= i".into());
        return (is_ordered || edges.are_first)
            .then(|| if is_ordered { Vec::new() } else { vec!["tree".into()] });
    };
    let is_directed =
        (is_directed || has("directed")) && !has("tree") && !has("forest") && !has("either way");
    let is_loopless = has("loopless") || says(format!("{u} != {v}")) || says(format!("{u} < {v}"));
    let is_simple = has("simple") || (has("twinless") && is_loopless);
    let is_strong = has("strongly connected") || (has("reachable") && is_directed);
    let mut texts = Vec::new();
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
    } else if !phrase.is_empty() {
        phrase.push(if is_directed { "directed graph" } else { "graph" });
    }
    let ends = if edges.are_first { String::new() } else { format!("({u}, {v})") };
    texts.extend((!phrase.is_empty()).then(|| phrase.join(" ") + &ends));
    Some(texts)
}

/// A clause on the one repeated line that begins with x and y.
fn points(names: &Names, word: &str, claim: &Claim) -> Option<Clause> {
    let layout = &names.layout;
    let pair = |index: usize| {
        let line = &layout.lines[index];
        let names: Vec<&str> = line.variables().map(|variable| variable.name.as_str()).collect();
        let is_plane = matches!(names[..], ["x", "y", ..] | ["X", "Y", ..])
            && !matches!(names.get(2), Some(&("z" | "Z")));
        (is_plane && line.repeat.is_some() && !line.is_kind).then(|| (index, names[..2].join(", ")))
    };
    let [(line, pair)] = &(0..layout.lines.len()).filter_map(pair).collect::<Vec<_>>()[..] else {
        return None;
    };
    let text = if word == "distinct" { format!("distinct({pair})") } else { word.into() };
    Some(Clause { quote: Some(claim.quote.clone()), ..Clause::other(Some(*line), text) })
}
