//! What a sentence that is quoted probably means. A draft that errs on the tight side accuses no
//! one falsely, so each guess is kept if the samples agree.

use super::comparison::limits;
use super::fact::{Claim, Fact, Findings, Standing, Trait};
use super::graph::POLYGONS;
use super::statement::{OPENINGS, statement, whole};
use super::subject::GRID;
use crate::syntax::{Condition, Cursor, Relation, Sentence, Term};

/// Longer sentences are too costly to read once for each of their words.
const MAX_TOKENS: usize = 60;
/// A grid with more letters holds text, not walls and floors.
const MAX_LETTERS: usize = 6;

/// Words that suggest something of the edges.
#[rustfmt::skip]
const OF_GRAPHS: &[(&[&str], &str)] = &[
    (&["tree|trees", "exactly one simple? path"], "tree"),
    (&["is|are connected", "reach~", "possible to go|get|travel", "can go|get|travel"], "connected"),
    (&["from @|vertex|node|city|town|island? # to"], "1 reaches n"),
    (&["reach~ from vertex|node|city|town|island? #"], "1 reaches all"),
    (&["acyclic|dag", "no|not .. cycle|cycles"], "acyclic"),
    (&["loop~|itself", "multi|multiple|parallel edges|roads", "most|than one direct? road|edge"], "simple"),
];
/// Words that suggest something of the lines that hold points or intervals.
#[rustfmt::skip]
const OF_POINTS: &[(&[&str], &str)] = &[
    (&["convex"], POLYGONS[0]), (&["convex"], POLYGONS[1]),
    (&["simple polygon", "polygon .. self intersect~"], "simple polygon"),
    (&["no three .. line|collinear|colinear", "no three .. straight"], "general position"),
    (&["no|not .. overlap~|intersect~"], "disjoint"),
    (&["distinct|different points|positions|coordinates|cells", "are all? pairwise? distinct", "no|not .. coincide", "no|not .. same point|position|coordinates|cell"], "distinct"),
];
/// Words that suggest something of the list that is spoken of.
#[rustfmt::skip]
const OF_LISTS: &[(&[&str], Trait)] = &[
    (&["permutation~"], Trait::Permutation(None)),
    (&["are|be all? pairwise? distinct|different|unique", "no two", "at most once"], Trait::Distinct),
    (&["increasing|chronological~"], Trait::Word("increasing")),
    (&["increasing|ascending|sorted|nondecreasing|chronological~", "non decreasing"], Trait::Word("nondecreasing")),
    (&["decreasing|descending|nonincreasing", "non increasing|ascending"], Trait::Word("nonincreasing")),
    (&["balanced", "correct|regular|valid bracket|parenthes~"], Trait::Word("balanced")),
];

impl Findings {
    /// Notes a sentence that wasn't understood as a whole, and what can be guessed from it.
    pub(super) fn quote(&mut self, sentence: &Sentence, topic: &[Term], outer: &Claim) {
        self.unread.push(sentence.quote.clone());
        self.state.read_needs(sentence, &outer.kinds);
        if sentence.has(&["not necessarily|guaranteed"]) {
            return;
        }
        let guess = Claim { standing: Standing::Guessed, ..outer.clone() };
        if sentence.tokens.len() <= MAX_TOKENS {
            self.guesses.extend(without_a_word(sentence, topic, &guess));
            self.guesses.extend(clauses(sentence.cursor(), topic, &guess));
        }
        let single = |fact| Claim { facts: vec![fact], ..guess.clone() };
        let facts = suggested(sentence, topic).into_iter().chain(self.of_cells(sentence));
        self.guesses.extend(facts.map(single));
    }

    /// `Square (1, 1) is empty` and `some square is black` mean one of the grid's letters, and the
    /// samples tell which.
    fn of_cells(&self, sentence: &Sentence) -> Vec<Fact> {
        let few = |fact: &Fact| match fact {
            Fact::Has(_, Trait::OneOf(options)) => Some(options.concat()),
            Fact::Has(_, Trait::Alphabet(letters)) => Some(letters.clone()),
            _ => None,
        };
        let known = self.claims.iter().flat_map(|claim| &claim.facts).filter_map(few).next_back();
        let letters = known.filter(|letters| letters.len() <= MAX_LETTERS).unwrap_or_default();
        let cell = |mut place: Cursor| match place.atom()? {
            Term::Tuple(cell) if cell.len() == 2 => Some(Term::Name(GRID.into(), cell)),
            _ => None,
        };
        let cells: Vec<Term> = sentence.cursor().places().filter_map(cell).take(2).collect();
        let count = |mut place: Cursor| {
            let count = place.sees("at|exactly").then(|| limits(&mut place))??;
            place.finds(&["square~|cell~"]).then_some(count)
        };
        let count = sentence.cursor().places().find_map(count);
        let facts = |letter: char| {
            let letter = Term::Text(letter.into());
            let is = |cell: &Term| {
                Fact::Holds(Condition::of(cell.clone(), Relation::Equal, letter.clone()))
            };
            let holds =
                |count| Fact::Has(vec![Term::name(GRID)], Trait::Holds(letter.clone(), count));
            cells.iter().map(is).chain(count.clone().map(holds)).collect::<Vec<_>>()
        };
        letters.chars().flat_map(facts).collect()
    }
}

/// `S is a good string of length n` is understood but for its adjective.
fn without_a_word(sentence: &Sentence, topic: &[Term], guess: &Claim) -> Option<Claim> {
    let tokens = &sentence.tokens;
    let mut adjectives = (1..tokens.len()).filter(|&index| tokens[index - 1].is("a|an"));
    adjectives.find_map(|index| {
        let rest = [&tokens[..index], &tokens[index + 1..]].concat();
        whole(Cursor::new(&rest), topic, guess.clone())
    })
}

/// The clauses that are understood by themselves, before any word that could weaken them.
fn clauses(mut cursor: Cursor, topic: &[Term], guess: &Claim) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut may_begin = true;
    let weakens = "if|when|unless|or|otherwise|whether|such|least";
    while !cursor.is_at_end() && !cursor.sees(weakens) {
        cursor.take_any(OPENINGS);
        let mut claim = guess.clone();
        let read =
            |c: &mut Cursor| statement(c, topic, &mut claim).filter(|()| !c.sees(",? or|if"));
        if may_begin && cursor.attempt(read).is_some() {
            claims.push(claim);
        }
        may_begin = cursor.skip().is_some_and(|token| token.is(",|;|:|(|—|and|but|that|range"));
    }
    claims
}

fn suggested(sentence: &Sentence, topic: &[Term]) -> Vec<Fact> {
    let graphs = OF_GRAPHS.iter().filter(|entry| sentence.has(entry.0));
    let points = OF_POINTS.iter().filter(|entry| sentence.has(entry.0));
    let mut facts: Vec<Fact> = graphs.map(|entry| Fact::Graph(vec![entry.1])).collect();
    facts.extend(points.map(|entry| Fact::Points(entry.1)));
    let named =
        |mut place: Cursor| place.sees("@ _").then(|| place.atom())??.base().map(Term::name);
    let mut lists: Vec<Term> = sentence.cursor().places().filter_map(named).collect();
    lists.dedup();
    if lists.is_empty() && (topic.len() == 1 || sentence.has(&["pair~|two"])) {
        lists = topic.to_vec();
    }
    for (_, found) in OF_LISTS.iter().filter(|entry| sentence.has(entry.0)) {
        let subject = match &lists[..] {
            [list] => list.clone(),
            [_, _] if *found == Trait::Distinct => Term::Tuple(lists.clone()),
            _ => continue,
        };
        facts.push(Fact::Has(vec![subject], found.clone()));
    }
    facts
}
