//! Whole sentences, and what can be saved from those that are only partly constraints.

use super::comparison::{enclosed_conditions, limits, logic};
use super::cues;
use super::description::names;
use super::fact::{Claim, Fact, Findings, Limits, Trait};
use super::graph;
use super::predicate::{complement, predicates};
use super::scope::{kinds, scope};
use super::subject::subject;
use crate::syntax::{Condition, Cursor, Relation, Sentence, Term, Token};

const OPENINGS: &[&str] = &[
    "it is also|additionally? guaranteed ,? that?",
    "guaranteed that",
    "it also? holds that",
    "you|we can|may also? assume that?",
    "the? constraints|tests|we guarantee that",
    "additional constraint~ on the input :",
    "please? note ,? that",
    "here|additionally|also|moreover|furthermore|besides|however ,?",
    "in addition ,?",
    "in other words ,?",
    "that is ,",
];

impl Findings {
    /// Takes the sentence if all of it is understood. `claim` says where it applies.
    pub fn take_whole(&mut self, sentence: &Sentence, topic: &[Term], claim: Claim) -> bool {
        let mut cursor = sentence.cursor();
        let inside = cursor.attempt(|c| c.parenthesis().filter(|_| c.is_at_end()));
        let whole = whole(inside.unwrap_or(sentence.cursor()), topic, claim);
        let is_understood = whole.is_some();
        self.claims.extend(whole.map(|claim| Claim { quote: sentence.quote.clone(), ..claim }));
        is_understood
    }

    /// Takes the constraints in parentheses from tokens that otherwise describe, and quotes the
    /// sentence if the rest may constrain too.
    pub fn take_remarks(
        &mut self,
        sentence: &Sentence,
        tokens: &[Token],
        topic: &[Term],
        claim: &Claim,
    ) {
        let claim = Claim { quote: sentence.quote.clone(), ..claim.clone() };
        let mut cursor = Cursor::new(tokens);
        let mut rest = Vec::new();
        let mut is_conditional = false;
        while !cursor.is_at_end() {
            is_conditional |= cursor.sees("if|otherwise|unless|when|either");
            let enclosed = |c: &mut Cursor| whole(c.parenthesis()?, topic, claim.clone());
            let trailing = |c: &mut Cursor| {
                let mut found = claim.clone();
                let is_apposition = c.sees(",|—|: a|an") && topic.len() == 1;
                let is_order = topic.len() == 1 && c.sees(", given|listed|sorted in");
                let is_relative = c.take(",? which|that") || (is_order && c.take(","));
                (is_relative || c.take_any(&[",? where|with|and", ",|;|—|:"])).then_some(())?;
                c.take_any(OPENINGS);
                match () {
                    () if is_relative => {
                        found.facts = predicates(c, topic).filter(|_| !topic.is_empty())?
                    }
                    () if is_apposition => found.facts = complement(c, topic)?,
                    () => statement(c, topic, &mut found)?,
                }
                let is_complete = c.is_at_end()
                    || c.sees(
                        ",|;|—|(|and|denoting|representing|describing|indicating|meaning|the",
                    );
                (is_complete && !c.finds(&["if|otherwise|means|or|for"])).then_some(found)
            };
            let mut ahead = cursor;
            match ahead.attempt(enclosed).or_else(|| ahead.attempt(trailing)) {
                Some(found) if !is_conditional => {
                    self.claims.push(found);
                    cursor = ahead;
                }
                _ => rest.extend(cursor.skip().cloned()),
            }
        }
        let rest = Cursor::new(&rest);
        self.note_hints(rest, &sentence.quote);
        if cues::may_constrain(rest) && !cues::is_permission(rest) {
            self.unread.push(sentence.quote.clone());
        }
    }
}

fn whole(mut cursor: Cursor, topic: &[Term], mut claim: Claim) -> Option<Claim> {
    let cursor = &mut cursor;
    while cursor.take_any(OPENINGS)
        || cursor.attempt(|c| scope_of(c, &mut claim, ",|:? then? ,?")).is_some()
    {}
    if let Some(guard) = cursor.attempt(|c| logic(c).filter(|_| c.take("=>"))) {
        claim.guards.push(guard);
    }
    cursor.attempt(|c| statement(c, topic, &mut claim))?;
    // A scope at the end may or may not reach back over a comma.
    let mut statements = 1;
    while !cursor.is_at_end() {
        let guards = claim.guards.len();
        if cursor.attempt(|c| c.need(",?").and_then(|()| scope_of(c, &mut claim, ""))).is_some() {
            let is_quantifier = |guard: &Condition| {
                guard.terms().iter().any(|t| matches!(t.as_bare(), Some("i" | "j" | "k")))
            };
            (statements == 1 || claim.guards[guards..].iter().all(is_quantifier)).then_some(())?;
        } else if let Some(mut inside) =
            cursor.attempt(|c| c.need(".?").and_then(|()| c.parenthesis()))
        {
            let is_gloss = inside.take_any(cues::RESTATEMENTS)
                || matches!(claim.facts.last(), Some(Fact::Graph(_)))
                || !cues::may_constrain(inside);
            match inside.attempt(|c| whole(*c, topic, Claim::default())) {
                Some(inner) if inner.guards.is_empty() && inner.kinds.is_empty() => {
                    claim.facts.extend(inner.facts)
                }
                Some(inner) if inner.facts.is_empty() => claim.guards.extend(inner.guards),
                _ if is_gloss => {}
                _ => scope_of(&mut inside, &mut claim, "").filter(|()| inside.is_at_end())?,
            }
        } else if cursor.take(",|;|:|—?") && cursor.take_any(cues::RESTATEMENTS) {
            break;
        } else if !cursor.is_at_end() {
            cursor.take("and? that?");
            cursor.attempt(|c| statement(c, topic, &mut claim))?;
            statements += 1;
        }
    }
    Some(claim)
}

fn scope_of(cursor: &mut Cursor, claim: &mut Claim, ending: &str) -> Option<()> {
    let mut scoped = claim.clone();
    scope(cursor, &mut scoped)?;
    *claim = scoped;
    cursor.need(ending)
}

fn statement(cursor: &mut Cursor, topic: &[Term], claim: &mut Claim) -> Option<()> {
    if cursor.attempt(all_integers).is_some() {
    } else if let Some(fact) =
        cursor.attempt(graph::whole).or_else(|| cursor.attempt(|c| counted(c, claim)))
    {
        claim.facts.push(fact);
    } else if let Some(found) =
        cursor.attempt(|c| c.need("there is|exists at? least? one|a").and_then(|()| kinds(c)))
    {
        (!found.is_empty() && claim.facts.is_empty() && cursor.is_at_end()).then_some(())?;
        claim.kinds = found;
        claim.facts.push(Fact::Occurs);
    } else if let Some(range) = cursor.attempt(|c| each_once(c).filter(|_| topic.len() == 1)) {
        claim.facts.push(Fact::Has(topic.to_vec(), Trait::Permutation(Some(range))));
    } else if let Some(condition) = cursor.attempt(logic) {
        cursor.take_any(&["holds|hold", "is guaranteed"]);
        if cursor.take("for some") {
            claim.facts.extend(cursor.attempt(Cursor::chain).map(Fact::Holds));
            cursor.take("@");
            claim.facts.push(Fact::Counted(condition, Limits::at_least(Term::number(1))));
        } else {
            claim.facts.extend(graph::no_twins(&condition).unwrap_or(vec![Fact::Holds(condition)]));
        }
    } else {
        let subjects = subject(cursor, topic)?;
        let quantifier = cursor.attempt(enclosed_conditions);
        let facts = predicates(cursor, &subjects)?;
        claim.facts.extend(quantifier.map(Fact::Holds).into_iter().chain(facts));
    }
    Some(())
}

fn all_integers(cursor: &mut Cursor) -> Option<()> {
    cursor.need("all|each|every? the? given|other? input? values|value|numbers|number|inputs|input|coordinates")?;
    cursor.take("given? in|of|as the? input");
    if cursor.take("except|other for|than?") {
        names(cursor)?;
    }
    cursor
        .need("are|is all|an? integers|integer|integral")
        .filter(|()| !cursor.sees("between|from|in|and|,"))
}

/// `there is exactly one i such that a_i = 0`, `at least one of a_i is 0`
fn counted(cursor: &mut Cursor, claim: &mut Claim) -> Option<Fact> {
    let one = || Limits::at_least(Term::number(1));
    if cursor.take("there is|are|exists|exist") {
        let count = match cursor.take_any(&["a|an|some", "one or more"]) {
            true => one(),
            false => limits(cursor)?,
        };
        if let Some(letter @ Term::Text(_)) =
            cursor.attempt(|c| c.atom().filter(|_| c.sees("in|among")))
        {
            cursor.skip();
            return Some(Fact::Counted(
                Condition::of(cursor.term()?, Relation::Equal, letter),
                count,
            ));
        }
        cursor.take("integer~|index|indices|pair~");
        let range = cursor.attempt(Cursor::chain).map_or_else(
            || names(cursor).map(|_| cursor.attempt(enclosed_conditions)),
            |chain| Some(Some(chain)),
        )?;
        cursor.need("such|with|satisfying|where that?")?;
        let fact = Fact::Counted(logic(cursor)?, count);
        // A quantifier before `there is` is a claim about each of its values.
        claim.guards.is_empty().then(|| claim.guards.extend(range))?;
        return Some(fact);
    }
    let count = cursor.sees("at|exactly").then(|| limits(cursor))??;
    cursor.need("of? the?")?;
    let [values] = names(cursor)?.try_into().ok()?;
    cursor.need("is|are|equals")?;
    Some(Fact::Counted(Condition::of(values, Relation::Equal, cursor.quantity()?), count))
}

/// `each integer from 1 to n occurs exactly once`
fn each_once(cursor: &mut Cursor) -> Option<(Term, Term)> {
    cursor.need("each|every|all integer~|number~")?;
    let Limits { low, high } = limits(cursor)?;
    cursor.need("occur~|appear~ exactly once")?;
    cursor.take_any(&["among|in @ _ {? @ }?", "in the given? permutation|array|sequence|list"]);
    Some((low?.0, high?.1))
}
