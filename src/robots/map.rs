//! Reads a map: a text file with a field drawn in it, just as the game prints one.

use std::path::Path;

use super::field::{COLUMNS, Cell, Field, ROWS, Spot};
use super::game::Game;
use crate::error::{Error, Result};
use crate::levels::Kind;
use crate::text::{quote, read_file, to_string};

const MOST_MAP_BYTES: usize = 64 * 1024;
const PIECES: [Cell; 4] = [Cell::Free, Cell::Stone, Cell::Robot, Cell::Player];

/// What is wrong with a drawing, and where. The row and the column count from 0.
struct Mistake {
    row: usize,
    col: usize,
    cause: String,
}

pub fn load(path: &Path, seed: u64) -> Result<Game> {
    read(path, seed).map_err(Kind::Map.or_redirect(path))
}

fn read(path: &Path, seed: u64) -> Result<Game> {
    let text = to_string(read_file(path, MOST_MAP_BYTES)?);
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    let empty_lines_before = lines.iter().take_while(|line| line.is_empty()).count();
    match parse(&lines[empty_lines_before..]) {
        Ok((field, player)) => Ok(Game::on_map(field, player, seed)),
        Err(Mistake { row, col, cause }) => {
            let place = format!(
                "{}, line {}, column {}",
                path.display(),
                empty_lines_before + row + 1,
                col + 1
            );
            Err(Error::at(place, cause))
        }
    }
}

/// Returns the field, and where the player is on it.
fn parse(rows: &[&str]) -> std::result::Result<(Field, Spot), Mistake> {
    let mut field = Field::empty();
    let mut player = None;
    for (row, line) in rows.iter().enumerate().take(ROWS) {
        check_width(row, line)?;
        for (col, character) in line.chars().enumerate() {
            let unexpected = |expected: &str| {
                let found = quote(character.to_string());
                Mistake { row, col, cause: format!("expected {expected}, but found {found}") }
            };
            let Some(spot) = Spot::new(row, col) else {
                if character != Cell::Wall.character() {
                    return Err(unexpected("the wall, #"));
                }
                continue;
            };
            let Some(piece) = PIECES.into_iter().find(|piece| piece.character() == character)
            else {
                return Err(unexpected("a space, *, r or @ inside the wall"));
            };
            if piece == Cell::Player {
                if player.is_some() {
                    return Err(Mistake { row, col, cause: "a second player, @".to_owned() });
                }
                player = Some(spot);
            }
            field.put(spot, piece);
        }
    }
    if rows.len() != ROWS {
        let cause = format!("the map has {} rows, not {ROWS}", rows.len());
        return Err(Mistake { row: rows.len().min(ROWS), col: 0, cause });
    }
    let Some(player) = player else {
        return Err(Mistake { row: 0, col: 0, cause: "the map has no player, @".to_owned() });
    };
    if field.spots_with(Cell::Robot).is_empty() {
        return Err(Mistake { row: 0, col: 0, cause: "the map has no robot, r".to_owned() });
    }
    Ok((field, player))
}

fn check_width(row: usize, line: &str) -> std::result::Result<(), Mistake> {
    let width = line.chars().count();
    if width == COLUMNS {
        return Ok(());
    }
    // A tab looks like several spaces, so it is the likeliest cause.
    let col = line.find('\t').unwrap_or(width.min(COLUMNS));
    Err(Mistake { row, col, cause: format!("the row has {width} columns, not {COLUMNS}") })
}
