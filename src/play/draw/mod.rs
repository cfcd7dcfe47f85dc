//! Pictures in memory. Nothing here reads a key or writes to the terminal.
//!
//! Start with `canvas.rs`: a frame is a grid of coloured characters. `layout.rs` draws the bars,
//! panels and dialogs on it, `sprites.rs` the pictures, and `banner.rs` the large headings.

pub mod banner;
pub mod canvas;
pub mod colour;
pub mod layout;
pub mod sprites;
