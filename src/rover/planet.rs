//! A planet: a grid of tiles that wraps around, so that each edge joins the opposite one.

use std::ops::RangeInclusive;

use crate::direction::Direction;

pub const MOST_TILES: usize = 1 << 24;
/// What a width or a height may be.
pub const SIDES: RangeInclusive<usize> = 5..=MOST_TILES;

/// A flat tile's lowest and highest elevations are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub shaded: bool,
    pub lowest: i32,
    pub highest: i32,
}

/// How one tile looks from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relief {
    CliffUp,
    CliffDown,
    SlopeUp,
    SlopeDown,
    Level,
}

impl Tile {
    /// Two tiles that share no elevation have a cliff between them.
    pub fn seen_from(self, rover: Tile) -> Relief {
        if self.lowest > rover.highest {
            Relief::CliffUp
        } else if self.highest < rover.lowest {
            Relief::CliffDown
        } else if self.highest > rover.highest {
            Relief::SlopeUp
        } else if self.lowest < rover.lowest {
            Relief::SlopeDown
        } else {
            Relief::Level
        }
    }
}

impl Relief {
    pub fn is_cliff(self) -> bool {
        matches!(self, Relief::CliffUp | Relief::CliffDown)
    }

    /// The character that an elevation scan shows.
    pub fn character(self) -> char {
        match self {
            Relief::CliffUp => '+',
            Relief::CliffDown => '-',
            Relief::SlopeUp => '/',
            Relief::SlopeDown => '\\',
            Relief::Level => ' ',
        }
    }
}

/// A width and a height within the limits. Tiles are numbered row by row from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// Whoever reads a width or a height has checked that it is among `SIDES`.
    pub fn new(width: usize, height: usize) -> Result<Size, String> {
        if width.saturating_mul(height) > MOST_TILES {
            Err(format!("{width} x {height} is over the limit of {MOST_TILES} tiles"))
        } else {
            Ok(Size { width, height })
        }
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }

    pub fn tiles(self) -> usize {
        self.width * self.height
    }

    pub fn tile_at(self, row: usize, col: usize) -> Option<usize> {
        (row < self.height && col < self.width).then(|| row * self.width + col)
    }

    /// The tile that lies this many rows down and columns right, wrapping at the edges.
    pub fn shifted(self, tile: usize, down: isize, right: isize) -> usize {
        let row = wrap(tile / self.width, down, self.height);
        let col = wrap(tile % self.width, right, self.width);
        row * self.width + col
    }

    /// The rows down and the columns right from one tile to another, wrapping if that is shorter.
    pub fn shortest_offset(self, from: usize, to: usize) -> (isize, isize) {
        let down = shortest_way(from / self.width, to / self.width, self.height);
        let right = shortest_way(from % self.width, to % self.width, self.width);
        (down, right)
    }

    pub fn step(self, tile: usize, direction: Direction) -> usize {
        let (down, right) = direction.offset();
        self.shifted(tile, down.into(), right.into())
    }

    /// The same tiles as a `step` in each of `Direction::ALL`. It divides only once, because the
    /// generator calls it for millions of tiles.
    pub fn neighbours(self, tile: usize) -> [usize; 4] {
        let width = self.width;
        let col = tile % width;
        let up = if tile < width { tile + self.tiles() - width } else { tile - width };
        let left = if col == 0 { tile + width - 1 } else { tile - 1 };
        let down = if tile + width >= self.tiles() { col } else { tile + width };
        let right = if col + 1 == width { tile - col } else { tile + 1 };
        [up, left, down, right]
    }

    /// How many steps it takes to go once around the planet.
    pub fn lap(self, direction: Direction) -> usize {
        match direction {
            Direction::Up | Direction::Down => self.height,
            Direction::Left | Direction::Right => self.width,
        }
    }
}

/// Moves along a row or column of this `length`, whose ends are joined.
fn wrap(from: usize, by: isize, length: usize) -> usize {
    (from as isize + by).rem_euclid(length as isize) as usize
}

/// The smallest move for which `wrap` leads from `from` to `to`. A tie goes backwards.
fn shortest_way(from: usize, to: usize, length: usize) -> isize {
    let forwards = (to + length - from) % length;
    let backwards = length - forwards;
    if forwards < backwards { forwards as isize } else { -(backwards as isize) }
}

#[derive(Debug)]
pub struct Planet {
    pub name: String,
    pub size: Size,
    pub tiles: Vec<Tile>,
    /// Where the rover lands, as an index into `tiles`.
    pub start: usize,
}
