//! Finds, shrinks and explains the faults in someone else's Moonlander. The folders are its steps.

pub mod decide;
pub mod inputs;
pub mod report;
pub mod rules;
pub mod run;
