//! The whole planet at once, to show what is left to explore. It is drawn in dots: a dot is one
//! cell of the window, and it may stand for many tiles.

use std::ops::Range;

use super::map::{self, PANEL_WIDTH};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, DIM, GREEN, NIGHT};
use crate::play::draw::layout::{self, Panel};
use crate::rover::game::Rover;

/// Gives the row of the window that the rover is on, and the panel beside the map.
pub fn draw(rover: &Rover, canvas: &mut Canvas) -> (usize, Panel) {
    let width = rover.planet.size.width();
    let height = rover.planet.size.height();
    let room = layout::room(canvas, PANEL_WIDTH);
    // A cell is twice as tall as it is wide.
    let dots = match (room.x / (2 * width)).min(room.y / height) {
        0 => Point { x: width.min(room.x), y: height.min(room.y) },
        zoom => Point { x: 2 * zoom * width, y: zoom * height },
    };
    let (corner, panel) = layout::arrange(canvas, dots, PANEL_WIDTH);
    let mut rover_row = corner.y;
    for y in 0..dots.y {
        for x in 0..dots.x {
            let rows = share(y, dots.y, height);
            let cols = share(x, dots.x, width);
            let mut tiles =
                rows.clone().flat_map(|row| cols.clone().map(move |col| row * width + col));
            let (character, colour) =
                if rows.contains(&(rover.at / width)) && cols.contains(&(rover.at % width)) {
                    rover_row = corner.y + y;
                    ("H", GREEN)
                } else if tiles.any(|tile| rover.explored_tile(tile).is_none()) {
                    ("?", CYAN)
                } else {
                    let first = rover.planet.tiles[rows.start * width + cols.start];
                    (".", map::colour(first))
                };
            canvas.fill(corner.plus(x, y), Point { x: 1, y: 1 }, colour);
            canvas.text(corner.plus(x, y), character, NIGHT);
        }
    }
    (rover_row, panel)
}

/// Along one axis, the tiles that a dot stands for.
fn share(dot: usize, dots: usize, tiles: usize) -> Range<usize> {
    let first = dot * tiles / dots;
    first..((dot + 1) * tiles / dots).max(first + 1)
}

/// It gives the way to the nearest unexplored tile, which a dot may be too coarse to show.
pub fn legend(rover: &Rover, canvas: &mut Canvas, panel: &mut Panel) {
    panel.line(canvas, "H you   ? unexplored", DIM);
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
