//! Tightens a draft by what its quoted sentences probably mean.

use super::clause::{Clause, Role};
use super::drafter::{Attempt, Drafter};
use super::edges;
use super::scopes::lines_of;
use super::sorts::{Names, Sort};
use super::translate::clauses_by_fact;
use crate::claims::{Effect, Fact, Findings, Kind, Need};
use crate::layout::Line;

/// Each is tried on the samples and by generating.
const MAX_GUESSES: usize = 32;
const HELD: &str = "let held = {}";

impl Drafter<'_> {
    /// Adds the guesses that the samples bear out.
    pub fn tighten(&self, mut settled: Attempt, findings: &Findings) -> (Attempt, Vec<String>) {
        let mut guesses = of_sentences(self.names, findings, &settled.clauses);
        guesses.extend(of_state(self.names, findings));
        let of_words = self.adopt(&mut settled, guesses);
        let trees = edges::unstated_trees(self.names, &settled.clauses);
        let trees = self.adopt(&mut settled, trees.into_iter().map(|tree| vec![tree]).collect());
        settled.filled.extend(trees);
        (settled, of_words)
    }

    /// Returns the clauses that were added. It stops at a guess that can't be generated.
    fn adopt(&self, settled: &mut Attempt, guesses: Vec<Vec<Clause>>) -> Vec<String> {
        let mut adopted = Vec::new();
        for mut guess in guesses.into_iter().filter(|_| !self.samples.is_empty()).take(MAX_GUESSES)
        {
            let known = &settled.clauses;
            guess.retain(|clause| {
                !known.iter().any(|known| known.is_same(clause) || is_rival(known, clause))
            });
            let is_replaced = |old: &Clause| {
                old.role == Role::Graph
                    && guess.iter().any(|new| (new.role, new.line) == (old.role, old.line))
            };
            let kept = known.iter().filter(|old| !is_replaced(old));
            let clauses: Vec<Clause> = kept.chain(&guess).cloned().collect();
            let Ok(attempt) = self.attempt(&clauses) else { continue };
            if attempt.written.text == settled.written.text
                || self.first_invalid(&attempt).is_some()
            {
                continue;
            } else if !attempt.generates() {
                break;
            }
            adopted.extend(guess.iter().map(|clause| match clause.role {
                Role::Length => format!("`|{}| = {}`", clause.subject, clause.after),
                _ => format!("`{}`", clause.text()),
            }));
            *settled = attempt;
        }
        adopted
    }
}

/// A name has one length and one alphabet, and a query needs only its tightest guess of a size.
fn is_rival(known: &Clause, guess: &Clause) -> bool {
    let is_size = |clause: &Clause| clause.after.starts_with("|held|");
    let is_alike =
        known.role == guess.role && known.role <= Role::Sort && known.subject == guess.subject;
    known.line == guess.line && (is_alike || (is_size(known) && is_size(guess)))
}

/// Each guess is some clauses that stand or fall together.
fn of_sentences(names: &Names, findings: &Findings, known: &[Clause]) -> Vec<Vec<Clause>> {
    let mut guesses = Vec::new();
    let is_of_lines = |fact: &Fact| matches!(fact, Fact::Graph(_) | Fact::Points(_));
    let mut claims = findings.claims.clone();
    for claim in &findings.guesses {
        let facts = clauses_by_fact(names, claim).into_iter().flatten();
        guesses.extend(facts.filter_map(|(_, clauses)| clauses.ok()));
        if claim.facts.iter().any(is_of_lines) && guesses.len() < MAX_GUESSES {
            // A graph's words make one phrase, so a guess is tried with the others and then alone.
            claims.push(claim.clone());
            for claims in [&claims, &[&findings.claims[..], std::slice::from_ref(claim)].concat()] {
                let mut clauses = known.to_vec();
                edges::add(names, claims, findings.is_directed, &mut clauses);
                guesses.push(clauses.split_off(known.len()));
            }
        }
        guesses.retain(|guess| !guess.is_empty());
    }
    guesses
}

/// For each thing that a query needs: a collection that the queries change, and that need.
fn of_state(names: &Names, findings: &Findings) -> Vec<Vec<Clause>> {
    let layout = &names.layout;
    let line_of = |kind: &Kind| lines_of(names, std::slice::from_ref(kind)).pop();
    let own = |line: usize, mentioned: &[String]| -> Vec<String> {
        let is_own = |name: &&String| {
            layout.lines[line].variable(name).is_some() && names.sort(line, name) == Sort::Integer
        };
        mentioned.iter().filter(is_own).cloned().collect()
    };
    // Two names that are alike are an edge's ends.
    let member = |line: usize, mentioned: &[String]| match &own(line, mentioned)[..] {
        [u, v, ..] if matches!([&u[..], &v[..]], ["u", "v"] | ["a", "b"]) => {
            Some(format!("{{{u}, {v}}}"))
        }
        own => own.first().cloned(),
    };
    let mut changes = Vec::new();
    for (kind, effect) in &findings.state.effects {
        let Some(line) = line_of(kind) else { continue };
        let (Effect::Add(mentioned) | Effect::Remove(mentioned, _)) = effect;
        let text = match (effect, member(line, mentioned)) {
            (Effect::Add(_), member) => format!("add {} to held", member.unwrap_or("0".into())),
            (Effect::Remove(_, end), member) => {
                format!("remove {} from held", member.unwrap_or(end.to_string()))
            }
        };
        // The collection may begin as a list of the input.
        let list = |name: &String| {
            let is_list = |own: &Line| {
                own.repeat.is_none() && own.variable(name).is_some_and(|v| v.list.is_some())
            };
            let line = layout.lines[..line].iter().position(is_list)?;
            Some(Clause::of_state(line, HELD, format!("add {name} to held")))
        };
        changes.extend(mentioned.iter().find_map(list).filter(|list| !changes.contains(list)));
        changes.push(Clause::of_state(line, HELD, text));
    }
    let need = |(kind, need): &(Kind, Need)| {
        let line = line_of(kind).filter(|_| !changes.is_empty())?;
        let text = match need {
            Need::Present(mentioned) => format!("{} in held", member(line, mentioned)?),
            Need::Absent(mentioned) => format!("{} not in held", member(line, mentioned)?),
            Need::Size(count) => match count.constant() {
                Some(count) => format!("|held| >= {count}"),
                None => format!("|held| >= {}", member(line, &[count.base()?.into()])?),
            },
        };
        let mut clauses = changes.clone();
        // `remove x` needs x to be there, and `remove first` a member.
        let is_implied = |change: &Clause| {
            let removed =
                change.after.strip_prefix("remove ").filter(|_| change.line == Some(line));
            removed.is_some_and(|rest| text == "|held| >= 1" || text == rest.replace("from", "in"))
        };
        if !changes.iter().any(is_implied) {
            clauses.insert(0, Clause::of_state(line, HELD, text));
        }
        Some(clauses)
    };
    findings.state.needs.iter().filter_map(need).collect()
}
