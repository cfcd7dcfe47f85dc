//! The campaign's ideas in a win, measured without the generator's own code.

use std::collections::{BTreeSet, HashMap};

use super::level::{Tile, is_beside, step};

/// A layer, and a tile of it.
type Place = (i32, Tile);

/// `win` has one command on each line, and none of them is refused.
pub fn used_by(win: &str, level: &str) -> BTreeSet<&'static str> {
    let lander = tile(level.lines().next().unwrap());
    let is_home = |(layer, tile): Place| layer == 0 && is_beside(tile, lander);
    let mut at = (0, tile(level.lines().last().unwrap()));
    let (mut portals, mut holes, mut ways_in) = (HashMap::new(), HashMap::new(), HashMap::new());
    let mut ideas = BTreeSet::new();
    let mut has_come_home = false;
    for command in win.lines() {
        let from = at;
        let key = command.chars().next().unwrap();
        let beside = || (from.0, step(from.1, command.chars().nth(2).unwrap()));
        match key {
            't' => {
                let far = (numbers(command)[0], tile(command));
                portals.extend([(beside(), far), (far, beside())]);
            }
            'h' => {
                let below = (from.0 + 1, beside().1);
                holes.extend([(beside(), below), (below, beside())]);
            }
            'j' => {
                at = holes[&at];
                ideas.insert("shaft");
            }
            _ => {
                at.1 = step(at.1, key);
                if portals.contains_key(&at) && *ways_in.entry(at).or_insert(key) != key {
                    ideas.insert("sides");
                }
                while let Some(&(layer, partner)) = portals.get(&at) {
                    at = (layer, step(partner, key));
                    if portals.contains_key(&at) {
                        ideas.insert("chain");
                    }
                }
            }
        }
        if has_come_home && !is_home(at) {
            ideas.insert("refill");
        }
        has_come_home |= is_home(at) && !is_home(from);
    }
    ideas
}

fn numbers(line: &str) -> Vec<i32> {
    line.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// The last two numbers of a line.
fn tile(line: &str) -> Tile {
    let &[row, col] = numbers(line).last_chunk().unwrap();
    (row, col)
}
