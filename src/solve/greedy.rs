//! The plain plan: take the nearest cheese that you can get home from, and dig when there is none.
//! Its wins are seldom the shortest, but it finds them at once, however much cheese is needed.

use super::plan::after;
use super::tracker::{Stopped, Tracker};
use super::walks::Walks;
use crate::direction::Direction;
use crate::moonlander::{Command, Entity, Game, Outcome, Position};

const WORK_TO_START: u64 = 200;
const WORK_PER_WALK: u64 = 12;

/// `None` if there is no way to do what was asked.
type Commands = Option<Vec<Command>>;

#[derive(Clone, Copy, PartialEq)]
enum DigSite {
    /// This saves turns.
    NearPlayer,
    /// The holes make a shaft, which keeps the way home short when the tank is small.
    NearLander,
}

/// Offers its wins to the tracker.
pub fn play(game: &Game, tracker: &mut Tracker) -> Result<(), Stopped> {
    for site in [DigSite::NearPlayer, DigSite::NearLander] {
        if let Some(win) = find_win(game.clone(), site, tracker)? {
            tracker.offer(win);
        }
    }
    Ok(())
}

/// This ends, as each round takes a cheese, digs into one more layer or goes home to win.
fn find_win(mut game: Game, site: DigSite, tracker: &mut Tracker) -> Result<Commands, Stopped> {
    let mut win = Vec::new();
    while game.outcome.is_none() {
        let commands = if game.supplies.held + game.supplies.delivered >= game.target {
            go_home(&game, tracker)?
        } else if let Some(commands) = fetch_cheese(&game, tracker)? {
            Some(commands)
        } else {
            dig(&game, site, tracker)?
        };
        let Some(commands) = commands else { return Ok(None) };
        for command in commands {
            // The game refuses the rest of a walk that has won on the way.
            if game.take_turn(command).is_ok() {
                win.push(command);
            }
        }
    }
    Ok((game.outcome == Some(Outcome::Won)).then_some(win))
}

fn go_home(game: &Game, tracker: &mut Tracker) -> Result<Commands, Stopped> {
    let lander = game.board.lander();
    next_walk_to(&mut Walks::new(game), |tile| tile.is_beside(lander), tracker)
}

fn fetch_cheese(game: &Game, tracker: &mut Tracker) -> Result<Commands, Stopped> {
    let mut walks = Walks::new(game);
    let is_cheese = |tile| game.board.at(tile) == Entity::Cheese;
    while let Some(walk) = next_walk_to(&mut walks, is_cheese, tracker)? {
        if is_safe(game, &walk, tracker)? {
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

/// Walks to a layer that has no hole down yet, and digs one.
fn dig(game: &Game, site: DigSite, tracker: &mut Tracker) -> Result<Commands, Stopped> {
    if game.digs_left() == 0 {
        return Ok(None);
    }
    let mut game = game.clone();
    let mut commands = Vec::new();
    if site == DigSite::NearLander && !game.player.is_beside(game.board.lander()) {
        commands = go_home(&game, tracker)?.unwrap_or_default();
        game = after(&game, &commands);
    }
    let has_hole =
        |tile: Position| tile.whole_layer().any(|other| game.board.at(other) == Entity::HoleDown);
    let mut walks = Walks::new(&game);
    let mut next_walk = Some(Vec::new());
    while let Some(walk) = next_walk {
        for direction in Direction::ALL {
            let attempt = [&walk[..], &[Command::Dig(Some(direction))]].concat();
            let dug = after(&game, &attempt);
            if dug.holes > game.holes && !has_hole(dug.player) && is_safe(&dug, &[], tracker)? {
                return Ok(Some([commands, attempt].concat()));
            }
        }
        next_walk = next_walk_to(&mut walks, |tile| !has_hole(tile), tracker)?;
    }
    Ok(None)
}

/// Whether the player has won after these commands, or can still walk home.
fn is_safe(game: &Game, commands: &[Command], tracker: &mut Tracker) -> Result<bool, Stopped> {
    let game = after(game, commands);
    match game.outcome {
        Some(outcome) => Ok(outcome == Outcome::Won),
        None => Ok(go_home(&game, tracker)?.is_some()),
    }
}

/// Like `Walks::next_to`, but it counts its work, so that it can be stopped.
fn next_walk_to(
    walks: &mut Walks,
    is_goal: impl Fn(Position) -> bool,
    tracker: &mut Tracker,
) -> Result<Commands, Stopped> {
    tracker.spend(WORK_TO_START)?;
    while let Some(walk) = walks.next() {
        tracker.spend(WORK_PER_WALK)?;
        if is_goal(walk.end) {
            return Ok(Some(walks.commands(walk)));
        }
    }
    Ok(None)
}
