//! What has been read or generated so far.

use super::bag::Bag;

/// An index into a model's variables.
pub type Id = usize;

/// The values of one variable since its repeat began.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub values: Vec<i64>,
    /// For a list, where each of its rows begins.
    pub starts: Vec<usize>,
    /// How many of the last rows are out of view while an earlier one is looked at again.
    pub rewound: usize,
}

impl Column {
    /// The list in view, or all the values of a variable that is no list.
    #[inline]
    pub fn latest(&self) -> &[i64] {
        match self.starts.len() {
            0 => &self.values,
            rows => self.row(rows - 1 - self.rewound),
        }
    }

    /// Empty if there is no such row yet.
    #[inline]
    pub fn row(&self, index: usize) -> &[i64] {
        let start = |index: usize| self.starts.get(index).map_or(self.values.len(), |&at| at);
        &self.values[start(index)..start(index.saturating_add(1))]
    }

    pub fn begin_row(&mut self) {
        self.starts.push(self.values.len());
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.starts.clear();
    }
}

/// By variable. A collection's value is its number of members.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub values: Vec<i128>,
    pub columns: Vec<Column>,
    pub bags: Vec<Bag>,
}

impl Memory {
    pub fn reset(&mut self, variables: usize) {
        self.values.clear();
        self.values.resize(variables, 0);
        self.columns.resize_with(variables, Column::default);
        self.columns.iter_mut().for_each(Column::clear);
        self.bags.resize_with(variables, Bag::default);
    }
}
