//! Deals the pool's cases into files, always taking the case that asks the most that is new.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gainsay_core::format::{Case, Packing};
use gainsay_core::study::Tuning;

use super::Setter;
use super::pool::{Entry, Pool};

/// A file that is filled case by case holds at most this many, and these many bytes.
pub const DENSE_CASES: usize = 100;
const DENSE_BYTES: usize = 2 << 20;
/// Of every 100 cases, about how many are there as twins of others.
const TWIN_SHARE: usize = 14;
/// Of every 100 cases, at most how many have one kind of answer, if others are to be had.
const KIND_SHARE: usize = 58;
/// Each group with further limits gets this part of the files.
const NARROW_PART: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Even a search that prunes nothing finishes it.
    Small,
    /// A plain slow solution finishes it.
    Plain,
    Large,
    /// As much work as could be found.
    Slow,
}

impl Tier {
    pub fn is_plain(self) -> bool {
        self <= Tier::Plain
    }
}

/// A file in the making.
#[derive(Clone, Debug)]
pub struct DraftFile {
    pub group: usize,
    pub tier: Tier,
    /// Entries of the pool, alone or with a twin, the most telling first.
    pub units: Vec<Vec<usize>>,
}

impl DraftFile {
    /// In an order that lets leftover state show: twins together, and else the most laborious
    /// cases in turn with the least.
    pub fn cases(&self, pool: &Pool) -> Vec<Case> {
        let mut units: Vec<&Vec<usize>> = self.units.iter().collect();
        units.sort_by(|a, b| pool.entries[b[0]].effort.total_cmp(&pool.entries[a[0]].effort));
        // Every other file starts small, for whatever is sized by the first case.
        if self.units.first().is_some_and(|unit| unit[0] % 2 == 1) {
            units.reverse();
        }
        let half = units.len().div_ceil(2);
        let places = (0..half).flat_map(|place| [place, half + place]);
        let entries = places.filter_map(|place| units.get(place).copied()).flatten();
        entries.map(|&entry| pool.entries[entry].case.clone()).collect()
    }
}

pub struct Draft {
    pub sheets: Vec<DraftFile>,
}

impl Draft {
    /// At most `files` files, none of them empty.
    pub fn new(setter: &Setter, pool: &Pool, files: usize) -> Draft {
        let mut filler = Filler {
            pool,
            packing: setter.problem.inputs.packing(),
            tuning: setter.tuning(),
            asked: vec![0; pool.weights.len()],
            is_chosen: vec![false; pool.entries.len()],
        };
        let widest = setter.groups.len() - 1;
        let narrow = (files / NARROW_PART).max(3).min(files / (widest + 1));
        let mut sheets: Vec<DraftFile> = Vec::new();
        for group in 0..=widest {
            let end = if group == widest { files } else { sheets.len() + narrow };
            let count = end - sheets.len();
            let slow = (count * filler.tuning.slow_share / 100).max(usize::from(count > 1));
            let plain = (count * filler.tuning.plain_share).div_ceil(100);
            let start = sheets.len();
            sheets.extend(filler.deal(group, Tier::Slow, slow));
            let large = (end - sheets.len()).saturating_sub(plain);
            sheets.extend(filler.deal(group, Tier::Large, large));
            let small = (count * filler.tuning.small_share).div_ceil(100).min(plain / 2);
            sheets.extend(filler.deal(group, Tier::Small, small));
            sheets.extend(filler.deal(group, Tier::Plain, end - sheets.len()));
            sheets.extend(filler.deal(group, Tier::Large, end - sheets.len()));
            sheets[start..].sort_by_key(|sheet| sheet.tier);
        }
        Draft { sheets }
    }
}

struct Filler<'a> {
    pool: &'a Pool,
    packing: Packing,
    tuning: Tuning,
    /// How many chosen cases make each feature.
    asked: Vec<u32>,
    is_chosen: Vec<bool>,
}

/// What a file holds so far.
#[derive(Clone, Default)]
struct Bin {
    units: Vec<Vec<usize>>,
    cases: usize,
    bytes: usize,
    effort: f64,
    load: Vec<i64>,
}

/// The files of one tier of one group.
struct Section {
    tier: Tier,
    bins: Vec<Bin>,
    /// How many cases have each kind of answer.
    kinds: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Balanced,
    Twins,
    Any,
}

impl Filler<'_> {
    fn deal(&mut self, group: usize, tier: Tier, files: usize) -> Vec<DraftFile> {
        let entries = &self.pool.entries;
        let room = files * self.packing.max_cases.min(DENSE_CASES);
        if room == 0 {
            return Vec::new();
        }
        let suits = |&index: &usize| {
            let entry = &entries[index];
            entry.groups[group]
                && entry.is_plain == tier.is_plain()
                && (entry.is_small || tier != Tier::Small)
                && !self.is_chosen[index]
        };
        let mut choice: Vec<usize> = (0..entries.len()).filter(suits).collect();
        if tier == Tier::Slow {
            choice.sort_by(|&a, &b| entries[b].effort.total_cmp(&entries[a].effort));
            // Under a limit on a sum, a file has room for only one of the largest.
            let is_shared = self.packing.max_load.is_empty() && room > files;
            let wanted = if is_shared { 2 * room } else { files - 1 };
            let least = choice.get(wanted).map_or(0.0, |&index| 0.98 * entries[index].effort);
            choice.retain(|&index| entries[index].effort >= least);
        }
        let bin = Bin { load: vec![0; self.packing.max_load.len()], ..Bin::default() };
        let kinds = vec![0; self.pool.kinds.len()];
        let mut section = Section { tier, bins: vec![bin; files], kinds };
        let twins = if self.packing.max_cases > 1 { room * TWIN_SHARE / 100 } else { 0 };
        let passes = [
            (Pass::Balanced, room - twins),
            (Pass::Twins, room),
            (Pass::Balanced, room),
            (Pass::Any, room),
        ];
        for (pass, until) in passes {
            self.fill(&mut section, &choice, pass, until, room);
        }
        let filled = section.bins.into_iter().filter(|bin| bin.cases > 0);
        filled.map(|bin| DraftFile { group, tier, units: bin.units }).collect()
    }

    /// A gain never grows, so a case whose fresh gain tops every stale one is the best.
    fn fill(
        &mut self,
        section: &mut Section,
        choice: &[usize],
        pass: Pass,
        until: usize,
        room: usize,
    ) {
        let entries = &self.pool.entries;
        let mut chosen: usize = section.bins.iter().map(|bin| bin.cases).sum();
        let is_open = |&&index: &&usize| {
            let follows = entries[index].twin_of.is_some_and(|original| self.is_chosen[original]);
            chosen < until && !self.is_chosen[index] && (pass != Pass::Twins || follows)
        };
        let rated = |&index: &usize| (self.gain(&entries[index], pass), Reverse(index));
        let mut queue: BinaryHeap<_> = choice.iter().filter(is_open).map(rated).collect();
        while let Some((_, Reverse(index))) = queue.pop().filter(|_| chosen < until) {
            let entry = &entries[index];
            if pass == Pass::Balanced && section.kinds[entry.kind] * 100 >= room * KIND_SHARE {
                continue;
            }
            let fresh = (self.gain(entry, pass), Reverse(index));
            if queue.peek().is_some_and(|best| *best > fresh) {
                queue.push(fresh);
            } else if self.place(section, index, pass) {
                features_of(entry, pass)
                    .iter()
                    .for_each(|&feature| self.asked[feature as usize] += 1);
                section.kinds[entry.kind] += 1;
                self.is_chosen[index] = true;
                chosen += 1;
            }
        }
    }

    /// A feature that has been made before is worth less each time, but never nothing.
    fn gain(&self, entry: &Entry, pass: Pass) -> u64 {
        let worth = |&feature: &u32| {
            let times = f64::from(self.asked[feature as usize] + 1);
            let weight = self.pool.weights[feature as usize];
            // A limit needs reaching, not dwelling on.
            (if times > 1.0 { weight.min(48.0) } else { weight }) / (times * times)
        };
        // A plain file has only so much effort to spend.
        let cost = if entry.is_plain { 1.0 + entry.effort / (3.0 * self.share()) } else { 1.0 };
        (features_of(entry, pass).iter().map(worth).sum::<f64>() / cost * 1e6) as u64
    }

    /// The effort for each case of a full plain file.
    fn share(&self) -> f64 {
        self.tuning.plain_file / self.packing.max_cases.min(DENSE_CASES) as f64
    }

    fn place(&self, section: &mut Section, index: usize, pass: Pass) -> bool {
        let (entry, is_plain) = (&self.pool.entries[index], section.tier.is_plain());
        let most_cases = self.packing.max_cases.min(DENSE_CASES);
        let fits = |bin: &&mut Bin| {
            let mut loads = bin.load.iter().zip(&entry.case.load).zip(&self.packing.max_load);
            // Some effort is kept for each place that is still empty.
            let kept = most_cases.saturating_sub(bin.cases + 1) as f64 * self.share() / 4.0;
            bin.cases == 0
                || bin.cases < most_cases
                    && bin.bytes + entry.case.text.len() <= DENSE_BYTES
                    && (!is_plain || bin.effort + entry.effort + kept <= self.tuning.plain_file)
                    && loads.all(|((sum, load), most)| sum.saturating_add(*load) <= *most)
        };
        let original = entry.twin_of.filter(|_| pass == Pass::Twins);
        let alone = |bin: &Bin| bin.units.iter().position(|unit| unit[..] == *original.as_slice());
        let open = section.bins.iter_mut().filter(fits);
        let open = open.filter(|bin| original.is_none() || alone(bin).is_some());
        let Some(bin) = open.min_by_key(|bin| (bin.cases, bin.effort as u64)) else { return false };
        match alone(bin) {
            Some(unit) => bin.units[unit].push(index),
            None => bin.units.push(vec![index]),
        }
        bin.cases += 1;
        bin.bytes += entry.case.text.len();
        bin.effort += entry.effort;
        bin.load.iter_mut().zip(&entry.case.load).for_each(|(sum, load)| *sum += load);
        true
    }
}

fn features_of(entry: &Entry, pass: Pass) -> &[u32] {
    let is_apart = entry.twin_of.is_some() && pass != Pass::Twins;
    &entry.features[..entry.features.len() - usize::from(is_apart)]
}
