//! What a traced run shows of the inside of a program.
//!
//! The program counts in memory that it shares with gainsay, so that a crash loses nothing. That memory
//! holds, in native byte order: 64 bits of cost for work in libraries; a 32-bit counter for each place in
//! the code, by hash; and pairs of 64-bit operands, of which those in the first half start with a constant.
//! servers/trace.c, tracing.py and Tracer.java write it.

const COUNTERS: usize = 8192;
const PAIRS: usize = 1024;
pub(crate) const BYTES: usize = 8 + 4 * COUNTERS + 16 * PAIRS;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// In order: one for each piece of code that was reached, told apart by the power of two of how often.
    pub features: Vec<u32>,
    /// A sample of the unequal integers that were compared.
    pub operands: Vec<Operands>,
    /// How many blocks of code were run. A busy machine doesn't change it.
    pub cost: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Operands {
    pub left: i64,
    pub right: i64,
    /// Whether `left` is written in the source, on either side of the comparison.
    pub left_is_constant: bool,
}

impl Trace {
    /// The pieces of code that were reached, however often.
    pub fn places(&self) -> impl Iterator<Item = u32> {
        self.features.iter().map(|feature| feature / u32::BITS)
    }

    pub(crate) fn read(memory: &[u8]) -> Self {
        let (cost, rest) = memory.split_at(8);
        let (counters, pairs) = rest.split_at(4 * COUNTERS);
        let cost = u64::from_ne_bytes(cost.as_chunks().0[0]);
        let mut trace = Trace { cost, ..Trace::default() };
        for (place, &bytes) in counters.as_chunks().0.iter().enumerate() {
            let count = u32::from_ne_bytes(bytes);
            trace
                .features
                .extend(count.checked_ilog2().map(|power| place as u32 * u32::BITS + power));
            trace.cost = trace.cost.saturating_add(count.into());
        }
        for (at, &[left, right]) in pairs.as_chunks().0.as_chunks().0.iter().enumerate() {
            let [left, right] = [left, right].map(i64::from_ne_bytes);
            let pair = Operands { left, right, left_is_constant: at < PAIRS / 2 };
            trace.operands.extend((left != right).then_some(pair));
        }
        trace.operands.sort_unstable();
        trace.operands.dedup();
        trace
    }
}
