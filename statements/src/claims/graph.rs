//! Sentences about a graph or a set of points as a whole.

use super::comparison::limits;
use super::fact::{Fact, Limits};
use crate::syntax::{Condition, Cursor, Relation, Term};

pub const POLYGONS: [&str; 2] = ["convex polygon counterclockwise", "convex polygon clockwise"];
const NODES: &str = "vertex|vertices|node~|city|cities|town~|island~|point~|station~|room~|junction~|intersection~|cell~|other";

pub fn whole(cursor: &mut Cursor) -> Option<Fact> {
    if let Some(words) = cursor
        .attempt(said_of_graph)
        .or_else(|| cursor.attempt(reachable))
        .or_else(|| cursor.attempt(way_from_first))
        .or_else(|| cursor.attempt(in_other_words))
    {
        return Some(Fact::Graph(words));
    } else if let Some(fact) = cursor.attempt(degree).or_else(|| cursor.attempt(polygon)) {
        return Some(fact);
    }
    let distinct = [
        "all? the? given? @? points|coordinates are all? pairwise? distinct|different",
        "no two given? points coincide",
    ];
    let apart = [
        "no three given? points lie|are on a|the|one same? straight? line",
        "no three given? points|vertices of? the? @? are collinear|colinear",
    ];
    match () {
        () if cursor.take_any(&distinct) => Some(Fact::Points("distinct")),
        () if cursor.take_any(&apart) => Some(Fact::Points("general position")),
        () => None,
    }
}

fn degree(cursor: &mut Cursor) -> Option<Fact> {
    cursor
        .need(&format!("the degree of each|every|any {NODES} in|of? the? given? graph|tree? is"))?;
    let Limits { low: None, high: Some((Relation::AtMost, most)) } = limits(cursor)? else {
        return None;
    };
    Some(Fact::Degree(most))
}

/// `the points form a convex polygon in counterclockwise order`
fn polygon(cursor: &mut Cursor) -> Option<Fact> {
    if !cursor.take("the given? @? points") {
        cursor.terms().filter(|terms| matches!(terms[..], [Term::Run(..)]))?;
    }
    cursor.take_any(&["form", "are the vertices of"]).then_some(())?;
    cursor.need("a strictly? convex @? polygon|gon ,? in the?")?;
    let is_counter = cursor.take_any(&["counterclockwise", "counter clockwise"]);
    cursor.need(if is_counter { "order" } else { "clockwise order" })?;
    Some(Fact::Points(POLYGONS[usize::from(!is_counter)]))
}

fn said_of_graph(cursor: &mut Cursor) -> Option<Vec<&'static str>> {
    if cursor.take("there is|are|will be?") {
        let words = lacking(cursor)?;
        cursor.take("in the given? graph|input");
        return Some(words);
    }
    let subjects =
        ["the|these|this given|input|described|resulting? graph|edges|roads|input|structure data?"];
    // Whatever the story calls it, only the graph can be connected.
    let mut called = *cursor;
    called.take("the");
    if called.skip().is_some()
        && called.sees("is connected")
        && !called.sees("is connected by|to|with|via")
    {
        *cursor = called;
    } else if !cursor.take_any(&subjects) {
        cursor.attempt(|c| c.term().filter(|term| matches!(term.as_bare(), Some("G" | "T"))))?;
    }
    cursor.take("given? in the? input");
    cursor.attempt(Cursor::terms);
    let mut words = Vec::new();
    loop {
        let more = cursor.attempt(|c| {
            c.take(",|:? and? it?");
            if c.take("is|are|form~|represent~|describe~|make~|constitute~ up?") {
                return noun_phrase(c);
            }
            c.take_any(&["has|have|contain~", "do|does"]).then(|| lacking(c))?
        });
        match more {
            Some(more) => words.extend(more),
            None => return (!words.is_empty()).then_some(words),
        }
    }
}

/// `a simple connected undirected graph with n vertices and m edges`, or just its adjectives.
pub fn noun_phrase(cursor: &mut Cursor) -> Option<Vec<&'static str>> {
    let known = ["simple", "connected", "directed", "acyclic", "bipartite", "tree", "forest"];
    let mut words = Vec::new();
    cursor.take("a|an");
    loop {
        let mut ahead = *cursor;
        ahead.take(",? and?");
        if ahead.take("strongly connected") {
            words.push("strongly connected");
        } else if ahead.take("weakly connected") {
            words.push("connected");
        } else if let Some(word) = known.into_iter().find(|word| ahead.take(word)) {
            words.push(word);
        } else if ahead.take("undirected|weighted|unweighted|valid|correct|rooted|unrooted|graph") {
            words.push("graph");
        } else if let Some(more) = ahead.attempt(|c| c.need("with?").and_then(|()| lacking(c))) {
            words.extend(more);
        } else if words.is_empty()
            || !(ahead.take("with|of|on|consisting? of? @ vertices|nodes|edges")
                || ahead.take("@ with|consisting"))
        {
            return (!words.is_empty()).then_some(words);
        }
        *cursor = ahead;
    }
}

/// `no self-loops or multiple edges`
fn lacking(cursor: &mut Cursor) -> Option<Vec<&'static str>> {
    cursor.take_any(&["no|neither|without", "not have|contain any?"]).then_some(())?;
    if cursor.take("a? directed? cycle|cycles") {
        return Some(vec!["acyclic"]);
    }
    let (mut lacks_loops, mut lacks_twins) = (false, false);
    loop {
        let mut ahead = *cursor;
        ahead.take(",? and|or|nor? no?");
        if ahead.take("self? loop~") {
            lacks_loops = true;
        } else if ahead.take_any(&[
            "multi|multiple|parallel|duplicate|repeated|double edges|roads",
            "multiedges",
        ]) {
            lacks_twins = true;
        } else {
            break;
        }
        *cursor = ahead;
    }
    match (lacks_loops, lacks_twins) {
        (true, true) => Some(vec!["simple"]),
        (true, false) => Some(vec!["loopless"]),
        (false, true) => Some(vec!["twinless"]),
        (false, false) => None,
    }
}

/// `one can travel between any two cities by some roads`
fn reachable(cursor: &mut Cursor) -> Option<Vec<&'static str>> {
    let is_of_any_two = cursor.take(&format!("for any|every two {NODES} @ and @ ,"));
    let is_able = ["one|you|we can", "it is possible to", "there is|exists a path|way|route"];
    let phrases = [
        format!("between any|every|each two|pair of? {NODES}"),
        format!("from? a|any|every|each {NODES} to|from any|every|each {NODES}"),
    ];
    if !cursor.take(&format!(
        "any|every|each {NODES} can|is be? reached|reachable from any|every|each {NODES}"
    )) {
        cursor.take_any(&is_able).then_some(())?;
        cursor.take("travel|get|go|reach|move|walk");
        (is_of_any_two || phrases.iter().any(|pair| cursor.take(pair))).then_some(())?;
    }
    cursor.take("one");
    // The rest says that roads are used, unless it limits how.
    let is_limited = cursor.finds(&["most|without|exactly|only|one|and|if|not"]);
    while !is_limited && cursor.skip().is_some() {}
    Some(vec!["reachable"])
}

/// `there is a path from vertex 1 to vertex n`, `every town can be reached from town 1`
fn way_from_first(cursor: &mut Cursor) -> Option<Vec<&'static str>> {
    let first = |c: &mut Cursor| {
        c.need(&format!("from the? {NODES}?"))?;
        (c.atom()?.constant()? == 1).then_some(())
    };
    let goal = |c: &mut Cursor| {
        if c.take(&format!("any|every|each|all the? other? {NODES}")) {
            return Some("1 reaches all");
        }
        c.take(NODES);
        matches!(c.term()?.as_bare()?, "n" | "N").then_some("1 reaches n")
    };
    let is_able = ["one|you|we can", "it is possible to"];
    let has_path = cursor.take("there is|exists at? least? a|one directed? path|way|route|walk");
    let way = if !has_path && !cursor.take_any(&is_able) {
        goal(cursor).filter(|_| {
            cursor.take("can|is|are be? reached|reachable") && first(cursor).is_some()
        })?
    } else if cursor.take("reach") {
        goal(cursor).filter(|_| first(cursor).is_some())?
    } else {
        cursor.take("travel|get|go|move|walk");
        first(cursor).and_then(|()| cursor.need("to")).and_then(|()| goal(cursor))?
    };
    cursor.take("by? using|via|along|through|traversing|following some|the? edges|roads");
    Some(vec![way])
}

/// What statements say in place of `no multiple edges`, `no loops` and `a tree`.
fn in_other_words(cursor: &mut Cursor) -> Option<Vec<&'static str>> {
    let edge = "direct? edge~|road~|bridge~|corridor~|link~";
    let any_two = format!("any|every|each|a two|pair of? the? {NODES}");
    let phrases = [
        (
            format!(
                "there is|exists at|no most|more than? one {edge} between|connecting {any_two}"
            ),
            "twinless",
        ),
        (format!("{any_two} is|are connected by at|no most|more than? one {edge}"), "twinless"),
        (format!("{any_two} has|have at|no most|more than? one {edge} between them"), "twinless"),
        (format!("no {NODES} is connected to itself by? a|the|an? {edge}?"), "loopless"),
        (format!("no two {edge} connect the same pair of {NODES}"), "twinless"),
        (format!("no {edge} connects a {NODES} to|with itself"), "loopless"),
        (format!("each|every {edge} connects two? different|distinct {NODES}"), "loopless"),
    ];
    phrases.into_iter().find(|phrase| cursor.take(&phrase.0)).map(|phrase| vec![phrase.1])
}

/// `{u_i, v_i} != {u_j, v_j}` and `(u_i, v_i) != (v_j, u_j)`, with any conditions beside them.
pub fn no_twins(condition: &Condition) -> Option<Vec<Fact>> {
    let is_twin = |condition: &Condition| match condition.as_pair() {
        Some((Term::Set(a), Relation::Unequal, Term::Set(b))) => {
            a.len() == 2 && a != b && a.iter().map(Term::base).eq(b.iter().map(Term::base))
        }
        Some((Term::Tuple(a), Relation::Unequal, Term::Tuple(b))) => {
            a.len() == 2
                && a[0].base() != a[1].base()
                && a.iter().map(Term::base).eq(b.iter().rev().map(Term::base))
        }
        _ => false,
    };
    let parts = match condition {
        Condition::All(parts) => &parts[..],
        _ => std::slice::from_ref(condition),
    };
    let fact = |part: &Condition| {
        if is_twin(part) {
            Fact::Graph(vec!["twinless", "either way"])
        } else {
            Fact::Holds(part.clone())
        }
    };
    parts.iter().any(is_twin).then(|| parts.iter().map(fact).collect())
}
