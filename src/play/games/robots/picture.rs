//! Draws the field as large as the window allows, with its figures and keys.

use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, Colour, DIM, NIGHT, RED, TEXT, YELLOW};
use crate::play::draw::layout::{self, Keys, Panel};
use crate::robots::field::{COLUMNS, Cell, ROWS, Spot};
use crate::robots::game::Game;

const PANEL_WIDTH: usize = 18;
/// Where the field leaves no room for the panel, a footer takes its place.
const FOOTER_ROWS: usize = 2;
/// The sizes of one cell of the field.
const SMALL: Point = Point { x: 1, y: 1 };
const WIDE: Point = Point { x: 2, y: 1 };
const LARGE: Point = Point { x: 2, y: 2 };

const FLOOR: Colour = Colour(26, 29, 42);
const WALL: Colour = Colour(72, 84, 128);
const DANGER: Colour = Colour(70, 22, 34);
const STONE: Colour = Colour(116, 114, 124);

/// Each kind of cell, whether a robot can reach it, and its name.
const LEGEND: [(Cell, bool, &str); 4] = [
    (Cell::Player, false, "you"),
    (Cell::Robot, false, "robot"),
    (Cell::Stone, false, "stone"),
    (Cell::Free, true, "danger"),
];
const KEYS: Keys =
    &[("arrows", "move"), ("wasd", "move"), (".", "wait"), ("z", "safe wait"), ("t", "teleport")];

/// Gives the row of the window that the player is on.
pub fn draw(canvas: &mut Canvas, game: &Game) -> usize {
    let room = layout::room(canvas, PANEL_WIDTH);
    let extent = |size: Point| Point { x: size.x * COLUMNS, y: size.y * ROWS };
    let fits_beside_panel = |size| extent(size).x <= room.x && extent(size).y <= room.y;
    let fits_above_footer =
        |size| extent(size).x <= canvas.size.x && extent(size).y + FOOTER_ROWS <= room.y;
    let fits =
        |&size: &Point| !canvas.is_plain() && (fits_beside_panel(size) || fits_above_footer(size));
    let size = [LARGE, WIDE].into_iter().find(fits).unwrap_or(SMALL);
    let field = extent(size);
    let corner = if fits_beside_panel(size) {
        let (corner, panel) = layout::arrange(canvas, field, PANEL_WIDTH);
        draw_panel(canvas, panel, game, size);
        corner
    } else {
        let top = 1 + (room.y - field.y - FOOTER_ROWS) / 2;
        let corner = Point { x: (canvas.size.x - field.x) / 2, y: top };
        draw_footer(canvas, top + field.y, game);
        corner
    };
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

fn figures(game: &Game) -> [(&'static str, String, Colour); 3] {
    [
        ("Level", game.level.to_string(), TEXT),
        ("Robots", game.robots.to_string(), RED),
        ("Score", game.score.to_string(), YELLOW),
    ]
}

fn draw_panel(canvas: &mut Canvas, mut panel: Panel, game: &Game, size: Point) {
    for (name, value, colour) in figures(game) {
        panel.figure(canvas, name, &value, colour);
    }
    panel.skip();
    for (cell, in_reach, name) in LEGEND {
        draw_cell(canvas, panel.at, size, cell, in_reach);
        canvas.text(panel.at.plus(size.x + 1, 0), name, DIM);
        panel.at.y += 2 * size.y - 1;
    }
    panel.keys(canvas, KEYS);
}

fn draw_footer(canvas: &mut Canvas, y: usize, game: &Game) {
    const USUAL_WIDTH: usize = 74;
    let mut at = Point { x: (canvas.size.x - USUAL_WIDTH) / 2, y };
    for (name, value, colour) in figures(game) {
        at = canvas.text(at, name, DIM).plus(1, 0);
        at = canvas.text(at, &value, colour).plus(3, 0);
    }
    for (cell, in_reach, name) in LEGEND {
        draw_cell(canvas, at, WIDE, cell, in_reach);
        at = canvas.text(at.plus(WIDE.x + 1, 0), name, DIM).plus(3, 0);
    }
    layout::key_row(canvas, y + 1, KEYS);
}

/// A small cell is one character. A wide one is a face, and a large one has a body under it.
fn draw_cell(canvas: &mut Canvas, at: Point, size: Point, cell: Cell, in_reach: bool) {
    let floor = if in_reach { DANGER } else { FLOOR };
    let mortar = WALL.towards(NIGHT, 35);
    // Each row is its text, its foreground and its background.
    let rows = match cell {
        Cell::Free if in_reach => [("..", RED, floor); 2],
        Cell::Free => [("  ", RED, floor); 2],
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
