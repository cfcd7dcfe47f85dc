//! Lists every shortest win. The solver returns only one, and does not promise which.

use super::prover::Prover;
use crate::direction::Direction;
use crate::moonlander::{Command, Game};
use crate::solve::plan;

/// Whether `is_good` accepts every win in `turns_left` more turns, when no win is shorter. It stops
/// at the first that is not accepted. `game` is as the `played` commands left it.
///
/// This is a depth-first search, which takes a turn only if the solver can still win in time after it.
pub fn all_shortest(
    played: &[Command],
    game: &Game,
    turns_left: u32,
    prover: &Prover,
    is_good: &mut dyn FnMut(&[Command]) -> bool,
) -> bool {
    if turns_left == 0 {
        return is_good(played);
    }
    commands(game).into_iter().all(|command| {
        let next = plan::after(game, &[command]);
        let played = [played, &[command]].concat();
        match prover.can_win(&next, turns_left - 1) {
            Some(true) => all_shortest(&played, &next, turns_left - 1, prover, is_good),
            Some(false) => true,
            None => false,
        }
    })
}

/// The allowed commands, except quakes, which bring nothing nearer.
fn commands(game: &Game) -> Vec<Command> {
    // Untouched layers are all alike, so each pair needs only one new layer, below any holes.
    let deepest = game.portal_pairs + 1 + game.ration.digs as u8;
    let far_ends: Vec<_> =
        (0..=deepest).flat_map(|layer| game.player.on_layer(layer).whole_layer()).collect();
    let mut commands = vec![Command::Jump];
    for direction in Direction::ALL {
        commands.push(Command::Move(direction));
        commands.push(Command::Dig(Some(direction)));
        commands.extend(far_ends.iter().map(|far| Command::Portal(Some(direction), far.address())));
    }
    commands.retain(|&command| game.precondition(command).is_ok());
    commands
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::Level;

    #[test]
    fn every_shortest_win_is_listed() {
        // Two ways lead to the cheese, and two lead back to the only tile beside the lander.
        let text = b"0 0\nB 0 0\nr 0 1 r 1 0 r 0 2 r 2 0 c 2 2 q 1 9 1 1";
        let game = Level::read("test", text).unwrap().start;
        let prover = Prover { should_stop: &|| false };
        let mut wins = Vec::new();
        assert!(all_shortest(&[], &game, 4, &prover, &mut |win| {
            wins.push(win.iter().map(Command::to_string).collect::<String>());
            true
        }));
        wins.sort();
        assert_eq!(wins, ["dsaw", "dswa", "sdaw", "sdwa"]);
        assert!(!all_shortest(&[], &game, 4, &prover, &mut |win| win[0].to_string() == "d"));
    }
}
