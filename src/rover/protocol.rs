//! The conversation on stdin and stdout: the menu, then a game.

use super::command::Command;
use super::game::{Action, FULL_BATTERY, Rover, Scan};
use super::planet::{Planet, Tile};
use crate::console::Console;
use crate::error::Result;

const HELP: &str = "START <level file> - Starts the game with a provided file.\n\
                    QUIT - Quits the game\n\
                    HELP - Shows this message";

// Our reminders for a person who is typing. They are not part of the game's output.
const MENU_REMINDER: &str = "type START vesta, START FILE, HELP or QUIT, with these capitals";
const GAME_REMINDER: &str = "type SCAN shade, SCAN elevation, MOVE DIR N, WAIT N, STATS or \
                             FINISH. DIR is N, E, S or W, as in MOVE E 3";

/// Loads the planet that `START` names. Gives `None` if there is no such planet.
type Loader<'a> = &'a dyn Fn(&str) -> Option<Result<Planet>>;

pub fn play(load: Loader) -> Result<()> {
    let mut console = Console::on_stdin();
    console.set_reminder(MENU_REMINDER);
    console.remind();
    while let Some(line) = console.next_line()? {
        match line.split_once(char::is_whitespace).unwrap_or((&line, "")) {
            ("HELP", "") => reply(&mut console, HELP)?,
            ("QUIT", "") => break,
            ("START", file) => start(&mut console, file.trim_start(), load)?,
            _ => refuse(&mut console, "No menu item")?,
        }
    }
    console.flush()
}

fn start(console: &mut Console, name: &str, load: Loader) -> Result<()> {
    // Reading the file may block.
    console.flush()?;
    let Some(loaded) = load(name) else {
        return refuse(console, "Level file could not be found");
    };
    match loaded {
        Ok(planet) => {
            console.set_reminder(GAME_REMINDER);
            explore(console, Rover::land(planet))?;
            console.set_reminder(MENU_REMINDER);
            Ok(())
        }
        Err(error) => {
            reply(console, "Unable to load level file")?;
            console.warn(&error)
        }
    }
}

fn explore(console: &mut Console, mut rover: Rover) -> Result<()> {
    while let Some(line) = console.next_line()? {
        let Some(command) = Command::parse(&line) else {
            refuse(console, "Cannot perform this command")?;
            continue;
        };
        let action = rover.take_turn(command).action;
        let percent = rover.percent_explored();
        let text = match action {
            Action::ScannedShade(scan) => draw(scan, shade),
            Action::ScannedElevation(scan) => draw(scan, elevation),
            // The protocol does not say why a rover stopped.
            Action::Drove | Action::Halted(_) | Action::Waited => continue,
            Action::Reported => {
                format!("Explored: {percent}%\nBattery: {}/{FULL_BATTERY}", rover.battery)
            }
            Action::Finished => {
                let name = &rover.planet.name;
                return reply(console, &format!("You explored {percent}% of {name}"));
            }
        };
        reply(console, &text)?;
    }
    Ok(())
}

fn draw(scan: Scan, character: fn(Tile, Tile) -> char) -> String {
    let centre = scan.len() / 2;
    let mut rows = scan.map(|row| row.map(|tile| character(tile, scan[centre][centre])));
    rows[centre][centre] = 'H';
    rows.map(|row| format!("|{}|", row.map(String::from).join("|"))).join("\n")
}

fn shade(tile: Tile, _rover: Tile) -> char {
    if tile.shaded { '#' } else { ' ' }
}

fn elevation(tile: Tile, rover: Tile) -> char {
    tile.seen_from(rover).character()
}

fn reply(console: &mut Console, text: &str) -> Result<()> {
    console.print(format!("\n{text}\n\n"))
}

/// The reply to a line that the game cannot use.
fn refuse(console: &mut Console, text: &str) -> Result<()> {
    console.remind();
    reply(console, text)
}
