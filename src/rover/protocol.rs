//! The conversation on stdin and stdout: the menu, then a game.

use std::ffi::OsStr;
use std::io::{self, Stdout};

use super::command::Command;
use super::game::{Action, FULL_BATTERY, Rover, Scan};
use super::level::{self, Axes};
use super::planet::{Planet, Tile};
use crate::console::Console;
use crate::error::Result;
use crate::levels::{self, Kind, Source};
use crate::text::Reader;

const HELP: &str = "START <level file> - Starts the game with a provided file.\n\
                    QUIT - Quits the game\n\
                    HELP - Shows this message";

pub fn play(axes: Axes) -> Result<()> {
    let mut console = Console::new(Reader::stdin(), io::stdout());
    while let Some(line) = console.next_line()? {
        match line.split_once(char::is_whitespace).unwrap_or((&line, "")) {
            ("HELP", "") => reply(&mut console, HELP)?,
            ("QUIT", "") => break,
            ("START", file) => start(&mut console, file.trim_start(), axes)?,
            _ => reply(&mut console, "No menu item")?,
        }
    }
    console.flush()
}

pub fn load(source: &Source, axes: Axes) -> Result<Planet> {
    match source {
        Source::File(path) => {
            level::read(Reader::open(path)?, axes).map_err(Kind::Planet.or_redirect(path))
        }
        // `--column-first` is for other people's levels.
        Source::BuiltIn(level) => {
            level::read(Reader::from_bytes(level.name, level.text), Axes::RowFirst)
        }
    }
}

fn start(console: &mut Console<Stdout>, name: &str, axes: Axes) -> Result<()> {
    let Ok(source) = levels::find(levels::ROVER, OsStr::new(name)) else {
        return reply(console, "Level file could not be found");
    };
    // Reading the file may block.
    console.flush()?;
    match load(&source, axes) {
        Ok(planet) => explore(console, Rover::land(planet)),
        Err(error) => {
            reply(console, "Unable to load level file")?;
            console.warn(&error)
        }
    }
}

fn explore(console: &mut Console<Stdout>, mut rover: Rover) -> Result<()> {
    while let Some(line) = console.next_line()? {
        let action = Command::parse(&line).map(|command| rover.take_turn(command).action);
        let (percent, battery) = (rover.percent_explored(), rover.battery);
        let text = match action {
            Some(Action::ScannedShade(scan)) => draw(scan, shade),
            Some(Action::ScannedElevation(scan)) => draw(scan, elevation),
            // The protocol does not say why a rover stopped.
            Some(Action::Drove | Action::Halted(_) | Action::Waited) => continue,
            Some(Action::Reported) => {
                format!("Explored: {percent}%\nBattery: {battery}/{FULL_BATTERY}")
            }
            Some(Action::Finished) => {
                let name = &rover.planet.name;
                return reply(console, &format!("You explored {percent}% of {name}"));
            }
            None => "Cannot perform this command".to_owned(),
        };
        reply(console, &text)?;
    }
    Ok(())
}

fn draw(scan: Scan, sign: fn(Tile, Tile) -> char) -> String {
    let centre = scan.len() / 2;
    let mut signs = scan.map(|row| row.map(|tile| sign(tile, scan[centre][centre])));
    signs[centre][centre] = 'H';
    signs.map(|row| format!("|{}|", row.map(String::from).join("|"))).join("\n")
}

fn shade(tile: Tile, _rover: Tile) -> char {
    if tile.shaded { '#' } else { ' ' }
}

fn elevation(tile: Tile, rover: Tile) -> char {
    tile.seen_from(rover).sign()
}

fn reply(console: &mut Console<Stdout>, text: &str) -> Result<()> {
    console.print(format!("\n{text}\n\n"))
}
