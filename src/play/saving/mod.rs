//! Everything that `play` writes to disk. It knows none of the three games.
//!
//! Start with `autosave.rs`, which writes the game that is being played to two places:
//! - the data folder (`home.rs`), where `store.rs` files each save (`save.rs`) under its level;
//! - the `--record` file (`recorder.rs`), which is plain game input.

pub mod autosave;
pub mod files;
pub mod home;
pub mod recorder;
pub mod save;
pub mod store;
