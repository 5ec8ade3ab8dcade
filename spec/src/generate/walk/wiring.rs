//! A graph in the making, and which edges it can still take.

use rustc_hash::FxHashSet;

use crate::model::graph::Components;
use crate::model::{GraphRules, Shape};

/// Its nodes are numbered from 0.
#[derive(Default)]
pub struct Wiring {
    pub rules: GraphRules,
    pub first_label: i64,
    pub nodes: u64,
    pub wanted: usize,
    pub edges: Vec<[u64; 2]>,
    pub planned: Vec<[u64; 2]>,
    pub next_planned: usize,
    pub components: Components,
    pub present: FxHashSet<[u64; 2]>,
    pub degrees: Vec<u8>,
    /// Every pair before this one has been found unfit, and stays so.
    pub cursor: [u64; 2],
}

impl Wiring {
    pub fn node(&self, label: i64) -> u64 {
        label.abs_diff(self.first_label)
    }

    pub fn label(&self, node: u64) -> i64 {
        self.first_label.wrapping_add_unsigned(node)
    }

    pub fn tracks_components(&self) -> bool {
        self.rules.connected || self.rules.forest
    }

    pub fn allows(&mut self, [u, v]: [u64; 2]) -> bool {
        let rules = self.rules;
        let is_urgent = rules.connected && self.components.count() > self.wanted - self.edges.len();
        let is_full =
            |node: u64| rules.shape == Some(Shape::Path) && self.degrees[node as usize] == 2;
        if u.max(v) >= self.nodes || is_full(u) || is_full(v) {
            false
        } else if rules.forest || is_urgent {
            self.components.leader(u as usize) != self.components.leader(v as usize)
        } else {
            !(u == v && (rules.simple || rules.dag))
                && !(rules.simple && self.present.contains(&rules.edge_key([u, v])))
        }
    }

    pub fn add(&mut self, edge: [u64; 2]) {
        if self.tracks_components() {
            self.components.join(edge[0] as usize, edge[1] as usize);
        }
        if self.rules.simple && !self.rules.forest {
            self.present.insert(self.rules.edge_key(edge));
        }
        if self.rules.shape == Some(Shape::Path) {
            edge.iter().for_each(|&node| self.degrees[node as usize] += 1);
        }
        self.edges.push(edge);
    }

    /// For each edge of a tree, its end that is further from node 0.
    pub fn lower_ends(&self) -> Vec<usize> {
        // Each node keeps its degree and the xor of its edges' indices. Leaves are removed one by one,
        // and for a leaf that xor is the index of its last edge.
        let mut nodes = vec![(0usize, 0usize); self.nodes as usize];
        for (index, edge) in self.edges.iter().enumerate() {
            for &end in edge {
                nodes[end as usize] = (nodes[end as usize].0 + 1, nodes[end as usize].1 ^ index);
            }
        }
        let mut lower = vec![0; self.edges.len()];
        for mut node in 1..nodes.len() {
            while let (1.., (1, index)) = (node, nodes[node]) {
                let parent = (self.edges[index][0] ^ self.edges[index][1]) as usize ^ node;
                (lower[index], nodes[node].0) = (node, 0);
                nodes[parent] = (nodes[parent].0 - 1, nodes[parent].1 ^ index);
                node = parent;
            }
        }
        lower
    }
}
