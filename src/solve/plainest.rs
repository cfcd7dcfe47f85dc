//! Among equally short wins, looks for the one that is easiest to follow: first the one that uses
//! the fewest layers, then the fewest pairs of portals, and then the fewest holes.
//!
//! The search itself has no preference. Without this, some hints would send the player to a layer,
//! or use a tool, that saves no turn.

use super::map::Map;
use super::plan::after;
use super::solve_within;
use super::world::World;
use crate::moonlander::game::Ration;
use crate::moonlander::{Command, Game};

/// The limit on each search for a plainer win, in checks of `should_stop`.
const MOST_CHECKS: u32 = 200;

/// Counts of layers, of pairs and of holes, in the order in which they are cut down.
type Usage = [u32; 3];

/// What a game has used so far.
fn usage(game: &Game) -> Usage {
    let layers = World::of(game, &Map::of(&game.board)).layers.count_ones();
    [layers, game.portal_pairs.into(), game.holes]
}

/// A win that is no longer than this one. It is the same win unless a plainer one was found.
pub fn plainest(
    game: &Game,
    mut win: Vec<Command>,
    should_stop: &dyn Fn() -> bool,
) -> Vec<Command> {
    let already = usage(game);
    let mut used = usage(&after(game, &win));
    for count in 0..used.len() {
        while used[count] > already[count] {
            // The earlier counts may not grow again. The later ones may, up to the ration.
            let mut allowed = [0, game.ration.pairs.into(), game.ration.digs];
            allowed[..count].copy_from_slice(&used[..count]);
            allowed[count] = used[count] - 1;
            let [layers, pairs, holes] = allowed;
            let stricter = Game { ration: Ration::of(pairs, holes), ..game.clone() };
            let mut checks = 0;
            let answer = solve_within(&stricter, win.len() as u32, layers, &mut |so_far| {
                checks += 1;
                so_far.win.is_some() || checks > MOST_CHECKS || should_stop()
            });
            let Some(plainer) = answer.win else { break };
            win = plainer;
            used = usage(&after(game, &win));
        }
    }
    win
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
