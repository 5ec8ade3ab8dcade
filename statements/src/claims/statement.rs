//! Whole sentences, and what can be saved from those that are only partly constraints.

use super::comparison::{enclosed_conditions, logic};
use super::counts::{counted, denial, occurrence};
use super::cues;
use super::description::names;
use super::fact::{Claim, Fact, Findings, Limits};
use super::graph;
use super::predicate::{complement, predicates};
use super::scope::{kinds, scope};
use super::subject::subject;
use super::together;
use crate::syntax::{Condition, Cursor, Sentence, Term, Token};

pub const OPENINGS: &[&str] = &[
    "it is also|additionally? guaranteed ,? that?",
    "guaranteed ,? that",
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

const DEFINITIONS: &[&str] =
    &["=|length|denot~|mean~|represent~|stand~|inclusive~|integer|integers|see|note"];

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
                let is_first = c.rest.len() == sentence.tokens.len();
                (is_relative || is_first || c.take_any(&[",? where|with|and", ",|;|—|:"]))
                    .then_some(())?;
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
                let is_complete = is_complete && !(is_first && c.sees(", and|but|@|#"));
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
        // Every clause of a guarantee constrains, whatever its words.
        let is_partial =
            sentence.cursor().places().find(|place| place.sees("guarante~")).is_some_and(
                |promise| {
                    let is_left = |token: &Token| {
                        token.is("and|but") && token.bytes.start > promise.rest[0].bytes.start
                    };
                    rest.rest.iter().any(is_left)
                },
            );
        if (is_partial || cues::may_constrain(rest)) && !cues::is_permission(rest) {
            self.quote(sentence, topic, &claim);
        }
    }
}

pub fn whole(mut cursor: Cursor, topic: &[Term], mut claim: Claim) -> Option<Claim> {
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
        let topic = &last_subjects(&claim).unwrap_or(topic).to_vec();
        if cursor.attempt(|c| c.need(",?").and_then(|()| scope_of(c, &mut claim, ""))).is_some() {
            let is_quantifier = |guard: &Condition| {
                guard.terms().iter().any(|t| matches!(t.as_bare(), Some("i" | "j" | "k")))
            };
            (statements == 1 || claim.guards[guards..].iter().all(is_quantifier)).then_some(())?;
        } else if let Some(mut inside) =
            cursor.attempt(|c| c.need(".?").and_then(|()| c.parenthesis()))
        {
            // Prose explains in any words. Under Constraints, only a definition is passed over.
            let may_explain = claim.line.is_some() || inside.finds(DEFINITIONS);
            let is_gloss = (inside.take_any(cues::RESTATEMENTS) && claim.says_more_than_sorts())
                || (may_explain && !cues::may_constrain(inside))
                || (matches!(claim.facts.last(), Some(Fact::Graph(_))) && !inside.sees("and|but"));
            match inside.attempt(|c| whole(*c, topic, Claim::default())) {
                Some(inner) if inner.guards.is_empty() && inner.kinds.is_empty() => {
                    claim.facts.extend(inner.facts)
                }
                Some(inner) if inner.facts.is_empty() => claim.guards.extend(inner.guards),
                _ if is_gloss => {}
                _ => scope_of(&mut inside, &mut claim, "").filter(|()| inside.is_at_end())?,
            }
        } else if is_restatement(*cursor) && claim.says_more_than_sorts() {
            break;
        } else if cursor.take(",? where bar @ bar is|denotes the length of the? string? @") {
        } else if cursor.take(",|;|:|—?") && !cursor.is_at_end() {
            cursor.take("and|where|whose? that?");
            cursor.attempt(|c| statement(c, topic, &mut claim))?;
            statements += 1;
        }
    }
    together::distinct_cells(&mut claim);
    together::filled_strings(&mut claim.facts);
    Some(claim)
}

/// Without a comma, `that is` begins a relative clause, which says something new.
fn is_restatement(mut cursor: Cursor) -> bool {
    let is_parted = cursor.take(",|;|:|—");
    let is_relative = !is_parted && cursor.sees("that is") && !cursor.sees("that is ,");
    !is_relative && cursor.take_any(cues::RESTATEMENTS)
}

/// What `it` and `them` mean later in the sentence.
fn last_subjects(claim: &Claim) -> Option<&[Term]> {
    let Fact::Has(subjects, _) = claim.facts.last()? else { return None };
    subjects.iter().all(|subject| subject.base().is_some()).then_some(subjects)
}

fn scope_of(cursor: &mut Cursor, claim: &mut Claim, ending: &str) -> Option<()> {
    let mut scoped = claim.clone();
    scope(cursor, &mut scoped)?;
    *claim = scoped;
    cursor.need(ending)
}

pub fn statement(cursor: &mut Cursor, topic: &[Term], claim: &mut Claim) -> Option<()> {
    if cursor.attempt(all_integers).is_some() {
    } else if let Some(facts) = cursor
        .attempt(|c| graph::whole(c).map(|fact| vec![fact]))
        .or_else(|| cursor.attempt(|c| occurrence(c, topic)))
        .or_else(|| cursor.attempt(|c| counted(c, claim)))
        .or_else(|| cursor.attempt(|c| denial(c, topic)))
    {
        claim.facts.extend(facts);
    } else if let Some(found) =
        cursor.attempt(|c| c.need("there is|exists at? least? one|a").and_then(|()| kinds(c)))
    {
        (!found.is_empty() && claim.facts.is_empty() && cursor.is_at_end()).then_some(())?;
        claim.kinds = found;
        claim.facts.push(Fact::Occurs);
    } else if let Some(condition) = cursor.attempt(logic) {
        cursor.take_any(&["holds|hold", "is guaranteed"]);
        if cursor.take("for some") {
            claim.facts.extend(cursor.attempt(Cursor::chain).map(Fact::Holds));
            cursor.take("@");
            claim.facts.push(Fact::Counted(condition, Limits::at_least(Term::number(1))));
        } else {
            let twinless = graph::no_twins(&condition);
            if twinless.is_some() {
                let parts = condition.terms()[0].parts();
                claim.end = parts.into_iter().find_map(Term::base).map(String::from);
            }
            claim.facts.extend(twinless.unwrap_or(vec![Fact::Holds(condition)]));
        }
    } else {
        let subjects = subject(cursor, topic)?;
        let quantifier = cursor.attempt(enclosed_conditions);
        let start = *cursor;
        let mut facts = predicates(cursor, &subjects)?;
        let mut same = Cursor::new(cursor.since(start));
        if cursor.take(",? and so is|are|does|do") {
            facts.extend(predicates(&mut same, &subject(cursor, topic)?)?);
        }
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
