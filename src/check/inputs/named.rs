//! The fixed games that are not about one kind of tile: figures, endings, limits and longer plays.
//! In an input, `; ` stands for the end of a line. Each game has a
//! whole set-up, so that no program is left waiting at a prompt. A program that is still at stage 1
//! is given only what comes before the `q`.

use super::table::to_last_layer;
use crate::check::rules::stage::Stage::{self, *};

/// The stage, name and input of each. Each tries one thing where it can, so that the games that pass narrow a fault down.
#[rustfmt::skip]
pub const NAMED: &[(Stage, &str, &str)] = &[
    (Lander, "lander_top_left", "0 0; q; 1; 9; 5 5"),
    (Lander, "lander_bottom_right", "9 9; q; 1; 9; 5 5"),
    (Lander, "lander_far_off", "25 11; q; 1; 9; 5 5"),
    (Terrain, "no_placements", "4 4; q; 1; 9; 5 5"),
    (Terrain, "cheese_and_rock", "4 4; c 1 2; r 7 3; q; 1; 9; 5 5"),
    (Terrain, "same_row_and_column", "4 4; c 2 2; r 7 7; q; 1; 9; 5 5"),
    (Terrain, "corners", "4 4; c 0 0; c 9 9; r 0 9; c 9 0; q; 1; 9; 5 5"),
    (Terrain, "other_letters", "4 4; x 1 2; c 3 3; q; 1; 9; 5 5"),
    (Validation, "refused_then_placed", "4 4; c 4 4; r 10 0; c 1 1; R 7 7 8 9; q; 1; 9; 5 5"),
    (Validation, "large_rock", "4 4; R 0 1 2 5; R 7 7 9 9; q; 1; 9; 5 5"),
    (Validation, "thin_large_rocks", "4 4; R 1 1 1 1; R 3 0 3 9; R 5 2 9 2; q; 1; 9; 5 5"),
    (Validation, "large_rock_backwards", "4 4; R 2 1 1 2; R 1 2 2 1; q; 1; 9; 5 5"),
    (Validation, "large_rock_overlaps", "4 4; c 1 1; r 8 8; R 3 3 5 5; R 0 0 1 1; R 7 7 9 9; q; 1; 9; 0 9"),
    (Player, "fractional_tank", "4 4; q; 3; 20.75; 9 0"),
    (Player, "large_tank", "4 4; q; 3; 1234567.89; 0 9"),
    (Player, "target_zero", "4 4; q; 0; 9; 4 5"),
    (Player, "tank_zero", "4 4; q; 1; 0; 0 0"),
    (Player, "player_refused_again", "4 4; c 1 1; q; 2; 9; 4 4; 10 0; 1 1; 3 3"),
    (Player, "negative_target", "4 4; q; -1; -7; 2; 9; 1 1"),
    (Player, "negative_tank", "4 4; q; 2; -0.5; -3; 9; 1 1"),
    (Moving, "no_moves", "0 0; q; 1; 9; 6 6"),
    (Moving, "four_directions", "0 0; q; 1; 9; 6 6; w; a; s; d"),
    (Moving, "into_the_top_corner", "4 4; q; 1; 9; 1 1; w; a"),
    (Moving, "unknown_command", "0 0; q; 1; 9; 6 6; x"),
    (Moving, "capital_letters", "0 0; q; 1; 9; 6 6; W; A; S; D; Q; w"),
    (Moving, "several_on_a_line", "0 0; q; 1; 9; 6 6; wa s d"),
    (Collisions, "refused_and_refilled", "4 4; r 4 8; q; 1; 9; 4 7; d; a; a; a"),
    (Collisions, "refill", "4 4; q; 1; 9; 4 8; a; a; a; d"),
    (Collisions, "refill_all_round", "4 4; q; 1; 9; 1 3; s; s; d; d; s; s; a; a; w"),
    (Collisions, "no_refill_further_out", "4 4; q; 1; 30; 1 2; s; d; d; d; d; s; s; s; s; a; a; a; a; w; w"),
    (Collisions, "refill_at_a_corner", "4 4; q; 1; 9; 5 7; a; a"),
    (Cheese, "pick_up", "0 0; c 6 7; c 6 8; q; 9; 9; 6 6; d; d; a; a"),
    (Cheese, "deliver", "4 4; c 4 7; c 4 6; q; 9; 9; 4 8; a; a; a; d"),
    (Cheese, "deliver_twice", "4 4; c 4 6; c 4 7; q; 9; 9; 3 6; s; a; d; d; a; a"),
    (Cheese, "deliver_each_way", "4 4; c 2 4; c 4 2; c 6 4; c 4 6; q; 9; 9; 1 4; s; s; a; a; s; d; s; s; d; w; d; d; w; a"),
    (Cheese, "cheese_beside_lander", "4 4; c 5 5; q; 9; 9; 5 6; a; d"),
    (Endings, "quit", "0 0; q; 1; 9; 6 6; q; w"),
    (Endings, "win", "4 4; c 4 6; q; 1; 9; 4 7; a; a; d"),
    (Endings, "win_over_target", "4 4; c 4 6; c 4 7; q; 1; 9; 4 8; a; a; a"),
    (Endings, "win_on_last_breath", "4 4; c 4 6; q; 1; 2; 4 7; a; a"),
    (Endings, "refill_on_last_breath", "4 4; q; 1; 2; 4 7; a; a"),
    (Endings, "short_of_target", "4 4; c 4 6; q; 2; 9; 4 7; a; a; d"),
    (Endings, "little_air", "0 0; q; 1; 2.5; 6 6; w; w"),
    (Endings, "unknown_does_not_win", "4 4; q; 0; 9; 4 5; x"),
    (Endings, "lose", "0 0; q; 1; 2; 6 6; w; w; w"),
    (Endings, "lose_below_zero", "0 0; q; 1; 1.5; 6 6; w; w"),
    (Endings, "target_zero_away", "4 4; q; 0; 9; 4 8; a; a; a"),
    (Endings, "refusal_does_not_win", "4 4; q; 0; 9; 4 5; a; w"),
    (Endings, "refusal_does_not_lose", "4 4; q; 1; 0; 0 0; w; x"),
    (Endings, "tank_zero_wins", "4 4; q; 0; 0; 4 5; w"),
    (Endings, "tank_zero_loses_at_lander", "4 4; q; 1; 0; 4 5; w"),
    (Endings, "refusal_then_leave", "4 4; q; 0; 9; 4 5; a; d"),
    (Quakes, "quake", "1 2; c 0 7; R 8 0 9 2; q; 9; 20; 6 6; m"),
    (Quakes, "four_quakes", "1 2; c 0 7; q; 9; 20; 6 6; m; m; m; m"),
    (Quakes, "leak", "1 2; q; 9; 20; 6 6; w; m; s; m; a"),
    (Quakes, "lander_after_quake", "1 2; q; 9; 20; 1 5; m; w; w; s; s"),
    (Quakes, "where_the_lander_was", "3 2; q; 9; 20; 5 3; m; a"),
    (Quakes, "quake_beside_lander", "1 2; q; 9; 20; 1 3; m"),
    (Quakes, "lose_to_quake", "0 0; q; 1; 2.5; 6 6; w; w; m"),
    (Quakes, "last_breath_when_leaking", "0 0; q; 9; 8.5; 6 6; w; w; w; m; w; w; w"),
    (Quakes, "quake_on_large_tank", "1 2; q; 9; 1234567.89; 6 6; m; w"),
    (Layers, "jump_down_and_up", "0 0; q; 9; 20; 6 6; h d; d; j; d; a; j; a"),
    (Layers, "terrain_below", "0 0; c 1 8; r 8 1; R 8 8 9 9; q; 9; 20; 6 6; h d; d; j"),
    (Layers, "cheese_by_layer", "0 0; c 6 7; c 5 8; q; 9; 20; 6 6; d; h d; d; j; a; d; w; s; j"),
    (Layers, "under_the_lander", "4 4; q; 9; 20; 4 7; h a; a; j; a; a; d; d"),
    (Layers, "jump_up_beside_lander", "4 4; q; 9; 20; 4 6; h a; a; j; j"),
    (Layers, "leaky_dig_and_jump", "0 0; q; 9; 20; 6 6; m; h d; d; j"),
    (Layers, "quake_turns_all_layers", "0 0; r 1 7; q; 9; 20; 6 6; h d; d; m; j; w; m; a; j"),
    (Layers, "dig_bad_direction", "0 0; q; 9; 20; 6 6; h x; w"),
    (Portals, "there_and_back", "0 0; q; 9; 20; 6 6; t d 0 2 4; d; a; t w 0 8 3; w; s"),
    (Portals, "to_another_layer", "0 0; q; 9; 20; 6 6; t d 5 2 4; d; a"),
    (Portals, "to_the_bottom", "0 0; q; 9; 20; 6 6; t d 31 2 4; d; h d"),
    (Portals, "same_tile_other_layer", "0 0; q; 9; 20; 6 6; t d 1 6 7; t a 1 6 6; t w 1 0 0"),
    (Portals, "far_tile_is_near_tile", "0 0; q; 9; 20; 6 6; t d 0 6 7"),
    (Portals, "far_tile_is_player", "0 0; q; 9; 20; 6 6; t d 0 6 6"),
    (Portals, "far_layer_missing", "0 0; q; 9; 20; 6 6; t d 32 1 1; t d -1 1 1"),
    (Portals, "portal_under_the_lander", "4 4; q; 9; 20; 6 6; t d 1 4 4; t w 1 5 4; w"),
    (Portals, "exit_beside_lander", "0 0; q; 9; 20; 6 6; t a 0 1 2; a"),
    (Portals, "chain", "0 0; q; 9; 20; 6 6; t d 0 2 4; t w 0 2 5; d; a"),
    (Portals, "chain_of_three", "0 0; q; 9; 20; 6 6; t d 1 2 4; t w 1 2 5; t a 0 5 7; d"),
    (Portals, "chain_back_to_start", "0 0; q; 9; 20; 6 6; t d 1 2 4; t a 1 2 5; d"),
    (Portals, "last_breath_in_chain", "5 5; q; 9; 2; 6 6; t d 1 2 4; t a 1 2 5; d"),
    (Portals, "lost_in_chain", "5 5; q; 9; 1; 6 6; t d 1 2 4; t a 1 2 5; d"),
    (Portals, "lost_early_in_chain", "5 5; q; 9; 0.5; 6 6; t d 1 2 4; t a 1 2 5; d"),
    (Portals, "quake_turns_links", "4 4; q; 9; 20; 5 5; t d 2 1 3; m; s; w"),
    (Portals, "leaky_portals", "0 0; q; 9; 20; 6 6; m; t d 1 2 4; t a 1 2 5; d; w"),
    (Portals, "eight_pairs", concat!("0 0; q; 9; 50; 6 0; t w 1 0 0; t s 1 0 1; d; t w 1 0 2; t s 1 0 3; d; ",
        "t w 1 0 4; t s 1 0 5; d; t w 1 0 6; t s 1 0 7")),
    (Portals, "seventeen_pairs", concat!("0 0; q; 9; 50; 6 0; t w 1 0 0; t s 1 0 1; d; t w 1 0 2; t s 1 0 3; d; ",
        "t w 1 0 4; t s 1 0 5; d; t w 1 0 6; t s 1 0 7; d; t w 2 0 0; t s 2 0 1; d; t w 2 0 2; t s 2 0 3; d; ",
        "t w 2 0 4; t s 2 0 5; d; t w 2 0 6; t s 2 0 7; t d 3 0 0")),
    (Portals, "portal_bad_direction", "0 0; q; 9; 20; 6 6; t x 0 2 4; w"),
];

/// The games that first dig down to layer 31.
pub fn on_the_last_layer() -> [(Stage, &'static str, String); 2] {
    let descent = to_last_layer();
    // It meets the terrain, turns it, and climbs one layer.
    let set_up = "5 2; c 5 6; r 4 6; R 0 7 1 9; q; 9; 300; 6 6";
    let visit = format!("{set_up}{descent}; w; w; s; s; a; m; j");
    // A program that looks under that layer reads past its array, and only at some tiles does the
    // memory there look empty. So this tries to dig all over it.
    let rightwards = "; h d; d".repeat(9) + "; h s; s";
    let leftwards = "; h a; a".repeat(9) + "; h s; s";
    let sweep = format!("5 5; q; 9; 300; 0 1{descent}; a{}", (rightwards + &leftwards).repeat(5));
    [(Layers, "last_layer", visit), (Layers, "dig_all_over_the_last_layer", sweep)]
}

/// The names of the games that a very slow program gets. Between them they use every rule.
pub const FEW: &str = "lander_on_empty lander_on_no_tile cheese_and_rock other_letters \
    refused_then_placed large_rock large_rock_overlaps negative_target large_tank \
    player_refused_again four_directions capital_letters several_on_a_line move_onto_no_tile \
    refused_and_refilled refill_all_round deliver_each_way cheese_beside_lander quit win lose \
    refusal_does_not_win refill_on_last_breath leak lander_after_quake jump_down_and_up \
    jump_from_empty dig_into_rock cheese_by_layer under_the_lander there_and_back \
    far_portal_on_rock trip_onto_rock lost_in_chain quake_turns_links seventeen_pairs";
