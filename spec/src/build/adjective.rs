//! Applies words such as `distinct`, `sorted` and `permutation`.

use super::builder::{Builder, Site};
use super::timing::Point;
use crate::model::{Condition, Expr, Id, Kind, Op, Order, Span, Test, Unique};
use crate::syntax::clause::{Claim, Clause};
use crate::syntax::property::Property;
use gainsay_core::scan::Invalid;

impl Builder {
    pub fn apply_adjectives(&mut self, site: &Site, clause: &Clause) -> Result<(), Invalid> {
        let Claim::Property(subjects, Property::Adjectives(words)) = &clause.claim else {
            return Ok(());
        };
        let named = self.subjects_or_lists(site, subjects, clause)?;
        let mut ids = named.clone();
        ids.sort_unstable();
        ids.dedup();
        let has = |word| words.contains(&word);
        let mut of_graph = Vec::new();
        for &word in words {
            let order = |rising, strict| Order { rising, strict: strict || has("strictly") };
            match word {
                "distinct" => self.distinct(site, &ids, clause)?,
                "sorted" if has("decreasing") || has("nonincreasing") => {}
                "sorted" | "nondecreasing" => self.order(&ids, order(true, false), clause)?,
                "increasing" => self.order(&ids, order(true, true), clause)?,
                "nonincreasing" => self.order(&ids, order(false, false), clause)?,
                "decreasing" => self.order(&ids, order(false, true), clause)?,
                "permutation" => {
                    ids.iter().try_for_each(|&id| self.permutation(site, id, clause))?
                }
                "parents" => self.parents(site, ids[0], clause)?,
                "balanced" => ids.iter().try_for_each(|&id| self.balanced(site, id, clause))?,
                "palindrome" | "symmetric" => {
                    ids.iter()
                        .try_for_each(|&id| self.mirrored(site, id, word == "symmetric", clause))?;
                }
                "coprime" => self.coprime(site, &ids, clause)?,
                "disjoint" | "nonoverlapping" => {
                    let test = Test::Disjoint { gap: (word == "disjoint").into() };
                    self.apply_to_pairs(site, &named, test, clause)?;
                }
                "general position" => {
                    self.apply_to_pairs(site, &named, Test::GeneralPosition, clause)?
                }
                "convex" | "simple polygon" | "clockwise" | "counterclockwise" => {
                    let is_clockwise = word.ends_with("clockwise").then_some(word == "clockwise");
                    let test = Test::Polygon { is_convex: word == "convex", is_clockwise };
                    self.apply_to_pairs(site, &named, test, clause)?;
                }
                "strictly" | "pairwise" => {}
                _ => of_graph.push(word),
            }
        }
        if of_graph.is_empty() {
            return Ok(());
        }
        self.graph(site, &ids, &of_graph, clause)
    }

    pub fn span(&self, id: Id, clause: &Clause) -> Result<Span, Invalid> {
        self.model.span_of(id).cloned().ok_or_else(|| {
            let name = &self.model.variables[id].name;
            clause.at.error(format!(
                "`{}` needs a list or a repeat, but `{name}` is a single value",
                clause.text
            ))
        })
    }

    fn distinct(&mut self, site: &Site, ids: &[Id], clause: &Clause) -> Result<(), Invalid> {
        let variables = &self.model.variables;
        let first = &variables[ids[0]];
        let (home, block) = (first.block, &self.model.blocks[first.block]);
        let is_repeated = block.rows().is_some();
        let is_string = |id: Id| matches!(variables[id].kind, Kind::Letters(_));
        let is_single = |&id: &Id| variables[id].list.is_none() || (is_string(id) && is_repeated);
        let line = clause.at.line;
        if !ids.iter().all(is_single) {
            for &id in ids {
                self.span(id, clause)?;
                let variable = &self.model.variables[id];
                let parent =
                    variable.list.is_none().then(|| self.model.blocks[variable.block].parent);
                let scope = parent.or(self.grid_home(id)).unwrap_or(variable.block);
                self.add_unique(Unique { key: vec![id], by_line: parent.is_some(), scope, line });
            }
        } else if is_repeated && ids.iter().all(|&id| variables[id].at.line == first.at.line) {
            self.add_unique(Unique { key: ids.to_vec(), by_line: true, scope: block.parent, line });
        } else if ids.len() > 1 && ids.iter().all(|&id| variables[id].block == home) && !is_repeated
        {
            self.each_pair(site, ids, clause, |a, b| Op::Unequal.of(a, b))?;
        } else {
            self.span(ids[0], clause)?;
            return Err(clause.at.error("the names that are distinct together must share a line"));
        }
        Ok(())
    }

    fn add_unique(&mut self, unique: Unique) {
        let index = self.model.uniques.len();
        for &id in unique.key.iter().filter(|_| unique.by_line) {
            let variable = &mut self.model.variables[id];
            variable.is_kept |= variable.list.is_some();
        }
        self.model.variables[unique.key[unique.key.len() - 1]].uniques.push(index);
        self.model.blocks[unique.scope].uniques.push(index);
        self.model.uniques.push(unique);
    }

    fn order(&mut self, ids: &[Id], order: Order, clause: &Clause) -> Result<(), Invalid> {
        let id = ids[0];
        self.span(id, clause)?;
        let variable = &mut self.model.variables[id];
        if ids.len() > 1 {
            return Err(clause.at.error(format!(
                "say which value is in order, as in `{} is sorted`",
                variable.name
            )));
        } else if matches!(variable.kind, Kind::Words(_))
            || variable.order.is_some_and(|known| known.rising != order.rising)
        {
            return Err(clause.at.error(format!("`{}` can't be in this order", variable.name)));
        }
        let strict = order.strict || variable.order.is_some_and(|known| known.strict);
        (variable.order, variable.is_kept) = (Some(Order { strict, ..order }), true);
        Ok(())
    }

    /// From 1, unless a lower bound says otherwise.
    fn permutation(&mut self, site: &Site, id: Id, clause: &Clause) -> Result<(), Invalid> {
        let Span { mut count, length, .. } = self.span(id, clause)?;
        let is_grid = self.grid_home(id).is_some();
        let variable = &mut self.model.variables[id];
        if let Some(rows) = self.model.blocks[variable.block].span.as_ref().filter(|_| is_grid) {
            count = Op::Mul.of(rows.count.clone(), count);
        }
        let is_skippable = variable.is_optional && variable.list.is_none();
        if variable.kind != Kind::Integer || is_skippable || length.is_some() {
            return Err(clause.at.error("a permutation is a list of integers with a count"));
        }
        let first = variable.lows.iter().find_map(Expr::constant).unwrap_or(1);
        let last = count.plus(first.saturating_sub(1));
        for (bounds, bound) in
            [(&mut variable.lows, Expr::Const(first)), (&mut variable.highs, last)]
        {
            if !bounds.contains(&bound) {
                bounds.push(bound);
            }
        }
        variable.is_permutation = variable.list.is_some() && !is_grid;
        self.distinct(site, &[id], clause)
    }

    /// A string of brackets. The first letter of the two in ASCII opens.
    fn balanced(&mut self, site: &Site, id: Id, clause: &Clause) -> Result<(), Invalid> {
        let variable = &self.model.variables[id];
        let misuse = || clause.at.error("`balanced` needs a string of two letters, such as \"()\"");
        let (Kind::Letters(letters), Some(span)) = (&variable.kind, &variable.list) else {
            return Err(misuse());
        };
        let [opening, _] = letters[..] else { return Err(misuse()) };
        let is_even = Op::Equal.of(Op::Rem.of(span.count.clone(), Expr::Const(2)), Expr::Const(0));
        let opens = Op::Equal.of(Expr::Var(id), Expr::Const(opening.into()));
        let step = Op::Mul.of(opens, Expr::Const(2)).plus(-1);
        let depth = self.declare_tally(
            "depth",
            (Op::Add, step.clone(), id),
            Point::EachValue(id),
            variable.block,
        )?;
        // A value's conditions are checked before it is added to its tallies.
        let stays_open = Op::AtMost.of(Expr::Const(0), Op::Add.of(Expr::Var(depth), step));
        let condition = |expr| Condition { expr, text: clause.text.clone(), line: clause.at.line };
        let variable = &mut self.model.variables[id];
        variable.conditions.push(condition(stays_open));
        variable.closing.push(condition(Op::Equal.of(Expr::Var(depth), Expr::Const(0))));
        self.attach(site, is_even, clause)
    }

    /// Each element equals its mirror image: in a list its opposite, in a grid its transpose.
    fn mirrored(
        &mut self,
        site: &Site,
        id: Id,
        is_grid: bool,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let (span, variable) = (self.span(id, clause)?, &self.model.variables[id]);
        let rows = self.model.blocks[variable.block].rows().filter(|_| variable.list.is_some());
        let image = match rows {
            Some(rows) if is_grid => Expr::Cell(id, span.index().into(), rows.index().into()),
            _ if is_grid => {
                return Err(clause.at.error("`symmetric` needs a grid: a list is a `palindrome`"));
            }
            _ => Expr::Item(id, Op::Sub.of(span.count.clone().plus(-1), span.index()).into()),
        };
        if variable.list.is_none() && (variable.is_optional || span.length.is_some()) {
            return Err(clause
                .at
                .error("this needs a list, or a value on each line of a counted repeat"));
        }
        self.model.variables[id].is_kept = true;
        self.attach(site, Op::Equal.of(Expr::Var(id), image), clause)
    }

    /// No two of a line's values, or of the values of one list or repeat, share a divisor.
    fn coprime(&mut self, site: &Site, ids: &[Id], clause: &Clause) -> Result<(), Invalid> {
        if !ids
            .iter()
            .all(|&id| matches!(self.model.variables[id].kind, Kind::Integer | Kind::Numbers(_)))
        {
            return Err(clause.at.error("only integers can be coprime"));
        } else if let [id] = *ids {
            let sequence = self.sequence(id, clause)?;
            return self.attach(
                site,
                Expr::Test(Test::Coprime, vec![sequence], Vec::new()),
                clause,
            );
        }
        self.each_pair(site, ids, clause, |a, b| Op::Equal.of(Op::Gcd.of(a, b), Expr::Const(1)))
    }

    fn each_pair(
        &mut self,
        site: &Site,
        ids: &[Id],
        clause: &Clause,
        rule: fn(Expr, Expr) -> Expr,
    ) -> Result<(), Invalid> {
        let mut pairs = (0..ids.len()).flat_map(|a| (0..a).map(move |b| (ids[a], ids[b])));
        pairs.try_for_each(|(a, b)| self.attach(site, rule(Expr::Var(a), Expr::Var(b)), clause))
    }
}
