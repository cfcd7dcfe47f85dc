//! Draws the field as large as the window allows, with its legend and keys.

use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, Colour, DIM, NIGHT, RED, TEXT, YELLOW};
use crate::play::draw::layout::{self, Keys};
use crate::robots::field::{COLUMNS, Cell, ROWS, Spot};
use crate::robots::game::Game;

const PANEL_WIDTH: usize = 18;
/// Under a field of wide cells, the legend and the keys take the place of the panel.
const FOOTER_ROWS: usize = 2;
/// The sizes of one cell of the field.
const SMALL: Point = Point { x: 1, y: 1 };
const WIDE: Point = Point { x: 2, y: 1 };
const LARGE: Point = Point { x: 2, y: 2 };

const FLOOR: Colour = Colour(26, 29, 42);
const WALL: Colour = Colour(72, 84, 128);
const DANGER: Colour = Colour(70, 22, 34);
const STONE: Colour = Colour(116, 114, 124);

const SMALL_LEGEND: Keys = &[("@", "you"), ("r", "robot"), ("*", "stone"), (".", "danger")];
const WIDE_LEGEND: Keys = &[("^^", "you"), ("oo", "robot"), ("**", "stone"), ("..", "danger")];
const KEYS: Keys =
    &[("arrows", "move"), ("wasd", "move"), (".", "wait"), ("z", "safe wait"), ("t", "teleport")];

/// Gives the row of the window that the player is on.
pub fn draw(canvas: &mut Canvas, game: &Game) -> usize {
    let rows = layout::room(canvas, PANEL_WIDTH).y - FOOTER_ROWS;
    let extent = |size: Point| Point { x: size.x * COLUMNS, y: size.y * ROWS };
    let fits = |&size: &Point| extent(size).x <= canvas.size.x && extent(size).y <= rows;
    let Some(size) = [LARGE, WIDE].into_iter().find(fits).filter(|_| !canvas.is_plain()) else {
        let (corner, mut panel) = layout::arrange(canvas, extent(SMALL), PANEL_WIDTH);
        for (symbol, name) in SMALL_LEGEND {
            panel.line(canvas, &format!("{symbol} {name}"), DIM);
        }
        panel.keys(canvas, KEYS);
        return draw_field(canvas, corner, game, SMALL);
    };
    let field = extent(size);
    let corner = Point { x: (canvas.size.x - field.x) / 2, y: 1 + (rows - field.y) / 2 };
    layout::key_row(canvas, corner.y + field.y, WIDE_LEGEND);
    layout::key_row(canvas, corner.y + field.y + 1, KEYS);
    draw_field(canvas, corner, game, size)
}

fn draw_field(canvas: &mut Canvas, corner: Point, game: &Game, size: Point) -> usize {
    let mut player_row = 0;
    for (row, cells) in game.field.rows().iter().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            let at = corner.plus(size.x * col, size.y * row);
            let in_reach = matches!(Spot::new(row, col), Some(spot) if game.is_in_reach(spot));
            draw_cell(canvas, at, size, cell, in_reach);
            if let Cell::Player | Cell::Killed = cell {
                player_row = at.y;
            }
        }
    }
    player_row
}

/// A small cell is one character. A wide one is a face, and a large one has a body under it.
fn draw_cell(canvas: &mut Canvas, at: Point, size: Point, cell: Cell, in_reach: bool) {
    let floor = if in_reach { DANGER } else { FLOOR };
    let mortar = WALL.towards(NIGHT, 35);
    // Each row is its text, its foreground and its background.
    let rows = match cell {
        Cell::Free if in_reach => [("..", RED, floor); 2],
        Cell::Free => [("", RED, floor); 2],
        Cell::Wall => [("_|", mortar, WALL), ("|_", mortar, WALL)],
        Cell::Stone => [("**", TEXT, STONE), ("  ", TEXT, STONE.towards(NIGHT, 35))],
        Cell::Robot => [("oo", NIGHT, RED), ("][", RED, FLOOR)],
        Cell::Player => [("^^", NIGHT, CYAN), ("/\\", CYAN, floor)],
        Cell::Killed => [("xx", NIGHT, YELLOW), ("/\\", YELLOW, floor)],
    };
    let character = if cell == Cell::Free && in_reach { '.' } else { cell.character() }.to_string();
    for (y, (wide, foreground, background)) in rows.into_iter().enumerate().take(size.y) {
        canvas.fill(at.plus(0, y), Point { x: size.x, y: 1 }, background);
        canvas.text(at.plus(0, y), if size == SMALL { &character } else { wide }, foreground);
    }
}
