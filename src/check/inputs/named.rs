//! The fixed games of each stage. In an input, `; ` stands for the end of a line. Each game has a
//! whole set-up, so that no program is left waiting at a prompt. A program that is still at stage 1
//! is given only what comes before the `q`.

use crate::check::rules::stage::Stage::{self, *};

pub struct NamedGame {
    pub stage: Stage,
    pub name: &'static str,
    lines: &'static str,
}

impl NamedGame {
    pub fn input(&self) -> String {
        self.lines.replace("; ", "\n") + "\n"
    }
}

const fn game(stage: Stage, name: &'static str, lines: &'static str) -> NamedGame {
    NamedGame { stage, name, lines }
}

/// Each tries one thing where it can, so that the games that pass narrow a fault down.
#[rustfmt::skip]
pub const NAMED: &[NamedGame] = &[
    game(Lander, "lander", "2 7; q; 1; 9; 5 5"),
    game(Lander, "lander_top_left", "0 0; q; 1; 9; 5 5"),
    game(Lander, "lander_bottom_right", "9 9; q; 1; 9; 5 5"),
    game(Lander, "lander_row_too_large", "10 2; q; 1; 9; 5 5"),
    game(Lander, "lander_column_too_large", "2 10; q; 1; 9; 5 5"),
    game(Lander, "lander_far_off", "25 11; q; 1; 9; 5 5"),
    game(Lander, "lander_row_negative", "-1 2; q; 1; 9; 5 5"),
    game(Lander, "lander_column_negative", "2 -1; q; 1; 9; 5 5"),
    game(Terrain, "no_placements", "4 4; q; 1; 9; 5 5"),
    game(Terrain, "cheese_and_rock", "4 4; c 1 2; r 7 3; q; 1; 9; 5 5"),
    game(Terrain, "cheese", "4 4; c 1 2; q; 1; 9; 5 5"),
    game(Terrain, "same_row_and_column", "4 4; c 2 2; r 7 7; q; 1; 9; 5 5"),
    game(Terrain, "rock", "4 4; r 7 3; q; 1; 9; 5 5"),
    game(Terrain, "corners", "4 4; c 0 0; c 9 9; r 0 9; c 9 0; q; 1; 9; 5 5"),
    game(Terrain, "other_letters", "4 4; x 1 2; c 3 3; q; 1; 9; 5 5"),
    game(Validation, "cheese_off_board", "4 4; c 10 0; c 0 10; c -1 0; c 0 -1; q; 1; 9; 5 5"),
    game(Validation, "rock_off_board", "4 4; r 10 0; r 0 10; r -1 0; r 0 -1; q; 1; 9; 5 5"),
    game(Validation, "on_the_lander", "4 4; c 4 4; r 4 4; q; 1; 9; 5 5"),
    game(Validation, "on_each_other", "4 4; c 1 1; r 2 2; c 1 1; r 1 1; c 2 2; r 2 2; q; 1; 9; 5 5"),
    game(Validation, "large_rock", "4 4; R 0 1 2 5; R 7 7 9 9; q; 1; 9; 5 5"),
    game(Validation, "thin_large_rocks", "4 4; R 1 1 1 1; R 3 0 3 9; R 5 2 9 2; q; 1; 9; 5 5"),
    game(Validation, "large_rock_backwards", "4 4; R 2 1 1 2; R 1 2 2 1; q; 1; 9; 5 5"),
    game(Validation, "large_rock_off_board", "4 4; R 8 8 9 10; R 8 8 10 9; R -1 0 1 1; R 0 -1 1 1; q; 1; 9; 5 5"),
    game(Validation, "large_rock_overlaps", "4 4; c 1 1; r 8 8; R 3 3 5 5; R 0 0 1 1; R 7 7 9 9; q; 1; 9; 0 9"),
    game(Player, "start", "4 4; q; 3; 20; 1 7"),
    game(Player, "fractional_tank", "4 4; q; 3; 20.75; 9 0"),
    game(Player, "large_tank", "4 4; q; 3; 1234567.89; 0 9"),
    game(Player, "target_zero", "4 4; q; 0; 9; 4 5"),
    game(Player, "tank_zero", "4 4; q; 1; 0; 0 0"),
    game(Player, "negative_target", "4 4; q; -1; -7; 2; 9; 1 1"),
    game(Player, "negative_tank", "4 4; q; 2; -0.5; -3; 9; 1 1"),
    game(Player, "player_off_board", "4 4; q; 2; 9; 10 0; 0 10; -1 0; 0 -1; 9 9"),
    game(Player, "player_on_something", "4 4; c 1 1; r 2 2; q; 2; 9; 4 4; 1 1; 2 2; 3 3"),
    game(Moving, "no_moves", "0 0; q; 1; 9; 6 6"),
    game(Moving, "four_directions", "0 0; q; 1; 9; 6 6; w; a; s; d"),
    game(Moving, "along_the_edges", "1 1; q; 1; 20.5; 8 4; s; d; d; d; d; d; w; w"),
    game(Moving, "up", "1 1; q; 1; 9; 6 6; w"),
    game(Moving, "left", "1 1; q; 1; 9; 6 6; a"),
    game(Moving, "down", "1 1; q; 1; 9; 6 6; s"),
    game(Moving, "right", "1 1; q; 1; 9; 6 6; d"),
    game(Moving, "into_the_top_corner", "4 4; q; 1; 9; 1 1; w; a"),
    game(Moving, "unknown_command", "0 0; q; 1; 9; 6 6; x"),
    game(Moving, "capital_letters", "0 0; q; 1; 9; 6 6; W; A; S; D; Q; w"),
    game(Moving, "several_on_a_line", "0 0; q; 1; 9; 6 6; wa s d"),
    game(Collisions, "top_left_edges", "5 5; q; 1; 9; 0 0; w; a"),
    game(Collisions, "bottom_right_edges", "5 5; q; 1; 9; 9 9; s; d"),
    game(Collisions, "rocks", "0 0; r 5 6; r 7 6; r 6 5; r 6 7; q; 1; 9; 6 6; w; a; s; d"),
    game(Collisions, "into_the_lander", "4 4; q; 1; 9; 4 5; a"),
    game(Collisions, "refill", "4 4; q; 1; 9; 4 8; a; a; a; d"),
    game(Collisions, "refill_all_round", "4 4; q; 1; 9; 1 3; s; s; d; d; s; s; a; a; w"),
    game(Collisions, "no_refill_further_out", "4 4; q; 1; 30; 1 2; s; d; d; d; d; s; s; s; s; a; a; a; a; w; w"),
    game(Collisions, "refill_at_a_corner", "4 4; q; 1; 9; 5 7; a; a"),
    game(Cheese, "pick_up", "0 0; c 6 7; c 6 8; q; 9; 9; 6 6; d; d; a; a"),
    game(Cheese, "deliver", "4 4; c 4 7; c 4 6; q; 9; 9; 4 8; a; a; a; d"),
    game(Cheese, "deliver_twice", "4 4; c 4 6; c 4 7; q; 9; 9; 3 6; s; a; d; d; a; a"),
    game(Cheese, "deliver_each_way", "4 4; c 2 4; c 4 2; c 6 4; c 4 6; q; 9; 9; 1 4; s; s; a; a; s; d; s; s; d; w; d; d; w; a"),
    game(Cheese, "cheese_beside_lander", "4 4; c 5 5; q; 9; 9; 5 6; a; d"),
    game(Endings, "quit", "0 0; q; 1; 9; 6 6; q; w"),
    game(Endings, "win", "4 4; c 4 6; q; 1; 9; 4 7; a; a; d"),
    game(Endings, "win_over_target", "4 4; c 4 6; c 4 7; q; 1; 9; 4 8; a; a; a"),
    game(Endings, "win_on_last_breath", "4 4; c 4 6; q; 1; 2; 4 7; a; a"),
    game(Endings, "refill_on_last_breath", "4 4; q; 1; 2; 4 7; a; a"),
    game(Endings, "short_of_target", "4 4; c 4 6; q; 2; 9; 4 7; a; a; d"),
    game(Endings, "little_air", "0 0; q; 1; 2.5; 6 6; w; w"),
    game(Endings, "unknown_does_not_win", "4 4; q; 0; 9; 4 5; x"),
    game(Endings, "lose", "0 0; q; 1; 2; 6 6; w; w; w"),
    game(Endings, "lose_below_zero", "0 0; q; 1; 1.5; 6 6; w; w"),
    game(Endings, "target_zero_away", "4 4; q; 0; 9; 4 8; a; a; a"),
    game(Endings, "refusal_does_not_win", "4 4; q; 0; 9; 4 5; a; w"),
    game(Endings, "refusal_does_not_lose", "4 4; q; 1; 0; 0 0; w; x"),
    game(Endings, "tank_zero_wins", "4 4; q; 0; 0; 4 5; w"),
    game(Endings, "tank_zero_loses_at_lander", "4 4; q; 1; 0; 4 5; w"),
    game(Endings, "refusal_then_leave", "4 4; q; 0; 9; 4 5; a; d"),
    game(Quakes, "quake", "1 2; c 0 7; R 8 0 9 2; q; 9; 20; 6 6; m"),
    game(Quakes, "four_quakes", "1 2; c 0 7; q; 9; 20; 6 6; m; m; m; m"),
    game(Quakes, "leak", "1 2; q; 9; 20; 6 6; w; m; s; m; a"),
    game(Quakes, "lander_after_quake", "1 2; q; 9; 20; 1 5; m; w; w; s; s"),
    game(Quakes, "where_the_lander_was", "3 2; q; 9; 20; 5 3; m; a"),
    game(Quakes, "quake_beside_lander", "1 2; q; 9; 20; 1 3; m"),
    game(Quakes, "lose_to_quake", "0 0; q; 1; 2.5; 6 6; w; w; m"),
    game(Quakes, "last_breath_when_leaking", "0 0; q; 9; 8.5; 6 6; w; w; w; m; w; w; w"),
    game(Quakes, "quake_on_large_tank", "1 2; q; 9; 1234567.89; 6 6; m; w"),
    game(Layers, "dig", "0 0; q; 9; 20; 6 6; h w; h a; h s; h d"),
    game(Layers, "walk_over_hole", "0 0; q; 9; 20; 6 6; h d; d; d"),
    game(Layers, "jump_down_and_up", "0 0; q; 9; 20; 6 6; h d; d; j; d; a; j; a"),
    game(Layers, "jump_without_hole", "0 0; q; 9; 20; 6 6; j"),
    game(Layers, "terrain_below", "0 0; c 1 8; r 8 1; R 8 8 9 9; q; 9; 20; 6 6; h d; d; j"),
    game(Layers, "cheese_by_layer", "0 0; c 6 7; c 5 8; q; 9; 20; 6 6; d; h d; d; j; a; d; w; s; j"),
    game(Layers, "bad_digs", "0 0; c 1 1; r 0 2; q; 9; 20; 0 1; h w; h a; h s; h d"),
    game(Layers, "dig_twice", "0 0; q; 9; 20; 6 6; h d; h d"),
    game(Layers, "dig_above_cheese", "0 0; c 6 7; q; 9; 20; 6 6; d; a; h d"),
    game(Layers, "under_the_lander", "4 4; q; 9; 20; 4 7; h a; a; j; a; a; d; d"),
    game(Layers, "jump_up_beside_lander", "4 4; q; 9; 20; 4 6; h a; a; j; j"),
    game(Layers, "leaky_dig_and_jump", "0 0; q; 9; 20; 6 6; m; h d; d; j"),
    game(Layers, "quake_turns_all_layers", "0 0; r 1 7; q; 9; 20; 6 6; h d; d; m; j; w; m; a; j"),
    game(Layers, "bottom_layer", concat!("0 0; q; 9; 200; 6 6; ",
        "h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; ",
        "h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; ",
        "h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; ",
        "h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a; a; j; h d; d; j; h a")),
    game(Layers, "dig_bad_direction", "0 0; q; 9; 20; 6 6; h x; w"),
    game(Portals, "open_portals", "0 0; q; 9; 20; 6 6; t d 0 2 4"),
    game(Portals, "there_and_back", "0 0; q; 9; 20; 6 6; t d 0 2 4; d; a; t w 0 8 3; w; s"),
    game(Portals, "to_another_layer", "0 0; q; 9; 20; 6 6; t d 5 2 4; d; a"),
    game(Portals, "to_the_bottom", "0 0; q; 9; 20; 6 6; t d 31 2 4; d; h d"),
    game(Portals, "same_tile_other_layer", "0 0; q; 9; 20; 6 6; t d 1 6 7; t a 1 6 6; t w 1 0 0"),
    game(Portals, "bad_near_tile", "0 0; c 1 1; r 0 2; q; 9; 20; 0 1; t w 0 5 5; t a 0 5 5; t s 0 5 5; t d 0 5 5"),
    game(Portals, "bad_far_tile", "0 0; c 1 1; r 2 2; q; 9; 20; 6 6; t d 0 0 0; t d 0 1 1; t d 3 2 2"),
    game(Portals, "far_tile_is_near_tile", "0 0; q; 9; 20; 6 6; t d 0 6 7"),
    game(Portals, "far_tile_is_player", "0 0; q; 9; 20; 6 6; t d 0 6 6"),
    game(Portals, "far_tile_off_board", "0 0; q; 9; 20; 6 6; t d 0 10 1; t d 0 1 -1; t d 32 1 1; t d -1 1 1"),
    game(Portals, "blocked_exits", "0 0; r 2 5; q; 9; 20; 6 6; t d 0 2 4; d; t w 0 0 5; w; t a 0 0 1; a"),
    game(Portals, "portals_on_portals", "0 0; q; 9; 20; 6 6; t d 0 2 4; t d 0 3 3; t a 0 2 4; h d"),
    game(Portals, "exit_onto_cheese", "0 0; c 2 5; q; 9; 20; 6 6; t d 0 2 4; d; d"),
    game(Portals, "exit_beside_lander", "0 0; q; 9; 20; 6 6; t a 0 1 2; a"),
    game(Portals, "chain", "0 0; q; 9; 20; 6 6; t d 0 2 4; t w 0 2 5; d; a"),
    game(Portals, "chain_of_three", "0 0; q; 9; 20; 6 6; t d 1 2 4; t w 1 2 5; t a 0 5 7; d"),
    game(Portals, "chain_back_to_start", "0 0; q; 9; 20; 6 6; t d 1 2 4; t a 1 2 5; d"),
    game(Portals, "last_breath_in_chain", "5 5; q; 9; 2; 6 6; t d 1 2 4; t a 1 2 5; d"),
    game(Portals, "lost_in_chain", "5 5; q; 9; 1; 6 6; t d 1 2 4; t a 1 2 5; d"),
    game(Portals, "lost_early_in_chain", "5 5; q; 9; 0.5; 6 6; t d 1 2 4; t a 1 2 5; d"),
    game(Portals, "quake_turns_links", "4 4; q; 9; 20; 5 5; t d 2 1 3; m; s; w"),
    game(Portals, "leaky_portals", "0 0; q; 9; 20; 6 6; m; t d 1 2 4; t a 1 2 5; d; w"),
    game(Portals, "eight_pairs", concat!("0 0; q; 9; 50; 6 0; t w 1 0 0; t s 1 0 1; d; t w 1 0 2; t s 1 0 3; d; ",
        "t w 1 0 4; t s 1 0 5; d; t w 1 0 6; t s 1 0 7")),
    game(Portals, "seventeen_pairs", concat!("0 0; q; 9; 50; 6 0; t w 1 0 0; t s 1 0 1; d; t w 1 0 2; t s 1 0 3; d; ",
        "t w 1 0 4; t s 1 0 5; d; t w 1 0 6; t s 1 0 7; d; t w 2 0 0; t s 2 0 1; d; t w 2 0 2; t s 2 0 3; d; ",
        "t w 2 0 4; t s 2 0 5; d; t w 2 0 6; t s 2 0 7; t d 3 0 0")),
    game(Portals, "portal_bad_direction", "0 0; q; 9; 20; 6 6; t x 0 2 4; w"),
];

/// Digs down to layer 31, and then tries to dig all over it. A program that looks under that layer
/// reads past its array, and only at some tiles does the memory there look empty.
pub fn digs_all_over_the_bottom() -> String {
    let descent = "h d; d; j; h a; a; j; ".repeat(15) + "h d; d; j; ";
    let rightwards = "h d; d; ".repeat(9) + "h s; s; ";
    let leftwards = "h a; a; ".repeat(9) + "h s; s; ";
    let sweep = (rightwards + &leftwards).repeat(5);
    format!("5 5; q; 9; 300; 0 0; {descent}h a; a; {sweep}").replace("; ", "\n")
}

/// The names of the games that a very slow program gets. Between them they use every rule.
pub const FEW: &str = "lander lander_row_too_large cheese_and_rock other_letters on_each_other \
    large_rock large_rock_overlaps negative_target large_tank \
    player_on_something four_directions capital_letters several_on_a_line \
    top_left_edges rocks refill_all_round deliver_each_way cheese_beside_lander \
    quit win lose refusal_does_not_win refill_on_last_breath leak \
    lander_after_quake jump_down_and_up jump_without_hole bad_digs \
    cheese_by_layer under_the_lander there_and_back bad_far_tile blocked_exits \
    lost_in_chain quake_turns_links seventeen_pairs";
