//! Pictures in memory. Nothing here reads a key or writes to the terminal.

pub mod banner;
pub mod canvas;
pub mod colour;
pub mod layout;
pub mod sprites;
