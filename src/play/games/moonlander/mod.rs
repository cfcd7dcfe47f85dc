//! Moonlander on the screen.

mod board;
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

pub use editor::{Editor, OWN_LEVELS, Origin};
pub use par::Billing;
pub use view::open_billed;
