//! Guesses a spec from samples alone, and keeps it within what they show.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Refusal;
use crate::claims::Findings;
use crate::draft::{self, Clause, Draft, Drafter, GUESSED, Names, Role, Sort};
use crate::layout::{Extent, Field, Layout, Line, Rest, Survey};
use crate::syntax::Term;

/// The layouts that are tried, and that number times the samples' bytes. Both keep a guess under a second.
const MAX_WORK: usize = 3_000_000;
const MAX_LAYOUTS: usize = 2000;
/// Larger tests add little to a guess, and are left out.
const MAX_SAMPLE_BYTES: usize = 20_000;
const MAX_SAMPLES: usize = 20;
/// The most values that a line has without being a list.
const MAX_VALUES: usize = 10;
/// The earlier values that are tried as counts.
const MAX_COUNTS: usize = 6;

pub fn guess(samples: &[&str]) -> Result<Draft, Refusal> {
    with_caveats(samples, Vec::new())
}

pub fn with_caveats(samples: &[&str], mut caveats: Vec<String>) -> Result<Draft, Refusal> {
    let small = samples.iter().copied().filter(|sample| sample.len() <= MAX_SAMPLE_BYTES);
    let samples: Vec<&str> = small.take(MAX_SAMPLES).collect();
    caveats.insert(0, format!("{GUESSED} from the samples: the format and every limit"));
    let text = layout(&samples).and_then(|layout| {
        let survey = Survey::of(&layout, &samples).ok()?;
        let names = Names::new(layout, &survey, &Findings::default());
        let drafter = Drafter { names: &names, survey: &survey, samples: &samples };
        Some(drafter.settle(clauses(&drafter), &mut Vec::new())?.written.text)
    });
    text.and_then(|text| draft::with_caveats(text, caveats)).ok_or(Refusal::NoCommonFormat)
}

/// The simplest layout that fits every sample. Simplicity is a cost that each line adds to.
fn layout(samples: &[&str]) -> Option<Layout> {
    let bytes = samples.iter().map(|sample| sample.len()).sum::<usize>();
    let mut layouts = vec![Layout::default()];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    for _ in 0..MAX_LAYOUTS.min(MAX_WORK.checked_div(bytes)?) {
        let Reverse((cost, index)) = queue.pop()?;
        let layout = std::mem::take(&mut layouts[index]);
        let is_complete = layout.lines.len() > usize::from(layout.has_cases);
        if is_complete && Survey::of(&layout, samples).is_ok() {
            return Some(layout);
        }
        let rests: Option<Vec<_>> =
            samples.iter().map(|sample| Survey::after(&layout, sample)).collect();
        let Some(rests) = rests.filter(|rests| rests.iter().any(|rest| !rest.rows.is_empty()))
        else {
            continue;
        };
        for (added, longer) in extensions(&layout, &rests) {
            queue.push(Reverse((cost + added, layouts.len())));
            layouts.push(longer);
        }
    }
    None
}

/// Each way to describe the next rows, with its cost. A count that explains rows or tokens is
/// cheaper than taking them as they come.
fn extensions(layout: &Layout, rests: &[Rest]) -> Vec<(usize, Layout)> {
    let row = rests.iter().find_map(|rest| rest.rows.first()).cloned().unwrap_or_default();
    let singles = layout
        .lines
        .iter()
        .enumerate()
        .filter(|(index, line)| line.repeat.is_none() && !(layout.has_cases && *index == 0));
    let singles =
        singles.flat_map(|(_, line)| line.variables()).filter(|variable| variable.list.is_none());
    let counts: Vec<(usize, Term)> = singles
        .take(MAX_COUNTS)
        .map(|variable| Term::name(&variable.name))
        .flat_map(|name| {
            [
                (0, name.clone()),
                (3, name.clone().plus(-1)),
                (6, name.clone().plus(1)),
                (6, Term::number(2).join('*', name)),
            ]
        })
        .collect();
    let values = |count: usize, letters: &str, mut fields: Vec<Field>| {
        for _ in 0..count {
            fields.push(Field::single(&layout.fresh_name(letters, &fields)));
        }
        fields
    };
    let list = |count: &Term, mut fields: Vec<Field>| {
        fields.push(Field::list(&layout.fresh_name("abcdefg", &fields), Extent::of(count.clone())));
        fields
    };
    let fits = |count: &Term, test: fn(usize, &[Vec<&str>]) -> bool| {
        let value = |rest: &Rest| {
            count.value(&|name| rest.values.get(name.as_bare()?).copied())?.try_into().ok()
        };
        // A count that is always 0 explains nothing.
        rests.iter().all(|rest| value(rest).is_some_and(|value| test(value, &rest.rows)))
            && rests.iter().any(|rest| value(rest) != Some(0))
    };
    let is_width = |value, rows: &[Vec<&str>]| {
        value == 0 || rows.first().is_none_or(|row| row.len() == value || row[0].len() == value)
    };
    let own_count = values(1, "klr", Vec::new());
    let own_name = Term::name(own_count[0].name().unwrap_or_default());
    let mut forms: Vec<(usize, Vec<Field>)> = counts
        .iter()
        .filter(|count| fits(&count.1, is_width))
        .map(|(cost, count)| (4 + cost, list(count, Vec::new())))
        .collect();
    forms.push((12, list(&own_name, own_count)));
    forms.push((14 + 2 * MAX_VALUES, list(&Term::number(row.len() as i128), Vec::new())));
    let mut found = Vec::new();
    let mut add = |cost: usize, rows: Option<&Term>, lines: Vec<Vec<Field>>| {
        let mut longer = layout.clone();
        let repeat = rows.map(|count| longer.add_repeat(Extent::of(count.clone())));
        let is_kind = lines.len() > 1;
        longer.lines.extend(lines.into_iter().map(|fields| Line {
            fields,
            repeat,
            is_kind,
            is_inline: false,
        }));
        found.push((cost, longer));
    };
    let all_rows = Term::number(rests[0].rows.len() as i128);
    let repeats = counts
        .iter()
        .filter(|count| fits(&count.1, |value, rows| value <= rows.len()))
        .map(|(cost, count)| (2 + cost, Some(count)))
        .chain([(0, None), (30, Some(&all_rows))]);
    for (cost, rows) in repeats {
        forms
            .iter()
            .for_each(|(form_cost, fields)| add(cost + form_cost, rows, vec![fields.clone()]));
        if row.len() <= MAX_VALUES {
            let letters = if rows.is_some() { "xyzwuvpqrs" } else { "nmkxyzwuvp" };
            add(cost + 4 + 2 * row.len(), rows, vec![values(row.len(), letters, Vec::new())]);
        }
        let mut kinds: Vec<(&str, usize)> =
            rests.iter().flat_map(|rest| &rest.rows).map(|row| (row[0], row.len() - 1)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if rows.is_some_and(|count| count.constant().is_none())
            && (2..=MAX_COUNTS).contains(&kinds.len())
            && kinds.iter().all(|kind| kind.1 < MAX_VALUES)
        {
            let kind = |&(word, count): &(&str, usize)| {
                values(count, "xyzwuvpqrs", vec![Field::Literal(word.into())])
            };
            add(cost + 20, rows, kinds.iter().map(kind).collect());
        }
    }
    if layout.lines.is_empty() && row.len() == 1 {
        let lines = vec![Line { fields: vec![Field::single("t")], ..Line::default() }];
        found.push((10, Layout { lines, has_cases: true, ..Layout::default() }));
    }
    found
}

/// The ranges that the samples show, and each common rule that they all keep.
fn clauses(drafter: &Drafter) -> Vec<Clause> {
    let layout = &drafter.names.layout;
    let (mut clauses, mut rules) = (Vec::new(), Vec::new());
    let size =
        layout.lines.get(usize::from(layout.has_cases)).and_then(|line| line.variables().next());
    for (index, line) in layout.lines.iter().enumerate() {
        let mut numbers = Vec::new();
        for variable in line.variables() {
            let name = &variable.name;
            let subject = match drafter.names.sort(index, name) {
                Sort::Integer | Sort::Decimal => name.clone(),
                Sort::Text if variable.list.is_none() => format!("|{name}|"),
                _ => continue,
            };
            let [mut least, greatest] = draft::range(drafter.survey, index, &subject);
            if layout.case_count() == Some(name) {
                least = "1".into();
            }
            clauses.push(Clause::range(index, &least, &subject, &greatest));
            let mut rule = |text: String| rules.push(Clause::other(Some(index), text));
            if let Some(size) =
                size.filter(|size| size.name != *name && index >= usize::from(layout.has_cases))
            {
                rule(format!("{subject} <= {}", size.name));
            }
            if subject == *name && variable.list.is_some() {
                ["distinct", "a permutation", "sorted"]
                    .iter()
                    .for_each(|word| rule(format!("{name} is {word}")));
            } else if subject == *name {
                numbers.push(name);
            }
        }
        if let [a, b, ..] = numbers[..] {
            let mut texts = vec![format!("{a} <= {b}"), format!("{a} != {b}")];
            texts.extend(line.repeat.and(Some(format!("distinct({a}, {b})"))));
            rules.extend(texts.into_iter().map(|text| Clause::other(Some(index), text)));
            // A tree's nodes are all of 1 to n, whichever of them the samples show at each end.
            let is_tree = |clause: &Clause| {
                !(clause.line == Some(index) && (clause.subject == *a || clause.subject == *b))
            };
            let mut as_tree: Vec<Clause> =
                clauses.iter().filter(|clause| is_tree(clause)).cloned().collect();
            as_tree.push(Clause::other(Some(index), "tree".into()));
            if layout.rows(index).is_some_and(|rows| rows.last.split_offset().1 == -1)
                && drafter.accepts(&as_tree)
            {
                clauses = as_tree;
                rules.retain(|rule| rule.line != Some(index));
            }
        }
    }
    for rule in rules {
        clauses.push(Clause { role: Role::Other, ..rule });
        if !drafter.accepts(&clauses) {
            clauses.pop();
        }
    }
    clauses
}
