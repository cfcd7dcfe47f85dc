//! What surrounds any game: menus, undo, help and saving. It knows none of the three games.
//!
//! Start with `screen.rs`, which says what a screen is, and `stack.rs`, which holds the open ones.
//! `menu.rs` is one kind of screen. `session.rs` is another: a game, with undo from `history.rs`.
//! `saving/` writes games to the data folder and to the `--record` file.

pub mod history;
pub mod menu;
pub mod question;
pub mod saving;
pub mod screen;
pub mod session;
pub mod shared_keys;
pub mod stack;
mod unused_key;
