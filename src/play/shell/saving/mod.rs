//! Everything that `play` writes to disk. It knows none of the three games.
//!
//! - `autosave.rs` decides when to save the game in front. It saves to two places.
//! - `store.rs` keeps saves (`save.rs`) in the data folder (`home.rs`).
//! - `recorder.rs` writes the `--record` file, which is plain game input (`recording.rs`).
//! - `files.rs` does the writing for both, and never overwrites a file that is not ours.

pub mod autosave;
pub mod files;
pub mod home;
pub mod recorder;
pub mod recording;
pub mod save;
pub mod store;
