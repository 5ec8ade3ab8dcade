//! Where one can get to, along the edges of a graph or through a maze.

/// One end of a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A node, or a cell by its row and column.
    At,
    /// The cells that hold a symbol.
    Marked,
    All,
}

/// The edges that leave each node, as the node at their other end and their index.
pub struct Adjacency {
    starts: Vec<usize>,
    steps: Vec<(usize, usize)>,
}

impl Adjacency {
    /// `ways` has 0 to walk edges from their first end, 1 to walk them backwards, or both.
    pub fn new(nodes: usize, edges: &[[usize; 2]], ways: &[usize]) -> Adjacency {
        let mut starts = vec![0; nodes + 1];
        edges.iter().for_each(|edge| ways.iter().for_each(|&way| starts[edge[way]] += 1));
        (1..=nodes).for_each(|node| starts[node] += starts[node - 1]);
        let mut steps = vec![(0, 0); starts[nodes]];
        for (index, edge) in edges.iter().enumerate() {
            for &way in ways {
                starts[edge[way]] -= 1;
                steps[starts[edge[way]]] = (edge[1 - way], index);
            }
        }
        Adjacency { starts, steps }
    }

    pub fn leaving(&self, node: usize) -> &[(usize, usize)] {
        &self.steps[self.starts[node]..self.starts[node + 1]]
    }

    /// The nodes that `start` reaches, nearest first, each with the edge that led there.
    pub fn reached(&self, start: usize) -> Vec<(usize, Option<usize>)> {
        let mut is_seen = vec![false; self.starts.len()];
        is_seen[start] = true;
        let (mut reached, mut next) = (vec![(start, None)], 0);
        while let Some(&(node, _)) = reached.get(next) {
            for &(other, edge) in self.leaving(node) {
                if !std::mem::replace(&mut is_seen[other], true) {
                    reached.push((other, Some(edge)));
                }
            }
            next += 1;
        }
        reached
    }
}

/// A grid's cells, row after row.
pub struct Maze<'a> {
    pub cells: &'a [i64],
    pub width: usize,
    pub walls: &'a [i64],
}

impl Maze<'_> {
    pub fn is_open(&self, cell: usize) -> bool {
        !self.walls.contains(&self.cells[cell])
    }

    /// The cells that share a side with this one.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (width, column) = (self.width, cell % self.width);
        let steps = [
            cell.checked_sub(width),
            (column > 0).then(|| cell - 1),
            (column + 1 < width).then_some(cell + 1),
            (cell + width < self.cells.len()).then_some(cell + width),
        ];
        steps.into_iter().flatten()
    }

    /// The cells of a spot. It takes its symbol, or its row and column from 0, out of `numbers`.
    pub fn cells_of(&self, spot: Spot, numbers: &mut impl Iterator<Item = i128>) -> Vec<usize> {
        let (mut next, all) = (|| numbers.next().unwrap_or(-1), 0..self.cells.len());
        match spot {
            Spot::All => all.filter(|&cell| self.is_open(cell)).collect(),
            Spot::Marked => {
                let symbol = next();
                all.filter(|&cell| i128::from(self.cells[cell]) == symbol).collect()
            }
            Spot::At => {
                let (row, column) = (next(), next());
                let is_there = |cell: &usize| {
                    ((cell / self.width) as i128, (cell % self.width) as i128) == (row, column)
                };
                all.filter(is_there).collect()
            }
        }
    }

    /// Whether there are starts, and a way leads from each to one of the goals.
    pub fn leads(&self, starts: &[usize], goals: &[usize]) -> bool {
        let mut is_reached = vec![false; self.cells.len()];
        let mut waiting = goals.to_vec();
        while let Some(cell) = waiting.pop() {
            if self.is_open(cell) && !std::mem::replace(&mut is_reached[cell], true) {
                waiting.extend(self.around(cell));
            }
        }
        !starts.is_empty() && starts.iter().all(|&cell| is_reached[cell])
    }
}
