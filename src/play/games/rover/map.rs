//! The explored part of a planet, scrolling with the rover.

use crate::direction::Direction;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{BAR, Colour, NIGHT, TEXT, TRACK};
use crate::play::draw::layout::{self, Panel};
use crate::play::draw::sprites;
use crate::rover::game::Rover;
use crate::rover::planet::Tile;

pub const PANEL_WIDTH: usize = 21;
/// The tiles kept in view beyond the rover: as far as it can scan.
const LOOKAHEAD: usize = 2;
const CLIFF: Colour = Colour(44, 22, 22);
/// One colour for each height from -2 to 5. Beyond those heights the colours repeat. A terminal with
/// 256 colours has each of them exactly, so rounding cannot change their hues.
const GROUND: [Colour; 8] = [
    Colour(135, 0, 0),
    Colour(135, 95, 0),
    Colour(175, 95, 0),
    Colour(215, 135, 0),
    Colour(255, 175, 95),
    Colour(255, 215, 135),
    Colour(255, 255, 215),
    Colour(255, 255, 255),
];

/// `first` is the column and the row of the tile at the top left, and it follows the rover.
/// Gives the row of the window that the rover is on, and the panel beside the map.
pub fn draw(rover: &Rover, canvas: &mut Canvas, first: &mut Point) -> (usize, Panel) {
    let planet = rover.planet.size;
    let room = layout::room(canvas, PANEL_WIDTH);
    // Use the largest tiles that still show 18 x 14 of them, or all of a smaller planet.
    let is_roomy = |&side: &usize| {
        room.x / side >= planet.width().min(18) && 2 * room.y / side >= planet.height().min(14)
    };
    let side = sprites::SIZES.into_iter().find(is_roomy).unwrap_or(4);
    let cells =
        if canvas.is_plain() { Point { x: 5, y: 1 } } else { Point { x: side, y: side / 2 } };
    let tiles =
        Point { x: planet.width().min(room.x / cells.x), y: planet.height().min(room.y / cells.y) };
    first.x = follow(first.x, rover.at % planet.width(), tiles.x, planet.width());
    first.y = follow(first.y, rover.at / planet.width(), tiles.y, planet.height());

    let extent = Point { x: tiles.x * cells.x, y: tiles.y * cells.y };
    let (corner, panel) = layout::arrange(canvas, extent, PANEL_WIDTH);
    for y in 0..tiles.y {
        for x in 0..tiles.x {
            let tile =
                (first.y + y) % planet.height() * planet.width() + (first.x + x) % planet.width();
            let at = corner.plus(x * cells.x, y * cells.y);
            if canvas.is_plain() {
                canvas.text(at, &plain_tile(rover, tile), TEXT);
            } else {
                draw_tile(canvas, at, side, rover, tile);
            }
        }
    }
    let rows_down = (rover.at / planet.width() + planet.height() - first.y) % planet.height();
    (corner.y + rows_down * cells.y, panel)
}

/// Gives the first row, or column, to show. The view stays still until the rover nears its edge,
/// and then centres on the rover, so that most moves redraw little.
fn follow(first: usize, rover: usize, shown: usize, length: usize) -> usize {
    let offset = (rover + length - first) % length;
    if shown == length {
        0
    } else if offset < LOOKAHEAD || offset + LOOKAHEAD >= shown {
        (rover + length - shown / 2) % length
    } else {
        first
    }
}

/// The higher the ground, the lighter. Shade is grey, as only the greys have enough dark steps.
pub fn colour(tile: Tile) -> Colour {
    let step = tile.highest.wrapping_add(2).rem_euclid(8) as u8;
    let grey = 48 + 10 * step;
    if tile.shaded { Colour(grey, grey, grey) } else { GROUND[usize::from(step)] }
}

/// There is room for two characters. The panel has the height of the rover's own tile in full.
fn height(tile: Tile) -> String {
    match tile.highest {
        ..-9 => "vv".to_owned(),
        100.. => "^^".to_owned(),
        height => height.to_string(),
    }
}

fn plain_tile(rover: &Rover, tile: usize) -> String {
    let Some(ground) = rover.explored_tile(tile) else { return " .".to_owned() };
    let character = if tile == rover.at { 'H' } else { ground.seen_from(rover.tile()).character() };
    format!("{}{}{character}", if ground.shaded { '#' } else { ' ' }, height(ground))
}

fn draw_tile(canvas: &mut Canvas, at: Point, side: usize, rover: &Rover, tile: usize) {
    let extent = Point { x: side, y: side / 2 };
    let label_at = at.plus((side - 4) / 2, (side - 2) / 4);
    let Some(ground) = rover.explored_tile(tile) else {
        canvas.fill(at, extent, NIGHT.towards(BAR, 45));
        canvas.text(label_at.plus(1, 0), ".", TRACK);
        return;
    };
    let lit = colour(ground);
    canvas.fill(at, extent, if tile == rover.at { lit.towards(NIGHT, 65) } else { lit });
    // Each tile draws the cliffs along its lower and right edges, which leaves its label clear.
    let is_cliff = |direction: Direction| {
        let neighbour = rover.explored_tile(rover.planet.size.step(tile, direction));
        matches!(neighbour, Some(other) if other.seen_from(ground).is_cliff())
    };
    for along in 0..side {
        for (direction, x, y) in
            [(Direction::Down, along, side - 1), (Direction::Right, side - 1, along)]
        {
            if is_cliff(direction) {
                canvas.pixel(at, x, y, CLIFF);
            }
        }
    }
    if tile == rover.at {
        return sprites::ROVER.draw(canvas, at, side, TEXT);
    }
    let is_slope = ground.lowest < ground.highest;
    let foreground =
        lit.towards(if ground.shaded { TEXT } else { NIGHT }, if is_slope { 100 } else { 75 });
    let shade = if ground.shaded { "#" } else { " " };
    let label = format!("{shade}{}{}", height(ground), if is_slope { "/" } else { "" });
    canvas.text(label_at, &label, foreground);
}
