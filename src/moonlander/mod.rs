//! Moonlander: bring cheese to the lander before the oxygen runs out.
//!
//! The game has four parts. Read them in this order:
//!
//! 1. **The `Board`**, in `board.rs`, holds 32 layers of 10 × 10 tiles. A `Position`
//!    (`position.rs`) names one of them.
//! 2. **The set-up parser** is `input/parse.rs`, which reads what was typed, and `setup.rs`,
//!    which puts it on the board or refuses it.
//! 3. **The turn engine** is `Game::take_turn`, in `turn.rs`. It takes a `Command`
//!    (`command.rs`), changes the `Game` (`game.rs`), and returns what happened.
//! 4. **`print_board`**, in `print_board.rs`, turns the board into text.
//!
//! `protocol.rs` joins the four into the conversation on stdin and stdout.
//!
//! The rest can wait. `conversation.rs` and `prompt.rs` serve the protocol, and `print_cache.rs`
//! and `print_figures.rs` make it fast. `event.rs` and `reading.rs` let other commands replay
//! a game.

pub mod board;
pub mod command;
pub mod conversation;
pub mod event;
pub mod game;
pub mod input;
pub mod position;
pub mod print_board;
mod print_cache;
mod print_figures;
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
