//! Finds the constraints that only the story or the output section mentions.

use super::cues::{self, DISTINCT};
use super::description::describe;
use super::fact::{Claim, Fact, Findings, Hint, Standing, Trait};
use super::graph;
use crate::page::Block;
use crate::syntax::{Cursor, Sentence};

/// What follows from the constraints is no further constraint.
const CONSEQUENCES: &[&str] = &[
    "can be? proved|proven|prove|shown|show",
    "under|given|from the|these? given|problem? constraints|contraints",
    "if|whether it is guaranteed",
    "constraints .. guarantee~",
    "irreducible|rational|modulo",
];
/// These mark a sentence as part of the task, whose words describe an answer or an operation.
const TASKS: &[&str] = &[
    "find|print|output|determine|compute|calculate|count|answer|construct|task|choose|chooses|select~|pick~",
    "if|when|whether|should|must|can|could|want~|would|call|called|define~|said|consider~|say|example|recall|let",
    "how many",
    "such that",
];

impl Findings {
    pub fn read_story(&mut self, blocks: &[Block]) {
        for block in blocks {
            let (Block::Paragraph(text) | Block::Item(_, text)) = block else { continue };
            for sentence in Sentence::all(text) {
                let directions = [
                    ("undirected|bidirectional", false),
                    ("two way", false),
                    ("both directions", false),
                    ("directed|unidirectional", true),
                    ("one way road~|street~|edge~|flight~|path~|teleport~|bridge~|passage~", true),
                    ("are|all one way", true),
                    ("road|street|edge is one way", true),
                ];
                let direction = directions.iter().find(|direction| sentence.has(&[direction.0]));
                self.is_directed = self.is_directed.or(direction.map(|direction| direction.1));
                if !self.read_promise(&sentence) && matches!(block, Block::Paragraph(_)) {
                    self.read_setting(&sentence);
                }
            }
        }
    }

    pub fn read_promises(&mut self, blocks: &[Block]) {
        for block in blocks {
            let (Block::Paragraph(text) | Block::Item(_, text)) = block else { continue };
            Sentence::all(text).iter().for_each(|sentence| _ = self.read_promise(sentence));
        }
    }

    /// Most remarks speak of a sample or a subtask, and guarantee nothing of other inputs.
    pub fn read_remarks(&mut self, blocks: &[Block]) {
        let sentences = blocks.iter().flat_map(|block| Sentence::all(block.text()));
        for sentence in sentences.filter(|sentence| sentence.cursor().sees("it is guaranteed")) {
            self.read_promise(&sentence);
        }
    }

    /// Whether the sentence is one of `It is guaranteed that …`.
    fn read_promise(&mut self, sentence: &Sentence) -> bool {
        let is_assumed = |mut place: Cursor| {
            place.take("you can|may assume")
                && cues::may_constrain(place)
                && place.finds(&["@|two|all|input|distinct|always|connected"])
        };
        let is_promise = sentence.has(&["guaranteed", "guarantee~ that"])
            || sentence.cursor().places().any(is_assumed);
        if is_promise
            && !self.take_whole(sentence, &[], Claim::default())
            && !sentence.has(CONSEQUENCES)
            && !cues::is_permission(sentence.cursor())
        {
            self.quote(sentence, &[], &Claim::default());
        }
        is_promise
    }

    /// `You are given a permutation P`, `There is a tree with N vertices`
    fn read_setting(&mut self, sentence: &Sentence) {
        let mut cursor = sentence.cursor();
        let aside =
            Claim { standing: Standing::Aside, quote: sentence.quote.clone(), ..Claim::default() };
        // `One can get from any town to any other`
        let mut ahead = cursor;
        ahead.take_any(&["it is known that", "here|also|moreover ,?"]);
        if let Some(fact @ Fact::Graph(_)) =
            ahead.attempt(graph::whole).filter(|_| ahead.is_at_end())
        {
            self.claims.push(Claim { facts: vec![fact], ..aside.clone() });
        }
        let task = cursor.places().find(|place| TASKS.iter().any(|task| place.sees(task)));
        let setting = task.map_or(cursor.rest, |task| task.since(cursor));
        cursor = Cursor::new(setting);
        let givers = "given|has|have|is|are|got|received|found|gave|and|,";
        let is_giving = cursor.finds(&["given|has|have|got|received|found|gave", "there is|are"]);
        for mut place in cursor.places().filter(|_| is_giving) {
            if !place.take(givers) {
                continue;
            }
            let is_graph = place.finds(&["graph|tree|forest"]) && place.sees("a|an");
            if let Some(words) = place.clone().attempt(graph::noun_phrase).filter(|_| is_graph) {
                self.claims.push(Claim { facts: vec![Fact::Graph(words)], ..aside.clone() });
            } else if let Some(given) =
                place.attempt(describe).filter(|given| !given.names.is_empty())
            {
                let is_telling =
                    |found: &&Trait| !matches!(found, Trait::Integer | Trait::Character);
                for found in given.traits.iter().filter(is_telling) {
                    let facts = vec![Fact::Has(given.names.clone(), found.clone())];
                    self.claims.push(Claim { facts, ..aside.clone() });
                }
            }
        }
        let mut hint = |phrases: &[&str], marks| {
            if cursor.finds(phrases) {
                self.hints.push(Hint { marks, quote: sentence.quote.clone() });
            }
        };
        if task.is_none() {
            hint(&["no two", "are all? pairwise? distinct|different|unique"], DISTINCT);
            hint(&["form|forms a tree"], &["tree", "connected", "< i", "<= i"]);
        }
        if is_giving {
            hint(&["distinct"], DISTINCT);
            hint(&["a|two permutation~"], &["permutation", "distinct"]);
            hint(&["sorted|increasing|decreasing array|sequence"], &["creasing", "[i"]);
            hint(&["convex|simple polygon"], &["polygon"]);
        }
    }
}
