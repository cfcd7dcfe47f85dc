//! Random planets: plateaus joined by slopes, with patches of shade.

use std::collections::VecDeque;

use super::game::FULL_BATTERY;
use super::planet::{Planet, Size, Tile};
use crate::random::Random;

/// How far a typical value of `smooth_noise` lies from 0.
const TYPICAL: i32 = 100;
/// The elevation rises by 1 each time the noise rises by this much.
const PLATEAU_STEP: i32 = 2 * TYPICAL;
/// A tile is shaded where the noise is above this.
const SHADE_ABOVE: i32 = TYPICAL * 2 / 3;
/// The most steps in a row that a path stays in shade: few enough to drive there and back on one
/// battery.
const LONGEST_SHADED_PATH: u8 = FULL_BATTERY / 2 - 1;

pub fn planet(name: String, size: Size, seed: u64) -> Planet {
    let mut random = Random::new(seed);
    let flat = |ground: i32| {
        let height = ground.div_euclid(PLATEAU_STEP);
        Tile { shaded: false, lowest: height, highest: height }
    };
    let mut tiles: Vec<_> = smooth_noise(size, &mut random).into_iter().map(flat).collect();
    for (tile, shade) in tiles.iter_mut().zip(smooth_noise(size, &mut random)) {
        tile.shaded = shade > SHADE_ABOVE;
    }
    let mut planet = Planet { name, size, tiles, start: random.below(size.tiles()) };
    add_hillsides(&mut planet, &smooth_noise(size, &mut random));
    make_every_tile_reachable(&mut planet);
    planet
}

/// A random value for each tile, close to its neighbours' values. They are scaled so that their
/// mean is 0 and their mean distance from 0 is `TYPICAL`.
fn smooth_noise(size: Size, random: &mut Random) -> Vec<i32> {
    let mut values: Vec<_> = (0..size.tiles()).map(|_| random.below(1 << 24) as u32).collect();
    // More rounds make wider hills. A small planet has room only for small ones.
    for _ in 0..(size.tiles() / 16).clamp(2, 16) {
        blur(&mut values, size.width());
    }
    let count = values.len() as i64;
    let mean = (values.iter().map(|&value| i64::from(value)).sum::<i64>() / count) as u32;
    let distances: i64 = values.iter().map(|&value| i64::from(value.abs_diff(mean))).sum();
    let spread = (distances / count).max(1) as i32;
    // Values have 24 bits, so a hundred times one still fits.
    values.into_iter().map(|value| (value as i32 - mean as i32) * TYPICAL / spread).collect()
}

/// Each value becomes the mean of itself and its four neighbours. To save memory this works in
/// place, and keeps copies of just the old rows that it still needs.
fn blur(values: &mut [u32], width: usize) {
    let top = values[..width].to_vec();
    let mut above = values[values.len() - width..].to_vec();
    // The old values of the current row, with an extra one at each end for wrapping around.
    let mut padded = vec![0; width + 2];
    for start in (0..values.len()).step_by(width) {
        let (row, rest) = values[start..].split_at_mut(width);
        let below = rest.get(..width).unwrap_or(&top);
        padded[1..=width].copy_from_slice(row);
        padded[0] = row[width - 1];
        padded[width + 1] = row[0];
        for col in 0..width {
            let across = padded[col] + padded[col + 1] + padded[col + 2];
            row[col] = (across + above[col] + below[col]) / 5;
        }
        above.copy_from_slice(&padded[1..=width]);
    }
}

/// Turns the edge of a plateau into a slope wherever `softness` is positive. Elsewhere the edge
/// stays a cliff.
fn add_hillsides(planet: &mut Planet, softness: &[i32]) {
    for tile in (0..softness.len()).filter(|&tile| softness[tile] > 0) {
        let foot = planet.tiles[tile].highest - 1;
        if planet.size.neighbours(tile).iter().any(|&next| planet.tiles[next].highest == foot) {
            planet.tiles[tile].lowest = foot;
        }
    }
}

/// An edge of the map's graph, from a tile to its neighbour.
struct Edge {
    from: usize,
    to: usize,
}

/// Searches breadth-first from the start. When only cliffs lead to new tiles, one cliff becomes a
/// slope. When a path has been in shade for too long, its next tile becomes sunlit. Neither change
/// can block a path that was open.
fn make_every_tile_reachable(planet: &mut Planet) {
    planet.tiles[planet.start].shaded = false;
    // For each tile reached, the steps since the path to it was last in the sun.
    let mut shaded_steps = vec![None; planet.tiles.len()];
    let mut open = VecDeque::from([Edge { from: planet.start, to: planet.start }]);
    let mut cliffs = VecDeque::new();
    while let Some(Edge { from, to }) = open.pop_front().or_else(|| cliffs.pop_front()) {
        if shaded_steps[to].is_some() {
            continue;
        }
        let behind = planet.tiles[from];
        let steps = shaded_steps[from].unwrap_or(0) + 1;
        let tile = &mut planet.tiles[to];
        // Stretch the tile until it shares an elevation with the one behind. Only a cliff changes.
        tile.lowest = tile.lowest.min(behind.highest);
        tile.highest = tile.highest.max(behind.lowest);
        if steps > LONGEST_SHADED_PATH {
            tile.shaded = false;
        }
        shaded_steps[to] = Some(if tile.shaded { steps } else { 0 });
        for next in planet.size.neighbours(to) {
            if shaded_steps[next].is_some() {
                continue;
            }
            if planet.tiles[next].seen_from(planet.tiles[to]).is_cliff() {
                cliffs.push_back(Edge { from: to, to: next });
            } else {
                open.push_back(Edge { from: to, to: next });
            }
        }
    }
}
