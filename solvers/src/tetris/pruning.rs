//! The solver's shortcuts, named so that tests can switch each of them off.

/// A shortcut that changes no answer. Its argument stands where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// Leaves a field that lies within no room.
    Rooms,
    /// Works out no exact rooms until the loose ones have misled the search.
    LooseRooms,
    /// Drops a room that lies within another one that takes no more turns.
    Dominance,
    /// Drops a room with fewer cells than the field must hold by then.
    CellCount,
    /// Cuts a room off at the height that the pieces so far can reach.
    StackHeight,
    /// Cuts off a room's column where it rises too far above its neighbours for any piece.
    Shafts,
    /// Forgets the cells that no shot can uncover.
    TopCells,
    /// Always wears a cape when no cannon follows.
    LateCapes,
    /// Remembers the fields from which the search failed.
    DeadEnds,
    /// Looks for a play among the largest rooms before it works out all of them.
    Beams,
    /// Works out no rooms for a game with few plays.
    SmallGames,
}

impl Pruning {
    pub const ALL: [Pruning; 11] = [
        Pruning::Rooms,
        Pruning::LooseRooms,
        Pruning::Dominance,
        Pruning::CellCount,
        Pruning::StackHeight,
        Pruning::Shafts,
        Pruning::TopCells,
        Pruning::LateCapes,
        Pruning::DeadEnds,
        Pruning::Beams,
        Pruning::SmallGames,
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct Prunings(u32);

impl Prunings {
    pub fn new(chosen: &[Pruning]) -> Prunings {
        Prunings(chosen.iter().fold(0, |bits, &pruning| bits | 1 << pruning as u32))
    }

    pub fn has(self, pruning: Pruning) -> bool {
        self.0 >> pruning as u32 & 1 == 1
    }
}
