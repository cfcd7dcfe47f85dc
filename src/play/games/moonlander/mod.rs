//! Moonlander on the screen.
//!
//! Start with `view.rs`, which turns keys into commands. `board.rs`, `mode.rs` and `panel.rs` draw
//! the screen, and `words.rs` holds the messages. `hint.rs` and `par.rs` run the solver on another
//! thread, through `job.rs`. `reach.rs` finds routes for clicks, and `editor/` makes levels.
//! `campaign.rs` introduces each chapter, and `finale.rs` is the screen after the last.

mod board;
mod campaign;
mod editor;
mod finale;
mod hint;
mod job;
mod known_wins;
mod mode;
mod panel;
mod par;
mod reach;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use campaign::Place;
pub use editor::{Editor, OWN_LEVELS, Origin};
pub use finale::Finale;
pub use view::open;
