//! The pictures, each drawn at three sizes. A letter is a colour, and a dot lets the ground show.

use super::canvas::{Canvas, Point};
use super::colour::{CYAN, Colour, NIGHT, RED, YELLOW};

/// The sides of a sprite in pixels, largest first.
pub const SIZES: [usize; 3] = [8, 6, 4];

/// The rows of all three sizes, side by side.
pub struct Sprite {
    rows: [&'static str; 8],
}

impl Sprite {
    /// `tint` is the colour of the letters `T` and `t`.
    pub fn draw(&self, canvas: &mut Canvas, corner: Point, size: usize, tint: Colour) {
        for (y, sizes) in self.rows.iter().enumerate() {
            let row = sizes.split(' ').find(|row| row.len() == size).unwrap_or("");
            for (x, letter) in row.chars().enumerate() {
                if let Some(colour) = colour(letter, tint) {
                    canvas.pixel(corner, x, y, colour);
                }
            }
        }
    }
}

fn colour(letter: char, tint: Colour) -> Option<Colour> {
    Some(match letter {
        'W' => Colour(245, 246, 250),
        'w' => Colour(176, 182, 198),
        'G' => Colour(138, 134, 140),
        'g' => Colour(98, 94, 104),
        'K' => Colour(4, 4, 8),
        'Y' => YELLOW,
        'y' => Colour(214, 146, 28),
        'O' => Colour(255, 132, 48),
        'R' => RED,
        'C' => CYAN,
        'B' => Colour(36, 96, 214),
        'N' => Colour(168, 118, 72),
        'n' => Colour(84, 56, 36),
        'T' => tint,
        't' => tint.towards(NIGHT, 55),
        _ => return None,
    })
}

#[rustfmt::skip]
pub const ASTRONAUT: Sprite = Sprite { rows: [
    "..WWWW.. .WWWW. .WW.",
    ".WBCBBW. .WCBW. WCBW",
    ".WBBBBW. .WBBW. .WW.",
    "..WWWW.. wWWWWw w..w",
    ".WWROWW. .WROW.",
    "w.WWWW.w .w..w.",
    "..W..W..",
    ".ww..ww.",
] };

#[rustfmt::skip]
pub const CHEESE: Sprite = Sprite { rows: [
    "........ ...... ....",
    "........ ....Y. ..YY",
    ".....YY. ..YYYY YYyY",
    "...YYYYY YYYyYY YyYY",
    ".YYYYYyY YyYYYY",
    "YYyYYYYY YYYYyY",
    "YYYYyyYY",
    "YyYYYYYY",
] };

#[rustfmt::skip]
pub const ROCK: Sprite = Sprite { rows: [
    "........ ...... ....",
    "...wG... ..wG.. .wG.",
    "..wwGG.. .wGGg. wGGg",
    ".wwGGGg. wGGGGg Gggg",
    ".wGGGGgg GGGggg",
    "wGGGgGgg gGgggg",
    "GGGGGggg",
    "gGgggggg",
] };

#[rustfmt::skip]
pub const LANDER: Sprite = Sprite { rows: [
    "...RR... ..RR.. .RR.",
    "..RRRR.. .RRRR. RCCR",
    ".RRCCRR. .RCCR. OOOO",
    ".RRBBRR. OOOOOO w..w",
    "OOOOOOOO .wggw.",
    ".OyyyyO. ww..ww",
    ".w.gg.w.",
    "ww....ww",
] };

#[rustfmt::skip]
pub const HOLE_DOWN: Sprite = Sprite { rows: [
    "........ .NNNN. .NN.",
    "..NNNN.. NnnnnN NKKN",
    ".NnnnnN. NKKKKN NKKN",
    "NnKKKKnN NKKKKN .NN.",
    "NKKKKKKN NKKKKN",
    "NKKKKKKN .NNNN.",
    ".NKKKKN.",
    "..NNNN..",
] };

/// A ladder.
#[rustfmt::skip]
pub const HOLE_UP: Sprite = Sprite { rows: [
    ".N....N. N....N N..N",
    ".NYYYYN. NYYYYN NYYN",
    ".N....N. N....N N..N",
    ".NYYYYN. NYYYYN NyyN",
    ".N....N. N....N",
    ".NyyyyN. NyyyyN",
    ".N....N.",
    ".NyyyyN.",
] };

#[rustfmt::skip]
pub const PORTAL: Sprite = Sprite { rows: [
    "..TTTT.. .TTTT. .TT.",
    ".TttttT. TTttTT TttT",
    "TttKKttT TtKKtT TttT",
    "TtKKKKtT TtKKtT .TT.",
    "TtKKKKtT TTttTT",
    "TttKKttT .TTTT.",
    ".TttttT.",
    "..TTTT..",
] };

#[rustfmt::skip]
pub const CURSOR: Sprite = Sprite { rows: [
    "TTT..TTT TT..TT T..T",
    "T......T T....T ....",
    "T......T ...... ....",
    "........ ...... T..T",
    "........ T....T",
    "T......T TT..TT",
    "T......T",
    "TTT..TTT",
] };

#[rustfmt::skip]
pub const ROVER: Sprite = Sprite { rows: [
    ".....WW. ....WC ...C",
    ".....WC. BCB.w. BBBw",
    "BCBC.w.. .w..w. WWWW",
    "CBCB.w.. WWWWWW G..G",
    ".WWWWWW. WWOOWW",
    "WWWOOWWW GG..GG",
    "GGwGGwGG",
    "GG.GG.GG",
] };
