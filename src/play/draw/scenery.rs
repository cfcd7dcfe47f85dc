//! A starry sky over the moon's surface, behind the menus and the end of the campaign.

use super::canvas::{Canvas, Point};
use super::colour::{Colour, NIGHT, TEXT};
use crate::random::Random;

const MOON_DUST: Colour = Colour(74, 76, 92);

/// The rows above a large sprite that stands on the ground.
pub fn sky_rows(canvas: &Canvas) -> usize {
    canvas.size.y - 7
}

/// Without colour it draws nothing, as stars would be taken for text.
pub fn draw(canvas: &mut Canvas) {
    if canvas.is_plain() {
        return;
    }
    let sky = sky_rows(canvas);
    let mut random = Random::new(3);
    for _ in 0..canvas.size.x * sky / 40 {
        let at = Point { x: random.below(canvas.size.x), y: random.below(sky + 3) };
        let star = random.pick([".", ".", ".", "+"]);
        canvas.text(at, star, NIGHT.towards(TEXT, 20 + random.below(50) as u16));
    }
    let ground = Point { x: 0, y: sky + 4 };
    for x in 0..canvas.size.x {
        for y in 0..4 {
            canvas.pixel(ground, x, y, MOON_DUST.towards(NIGHT, random.pick([0, 0, 0, 0, 10, 25])));
        }
    }
}
