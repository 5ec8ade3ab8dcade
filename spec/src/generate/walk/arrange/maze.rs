//! Opens a way through a maze.

use std::collections::VecDeque;

use crate::model::ways::Maze;

/// The fewest walls that lie between each start and a goal, so that the maze keeps its look.
pub fn walls_in_the_way(maze: &Maze, starts: &[usize], goals: &[usize]) -> Vec<usize> {
    // The next cell towards a goal. A goal points at itself.
    let mut next: Vec<Option<usize>> = vec![None; maze.cells.len()];
    goals.iter().for_each(|&goal| next[goal] = Some(goal));
    let mut waiting: VecDeque<usize> = goals.iter().copied().collect();
    while let Some(cell) = waiting.pop_front() {
        for other in maze.around(cell) {
            if next[other].is_none() {
                next[other] = Some(cell);
                if maze.is_open(other) {
                    waiting.push_front(other)
                } else {
                    waiting.push_back(other)
                }
            }
        }
    }
    let mut walls = Vec::new();
    for mut cell in starts.iter().copied() {
        while let Some(onwards) = next[cell].take() {
            walls.extend((!maze.is_open(cell)).then_some(cell));
            cell = onwards;
        }
    }
    walls
}
