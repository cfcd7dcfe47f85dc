//! The walled field, and what stands on it.

use crate::direction::Direction;
use crate::random::Random;

pub const COLUMNS: usize = 60;
pub const ROWS: usize = 21;

/// A cell inside the wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    col: usize,
    row: usize,
}

impl Spot {
    pub const CENTRE: Spot = Spot { col: 30, row: 10 };

    pub fn new(row: usize, col: usize) -> Option<Spot> {
        ((1..ROWS - 1).contains(&row) && (1..COLUMNS - 1).contains(&col))
            .then_some(Spot { col, row })
    }

    /// `None` at the wall.
    pub fn step(self, direction: Direction) -> Option<Spot> {
        let (down, right) = direction.offset();
        Spot::new(
            self.row.checked_add_signed(down.into())?,
            self.col.checked_add_signed(right.into())?,
        )
    }

    /// Along the row or the column that the two share, or else along either, on a coin toss.
    pub fn towards(self, goal: Spot, random: &mut Random) -> Spot {
        let along_row = self.row == goal.row || (self.col != goal.col && random.below(2) == 0);
        if along_row {
            Spot { col: goal.col.clamp(self.col - 1, self.col + 1), ..self }
        } else {
            Spot { row: goal.row.clamp(self.row - 1, self.row + 1), ..self }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Free,
    Wall,
    Stone,
    Robot,
    Player,
    /// The player, with the robot that caught them.
    Killed,
}

impl Cell {
    pub fn sign(self) -> char {
        match self {
            Cell::Free => ' ',
            Cell::Wall => '#',
            Cell::Stone => '*',
            Cell::Robot => 'r',
            Cell::Player => '@',
            Cell::Killed => 'X',
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    cells: [[Cell; COLUMNS]; ROWS],
}

impl Field {
    pub fn empty() -> Field {
        let mut cells = [[Cell::Wall; COLUMNS]; ROWS];
        for row in &mut cells[1..ROWS - 1] {
            row[1..COLUMNS - 1].fill(Cell::Free);
        }
        Field { cells }
    }

    pub fn rows(&self) -> &[[Cell; COLUMNS]; ROWS] {
        &self.cells
    }

    pub fn at(&self, spot: Spot) -> Cell {
        self.cells[spot.row][spot.col]
    }

    pub fn put(&mut self, spot: Spot, cell: Cell) {
        self.cells[spot.row][spot.col] = cell;
    }

    /// Column by column from the left, and from the top in each.
    pub fn spots_with(&self, cell: Cell) -> Vec<Spot> {
        let spots =
            (1..COLUMNS - 1).flat_map(|col| (1..ROWS - 1).map(move |row| Spot { col, row }));
        spots.filter(|&spot| self.at(spot) == cell).collect()
    }

    /// Picks from a list rather than trying spots, so it ends on a full field too.
    pub fn random_free_spot(&self, random: &mut Random) -> Option<Spot> {
        let free = self.spots_with(Cell::Free);
        free.get(random.below(free.len())).copied()
    }
}
