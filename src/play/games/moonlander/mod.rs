//! Moonlander on the screen.
//!
//! Start with `view.rs`, which turns keys into commands. `board.rs`, `mode.rs` and `panel.rs` draw
//! the screen, and `words.rs` holds the messages. `hint.rs` and `par.rs` run the solver on another
//! thread, through `job.rs`. `reach.rs` finds routes for clicks, and `editor/` makes levels.

mod board;
mod editor;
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

pub use editor::{Editor, OWN_LEVELS, Origin};
pub use par::LevelInfo;
pub use view::open_with_info;
