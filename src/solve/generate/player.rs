//! A simulated player who never plans beyond the next cheese. The less often it finds a short win,
//! the harder a puzzle is graded.

use std::collections::BTreeMap;

use crate::direction::Direction;
use crate::moonlander::turn::Action;
use crate::moonlander::{Command, Entity, Game, Outcome, Position};
use crate::random::Random;

/// Goes to the nearest cheese that it can get home from, and uses a tool only when there is none.
/// Returns the turns of its win.
pub fn greedy(game: &Game) -> Option<u32> {
    play(game.clone(), &mut |_| 0)
}

/// Like `greedy`, but it may take the second nearest cheese, or use a tool early and anywhere.
pub fn plausible(game: &Game, random: &mut Random) -> Option<u32> {
    play(game.clone(), &mut |choices| random.below(choices))
}

/// Given a number of choices, returns the index of one. Index 0 is the greedy choice.
type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// This ends, as each round takes a cheese, uses up a tool or goes home to win.
fn play(mut game: Game, choose: Choose) -> Option<u32> {
    let mut turns = 0;
    while game.outcome.is_none() {
        for command in next_commands(&mut game, choose)? {
            game.take_turn(command).ok()?;
            turns += 1;
        }
    }
    (game.outcome == Some(Outcome::Won)).then_some(turns)
}

/// A walk home, a walk to a cheese, or one use of a tool. `None` if the player is stuck.
fn next_commands(game: &mut Game, choose: Choose) -> Option<Vec<Command>> {
    let lander = game.board.lander();
    let routes = routes(game, game.player, game.supplies.oxygen);
    let mut homeward = routes.iter().filter(|route| route.end.is_beside(lander));
    if game.supplies.held + game.supplies.delivered >= game.target {
        return homeward.next().map(|route| route.commands.clone());
    }
    // The two nearest cheeses that the player can get home from.
    let mut safe: Vec<&Route> = Vec::new();
    for route in &routes {
        let is_new = safe.iter().all(|known| known.end != route.end);
        let is_cheese = game.board.at(route.end) == Entity::Cheese;
        if safe.len() < 2 && is_new && is_cheese && can_get_home(game, route) {
            safe.push(route);
        }
    }
    let tool = if safe.is_empty() || choose(2) == 1 { tool(game, choose) } else { None };
    match tool {
        Some(command) => Some(vec![command]),
        None => safe.get(choose(safe.len())).map(|route| route.commands.clone()),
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

fn can_get_home(game: &mut Game, route: &Route) -> bool {
    let lander = game.board.lander();
    routes(game, route.end, route.oxygen).iter().any(|back| back.end.is_beside(lander))
}

struct Route {
    commands: Vec<Command>,
    end: Position,
    oxygen: f64,
}

/// The walks that the oxygen allows, shortest first. A longer one to the same tile counts if it
/// arrives with more oxygen. `game.player` is moved to each tile, to ask the real rules which moves
/// are allowed there, and is put back at the end.
fn routes(game: &mut Game, from: Position, oxygen: f64) -> Vec<Route> {
    let player = game.player;
    let mut routes = vec![Route { commands: Vec::new(), end: from, oxygen }];
    let mut most_oxygen = BTreeMap::from([(from, oxygen)]);
    let mut next = 0;
    while next < routes.len() {
        game.player = routes[next].end;
        for command in Direction::ALL.map(Command::Move).into_iter().chain([Command::Jump]) {
            let Ok(Action::Move { to, .. } | Action::Jump { to }) = game.precondition(command)
            else {
                continue;
            };
            let is_home = to.is_beside(game.board.lander());
            let oxygen = if is_home { game.supplies.capacity } else { routes[next].oxygen - 1.0 };
            if oxygen > most_oxygen.get(&to).copied().unwrap_or(0.0) {
                most_oxygen.insert(to, oxygen);
                let commands = [&routes[next].commands[..], &[command]].concat();
                routes.push(Route { commands, end: to, oxygen });
            }
        }
        next += 1;
    }
    game.player = player;
    routes
}
