//! Draws one layer of the moon.

use crate::moonlander::board::Entity;
use crate::moonlander::game::Game;
use crate::moonlander::position::{Position, SIDE};
use crate::moonlander::print_board::{PLAYER, glyph};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, Colour, DIM, GREEN, NIGHT, RED, TEXT};
use crate::play::draw::layout::{self, Panel};
use crate::play::draw::sprites::{self, Sprite};

const PANEL_WIDTH: usize = 33;
/// Room for the numbers of the rows and of the columns.
const MARGIN: Point = Point { x: 3, y: 1 };
const SURFACE: Colour = Colour(46, 49, 66);
const SOIL: Colour = Colour(70, 48, 40);
const ZONE: Colour = Colour(20, 92, 104);
const SHADE: Colour = Colour(175, 70, 70);
/// Nothing that lies on the moon is this colour.
pub const CURSOR: Colour = Colour(255, 70, 255);
/// The pairs of portals take these in turn. Their numbers tell the rest apart.
const PAIRS: [Colour; 4] = [Colour(214, 110, 255), GREEN, CYAN, RED];

pub fn pair_colour(pair: u8) -> Colour {
    PAIRS[usize::from(pair) % PAIRS.len()]
}

/// Where the tiles are on the screen.
#[derive(Clone, Copy)]
pub struct Grid {
    corner: Point,
    /// A tile's side in pixels.
    size: usize,
}

impl Grid {
    /// The largest grid that fits, and the panel beside it.
    pub fn arrange(canvas: &Canvas) -> (Grid, Panel) {
        let room = layout::room(canvas, PANEL_WIDTH);
        let extent =
            |size: usize| MARGIN.plus(size * usize::from(SIDE), size * usize::from(SIDE) / 2);
        let fits = |&size: &usize| {
            !canvas.is_plain() && extent(size).x <= room.x && extent(size).y <= room.y
        };
        let size = sprites::SIZES.into_iter().find(fits).unwrap_or(4);
        let (corner, panel) = layout::arrange(canvas, extent(size), PANEL_WIDTH);
        (Grid { corner: corner.plus(MARGIN.x, MARGIN.y), size }, panel)
    }

    pub fn corner_of(self, tile: Position) -> Point {
        self.corner
            .plus(usize::from(tile.col()) * self.size, usize::from(tile.row()) * self.size / 2)
    }

    /// The tile of this layer that is under a click.
    pub fn tile_at(self, point: Point, on_layer: Position) -> Option<Position> {
        let col = point.x.checked_sub(self.corner.x)? / self.size;
        let row = point.y.checked_sub(self.corner.y)? / (self.size / 2);
        Position::new(on_layer.layer(), row.try_into().ok()?, col.try_into().ok()?)
    }

    pub fn draw(self, canvas: &mut Canvas, game: &Game, on_layer: Position) {
        for tile in on_layer.whole_layer() {
            if canvas.is_plain() {
                self.draw_plain(canvas, game, tile);
            } else {
                self.draw_picture(canvas, game, tile);
            }
        }
        for (index, digit) in ('0'..='9').enumerate() {
            let Point { x, y } = self.corner;
            let above = Point { x: x + index * self.size + (self.size - 1) / 2, y: y - 1 };
            canvas.text(above, &digit.to_string(), DIM);
            let beside = Point { x: x - 3, y: y + index * self.size / 2 + (self.size - 2) / 4 };
            canvas.text(beside, &digit.to_string(), DIM);
        }
    }

    /// The stdin/stdout game's own board, with a dot for the refill zone and numbered portals.
    fn draw_plain(self, canvas: &mut Canvas, game: &Game, tile: Position) {
        let shown = match game.board.at(tile) {
            _ if tile == game.player => PLAYER.map(char::from).iter().collect(),
            Entity::Empty if tile.is_beside(game.board.lander()) => " . ".to_owned(),
            Entity::Portal { pair, .. } => format!("~{}~", pair + 1),
            entity => glyph(entity).map(char::from).iter().collect(),
        };
        let Point { x, y } = self.corner_of(tile);
        for (y, text) in [(y - 1, "+---+"), (y, &format!("|{shown}|")), (y + 1, "+---+")] {
            canvas.text(Point { x: x - 1, y }, text, TEXT);
        }
    }

    fn draw_picture(self, canvas: &mut Canvas, game: &Game, tile: Position) {
        let corner = self.corner_of(tile);
        let in_zone = tile.is_beside(game.board.lander());
        let ground = match tile.layer() {
            _ if in_zone || tile == game.board.lander() => ZONE,
            0 => SURFACE,
            _ => SOIL,
        };
        let checker = u16::from((tile.row() + tile.col()) % 2);
        let extent = Point { x: self.size, y: self.size / 2 };
        canvas.fill(corner, extent, ground.towards(NIGHT, 32 * checker));
        self.draw_sprites(canvas, game, tile);
    }

    fn draw_sprites(self, canvas: &mut Canvas, game: &Game, tile: Position) {
        match game.board.at(tile) {
            Entity::Empty if tile.is_beside(game.board.lander()) && tile != game.player => {
                self.label(canvas, tile, "..", TEXT)
            }
            Entity::Empty => {}
            Entity::Cheese => self.sprite(canvas, tile, &sprites::CHEESE, TEXT),
            Entity::Rock => self.sprite(canvas, tile, &sprites::ROCK, TEXT),
            Entity::Lander => self.sprite(canvas, tile, &sprites::LANDER, TEXT),
            Entity::HoleDown => self.sprite(canvas, tile, &sprites::HOLE_DOWN, TEXT),
            Entity::HoleUp => self.sprite(canvas, tile, &sprites::HOLE_UP, TEXT),
            Entity::Portal { pair, .. } => {
                self.sprite(canvas, tile, &sprites::PORTAL, pair_colour(pair));
                self.label(canvas, tile, &(pair + 1).to_string(), TEXT);
            }
        }
        if tile == game.player {
            self.sprite(canvas, tile, &sprites::ASTRONAUT, TEXT);
        }
    }

    fn sprite(self, canvas: &mut Canvas, tile: Position, sprite: &Sprite, tint: Colour) {
        sprite.draw(canvas, self.corner_of(tile), self.size, tint);
    }

    /// Up to three characters, near the middle of a tile.
    pub fn label(self, canvas: &mut Canvas, tile: Position, text: &str, foreground: Colour) {
        let indent = self.size.saturating_sub(text.len()) / 2;
        canvas.text(self.corner_of(tile).plus(indent, (self.size - 2) / 4), text, foreground);
    }

    pub fn mark_valid(self, canvas: &mut Canvas, tile: Position) {
        self.label(canvas, tile, "+", GREEN);
    }

    /// Fills the ground of a tile with colons, which show in any colours or none. What lies on the
    /// tile stays whole.
    pub fn shade(self, canvas: &mut Canvas, game: &Game, tile: Position) {
        let corner = self.corner_of(tile);
        if !canvas.is_plain() {
            canvas.fill(corner, Point { x: self.size, y: self.size / 2 }, NIGHT);
            for y in 0..self.size / 2 {
                canvas.text(corner.plus(0, y), &":".repeat(self.size), SHADE);
            }
            self.draw_sprites(canvas, game, tile);
        } else if game.board.at(tile) == Entity::Empty {
            canvas.text(corner, ":::", SHADE);
        } else {
            self.mark(canvas, tile, SHADE, [":", ":"]);
        }
    }

    /// Frames a tile. Without colour, `sides` stand to its left and right.
    pub fn mark(self, canvas: &mut Canvas, tile: Position, colour: Colour, sides: [&str; 2]) {
        if canvas.is_plain() {
            let Point { x, y } = self.corner_of(tile);
            canvas.text(Point { x: x - 1, y }, sides[0], colour);
            canvas.text(Point { x: x + 3, y }, sides[1], colour);
        } else {
            self.sprite(canvas, tile, &sprites::CURSOR, colour);
        }
    }

    pub fn mark_cursor(self, canvas: &mut Canvas, tile: Position) {
        self.mark(canvas, tile, CURSOR, ["[", "]"]);
    }
}
