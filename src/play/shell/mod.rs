//! What surrounds any game: menus, undo, help and recording. It knows none of the three.

pub mod files;
pub mod history;
pub mod home;
pub mod menu;
pub mod record;
pub mod screen;
pub mod session;
pub mod shared_keys;
pub mod stack;
