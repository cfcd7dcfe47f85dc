//! What we know of any input: the rules at work in it, and the stage that brings each in.

pub mod detect;
pub mod feature;
pub mod note;
pub mod stage;
