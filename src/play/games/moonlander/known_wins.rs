//! The wins of a level that have been seen so far. Hints fall back on them, so that a player who
//! follows the hints is never promised a longer win than before, or than the panel shows.

use crate::level_file::Level;
use crate::levels::MOONLANDER;
use crate::moonlander::{Command, Game, Outcome};

/// Each win may begin at any position.
#[derive(Clone, Default)]
pub struct KnownWins {
    wins: Vec<Vec<Command>>,
}

impl KnownWins {
    pub fn add(&mut self, win: Option<Vec<Command>>) {
        let Some(win) = win else { return };
        if !self.wins.iter().any(|known| known.ends_with(&win)) {
            self.wins.push(win);
        }
    }

    /// Adds the stored win of the built-in level that starts like this, if there is one.
    pub fn add_stored(&mut self, start: &Game) {
        for built_in in MOONLANDER {
            let Some(solution) = built_in.solution else { continue };
            let recording = built_in.text.to_owned() + solution;
            let level = Level::read(built_in.name, recording.as_bytes()).ok();
            self.add(level.filter(|level| level.start == *start).map(|level| level.commands));
        }
    }

    /// The shortest ending of a known win that wins from this position. In a tie, the newest.
    pub fn shortest_from(&self, game: &Game) -> Option<Vec<Command>> {
        let endings = self.wins.iter().rev().filter_map(|win| shortest_ending(game, win));
        endings.min_by_key(|ending| ending.len()).map(<[Command]>::to_vec)
    }
}

fn shortest_ending<'a>(game: &Game, win: &'a [Command]) -> Option<&'a [Command]> {
    (0..win.len()).rev().map(|first| &win[first..]).find(|ending| wins(game, ending))
}

fn wins(game: &Game, commands: &[Command]) -> bool {
    let mut game = game.clone();
    commands.iter().all(|&command| game.take_turn(command).is_ok())
        && game.outcome == Some(Outcome::Won)
}
