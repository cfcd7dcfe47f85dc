//! Each game's keys, words and pictures.
//!
//! Each game implements `View` from `shell/session.rs`, which adds undo, replays and saving to it.
//! Start with `robots/mod.rs`, the smallest of the three.

pub mod moonlander;
pub mod robots;
pub mod rover;
