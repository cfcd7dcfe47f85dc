//! Rover256 on the screen.

mod map;

use crate::error::{Result, at};
use crate::levels::Source;
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{CYAN, DIM, GREEN, RED, TEXT, YELLOW};
use crate::play::shell::history::{Ending, History, Report};
use crate::play::shell::session::{Response, Session, View};
use crate::play::terminal::keys::Key;
use crate::rover::command::Command;
use crate::rover::game::{Action, FULL_BATTERY, Halt, Outcome, Rover};
use crate::rover::level::Axes;
use crate::rover::planet::{Relief, Tile};
use crate::rover::protocol;
use map::Camera;

const LEGEND: [&str; 2] = ["2 height  # shade", "/ slope   | cliff"];
const PLAIN_LEGEND: [&str; 2] = ["H you    # shade", "+- cliff /\\ slope"];

pub struct RoverView {
    /// What `START` is given to load this planet, from any folder.
    level: String,
    camera: Camera,
}

pub fn open(source: &Source) -> Result<Session<RoverView>> {
    let planet = protocol::load(source, Axes::RowFirst)?;
    let level = match source {
        Source::File(path) => std::path::absolute(path).map_err(at(path.display()))?,
        Source::BuiltIn(level) => level.name.into(),
    };
    let view = RoverView { level: level.display().to_string(), camera: Camera::default() };
    Ok(Session::new(view, &planet.name.clone(), Rover::land(planet), Vec::new()))
}

impl View for RoverView {
    type Game = Rover;
    type Command = Command;
    const NAME: &str = "ROVER256";
    const KIND: &str = "rover";
    const GOAL: &str = "Explore every tile. Press Space to scan the tiles around you.";
    const HELP: &str = "\
THE GOAL
Explore every tile of the planet, by driving onto it or by scanning it.
The planet wraps: leave by one edge, and you return by the other.

THE GROUND
Each tile shows its height. You cannot cross a dark cliff. A slope, /,
joins its own height to the one below. Driving into shade, marked #,
costs 1 of your battery. Only sunlight charges it, so do not let it run
flat deep in the shade.
Without colour, a tile has the scan's signs instead: + and - are too
high and too low for you now, and / and \\ are slopes that you can take.

KEYS
arrows, wasd   drive one tile
Space          scan the 5 x 5 tiles around you
.              wait in the sun until the battery is full";
    const LEAVE: &str = "leave the planet";

    fn play(rover: &mut Rover, command: Command) -> std::result::Result<Report, String> {
        let turn = rover.take_turn(command);
        let (message, ending) = match (turn.action, turn.outcome) {
            (Action::Halted(halt), _) => return Err(refusal(halt)),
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
        let mut text = format!("START {}\n", self.level);
        for command in commands.iter().chain([&Command::Finish]) {
            text += &format!("{command}\n");
        }
        (text, "moonlander rover".to_owned())
    }

    fn press(&mut self, _: &History<Rover, Command>, key: Key) -> Response<Command> {
        match (key, key.direction()) {
            (_, Some(direction)) => Response::Play(Command::Move(direction, 1)),
            (Key::Sign(' '), _) => Response::Play(Command::ScanElevation),
            (Key::Sign('.'), _) => Response::Play(Command::Wait(FULL_BATTERY.into())),
            _ => Response::Pass,
        }
    }

    fn draw(&mut self, rover: &Rover, canvas: &mut Canvas) -> usize {
        let (drawn_at, mut panel) = self.camera.draw(rover, canvas);
        let charge = f64::from(rover.battery) / f64::from(FULL_BATTERY);
        let colour = if charge < 0.25 { RED } else { GREEN };
        panel.figure(canvas, "Battery", &format!("{}/{FULL_BATTERY}", rover.battery), colour);
        panel.gauge(canvas, &[(charge, colour, "#")]);
        panel.skip();
        let percent = rover.percent_explored();
        panel.figure(canvas, "Explored", &format!("{percent}%"), CYAN);
        panel.gauge(canvas, &[(percent as f64 / 100.0, CYAN, "#")]);
        panel.skip();
        let Tile { shaded, lowest, highest } = rover.tile();
        let height =
            if lowest == highest { highest.to_string() } else { format!("{lowest} to {highest}") };
        let (width, rows) = (rover.planet.size.width(), rover.planet.size.height());
        panel.figure(canvas, "Height", &height, TEXT);
        let (light, ink) = if shaded { ("shade", DIM) } else { ("sun", YELLOW) };
        panel.figure(canvas, "Light", light, ink);
        panel.figure(canvas, "Row", &format!("{} of {rows}", rover.at / width + 1), TEXT);
        panel.figure(canvas, "Column", &format!("{} of {width}", rover.at % width + 1), TEXT);
        panel.skip();
        for line in if canvas.is_plain() { PLAIN_LEGEND } else { LEGEND } {
            panel.line(canvas, line, DIM);
        }
        let keys =
            [("arrows", "drive"), ("wasd", "drive"), ("Space", "scan"), (".", "wait, charge")];
        panel.keys(canvas, &keys);
        drawn_at.y
    }
}

fn describe(action: Action, tile: Tile) -> &'static str {
    match action {
        Action::Drove if tile.shaded => "You drove into shade, which costs 1.",
        Action::Drove => "You drove on in the sun.",
        Action::Waited if tile.shaded => "You waited, but there is no sun here.",
        Action::Waited => "The battery is full.",
        _ => "You scanned the tiles around you.",
    }
}

fn refusal(halt: Halt) -> String {
    match halt {
        Halt::Cliff(Relief::CliffUp) => "A cliff rises there. Look for a slope.",
        Halt::Cliff(_) => "The ground drops away there. Look for a slope.",
        Halt::FlatBattery => "The battery is flat, so you cannot drive into shade.",
    }
    .to_owned()
}
