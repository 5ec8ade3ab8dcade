//! Random formulas on lists, repeats and grids, with every kind of index.

use gainsay_core::choices::Choices;
use gainsay_spec::Spec;

use crate::{Judged, assert_agrees, line, lists, rounds};

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Lists,
    Rows,
    ListAndRows,
    Grid,
}

struct Input {
    n: i64,
    k: i64,
    a: Vec<i64>,
    b: Vec<i64>,
}

/// `None` where an index names no element. The pair is `i` and `j`.
type Value = Box<dyn Fn(&Input, (i64, i64)) -> Option<i64>>;
type Formula = (String, Value);
type Operation = (&'static str, fn(i64, i64) -> i64);
type Relation = (&'static str, fn(&i64, &i64) -> bool);
type Connective = (&'static str, fn([Option<i64>; 3]) -> Option<i64>);

struct Maker<'a> {
    choices: Choices<'a>,
    layout: Layout,
}

fn places(layout: Layout, n: i64) -> Vec<(i64, i64)> {
    let columns = if layout == Layout::Grid { n } else { 1 };
    (1..=n).flat_map(|i| (1..=columns).map(move |j| (i, j))).collect()
}

fn values(input: &Input, name: char) -> &[i64] {
    if name == 'a' { &input.a } else { &input.b }
}

fn fixed(text: &str, value: fn(&Input, (i64, i64)) -> i64) -> Formula {
    (text.to_string(), Box::new(move |input, at| Some(value(input, at))))
}

impl Maker<'_> {
    fn name(&mut self) -> char {
        if self.layout == Layout::Grid { 'a' } else { self.choices.one_of(&['a', 'b']) }
    }

    fn index(&mut self, axis: usize, name: char, depth: u32) -> Formula {
        let position =
            |axis| if axis == 0 { fixed("i", |_, at| at.0) } else { fixed("j", |_, at| at.1) };
        let (text, value) = position(if self.layout == Layout::Grid && self.choices.one_in(4) {
            1 - axis
        } else {
            axis
        });
        let step = self.choices.one_of(&[-2, -1, -1, 1, 1, 2]);
        match self.choices.range(0, 11) {
            0..=3 => (text, value),
            4..=6 => (
                format!("{text}{step:+}"),
                Box::new(move |input, at| Some(value(input, at)? + step)),
            ),
            7 => (
                format!("n+1-{text}"),
                Box::new(move |input, at| Some(input.n + 1 - value(input, at)?)),
            ),
            8 => {
                (format!("{text}+k"), Box::new(move |input, at| Some(value(input, at)? + input.k)))
            }
            9 => fixed("1", |_, _| 1),
            10 if depth > 0 => self.element(name, depth - 1),
            _ => fixed("n", |input, _| input.n),
        }
    }

    fn element(&mut self, name: char, depth: u32) -> Formula {
        let is_grid = self.layout == Layout::Grid;
        let is_bare = self.choices.one_in(3);
        let (row_text, row) =
            if is_bare { fixed("i", |_, at| at.0) } else { self.index(0, name, depth) };
        let (column_text, column) =
            if is_bare || !is_grid { fixed("j", |_, at| at.1) } else { self.index(1, name, depth) };
        let text = match (is_bare, is_grid) {
            (true, _) => name.to_string(),
            (_, true) => format!("{name}[{row_text}][{column_text}]"),
            _ => format!("{name}[{row_text}]"),
        };
        let value = move |input: &Input, at| {
            let cell = (row(input, at)?, column(input, at)?);
            let width = if is_grid { input.n } else { 1 };
            let is_inside = (1..=input.n).contains(&cell.0) && (1..=width).contains(&cell.1);
            is_inside.then(|| values(input, name)[((cell.0 - 1) * width + cell.1 - 1) as usize])
        };
        (text, Box::new(value))
    }

    /// A fold of a term that goes through all of one variable.
    fn fold(&mut self) -> Formula {
        let (name, layout) = (self.name(), self.layout);
        let (text, other) = if self.choices.one_in(2) {
            self.element(name, 0)
        } else {
            fixed("k", |input, _| input.k)
        };
        let kind = self.choices.range(0, 3);
        let text = [
            format!("sum({name} * {text})"),
            format!("count({name} != {text})"),
            format!("max({name})"),
            format!("sum({name})"),
        ];
        let value = move |input: &Input, _| {
            let terms = places(layout, input.n).into_iter().zip(values(input, name));
            let pairs = terms.filter_map(|(at, &own)| Some((own, other(input, at)?)));
            match kind {
                0 => Some(pairs.map(|(own, other)| own * other).sum()),
                1 => Some(pairs.filter(|(own, other)| own != other).count() as i64),
                2 => values(input, name).iter().copied().max(),
                _ => Some(values(input, name).iter().sum()),
            }
        };
        (text[kind].clone(), Box::new(value))
    }

    fn number(&mut self, depth: u32) -> Formula {
        let (name, constant) = (self.name(), self.choices.pick(-1, 3));
        match self.choices.range(0, if depth == 0 { 7 } else { 14 }) {
            0..=2 => self.element(name, depth),
            3 | 4 => (format!("({constant})"), Box::new(move |_, _| Some(constant))),
            5 => fixed("n", |input, _| input.n),
            6 => fixed("k", |input, _| input.k),
            7 => fixed("i", |_, at| at.0),
            8 | 9 => self.fold(),
            10 => {
                let (text, value) = self.number(0);
                let count = move |input: &Input, at| {
                    let wanted = value(input, at)?;
                    Some(values(input, name).iter().filter(|&&own| own == wanted).count() as i64)
                };
                (format!("count({name}, {text})"), Box::new(count))
            }
            _ => self.arithmetic(depth),
        }
    }

    fn arithmetic(&mut self, depth: u32) -> Formula {
        let operations: [Operation; 9] = [
            ("(A + B)", |a, b| a + b),
            ("(A - B)", |a, b| a - b),
            ("(A * B)", |a, b| a * b),
            ("(2 * A + B)", |a, b| 2 * a + b),
            ("abs(A - B)", |a, b| (a - b).abs()),
            ("min(A, B)", i64::min),
            ("((A + B) % 2)", |a, b| (a + b).rem_euclid(2)),
            ("((A - B) / 2)", |a, b| ((a - b) as f64 / 2.0).floor() as i64),
            ("((A + B) / -2)", |a, b| ((a + b) as f64 / -2.0).floor() as i64),
        ];
        let (shape, apply) = self.choices.one_of(&operations);
        let ((a_text, a), (b_text, b)) = (self.number(depth - 1), self.number(depth - 1));
        let value = move |input: &Input, at| Some(apply(a(input, at)?, b(input, at)?));
        (shape.replace('A', &a_text).replace('B', &b_text), Box::new(value))
    }

    fn comparison(&mut self) -> Formula {
        let relations: [Relation; 6] = [
            ("<", i64::lt),
            ("<=", i64::le),
            (">", i64::gt),
            (">=", i64::ge),
            ("=", i64::eq),
            ("!=", i64::ne),
        ];
        let name = self.name();
        let mut terms = vec![
            if self.choices.one_in(2) { self.element(name, 1) } else { self.number(1) },
            self.number(2),
        ];
        terms.extend(self.choices.one_in(6).then(|| self.number(1)));
        let links: Vec<_> = terms[1..].iter().map(|_| self.choices.one_of(&relations)).collect();
        let rest =
            links.iter().zip(&terms[1..]).map(|(link, term)| format!(" {} {}", link.0, term.0));
        let text = terms[0].0.clone() + &rest.collect::<String>();
        let value = move |input: &Input, at| {
            let holds = |(pair, link): (&[Formula], &Relation)| {
                Some(link.1(&pair[0].1(input, at)?, &pair[1].1(input, at)?).into())
            };
            terms.windows(2).zip(&links).map(holds).fold(Some(1), both)
        };
        (text, Box::new(value))
    }

    fn condition(&mut self, depth: u32) -> Formula {
        if depth == 0 || self.choices.one_in(2) {
            return self.comparison();
        }
        let connectives: [Connective; 5] = [
            ("(A) or (B)", |[a, b, _]| either(a, b)),
            ("((A) and (B))", |[a, b, _]| both(a, b)),
            ("not (A)", |[a, ..]| not(a)),
            ("if (A) then (B)", |[a, b, _]| either(not(a), b)),
            ("if (A) then (B) else (C)", |[a, b, c]| both(either(not(a), b), either(a, c))),
        ];
        let (shape, apply) = self.choices.one_of(&connectives);
        let parts = [(); 3].map(|()| self.condition(depth - 1));
        let text =
            shape.replace('A', &parts[0].0).replace('B', &parts[1].0).replace('C', &parts[2].0);
        (text, Box::new(move |input, at| apply(parts.each_ref().map(|part| part.1(input, at)))))
    }
}

fn not(a: Option<i64>) -> Option<i64> {
    a.map(|a| 1 - a)
}

fn both(a: Option<i64>, b: Option<i64>) -> Option<i64> {
    if a == Some(0) || b == Some(0) { Some(0) } else { a.and(b) }
}

fn either(a: Option<i64>, b: Option<i64>) -> Option<i64> {
    not(both(not(a), not(b)))
}

/// The lines of the spec after `n k`, and all their inputs.
fn inputs(layout: Layout) -> (&'static str, Vec<(String, Input)>) {
    let mut all = Vec::new();
    for (n, k) in (1..=3).flat_map(|n| [(n, 0), (n, 1)]) {
        let (cells, top) = if layout == Layout::Grid { (n * n, 1) } else { (n, 2) };
        for a in lists(cells, 0..=top) {
            for b in lists(if layout == Layout::Grid { 0 } else { n }, -1..=0) {
                let body = match layout {
                    Layout::Lists => line(&a) + &line(&b),
                    Layout::Rows => a.iter().zip(&b).map(|(&a, &b)| line(&[a, b])).collect(),
                    Layout::ListAndRows => line(&a) + &b.chunks(1).map(line).collect::<String>(),
                    Layout::Grid => a.chunks(n).map(line).collect(),
                };
                all.push((format!("{n} {k}\n{body}"), Input { n: n as i64, k, a: a.clone(), b }));
            }
        }
    }
    let lines = match layout {
        Layout::Lists => "a[n]: 0..2\nb[n]: -1..0",
        Layout::Rows => "repeat n: a b: a in 0..2, b in -1..0",
        Layout::ListAndRows => "a[n]: 0..2\nrepeat n: b: -1..0",
        Layout::Grid => "a[n][n]: 0..1",
    };
    (lines, all)
}

fn assert_formulas_agree(layout: Layout) {
    let (lines, inputs) = inputs(layout);
    let (specs, mut honoured) = (rounds(150), 0);
    for index in 0..specs {
        let mut maker = Maker { choices: Choices::random(layout as u64, index), layout };
        let (text, holds) = maker.condition(2);
        let parting = maker.choices.one_of(&["; ", "\nwhere "]);
        let Ok(spec) = Spec::parse(&format!("n k: n in 1..3, k in 0..1\n{lines}{parting}{text}"))
        else {
            continue;
        };
        let is_valid = |input: &Input| {
            places(layout, input.n).into_iter().all(|at| holds(input, at) != Some(0))
        };
        let judged: Judged =
            inputs.iter().map(|(text, input)| (text.clone(), is_valid(input))).collect();
        assert_agrees(spec, &judged);
        honoured += 1;
    }
    assert!(honoured * 2 > specs, "only {honoured} of {specs} specs were honoured");
}

#[test]
fn formulas_on_lists_mean_what_they_say() {
    assert_formulas_agree(Layout::Lists);
}

#[test]
fn formulas_in_a_repeat_mean_what_they_say() {
    assert_formulas_agree(Layout::Rows);
    assert_formulas_agree(Layout::ListAndRows);
}

#[test]
fn formulas_on_a_grid_mean_what_they_say() {
    assert_formulas_agree(Layout::Grid);
}
