//! A field drawn by hand, as a frame shows it.

use std::path::Path;

use super::field::{COLUMNS, Cell, Field, ROWS, Spot};
use super::game::Game;
use crate::error::{Error, Result};
use crate::levels::Kind;
use crate::text::{quote, read_file, to_string};

const MOST_MAP_BYTES: usize = 64 * 1024;
const PIECES: [Cell; 4] = [Cell::Free, Cell::Stone, Cell::Robot, Cell::Player];

/// A row and a column of the drawing, from 0, and what is wrong there.
type Flaw = (usize, usize, String);

pub fn load(path: &Path, seed: u64) -> Result<Game> {
    read(path, seed).map_err(Kind::Map.or_redirect(path))
}

fn read(path: &Path, seed: u64) -> Result<Game> {
    let text = to_string(read_file(path, MOST_MAP_BYTES)?);
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    let margin = lines.iter().take_while(|line| line.is_empty()).count();
    match parse(&lines[margin..]) {
        Ok((field, player)) => Ok(Game::on_map(field, player, seed)),
        Err((row, col, cause)) => {
            let place =
                format!("{}, line {}, column {}", path.display(), margin + row + 1, col + 1);
            Err(Error::at(place, cause))
        }
    }
}

fn parse(rows: &[&str]) -> std::result::Result<(Field, Spot), Flaw> {
    let mut field = Field::empty();
    let mut player = None;
    for (row, line) in rows.iter().enumerate().take(ROWS) {
        let signs: Vec<char> = line.chars().collect();
        if signs.len() != COLUMNS {
            let cause = format!("the row has {} columns, not {COLUMNS}", signs.len());
            return Err((row, line.find('\t').unwrap_or(signs.len().min(COLUMNS)), cause));
        }
        for (col, &sign) in signs.iter().enumerate() {
            let flaw = |expected: &str| {
                (row, col, format!("expected {expected}, but found {}", quote(sign.to_string())))
            };
            let piece = PIECES.into_iter().find(|piece| piece.sign() == sign);
            match (Spot::new(row, col), piece) {
                (None, _) if sign == Cell::Wall.sign() => {}
                (None, _) => return Err(flaw("the wall, #")),
                (Some(_), None) => return Err(flaw("a space, *, r or @ inside the wall")),
                (Some(spot), Some(piece)) => {
                    if piece == Cell::Player && player.replace(spot).is_some() {
                        return Err((row, col, "a second player, @".to_owned()));
                    }
                    field.put(spot, piece);
                }
            }
        }
    }
    if rows.len() != ROWS {
        return Err((
            rows.len().min(ROWS),
            0,
            format!("the map has {} rows, not {ROWS}", rows.len()),
        ));
    }
    match player {
        None => Err((0, 0, "the map has no player, @".to_owned())),
        Some(_) if field.spots_with(Cell::Robot).is_empty() => {
            Err((0, 0, "the map has no robot, r".to_owned()))
        }
        Some(player) => Ok((field, player)),
    }
}
