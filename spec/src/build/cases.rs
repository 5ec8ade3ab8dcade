//! Recognises a file that is only a count and that many independent cases.

use crate::model::{Cases, Condition, Field, Kind, Load, Model, ROOT, Step};
use crate::model::{Expr, Id, Memory, Op, range};

impl Cases {
    pub fn find(model: &Model) -> Option<Cases> {
        let root = &model.blocks[ROOT];
        let [Step::Line(forms), Step::EndOfLine, Step::Repeat(index)] = &root.steps[..] else {
            return None;
        };
        let (&[Field::Variable(id)], 1) =
            (&forms[0].fields[..], forms.len() + forms[0].changes.len())
        else {
            return None;
        };
        let (count, block) = (&model.variables[id], &model.blocks[*index]);
        let is_constant =
            count.lows.iter().chain(&count.highs).all(|bound| bound.constant().is_some());
        let is_bare = count.kind == Kind::Integer && count.list.is_none() && count.is_plain();
        if !(block.is_cases
            && is_constant
            && is_bare
            && block.span.as_ref()?.count == Expr::Var(id))
        {
            return None;
        }
        let (1, most) = range(&count.lows, &count.highs, &Memory::default())? else { return None };
        let loads: Vec<Load> =
            block.closing.iter().map(|condition| load(model, condition)).collect::<Option<_>>()?;
        let is_shared = |id: &Id| model.variables[*id].block == ROOT;
        let is_independent = root.uniques.is_empty()
            && root.tallies.iter().all(|&id| model.variables[id].kind != Kind::Members)
            && expressions(model, *index)
                .iter()
                .all(|expr| !expr.variables().iter().any(is_shared));
        is_independent.then_some(Cases { count: id, block: *index, most: most as usize, loads })
    }

    /// Tells a size that it can't exceed the limit on its own sum.
    pub fn tighten(&self, model: &mut Model) {
        for load in &self.loads {
            if let Kind::Tally { term: Expr::Var(id), .. } = model.variables[load.tally].kind {
                let highs = &mut model.variables[id].highs;
                if !highs
                    .iter()
                    .any(|high| matches!(*high, Expr::Const(high) if high <= load.limit.into()))
                {
                    highs.push(Expr::Const(load.limit.into()));
                }
            }
        }
    }
}

fn load(model: &Model, condition: &Condition) -> Option<Load> {
    let [tally] = condition.expr.variables()[..] else { return None };
    let Kind::Tally { fold: Op::Add, term, .. } = &model.variables[tally].kind else { return None };
    let [(crate::analysis::End::High, Expr::Const(limit))] = condition.expr.as_bounds(tally)?[..]
    else {
        return None;
    };
    is_never_negative(model, term).then_some(Load { tally, limit: i64::try_from(limit).ok()? })
}

fn is_never_negative(model: &Model, term: &Expr) -> bool {
    let mut known: Vec<bool> = Vec::new();
    // A bound names only what is read earlier, but lengths are declared after their strings.
    for _ in 0..2 {
        for (id, variable) in model.variables.iter().enumerate() {
            let is_listed = variable.kind.options().is_some_and(|options| options[0] >= 0);
            let is_bounded = is_listed
                || variable.lows.iter().any(|low| !low.may_be_missing() && follows(low, &known));
            known.resize(known.len().max(id + 1), false);
            known[id] = is_bounded || variable.kind == Kind::Position;
        }
    }
    follows(term, &known)
}

/// Whether `expr` can't be negative while the `known` variables aren't.
fn follows(expr: &Expr, known: &[bool]) -> bool {
    match expr {
        Expr::Const(value) => *value >= 0,
        Expr::Var(id) | Expr::Item(id, _) | Expr::Cell(id, ..) => known.get(*id) == Some(&true),
        Expr::Binary(Op::Sub, ..) | Expr::Peek(..) => false,
        Expr::Abs(_)
        | Expr::Prime(_)
        | Expr::Count(..)
        | Expr::Test(..)
        | Expr::Binary(Op::AtMost | Op::Equal | Op::Unequal | Op::And | Op::Or, ..) => true,
        Expr::Binary(_, a, b) => follows(a, known) && follows(b, known),
    }
}

/// All that is evaluated while a case is read.
fn expressions(model: &Model, case: usize) -> Vec<&Expr> {
    let mut all = Vec::new();
    for variable in &model.variables {
        all.extend(variable.lows.iter().chain(&variable.highs));
        all.extend(
            variable.conditions.iter().chain(&variable.closing).map(|condition| &condition.expr),
        );
        all.extend(variable.list.iter().map(|span| &span.count));
        if let Kind::Tally { term, .. } = &variable.kind {
            all.push(term);
        }
    }
    all.extend(model.reviewed_conditions().map(|(_, condition)| &condition.expr));
    for form in model.blocks.iter().flat_map(|block| block.forms()) {
        all.extend(form.guards.iter().map(|guard| &guard.expr));
        all.extend(form.changes.iter().flat_map(|change| change.action.values()));
    }
    for block in &model.blocks[case + 1..] {
        all.extend(block.span.iter().map(|span| &span.count));
        all.extend(block.closing.iter().map(|condition| &condition.expr));
    }
    all
}
