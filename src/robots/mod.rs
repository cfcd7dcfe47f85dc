//! Robots: lure the robots that chase you into stones and each other.
//!
//! Start with `Game::take_turn` in `game.rs`, which holds the rules. `field.rs` is the grid that
//! they play on, `map.rs` reads a field from a file, and `protocol.rs` is the conversation on stdin
//! and stdout.

pub mod field;
pub mod game;
pub mod map;
pub mod protocol;
