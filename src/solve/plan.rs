//! Gives the search's portals their far ends, and plays its commands through the real rules.

use super::map::Map;
use super::world::{Thing, World};
use crate::moonlander::position::LAYERS;
use crate::moonlander::{Command, Game, Outcome};

/// `None` unless the commands win. `world` is the one after the last move, where every portal has its
/// far end. `fixed_layers` has a bit for each layer whose label is already its real number.
pub fn commands(
    game: &Game,
    mut commands: Vec<Command>,
    world: &World,
    map: &Map,
    fixed_layers: u32,
) -> Option<Vec<Command>> {
    let numbers = number_layers(world, fixed_layers)?;
    let mut game = game.clone();
    for command in &mut commands {
        if let Command::Portal(_, address) = command {
            let Thing::Portal(far) = world.at(address.position()?, map) else { return None };
            *address = far.on_layer(numbers[usize::from(far.layer())]).address();
        }
        game.take_turn(*command).ok()?;
    }
    (game.outcome == Some(Outcome::Won)).then_some(commands)
}

/// The search gives new layers labels, and this finds the real number for each label. Layers that holes
/// join make a stack. A stack with a fixed layer stays there, and any other takes the first gap that fits.
fn number_layers(world: &World, fixed_layers: u32) -> Option<[u8; LAYERS as usize]> {
    let is_fixed = |layer: u8| fixed_layers & (1 << layer) != 0;
    let top = |layer: u8| world.stack_place(layer).top;
    let mut layers = Vec::from_iter(world.used_layers());
    layers.sort_by_key(|&layer| world.stack_place(layer));
    let mut stacks = Vec::from_iter(layers.chunk_by(|&upper, &lower| top(upper) == top(lower)));
    // The stacks that cannot move are placed first.
    stacks.sort_by_key(|stack| !stack.iter().any(|&layer| is_fixed(layer)));
    let mut numbers = [0; LAYERS as usize];
    let mut is_taken = [false; LAYERS as usize];
    for stack in stacks {
        let fits = |first: &u8| {
            stack.iter().zip(*first..).all(|(&layer, number)| {
                is_taken.get(usize::from(number)) == Some(&false)
                    && (!is_fixed(layer) || layer == number)
            })
        };
        let first = (0..LAYERS).find(fits)?;
        for (&layer, number) in stack.iter().zip(first..) {
            numbers[usize::from(layer)] = number;
            is_taken[usize::from(number)] = true;
        }
    }
    Some(numbers)
}

/// The game after these commands. Any that it refuses are skipped.
pub fn after(game: &Game, commands: &[Command]) -> Game {
    let mut game = game.clone();
    for &command in commands {
        game.take_turn(command).ok();
    }
    game
}
