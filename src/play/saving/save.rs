//! One saved game: what its file holds, and which of a level's saves is the best.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::text::escape;

/// The `words` of a win for which the player asked for a hint.
pub const WITH_HINTS: &str = "with hints";

/// A run is all the turns of a game, the undone ones too. This says how it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Playing,
    /// The player went back, and played other turns.
    Restarted,
    Won,
    Lost,
    Finished,
}

/// How good a run is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// Higher is better. `None` if the run does not count as a result.
    pub rank: Option<i64>,
    /// For the lists, such as `14%`.
    pub words: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub game: String,
    /// What the player calls the level. Only its contents say which level it is.
    pub name: String,
    /// In nanoseconds since 1970.
    pub time: u128,
    /// The length of the run.
    pub turns: usize,
    /// How many of those turns are undone.
    pub undone: usize,
    pub status: Status,
    pub score: Score,
    /// The whole run, in the game's own notation.
    pub moves: String,
}

impl Status {
    const ALL: [Status; 5] =
        [Status::Playing, Status::Restarted, Status::Won, Status::Lost, Status::Finished];

    pub fn word(self) -> &'static str {
        match self {
            Status::Playing => "playing",
            Status::Restarted => "restarted",
            Status::Won => "won",
            Status::Lost => "lost",
            Status::Finished => "finished",
        }
    }
}

impl Save {
    /// Whether the player left it in the middle.
    pub fn is_unfinished(&self) -> bool {
        self.status == Status::Playing || self.undone > 0
    }

    /// `None` if the text is damaged.
    pub fn parse(text: &str) -> Option<Save> {
        let (header, moves) = text.split_once("\n\n").unwrap_or((text, ""));
        let lines = header.lines().filter_map(|line| line.split_once(':'));
        let field = |key| Some(lines.clone().find(|&(name, _)| name == key)?.1.trim());
        let rank = field("rank").and_then(|rank| rank.parse().ok());
        let save = Save {
            game: field("game")?.to_owned(),
            name: field("level")?.to_owned(),
            time: field("time")?.parse().ok()?,
            turns: field("turns")?.parse().ok()?,
            undone: field("undone")?.parse().ok()?,
            status: Status::ALL
                .into_iter()
                .find(|status| field("status") == Some(status.word()))?,
            score: Score { rank, words: field("score")?.to_owned() },
            moves: moves.to_owned(),
        };
        (save.undone <= save.turns).then_some(save)
    }
}

impl Display for Save {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "game: {}", self.game)?;
        writeln!(out, "level: {}", escape(&self.name))?;
        writeln!(out, "time: {}", self.time)?;
        writeln!(out, "turns: {}", self.turns)?;
        writeln!(out, "undone: {}", self.undone)?;
        writeln!(out, "status: {}", self.status.word())?;
        writeln!(out, "score: {}", self.score.words)?;
        if let Some(rank) = self.score.rank {
            writeln!(out, "rank: {rank}")?;
        }
        write!(out, "\n{}", self.moves)
    }
}

pub fn nanoseconds(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos()
}

/// Any win without hints is better than one with them. Of two equal results, the earlier is better.
pub fn best<'a>(saves: impl IntoIterator<Item = &'a Save>) -> Option<&'a Save> {
    let results = saves.into_iter().filter(|save| save.score.rank.is_some());
    results.max_by_key(|save| (save.score.words != WITH_HINTS, save.score.rank, Reverse(save.time)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(time: u128, turns: usize, status: Status, rank: Option<i64>) -> Save {
        let score = Score { rank, words: String::new() };
        let (game, name, moves) = ("rover".into(), "a: b".into(), "w\n\nturns: 9\n".into());
        Save { game, name, time, turns, undone: 0, status, score, moves }
    }

    #[test]
    fn a_save_is_read_back_as_it_was() {
        for status in Status::ALL {
            let save = save(7, 3, status, Some(-6));
            assert_eq!(Save::parse(&save.to_string()).unwrap(), save);
        }
    }

    #[test]
    fn a_win_with_hints_is_the_best_only_if_there_is_no_other() {
        let mut hinted = save(0, 4, Status::Won, Some(-9));
        hinted.score.words = WITH_HINTS.to_owned();
        let [slow, quick, again] = [(1, 90), (2, 9), (3, 9)]
            .map(|(time, turns)| save(time, turns, Status::Won, Some(-2 * turns as i64)));
        let lost = save(4, 2, Status::Lost, None);
        assert_eq!(best([&lost, &hinted]), Some(&hinted));
        assert_eq!(best([&hinted, &slow]), Some(&slow));
        assert_eq!(best([&hinted, &slow, &quick, &again]), Some(&quick));
    }
}
