//! What can be known of an input without running the student's program: which rules of the game
//! each step uses, and which stage of the assignment brings each rule in.
//!
//! Start with the list in `feature.rs`. Then `detect.rs` shows how a step gets its features.

pub mod detect;
pub mod feature;
pub mod note;
pub mod stage;
