//! Reading input as C's `scanf` does.

mod decimal;
pub mod parse;
pub mod scanner;
