//! What a case tests. Judge data is chosen to cover as many different features as it can.

/// Something that a case tests, such as a limit or a kind of move. Equal keys mean the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature {
    pub key: u64,
    /// 1 for a mere property of the case, and more where the answer is known to turn on it.
    pub weight: u16,
}

impl Feature {
    /// The key is the same on every machine and in every release.
    pub fn new(weight: u16, family: &str, details: &[i64]) -> Feature {
        let start = Feature { key: 0xcbf2_9ce4_8422_2325, weight };
        let named = family.bytes().fold(start, |feature, byte| feature.with(byte.into()));
        details.iter().fold(named, |feature, &detail| feature.with(detail))
    }

    /// A narrower feature.
    #[inline]
    pub fn with(self, detail: i64) -> Feature {
        let mixed = (self.key ^ detail as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Feature { key: (mixed ^ mixed >> 29).wrapping_add(1), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    /// The work of a plain search, in the problem's own unit. It is counted, never timed.
    pub effort: f64,
    /// Whether even a search that prunes nothing ends soon.
    pub is_small: bool,
    pub features: Vec<Feature>,
}

/// How judge data is divided among sizes of case. A file is plain if even a simple, slow solution
/// must finish it in time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The most effort for one case of a file that a plain slow solution must finish.
    pub plain_case: f64,
    /// The most for the whole of such a file.
    pub plain_file: f64,
    /// Of every 100 files, how many are plain.
    pub plain_share: usize,
    /// Of every 100 files, how many of the plain ones hold only small cases.
    pub small_share: usize,
    /// Of every 100 files, how many lie between the plain and the large ones.
    pub medium_share: usize,
    /// Of every 100 files, how many are there to be slow.
    pub slow_share: usize,
    /// How many cases to weigh, unless the user says.
    pub cases: u64,
}
