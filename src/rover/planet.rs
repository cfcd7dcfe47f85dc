//! A grid of tiles whose edges meet.

use crate::direction::Direction;

pub const LEAST_SIDE: usize = 5;
pub const MOST_TILES: usize = 1 << 24;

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

    pub fn sign(self) -> char {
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
    pub fn new(width: usize, height: usize) -> Result<Size, String> {
        if side(width)?.saturating_mul(side(height)?) > MOST_TILES {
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

    /// The tile that lies this many rows down and columns right, round the planet if need be.
    pub fn shifted(self, tile: usize, down: isize, right: isize) -> usize {
        wrap(tile / self.width, down, self.height) * self.width
            + wrap(tile % self.width, right, self.width)
    }

    pub fn step(self, tile: usize, direction: Direction) -> usize {
        let (down, right) = direction.offset();
        self.shifted(tile, down.into(), right.into())
    }

    /// A `step` in each of `Direction::ALL`, with only one division.
    pub fn neighbours(self, tile: usize) -> [usize; 4] {
        let (width, tiles, col) = (self.width, self.tiles(), tile % self.width);
        [
            if tile < width { tile + tiles - width } else { tile - width },
            if col == 0 { tile + width - 1 } else { tile - 1 },
            if tile + width >= tiles { col } else { tile + width },
            if col + 1 == width { tile - col } else { tile + 1 },
        ]
    }

    /// The steps that lead once round the planet.
    pub fn lap(self, direction: Direction) -> usize {
        match direction {
            Direction::Up | Direction::Down => self.height,
            Direction::Left | Direction::Right => self.width,
        }
    }
}

/// A width or a height, if it is long enough.
pub fn side(length: usize) -> Result<usize, String> {
    match length {
        ..LEAST_SIDE => Err(format!("the width and the height must be at least {LEAST_SIDE}")),
        _ => Ok(length),
    }
}

fn wrap(from: usize, by: isize, length: usize) -> usize {
    let distance = by.unsigned_abs() % length;
    (from + if by < 0 { length - distance } else { distance }) % length
}

#[derive(Debug)]
pub struct Planet {
    pub name: String,
    pub size: Size,
    pub tiles: Vec<Tile>,
    pub start: usize,
}
