//! New inputs from a problem's own tests, for when it has a validator and no generator.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use gainsay_core::choices::Choices;
use gainsay_core::threads::lock;
use rustc_hash::FxHashSet;

use super::count::counts;
use super::mutate::{SeenValues, change, splice};
use super::repair::marked;
use super::structure::structures;
use super::tree::Group;
use crate::fault::Fault;
use crate::inputs::{Supplier, Validator};

/// Parsing a test takes many runs of the validator, so only this many are varied, spread over the
/// sizes, and none of more bytes than this.
const MAX_TESTS: usize = 16;
const MAX_TEST_BYTES: usize = 4 << 20;
/// Large tests are cut down once, to excerpts with at most these many items in a list.
const EXCERPTS: [usize; 3] = [12, 30, 200];
/// How many counts of one input are cut, and with how many repairs each. A try is a validator run.
const CUT_COUNTS: usize = 40;
const CUT_REPAIRS: usize = 8;
/// Variations stay small enough for a brute force, and near enough to a test to be valid.
const MAX_CASES: usize = 10;
const MAX_CHANGES: usize = 4;

/// Cuts tests down, splices them and changes their values, keeping what the validator accepts.
pub struct Variations {
    tests: Vec<String>,
    validator: Arc<dyn Validator>,
    /// Each test is parsed when it is first needed.
    parsed_tests: Vec<Mutex<Option<Arc<ParsedTest>>>>,
}

struct ParsedTest {
    whole: Group,
    /// One for each of [`EXCERPTS`].
    excerpts: Vec<Group>,
    seen: SeenValues,
}

impl Variations {
    pub fn new(mut tests: Vec<String>, validator: Arc<dyn Validator>) -> Self {
        tests.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        tests.dedup();
        tests.truncate(tests.partition_point(|test| test.len() <= MAX_TEST_BYTES).max(1));
        if tests.len() > MAX_TESTS {
            let spread = (0..MAX_TESTS).map(|i| i * (tests.len() - 1) / (MAX_TESTS - 1));
            tests = spread.map(|place| tests[place].clone()).collect();
        }
        let parsed_tests = tests.iter().map(|_| Mutex::default()).collect();
        Variations { tests, validator, parsed_tests }
    }

    fn accepts(&self, tree: &Group, cancel: &AtomicBool) -> Result<bool, Fault> {
        self.validator.accepts(tree.text().as_bytes(), cancel)
    }

    fn parsed(&self, test: usize, cancel: &AtomicBool) -> Result<Arc<ParsedTest>, Fault> {
        let mut slot = lock(&self.parsed_tests[test]);
        if let Some(parsed) = &*slot {
            return Ok(parsed.clone());
        }
        let mut is_valid = |text: &str| self.validator.accepts(text.as_bytes(), cancel);
        let whole = structures(&self.tests[test], &mut is_valid)?.swap_remove(0);
        let mut seen = SeenValues::default();
        seen.learn(&whole);
        let mut choices = Choices::random(0, test as u64);
        let mut excerpts: Vec<Group> = Vec::new();
        for most in EXCERPTS.into_iter().rev() {
            let larger = excerpts.first().unwrap_or(&whole).clone();
            excerpts.insert(0, self.cut_down(larger, most..=most, &mut choices, cancel)?);
        }
        Ok(slot.insert(Arc::new(ParsedTest { whole, excerpts, seen })).clone())
    }

    /// Cuts each list to one of these lengths, where the validator lets it.
    fn cut_down(
        &self,
        mut tree: Group,
        lengths: std::ops::RangeInclusive<usize>,
        choices: &mut Choices,
        cancel: &AtomicBool,
    ) -> Result<Group, Fault> {
        let mut done = FxHashSet::default();
        while done.len() < CUT_COUNTS
            && let Some(count) =
                counts(&tree).into_iter().find(|c| !done.contains(&(c.id, c.scope.clone())))
        {
            done.insert((count.id, count.scope.clone()));
            let length = count.length(&tree);
            let scope = tree.at(&count.scope).map(Group::groups).unwrap_or_default();
            // Many cases would multiply the size, and hide small lists behind a large input.
            let has_cases = scope.iter().any(|list| {
                let first = list.nodes.first().and_then(|item| item.as_group());
                list.is_counted_by(count.id) && first.is_some_and(|item| item.kind == list.kind)
            });
            let kept = choices.range(*lengths.start(), *lengths.end());
            let kept = if has_cases { kept.div_ceil(4).min(MAX_CASES) } else { kept };
            if kept >= length {
                continue;
            }
            let mut order = count.deletion_order(&tree).unwrap_or_else(|| (0..length).collect());
            // The first items are a tree's root, and often what the rest depend on.
            let from_first = !has_cases && choices.one_in(2);
            let start = if from_first { 0 } else { choices.range(0, length - kept) };
            // Brackets stand in pairs, in their deletion order.
            let start = if has_cases { start } else { start & !1 };
            order.drain(start..start + kept);
            let is_deleted = marked(length, &order);
            let mut tried = FxHashSet::default();
            for repair in count.repairs(&tree).iter().take(4 * CUT_REPAIRS) {
                let cut = repair.cut(&tree, &count, &is_deleted);
                if tried.len() < CUT_REPAIRS
                    && tried.insert(cut.text())
                    && self.accepts(&cut, cancel)?
                {
                    tree = cut;
                    break;
                }
            }
        }
        Ok(tree)
    }
}

impl Supplier for Variations {
    fn supply(&self, seed: u64, index: u64, cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        // Larger tests take long to parse, so they join in one by one.
        let Some(last) = self.tests.len().min(1 + index as usize / 8).checked_sub(1) else {
            return Ok(None);
        };
        let mut choices = Choices::random(seed, index);
        let (test, other) = (choices.range(0, last), choices.range(0, last));
        let (parsed, other) = (self.parsed(test, cancel)?, self.parsed(other, cancel)?);
        let mut tree = match choices.range(0, 63) {
            0 => parsed.whole.clone(),
            1..4 => parsed.excerpts[2].clone(),
            4..12 => parsed.excerpts[1].clone(),
            _ => {
                let excerpt = parsed.excerpts[choices.range(0, 1)].clone();
                self.cut_down(excerpt, 1..=EXCERPTS[0], &mut choices, cancel)?
            }
        };
        let mut text = tree.text();
        let mut is_checked = false;
        for _ in 0..choices.range(1, MAX_CHANGES) {
            let source = if choices.one_in(2) { &parsed } else { &other };
            let changed = match choices.one_in(4) {
                true => splice(&tree, &source.excerpts[0], &mut choices),
                false => change(&tree, &source.seen, &mut choices),
            };
            let changed_text = changed.text();
            if changed_text != text && self.validator.accepts(changed_text.as_bytes(), cancel)? {
                (tree, text, is_checked) = (changed, changed_text, true);
            }
        }
        let is_new = !self.tests.contains(&text);
        Ok((is_new && (is_checked || self.accepts(&tree, cancel)?)).then_some(text))
    }

    fn describe(&self, seed: u64, index: u64) -> String {
        format!("variation {} of the tests, seed {seed}", index + 1)
    }

    fn is_validated(&self) -> bool {
        true
    }
}
