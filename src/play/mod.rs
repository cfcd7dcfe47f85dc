//! Plays all three games full-screen. The rules stay in the games' own modules: this one turns
//! keys into their commands, and draws the result.
//!
//! Start with `app.rs`, the loop that draws a frame and reads a key. `choice.rs` lists what can be
//! opened, `catalogue.rs` opens it, `lists.rs` fills the menus, and `memory.rs` saves progress.
//!
//! Each layer imports only earlier ones: `draw`, `terminal`, `shell`, `games`, `catalogue`, `app`.

pub mod app;
pub mod catalogue;
pub mod choice;
mod draw;
mod games;
mod lists;
mod memory;
pub mod shell;
pub mod terminal;
#[cfg(test)]
mod tests;
