//! A game is a list of steps. A step is one thing that happens, such as a prompt, a placement or a
//! turn. It ties that to its line of input, to what is printed for it, and to the rules that it uses.

use crate::check::rules::detect::Snapshot;
use crate::check::{Features, Note};
use crate::moonlander::Event;

#[derive(Clone, Copy)]
pub struct Step {
    pub event: Event,
    /// What it prints is `start..end` of the game's whole output.
    pub start: usize,
    pub end: usize,
    /// Its line of input, from 1.
    pub line: usize,
    /// The commands read so far, this one included. 0 in the set-up.
    pub turn: usize,
    /// The rules and conditions that it involves, such as "the tank is refilled".
    pub features: Features,
    /// The features of this step and of every step before it.
    pub so_far: Features,
    /// The game after this step. `None` during the set-up.
    pub state: Option<Snapshot>,
    /// Set if right programs may differ in any way from this step on, and says why.
    pub open: Option<Note>,
}

impl Step {
    /// Whether it reads one of the player's commands, even an unknown one.
    pub fn is_command(&self) -> bool {
        matches!(self.event, Event::Turn(..) | Event::Unknown(_) | Event::Quit)
    }
}
