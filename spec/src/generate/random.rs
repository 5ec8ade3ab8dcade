//! The source that draws a case's values in a profile's manner.

use gainsay_core::choices::Choices;
use gainsay_core::generator::Dictionary;

use super::blueprint::layout::ListAsk;
use super::blueprint::{Drawing, counts};
use super::graphs::{self, Numbering, Tree};
use super::profiles::Manner;
use super::related::{Relations, is_integer};
use super::scale::near_simplest;
use super::source::{Ask, GraphAsk, Remedy, ValueSource};
use super::style::{Pattern, Style};
use super::style_choice::StyleChoice;
use crate::model::{Id, Model};
use crate::plan::{Plan, Role};

/// `tiny` draws at this size at most.
const TINY_SIZE: u32 = 12;
/// One default case in this many has related values. Most faults need none.
const RELATED_RARITY: usize = 4;

pub struct Random<'a> {
    model: &'a Model,
    plan: &'a Plan,
    manner: Manner,
    size: u32,
    company: usize,
    /// Whether all of the case's values stay about as small as its counts.
    has_small_values: bool,
    /// Whether the first terms of a limited sum may take all of it.
    is_greedy: bool,
    /// Whether the usual values have just broken a rule, so that more varied ones are wanted.
    is_retrying: bool,
    /// An alternative that most lines take, and the filler among counted symbols.
    favourite: Option<usize>,
    styles: Vec<Option<Style>>,
    relations: Option<Relations<'a>>,
    /// Set for a shape. It gives the values, and the styles only those of second tries.
    drawing: Option<Drawing<'a>>,
}

impl<'a> Random<'a> {
    pub fn new(
        model: &'a Model,
        plan: &'a Plan,
        manner: Manner,
        size: u32,
        company: usize,
        dictionary: &'a Dictionary,
        choices: &mut Choices,
    ) -> Self {
        let size = if manner == Manner::Tiny { size.min(TINY_SIZE) } else { size };
        let (manner, drawing) = match manner {
            Manner::Blueprint(blueprint) => {
                (Manner::Max, Some(Drawing::new(blueprint, model, plan, size, company)))
            }
            _ => (manner, None),
        };
        let is_related = manner == Manner::Related
            || !dictionary.is_empty()
            || manner == Manner::Mixed && choices.one_in(RELATED_RARITY);
        // One choice decides three things: small values (1 in 2), greed (1 in 4) and the favourite.
        let lot = choices.range(0, 2 * 4 * 24 - 1);
        let has_small_values = match manner {
            Manner::Tiny => true,
            Manner::Max | Manner::Uniform | Manner::Zoned(_) => false,
            // Small values are related often enough by chance.
            _ => lot.is_multiple_of(2) && !(is_related && choices.one_in(2)),
        };
        let is_greedy = manner != Manner::Max && (lot / 2).is_multiple_of(4)
            || drawing.as_ref().is_some_and(Drawing::is_greedy);
        let favourite = Some(lot / 8).filter(|&lot| lot < 12);
        let styles = vec![None; plan.rules.len()];
        Random {
            model,
            plan,
            manner,
            size,
            company,
            has_small_values,
            is_greedy,
            is_retrying: false,
            favourite,
            styles,
            relations: is_related.then(|| Relations::new(dictionary)),
            drawing,
        }
    }

    /// The shape's drawing, unless what it gave has just broken a rule.
    fn drawing(&mut self) -> Option<&mut Drawing<'a>> {
        self.drawing.as_mut().filter(|_| !self.is_retrying)
    }

    #[inline]
    fn style(&mut self, choices: &mut Choices, id: Id) -> Style {
        match self.styles[id] {
            Some(style) if !self.is_retrying => style,
            _ => {
                let Random { model, plan, manner, size, has_small_values, is_retrying, .. } = *self;
                let style =
                    StyleChoice { model, plan, manner, size, has_small_values, is_retrying }
                        .pick(choices, id);
                self.styles[id].get_or_insert(style);
                style
            }
        }
    }

    fn count(&self, choices: &mut Choices, Ask { id, lo, hi, .. }: Ask) -> i64 {
        let (rule, width) = (&self.plan.rules[id], hi.abs_diff(lo));
        let top = counts::top(self.plan, self.size, id, lo, hi);
        let relations = self.relations.as_ref().filter(|_| !self.is_retrying);
        if let Some(count) = relations.and_then(|related| related.count(choices, lo, top, hi)) {
            return count;
        }
        let top = top - lo;
        let any_scale =
            |choices: &mut Choices| top >> choices.pick(0, (top.max(1).ilog2() + 1).into());
        lo + match self.manner {
            _ if self.is_retrying => choices.pick(0, top),
            // It shares a limit with a later count, so the greatest value would leave that none.
            Manner::Max if rule.is_coupled && top as u64 > width / 64 => {
                let scaled = any_scale(choices);
                choices.one_of(&[top, 0, top / 2, top.isqrt(), top.isqrt(), scaled])
            }
            Manner::Max => top,
            _ => match choices.range(0, 5) {
                0 | 1 => top,
                2 => any_scale(choices),
                _ => choices.pick(0, top),
            },
        }
    }

    fn tree(&self, choices: &mut Choices) -> Tree {
        match (self.manner, &self.drawing) {
            (_, Some(drawing)) => drawing.tree(),
            (Manner::Shaped(tree), _) => tree,
            (Manner::Uniform, _) => Tree::Random,
            _ => Tree::any(choices),
        }
    }

    #[inline]
    fn value(&mut self, choices: &mut Choices, ask: Ask) -> i64 {
        let mut style = self.style(choices, ask.id);
        if ask.unit > 1 {
            (style.magnitude, style.grain) = (style.magnitude / ask.unit as u64, 1);
        }
        let relations = self.relations.as_ref().filter(|_| self.is_integer(ask.id));
        let related = relations.filter(|_| choices.one_in(2)).and_then(|relations| {
            let window = near_simplest(ask.lo, ask.hi, style.magnitude);
            relations.value(choices, (ask.lo, ask.hi), window)
        });
        related.unwrap_or_else(|| style.pick(choices, ask.lo, ask.hi))
    }

    fn is_integer(&self, id: Id) -> bool {
        is_integer(&self.model.variables[id].kind)
    }

    fn list(&mut self, choices: &mut Choices, ask: Ask, count: usize, planned: &mut Vec<i64>) {
        let (variable, range) = (&self.model.variables[ask.id], (ask.lo, ask.hi));
        let is_distinct = self.plan.rules[ask.id].is_distinct;
        let mut style = self.style(choices, ask.id);
        if variable.order.is_some()
            && matches!(style.pattern, Pattern::Mirrored | Pattern::Periodic)
        {
            style.pattern = Pattern::Random;
        }
        if is_distinct {
            style.fill_distinct(choices, range, count, planned);
        } else {
            style.fill(choices, range, count, planned);
        }
        if let Some(relations) = self.relations.as_mut().filter(|_| planned.len() == count) {
            let (lo, hi) = near_simplest(ask.lo, ask.hi, style.magnitude);
            let row = ListAsk { lo, hi, count, turn: 0, is_distinct };
            relations.relate(choices, &variable.kind, range, row, planned);
        }
    }
}

impl ValueSource for Random<'_> {
    const REMEDY: Remedy = Remedy::Redraw;

    #[inline]
    fn pick(&mut self, choices: &mut Choices, ask: Ask) -> Option<i64> {
        let is_count = self.plan.rules[ask.id].role == Role::Size;
        let value = match (self.drawing(), is_count) {
            (Some(drawing), true) => drawing.count(ask),
            (Some(drawing), false) => drawing.value(choices, ask),
            (None, true) => self.count(choices, ask),
            (None, false) => self.value(choices, ask),
        };
        if let Some(relations) = &mut self.relations
            && is_integer(&self.model.variables[ask.id].kind)
        {
            relations.remember(value);
        }
        Some(value)
    }

    fn form(&mut self, choices: &mut Choices, forms: usize) -> usize {
        if let Some(drawing) = self.drawing() {
            return drawing.kind(choices, forms);
        }
        match self.favourite {
            Some(favourite @ ..6) if !self.is_retrying && !choices.one_in(8) => favourite % forms,
            _ => choices.range(0, forms - 1),
        }
    }

    fn places(&mut self, choices: &mut Choices, id: Id, least: u32, most: u32) -> u32 {
        let is_full = self.style(choices, id).grain == 1 && !choices.one_in(4);
        if is_full || self.model.variables[id].order.is_some() {
            most
        } else {
            choices.pick(least.into(), most.into()) as u32
        }
    }

    fn prepare(&mut self, choices: &mut Choices, ask: Ask, count: usize, planned: &mut Vec<i64>) {
        if self.plan.rules[ask.id].is_parent {
            // With a 0 for the root, as in `0 <= p < i`, that 0 is the parent of a forest.
            return planned.extend(
                self.tree(choices)
                    .parents(choices, count as u64)
                    .map(|parent| ask.lo.saturating_add(parent as i64)),
            );
        }
        match self.drawing() {
            Some(drawing) => *planned = drawing.list(choices, ask, count),
            None => self.list(choices, ask, count, planned),
        }
        if let Some(order) = self.model.variables[ask.id].order {
            order.sort(planned);
        }
    }

    fn prepare_graph(
        &mut self,
        choices: &mut Choices,
        graph: GraphAsk,
        planned: &mut Vec<[u64; 2]>,
    ) {
        if let Some(drawing) = self.drawing() {
            return drawing.graph(choices, graph, planned);
        }
        let tree = self.tree(choices);
        graphs::graph(choices, graph, tree, Numbering::Any, planned);
    }

    fn share(&self, spare: i128, terms: i128, is_load: bool) -> i128 {
        match self.manner {
            _ if is_load => spare / self.company.max(1) as i128,
            _ if self.is_greedy => spare,
            Manner::Max => spare / terms,
            _ => (spare / terms).saturating_add(1).saturating_mul(2).min(spare),
        }
    }

    fn filler(&mut self, choices: &mut Choices, fillers: usize) -> usize {
        self.favourite
            .map_or_else(|| choices.range(0, fillers - 1), |favourite| favourite % fillers)
    }

    fn set_retrying(&mut self, is_retrying: bool) {
        self.is_retrying = is_retrying;
    }
}
