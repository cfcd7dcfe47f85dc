//! All three games, full-screen. It drives their rules, and holds none of its own.

pub mod app;
mod banner;
mod canvas;
pub mod choice;
mod colour;
mod files;
mod history;
mod keys;
mod layout;
mod menu;
mod moonlander;
mod paint;
pub mod record;
mod robots;
mod rover;
mod screen;
mod session;
mod sprites;
pub mod terminal;
#[cfg(test)]
mod tests;
