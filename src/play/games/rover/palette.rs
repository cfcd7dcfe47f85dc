//! The colour of the ground: the higher, the lighter.

use crate::play::draw::colour::{Colour, ColourMode};
use crate::rover::planet::Tile;

const SHADOW: Colour = Colour(24, 22, 64);
/// One colour for each height from -2 to 5. Beyond those heights the colours repeat.
const GROUND: [Colour; 8] = [
    Colour(110, 60, 72),
    Colour(146, 70, 60),
    Colour(184, 98, 58),
    Colour(208, 134, 74),
    Colour(224, 170, 104),
    Colour(234, 202, 148),
    Colour(240, 228, 200),
    Colour(170, 178, 190),
];
/// The same for a terminal with 256 colours, where rounding `GROUND` would change its hues.
const GROUND_256: [Colour; 8] = [
    Colour(135, 0, 0),
    Colour(135, 95, 0),
    Colour(175, 95, 0),
    Colour(215, 135, 0),
    Colour(255, 175, 95),
    Colour(255, 215, 135),
    Colour(255, 255, 215),
    Colour(255, 255, 255),
];

pub fn colour(tile: Tile, colour_mode: ColourMode) -> Colour {
    let top = colour_index(tile.highest);
    let foot = colour_index(tile.lowest);
    if colour_mode == ColourMode::TrueColour {
        let lit = GROUND[top].towards(GROUND[foot], 50);
        lit.towards(SHADOW, if tile.shaded { 62 } else { 0 })
    } else if tile.shaded {
        // Only the greys have enough dark steps.
        let grey = 48 + 10 * top as u8;
        Colour(grey, grey, grey)
    } else {
        GROUND_256[top]
    }
}

fn colour_index(height: i32) -> usize {
    height.wrapping_add(2).rem_euclid(8) as usize
}
