//! Saves unfinished games and best results. Each is saved as a recording, and its turns or its
//! score are found by replaying it.

use super::choice::GameId;
use super::games::{robots, rover};
use super::shell::history::Ending;
use super::shell::home::Home;
use super::shell::record::Recording;
use crate::error::{Error, Result};
use crate::moonlander::Outcome;
use crate::moonlander::level::Level;

pub struct Win {
    /// The level as it was when it was won. Its author may have changed it since.
    pub set_up: String,
    pub turns: u32,
    pub has_hints: bool,
}

impl Win {
    /// Fewer turns are better. With the same turns, a win without hints is better.
    fn beats(&self, other: &Win) -> bool {
        if self.turns == other.turns {
            !self.has_hints && other.has_hints
        } else {
            self.turns < other.turns
        }
    }
}

pub fn unfinished_folder(kind: &str) -> String {
    format!("unfinished/{kind}")
}

fn best_folder(game: GameId) -> String {
    format!("best/{}", game.word())
}

/// The name of the game that was left last, of any of these kinds.
pub fn last_unfinished(home: &Home, games: &[GameId]) -> Option<(GameId, String)> {
    let mut candidates = Vec::new();
    for &game in games {
        if let Some(newest) = home.names(&unfinished_folder(game.word())).into_iter().next() {
            candidates.push((game, newest));
        }
    }
    let (game, file) = candidates.into_iter().max_by_key(|(_, file)| file.modified)?;
    Some((game, file.name))
}

pub fn best_win(home: &Home, name: &str) -> Option<Win> {
    home.load(&best_folder(GameId::Moonlander), name, win)
}

pub fn best_percent(home: &Home, name: &str) -> Option<usize> {
    home.load(&best_folder(GameId::Rover), name, rover::percent_explored)
}

pub fn high_score(home: &Home, first_level: u16) -> Option<robots::Score> {
    home.load(&best_folder(GameId::Robots), &format!("level-{first_level}"), robots::score)
}

fn win(text: &[u8]) -> Result<Win> {
    let level = Level::read("a win", text)?;
    let mut game = level.start.clone();
    let turns = level.commands.iter().filter(|&&command| game.take_turn(command).is_ok()).count();
    match game.outcome {
        Some(Outcome::Won) => {
            Ok(Win { set_up: level.set_up, turns: turns as u32, has_hints: level.has_hints })
        }
        _ => Err(Error::at("a win", "it does not win")),
    }
}

/// Saves a game that can go on, removes one that is over, and keeps any new best result.
pub fn remember(home: &Home, recording: &Recording) {
    let Recording { name: Some(name), has_turns: true, text, kind, ending, .. } = recording else {
        return;
    };
    if let (Some(game), Some(_)) = (GameId::parse(kind.as_ref()), ending) {
        if let Some(name) = new_best_name(home, game, name, text.as_bytes()) {
            home.save(&best_folder(game), &name, text);
        }
    }
    match ending {
        None | Some(Ending::Cleared) => _ = home.save(&unfinished_folder(kind), name, text),
        Some(_) => home.remove(&unfinished_folder(kind), name),
    }
}

/// If this game is a new best result, gives the name to save it under.
fn new_best_name(home: &Home, game: GameId, name: &str, text: &[u8]) -> Option<String> {
    match game {
        GameId::Moonlander => {
            let new = win(text).ok()?;
            let old = best_win(home, name).filter(|old| old.set_up == new.set_up);
            old.is_none_or(|old| new.beats(&old)).then(|| name.to_owned())
        }
        GameId::Rover => {
            let old = best_percent(home, name);
            let new = rover::percent_explored(text).ok()?;
            old.is_none_or(|old| new > old).then(|| name.to_owned())
        }
        GameId::Robots => {
            // A game from a file, such as a hand-drawn map, sets no high score.
            if !name.starts_with("level-") {
                return None;
            }
            let new = robots::score(text).ok()?;
            let old = high_score(home, new.first_level).map_or(0, |old| old.score);
            (new.score > old).then(|| format!("level-{}", new.first_level))
        }
    }
}
