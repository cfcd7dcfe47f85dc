//! Deciding what is wrong. The output says only whether a step passed; the input says the rest.

mod allowance;
pub mod compare;
pub mod findings;
pub mod judge;
mod probe;
pub mod search;
mod shrink;
pub mod snapshot;
mod suspects;
