//! A strict reader for the tests' validators, and writers for their inputs.

use std::ops::RangeInclusive;

use gainsay_core::choices::Choices;

pub type Bounds = RangeInclusive<i64>;

pub struct Reader<'a>(std::iter::Peekable<std::str::Lines<'a>>);

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        text.ends_with('\n').then(|| Reader(text.lines().peekable()))
    }

    pub fn is_at_end(&mut self) -> bool {
        self.0.peek().is_none()
    }

    pub fn line(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    pub fn numbers(&mut self) -> Option<Vec<i64>> {
        let line = self.line()?;
        line.split(' ').filter(|_| !line.is_empty()).map(|word| word.parse().ok()).collect()
    }

    pub fn record<const N: usize>(&mut self, bounds: [Bounds; N]) -> Option<[i64; N]> {
        let values: [i64; N] = self.numbers()?.try_into().ok()?;
        values.iter().zip(bounds).all(|(value, bounds)| bounds.contains(value)).then_some(values)
    }

    pub fn one(&mut self, bounds: Bounds) -> Option<i64> {
        Some(self.record([bounds])?[0])
    }

    pub fn row(&mut self, length: i64, bounds: Bounds) -> Option<Vec<i64>> {
        let fits =
            |row: &Vec<i64>| row.len() as i64 == length && row.iter().all(|v| bounds.contains(v));
        self.numbers().filter(fits)
    }

    pub fn word(&mut self, length: i64, alphabet: &str) -> Option<&'a str> {
        self.line().filter(|w| w.len() as i64 == length && w.chars().all(|c| alphabet.contains(c)))
    }

    /// Whether any of so many parts shows the bug.
    pub fn any(
        &mut self,
        parts: i64,
        mut read: impl FnMut(&mut Self) -> Option<bool>,
    ) -> Option<bool> {
        (0..parts).try_fold(false, |fails, _| Some(read(self)? | fails))
    }

    /// The edges of a connected simple graph, as neighbours and weights.
    pub fn graph(&mut self, n: i64, m: i64, base: i64, width: usize) -> Option<Graph> {
        let mut graph: Graph = vec![Vec::new(); n as usize];
        for _ in 0..m {
            let edge = self.numbers().filter(|edge| edge.len() == width)?;
            let [u, v] = [0, 1].map(|end| edge[end].wrapping_sub(base) as usize);
            let weight = edge.get(2).copied().unwrap_or(1);
            let is_new = u != v && graph.get(u)?.iter().all(|&(next, _)| next != v);
            (is_new && (1..=1_000_000_000).contains(&weight)).then_some(())?;
            graph.get_mut(v)?.push((u, weight));
            graph[u].push((v, weight));
        }
        depths(&graph).iter().all(Option::is_some).then_some(graph)
    }
}

pub type Graph = Vec<Vec<(usize, i64)>>;

pub fn depths(graph: &Graph) -> Vec<Option<usize>> {
    let mut depths = vec![None; graph.len()];
    let mut queue = std::collections::VecDeque::from([(0, 0)]);
    while let Some((vertex, depth)) = queue.pop_front() {
        if depths[vertex].is_none() {
            depths[vertex] = Some(depth);
            queue.extend(graph[vertex].iter().map(|&(next, _)| (next, depth + 1)));
        }
    }
    depths
}

pub fn line(values: impl IntoIterator<Item = i64>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

pub fn row(choices: &mut Choices, length: i64, bounds: Bounds) -> String {
    line((0..length).map(|_| choices.pick(*bounds.start(), *bounds.end())))
}

pub fn word(choices: &mut Choices, length: i64, alphabet: &str) -> String {
    (0..length).map(|_| choices.one_of(alphabet.as_bytes()) as char).chain(['\n']).collect()
}

pub fn repeat(times: i64, part: impl FnMut(i64) -> String) -> String {
    (0..times).map(part).collect()
}

/// `m` shuffled edges of a connected simple graph with shuffled labels.
pub fn edges(choices: &mut Choices, n: i64, m: i64, base: i64, weighted: bool) -> String {
    let mut labels: Vec<i64> = (base..base + n).collect();
    choices.shuffle(&mut labels);
    let mut pairs: std::collections::BTreeSet<_> =
        (1..n).map(|v| (choices.pick(0, v - 1), v)).collect();
    while (pairs.len() as i64) < m {
        let v = choices.pick(1, n - 1);
        pairs.insert((choices.pick(0, v - 1), v));
    }
    let mut pairs = Vec::from_iter(pairs);
    choices.shuffle(&mut pairs);
    let edge = |(u, v): (i64, i64)| {
        let mut ends = [labels[u as usize], labels[v as usize]];
        choices.shuffle(&mut ends);
        line(ends.into_iter().chain(weighted.then(|| choices.pick(1, 1_000_000_000))))
    };
    pairs.into_iter().map(edge).collect()
}
