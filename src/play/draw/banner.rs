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

/// Centred, in the 3 rows from `top`.
pub fn draw(canvas: &mut Canvas, top: usize, text: &str, colour: Colour) {
    if canvas.is_plain() {
        let spaced: Vec<String> = text.chars().map(String::from).collect();
        return canvas.centred(top + 1, &spaced.join(" "), colour);
    }
    let mut rows: [String; 5] = Default::default();
    for character in text.chars() {
        for (_, shape) in LETTERS.iter().filter(|(letter, _)| *letter == character) {
            for (row, part) in rows.iter_mut().zip(shape.split(' ')) {
                *row += &format!("{part}.");
            }
        }
    }
    let corner = Point { x: canvas.size.x.saturating_sub(rows[0].len() - 1) / 2, y: top };
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            // The letters turn redder towards the bottom.
            canvas.pixel(corner, x, y + 1, colour.towards(RED, 8 * y as u16));
        }
    }
}
