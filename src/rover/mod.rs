//! Rover256: a solar rover explores a planet whose edges wrap around.
//!
//! Start with `Rover::take_turn` in `game.rs`, which holds the rules. `planet.rs` is the grid of
//! tiles, and `command.rs` parses what the player types. `protocol.rs` is the conversation on stdin
//! and stdout. `level.rs` reads and writes level files, with `fields.rs` to split their lines, and
//! `generate.rs` makes random planets.

pub mod command;
mod fields;
pub mod game;
pub mod generate;
pub mod level;
pub mod planet;
pub mod protocol;
