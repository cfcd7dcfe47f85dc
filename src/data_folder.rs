//! Where a player's saves and own levels are kept.

use std::env;
use std::path::PathBuf;

use crate::sys;

/// The subfolder for the levels that the player drew.
pub const OWN_LEVELS: &str = "levels";
/// The subfolder for saved games.
pub const SAVES: &str = "saves";
/// Every file in the data folder is plain text.
pub const EXTENSION: &str = "txt";

/// `None` if the user has no home folder.
pub fn path() -> Option<PathBuf> {
    let chosen = env::var_os("MOONLANDER_HOME").filter(|value| !value.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(sys::data_folder()?.join("moonlander")))
}
