//! Colours, and how many of them the terminal has.

use std::env;

use crate::sys;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u8, pub u8, pub u8);

pub const NIGHT: Colour = Colour(14, 16, 26);
pub const BAR: Colour = Colour(36, 40, 60);
pub const TRACK: Colour = Colour(54, 58, 80);
pub const DIM: Colour = Colour(140, 147, 172);
pub const TEXT: Colour = Colour(226, 230, 240);
pub const YELLOW: Colour = Colour(255, 208, 70);
pub const CYAN: Colour = Colour(90, 205, 250);
pub const GREEN: Colour = Colour(110, 225, 140);
pub const RED: Colour = Colour(250, 90, 90);

/// The levels of the 6 × 6 × 6 cube in a 256-colour terminal.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Colour {
    /// Moves this many hundredths of the way to `other`.
    pub fn towards(self, other: Colour, percent: u16) -> Colour {
        let mix = |from: u8, to: u8| {
            let mixed = (u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100;
            mixed as u8
        };
        let Colour(red, green, blue) = self;
        let Colour(other_red, other_green, other_blue) = other;
        Colour(mix(red, other_red), mix(green, other_green), mix(blue, other_blue))
    }

    /// The nearest of the 256: from the cube, or from the ramp of greys.
    pub fn index(self) -> u8 {
        let nearest = |channel: u8| {
            (0..6).min_by_key(|&level| CUBE[usize::from(level)].abs_diff(channel)).unwrap_or(0)
        };
        let Colour(red, green, blue) = self;
        let levels = [red, green, blue].map(nearest);
        // The 24 greys have the numbers from 232, and the brightnesses 8, 18, 28 and so on.
        let grey_step = ((red / 3 + green / 3 + blue / 3).saturating_sub(3) / 10).min(23);
        let in_cube = levels.map(|level| CUBE[usize::from(level)]);
        if self.distance([8 + 10 * grey_step; 3]) < self.distance(in_cube) {
            232 + grey_step
        } else {
            16 + 36 * levels[0] + 6 * levels[1] + levels[2]
        }
    }

    /// One of the 16: a bit each for red, green and blue, and 8 for bright. It goes by hue, because
    /// the nearest to every dark colour would be black.
    pub fn basic_index(self) -> u8 {
        let Colour(red, green, blue) = self;
        let least = red.min(green).min(blue);
        let most = red.max(green).max(blue);
        // A channel is on if it is over two fifths of the way from the weakest to the strongest.
        let bit = |channel: u8| u8::from(channel - least > (most - least) / 5 * 2);
        let hue = bit(red) + 2 * bit(green) + 4 * bit(blue);
        let is_grey = most - least < most / 4;
        // 0 is black, 8 is dark grey, 7 is light grey and 15 is white.
        match (most, is_grey) {
            (..56, _) => 0,
            (..110, true) => 8,
            (..220, true) => 7,
            (_, true) => 15,
            (..220, false) => hue,
            (_, false) => hue + 8,
        }
    }

    fn distance(self, [other_red, other_green, other_blue]: [u8; 3]) -> u32 {
        let Colour(red, green, blue) = self;
        let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        squared(red, other_red) + squared(green, other_green) + squared(blue, other_blue)
    }
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColourMode {
    /// No colour, and nothing but ASCII.
    Ascii,
    /// No colour, though a name may be in any script.
    Plain,
    Colours16,
    Colours256,
    TrueColour,
}

impl ColourMode {
    pub fn from_environment() -> ColourMode {
        let variable = |name: &str| {
            let value = env::var_os(name)?.to_string_lossy().to_lowercase();
            (!value.is_empty()).then_some(value)
        };
        let refuses_colour = variable("NO_COLOR").is_some();
        if sys::CONSOLE_IS_MODERN {
            return if refuses_colour { ColourMode::Plain } else { ColourMode::TrueColour };
        }
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        let term = variable("TERM").unwrap_or_default();
        // GNU screen inherits COLORTERM, but garbles true colour. tmux does not, though it too
        // may set TERM to "screen".
        let in_screen =
            variable("STY").is_some() || term.starts_with("screen") && variable("TMUX").is_none();
        let announced = matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
        if !locale.replace('-', "").contains("utf8")
            || is_named(&term, &["vt52", "vt100", "vt102", "vt220", "vt320"])
        {
            ColourMode::Ascii
        } else if refuses_colour || is_named(&term, &["m", "mono"]) {
            ColourMode::Plain
        } else if is_named(&term, &["linux", "ansi", "color", "16color"]) {
            ColourMode::Colours16
        } else if announced && !in_screen {
            ColourMode::TrueColour
        } else {
            ColourMode::Colours256
        }
    }
}

/// A terminal's name has parts, as in `screen.linux` and `xterm-16color`.
fn is_named(term: &str, parts: &[&str]) -> bool {
    term.split(['-', '.']).any(|part| parts.contains(&part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_of_the_xterm_palette_keep_their_numbers() {
        let colours = [
            Colour(0, 0, 0),
            Colour(255, 0, 0),
            Colour(95, 135, 175),
            Colour(128, 128, 128),
            Colour(255, 255, 255),
        ];
        assert_eq!(colours.map(Colour::index), [16, 196, 67, 244, 231]);
    }

    #[test]
    fn the_consoles_sixteen_keep_each_hue() {
        let colours = [NIGHT, BAR, DIM, RED, GREEN, YELLOW, CYAN, TEXT];
        assert_eq!(colours.map(Colour::basic_index), [0, 4, 7, 9, 10, 11, 14, 15]);
    }
}
