//! Applies rules about whole lists and repeats: subsequences, intervals, polygons, mazes.

use super::builder::{Builder, Site};
use crate::analysis::End;
use crate::model::ways::Spot;
use crate::model::{Expr, Id, Kind, Op, Sequence, Test};
use crate::syntax::clause::{Claim, Clause, Way};
use crate::syntax::formula::{Form, Formula, Relation};
use crate::syntax::property::Property;
use gainsay_core::scan::Invalid;

impl Builder {
    /// All the values of a list or a grid, or those that a single value takes in its repeat.
    pub fn sequence(&mut self, id: Id, clause: &Clause) -> Result<Sequence, Invalid> {
        self.span(id, clause)?;
        let is_grid = self.grid_home(id).is_some();
        let variable = &mut self.model.variables[id];
        variable.is_kept = true;
        Ok(if variable.list.is_none() || is_grid {
            Sequence::Column(id)
        } else {
            Sequence::List(id)
        })
    }

    /// `part is a subsequence of whole`, and the like.
    pub fn apply_kinship(
        &mut self,
        site: &Site,
        part: Id,
        test: Test,
        whole: &Formula,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let whole = self.subjects(site, std::slice::from_ref(whole), clause)?[0];
        let [a, b] = [part, whole].map(|id| &self.model.variables[id].kind);
        if self.is_string(part) != self.is_string(whole)
            || a.places() != b.places()
            || matches!(a, Kind::Words(_)) != matches!(b, Kind::Words(_))
        {
            return Err(clause.at.error("the two must be of one kind: give a string its alphabet"));
        }
        let sequences = vec![self.sequence(part, clause)?, self.sequence(whole, clause)?];
        self.drawn.push(part);
        self.attach(site, Expr::Test(test, sequences, Vec::new()), clause)
    }

    /// A test on the pairs that the first two variables make in a repeat.
    pub fn apply_to_pairs(
        &mut self,
        site: &Site,
        ids: &[Id],
        test: Test,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let variables = &self.model.variables;
        let is_pair = |a: Id, b: Id| {
            let is_single = |id: Id| variables[id].list.is_none() && variables[id].kind.is_ranged();
            is_single(a)
                && is_single(b)
                && variables[a].block == variables[b].block
                && variables[a].kind.places() == variables[b].kind.places()
        };
        let &[a, b, ..] = ids else { return Err(clause.at.error(PAIRS)) };
        if !is_pair(a, b) {
            return Err(clause.at.error(PAIRS));
        } else if matches!(test, Test::Disjoint { .. }) {
            self.attach(site, Op::AtMost.of(Expr::Var(a), Expr::Var(b)), clause)?;
        }
        let sequences = vec![self.sequence(a, clause)?, self.sequence(b, clause)?];
        self.attach(site, Expr::Test(test, sequences, Vec::new()), clause)
    }

    pub fn apply_appearances(&mut self, site: &Site, clause: &Clause) -> Result<(), Invalid> {
        let Claim::Property(subjects, Property::Appears(relation, times)) = &clause.claim else {
            return Ok(());
        };
        let [id] = self.subjects_or_lists(site, subjects, clause)?[..] else {
            return Err(clause.at.error("say whose values, as in `every value of a appears`"));
        };
        let (sequence, span) = (self.sequence(id, clause)?, self.span(id, clause)?);
        let variable = &self.model.variables[id];
        let start = match (&sequence, self.model.blocks[variable.block].rows()) {
            (Sequence::Column(_), Some(rows)) => self.model.start(rows),
            _ => self.model.start(&span),
        };
        let values = match variable.kind.options() {
            Some(options) => Some(Expr::Const(options.len() as i128)),
            None => {
                let [low, high] =
                    [End::Low, End::High].map(|end| self.steady_bound(id, end, start));
                high.zip(low).map(|(high, low)| Op::Sub.of(high, low).plus(1))
            }
        };
        let values = values.filter(|_| variable.kind.places() == 0).ok_or_else(|| {
            clause.at.error(
                "this needs a range of integers, an alphabet or a set to take the values from",
            )
        })?;
        let times = self.integer(&self.scope(site, &[]), times)?;
        let [may_be_less, _, may_be_more] = Relation::allows(*relation);
        let least = if may_be_less { Expr::Const(0) } else { times.clone() };
        let most = if may_be_more { Expr::Const(i64::MAX.into()) } else { times };
        self.attach(
            site,
            Expr::Test(Test::Occurrences, vec![sequence], vec![values, least, most]),
            clause,
        )
    }

    pub fn apply_way(&mut self, site: &Site, clause: &Clause) -> Result<(), Invalid> {
        let Claim::Way(Way { ends, walls }) = &clause.claim else { return Ok(()) };
        let Some(walls) = walls else { return self.apply_reach(site, ends, clause) };
        let grid = site.own.iter().find_map(|&id| {
            let variable = &self.model.variables[id];
            let (rows, row) = (self.model.blocks[variable.block].rows()?, variable.list.as_ref()?);
            let is_even = self.model.is_known_before(&row.count, self.model.start(rows));
            (is_even && self.is_string(id))
                .then(|| (id, [rows.first, row.first], row.count.clone()))
        });
        let (id, firsts, width) = grid.ok_or_else(|| {
            clause.at.error("`avoiding` belongs on the line of a grid of letters")
        })?;
        let (scope, mut numbers, mut spots) = (self.scope(site, &[]), vec![width], [Spot::All; 2]);
        for (spot, end) in spots.iter_mut().zip(ends) {
            let Some(end) = end else { continue };
            *spot = match &end.form {
                Form::Word(letter) if letter.len() == 1 => {
                    numbers.push(Expr::Const(self.intern(letter).into()));
                    Spot::Marked
                }
                Form::Tuple { parts, is_unordered: false } if parts.len() == 2 => {
                    for (part, first) in parts.iter().zip(firsts) {
                        numbers.push(self.integer(&scope, part)?.plus(-i128::from(first)));
                    }
                    Spot::At
                }
                _ => {
                    return Err(end.at.error(
                        "expected a letter such as 'S', a cell such as `(1, 1)`, or `all`",
                    ));
                }
            };
        }
        self.model.variables[id].is_kept = true;
        let sequences = vec![
            Sequence::Column(id),
            Sequence::Text(walls.iter().map(|&wall| wall.into()).collect()),
        ];
        self.attach(
            site,
            Expr::Test(Test::Way { from: spots[0], to: spots[1] }, sequences, numbers),
            clause,
        )
    }
}

const PAIRS: &str =
    "this is about two like numbers in a repeat, as in `repeat n: x y: 0..9, convex polygon`";
