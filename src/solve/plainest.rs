//! Among equally short wins, looks for the one that is easiest to follow: first the one that uses
//! the fewest layers, then the fewest pairs of portals, and then the fewest holes.
//!
//! The search itself has no preference. Without this, the hints for a third of the built-in levels would
//! send the player to a layer, or use a tool, that saves no turn.

use super::map::Map;
use super::plan::after;
use super::solve_within;
use super::world::World;
use crate::moonlander::game::Ration;
use crate::moonlander::{Command, Game};

/// The limit on each search for a plainer win, in checks of `should_stop`.
const MOST_CHECKS: u32 = 200;

/// What a game has used by its end.
#[derive(Clone, Copy)]
struct Usage {
    layers: u32,
    pairs: u8,
    holes: u32,
}

impl Usage {
    fn of(game: &Game) -> Usage {
        let layers = World::of(game, &Map::of(&game.board)).layers.count_ones();
        Usage { layers, pairs: game.portal_pairs, holes: game.holes }
    }
}

/// A win that is no longer than this one. It is the same win unless a plainer one was found.
pub fn plainest(
    game: &Game,
    mut win: Vec<Command>,
    should_stop: &dyn Fn() -> bool,
) -> Vec<Command> {
    let already = Usage::of(game);
    let mut used = Usage::of(&after(game, &win));
    let Ration { pairs, digs } = game.ration;
    while used.layers > already.layers {
        let allowed = Usage { layers: used.layers - 1, pairs, holes: digs };
        let Some(plainer) = find_win(game, allowed, win.len(), should_stop) else { break };
        win = plainer;
        used = Usage::of(&after(game, &win));
    }
    while used.pairs > already.pairs {
        let allowed = Usage { pairs: used.pairs - 1, holes: digs, ..used };
        let Some(plainer) = find_win(game, allowed, win.len(), should_stop) else { break };
        win = plainer;
        used = Usage::of(&after(game, &win));
    }
    while used.holes > already.holes {
        let allowed = Usage { holes: used.holes - 1, ..used };
        let Some(plainer) = find_win(game, allowed, win.len(), should_stop) else { break };
        win = plainer;
        used = Usage::of(&after(game, &win));
    }
    win
}

fn find_win(
    game: &Game,
    allowed: Usage,
    most_turns: usize,
    should_stop: &dyn Fn() -> bool,
) -> Option<Vec<Command>> {
    let ration = Ration { pairs: allowed.pairs, digs: allowed.holes };
    let game = Game { ration, ..game.clone() };
    let mut checks = 0;
    let answer = solve_within(&game, most_turns as u32, allowed.layers, &mut |so_far| {
        checks += 1;
        so_far.win.is_some() || checks > MOST_CHECKS || should_stop()
    });
    answer.win
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::Level;
    use crate::moonlander::Outcome;

    /// The plainest version of the recording's win, as it is typed.
    fn plainest_of(recording: &str) -> String {
        let level = Level::read("test", recording.as_bytes()).unwrap();
        let mut end = level.start.clone();
        level.commands.iter().for_each(|&command| _ = end.take_turn(command));
        assert_eq!(end.outcome, Some(Outcome::Won));
        let win = plainest(&level.start, level.commands, &|| false);
        win.iter().map(Command::to_string).collect()
    }

    #[test]
    fn tools_that_save_no_turn_are_left_out() {
        assert_eq!(plainest_of("4 4 c 4 7 q 1 9 4 6 t s 1 3 7 s w a"), "daa");
        assert_eq!(plainest_of("4 4 c 4 7 q 1 9 4 6 t s 0 3 7 s w a"), "daa");
        assert_eq!(plainest_of("4 4\nB 0 1\nc 4 7 q 1 9 4 6 h s d a a"), "daa");
    }

    #[test]
    fn a_portal_that_saves_turns_is_kept() {
        let win = plainest_of("4 4 c 9 9 q 1 99 4 5 t d 1 9 8 d a");
        assert!(["t d 0 9 8da", "t s 0 8 9sw"].contains(&win.as_str()), "{win}");
    }
}
