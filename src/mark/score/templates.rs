//! The scored games, before a seed has varied them.
//!
//! In a template, `; ` is the end of a line. `4,5` is a tile, which the seed may move. `N` is a
//! target that the game does not reach, and `T` is a tank that it does not empty.
//!
//! Three things hold of the list, and the tests check the last two:
//!
//! - The rules of one stage have about as many games each, so they weigh about the same.
//! - A game uses no rule of a later stage.
//! - A program without the game's stage gets its last board wrong. So a game about a refusal also
//!   has a command that works, and a game that ends is followed by a move that must not be played.

use crate::check::Stage::{self, *};
use crate::check::inputs::table::Site;

/// A stage, a name for some of its games, some rows of the table of tiles, and further templates.
/// Each row is one game, which is made of this stage's cells in it.
#[rustfmt::skip]
pub const TOPICS: &[(Stage, &str, &[Site], &[&str])] = &[
    (Lander, "lander", &[], &[
        "2,6; q; N; T; 5,4",
        "9,3; q; N; T; 5,4"]),
    (Lander, "default-lander", &[], &[
        "10,3; q; N; T; 6,2",
        "6,-1; q; N; T; 2,6"]),
    (Terrain, "cheese", &[], &[
        "4,5; c 2,3; c 6,4; q; N; T; 5,6",
        "4,5; c 0,3; q; N; T; 5,6"]),
    (Terrain, "rock", &[], &[
        "4,5; r 6,3; r 2,6; q; N; T; 5,6",
        "4,5; r 3,9; q; N; T; 5,6"]),
    (Terrain, "skip", &[], &[
        "4,5; x 2,3; c 3,6; q; N; T; 5,6"]),
    (Validation, "large-rock", &[], &[
        "4,5; R 1,2 2,5; q; N; T; 5,6",
        "4,5; R 6,2 6,5; R 2,7 4,7; q; N; T; 5,6"]),
    (Validation, "bad-placement", &[Site::CheesePlacement, Site::RockPlacement], &[]),
    (Validation, "bad-large-rock", &[Site::LargeRock], &[
        "4,5; R 1,2 2,3; R 7,3 6,5; R 6,7 7,10; q; N; T; 5,6"]),
    (Player, "start", &[], &[
        "4,5; q; N; T; 2,7",
        "4,5; q; N; T.75; 9,2"]),
    (Player, "target", &[], &[
        "4,5; q; -1; -7; N; T; 2,7",
        "4,5; q; 0; T; 7,2"]),
    (Player, "tank", &[], &[
        "4,5; q; N; -0.5; -3; T; 2,7",
        "4,5; q; N; 0; 7,2"]),
    (Player, "player", &[Site::Start], &[
        "4,5; c 2,3; r 6,2; q; N; T; 4,5; 2,3; 6,2; 6,7"]),
    (Moving, "move", &[], &[
        "1,2; q; N; T; 7,6; w; w; d",
        "1,2; q; N; T.5; 5,7; s; a; a"]),
    (Moving, "unknown-command", &[], &[
        "1,2; q; N; T; 6,6; x; s",
        "1,2; q; N; T; 6,6; W; d; ?; D; w"]),
    (Moving, "white-space", &[], &[
        "1,2; q; N; T; 6,6; wd d"]),
    (Collisions, "edge", &[], &[
        "6,5; q; N; T; 0,1; w; a; a; s",
        "3,4; q; N; T; 9,8; s; d; d; w"]),
    (Collisions, "solid", &[Site::Move], &[
        "4,3; q; N; T; 4,4; a; d; d"]),
    (Collisions, "refill", &[], &[
        "4,3; q; N; T; 4,6; a; a; d",
        "4,5; q; N; T; 2,3; s; d; a"]),
    (Cheese, "pick-up", &[], &[
        "1,2; c 6,5; q; N; T; 6,4; d; d",
        "1,2; c 5,6; c 6,6; q; N; T; 4,6; s; s; w; w"]),
    (Cheese, "deliver", &[], &[
        "4,3; c 4,5; q; N; T; 4,6; a; a; d",
        "4,3; c 4,5; c 3,5; q; N; T; 4,6; a; a; w; d; a"]),
    (Endings, "quit", &[], &[
        "1,2; q; N; T; 6,6; w; q; w",
        "1,2; q; N; T; 6,6; a; q; a",
        "1,2; q; N; T; 6,6; s; d; q; w; w"]),
    (Endings, "win", &[], &[
        "4,3; c 4,5; q; 1; T; 4,6; a; a; s",
        "4,2; c 4,4; c 4,5; q; 1; T; 4,6; a; a; a; s",
        "4,2; q; 0; T; 4,6; a; a; a; s"]),
    (Endings, "lose", &[], &[
        "1,2; q; N; 2; 6,6; w; w; d",
        "1,2; q; N; 2.5; 7,6; w; w; d; d",
        "4,3; q; N; 2; 4,6; a; a; d; d; s"]),
    (Quakes, "quake", &[], &[
        "2,3; c 3,7; r 7,4; q; N; T; 6,7; m",
        "2,3; q; N; T; 7,6; w; m; m"]),
    (Quakes, "leak", &[], &[
        "2,3; q; N; T; 6,7; m; w; a",
        "2,3; q; N; T; 6,7; m; w; m; d"]),
    (Quakes, "mend", &[], &[
        "2,3; q; N; T; 2,4; m",
        "2,3; q; N; T; 2,6; m; w; w; s"]),
    (Layers, "dig", &[], &[
        "1,2; q; N; T; 6,6; h d; h w",
        "1,2; q; N; T; 6,6; h a; h s; a; a"]),
    (Layers, "bad-dig", &[Site::Dig, Site::UnderDig], &[]),
    (Layers, "jump", &[Site::Jump], &[
        "1,2; q; N; T; 6,6; j; h d; d; j; j; a"]),
    (Layers, "layers", &[], &[
        "1,2; c 6,6; r 3,7; q; N; T; 6,5; d; h d; d; j; w",
        "4,3; r 2,6; q; N; T; 4,6; h a; a; j; a; m; w"]),
    (Portals, "open-portals", &[Site::NearEnd], &[
        "1,2; q; N; T; 6,6; t w 2 3,5; t a 0 7,3"]),
    (Portals, "bad-portals", &[Site::FarEnd], &[
        concat!("1,2; q; N; T; 6,1; t w 1 2,1; t s 1 2,2; d; t w 1 2,3; t s 1 2,4; d; ",
            "t w 1 2,5; t s 1 2,6; d; t w 1 2,7; t s 1 2,8; d; t w 2 2,1; t s 2 2,2; d; ",
            "t w 2 2,3; t s 2 2,4; d; t w 2 2,5; t s 2 2,6; d; t w 2 2,7; t s 2 2,8; t a 3 2,1")]),
    (Portals, "trip", &[Site::TripEnd], &[
        "1,2; q; N; T; 6,6; t d 5 3,4; d; a; w"]),
    (Portals, "chain", &[], &[
        "1,2; q; N; T; 6,6; t d 1 4,4; t w 1 4,5; d",
        "5,5; q; N; 1; 6,6; t d 1 2,4; t a 1 2,5; d; s"]),
];
