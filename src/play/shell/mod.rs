//! What any screen is, and what surrounds any game.
//!
//! Start with `screen.rs`. A screen can ask a `question.rs`. `session.rs` is the screen of a game,
//! which it gives undo (`history.rs`), replays and saving.

pub mod history;
pub mod question;
pub mod screen;
pub mod session;
