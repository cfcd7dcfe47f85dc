//! Turns keys into Moonlander's commands.

use std::mem;

use super::board::Grid;
use super::{panel, words};
use crate::direction::Direction;
use crate::moonlander::command::Command;
use crate::moonlander::game::{Game, Outcome};
use crate::moonlander::level::Level;
use crate::moonlander::position::Position;
use crate::moonlander::turn::Refusal;
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::YELLOW;
use crate::play::draw::layout::Keys;
use crate::play::shell::history::{Ending, History, Report};
use crate::play::shell::screen::Opened;
use crate::play::shell::session::{Response, Session, View};
use crate::play::shell::shared_keys::SharedKey;
use crate::play::terminal::keys::Key;
/// How far the board is pushed aside in each frame of a quake, last first.
const SHAKE: [usize; 7] = [0, 1, 0, 1, 2, 0, 2];

#[derive(Clone, Copy, Default)]
enum Mode {
    #[default]
    Walking,
    /// At the layer of this tile.
    Looking(Position),
    Digging,
    Opening,
    /// The side for the near portal, and the cursor for the far one.
    Aiming(Direction, Position),
}

pub struct MoonView {
    set_up: String,
    mode: Mode,
    shakes_left: usize,
    grid: Option<Grid>,
}

/// A level, or a recorded game, which resumes at its end.
pub fn open(name: &str, Level { set_up, start, commands }: Level) -> Session<MoonView> {
    let view = MoonView { set_up, mode: Mode::Walking, shakes_left: 0, grid: None };
    Session::new(view, name, start, commands)
}

pub fn open_draft(text: String) -> Opened {
    let mut session = open("your level", Level::read("your level", text.as_bytes())?);
    session.came_from = "editor";
    Ok(Box::new(session))
}

impl MoonView {
    fn shown(&self, game: &Game) -> Position {
        match self.mode {
            Mode::Looking(tile) | Mode::Aiming(_, tile) => tile,
            _ => game.player,
        }
    }

    fn clicked(&self, key: Key, shown: Position) -> Option<Position> {
        let Key::Click(point) = key else { return None };
        self.grid?.tile_at(point, shown)
    }

    fn enter(&mut self, mode: Mode, message: &str) -> Response<Command> {
        self.mode = mode;
        Response::Say(message.to_owned())
    }

    fn walk(&mut self, game: &Game, key: Key, shown: Position) -> Response<Command> {
        match (key, other_layer(shown, key)) {
            (_, Some(tile)) if tile == game.player => {
                self.enter(Mode::Walking, "This is your own layer.")
            }
            (_, Some(tile)) => self.enter(
                Mode::Looking(tile),
                &format!("Looking at {}. Esc goes back.", words::depth(tile)),
            ),
            (Key::Escape, _) => self.enter(Mode::Walking, Self::GOAL),
            (Key::Sign('h'), _) => self.enter(Mode::Digging, "Dig on which side of you?"),
            (Key::Sign('t'), _) if game.pairs_left() == 0 => {
                Response::Warn(words::refusal(Refusal::PortalLimit))
            }
            (Key::Sign('t'), _) => {
                self.enter(Mode::Opening, "Open the first portal on which side of you?")
            }
            (Key::Sign('j'), _) => Response::Play(Command::Jump),
            (Key::Sign('m'), _) => {
                self.shakes_left = SHAKE.len() - 1;
                Response::Play(Command::Quake)
            }
            _ => Response::Pass,
        }
    }

    fn aim(
        &mut self,
        game: &Game,
        key: Key,
        way: Direction,
        cursor: Position,
    ) -> Response<Command> {
        let clicked = self.clicked(key, cursor);
        let moved = key.direction().map(|step| cursor.step(step).unwrap_or(cursor));
        let is_chosen = clicked.is_some() || key.confirms() || key == Key::Sign('t');
        let cursor = match clicked.or(moved).or(other_layer(cursor, key)) {
            Some(tile) => tile,
            None if is_chosen || matches!(key, Key::Click(_)) => cursor,
            None => return self.walk(game, key, game.player),
        };
        let command = Command::Portal(Some(way), cursor.address());
        match game.precondition(command) {
            Ok(_) if is_chosen => return Response::Play(command),
            Ok(_) => {}
            Err(refusal) => {
                self.mode = Mode::Aiming(way, cursor);
                return Response::Warn(words::refusal(refusal));
            }
        }
        let place =
            format!("row {}, column {} of {}", cursor.row(), cursor.col(), words::depth(cursor));
        self.enter(Mode::Aiming(way, cursor), &format!("Enter opens its partner at {place}."))
    }

    fn draw_marks(&self, game: &Game, grid: Grid, canvas: &mut Canvas) {
        for way in Direction::ALL {
            let is_valid = match self.mode {
                Mode::Digging => game.precondition(Command::Dig(Some(way))).is_ok(),
                Mode::Opening => game.empty_neighbour(Some(way)).is_ok(),
                _ => false,
            };
            if let (true, Some(tile)) = (is_valid, game.player.step(way)) {
                grid.mark_valid(canvas, tile);
            }
        }
        if let Mode::Aiming(way, cursor) = self.mode {
            for tile in cursor.whole_layer() {
                match game.precondition(Command::Portal(Some(way), tile.address())) {
                    Ok(_) => grid.mark_valid(canvas, tile),
                    Err(Refusal::FarTileIsNearTile) => grid.label(canvas, tile, "O", YELLOW),
                    Err(_) => {}
                }
            }
            grid.mark_cursor(canvas, cursor);
        }
    }

    fn keys(&self) -> Keys<'static> {
        match self.mode {
            Mode::Walking | Mode::Looking(_) => &[
                ("arrows wasd", "move"),
                ("h", "dig a hole"),
                ("j", "jump"),
                ("t", "open portals"),
                ("m", "moonquake"),
                ("< >", "look up, down"),
            ],
            Mode::Digging | Mode::Opening => {
                &[("arrows wasd", "pick a side (+)"), ("Esc", "cancel")]
            }
            Mode::Aiming(..) => &[
                ("arrows wasd", "aim at a tile (+)"),
                ("< >", "layer up, down"),
                ("Enter, click", "open"),
                ("Esc", "cancel"),
            ],
        }
    }
}

/// The same tile one layer up or down, if the key asks for that. At either end it stays.
fn other_layer(tile: Position, key: Key) -> Option<Position> {
    match key {
        Key::Sign('<' | ',') | Key::PageUp => tile.above().or(Some(tile)),
        Key::Sign('>' | '.') | Key::PageDown => tile.below().or(Some(tile)),
        _ => None,
    }
}

impl View for MoonView {
    type Game = Game;
    type Command = Command;
    const NAME: &str = "MOONLANDER";
    const KIND: &str = "moonlander";
    const GOAL: &str = "Bring cheese to the marked tiles around the lander. They refill your tank.";
    const HELP: &str = words::HELP;

    fn play(game: &mut Game, command: Command) -> Result<Report, String> {
        let turn = game.take_turn(command).map_err(words::refusal)?;
        let ending = |outcome| if outcome == Outcome::Won { Ending::Won } else { Ending::Lost };
        Ok(Report { message: words::turn(turn, game), ending: turn.outcome.map(ending) })
    }

    fn record(&self, commands: &[Command]) -> (String, String) {
        let mut text = self.set_up.clone();
        for command in commands {
            text += &format!("{command}\n");
        }
        (text, "moonlander".to_owned())
    }

    fn press(&mut self, history: &History<Game, Command>, key: Key) -> Response<Command> {
        let game = &history.game;
        self.shakes_left = if key == Key::Tick { self.shakes_left.saturating_sub(1) } else { 0 };
        if matches!(key, Key::Tick | Key::Drag(_)) || SharedKey::of(key) == Some(SharedKey::Help) {
            return Response::Pass;
        }
        let shown = self.shown(game);
        let clicked = self.clicked(key, shown);
        let leads_to_click =
            |&way: &Direction| clicked.is_some() && game.player.step(way) == clicked;
        let way = key.direction().or(Direction::ALL.into_iter().find(leads_to_click));
        match (mem::take(&mut self.mode), way) {
            (Mode::Aiming(way, cursor), _) => self.aim(game, key, way, cursor),
            (Mode::Digging, Some(way)) => Response::Play(Command::Dig(Some(way))),
            (Mode::Opening, Some(way)) => match game.empty_neighbour(Some(way)) {
                Ok(near) => self.enter(
                    Mode::Aiming(way, near),
                    "Now aim its partner: any tile marked +, on any layer.",
                ),
                Err(refusal) => Response::Warn(words::refusal(refusal)),
            },
            (_, Some(way)) => Response::Play(Command::Move(way)),
            (Mode::Walking, None) => self.walk(game, key, shown),
            (_, None) => match self.walk(game, key, shown) {
                // A stray key must not leave a question on the screen that is no longer being asked.
                Response::Pass if SharedKey::of(key).is_none() => {
                    Response::Say(Self::GOAL.to_owned())
                }
                response => response,
            },
        }
    }

    fn draw(&mut self, game: &Game, canvas: &mut Canvas) -> usize {
        let (grid, mut panel) = Grid::arrange(canvas, SHAKE[self.shakes_left]);
        self.grid = Some(grid);
        grid.draw(canvas, game, self.shown(game));
        self.draw_marks(game, grid, canvas);
        panel::draw(canvas, &mut panel, game, self.shown(game));
        panel.keys(canvas, self.keys());
        grid.corner_of(game.player).y
    }

    fn is_animating(&self) -> bool {
        self.shakes_left > 0
    }
}
