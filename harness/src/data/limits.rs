//! Which of a problem's limits a set of tests reaches.

use gainsay_core::format::Input;

use crate::inputs::Inputs;

/// One end of the range of something that the statement limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limit {
    pub name: String,
    pub is_upper: bool,
    /// The widest that was in force, where the bound follows another number.
    pub bound: i64,
    /// The value that came nearest.
    pub nearest: i64,
    /// The tests that reach it.
    pub tests: Vec<usize>,
}

impl Limit {
    /// Such as `rows = 20`.
    pub fn label(&self) -> String {
        format!("{} = {}", self.name, self.bound)
    }
}

/// Each input comes with its number. Without a format that gainsay reads, no limit is known.
pub fn limits<'a>(inputs: &Inputs, tests: impl Iterator<Item = (usize, &'a Input)>) -> Vec<Limit> {
    let Some(grammar) = &inputs.grammar else { return Vec::new() };
    let packing = inputs.packing();
    let mut limits: Vec<Limit> = Vec::new();
    for (test, input) in tests {
        let mut note = |name: &str, is_upper: bool, value: i64, bound: i64| {
            let known = limits.iter().position(|l| l.name == name && l.is_upper == is_upper);
            let place = known.unwrap_or_else(|| {
                let name = name.to_string();
                limits.push(Limit { name, is_upper, bound, nearest: value, tests: Vec::new() });
                limits.len() - 1
            });
            let limit = &mut limits[place];
            let further = if is_upper { i64::max } else { i64::min };
            limit.nearest = further(limit.nearest, value);
            if further(limit.bound, bound) != limit.bound {
                (limit.bound, limit.tests) = (bound, Vec::new());
            }
            if value == limit.bound && limit.tests.last() != Some(&test) {
                limit.tests.push(test);
            }
        };
        if packing.counted {
            let cases = input.cases().len() as i64;
            note("cases", false, cases, 1);
            note("cases", true, cases, packing.max_cases as i64);
        }
        for (sum, &most) in packing.max_load.iter().enumerate() {
            let total = input.cases().iter().filter_map(|case| case.load.get(sum)).sum();
            note(&format!("sum {} across cases", sum + 1), true, total, most);
        }
        for measure in input.cases().iter().flat_map(|case| grammar.format.measures(case)) {
            // A list is measured by its greatest and by its least value.
            if !measure.name.starts_with("max ") {
                note(&measure.name, false, measure.value, measure.least);
            }
            if !measure.name.starts_with("min ") {
                note(&measure.name, true, measure.value, measure.greatest);
            }
        }
    }
    limits
}
