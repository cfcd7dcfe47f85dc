//! How good a win of Moonlander is, as a save says it.

use crate::play::saving::save::{Save, Score};

const WITH_HINTS: &str = "with hints";

pub struct Win {
    pub turns: u32,
    pub has_hints: bool,
}

impl Win {
    /// `save` is a game that was won.
    pub fn of(save: &Save) -> Win {
        Win { turns: save.turns as u32, has_hints: save.score.words == WITH_HINTS }
    }

    /// Fewer turns are better, and hints count as half a turn.
    pub fn score(&self) -> Score {
        let half_turns = 2 * i64::from(self.turns) + i64::from(self.has_hints);
        let words = if self.has_hints { WITH_HINTS } else { "" };
        Score { rank: Some(-half_turns), words: words.to_owned() }
    }
}
