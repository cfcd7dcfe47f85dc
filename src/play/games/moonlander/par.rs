//! The turns to aim for, and how a win measures up.

use super::job::{Job, start_solving};
use crate::levels::Level;
use crate::moonlander::{Command, Game};
use crate::solve::Answer;
use crate::text::counted;

struct KnownPar {
    /// "par" if no shorter win exists, and otherwise "best known".
    name: &'static str,
    turns: usize,
}

/// A line of the panel.
pub struct ParLine {
    pub name: String,
    pub value: String,
}

pub struct Par {
    /// A built-in level, whose par is known in advance.
    built_in: Option<&'static Level>,
    /// Runs only for a level whose par is not known in advance.
    search: Option<Job<Answer>>,
}

impl Par {
    pub fn new(start: &Game, built_in: Option<&'static Level>) -> Par {
        Par { built_in, search: built_in.is_none().then(|| start_solving(start.clone())) }
    }

    pub fn is_pending(&self) -> bool {
        self.search.as_ref().is_some_and(Job::is_running)
    }

    /// Only once the search is over, so that the figure to aim for never moves.
    fn answer(&self) -> Option<Answer> {
        self.search.as_ref().filter(|search| !search.is_running())?.latest()
    }

    /// The best win that its search has found so far.
    pub fn win(&self) -> Option<Vec<Command>> {
        self.search.as_ref()?.latest()?.win
    }

    fn known(&self) -> Option<KnownPar> {
        let (turns, is_proved) = match self.answer() {
            Some(answer) => (answer.turns(), answer.is_proved()),
            None => (self.built_in?.par, self.built_in?.is_proved),
        };
        let name = if is_proved { "par" } else { "best known" };
        Some(KnownPar { name, turns: turns? as usize })
    }

    pub fn panel_line(&self) -> ParLine {
        let (name, value) = match self.known() {
            Some(KnownPar { name, turns }) => (name, counted(turns, "turn")),
            None if self.is_pending() => ("par", "working it out".to_owned()),
            None if self.answer().is_some_and(|answer| answer.is_proved()) => {
                ("par", "cannot be won".into())
            }
            None => ("par", "not known".to_owned()),
        };
        ParLine { name: name[..1].to_uppercase() + &name[1..], value }
    }

    /// The line to paste to a friend.
    pub fn share_line(&self, level: &str, turns: usize, has_hints: bool) -> String {
        let level =
            level.rsplit(['/', '\\']).next().unwrap_or(level).replace(char::is_control, "?");
        let against = self.known().map_or(String::new(), |KnownPar { name, turns: par }| {
            format!(", {name} {par}{}", if turns <= par { " *" } else { "" })
        });
        let hints = if has_hints { " (with hints)" } else { "" };
        format!("Moonlander {level}: {}{against}{hints}", counted(turns, "turn"))
    }

    /// For the closing screen of a win.
    pub fn verdict(&self, turns: usize, has_hints: bool) -> String {
        let hints = if has_hints { ", with hints" } else { "" };
        let won = format!("Won in {}{hints}", counted(turns, "turn"));
        match self.known() {
            Some(par) if turns > par.turns => {
                format!("{won}: {} over {}.", turns - par.turns, par.name)
            }
            Some(par) if turns < par.turns => {
                format!("* {won}: {} under {}! *", par.turns - turns, par.name)
            }
            Some(KnownPar { name, .. }) => format!("* {won}: that meets {name}! *"),
            None => format!("{won}."),
        }
    }
}
