//! Moonlander: bring cheese to the lander before the oxygen runs out.

pub mod board;
pub mod command;
pub mod event;
pub mod game;
mod input;
pub mod level;
pub mod position;
pub mod print_board;
mod print_cache;
pub mod prompt;
pub mod protocol;
pub mod reading;
pub mod setup;
pub mod turn;

pub use board::{Board, Entity};
pub use command::Command;
pub use event::Event;
pub use game::{Game, Outcome, Supplies};
pub use position::{Address, Position};
pub use prompt::Prompt;
pub use reading::Reading;
