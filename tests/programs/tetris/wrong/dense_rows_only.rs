// Wrong: shoots a row only if it holds at least three cells.
// Fails on about one in 4,000 uniformly random cases with N and H up to 10.
use std::collections::HashMap;
use std::io::BufRead;

const SHAPES: [[&[u32]; 4]; 3] = [
    [&[1, 3, 1], &[7, 2], &[2, 3, 2], &[2, 7]],
    [&[1, 1, 3], &[7, 1], &[3, 2, 2], &[4, 7]],
    [&[3, 1, 1], &[7, 4], &[2, 2, 3], &[1, 7]],
];
const FREE: usize = 99;

#[derive(Default)]
struct Search {
    height: u32,
    terms: Vec<i32>,
    furthest: usize,
    failed: HashMap<(usize, [u32; 4]), usize>,
}

impl Search {
    fn wins(&mut self, i: usize, mut field: [u32; 4], budget: usize) -> bool {
        let Some(&term) = self.terms.get(i) else { return true };
        self.furthest = self.furthest.max(i);
        let cannons = self.terms[i..].iter().filter(|&&term| term == -1).count() as u32;
        for col in &mut field {
            while col.count_ones() > cannons + 1 {
                *col &= *col - 1;
            }
        }
        if self.failed.get(&(i, field)).is_some_and(|&tried| tried >= budget) {
            return false;
        }
        let won = match term {
            -2 => self.wins(i + 2, field, budget) || self.wins(i + 1, field, budget),
            -1 => self.shots(field).into_iter().any(|next| self.wins(i + 1, next, budget)),
            _ => (0..=budget.min(3)).any(|turns| {
                let left = if budget == FREE { FREE } else { budget - turns };
                let shape = SHAPES[term as usize - 1][turns];
                (0..=4 - shape.len()).any(|x| {
                    let next = land(field, shape, x);
                    next.iter().all(|col| col >> self.height == 0) && self.wins(i + 1, next, left)
                })
            }),
        };
        if !won {
            self.failed.insert((i, field), budget);
        }
        won
    }

    fn shots(&self, field: [u32; 4]) -> Vec<[u32; 4]> {
        let mut all = vec![field; 5];
        for c in 0..4 {
            all[c][c] = 0;
        }
        for r in 0..self.height {
            if field.iter().filter(|&&col| col >> r & 1 == 1).count() >= 3 {
                all.push(field.map(|col| col % (1 << r) | col >> (r + 1) << r));
            }
        }
        all
    }
}

fn land(mut field: [u32; 4], shape: &[u32], x: usize) -> [u32; 4] {
    let rest =
        |c: usize| (32 - field[x + c].leading_zeros()).saturating_sub(shape[c].trailing_zeros());
    let y = (0..shape.len()).map(rest).max().unwrap();
    for (c, bits) in shape.iter().enumerate() {
        field[x + c] |= bits << y;
    }
    field
}

fn main() {
    let mut lines = std::io::stdin().lock().lines();
    let mut numbers = || -> Vec<i32> {
        lines.next().unwrap().unwrap().split_whitespace().map(|s| s.parse().unwrap()).collect()
    };
    for _ in 0..numbers()[0] {
        let height = numbers()[1] as u32;
        let mut search = Search { height, terms: numbers(), ..Search::default() };
        if search.wins(0, [0; 4], FREE) {
            let least = (0..).find(|&budget| search.wins(0, [0; 4], budget)).unwrap();
            println!("Win, rotation: {least}");
        } else {
            println!("Lose at {}", search.furthest + 1);
        }
    }
}
