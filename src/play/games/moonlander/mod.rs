//! Moonlander on the screen.
//!
//! Start with `view.rs`, which turns keys into commands.
//! - `board.rs`, `mode.rs` and `panel.rs` draw the screen, and `words.rs` holds the messages.
//! - `hint.rs` and `par.rs` run the solver on another thread, through `background.rs`.
//! - `campaign.rs` introduces each chapter.
//! - `generating.rs` is the screen that waits for a generated puzzle.
//! - `editor/` makes levels.

mod background;
mod board;
mod campaign;
mod editor;
mod generating;
mod hint;
mod mode;
mod panel;
mod par;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use campaign::Place;
pub use editor::{BLANK_LEVEL, Document, Editor};
pub use generating::Generating;
pub use view::open;
