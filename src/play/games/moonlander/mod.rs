//! Moonlander on the screen.
//!
//! Start with `view.rs`, which turns keys into commands.
//! - `board.rs`, `mode.rs` and `panel.rs` draw the screen, and `words.rs` holds the messages.
//! - `reach.rs` finds routes for clicks.
//! - `hint.rs` and `par.rs` run the solver on another thread, through `background.rs`. Hints fall back on
//!   `known_wins.rs`.
//! - `campaign.rs` introduces each chapter, and `finale.rs` is the screen after the last.
//! - `generating.rs` is the screen that waits for a generated puzzle.
//! - `saved.rs` ranks wins, and `editor/` makes levels.

mod background;
mod board;
mod campaign;
mod editor;
mod finale;
mod generating;
mod hint;
mod known_wins;
mod mode;
mod panel;
mod par;
mod reach;
mod saved;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use campaign::Place;
pub use editor::{Document, Editor, Origin};
pub use finale::Finale;
pub use generating::Generating;
pub use saved::Win;
pub use view::open;
