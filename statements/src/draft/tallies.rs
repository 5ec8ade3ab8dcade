//! Clauses that count the elements of a list, a string or a grid.

use super::clause::Clause;
use super::conditions::Translator;
use super::resolve::{Reference, Resolved, UNSUPPORTED};
use super::sorts::Sort;
use crate::claims::{Limits, Trait};
use crate::syntax::{Condition, Relation, Term};

impl Translator<'_> {
    pub fn tally(&mut self, subject: &Reference, found: &Trait) -> Resolved<Vec<Clause>> {
        let (line, name) = (subject.line, &subject.variable.name);
        let is_nested = subject.extents.len() == 2;
        let is_named_whole = subject.subscripts.is_empty() && self.blank.context.is_none();
        let is_of_all_rows = match is_nested {
            true => subject.subscripts.len() == 2 || is_named_whole,
            false => self.blank.names.layout.rows(line).is_some(),
        };
        let count = |item: &str| match subject.sort {
            Sort::Integer if item.parse::<i64>().is_ok() => Ok(format!("count({name}, {item})")),
            Sort::Text | Sort::Word if item.len() == 1 => Ok(format!("count({name}, '{item}')")),
            _ => Err(UNSUPPORTED),
        };
        let place = Some(line).filter(|_| !is_of_all_rows);
        let is_range = subject.sort == Sort::Integer && (!is_nested || is_of_all_rows);
        let clause = match found {
            _ if subject.extents.is_empty() => return Err(UNSUPPORTED),
            Trait::Holds(Term::Text(item), limits) => self.limited(&count(item)?, limits, place)?,
            Trait::HoldsParity(item, rest) => {
                Clause::other(place, format!("{}%2 = {rest}", count(item)?))
            }
            Trait::Passing(test, limits) if subject.sort == Sort::Integer => {
                self.limited(&format!("count({name}{test})"), limits, place)?
            }
            Trait::EachLetter(times) if subject.sort == Sort::Text && !is_of_all_rows => {
                Clause::other(place, format!("every value of {name} appears {times} times"))
            }
            // `k appears twice in A, for each k = 1, …, n`
            Trait::Holds(letter, times) if is_range && subject.subscripts.is_empty() => {
                let range = self.ranges.iter().find(|range| letter.as_bare() == Some(&range.0));
                let (_, range) = range.filter(|range| range.1.first >= 0).ok_or(UNSUPPORTED)?;
                return self.covers(
                    subject,
                    (Term::number(range.first), range.last.clone()),
                    times,
                );
            }
            Trait::Covers(low, high, times) if is_range => {
                return self.covers(subject, (low.clone(), high.clone()), times);
            }
            _ => return Err(UNSUPPORTED),
        };
        Ok(vec![Clause { is_by_row: is_nested.then_some(true), ..clause }])
    }

    /// `P != (1, 2, …, n)`: some element is out of its place.
    pub fn as_other_list(&self, condition: &Condition) -> Option<Clause> {
        let (list, Relation::Unequal, Term::Run(first, last)) = condition.as_pair()? else {
            return None;
        };
        (list.as_bare().is_some() || matches!(list, Term::Run(..))).then_some(())?;
        let mut own = self.clone();
        let list = own.general(list).ok()?;
        let list = own
            .whole(&list)
            .ok()
            .filter(|list| list.sort == Sort::Integer && list.extents.len() == 1)?;
        let length = list.variable.list.as_ref().filter(|extent| extent.first == 1)?.count();
        let element = match first.constant()? {
            1 if length.is_same(last) => "i",
            0 if length.is_same(&(**last).clone().plus(1)) => "i-1",
            _ => return None,
        };
        Some(Clause::other(
            Some(list.line),
            format!("count({} != {element}) >= 1", list.variable.name),
        ))
    }

    /// How often each number of a range comes in a list or a repeat.
    fn covers(
        &mut self,
        list: &Reference,
        range: (Term, Term),
        times: &Limits,
    ) -> Resolved<Vec<Clause>> {
        let one = Term::number(1);
        let is_grid = list.extents.len() == 2;
        let once = (*times == Limits::exactly(one.clone()) && !is_grid)
            .then(|| Trait::Permutation(Some(range.clone())));
        if let Some(Ok(clauses)) = once.map(|found| self.of_whole(list, &found)) {
            return Ok(clauses);
        }
        let written = |count: &Term| self.blank.clone().term(count, None);
        let times = match (&times.low, &times.high) {
            (Some((low, _)), Some((_, high))) if low == high => format!(" {} times", written(low)?),
            (Some((low, Relation::AtMost)), None) if *low == one => String::new(),
            (Some((low, Relation::AtMost)), None) => format!(" at least {} times", written(low)?),
            (None, Some((Relation::AtMost, high))) => format!(" at most {} times", written(high)?),
            _ => return Err(UNSUPPORTED),
        };
        let name = &list.variable.name;
        let mut clauses = self.holds(&Condition::between(range.0, Term::name(name), range.1))?;
        let every = Clause::other(Some(list.line), format!("every value of {name} appears{times}"));
        clauses.push(Clause { is_by_row: is_grid.then_some(false), ..every });
        Ok(clauses)
    }
}
