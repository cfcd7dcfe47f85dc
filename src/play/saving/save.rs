//! One saved game: what its file holds, and which saves of a level are worth keeping.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::{Error, Result};
use crate::text::{escape, quote};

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

impl FromStr for Status {
    type Err = ();

    fn from_str(word: &str) -> std::result::Result<Status, ()> {
        Status::ALL.into_iter().find(|status| status.word() == word).ok_or(())
    }
}

impl Save {
    /// Whether the player left it in the middle.
    pub fn is_unfinished(&self) -> bool {
        self.status == Status::Playing || self.undone > 0
    }

    pub fn parse(text: &str) -> Result<Save> {
        let (header, moves) = text.split_once("\n\n").unwrap_or((text, ""));
        let save = Save {
            game: field(header, "game")?,
            name: field(header, "level")?,
            time: field(header, "time")?,
            turns: field(header, "turns")?,
            undone: field(header, "undone")?,
            status: field(header, "status")?,
            score: Score { rank: field(header, "rank").ok(), words: field(header, "score")? },
            moves: moves.to_owned(),
        };
        if save.undone > save.turns {
            return Err(Error::at("undone", "it is more than the turns"));
        }
        Ok(save)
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

fn field<T: FromStr>(header: &str, key: &str) -> Result<T> {
    let value = header.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
    let value = value.ok_or_else(|| Error::at(key, "the line is missing"))?.trim();
    value.parse().map_err(|_| Error::at(key, format!("{} is not allowed", quote(value))))
}

pub fn nanoseconds(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos()
}

/// Of two equal results, the earlier is the best.
pub fn best<'a>(saves: impl IntoIterator<Item = &'a Save>) -> Option<&'a Save> {
    let results = saves.into_iter().filter(|save| save.score.rank.is_some());
    results.max_by_key(|save| (save.score.rank, Reverse(save.time)))
}

/// Which of one level's saves to keep: every unfinished game, the latest game, the best result,
/// and the longest run that ended without a win.
pub fn worth_keeping<'a>(saves: &[&'a Save]) -> Vec<&'a Save> {
    let all = || saves.iter().copied();
    let latest = all().max_by_key(|save| save.time);
    let not_won = all().filter(|save| !save.is_unfinished() && save.status != Status::Won);
    let longest = not_won.max_by_key(|save| (save.turns, save.time));
    all()
        .filter(|save| save.is_unfinished())
        .chain(latest)
        .chain(best(all()))
        .chain(longest)
        .collect()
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
    fn the_unfinished_latest_best_and_longest_are_kept() {
        let saves = [
            save(0, 1, Status::Playing, None),
            save(1, 2, Status::Playing, None),
            save(2, 50, Status::Restarted, None),
            save(3, 40, Status::Lost, None),
            save(4, 9, Status::Won, Some(-9)),
            save(5, 9, Status::Won, Some(-9)),
            save(6, 90, Status::Won, Some(-90)),
            save(7, 3, Status::Finished, None),
        ];
        let kept = worth_keeping(&Vec::from_iter(&saves));
        let mut times = Vec::from_iter(kept.iter().map(|save| save.time));
        times.sort();
        assert_eq!(times, [0, 1, 2, 4, 7]);
    }
}
