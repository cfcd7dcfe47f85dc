//! Headings in large letters.

use super::canvas::{Canvas, Point};
use super::colour::{Colour, RED};

/// Only the letters that our headings use: five rows each, top to bottom.
const LETTERS: &[(char, &str)] = &[
    ('A', ".##. #..# #### #..# #..#"),
    ('B', "###. #..# ###. #..# ###."),
    ('C', ".### #... #... #... .###"),
    ('D', "###. #..# #..# #..# ###."),
    ('E', "#### #... ###. #... ####"),
    ('G', ".### #... #.## #..# .###"),
    ('H', "#..# #..# #### #..# #..#"),
    ('I', "### .#. .#. .#. ###"),
    ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."),
    ('R', "###. #..# ###. #.#. #..#"),
    ('S', ".### #... .##. ...# ###."),
    ('T', "##### ..#.. ..#.. ..#.. ..#.."),
    ('U', "#..# #..# #..# #..# .##."),
    ('V', "#...# #...# #...# .#.#. ..#.."),
    ('W', "#...# #...# #.#.# ##.## #...#"),
    ('Y', "#...# .#.#. ..#.. ..#.. ..#.."),
    ('2', "###. ...# .##. #... ####"),
    ('5', "#### #... ###. ...# ###."),
    ('6', ".##. #... ###. #..# .##."),
    (' ', ".. .. .. .. .."),
];

/// Centred, in the 3 × `zoom` rows from `top`.
pub fn draw(canvas: &mut Canvas, top: usize, text: &str, zoom: usize, colour: Colour) {
    if canvas.is_plain() {
        let spaced: Vec<String> = text.chars().map(String::from).collect();
        return canvas.centred(top + zoom, &spaced.join(" "), colour);
    }
    let mut rows: [String; 5] = Default::default();
    for character in text.chars() {
        for (_, shape) in LETTERS.iter().filter(|(letter, _)| *letter == character) {
            for (row, part) in rows.iter_mut().zip(shape.split(' ')) {
                *row += &format!("{part}.");
            }
        }
    }
    let corner = Point { x: canvas.size.x.saturating_sub((rows[0].len() - 1) * zoom) / 2, y: top };
    for y in 0..rows.len() * zoom {
        // The letters turn redder towards the bottom.
        let fade = (y * (8 / zoom)) as u16;
        for x in 0..rows[0].len() * zoom {
            if rows[y / zoom].as_bytes()[x / zoom] == b'#' {
                canvas.pixel(corner, x, y + zoom, colour.towards(RED, fade));
            }
        }
    }
}
