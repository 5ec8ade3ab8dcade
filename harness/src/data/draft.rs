//! Fills each file with the cases that cover the most untested features.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gainsay_core::format::{Case, Packing};
use gainsay_core::study::Tuning;

use super::pool::{Entry, Pool};
use super::setter::Setter;
use super::tier::Tier;

/// A file that is filled case by case holds at most this many, and these many bytes. More would
/// only make a failure harder to find in it.
pub const DENSE_CASES: usize = 100;
const DENSE_BYTES: usize = 2 << 20;
/// Of every 100 cases, about how many are twins of others. They expose leftover state, and each
/// takes the place of a case that would cover more.
const TWIN_SHARE: usize = 14;
/// Of every 100 cases, at most how many have one kind of answer, if others are to be had. A little
/// over half keeps two kinds even without forcing poor cases of the rarer one.
const KIND_SHARE: usize = 58;
/// A feature that is covered weighs at most this much again: a limit needs reaching, not dwelling on.
const REPEAT_WEIGHT: f64 = 48.0;
/// Cases this close to the last of the slowest count as equally slow, so that features choose.
const AS_SLOW: f64 = 0.98;

/// The cases that were chosen for one file.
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

/// At most `files` files, none of them empty.
pub fn draft(setter: &Setter, pool: &Pool, files: usize) -> Vec<DraftFile> {
    let (widest, tuning) = (setter.groups.len() - 1, setter.tuning());
    // A narrower group gets two fifths of what the widest does. Tetris's need fewer: they only
    // limit the kind of answer.
    let narrow = if setter.guide.is_some() { files / 8 } else { 2 * files / (2 * widest + 5) };
    let narrow = narrow.max(3).min(files / (widest + 1));
    let mut is_chosen: Vec<bool> = pool.entries.iter().map(|entry| entry.origin.is_given).collect();
    let mut drafts: Vec<DraftFile> = Vec::new();
    for group in 0..=widest {
        let mut filler = Filler::new(setter, pool, group, &mut is_chosen);
        let count = if group == widest { files - drafts.len() } else { narrow };
        let share = |percent: usize| (count * percent).div_ceil(100);
        let (plain, medium) = (share(tuning.plain_share), count * tuning.medium_share / 100);
        let mut own =
            filler.files(Tier::Slow, (count * tuning.slow_share / 100).max(usize::from(count > 1)));
        own.extend(filler.files(Tier::Large, (count - own.len()).saturating_sub(plain + medium)));
        own.extend(filler.files(Tier::Medium, medium));
        own.extend(filler.files(Tier::Small, share(tuning.small_share).min(plain / 2)));
        for tier in [Tier::Plain, Tier::Medium, Tier::Large] {
            own.extend(filler.files(tier, count.saturating_sub(own.len())));
        }
        own.sort_by_key(|file| file.tier);
        drafts.extend(own);
    }
    drafts
}

/// Fills the files of one group, which must cover everything by themselves.
struct Filler<'a> {
    pool: &'a Pool<'a>,
    group: usize,
    packing: Packing,
    tuning: Tuning,
    /// The tier of each entry that may go into the group.
    tiers: Vec<Option<Tier>>,
    /// How many chosen cases have each feature.
    covered: Vec<u32>,
    is_chosen: &'a mut [bool],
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

impl<'a> Filler<'a> {
    fn new(setter: &Setter, pool: &'a Pool<'a>, group: usize, is_chosen: &'a mut [bool]) -> Self {
        let scale = pool.scale(group);
        // A narrower group's generator would crowd the wider ones with its special case.
        let suits = |entry: &&Entry| {
            entry.groups[group].is_some() && entry.origin.group.is_none_or(|g| g == group)
        };
        let tier = |entry| Some(entry).filter(suits).map(|entry| setter.tier(entry, scale));
        let mut filler = Filler {
            pool,
            group,
            packing: setter.problem.inputs.packing(),
            tuning: setter.tuning(),
            tiers: pool.entries.iter().map(tier).collect(),
            covered: vec![0; pool.weights.len()],
            is_chosen,
        };
        // The setter's own tests stand in the widest group, unless they say otherwise.
        let given = pool
            .entries
            .iter()
            .filter(|entry| entry.origin.is_given && group + 1 == setter.groups.len());
        given.for_each(|entry| filler.cover(entry, Pass::Any));
        filler
    }

    fn cover(&mut self, entry: &Entry, pass: Pass) {
        features_of(entry, self.group, pass)
            .for_each(|&feature| self.covered[feature as usize] += 1);
    }

    fn files(&mut self, tier: Tier, files: usize) -> Vec<DraftFile> {
        let (entries, group) = (&self.pool.entries, self.group);
        let room = files * self.packing.max_cases.min(DENSE_CASES);
        if room == 0 {
            return Vec::new();
        }
        let suits = |own: Tier| match tier {
            Tier::Plain => own.is_plain(),
            Tier::Slow => !own.is_plain(),
            _ => own == tier,
        };
        let open = (0..entries.len())
            .filter(|&index| !self.is_chosen[index] && self.tiers[index].is_some_and(suits));
        let mut choice: Vec<usize> = open.collect();
        if tier == Tier::Slow {
            let work = |index: usize| {
                if entries[index].origin.is_worst { f64::MAX } else { entries[index].work }
            };
            choice.sort_by(|&a, &b| work(b).total_cmp(&work(a)));
            // Under a limit on a sum, a file has room for only one of the largest.
            let is_shared = self.packing.max_load.is_empty() && room > files;
            let wanted = if is_shared { 2 * room } else { files - 1 };
            let least = choice.get(wanted).map_or(0.0, |&index| AS_SLOW * work(index));
            choice.retain(|&index| work(index) >= least);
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
            let follows =
                entries[index].origin.twin_of.is_some_and(|original| self.is_chosen[original]);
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
                self.cover(entry, pass);
                section.kinds[entry.kind] += 1;
                self.is_chosen[index] = true;
                chosen += 1;
            }
        }
    }

    /// A feature is worth less each time that it is covered, but never nothing.
    fn gain(&self, entry: &Entry, pass: Pass) -> u64 {
        let worth = |&feature: &u32| {
            let times = f64::from(self.covered[feature as usize] + 1);
            let weight = self.pool.weights[feature as usize];
            (if times > 1.0 { weight.min(REPEAT_WEIGHT) } else { weight }) / (times * times)
        };
        // A plain file has only so much effort to spend.
        let cost = if entry.is_plain { 1.0 + entry.effort / (3.0 * self.share()) } else { 1.0 };
        (features_of(entry, self.group, pass).map(worth).sum::<f64>() / cost * 1e6) as u64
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
        let original = entry.origin.twin_of.filter(|_| pass == Pass::Twins);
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

fn features_of(entry: &Entry, group: usize, pass: Pass) -> impl Iterator<Item = &u32> {
    let is_apart = entry.origin.twin_of.is_some() && pass != Pass::Twins;
    let general = &entry.features[..entry.features.len() - usize::from(is_apart)];
    general.iter().chain(entry.groups[group].iter().flatten())
}
