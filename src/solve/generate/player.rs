//! A simulated player who never plans beyond the next cheese. The less often it finds a short win,
//! the harder a puzzle is graded.

use crate::direction::Direction;
use crate::moonlander::{Command, Entity, Game, Outcome};
use crate::solve::walks::{Walk, Walks};

/// Given a number of choices, returns the index of one.
type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// Returns the turns of its win. If every choice is 0, it is greedy: it goes to the nearest cheese
/// that it can get home from, and uses a tool only when there is none. Other choices take the second
/// nearest cheese, or use a tool early and anywhere.
///
/// This ends, as each round takes a cheese, uses up a tool or goes home to win.
pub fn play(mut game: Game, choose: Choose) -> Option<u32> {
    let mut turns = 0;
    while game.outcome.is_none() {
        for command in next_commands(&game, choose)? {
            game.take_turn(command).ok()?;
            turns += 1;
        }
    }
    (game.outcome == Some(Outcome::Won)).then_some(turns)
}

/// A walk home, a walk to a cheese, or one use of a tool. `None` if the player is stuck.
fn next_commands(game: &Game, choose: Choose) -> Option<Vec<Command>> {
    let mut walks = Walks::new(game);
    if game.supplies.held + game.supplies.delivered >= game.target {
        return walks.next_to(|tile| tile.is_beside(game.board.lander()));
    }
    // The two nearest cheeses that the player can get home from.
    let mut safe: Vec<Walk> = Vec::new();
    for walk in walks.by_ref().filter(|walk| game.board.at(walk.end) == Entity::Cheese) {
        if safe.iter().all(|known| known.end != walk.end) && can_get_home(game, walk) {
            safe.push(walk);
        }
        if safe.len() == 2 {
            break;
        }
    }
    let tool = if safe.is_empty() || choose(2) == 1 { tool(game, choose) } else { None };
    match tool {
        Some(command) => Some(vec![command]),
        None => safe.get(choose(safe.len())).map(|&walk| walks.commands(walk)),
    }
}

/// A portal that leads straight onto a cheese on the surface, or a hole.
fn tool(game: &Game, choose: Choose) -> Option<Command> {
    let surface = game.board.lander().whole_layer();
    let mut cheeses: Vec<_> =
        surface.filter(|&tile| game.board.at(tile) == Entity::Cheese).collect();
    cheeses.sort_by_key(|cheese| cheese.steps_to(game.player));
    let portals = cheeses.iter().flat_map(|cheese| {
        Direction::ALL.map(|direction| {
            let opposite = direction.clockwise().clockwise();
            Command::Portal(Some(direction), cheese.address().step(opposite))
        })
    });
    let holes = Direction::ALL.map(|direction| Command::Dig(Some(direction)));
    let allowed: Vec<_> =
        portals.chain(holes).filter(|&command| game.precondition(command).is_ok()).collect();
    allowed.get(choose(allowed.len())).copied()
}

fn can_get_home(game: &Game, walk: Walk) -> bool {
    let is_home = |walk: Walk| walk.end.is_beside(game.board.lander());
    let there = Game { player: walk.end, supplies: walk.supplies, ..game.clone() };
    is_home(walk) || Walks::new(&there).any(is_home)
}
