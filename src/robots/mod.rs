//! Robots: lure the robots that chase you into stones and each other.

pub mod field;
pub mod game;
pub mod map;
pub mod protocol;
