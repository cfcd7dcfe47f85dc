//! The grammar of the input: what follows each prompt and each command letter.

use super::scanner::{Scan, Scanner};
use crate::direction::Direction;
use crate::moonlander::command::Command;
use crate::moonlander::position::Address;
use crate::moonlander::setup::Placement;

/// A placement or a command, as it was read. `Unknown` holds a byte that begins neither.
pub enum Entry<T> {
    Known(T),
    Unknown(u8),
    Quit,
}

pub fn surface_tile(scanner: &mut Scanner) -> Scan<Address> {
    Ok(Address::surface(scanner.whole_number("the row")?, scanner.whole_number("the column")?))
}

pub fn target(scanner: &mut Scanner) -> Scan<i32> {
    scanner.whole_number("the target")
}

pub fn capacity(scanner: &mut Scanner) -> Scan<f64> {
    scanner.number("the tank capacity")
}

pub fn placement(scanner: &mut Scanner, letter: u8) -> Scan<Entry<Placement>> {
    Ok(match letter {
        b'c' => Entry::Known(Placement::Cheese(surface_tile(scanner)?)),
        b'r' => Entry::Known(Placement::Rock(surface_tile(scanner)?)),
        b'R' => Entry::Known(Placement::LargeRock(surface_tile(scanner)?, surface_tile(scanner)?)),
        b'q' => Entry::Quit,
        _ => Entry::Unknown(letter),
    })
}

pub fn command(scanner: &mut Scanner, letter: u8) -> Scan<Entry<Command>> {
    if let Some(direction) = Direction::from_key(letter.into()) {
        return Ok(Entry::Known(Command::Move(direction)));
    }
    Ok(match letter {
        b'm' => Entry::Known(Command::Quake),
        b'h' => Entry::Known(Command::Dig(direction(scanner)?)),
        b'j' => Entry::Known(Command::Jump),
        b't' => Entry::Known(Command::Portal(direction(scanner)?, any_tile(scanner)?)),
        b'q' => Entry::Quit,
        _ => Entry::Unknown(letter),
    })
}

fn direction(scanner: &mut Scanner) -> Scan<Option<Direction>> {
    Ok(Direction::from_key(scanner.byte("the direction (w, a, s or d)")?.into()))
}

fn any_tile(scanner: &mut Scanner) -> Scan<Address> {
    let layer = scanner.whole_number("the layer")?;
    Ok(Address { layer, ..surface_tile(scanner)? })
}
