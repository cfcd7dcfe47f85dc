//! What is remembered of games. They are kept as recordings, and their worth is found by replaying.

use std::cmp::Reverse;

use super::choice::Title;
use super::games::{robots, rover};
use super::shell::history::Ending;
use super::shell::home::Home;
use super::shell::record::Recording;
use crate::error::{Error, Result};
use crate::moonlander::Outcome;
use crate::moonlander::level::Level;

pub struct Win {
    /// Of the level that it won, which its author may have changed since.
    pub set_up: String,
    pub turns: u32,
    pub has_hints: bool,
}

pub fn unfinished_shelf(kind: &str) -> String {
    format!("unfinished/{kind}")
}

fn best_shelf(title: Title) -> String {
    format!("best/{}", title.word())
}

/// The name of the game that was left last, of any of these kinds.
pub fn last_unfinished(home: &Home, titles: &[Title]) -> Option<(Title, String)> {
    let newest = |&title: &Title| {
        Some((title, home.names(&unfinished_shelf(title.word())).into_iter().next()?))
    };
    titles
        .iter()
        .filter_map(newest)
        .max_by_key(|(_, (_, time))| *time)
        .map(|(title, (name, _))| (title, name))
}

pub fn best_win(home: &Home, name: &str) -> Option<Win> {
    home.load(&best_shelf(Title::Moonlander), name, win)
}

pub fn best_percent(home: &Home, name: &str) -> Option<usize> {
    home.load(&best_shelf(Title::Rover), name, rover::percent_explored)
}

pub fn high_score(home: &Home, first_level: u16) -> Option<robots::Score> {
    home.load(&best_shelf(Title::Robots), &format!("level-{first_level}"), robots::score)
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

pub fn remember(home: &Home, recording: &Recording) {
    let Recording { name: Some(name), has_turns: true, text, kind, ending, .. } = recording else {
        return;
    };
    if let (Some(title), Some(_)) = (Title::parse(kind.as_ref()), ending) {
        if let Some(name) = record_that_it_beats(home, title, name, text.as_bytes()) {
            home.save(&best_shelf(title), &name, text);
        }
    }
    match ending {
        None | Some(Ending::Cleared) => _ = home.save(&unfinished_shelf(kind), name, text),
        Some(_) => home.remove(&unfinished_shelf(kind), name),
    }
}

fn record_that_it_beats(home: &Home, title: Title, name: &str, text: &[u8]) -> Option<String> {
    let (name, is_better) = match title {
        Title::Moonlander => {
            let (new, worth) = (win(text).ok()?, |it: &Win| (Reverse(it.turns), !it.has_hints));
            let old = best_win(home, name).filter(|old| old.set_up == new.set_up);
            (name.to_owned(), old.as_ref().map(worth) < Some(worth(&new)))
        }
        Title::Rover => {
            (name.to_owned(), best_percent(home, name) < rover::percent_explored(text).ok())
        }
        Title::Robots => {
            let new = robots::score(text).ok().filter(|_| name.starts_with("level-"))?;
            let old = high_score(home, new.first_level).map_or(0, |old| old.score);
            (format!("level-{}", new.first_level), old < new.score)
        }
    };
    is_better.then_some(name)
}
