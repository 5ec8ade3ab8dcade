//! A package's tests may each give its validators other arguments.

use std::collections::HashMap;
use std::sync::Arc;

use gainsay_harness::context::Error;
use gainsay_harness::fingerprint;
use gainsay_harness::reference::Test;

use crate::read::{Arguments, Folder, ValidatorArgs};

/// One `T` for each distinct set of arguments that the tests have.
pub struct ByArguments<T> {
    distinct: Vec<T>,
    of_test: Vec<usize>,
    of_text: HashMap<String, usize>,
    /// Those of the secret tests: any other input is judged as if it were one of these.
    secret: Vec<usize>,
}

impl<T> ByArguments<T> {
    pub fn new(
        folder: &Folder,
        tests: &[Arc<Test>],
        select: fn(&Arguments) -> &ValidatorArgs,
        make: impl Fn(&ValidatorArgs) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let (none, mut sets) = (ValidatorArgs::default(), Vec::new());
        let (mut of_test, mut secret) = (Vec::new(), Vec::new());
        for test in &folder.tests {
            let args = select(&test.arguments);
            let index = sets.iter().position(|set| *set == args).unwrap_or(sets.len());
            sets.extend((index == sets.len()).then_some(args));
            of_test.push(index);
            if test.name.starts_with("secret") && !secret.contains(&index) {
                secret.push(index);
            }
        }
        sets.extend(sets.is_empty().then_some(&none));
        if secret.is_empty() {
            secret.extend(0..sets.len());
        }
        let texts = tests.iter().filter(|_| sets.len() > 1).map(|t| fingerprint([t.input.text()]));
        // Where one input is in several groups, the last is the widest as a rule.
        let of_text = texts.zip(of_test.iter().copied()).collect();
        let distinct = sets.into_iter().map(make).collect::<Result<_, _>>()?;
        Ok(ByArguments { distinct, of_test, of_text, secret })
    }

    pub fn of_test(&self, test: usize) -> &T {
        &self.distinct[self.of_test[test]]
    }

    /// Those that may apply to a text, and at least one: its own if it is a test.
    pub fn of_text(&self, text: &[u8]) -> Vec<&T> {
        let own = (!self.of_text.is_empty()).then(|| self.of_text.get(&fingerprint([text])));
        let indices = own.flatten().map_or(&self.secret[..], std::slice::from_ref);
        indices.iter().map(|&index| &self.distinct[index]).collect()
    }
}
