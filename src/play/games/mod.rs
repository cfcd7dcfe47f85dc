//! Each game's keys, words and pictures.

pub mod moonlander;
pub mod robots;
pub mod rover;
