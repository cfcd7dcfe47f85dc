//! The walled field, and what stands on it.

use crate::direction::Direction;
use crate::random::Random;

pub const COLUMNS: usize = 60;
pub const ROWS: usize = 21;

/// The position of a cell inside the wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    col: usize,
    row: usize,
}

impl Spot {
    pub const CENTRE: Spot = Spot { col: 30, row: 10 };

    /// Returns `None` on or outside the wall.
    pub fn new(row: usize, col: usize) -> Option<Spot> {
        let is_inside = (1..ROWS - 1).contains(&row) && (1..COLUMNS - 1).contains(&col);
        if is_inside { Some(Spot { col, row }) } else { None }
    }

    /// The next spot in this direction, or `None` if the wall is there.
    pub fn step(self, direction: Direction) -> Option<Spot> {
        let (down, right) = direction.offset();
        Spot::new(
            self.row.checked_add_signed(down.into())?,
            self.col.checked_add_signed(right.into())?,
        )
    }

    /// One step closer to `goal`. If the two share a row or a column, the step is along that.
    /// Otherwise a coin toss chooses between the row and the column.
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
    /// The character that stands for it in a frame and in a map.
    pub fn character(self) -> char {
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

    /// Every spot that holds `cell`, column by column from the left, and from the top in each.
    pub fn spots_with(&self, cell: Cell) -> Vec<Spot> {
        let mut spots = Vec::new();
        for col in 1..COLUMNS - 1 {
            for row in 1..ROWS - 1 {
                if self.cells[row][col] == cell {
                    spots.push(Spot { col, row });
                }
            }
        }
        spots
    }

    /// Picks from a list of the free spots. Guessing until one is free would hang on a full field.
    pub fn random_free_spot(&self, random: &mut Random) -> Option<Spot> {
        let free = self.spots_with(Cell::Free);
        free.get(random.below(free.len())).copied()
    }
}
