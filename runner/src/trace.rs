//! What a traced run shows of the inside of a program.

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
