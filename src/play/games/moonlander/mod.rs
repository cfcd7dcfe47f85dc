//! Moonlander on the screen.

mod board;
mod draft;
mod editor;
mod panel;
mod view;
mod words;

pub use editor::Editor;
pub use view::open;
