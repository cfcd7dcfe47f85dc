//! Everything that `play` writes to disk. It knows none of the three games.
//!
//! A game is always saved as a recording (`recording.rs`), which is plain game input.
//! - `autosave.rs` decides when to save the game in front. It saves to two places.
//! - `progress.rs` keeps unfinished games and best results, and says which level each belongs to.
//!   They go in the data folder, `home.rs`.
//! - `recorder.rs` writes the `--record` file.
//! - `files.rs` does the writing for both, and never overwrites a file that is not ours.

pub mod autosave;
pub mod files;
pub mod home;
pub mod progress;
pub mod recorder;
pub mod recording;
