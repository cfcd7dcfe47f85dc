//! Moonlander: bring cheese to the lander before the oxygen runs out.

pub mod board;
pub mod command;
mod decimal;
pub mod event;
pub mod file;
mod fixed_point;
pub mod game;
pub mod level;
mod parse;
pub mod position;
pub mod print_board;
pub mod prompt;
mod prose;
pub mod protocol;
pub mod reading;
mod scanner;
pub mod setup;
mod slips;
pub mod turn;

pub use board::{Board, Entity};
pub use command::Command;
pub use event::Event;
pub use game::{Game, Outcome, Supplies};
pub use position::{Address, Position};
pub use prompt::Prompt;
pub use reading::Reading;
