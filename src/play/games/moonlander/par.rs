//! The turns to aim for, and how a win measures up.

use super::job::{Job, solving};
use crate::moonlander::Game;
use crate::solve::Answer;
use crate::text::counted;

const ENDING: &str = "That was the last level. The hold is full of cheese: time to fly home.";

/// What the catalogue knows of a level.
#[derive(Clone, Copy, Default)]
pub struct Billing {
    pub par: Option<u32>,
    pub is_proved: bool,
    pub is_last: bool,
}

pub struct Par {
    billing: Billing,
    /// Only if the billing has no par.
    search: Option<Job<Answer>>,
}

impl Par {
    pub fn new(start: &Game, billing: Billing) -> Par {
        Par { billing, search: billing.par.is_none().then(|| solving(start.clone())) }
    }

    pub fn is_pending(&self) -> bool {
        self.search.as_ref().is_some_and(Job::is_running)
    }

    /// Only once the search is over, so that the figure to aim for never moves.
    fn answer(&self) -> Option<Answer> {
        self.search.as_ref().filter(|search| !search.is_running())?.latest()
    }

    /// What to call it, and its turns.
    fn known(&self) -> Option<(&'static str, usize)> {
        let (turns, is_proved) = match self.answer() {
            Some(answer) => (answer.turns(), answer.is_proved()),
            None => (self.billing.par, self.billing.is_proved),
        };
        Some((if is_proved { "par" } else { "best known" }, turns? as usize))
    }

    /// A name and a value for the panel.
    pub fn figure(&self) -> (String, String) {
        let (name, value) = match self.known() {
            Some((name, turns)) => (name, counted(turns, "turn")),
            None if self.is_pending() => ("par", "working it out".to_owned()),
            None if self.answer().is_some_and(|answer| answer.is_proved()) => {
                ("par", "cannot be won".into())
            }
            None => ("par", "not known".to_owned()),
        };
        (name[..1].to_uppercase() + &name[1..], value)
    }

    /// The line to paste to a friend.
    pub fn boast(&self, level: &str, turns: usize, has_hints: bool) -> String {
        let level =
            level.rsplit(['/', '\\']).next().unwrap_or(level).replace(char::is_control, "?");
        let against = self.known().map_or(String::new(), |(name, par)| {
            format!(", {name} {par}{}", if turns <= par { " *" } else { "" })
        });
        let hints = if has_hints { " (with hints)" } else { "" };
        format!("Moonlander {level}: {}{against}{hints}", counted(turns, "turn"))
    }

    /// For the closing screen of a win.
    pub fn summary(&self, level: &str, turns: usize, has_hints: bool) -> Vec<String> {
        let hints = if has_hints { "with hints" } else { "without hints" };
        let won = format!("Won in {}, {hints}", counted(turns, "turn"));
        let verdict = match self.known() {
            Some((name, par)) if turns > par => format!("{won}: {} over {name}.", turns - par),
            Some((name, par)) if turns < par => format!("* {won}: {} under {name}! *", par - turns),
            Some((name, _)) => format!("* {won}: that meets {name}! *"),
            None => format!("{won}."),
        };
        let mut lines = vec![verdict, self.boast(level, turns, has_hints)];
        lines.extend(self.billing.is_last.then(|| ENDING.to_owned()));
        lines
    }
}
