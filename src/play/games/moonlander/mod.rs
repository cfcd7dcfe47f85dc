//! Moonlander on the screen.

mod board;
mod draft;
mod editor;
mod hint;
mod job;
mod mode;
mod panel;
mod par;
mod reach;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use editor::Editor;
pub use par::Billing;
pub use view::{open, open_billed};
