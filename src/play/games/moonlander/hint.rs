//! The next move from here, or how far to undo.
//!
//! A hint falls back on the *known wins* of the level, which may begin at any position. So a player
//! who follows the hints is never promised a longer win than before, or than the panel shows.

use std::time::Duration;

use super::background::Background;
use super::words;
use crate::level_file::Level;
use crate::levels::MOONLANDER;
use crate::moonlander::{Command, Game, Outcome};
use crate::play::shell::history::History;
use crate::solve::{Answer, after, plainest, solve};
use crate::text::counted;

const TIME_LIMIT: Duration = Duration::from_secs(8);
/// The work to spend on one position, in the solver's units of about a millisecond, so that a slow
/// machine gives the same hint. The present position gets more while no win is found.
const WORK_PER_POSITION: u32 = 1_000;

#[derive(Clone)]
pub struct Hint {
    pub words: String,
    /// The win that the hint begins, unless it says to undo.
    pub win: Option<Vec<Command>>,
}

/// Starts a search for a hint. It ends with `None` if time runs out before anything is known.
pub fn search(
    history: &History<Game, Command>,
    known_wins: Vec<Vec<Command>>,
) -> Background<Option<Hint>> {
    let game = history.now.game.clone();
    let start = history.start().clone();
    let past = history.done().to_vec();
    Background::start(TIME_LIMIT, move |worker| {
        let should_stop = &|| worker.should_stop();
        let known_wins = Vec::from_iter(stored_win(&start).into_iter().chain(known_wins));
        let answer = way_on(&game, &known_wins, should_stop);
        let words = match answer.win.as_deref() {
            Some(win @ &[command, ..]) => {
                let at_most = if answer.is_proved() { "" } else { " or less" };
                format!("Hint: {}. Win in {}{at_most}.", words::command(command), win.len())
            }
            None if answer.is_proved() => way_back(&start, &past, should_stop),
            _ => return None,
        };
        Some(Hint { words, win: answer.win })
    })
}

/// The best win from here. It keeps to a known win unless it finds a shorter or a plainer one.
fn way_on(game: &Game, known_wins: &[Vec<Command>], should_stop: &dyn Fn() -> bool) -> Answer {
    // In a tie, the newest is kept.
    let endings = known_wins.iter().rev().filter_map(|win| shortest_ending(game, win));
    let known = endings.min_by_key(|ending| ending.len()).map(<[Command]>::to_vec);
    let mut work = 0;
    let Answer { win: found, at_least } = solve(game, &mut |so_far| {
        work += 1;
        let has_win = known.is_some() || so_far.win.is_some();
        should_stop() || (has_win && work > WORK_PER_POSITION)
    });
    let shortest = known.into_iter().chain(found).min_by_key(Vec::len);
    Answer { win: shortest.map(|win| plainest(game, win, should_stop)), at_least }
}

/// The stored win of the built-in level that starts like this, if there is one.
fn stored_win(start: &Game) -> Option<Vec<Command>> {
    MOONLANDER.iter().find_map(|built_in| {
        let recording = built_in.text.to_owned() + built_in.solution?;
        let level = Level::read(built_in.name, recording.as_bytes()).ok()?;
        (level.start == *start).then_some(level.commands)
    })
}

/// The shortest ending of `win` that wins from this position.
fn shortest_ending<'a>(game: &Game, win: &'a [Command]) -> Option<&'a [Command]> {
    (0..win.len()).rev().map(|first| &win[first..]).find(|ending| {
        let mut game = game.clone();
        ending.iter().all(|&command| game.take_turn(command).is_ok())
            && game.outcome == Some(Outcome::Won)
    })
}

/// Says how far to undo, when the commands in `past` have left no win. A game that cannot be won
/// stays so, which allows a binary search.
fn way_back(start: &Game, past: &[Command], should_stop: &dyn Fn() -> bool) -> String {
    let mut last_winnable = None;
    let mut untried = 0..past.len();
    while !untried.is_empty() && !should_stop() {
        let middle = (untried.start + untried.end) / 2;
        let mut work = 0;
        let answer = solve(&after(start, &past[..middle]), &mut |so_far| {
            work += 1;
            so_far.win.is_some() || should_stop() || work > WORK_PER_POSITION
        });
        if answer.win.is_some() {
            last_winnable = Some(middle);
            untried.start = middle + 1;
        } else {
            untried.end = middle;
        }
    }
    let how_far = match last_winnable {
        Some(turn) => format!("Undo {}", counted(past.len() - turn, "turn")),
        None => "No earlier win was found either".to_owned(),
    };
    format!("Hint: there is no win from here. {how_far}.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start_of(text: &str) -> Game {
        Level::read("test", text.as_bytes()).unwrap().start
    }

    /// Plays each hint until the game is won, and returns the turns that each one promised.
    fn follow(start: &Game, should_stop: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let mut game = start.clone();
        let mut known_wins = Vec::from_iter(stored_win(start));
        let mut promises = Vec::new();
        while game.outcome != Some(Outcome::Won) {
            let win = way_on(&game, &known_wins, &|| should_stop(promises.len())).win.unwrap();
            game.take_turn(win[0]).unwrap();
            promises.push(win.len());
            known_wins.push(win);
        }
        promises
    }

    #[test]
    fn a_stored_win_meets_par_with_no_time_to_search() {
        for level in MOONLANDER.iter().filter(|level| !level.is_proved) {
            let start = start_of(level.text);
            let known_wins = Vec::from_iter(stored_win(&start));
            let turns = way_on(&start, &known_wins, &|| true).turns();
            assert_eq!(turns, level.par, "{}", level.name);
        }
    }

    /// `cargo bench solve` checks that every other par is found within a hint's work.
    #[test]
    fn hints_meet_par_even_if_only_the_first_has_time_to_search() {
        // On foot, with a hole, with a chain of portals, with both tools, and with a stored win.
        for name in ["two-trips", "trapdoor", "double-hop", "mine-lift", "picnic"] {
            let level = MOONLANDER.iter().find(|level| level.name == name).unwrap();
            let promises = follow(&start_of(level.text), &|turn| turn > 0 || !level.is_proved);
            assert!(promises[0] <= level.par.unwrap() as usize, "{}: {promises:?}", level.name);
            assert!(promises.is_sorted_by(|one, next| next < one), "{}: {promises:?}", level.name);
        }
    }

    #[test]
    fn a_hint_stays_on_the_surface_if_that_is_as_short() {
        let level = MOONLANDER.iter().find(|level| level.name == "both-ways").unwrap();
        let mut game = start_of(level.text);
        let win = way_on(&game, &[], &|| false).win.unwrap();
        assert_eq!(Some(win.len() as u32), level.par);
        for command in win {
            game.take_turn(command).unwrap();
            assert_eq!(game.player.layer(), 0);
        }
    }
}
