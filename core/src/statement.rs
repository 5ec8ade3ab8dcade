//! What a built-in problem says about its input: a number of cases, and then the cases.

use crate::scan::{Invalid, Scanner, Strictness};

/// One quantity of a case that the statement limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    pub name: String,
    pub value: i64,
    /// The bounds in force in this case, which may follow its other values.
    pub least: i64,
    pub greatest: i64,
    /// The greatest that it can be in any input.
    pub limit: i64,
    /// Whether it says how large the input is: a count, a length, or a sum of those.
    pub is_size: bool,
}

impl Measure {
    /// A size whose bounds are the same in every case.
    pub fn new(name: &str, value: usize, least: usize, greatest: usize) -> Self {
        let (value, least, greatest) = (value as i64, least as i64, greatest as i64);
        Measure { name: name.to_string(), value, least, greatest, limit: greatest, is_size: true }
    }
}

pub trait Statement {
    /// A value of this type that exists is a valid case.
    type Case;

    fn max_cases(&self) -> usize;
    fn read_case(&self, scanner: &mut Scanner) -> Result<Self::Case, Invalid>;
    fn write_case(&self, case: &Self::Case) -> String;
    fn measure_case(&self, case: &Self::Case) -> Vec<Measure>;

    fn read_cases(&self, text: &[u8], strictness: Strictness) -> Result<Vec<Self::Case>, Invalid> {
        let mut scanner = Scanner::new(text, strictness);
        let count = scanner.count("the number of cases", 1, self.max_cases())?;
        scanner.end_of_line()?;
        let read = |number| {
            self.read_case(&mut scanner).map_err(|invalid| Invalid {
                rule: format!("{} (case {number} of {count})", invalid.rule),
                ..invalid
            })
        };
        let cases = (1..=count).map(read).collect::<Result<_, _>>()?;
        scanner
            .end_of_file(format_args!("case {count}, the last that the first line announces"))?;
        Ok(cases)
    }

    /// Reads back what `write_case` wrote.
    fn parse_case(&self, text: &str) -> Result<Self::Case, Invalid> {
        let mut scanner = Scanner::new(text.as_bytes(), Strictness::Strict);
        let case = self.read_case(&mut scanner)?;
        scanner.end_of_file("the case")?;
        Ok(case)
    }
}
