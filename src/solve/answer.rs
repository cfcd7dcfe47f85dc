//! What the solver knows about a game: its best win so far, and a lower bound on every win.

use crate::moonlander::Command;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The shortest win that was found. It has been played through the real rules.
    pub win: Option<Vec<Command>>,
    /// No win takes fewer turns. `None` if there is no win at all.
    pub at_least: Option<u32>,
}

impl Answer {
    pub fn turns(&self) -> Option<u32> {
        self.win.as_ref().map(|win| win.len() as u32)
    }

    /// Whether it is proved that there is no win in this many turns or fewer.
    pub fn rules_out(&self, turns: u32) -> bool {
        self.at_least.is_none_or(|least| least > turns)
    }

    /// Whether the win is known to be the shortest, or the game is known to have no win.
    pub fn is_proved(&self) -> bool {
        self.turns() == self.at_least
    }
}
