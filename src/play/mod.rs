//! All three games, full-screen. It drives their rules, and holds none of its own.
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
