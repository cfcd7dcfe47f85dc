//! Drives the real binary, with the help of `sh` and `cc`. `.ci/portability` tries it on Windows.

#![cfg(unix)]

mod campaign;
mod check;
mod command_line;
mod common;
mod expert;
mod level_files;
mod levels;
mod mark;
mod mark_again;
mod mark_confined;
mod mark_downloads;
mod mark_fairness;
mod mark_scores;
mod moonlander;
mod play;
mod readme;
mod released;
mod robots;
mod rover;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod transcripts;
mod typing_help;
