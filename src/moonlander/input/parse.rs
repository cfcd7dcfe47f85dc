//! The grammar of the input: what follows each prompt and each command letter.

use std::io::Write;

use super::scanner::{Scan, Scanner};
use crate::direction::Direction;
use crate::moonlander::command::Command;
use crate::moonlander::position::Address;
use crate::moonlander::setup::Placement;

/// What a command's first byte and its arguments come to.
pub enum Entry<T> {
    Known(T),
    Unknown(u8),
    Quit,
}

pub fn surface_tile<W: Write>(scanner: &mut Scanner<W>) -> Scan<Address> {
    Ok(Address::surface(scanner.whole_number("the row")?, scanner.whole_number("the column")?))
}

pub fn target<W: Write>(scanner: &mut Scanner<W>) -> Scan<i32> {
    scanner.whole_number("the target")
}

pub fn capacity<W: Write>(scanner: &mut Scanner<W>) -> Scan<f64> {
    scanner.number("the tank capacity")
}

pub fn placement<W: Write>(scanner: &mut Scanner<W>, letter: u8) -> Scan<Entry<Placement>> {
    Ok(match letter {
        b'c' => Entry::Known(Placement::Cheese(surface_tile(scanner)?)),
        b'r' => Entry::Known(Placement::Rock(surface_tile(scanner)?)),
        b'R' => Entry::Known(Placement::LargeRock(surface_tile(scanner)?, surface_tile(scanner)?)),
        b'q' => Entry::Quit,
        _ => Entry::Unknown(letter),
    })
}

pub fn command<W: Write>(scanner: &mut Scanner<W>, letter: u8) -> Scan<Entry<Command>> {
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

fn direction<W: Write>(scanner: &mut Scanner<W>) -> Scan<Option<Direction>> {
    Ok(Direction::from_key(scanner.byte()?.into()))
}

fn any_tile<W: Write>(scanner: &mut Scanner<W>) -> Scan<Address> {
    let layer = scanner.whole_number("the layer")?;
    Ok(Address { layer, ..surface_tile(scanner)? })
}
