//! Turns keys into Moonlander's commands.

use std::mem;

use super::background::Background;
use super::board::Grid;
use super::campaign::{self, Place};
use super::hint::{self, Hint};
use super::mode::{self, Mode};
use super::par::Par;
use super::{panel, words};
use crate::direction::Direction;
use crate::level_file::{self, Level};
use crate::moonlander::turn::Refusal;
use crate::moonlander::{Command, Game, Outcome, Position};
use crate::play::choice::GameId;
use crate::play::draw::canvas::Canvas;
use crate::play::saving::save::{Score, WITH_HINTS};
use crate::play::shell::history::{Ending, History, Report};
use crate::play::shell::session::{Response, Session, View};
use crate::play::terminal::keys::Key;
use crate::solve::Walks;

pub struct MoonView {
    set_up: String,
    /// What the level teaches. Only a built-in level has a lesson.
    lesson: &'static str,
    par: Par,
    /// The search for a hint, and then what it found. Both are for the present position.
    hint_search: Option<Background<Option<Hint>>>,
    hint: Option<Hint>,
    /// The wins that earlier hints began, the oldest first.
    hinted_wins: Vec<Vec<Command>>,
    has_hints: bool,
    mode: Mode,
    grid: Option<Grid>,
}

/// A level, or a recorded game, which resumes at its end.
pub fn open(name: &str, level: Level, place: Option<Place>) -> Session<MoonView> {
    let Level { set_up, start, commands, has_hints, .. } = level;
    let mode = match place {
        Some(place) if place.opens_chapter() && commands.is_empty() => {
            Mode::Introducing(place.chapter)
        }
        _ => Mode::Walking,
    };
    let view = MoonView {
        set_up,
        lesson: place.map_or("", |place| place.level.about),
        par: place.map_or_else(|| Par::search(start.clone()), |place| Par::BuiltIn(place.level)),
        hint_search: None,
        hint: None,
        hinted_wins: Vec::new(),
        has_hints,
        mode,
        grid: None,
    };
    Session::new(view, name, start, commands)
}

impl MoonView {
    /// A tile of the layer that is on the screen, which need not be the player's.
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

    /// Handles the keys that are not directions: looking at other layers, and the tools.
    fn walk(&mut self, game: &Game, key: Key, shown: Position) -> Response<Command> {
        match (key, other_layer(shown, key)) {
            (_, Some(tile)) => {
                let message = format!("Looking at {}. Esc goes to your layer.", words::depth(tile));
                self.enter(Mode::Looking(tile), &message)
            }
            (Key::Escape, _) => self.enter(Mode::Walking, &self.goal(game)),
            (Key::Char('h'), _) if game.digs_left() == 0 => {
                Response::Warn(words::refusal(Refusal::DigLimit, game))
            }
            (Key::Char('h'), _) => self.enter(Mode::Digging, "Dig on which side of you?"),
            (Key::Char('t'), _) if game.pairs_left() == 0 => {
                Response::Warn(words::refusal(Refusal::PortalLimit, game))
            }
            (Key::Char('t'), _) => {
                self.enter(Mode::Opening, "Open the first portal on which side of you?")
            }
            (Key::Char('j'), _) => Response::Play(Command::Jump),
            (Key::Char('m'), _) => Response::Play(Command::Quake),
            _ => Response::Pass,
        }
    }

    /// Handles a key while the far portal is being placed. The near one is at `direction`.
    fn aim(
        &mut self,
        game: &Game,
        key: Key,
        direction: Direction,
        cursor: Position,
    ) -> Response<Command> {
        let clicked = self.clicked(key, cursor);
        let moved = key.direction().map(|step| cursor.step(step).unwrap_or(cursor));
        let is_chosen = clicked.is_some() || key.confirms() || key == Key::Char('t');
        let cursor = match clicked.or(moved).or(other_layer(cursor, key)) {
            Some(tile) => tile,
            None if is_chosen || matches!(key, Key::Click(_)) => cursor,
            None => return self.walk(game, key, game.player),
        };
        let command = Command::Portal(Some(direction), cursor.address());
        self.mode = Mode::Aiming(direction, cursor);
        match game.precondition(command) {
            Ok(_) if is_chosen => Response::Play(command),
            Ok(_) => Response::Say(words::way_out(mode::step_through(game, direction, cursor))),
            Err(refusal) => Response::Warn(words::refusal(refusal, game)),
        }
    }

    fn ask_for_hint(&mut self, history: &History<Game, Command>) -> Response<Command> {
        if let Some(hint) = &self.hint {
            return Response::Say(hint.words.clone());
        }
        let known_wins = self.par.win().into_iter().chain(self.hinted_wins.clone()).collect();
        self.hint_search.get_or_insert_with(|| hint::search(history, known_wins));
        Response::Say("Looking for a hint...".to_owned())
    }
}

/// Takes a shortest route that the player survives.
fn walk_to(game: &Game, clicked: Option<Position>) -> Response<Command> {
    if clicked == Some(game.player) {
        return Response::Say("You are standing there.".to_owned());
    }
    match Walks::new(game).next_to(|end| Some(end) == clicked) {
        Some(route) => Response::PlayAll(route),
        None => {
            Response::Warn("You cannot walk there: it is blocked, or too far for your air.".into())
        }
    }
}

/// The same tile one layer up or down, if the key asks for that. At either end it stays.
fn other_layer(tile: Position, key: Key) -> Option<Position> {
    match key {
        Key::Char('<' | ',') | Key::PageUp | Key::WheelUp => tile.above().or(Some(tile)),
        Key::Char('>' | '.') | Key::PageDown | Key::WheelDown => tile.below().or(Some(tile)),
        _ => None,
    }
}

impl View for MoonView {
    type Game = Game;
    type Command = Command;
    const ID: GameId = GameId::Moonlander;
    const HELP: &str = words::HELP;

    fn goal(&self, game: &Game) -> String {
        format!(
            "Bring {} cheese to the marked tiles by the lander. They refill your tank.",
            game.target
        )
    }

    fn caption(&self, _: &Game) -> String {
        self.lesson.to_owned()
    }

    fn play(game: &mut Game, command: Command) -> Result<Report, String> {
        let turn = game.take_turn(command).map_err(|refusal| words::refusal(refusal, game))?;
        let ending = |outcome| if outcome == Outcome::Won { Ending::Won } else { Ending::Lost };
        Ok(Report { message: words::turn(turn, game), ending: turn.outcome.map(ending) })
    }

    fn record(&self, commands: &[Command]) -> (String, String) {
        (self.moves(commands), "moonlander".to_owned())
    }

    fn level_text(&self, _: &Game) -> Vec<u8> {
        self.set_up.clone().into()
    }

    fn moves(&self, commands: &[Command]) -> String {
        level_file::recording_text(&self.set_up, self.has_hints, commands)
    }

    /// Only a win counts. Fewer turns are better. The rank is in half turns, as released saves have it.
    fn score(&self, history: &History<Game, Command>) -> Score {
        if history.now.report.ending != Some(Ending::Won) {
            return Score::default();
        }
        let half_turns = 2 * history.done().len() as i64 + i64::from(self.has_hints);
        let words = if self.has_hints { WITH_HINTS } else { "" };
        Score { rank: Some(-half_turns), words: words.to_owned() }
    }

    fn restore(&mut self, _: &Game, moves: &str) -> Option<Vec<Command>> {
        let level = Level::read("", moves.as_bytes()).ok()?;
        self.has_hints |= level.has_hints;
        Some(level.commands)
    }

    fn press(&mut self, history: &History<Game, Command>, key: Key) -> Response<Command> {
        let game = &history.now.game;
        let shown = self.shown(game);
        let clicked = self.clicked(key, shown);
        let leads_to_click =
            |&direction: &Direction| clicked.is_some() && game.player.step(direction) == clicked;
        let direction = key.direction().or(Direction::ALL.into_iter().find(leads_to_click));
        let mode = mem::take(&mut self.mode);
        let response = match (mode, direction) {
            _ if key == Key::Char('i') => self.ask_for_hint(history),
            (Mode::Aiming(direction, cursor), _) => self.aim(game, key, direction, cursor),
            (Mode::Digging, Some(direction)) => Response::Play(Command::Dig(Some(direction))),
            (Mode::Opening, Some(direction)) => match game.empty_neighbour(Some(direction)) {
                Ok(near) => self.enter(
                    Mode::Aiming(direction, near),
                    "Now aim its partner: any tile marked +, on any layer.",
                ),
                Err(refusal) => Response::Warn(words::refusal(refusal, game)),
            },
            (_, Some(direction)) => Response::Play(Command::Move(direction)),
            (_, None) if mode.is_on_foot() && clicked.is_some() => walk_to(game, clicked),
            (Mode::Introducing(_), None) if key.confirms() => Response::Say(self.goal(game)),
            (_, None) => self.walk(game, key, shown),
        };
        // A stray key leaves the question on the screen, so it must still be open.
        if matches!(response, Response::Pass) {
            self.mode = mode;
        }
        response
    }

    fn draw(&mut self, game: &Game, canvas: &mut Canvas) -> usize {
        let (grid, mut panel) = Grid::arrange(canvas);
        self.grid = Some(grid);
        let shown = self.shown(game);
        grid.draw(canvas, game, shown);
        let mut keys = self.mode.keys(game.ration);
        if game.outcome.is_none() && self.mode.is_on_foot() {
            let shaded = mode::out_of_reach(game, shown);
            for &tile in &shaded {
                grid.shade(canvas, game, tile);
            }
            if !shaded.is_empty() {
                keys.insert(0, (":::", "out of reach"));
            }
        }
        self.mode.draw_marks(game, grid, canvas);
        if let Some(&hint) = self.hint.as_ref().and_then(|hint| hint.win.as_ref()?.first()) {
            mode::draw_hint(game, hint, shown, grid, canvas);
        }
        match self.mode {
            Mode::Introducing(chapter) => campaign::introduce(canvas, &mut panel, chapter),
            _ => panel::draw(canvas, &mut panel, game, shown, &self.par),
        }
        panel.keys(canvas, &keys);
        grid.corner_of(game.player).y
    }

    fn turn_changed(&mut self) {
        self.mode = Mode::Walking;
        self.hint_search = None;
        self.hint = None;
    }

    fn wants_ticks(&self) -> bool {
        self.par.is_pending() || self.hint_search.is_some()
    }

    fn tick(&mut self) -> Option<String> {
        self.hint = self.hint_search.take_if(|search| !search.is_running())?.latest().flatten();
        let Some(hint) = &self.hint else {
            return Some("No hint: no win was found in time, but there may be one.".to_owned());
        };
        self.hinted_wins.extend(hint.win.clone());
        self.has_hints = true;
        Some(hint.words.clone())
    }

    fn result(&self, history: &History<Game, Command>) -> Option<String> {
        let hints = if self.has_hints { " (with hints)" } else { "" };
        let is_won = history.now.report.ending == Some(Ending::Won);
        is_won.then(|| self.par.measure(history.done().len()) + hints)
    }
}
