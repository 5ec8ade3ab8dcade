//! Reads an input section in prose, as Codeforces and ICPC write it.

use super::fields::{Fields, Setting};
use super::model::{Extent, Field, Layout, Line};
use super::queries;
use crate::claims::{Claim, Fact, Findings, Standing, Trait};
use crate::page::{Block, Page};
use crate::syntax::{Cursor, Sentence, Term, Token};

const LINE: &str = "line|lines|row|rows";
const CASES: &[&str] = &[
    "number|amount|count of the? input? test? cases|testcases|tests|testcase|scenarios|datasets|games",
    "number of input? data? sets",
    "@ test? cases|testcases",
];

pub fn read(page: &Page, findings: &mut Findings) -> Option<Layout> {
    let mut reader = Reader {
        layout: Layout::default(),
        findings,
        pending: None,
        topic: Vec::new(),
        may_have_cases: false,
        sequel: Vec::new(),
    };
    for block in &page.input {
        let (Block::Paragraph(text) | Block::Item(_, text)) = block else { continue };
        let sentences = Sentence::all(text);
        for (index, sentence) in sentences.iter().enumerate() {
            let sequel = sentences.get(index + 1).filter(|next| {
                !next.has(&["next|second|third|fourth|following|last|then .. line|lines"])
            });
            reader.sequel = sequel.map(|next| next.tokens.clone()).unwrap_or_default();
            if index > 0 || !matches!(block, Block::Item(..)) || !reader.query(sentence) {
                reader.sentence(sentence);
            }
        }
    }
    let Reader { mut layout, pending, .. } = reader;
    if let Some(repeat) = pending {
        queries::add(&mut layout, queries::in_text(&page.story), repeat)?;
    }
    layout.has_cases &= layout.lines.len() > 1;
    (!layout.lines.is_empty()).then_some(layout)
}

struct Reader<'a> {
    layout: Layout,
    findings: &'a mut Findings,
    /// A repeat that was announced, and whose line is still to be described.
    pending: Option<usize>,
    /// What was described last.
    topic: Vec<Term>,
    /// The first line is one number.
    may_have_cases: bool,
    /// The next sentence, unless it turns to another line.
    sequel: Vec<Token>,
}

/// What a sentence says of lines, before it says what they hold.
enum Opening {
    One,
    /// `each of the next m lines`
    Many(Term),
    /// `each of them`, `the i-th line`
    Each,
}

impl Reader<'_> {
    fn claim(&self) -> Claim {
        Claim { line: self.layout.lines.len().checked_sub(1), ..Claim::default() }
    }

    fn sentence(&mut self, sentence: &Sentence) {
        let of_each = [
            "line of|in each|every|a|the input? test|testcase|case|query|scenario|set|dataset|game",
        ];
        if self.may_have_cases && self.layout.lines.len() == 1 {
            let is_own_case = sentence.has(&of_each) && !sentence.has(&["of the input"]);
            self.layout.has_cases |= is_own_case || sentence.has(&["each test? case|testcase"]);
        }
        let mut cursor = sentence.cursor();
        let mut skipped = Vec::new();
        let mut is_layout = false;
        while let Some(()) = cursor.attempt(|c| self.lines(c, sentence, &mut skipped, is_layout)) {
            is_layout = true;
        }
        if self.layout.lines.len() == 1 && self.may_have_cases {
            self.layout.has_cases |= sentence.has(CASES);
        }
        let (claim, topic) = (self.claim(), &self.topic);
        if is_layout || !self.findings.take_whole(sentence, topic, claim.clone()) {
            skipped.extend_from_slice(cursor.rest);
            self.findings.take_remarks(sentence, &skipped, topic, &claim);
        }
    }

    /// Takes the next lines that the sentence speaks of, and adds to `skipped` what it passes over.
    fn lines(
        &mut self,
        cursor: &mut Cursor,
        sentence: &Sentence,
        skipped: &mut Vec<Token>,
        is_later: bool,
    ) -> Option<()> {
        let start = *cursor;
        let (before, opening) = self.opening(cursor, is_later)?;
        let count = match &opening {
            Opening::Many(count) if self.is_case_count(count) => None,
            Opening::Many(count) => Some(count.clone()),
            _ => None,
        };
        let rows = count.clone().or(self.pending.map(|repeat| self.layout.repeats[repeat].count()));
        let is_inverted = !is_later && start.sees("in|on") && !cursor.finds(&["contain~|there"]);
        let setting = Setting { layout: &self.layout, rows, is_inverted, sequel: &self.sequel };
        let after = *cursor;
        let mut found = Fields::find(cursor, &setting);
        if found.is_none() && !is_later && start.sees("there|you is|are") {
            *cursor = start;
            found = Fields::find(cursor, &setting);
        }
        // `two lines containing strings s and t` has one on each.
        let is_spread = |found: &Fields| {
            count.as_ref().and_then(Term::constant) == Some(found.fields.len() as i128)
                && !sentence.has(&["each|_"])
        };
        if let Some(found) = found.take_if(|found| is_spread(found)) {
            found.fields.into_iter().for_each(|field| self.layout.add_line(vec![field], None));
            skipped.extend(found.skipped);
            self.topic = found.topic;
            self.findings.claims.push(Claim {
                facts: found.facts,
                quote: sentence.quote.clone(),
                ..self.claim()
            });
            return Some(());
        }
        let is_announcement =
            found.is_none() && count.as_ref().is_none_or(|count| count.constant().is_some());
        let is_again = matches!(opening, Opening::Each)
            && self.pending.is_none()
            && !(self.layout.has_cases && self.layout.lines.len() == 1);
        if is_announcement || is_again {
            return None;
        }
        // `The next m lines describe edges. Each of these m lines …` is one repeat.
        if let Some(count) = count.filter(|count| {
            self.pending.is_none_or(|known| !self.layout.repeats[known].count().is_same(count))
        }) {
            self.pending = Some(self.layout.add_repeat(Extent::of(count)));
        }
        // `The only line` and `exactly one line` say nothing of values.
        let is_kept = |token: &&Token| is_later || !token.is("only|exactly|once|no|not");
        skipped.extend(before.since(start).iter().filter(is_kept).cloned());
        let Some(found) = found else {
            *cursor = after;
            return Some(());
        };
        skipped.extend(found.skipped);
        let is_first = self.layout.lines.is_empty();
        self.may_have_cases |= is_first && found.fields.len() == 1 && self.pending.is_none();
        let is_list =
            matches!(&found.fields[..], [Field::Variable(variable)] if variable.list.is_some());
        self.layout.add_line(found.fields, self.pending.take());
        if is_list
            && cursor.finds(&[
                "—|,|: the? elements? of? the|a? initial|given|actual|original? permutation",
            ])
        {
            let facts = vec![Fact::Has(found.topic.clone(), Trait::Permutation(None))];
            self.findings.claims.push(Claim { facts, standing: Standing::Aside, ..self.claim() });
        }
        self.topic = found.topic;
        self.findings.claims.push(Claim {
            facts: found.facts,
            quote: sentence.quote.clone(),
            ..self.claim()
        });
        Some(())
    }

    /// Moves past the words that say which lines are meant, and returns where they began.
    fn opening<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        is_later: bool,
    ) -> Option<(Cursor<'a>, Opening)> {
        for place in cursor.places() {
            let mut ahead = place;
            let count = ahead.attempt(|c| {
                c.quantity()
                    .filter(|_| c.take("more|other|following|subsequent|next? lines|rows|row|line"))
            });
            let opening = match count {
                Some(count) if count.constant() == Some(1) => Opening::One,
                Some(count) => Opening::Many(count),
                // In `the i-th line of the next n lines`, the count comes later.
                None if place.sees("line number @") => Opening::Each,
                None if place.sees("line|row of|among the? next|following .. lines") => continue,
                None if ahead.take(
                    "each|every|th of? the|these|those? following|next|such? line|lines|row|them",
                ) =>
                {
                    if ahead.sees("of the? next|following .. lines") {
                        continue;
                    } else {
                        Opening::Each
                    }
                }
                None if ahead.take(LINE) && !place.sees("row|rows|lines") => Opening::One,
                None => continue,
            };
            let is_new = cursor.finds(&["then|followed|next|second|third|follow~"]);
            if is_later && !is_new {
                return None;
            }
            *cursor = ahead;
            return Some((place, opening));
        }
        let start = *cursor;
        let wholes = [
            "the? input|test data|file? contains|consists|is|has",
            "you are|will be? given",
            "each test? case|testcase|test|query",
        ];
        let is_whole = (self.layout.lines.is_empty()
            || (self.layout.has_cases && self.layout.lines.len() == 1))
            && cursor.finds(&wholes);
        (!is_later && (is_whole || self.pending.is_some())).then_some((start, Opening::One))
    }

    fn is_case_count(&self, count: &Term) -> bool {
        self.layout.lines.len() == 1
            && self.layout.case_count().is_some_and(|name| count.as_bare() == Some(name))
    }

    /// An item such as `1 l r — reverse the range (1 <= l <= r <= n)`.
    fn query(&mut self, sentence: &Sentence) -> bool {
        let open =
            self.layout.lines.last().filter(|line| line.is_kind).and_then(|line| line.repeat);
        let mut cursor = sentence.cursor();
        let (Some(repeat), Some(fields)) = (self.pending.or(open), queries::form(&mut cursor))
        else {
            return false;
        };
        self.topic = fields.iter().filter_map(Field::name).map(Term::name).collect();
        self.layout.lines.push(Line {
            fields,
            repeat: Some(repeat),
            is_kind: true,
            is_inline: false,
        });
        self.pending = None;
        let claim = self.claim();
        self.findings.take_remarks(sentence, cursor.rest, &self.topic, &claim);
        true
    }
}
