//! Random planets: plateaus joined by slopes, with patches of shade.

use std::collections::VecDeque;

use super::game::FULL_BATTERY;
use super::planet::{Planet, Size, Tile};
use crate::direction::Direction;
use crate::random::Random;

/// How far a typical value of `smooth_noise` lies from 0.
const TYPICAL: i64 = 100;
const PLATEAU_STEP: i64 = 2 * TYPICAL;
const SHADE_ABOVE: i64 = TYPICAL * 2 / 3;
/// Short enough to drive to its end and back on one battery.
const LONGEST_SHADED_WAY: u8 = FULL_BATTERY / 2 - 1;

pub fn planet(name: String, size: Size, seed: u64) -> Planet {
    let mut random = Random::new(seed);
    let mut tiles = Vec::new();
    for (ground, shade) in
        smooth_noise(size, &mut random).into_iter().zip(smooth_noise(size, &mut random))
    {
        let height = ground.div_euclid(PLATEAU_STEP) as i32;
        tiles.push(Tile { shaded: shade > SHADE_ABOVE, lowest: height, highest: height });
    }
    let mut planet = Planet { name, size, tiles, start: random.below(size.tiles()) };
    add_hillsides(&mut planet, &smooth_noise(size, &mut random));
    open_a_way_to_every_tile(&mut planet);
    planet
}

/// A value for each tile that differs little from its neighbours'.
fn smooth_noise(size: Size, random: &mut Random) -> Vec<i64> {
    let mut values = Vec::new();
    values.resize_with(size.tiles(), || random.below(1 << 24) as i64);
    // More rounds make wider hills. A small planet has room only for small ones.
    for _ in 0..(size.tiles() / 16).clamp(2, 16) {
        values = blurred(size, &values);
    }
    let count = values.len() as i64;
    let mean = values.iter().sum::<i64>() / count;
    let distances: i64 = values.iter().map(|value| (value - mean).abs()).sum();
    for value in &mut values {
        *value = (*value - mean) * TYPICAL / (distances / count).max(1);
    }
    values
}

/// Each value becomes the mean of itself and its four neighbours.
fn blurred(size: Size, values: &[i64]) -> Vec<i64> {
    let (width, height) = (size.width(), size.height());
    let rows: Vec<&[i64]> = values.chunks(width).collect();
    let mut means = Vec::with_capacity(values.len());
    for (index, row) in rows.iter().enumerate() {
        let (above, below) = (rows[(index + height - 1) % height], rows[(index + 1) % height]);
        for col in 0..width {
            let sides = row[(col + width - 1) % width] + row[(col + 1) % width];
            means.push((row[col] + above[col] + below[col] + sides) / 5);
        }
    }
    means
}

/// Where the ground is soft, the edge of a plateau slopes down. Elsewhere it is a cliff.
fn add_hillsides(planet: &mut Planet, softness: &[i64]) {
    for (tile, &softness) in softness.iter().enumerate() {
        for direction in Direction::ALL {
            let foot = planet.tiles[planet.size.step(tile, direction)].highest;
            if softness > 0 && foot == planet.tiles[tile].highest - 1 {
                planet.tiles[tile].lowest = foot;
            }
        }
    }
}

/// Floods the planet from the start. Where only cliffs lead on, one becomes a slope; where a way
/// has been in shade for too long, the sun comes out. Neither can close a way that was open.
fn open_a_way_to_every_tile(planet: &mut Planet) {
    planet.tiles[planet.start].shaded = false;
    // For each tile reached, the steps since the way to it was last in the sun.
    let mut shaded_steps = vec![None; planet.tiles.len()];
    let mut open = VecDeque::from([(planet.start, planet.start)]);
    let mut cliffs = VecDeque::new();
    while let Some((from, to)) = open.pop_front().or_else(|| cliffs.pop_front()) {
        if shaded_steps[to].is_some() {
            continue;
        }
        let behind = planet.tiles[from];
        let steps = shaded_steps[from].unwrap_or(0) + 1;
        let tile = &mut planet.tiles[to];
        tile.lowest = tile.lowest.min(behind.highest);
        tile.highest = tile.highest.max(behind.lowest);
        tile.shaded &= steps <= LONGEST_SHADED_WAY;
        shaded_steps[to] = Some(if tile.shaded { steps } else { 0 });
        for direction in Direction::ALL {
            let next = planet.size.step(to, direction);
            if planet.tiles[next].seen_from(planet.tiles[to]).is_cliff() {
                cliffs.push_back((to, next));
            } else {
                open.push_back((to, next));
            }
        }
    }
}
