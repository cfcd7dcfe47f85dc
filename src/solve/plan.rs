//! Turns the search's steps into real commands, and plays them through the real rules.

use super::map::Map;
use super::moves::Step;
use super::world::{Thing, World};
use crate::moonlander::position::LAYERS;
use crate::moonlander::{Command, Game, Outcome};

/// `None` unless they win. `world` is as they leave it.
pub fn commands(
    game: &Game,
    steps: &[Step],
    world: &World,
    map: &Map,
    pinned: u32,
) -> Option<Vec<Command>> {
    let numbers = number_layers(world, pinned)?;
    let mut game = game.clone();
    let mut commands = Vec::new();
    for &step in steps {
        let command = match step {
            Step::Move(way) => Command::Move(way),
            Step::Dig(way) => Command::Dig(Some(way)),
            Step::Jump => Command::Jump,
            Step::Quake => Command::Quake,
            Step::Open(way, near) => {
                let Thing::Portal(far) = world.at(near, map) else { return None };
                Command::Portal(
                    Some(way),
                    far.on_layer(numbers[usize::from(far.layer())]).address(),
                )
            }
        };
        game.take_turn(command).ok()?;
        commands.push(command);
    }
    (game.outcome == Some(Outcome::Won)).then_some(commands)
}

/// The real number for each label. Layers that holes join make a stack, which goes where its
/// pinned layers are, or else in the first gap that fits.
fn number_layers(world: &World, pinned: u32) -> Option<[u8; LAYERS as usize]> {
    let is_pinned = |layer: u8| pinned & (1 << layer) != 0;
    let mut stacks: Vec<Vec<u8>> = Vec::new();
    for top in world.used_layers().filter(|&layer| world.top_of(layer).0 == layer) {
        let mut stack: Vec<_> =
            world.used_layers().filter(|&it| world.top_of(it).0 == top).collect();
        stack.sort_by_key(|&layer| world.top_of(layer).1);
        stacks.push(stack);
    }
    stacks.sort_by_key(|stack| !stack.iter().any(|&layer| is_pinned(layer)));
    let (mut numbers, mut is_taken) = ([0; LAYERS as usize], [false; LAYERS as usize]);
    for stack in stacks {
        let fits = |first: &u8| {
            stack.iter().zip(*first..).all(|(&layer, number)| {
                is_taken.get(usize::from(number)) == Some(&false)
                    && (!is_pinned(layer) || layer == number)
            })
        };
        for (&layer, number) in stack.iter().zip((0..LAYERS).find(fits)?..) {
            (numbers[usize::from(layer)], is_taken[usize::from(number)]) = (number, true);
        }
    }
    Some(numbers)
}
