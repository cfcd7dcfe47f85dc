//! Reads a map: a text file with a field drawn in it, just as the game prints one.

use std::path::Path;

use super::field::{COLUMNS, Cell, Field, ROWS, Spot};
use super::game::Game;
use crate::error::{Error, Result};
use crate::levels::Kind;
use crate::text::{quote, read_file, to_string};

const MOST_MAP_BYTES: usize = 64 * 1024;
const PIECES: [Cell; 4] = [Cell::Free, Cell::Stone, Cell::Robot, Cell::Player];

pub fn load(path: &Path, seed: u64) -> Result<Game> {
    read(path, seed).map_err(Kind::Map.or_redirect(path))
}

fn read(path: &Path, seed: u64) -> Result<Game> {
    let text = to_string(read_file(path, MOST_MAP_BYTES)?);
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    let empty_lines_before = lines.iter().take_while(|line| line.is_empty()).count();
    // The row and the column count from 0.
    let mistake = |row: usize, col: usize, cause: &str| {
        let line = empty_lines_before + row + 1;
        Error::at(format!("{}, line {line}, column {}", path.display(), col + 1), cause)
    };
    let rows = &lines[empty_lines_before..];
    let mut field = Field::empty();
    let mut player = None;
    for (row, line) in rows.iter().enumerate().take(ROWS) {
        let width = line.chars().count();
        if width != COLUMNS {
            // A tab looks like several spaces, so it is the likeliest cause.
            let col = line.find('\t').unwrap_or(width.min(COLUMNS));
            return Err(mistake(row, col, &format!("the row has {width} columns, not {COLUMNS}")));
        }
        for (col, character) in line.chars().enumerate() {
            let unexpected = |expected: &str| {
                let found = quote(character.to_string());
                mistake(row, col, &format!("expected {expected}, but found {found}"))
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
            if piece == Cell::Player && player.replace(spot).is_some() {
                return Err(mistake(row, col, "a second player, @"));
            }
            field.put(spot, piece);
        }
    }
    if rows.len() != ROWS {
        let cause = format!("the map has {} rows, not {ROWS}", rows.len());
        return Err(mistake(rows.len().min(ROWS), 0, &cause));
    }
    let player = player.ok_or_else(|| mistake(0, 0, "the map has no player, @"))?;
    if field.spots_with(Cell::Robot).is_empty() {
        return Err(mistake(0, 0, "the map has no robot, r"));
    }
    Ok(Game::on_map(field, player, seed))
}
