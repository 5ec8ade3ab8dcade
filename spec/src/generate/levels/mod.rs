//! Divides a spec's cases into finite levels, for enumeration.
//!
//! A case has a *growth*, the sum of how far each size lies above its least, and a *rank*, that of
//! its least simple value in the order 0, 1, -1, 2, ... (from the end nearest zero, in a range
//! without it). Pointers have no rank, since sizes bound them. A level is one growth and one band
//! of ranks, and levels are ordered by about how many cases they hold.

mod enumerated;
mod footprint;

use gainsay_core::generator::Level;

use self::enumerated::{Class, Enumerated, MAX_GROWTH};
use self::footprint::{Footprint, is_ranked};
use super::scale::log;
use crate::analysis::interval::Interval;
use crate::model::{Id, Kind, Model, Variable};
use crate::plan::Plan;

/// Of so many sizes, every way to share a growth is looked at for the level's least case.
const TRACKED_SIZES: usize = 3;

pub struct Levels {
    classes: Vec<Class>,
    /// The size after which a case has no other, if every case has it.
    last_size: Option<Id>,
    /// The name and least value of a case's only size.
    only_size: Option<(String, i128)>,
    has_sizes: bool,
    highest_rank: u64,
}

fn width(range: Interval) -> u64 {
    range.hi.saturating_sub(range.lo).clamp(0, u64::MAX.into()) as u64
}

impl Levels {
    pub fn new(model: &Model, plan: &Plan) -> Levels {
        let sizes: Vec<Id> = plan.sizes(model).collect();
        let is_certain = |&id: &Id| {
            let variable = &model.variables[id];
            variable.block == plan.case_block && !variable.is_optional && variable.list.is_none()
        };
        let (mut tracked, mut others): (Vec<Id>, Vec<Id>) =
            sizes.iter().partition(|id| is_certain(id));
        others.extend(tracked.drain(tracked.len().min(TRACKED_SIZES)..));
        let is_string = |&id: &Id| model.variables[id].name.starts_with('|');
        let bytes_per_other = (!others.is_empty()).then(|| u64::from(others.iter().all(is_string)));

        let values = model.blocks[plan.case_block..].iter().flat_map(|block| &block.variables);
        let widths = values.filter(|&&id| is_ranked(plan, id)).map(|&id| {
            match model.variables[id].kind.options() {
                Some(options) => options.len() as u64 - 1,
                None => width(plan.ranges[id]),
            }
        });
        // Either end of an edge is picked among all nodes, whatever its own bounds.
        let graphs =
            model.graphs().filter(|graph| graph.ends.iter().any(|&id| is_ranked(plan, id)));
        let of_nodes = graphs
            .filter(|graph| model.variables[graph.ends[0]].kind == Kind::Integer)
            .map(|graph| {
                width(Interval {
                    lo: plan.range_of(&graph.nodes[0]).lo,
                    hi: plan.range_of(&graph.nodes[1]).hi,
                })
            });
        let highest_rank = widths.chain(of_nodes).max().unwrap_or(0);

        // In a long list of options, or for a decimal, a high rank needn't mean a long number.
        let may_stay_short = model.variables.iter().any(|Variable { kind, .. }| {
            kind.places() > 0 || kind.options().is_some_and(|options| options.len() > 256)
        });
        let mut costed = Vec::new();
        let mut effort = Footprint::default();
        for growth in 0..=MAX_GROWTH + 1 {
            let footprints = shares(&tracked, growth, bytes_per_other.is_some())
                .into_iter()
                .filter_map(|(raised, rest)| {
                    let ranges = plan.ranges_above(model, &raised);
                    let own = Footprint::of_block(model, plan, &ranges, plan.case_block);
                    let extra = rest as u64 * bytes_per_other.unwrap_or(0);
                    let is_possible = tracked.iter().all(|&id| ranges[id].lo <= ranges[id].hi);
                    is_possible.then(|| {
                        own.plus(Footprint {
                            bytes: extra,
                            ranked: rest as u64,
                            ..Footprint::default()
                        })
                    })
                });
            let Some((least, most)) = footprints
                .map(|one| (one, one))
                .reduce(|a, b| (a.0.zip(b.0, u64::min), a.1.zip(b.1, u64::max)))
            else {
                break;
            };
            let least = (least.tokens as usize, least.bytes as usize);
            if growth > MAX_GROWTH {
                costed.push((u64::MAX, Class { growth: None, ranks: (0, u64::MAX), least }));
                break;
            }
            effort = effort.zip(most, u64::max);
            for ranks in bands(highest_rank) {
                let of_pointers = effort.pointers.saturating_mul(log(growth as u64 + 1));
                let of_ranks = effort.ranked.max(1).saturating_mul(log(ranks.1.saturating_add(2)));
                let cost = of_pointers
                    .saturating_add(of_ranks)
                    .saturating_add(256 * growth as u64)
                    .min(u64::MAX - 1);
                // Past the length of any alphabet, a rank means a number of some length.
                let digits = if ranks.0 > 256 { (ranks.0 / 2).ilog10() as usize - 1 } else { 0 };
                let least =
                    (least.0, least.1.saturating_add(if may_stay_short { 0 } else { digits }));
                costed.push((cost, Class { growth: Some(growth), ranks, least }));
            }
        }
        costed.sort_by_key(|(cost, _)| *cost);
        let only_size = match sizes[..] {
            [id] if is_certain(&id)
                && plan.rules[id].guards.is_empty()
                && model.variables[id].conditions.is_empty() =>
            {
                let is_fixed = plan.rules[id].lows.iter().all(|low| low.constant().is_some());
                is_fixed.then(|| (model.variables[id].name.clone(), plan.ranges[id].lo))
            }
            _ => None,
        };
        let classes = costed.into_iter().map(|(_, class)| class).collect();
        Levels {
            classes,
            last_size: sizes.last().copied().filter(is_certain),
            only_size,
            has_sizes: !sizes.is_empty(),
            highest_rank,
        }
    }

    pub fn level(&self, index: usize) -> Option<Level> {
        let class = self.classes.get(index)?;
        Some(Level { least: class.least })
    }

    fn describe(&self, growth: i64, rank: u64) -> String {
        let sizes = match &self.only_size {
            Some((name, least)) => format!("{name} <= {}", least + i128::from(growth)),
            None if growth == 0 => "the least sizes".to_string(),
            None => format!("sizes up to {growth} above their least in all"),
        };
        let values = match rank {
            _ if rank >= self.highest_rank => "any values".to_string(),
            0 => "each value at its simplest".to_string(),
            _ => format!("each value among its {} simplest", rank + 1),
        };
        if self.has_sizes { format!("{sizes} and {values}") } else { values }
    }

    pub fn coverage(&self, levels: usize) -> String {
        if levels >= self.classes.len() {
            return "every valid case".to_string();
        }
        // A level comes after all those of less growth and rank, so the outermost ones tell all.
        let done: Vec<(i64, u64)> = self.classes[..levels]
            .iter()
            .filter_map(|class| Some((class.growth?, class.ranks.1)))
            .collect();
        let is_outermost = |own: &&(i64, u64)| {
            !done.iter().any(|other| other != *own && other.0 >= own.0 && other.1 >= own.1)
        };
        let mut outermost: Vec<_> = done.iter().filter(is_outermost).collect();
        outermost.sort_unstable();
        let step = outermost.len().div_ceil(3).max(1);
        let parts: Vec<_> = outermost
            .iter()
            .rev()
            .step_by(step)
            .map(|(growth, rank)| self.describe(*growth, *rank))
            .collect();
        if parts.is_empty() {
            "no case".to_string()
        } else {
            format!("every case with {}", parts.join(", or "))
        }
    }

    pub fn source<'a>(&self, plan: &'a Plan, index: usize) -> Option<Enumerated<'a>> {
        let class = *self.classes.get(index)?;
        Some(Enumerated::new(plan, class, self.last_size))
    }
}

/// Every way to give the sizes parts of `growth`, with what is left for others.
fn shares(sizes: &[Id], growth: i64, has_others: bool) -> Vec<(Vec<(Id, i64)>, i64)> {
    let mut shares = vec![(Vec::new(), growth)];
    for &id in sizes {
        let split = |(raised, rest): (Vec<(Id, i64)>, i64)| {
            (0..=rest).map(move |own| ([&raised[..], &[(id, own)]].concat(), rest - own))
        };
        shares = shares.into_iter().flat_map(split).collect();
    }
    shares.retain(|(_, rest)| has_others || *rest == 0);
    shares
}

/// 0, 1, 2, 3, 4 to 5, 6 to 9, 10 to 19, 20 to 39, ...
fn bands(highest: u64) -> impl Iterator<Item = (u64, u64)> {
    std::iter::successors(Some((0, 0)), move |&(_, to): &(u64, u64)| {
        let next = match to {
            0..=2 => to + 1,
            3 => 5,
            5 => 9,
            _ => to.saturating_mul(2).saturating_add(1),
        };
        (to < highest).then(|| (to + 1, next))
    })
}
