//! Formats of many shapes, each with a bug, a large input and the least failing input.

use std::collections::HashSet;

use gainsay_core::choices::Choices;

use crate::reader::{Reader, depths, edges, line, repeat, row, word};

const G: i64 = 1_000_000_000;
const N: i64 = 200_000;

pub struct Format {
    pub name: &'static str,
    pub make: fn(&mut Choices) -> String,
    /// `None` for an invalid input, and otherwise whether it shows the bug.
    pub read: fn(&mut Reader) -> Option<bool>,
    pub least: fn() -> String,
    /// False where few random changes are valid, so that variations are mostly mere cuts.
    pub varies_freely: bool,
}

const fn format(
    name: &'static str,
    least: fn() -> String,
    make: fn(&mut Choices) -> String,
    read: fn(&mut Reader) -> Option<bool>,
) -> Format {
    Format { name, make, read, least, varies_freely: true }
}

fn array(r: &mut Reader, least: i64) -> Option<Vec<i64>> {
    let n = r.one(1..=N)?;
    r.row(n, least..=G)
}

fn has_tie(values: impl IntoIterator<Item = i64>) -> bool {
    let mut seen = HashSet::new();
    values.into_iter().any(|value| !seen.insert(value))
}

fn big_array(c: &mut Choices) -> String {
    line([100_000]) + &row(c, 100_000, 1..=G)
}

fn range(c: &mut Choices, n: i64) -> [i64; 2] {
    let l = c.pick(1, n);
    [l, c.pick(l, n)]
}

#[rustfmt::skip]
pub const FORMATS: &[Format] = &[
    format("100 cases", || "1\n1\n-1\n".into(),
        |c| line([100]) + &repeat(100, |_| { let n = c.pick(1, 12); line([n]) + &row(c, n, -20..=100) }),
        |r| { let t = r.one(1..=100)?; r.any(t, |r| Some(array(r, -G)?.iter().all(|&a| a < 0))) }),
    format("state kept between cases", || "2\n2\n1 1\n1\n1\n".into(),
        |c| line([100]) + &repeat(100, |_| { let n = c.pick(1, 12); line([n]) + &row(c, n, 1..=G) }),
        |r| {
            let (t, mut before) = (r.one(1..=100)?, 0);
            r.any(t, |r| { let n = array(r, 1)?.len(); Some(n < std::mem::replace(&mut before, n)) })
        }),
    format("a far-apart tie", || "2\n1 1\n".into(), big_array, |r| Some(has_tie(array(r, 1)?))),
    format("five far-apart residues", || "5\n1 2 3 4 5\n".into(), big_array,
        |r| Some(array(r, 1)?.iter().fold(1, |next, a| next + i64::from(a % 10_000 == next)) > 5)),
    format("a sum that overflows", || line([215]) + &line([10_000_000; 215]),
        |c| line([20_000]) + &row(c, 20_000, 1..=10_000_000),
        |r| { let n = r.one(1..=N)?; Some(r.row(n, 1..=10_000_000)?.iter().sum::<i64>() >= 1 << 31) }),
    format("a buffer too short", || line([5001]) + &line([1; 5001]),
        |c| line([20_000]) + &row(c, 20_000, 1..=G), |r| Some(array(r, 1)?.len() > 5000)),
    format("sorted, with k", || "3 2\n1 2 9\n".into(),
        |c| { let mut a = 0; line([20_000, 7_777]) + &line((0..20_000).map(|_| { a += c.pick(1, 999); a })) },
        |r| {
            let [n, k] = r.record([1..=N, 1..=N]).filter(|[n, k]| k <= n)?;
            let a = r.row(n, 1..=G).filter(|a| a.is_sorted_by(|x, y| x < y))?;
            Some(k > 1 && a.windows(3).any(|w| w[2] - w[1] == 7 * (w[1] - w[0])))
        }),
    format("two arrays", || "2\n1 1\n1 1\n".into(),
        |c| line([5_000]) + &row(c, 5_000, 1..=2_000) + &row(c, 5_000, 1..=2_000),
        |r| { let a = array(r, 1)?; let b = r.row(a.len() as i64, 1..=G)?; Some(has_tie(a.iter().zip(b).map(|(a, b)| a * G + b))) }),
    format("a number a line", || "1\n1\n1\n1\n".into(),
        |c| repeat(2, |_| line([3_000]) + &repeat(3_000, |_| row(c, 1, 1..=3_000_000))),
        |r| {
            let mut list = || (0..r.one(1..=N)?).map(|_| r.one(1..=G)).collect::<Option<HashSet<_>>>();
            Some(!list()?.is_disjoint(&list()?))
        }),
    format("a permutation", || "4\n4 3 2 1\n".into(),
        |c| { let mut p = Vec::from_iter(1..=10_000); c.shuffle(&mut p); line([10_000]) + &line(p) },
        |r| {
            let p = array(r, 1).filter(|p| !has_tie(p.clone()) && p.iter().all(|&v| v <= p.len() as i64))?;
            Some(p.windows(4).any(|w| w.is_sorted_by(|x, y| x > y)))
        }),
    format("range queries", || "3 1\n1 0 1\n1 3\n".into(),
        |c| line([2_000, 2_000]) + &row(c, 2_000, 0..=300) + &repeat(2_000, |_| line(range(c, 2_000))),
        |r| {
            let [n, q] = r.record([1..=N, 1..=N])?;
            let a = r.row(n, 0..=G)?;
            r.any(q, |r| {
                let [l, r] = r.record([1..=n, 1..=n]).filter(|[l, r]| l <= r)?.map(|i| i as usize - 1);
                Some(a[l] == a[r] && a[l..r].iter().any(|&v| v < a[l]))
            })
        }),
    format("queries of two kinds", || "2\n1 1\n3\n1 2 1\n1 2 1\n2 2\n".into(),
        |c| line([1_000]) + &row(c, 1_000, 1..=G) + &line([800]) + &repeat(800, |_| match c.one_in(2) {
            true => line([1, c.pick(1, 1_000), c.pick(1, G)]),
            false => line([2, c.pick(1, 1_000)]),
        }),
        |r| {
            let n = array(r, 1)?.len() as i64;
            let (q, mut sets) = (r.one(1..=N)?, vec![0; n as usize + 1]);
            r.any(q, |r| match r.numbers()?[..] {
                [1, i, 1..=G] if (1..=n).contains(&i) => { sets[i as usize] += 1; Some(false) }
                [2, i] if (1..=n).contains(&i) => Some(i > 1 && sets[i as usize] > 1),
                _ => None,
            })
        }),
    format("a deep tree", || "6\n1 2\n2 3\n3 4\n4 5\n5 6\n".into(),
        |c| line([1_000]) + &edges(c, 1_000, 999, 1, false),
        |r| { let n = r.one(2..=N)?; Some(depths(&r.graph(n, n - 1, 1, 2)?).contains(&Some(5))) }),
    format("two hubs, from 0", || "8\n0 1\n0 2\n0 3\n0 4\n1 5\n1 6\n1 7\n".into(),
        |c| line([1_000]) + &edges(c, 1_000, 999, 0, false),
        |r| { let n = r.one(1..=N)?; Some(r.graph(n, n - 1, 0, 2)?.iter().filter(|e| e.len() > 3).count() > 1) }),
    format("a tree with values and queries", || "3 1\n1 1 1\n1 2\n1 3\n2 3\n".into(),
        |c| line([1_000, 999]) + &row(c, 1_000, 1..=50) + &edges(c, 1_000, 999, 1, false) + &repeat(999, |_| row(c, 2, 1..=1_000)),
        |r| {
            let [n, q] = r.record([1..=N, 1..=N])?;
            let (a, depth) = (r.row(n, 1..=G)?, depths(&r.graph(n, n - 1, 1, 2)?));
            r.any(q, |r| {
                let [u, v] = r.record([1..=n, 1..=n])?.map(|i| i as usize - 1);
                Some(u != v && a[u] == a[v] && depth[u] == depth[v])
            })
        }),
    format("a parent array", || "5\n1 2 3 3\n".into(),
        |c| line([1_000]) + &line((1..1_000).map(|v| c.pick(1, v))),
        |r| {
            let n = r.one(2..=N)?;
            let parents = r.row(n - 1, 1..=n).filter(|p| (1..).zip(p).all(|(v, &p)| p <= v))?;
            Some(has_tie(parents.iter().copied().filter(|&p| p > 1 && parents[p as usize - 2] > 1)))
        }),
    format("cases of trees", || "1\n5\n1 2\n1 3\n1 4\n1 5\n".into(),
        |c| line([100]) + &repeat(100, |case| { let n = c.pick(1, 1 + case.min(11)); line([n]) + &edges(c, n, n - 1, 1, false) }),
        |r| { let t = r.one(1..=100)?; r.any(t, |r| { let n = r.one(1..=N)?; Some(r.graph(n, n - 1, 1, 2)?[0].len() > 3) }) }),
    format("a weighted graph", || "3 3\n1 2 1\n1 3 1\n2 3 3\n1 2\n".into(),
        |c| line([500, 1_500]) + &edges(c, 500, 1_500, 1, true) + &line([17, 402]),
        |r| {
            let [n, m] = r.record([2..=N, 1..=N])?;
            let g = r.graph(n, m, 1, 3)?;
            r.record([1..=n, 1..=n]).filter(|[s, t]| s != t)?;
            Some(g.iter().any(|e| e.iter().any(|&(v, a)| g[v].iter().any(|&(w, b)| e.iter().any(|&(x, d)| x == w && a + b < d)))))
        }),
    format("cases of graphs", || "1\n4 5\n1 2\n1 3\n1 4\n2 3\n2 4\n".into(),
        |c| line([60]) + &repeat(60, |_| { let n = c.pick(5, 9); let m = n + c.pick(-1, 1); line([n, m]) + &edges(c, n, m, 1, false) }),
        |r| { let t = r.one(1..=100)?; r.any(t, |r| { let [n, m] = r.record([1..=N, 0..=N])?; r.graph(n, m, 1, 2).map(|_| m > n) }) }),
    format("a grid", || "2 2\n#.\n.#\n".into(),
        |c| line([100, 100]) + &repeat(100, |_| word(c, 100, ".......................#")),
        |r| {
            let [n, m] = r.record([1..=500, 1..=500])?;
            let g = (0..n).map(|_| r.word(m, ".#").map(str::as_bytes)).collect::<Option<Vec<_>>>()?;
            Some(g.windows(2).any(|w| w[0].windows(2).zip(w[1].windows(2)).any(|p| p == (b"#.", b".#"))))
        }),
    format("a square matrix", || "2\n0 1\n1 0\n".into(),
        |c| line([60]) + &repeat(60, |_| row(c, 60, 0..=999)),
        |r| {
            let n = r.one(1..=500)?;
            let a = (0..n).map(|_| r.row(n, 0..=G)).collect::<Option<Vec<_>>>()?;
            Some((0..a.len()).any(|i| (0..i).any(|j| a[i][j] == a[j][i] && a[i][j] > 0)))
        }),
    format("cases of binary strings", || "1\n5 1\n10001\n".into(),
        |c| line([100]) + &repeat(100, |_| { let n = c.pick(1, 15); line([n, c.pick(1, n)]) + &word(c, n, "011") }),
        |r| {
            let t = r.one(1..=100)?;
            r.any(t, |r| { let [n, _] = r.record([1..=N, 1..=N]).filter(|[n, k]| k <= n)?; Some(r.word(n, "01")?.contains("10001")) })
        }),
    Format { varies_freely: false, ..format("balanced brackets", || "((()))\n".into(),
        |c| (0..3_000).fold(String::new(), |mut s, _| { s.insert_str(c.range(0, s.len()), "()"); s }) + "\n",
        |r| {
            let s = r.line().filter(|s| !s.is_empty())?;
            let depth = s.bytes().try_fold(0u32, |d, b| match b { b'(' => Some(d + 1), b')' => d.checked_sub(1), _ => None })?;
            (depth == 0).then(|| s.contains("((()"))
        }) },
    format("lists that count themselves", || "2\n1 2\n1 1\n".into(),
        |c| line([300]) + &repeat(300, |_| { let k = c.pick(0, 4); line((0..=k).map(|i| if i == 0 { k } else { c.pick(1, 300) })) }),
        |r| {
            let n = r.one(1..=N)?;
            let mut list = || r.numbers().filter(|l| l.first() == Some(&(l.len() as i64 - 1)) && l[1..].iter().all(|v| (1..=n).contains(v)));
            let lists = (0..n).map(|_| list()).collect::<Option<Vec<_>>>()?;
            Some((1..).zip(&lists).any(|(u, l)| l[1..].iter().any(|&v| v != u && lists[v as usize - 1][1..].contains(&u))))
        }),
    format("cases until a zero", || "2\n1 1\n0\n".into(),
        |c| repeat(100, |_| { let n = c.pick(1, 9); line([n]) + &row(c, n, 1..=500) }) + "0\n",
        |r| {
            let mut fails = false;
            while let n @ 1.. = r.one(0..=N)? { fails |= has_tie(r.row(n, 1..=G)?); }
            Some(fails)
        }),
    format("named points", || "2\na 0.00\na 0.00\n".into(),
        |c| line([500]) + &repeat(500, |_| format!("{} {}.{}\n", word(c, 3, "abcdefghijklmnopq").trim(), c.pick(0, 999), c.pick(10, 99))),
        |r| {
            let (n, mut names) = (r.one(1..=N)?, HashSet::new());
            r.any(n, |r| {
                let (name, x) = r.line()?.split_once(' ')?;
                let is_decimal = x.parse::<f64>().is_ok() && x.split_once('.').is_some_and(|(a, b)| !a.is_empty() && b.len() == 2);
                (is_decimal && !name.is_empty()).then(|| !names.insert(name))
            })
        }),
    Format { varies_freely: false, ..format("two to the k numbers", || "1\n1 1\n".into(),
        |c| line([10]) + &row(c, 1 << 10, 1..=50),
        |r| { let k = r.one(0..=17)?; Some(has_tie(r.row(1 << k, 1..=G)?)) }) },
];
