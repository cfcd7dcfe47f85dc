//! Rover256 on the screen.
//!
//! This file turns keys into commands and draws the panel: start at `RoverView`. `map.rs` draws the
//! ground near the rover and `overview.rs` the whole planet.
//! `script.rs` reads recordings.

mod map;
mod overview;
pub mod script;
#[cfg(test)]
mod tests;

use crate::direction::Direction;
use crate::error::{Result, at};
use crate::names::RoverLevel;
use crate::play::choice::GameId;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, DIM, GREEN, RED, TEXT, YELLOW};
use crate::play::saving::save::Score;
use crate::play::shell::history::{Ending, History, Report};
use crate::play::shell::session::{Response, Session, View};
use crate::play::terminal::keys::Key;
use crate::rover::command::Command;
use crate::rover::game::{Action, FULL_BATTERY, Halt, Outcome, Rover};
use crate::rover::level::Axes;
use crate::rover::planet::{Relief, Tile};

const LEGEND: [&str; 2] = ["2 height  # shade", "/ slope   | cliff"];
const PLAIN_LEGEND: [&str; 2] = ["H you    # shade", "+- cliff /\\ slope"];

pub struct RoverView {
    /// What `START` is given to load this planet, from any folder.
    level: String,
    /// The column and the row of the first tile in view.
    top_left: Point,
    shows_whole_planet: bool,
}

/// The game goes on from the end of `commands`.
pub fn open(level: &RoverLevel, commands: Vec<Command>) -> Result<Session<RoverView>> {
    let planet = level.load(Axes::RowFirst)?;
    let level = match level {
        RoverLevel::File(path) => {
            std::path::absolute(path).map_err(at(path.display()))?.display().to_string()
        }
        named => named.name(),
    };
    let view = RoverView { level, top_left: Point::default(), shows_whole_planet: false };
    Ok(Session::new(view, &planet.name.clone(), Rover::land(planet), commands))
}

impl View for RoverView {
    type Game = Rover;
    type Command = Command;
    const ID: GameId = GameId::Rover;
    const HELP: &str = "\
THE GOAL
Explore every tile of the planet, by driving onto it or by scanning it.
The planet wraps: leave by one edge, and you return by the other.

THE GROUND
Each tile shows its height. You cannot cross a dark cliff. A slope, /,
joins its own height to the one below. Driving into shade, marked #,
costs 1 of your battery, and only sunlight charges it.
Without colour, a tile has the scan's signs instead: + and - are too
high and too low for you now, and / and \\ are slopes that you can take.

KEYS
arrows, wasd   drive one tile
W A S D        drive on until the ground changes or a scan would help
Space          scan the 5 x 5 tiles around you
.              wait in the sun until the battery is full
m              show or hide the map of the whole planet
f              finish here, with what you have explored
u U r l q      undo, redo, restart, leave the planet, quit";

    fn goal(&self, _: &Rover) -> String {
        "Explore every tile. Press Space to scan the tiles around you.".to_owned()
    }

    fn play(rover: &mut Rover, command: Command) -> std::result::Result<Report, String> {
        let before = (rover.at, rover.battery);
        let turn = rover.take_turn(command);
        // A long move that stops part-way is still a turn.
        let has_moved = (rover.at, rover.battery) != before;
        let (message, ending) = match (turn.action, turn.outcome) {
            (Action::Halted(halt), _) if !has_moved => return Err(refusal(halt).to_owned()),
            (Action::Finished, _) => ("You finished early.", Some(Ending::Finished)),
            (_, Some(Outcome::Explored)) => ("You explored 100% of the planet!", Some(Ending::Won)),
            (_, Some(Outcome::Stranded)) => {
                ("Stranded in the shade, with a flat battery.", Some(Ending::Lost))
            }
            (_, Some(Outcome::LastChance)) => {
                ("The battery is flat, with no sun in reach. Space scans one last time.", None)
            }
            (action, None) => (describe(action, rover.tile()), None),
        };
        Ok(Report { message: message.to_owned(), ending })
    }

    fn record(&self, commands: &[Command]) -> (String, String) {
        // A recording always ends with one `FINISH`, so that it prints its result.
        let turns = commands.strip_suffix(&[Command::Finish]).unwrap_or(commands);
        let text = format!("START {}\n{}{}\n", self.level, self.moves(turns), Command::Finish);
        (text, "moonlander rover".to_owned())
    }

    fn level_text(&self, start: &Rover) -> Vec<u8> {
        start.planet.to_string().into()
    }

    fn moves(&self, commands: &[Command]) -> String {
        String::from_iter(commands.iter().map(|command| format!("{command}\n")))
    }

    fn restore(&mut self, _: &Rover, moves: &str) -> Option<Vec<Command>> {
        Some(moves.lines().filter_map(Command::parse).collect())
    }

    fn score(&self, history: &History<Rover, Command>) -> Score {
        let percent = history.now.game.percent_explored();
        Score { rank: Some(percent as i64), words: format!("{percent}%") }
    }

    fn press(&mut self, history: &History<Rover, Command>, key: Key) -> Response<Command> {
        match (key, key.direction()) {
            (_, Some(direction)) => Response::Play(Command::Move(direction, 1)),
            (Key::Char(' '), _) => Response::Play(Command::ScanElevation),
            (Key::Char('.'), _) => Response::Play(Command::Wait(FULL_BATTERY.into())),
            (Key::Char('f'), _) => Response::Play(Command::Finish),
            (Key::Char('m'), _) => {
                self.shows_whole_planet = !self.shows_whole_planet;
                Response::Say("You can drive on either map. m goes back to the other.".to_owned())
            }
            (Key::Char(capital), _) => match Direction::from_key(capital.to_ascii_lowercase()) {
                Some(direction) => Response::Play(Command::Move(
                    direction,
                    history.now.game.steps_until_change(direction),
                )),
                None => Response::Pass,
            },
            _ => Response::Pass,
        }
    }

    fn result(&self, history: &History<Rover, Command>) -> Option<String> {
        let percent = history.now.game.percent_explored();
        (!history.done().is_empty()).then(|| format!("{percent}% explored"))
    }

    fn draw(&mut self, rover: &Rover, canvas: &mut Canvas) -> usize {
        let (rover_row, mut panel) = if self.shows_whole_planet {
            overview::draw(rover, canvas)
        } else {
            map::draw(rover, canvas, &mut self.top_left)
        };
        let charge = f64::from(rover.battery) / f64::from(FULL_BATTERY);
        let colour = if charge < 0.25 { RED } else { GREEN };
        panel.figure(canvas, "Battery", &format!("{}/{FULL_BATTERY}", rover.battery), colour);
        panel.gauge(canvas, charge, colour);
        panel.skip();
        let percent = rover.percent_explored();
        panel.figure(canvas, "Explored", &format!("{percent}%"), CYAN);
        panel.gauge(canvas, percent as f64 / 100.0, CYAN);
        panel.skip();
        let Tile { shaded, lowest, highest } = rover.tile();
        let height =
            if lowest == highest { highest.to_string() } else { format!("{lowest} to {highest}") };
        let width = rover.planet.size.width();
        let rows = rover.planet.size.height();
        panel.figure(canvas, "Height", &height, TEXT);
        let (light, colour) = if shaded { ("shade", DIM) } else { ("sun", YELLOW) };
        panel.figure(canvas, "Light", light, colour);
        panel.figure(canvas, "Row", &format!("{} of {rows}", rover.at / width + 1), TEXT);
        panel.figure(canvas, "Column", &format!("{} of {width}", rover.at % width + 1), TEXT);
        panel.skip();
        if self.shows_whole_planet {
            overview::legend(rover, canvas, &mut panel);
        } else {
            for line in if canvas.is_plain() { PLAIN_LEGEND } else { LEGEND } {
                panel.line(canvas, line, DIM);
            }
        }
        let keys = [
            ("arrows", "drive"),
            ("wasd", "drive"),
            ("WASD", "drive on"),
            ("Space", "scan"),
            (".", "wait, charge"),
            ("m", "map"),
            ("f", "finish"),
        ];
        panel.keys(canvas, &keys);
        rover_row
    }
}

fn describe(action: Action, tile: Tile) -> &'static str {
    match action {
        Action::Drove if tile.shaded => "You drove into shade, which costs 1.",
        Action::Drove => "You drove on in the sun.",
        Action::Waited if tile.shaded => "You waited, but there is no sun here.",
        Action::Waited => "The battery is full.",
        Action::Halted(halt) => refusal(halt),
        Action::Reported => "You checked the battery.",
        _ => "You scanned the tiles around you.",
    }
}

fn refusal(halt: Halt) -> &'static str {
    match halt {
        Halt::Cliff(Relief::CliffUp) => "A cliff rises there. Look for a slope.",
        Halt::Cliff(_) => "The ground drops away there. Look for a slope.",
        Halt::FlatBattery => "The battery is flat, so you cannot drive into shade.",
    }
}
