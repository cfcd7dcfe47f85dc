//! Plays all three games full-screen. The rules stay in the games' own modules: this one turns
//! keys into their commands, and draws the result.
//!
//! Start with `app.rs`, the loop that draws a frame and passes a key to the screen in front of the
//! `stack.rs`. A screen says what to open next with a `choice.rs`, and `catalogue.rs` opens it: a
//! `menu.rs` with rows from `lists.rs`, or one of the `games/`. `migration.rs` reads older saves.
//!
//! Each of these imports only earlier ones: `draw`, `terminal`, `saving`, `choice`, `shell`,
//! `games`, `lists`, `menu`, `catalogue`, `stack`, `app`.

pub mod app;
pub mod catalogue;
pub mod choice;
mod draw;
mod games;
mod lists;
mod menu;
pub mod migration;
mod own_levels;
pub mod saving;
mod shell;
pub mod stack;
pub mod terminal;
#[cfg(test)]
mod tests;
mod unused_key;
