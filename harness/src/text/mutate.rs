//! Random changes to an input's tree. Many break a rule, so the validator must see the result.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_core::choices::Choices;

use super::count::{Count, counts};
use super::tree::{Column, Group, Node, Number};

/// A list grows by at most this many items at once, since each new item may break a rule.
const MAX_GROWTH: usize = 8;

/// The values that known inputs hold. Their extremes are likely to be the problem's limits.
#[derive(Default)]
pub struct SeenValues {
    ranges: BTreeMap<Column, (i64, i64)>,
    letters: BTreeSet<char>,
}

impl SeenValues {
    pub fn learn(&mut self, tree: &Group) {
        for Number { value, column, .. } in tree.plain_numbers() {
            let (least, most) = self.ranges.entry(column).or_insert((value, value));
            (*least, *most) = (value.min(*least), value.max(*most));
        }
        self.letters.extend(tree.letters());
    }

    fn range(&self, number: &Number) -> (i64, i64) {
        self.ranges.get(&number.column).copied().unwrap_or((number.value, number.value))
    }
}

/// Changes values, letters or their order, and no length.
pub fn change(tree: &Group, seen: &SeenValues, choices: &mut Choices) -> Group {
    let (numbers, letters) = (tree.plain_numbers(), tree.letters());
    if choices.one_in(6) {
        reorder(tree, choices)
    } else if !letters.is_empty() && (numbers.is_empty() || choices.one_in(2)) {
        change_letters(tree, &letters, seen, choices)
    } else if !numbers.is_empty() {
        change_numbers(tree, &numbers, seen, choices)
    } else {
        tree.clone()
    }
}

fn change_numbers(
    tree: &Group,
    numbers: &[Number],
    seen: &SeenValues,
    choices: &mut Choices,
) -> Group {
    let chosen = choices.range(0, numbers.len() - 1);
    let (Number { column, value, .. }, (least, most)) =
        (numbers[chosen], seen.range(&numbers[chosen]));
    let plainest = choices.pick(0, 1).min(most).max(if least > 9 { 1 } else { least });
    let spread = choices.one_of(&[1, 2, 4, 10, numbers.len() as i64]);
    let (low, high) = match choices.range(0, 7) {
        0..=2 => (plainest, plainest.saturating_add(spread)),
        3 => (least.max(-spread).min(0), spread),
        4 => (most.saturating_sub(spread).max(least), most),
        5 => (value.saturating_sub(2), value.saturating_add(2)),
        _ => (least, most),
    };
    let rarity = choices.one_of(&[1, 1, 1, 3, usize::MAX >> 1]);
    let style = choices.range(0, 7);
    let power = 10i64.pow(choices.range(0, 18) as u32);
    tree.with_numbers(|place, number| {
        if place != chosen && (number.column != column || !choices.one_in(rarity)) {
            return number.value;
        }
        match style {
            0 => choices.one_of(&[least, most]),
            1 if rarity > 3 => choices.one_of(&[-1, 0, 1, power, power - 1, -power]),
            1 => numbers[choices.range(0, numbers.len() - 1)].value,
            2 => high,
            _ => choices.pick(low, high),
        }
    })
}

fn change_letters(
    tree: &Group,
    letters: &[char],
    seen: &SeenValues,
    choices: &mut Choices,
) -> Group {
    let mut alphabet: Vec<char> = match choices.one_in(4) && !seen.letters.is_empty() {
        true => seen.letters.iter().copied().collect(),
        false => (0..3).map(|_| choices.one_of(letters)).collect(),
    };
    alphabet.truncate(choices.one_of(&[1, 2, 2, 3, usize::MAX]));
    let chosen = choices.range(0, letters.len() - 1);
    let rarity = choices.one_of(&[1, 1, 3, usize::MAX >> 1]);
    // A digit stays a digit and a point a point, or no decimal would survive.
    tree.with_letters(|place, letter| {
        let new = choices.one_of(&alphabet);
        let is_chosen = place == chosen || choices.one_in(rarity);
        if is_chosen && new.is_ascii_digit() == letter.is_ascii_digit() { new } else { letter }
    })
}

/// Applies `edit` to one list, taken at random.
fn edit_a_list(
    tree: &Group,
    choices: &mut Choices,
    edit: impl FnOnce(&mut Group, &mut Choices),
) -> Group {
    let is_list = |group: &Group| group.size.is_some() && group.nodes.len() > 1;
    let lists = tree.groups().into_iter().filter(|group| is_list(group)).count();
    let (mut to_skip, mut edit) = (choices.range(0, lists.saturating_sub(1)), Some(edit));
    let mut tree = tree.clone();
    tree.edit_groups(&mut |group| {
        if is_list(group) {
            if let Some(edit) = edit.take_if(|_| to_skip == 0) {
                edit(group, choices);
            }
            to_skip = to_skip.saturating_sub(1);
        }
    });
    tree
}

fn reorder(tree: &Group, choices: &mut Choices) -> Group {
    let key = |item: &Node| match item.fields().first() {
        Some(Node::Number(number)) => number.value,
        Some(Node::Letter(letter)) => *letter as i64,
        _ => 0,
    };
    edit_a_list(tree, choices, |list, choices| match choices.range(0, 4) {
        0 => list.nodes.reverse(),
        1 => list.nodes.sort_by_key(key),
        2 => list.nodes.sort_by_key(|item| std::cmp::Reverse(key(item))),
        _ => choices.shuffle(&mut list.nodes),
    })
}

/// Lengthens the lists of one count with items from the same places in `donor`, which may be the
/// tree itself.
pub fn splice(tree: &Group, donor: &Group, choices: &mut Choices) -> Group {
    let listed: Vec<Count> = counts(tree).into_iter().filter(|count| count.is_listed).collect();
    let mut spliced = tree.clone();
    let Some(count) = listed.get(choices.range(0, listed.len().saturating_sub(1))) else {
        return spliced;
    };
    let (length, growth) = (count.length(tree) as i64, choices.range(1, MAX_GROWTH));
    let donor_lists = donor.at(&count.scope).map(Group::groups).unwrap_or_default();
    let mut donor_lists = donor_lists.into_iter().filter(|group| group.size.is_some());
    let Some(scope) = spliced.at_mut(&count.scope) else { return spliced };
    let mut grow = |list: &mut Group| {
        let donor_list = list.size.and_then(|_| donor_lists.next());
        if !list.is_counted_by(count.id) {
            return;
        }
        let donor_list = donor_list
            .filter(|donor_list| donor_list.kind == list.kind && !donor_list.nodes.is_empty());
        for new in (length + 1..).take(growth) {
            let items = donor_list.map_or(&list.nodes, |donor_list| &donor_list.nodes);
            let Some(item) = items.get(choices.range(0, items.len().saturating_sub(1))) else {
                return;
            };
            let mut item = item.clone();
            // In a tree's list of edges, the new one joins the new vertex to an old one.
            if list.size.is_some_and(|size| size.extra < 0)
                && let [Node::Number(old), Node::Number(leaf), ..] = item.fields_mut()
            {
                (old.value, leaf.value) = (choices.pick(1, (new - 1).max(1)), new);
            }
            list.nodes.push(item);
        }
    };
    visit_old_groups(scope, &mut grow);
    scope.edit_leaves(&mut |leaf| match leaf {
        Node::Number(number) if number.id == count.id => number.value = length + growth as i64,
        _ => {}
    });
    spliced
}

/// Calls `grow` on each group, but not on the groups that it adds.
fn visit_old_groups(group: &mut Group, grow: &mut impl FnMut(&mut Group)) {
    let before = group.nodes.len();
    grow(group);
    let inner = group.nodes[..before].iter_mut().filter_map(Node::as_group_mut);
    inner.for_each(|inner| visit_old_groups(inner, grow));
}
