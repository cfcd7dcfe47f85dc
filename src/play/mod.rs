//! Plays all three games full-screen. The rules stay in the games' own modules: this one turns
//! keys into their commands, and draws the result.
//!
//! Start with `app.rs`, the loop that draws a frame and reads a key. `choice.rs` lists what can be
//! opened, `catalogue/` opens it, and `lists.rs` fills the menus. `migration.rs` reads older saves.
//!
//! Each layer imports only earlier ones: `draw`, `terminal`, `shell`, `games`, `catalogue`, `app`.

pub mod app;
pub mod catalogue;
pub mod choice;
mod draw;
mod games;
mod lists;
pub mod migration;
mod own_levels;
pub mod shell;
pub mod terminal;
#[cfg(test)]
mod tests;
