//! The whole planet at once, to show what is left to explore. It is drawn in dots: a dot is a pixel,
//! or a character where there is no colour, and it may stand for many tiles.

use std::ops::Range;

use super::map::{self, PANEL_WIDTH};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, DIM, GREEN, NIGHT};
use crate::play::draw::layout::{self, Panel};
use crate::rover::game::Rover;

/// Gives where the rover was drawn, and the panel beside the map.
pub fn draw(rover: &Rover, canvas: &mut Canvas) -> (Point, Panel) {
    let width = rover.planet.size.width();
    let height = rover.planet.size.height();
    let room = layout::room(canvas, PANEL_WIDTH);
    // A character is twice as tall as it is wide, and holds two pixels.
    let stretch = if canvas.is_plain() { 2 } else { 1 };
    let dots_per_row = if canvas.is_plain() { 1 } else { 2 };
    let zoom = (room.x / (stretch * width)).min(dots_per_row * room.y / height);
    // A zoom of 0 means that the planet does not fit, so some dots stand for several tiles.
    let dots = match zoom {
        0 => Point { x: width.min(room.x), y: height.min(dots_per_row * room.y) },
        _ => Point { x: zoom * stretch * width, y: zoom * height },
    };
    let extent = Point { x: dots.x, y: dots.y.div_ceil(dots_per_row) };
    let (corner, panel) = layout::arrange(canvas, extent, PANEL_WIDTH);
    // The fewer tiles are left, the brighter they are.
    let unexplored = CYAN.towards(NIGHT, (100 - rover.percent_explored() as u16) * 2 / 5);
    let mut rover_at = corner;
    for y in 0..dots.y {
        for x in 0..dots.x {
            let rows = share(y, dots.y, height);
            let cols = share(x, dots.x, width);
            let mut tiles =
                rows.clone().flat_map(|row| cols.clone().map(move |col| row * width + col));
            let (character, colour) =
                if rows.contains(&(rover.at / width)) && cols.contains(&(rover.at % width)) {
                    rover_at = corner.plus(x, y / dots_per_row);
                    ("H", GREEN)
                } else if tiles.any(|tile| rover.explored_tile(tile).is_none()) {
                    ("?", unexplored)
                } else {
                    let first = rover.planet.tiles[rows.start * width + cols.start];
                    (".", map::colour(first))
                };
            if canvas.is_plain() {
                canvas.text(corner.plus(x, y), character, colour);
            } else {
                canvas.pixel(corner, x, y, colour);
            }
        }
    }
    (rover_at, panel)
}

/// Along one axis, the tiles that a dot stands for.
fn share(dot: usize, dots: usize, tiles: usize) -> Range<usize> {
    let first = dot * tiles / dots;
    first..((dot + 1) * tiles / dots).max(first + 1)
}

/// It gives the way to the nearest unexplored tile, which a dot may be too coarse to show.
pub fn legend(rover: &Rover, canvas: &mut Canvas, panel: &mut Panel) {
    if canvas.is_plain() {
        panel.line(canvas, "H you   ? unexplored", DIM);
    } else {
        canvas.text(panel.at.plus(10, 0), "unexplored", CYAN);
        panel.line(canvas, "you", GREEN);
    }
    if let Some((down, right)) = rover.nearest_unexplored() {
        let mut legs = Vec::new();
        for (steps, compass_point) in [(-down, "N"), (down, "S"), (right, "E"), (-right, "W")] {
            if steps > 0 {
                legs.push(format!("{steps} {compass_point}"));
            }
        }
        panel.figure(canvas, "Nearest", &legs.join(" "), CYAN);
    }
}
