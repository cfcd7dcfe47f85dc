//! Finds, shrinks and explains the faults in someone else's Moonlander. The folders are its steps.

/// What we know of any input: the rules at work in it, and the stage that brings each in.
pub mod rules {
    pub mod detect;
    pub mod feature;
    pub mod note;
    pub mod stage;
}

/// The inputs that a program is tried on, and what a right one prints for them.
pub mod inputs {
    pub mod cases;
    pub mod edits;
    pub mod export;
    mod generate;
    mod named;
    pub mod trace;
}

/// Building and running a program.
pub mod run {
    pub mod compiler;
    pub mod marks;
    pub mod memory;
    pub mod program;
    pub mod scratch;
}

/// The output says only whether a step passed. The input says the rest.
pub mod decide {
    mod allowance;
    pub mod compare;
    pub mod findings;
    pub mod judge;
    mod probe;
    pub mod search;
    mod shrink;
    pub mod snapshot;
    mod suspects;
}

pub mod report {
    mod boards;
    pub mod explain;
    pub mod json;
    pub mod locate;
    pub mod text;
}

/// Checking a whole class.
pub mod mark {
    pub mod class;
    mod listing;
    mod outcome;
    mod reports;
    pub mod submissions;
    mod summary;
    pub mod table;
    mod work;
}

mod subject;

pub use inputs::cases::{Case, Trial};
pub use inputs::trace::{Form, Step, Trace};
pub use rules::feature::{Feature, Features};
pub use rules::{note::Note, stage::Stage};
pub use run::program::{Ending, Mode, Program, Run};
pub use subject::{Checked, Checker, Outcome, Subject};
