//! Robots on the screen.
//!
//! This file turns keys into commands: start at `RobotsView`. `picture.rs` draws the game, and
//! `script.rs` reads and writes recordings.

mod picture;
pub mod script;
#[cfg(test)]
mod tests;

use crate::error::{Result, at};
use crate::play::choice::GameId;
use crate::play::draw::canvas::Canvas;
use crate::play::saving::save::Score;
use crate::play::shell::history::{Ending, History, Report};
use crate::play::shell::session::{Response, Session, View};
use crate::play::terminal::keys::Key;
use crate::robots::game::{Command, Game, Outcome};
use crate::robots::{map, protocol};
use crate::text::{counted, shell_word};
use script::{Advance, FirstField, GameOptions};

pub struct RobotsView {
    options: GameOptions,
    /// A dangerous command that waits for `y`.
    warned_of: Option<Command>,
}

/// The game goes on from the end of `keys`.
pub fn open(mut options: GameOptions, keys: &str) -> Result<Session<RobotsView>> {
    let game = match &mut options.start {
        FirstField::Level(level) => Game::at_level(*level, options.seed),
        FirstField::Map(path) => {
            let game = map::load(path, options.seed)?;
            // So that its recording can be replayed from any folder.
            *path = std::path::absolute(&path).map_err(at(path.display()))?;
            game
        }
    };
    let advances = script::replay(&game, keys);
    let name = format!("seed {}", game.seed);
    Ok(Session::new(RobotsView { options, warned_of: None }, &name, game, advances))
}

/// A numbered level is its number, so that games with any seed compete for one high score.
pub fn level_text(level: u16) -> Vec<u8> {
    format!("{level}\n").into()
}

impl View for RobotsView {
    type Game = Game;
    type Command = Advance;
    const ID: GameId = GameId::Robots;
    const NEXT_LEVEL: Option<Advance> = Some(Advance::NextLevel);
    const HELP: &str = "\
THE GOAL
The robots chase you, and you have no weapon. After each of your turns,
each robot takes one step towards you. One that reaches you kills you.

A robot that steps on a stone is destroyed. Two that meet are both
destroyed, and leave a stone. Each scores 10. Destroy them all to reach
the next level, which has one more.

A robot could reach you on any dotted cell, so ending your turn on one
needs a y to confirm. A teleport goes anywhere, safe or not.

KEYS
arrows, wasd   move
. or Space     wait
z              wait for as long as it is safe
t              teleport
u U r l q      undo, redo, restart the level, leave it, quit";

    fn goal(&self, _: &Game) -> String {
        "Lure the robots into stones and each other. Keep off the dotted cells.".to_owned()
    }

    fn play(game: &mut Game, advance: Advance) -> std::result::Result<Report, String> {
        let Advance::Turn(command) = advance else {
            game.next_level();
            let message = format!("Level {}. Your move.", game.level);
            return Ok(Report { message, ending: None });
        };
        let turn = game.take_turn(command).map_err(|_| "That way is blocked.")?;
        let message = match (turn.outcome, turn.destroyed) {
            (Some(Outcome::Killed), _) => format!("Killed by a robot on level {}.", game.level),
            (Some(Outcome::Cleared), _) => format!("Level {} cleared!", game.level),
            (Some(Outcome::Won), _) => "That was the last level. You won!".to_owned(),
            (None, 0) => "The robots close in.".to_owned(),
            (None, count) => format!("Crash! {} destroyed.", counted(count, "robot")),
        };
        let ending = turn.outcome.map(|outcome| match outcome {
            Outcome::Killed => Ending::Lost,
            Outcome::Cleared => Ending::Cleared,
            Outcome::Won => Ending::Won,
        });
        Ok(Report { message, ending })
    }

    fn record(&self, advances: &[Advance]) -> (String, String) {
        let text =
            script::write(advances, &self.options.to_text(|path| path.display().to_string()));
        (text, format!("moonlander robots {}", self.options.to_text(|path| shell_word(path))))
    }

    fn level_text(&self, start: &Game) -> Vec<u8> {
        if let FirstField::Level(level) = self.options.start {
            return level_text(level);
        }
        let mut map = String::new();
        for cells in start.field.rows() {
            map.extend(cells.iter().map(|cell| cell.character()));
            map.push('\n');
        }
        map.into()
    }

    fn moves(&self, advances: &[Advance]) -> String {
        script::write(advances, &self.options.seed.to_string())
    }

    fn restore(&mut self, start: &Game, moves: &str) -> Option<Vec<Advance>> {
        script::read_moves(moves).ok().map(|(_, keys)| script::replay(start, keys))
    }

    fn score(&self, history: &History<Game, Advance>) -> Score {
        let Game { level, score, .. } = history.now.game;
        let rank = (score > 0).then_some(score as i64);
        Score { rank, words: format!("{score}, to level {level}") }
    }

    fn press(&mut self, history: &History<Game, Advance>, key: Key) -> Response<Advance> {
        let game = &history.now.game;
        let command = match key {
            Key::Char('y') => match self.warned_of {
                Some(command) => return Response::Play(Advance::Turn(command)),
                None => return Response::Say("There is nothing to confirm.".to_owned()),
            },
            Key::Char('z') => {
                self.warned_of = None;
                return wait_while_safe(game);
            }
            Key::Char(' ') => Some(Command::Wait),
            Key::Char(character) => protocol::command(character),
            _ => key.direction().map(Command::Move),
        };
        // After a stray key the warning is still on the screen, so `y` must still answer it.
        let Some(command) = command else { return Response::Pass };
        self.warned_of = game.is_risky(command).then_some(command);
        if self.warned_of.is_some() {
            return Response::Warn("A robot could reach you there! Press y if you mean it.".into());
        }
        Response::Play(Advance::Turn(command))
    }

    fn turn_changed(&mut self) {
        self.warned_of = None;
    }

    fn caption(&self, game: &Game) -> String {
        format!("level {}  robots {}  score {}", game.level, game.robots, game.score)
    }

    fn result(&self, history: &History<Game, Advance>) -> Option<String> {
        Some(format!("score {} on level {}", history.now.game.score, history.now.game.level))
    }

    fn draw(&mut self, game: &Game, canvas: &mut Canvas) -> usize {
        picture::draw(canvas, game)
    }
}

fn wait_while_safe(game: &Game) -> Response<Advance> {
    match game.safe_waits() {
        0 => Response::Warn("It is not safe to wait: a robot is next to you.".to_owned()),
        turns => Response::PlayAll(vec![Advance::Turn(Command::Wait); turns]),
    }
}
