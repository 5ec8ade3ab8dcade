//! The lists that contestants use to make each other's hash tables and sorts take quadratic time.

/// The bucket counts that `unordered_map` passes through in libstdc++, today and in GCC 7.
const BUCKETS: [i64; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153,
];
const OLD_BUCKETS: [i64; 17] = [
    17, 37, 79, 167, 337, 709, 1493, 3209, 6427, 12_983, 26_267, 53_201, 107_897, 218_971, 444_487,
    902_483, 1_832_561,
];
/// Python's sets look at this many further slots in a row before they jump.
const LINEAR_PROBES: i64 = 9;
/// Java's dual-pivot quicksort hands shorter ranges to an insertion sort.
const JAVA_INSERTION_LENGTH: usize = 47;
/// It merges a list of fewer runs than this.
const JAVA_RUNS: usize = 67;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    UnorderedMap,
    OldUnorderedMap,
    PythonDict,
    PythonSet,
    JavaHashMap,
    /// `Arrays.sort` of primitives, from Java 7 to 13.
    DualPivot,
    MiddlePivot,
    MedianOfThree,
}

impl Attack {
    /// `count` values from `lo` to `hi`. `None` if the range is too narrow for the attack.
    pub fn values(self, (lo, hi): (i64, i64), count: usize, is_distinct: bool) -> Option<Vec<i64>> {
        let keys = Some((lo.max(0), hi)).filter(|&(lo, hi)| lo < hi);
        let ranks = match self {
            Attack::UnorderedMap => return one_bucket(&BUCKETS, keys?, count, is_distinct),
            Attack::OldUnorderedMap => return one_bucket(&OLD_BUCKETS, keys?, count, is_distinct),
            Attack::PythonDict => return long_probe(keys?, count, dict_slots, 0),
            Attack::PythonSet => return long_probe(keys?, count, set_slots, LINEAR_PROBES),
            Attack::JavaHashMap => return equal_halves(keys?, count),
            Attack::DualPivot => against_dual_pivot(count),
            Attack::MiddlePivot => against_middle_pivot(count),
            Attack::MedianOfThree => against_median_of_three(count),
        };
        let steps = u128::from(hi.abs_diff(lo)).min(count as u128 - 1);
        let value = |rank: usize| rank as u128 * steps / (count as u128 - 1).max(1);
        let first = lo.max(1).min(hi.saturating_sub(steps as i64));
        Some(ranks.into_iter().map(|rank| first + value(rank) as i64).collect())
    }
}

/// Keys that differ by multiples of the bucket count, which is chosen for the most steps in all.
fn one_bucket(
    buckets: &[i64],
    (lo, hi): (i64, i64),
    count: usize,
    is_distinct: bool,
) -> Option<Vec<i64>> {
    let count = count as i64;
    let options = buckets.windows(2).filter(|pair| pair[0] < count).map(|pair| {
        let (outgrown, prime) = (pair[0], pair[1]);
        let chain = ((hi - lo) / prime).min(prime).min(count);
        // With more keys than this the table would grow again, and with fewer not get that far.
        let keys = if is_distinct { count } else { chain.max(outgrown + 1) };
        let slow_steps = if is_distinct { count.min(prime) } else { count } - outgrown;
        (chain * slow_steps, prime, chain, keys)
    });
    let (_, prime, chain, keys) = options.filter(|option| option.2 > 1).max()?;
    let key = |index: i64| (lo + index % chain * prime).saturating_add(index / chain).min(hi);
    Some((0..count).map(|index| key(if index < keys { index } else { index % chain })).collect())
}

/// The size of a Python dict's table once it holds so many keys.
fn dict_slots(keys: i64) -> i64 {
    let mut slots = 8;
    while slots * 2 / 3 < keys {
        slots *= 2;
    }
    slots
}

fn set_slots(keys: i64) -> i64 {
    let mut slots = 8;
    while keys * 5 >= (slots - 1) * 3 {
        slots *= if (slots - 1) * 3 / 5 > 50_000 { 2 } else { 4 };
    }
    slots
}

/// Fills the slots that Python probes for one key, and then repeats that key.
fn long_probe(
    (lo, hi): (i64, i64),
    count: usize,
    slots_for: fn(i64) -> i64,
    linear_probes: i64,
) -> Option<Vec<i64>> {
    let halved = std::iter::successors(Some(count as i64 / 2), |keys| Some(keys * 3 / 4));
    let keys = halved.take_while(|&keys| keys > 1).find(|&keys| slots_for(keys) < hi - lo)?;
    let (target, mask) = (lo, slots_for(keys) - 1);
    // The least key above the target whose first probe is this slot.
    let key_for = |slot: i64| target + 1 + ((slot - target - 1) & mask);
    let mut is_taken = vec![false; mask as usize + 1];
    let mut values = Vec::with_capacity(count);
    let (mut slot, mut perturbation) = (target & mask, target);
    while values.len() < keys as usize - 1 {
        let last = if slot + linear_probes <= mask { slot + linear_probes } else { slot };
        let free = (slot..=last).filter(|&at| !std::mem::replace(&mut is_taken[at as usize], true));
        values.extend(free.map(key_for));
        perturbation >>= 5;
        slot = (slot * 5 + 1 + perturbation) & mask;
    }
    values.truncate(keys as usize - 1);
    values.resize(count, target);
    Some(values)
}

/// Java folds a hash's upper 16 bits onto its lower ones, so equal halves share a bucket.
fn equal_halves((lo, hi): (i64, i64), count: usize) -> Option<Vec<i64>> {
    let keys = (1..1 << 15).map(|half| half << 16 | half).take_while(|&key| key <= hi);
    let keys = keys.filter(|&key| key >= lo);
    let keys: Vec<i64> = keys.take(count).collect();
    (keys.len() > 1).then(|| keys.into_iter().cycle().take(count).collect())
}

/// Follows the sort's moves, and makes four of each five samples the least values that are left.
fn against_dual_pivot(count: usize) -> Vec<usize> {
    // The sort first reverses falling runs, so the list opens with rising pairs of its least values.
    // The first partition takes them all away.
    let opening = if count > 16 * JAVA_RUNS { 2 * JAVA_RUNS + 2 } else { 0 };
    // Which of the list's places each slot of the sort's array has its value from.
    let mut origins: Vec<usize> =
        (0..opening).rev().map(|at| at ^ 1).chain(opening..count).collect();
    let (mut left, right) = (0, count - 1);
    while count - left >= JAVA_INSERTION_LENGTH {
        let seventh = (count - left) / 8 + (count - left) / 64 + 1;
        let slots = [0, 1, 2, 3].map(|k| left.midpoint(right) + k * seventh - 2 * seventh);
        let least = slots.map(|slot| origins[slot]);
        let first = left.max(opening);
        let [second, third] = if first > left { [first + 1, first] } else { [first, first + 1] };
        let moved = [first + 2, second, third, right].map(|slot| origins[slot]);
        slots.into_iter().zip(moved).for_each(|(slot, origin)| origins[slot] = origin);
        origins[right] = origins[first + 3];
        origins[first..first + 4].copy_from_slice(&least);
        left = first + 4;
    }
    let mut ranks = vec![0; count];
    origins.into_iter().enumerate().for_each(|(rank, origin)| ranks[origin] = rank);
    ranks
}

/// Undoes a sort in which the middle element is always the greatest.
fn against_middle_pivot(count: usize) -> Vec<usize> {
    let mut ranks: Vec<usize> = (0..count).collect();
    (2..count).for_each(|index| ranks.swap(index, index / 2));
    ranks
}

/// Musser's sequence, from "Introspective Sorting and Selection Algorithms".
fn against_median_of_three(count: usize) -> Vec<usize> {
    let half = count / 4 * 2;
    let first = (0..half).map(|index| if index % 2 == 0 { index } else { half + index - 1 });
    first.chain((0..half).map(|index| 2 * index + 1)).chain(2 * half..count).collect()
}
