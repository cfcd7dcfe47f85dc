//! Rover256: a solar rover explores a planet that wraps.

pub mod command;
mod fields;
pub mod game;
pub mod generate;
pub mod level;
pub mod planet;
pub mod protocol;
