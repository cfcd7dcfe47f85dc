//! One-line faults of the kinds that beginners make, to plant in the baseline.

use std::process::Command;

use super::{MOONLANDER, Scratch, baseline};

/// The stage to report, words of the rule to name, and the edit.
pub type Planted = (&'static str, &'static str, &'static str, &'static str);

#[rustfmt::skip]
pub const PLANTED: &[Planted] = &[
    ("1.1", "prompt for the lander", "of the lander: ", "of the lander:\\n"),
    ("1.1", "exact layout", "@  %.6f", "@  %.2f"),
    ("1.1", "exact layout", "M O O N", "M 0 0 N"),
    ("1.1", "both become 4", "DEFAULT_LANDER_COL 4", "DEFAULT_LANDER_COL 5"),
    ("1.1", "both become 4", "if (!in_world(p)) {", "if (p.row < 0 || p.row > 9) {"),
    ("1.1", "lander goes on", "    game->lander = p;", "    game->lander = p = (struct position){0, p.col, p.row};"),
    ("1.2", "prompt for cheese", "rock locations:", "rocks locations:"),
    ("1.2", "places cheese", "first, first, ROCK)", "first, first, CHEESE)"),
    ("1.2", "skipped in silence", "command == 'c' || command == 'r' || command == 'R'", "1"),
    ("1.3", "own message", "\"cheese\" : \"rock\"", "\"cheese\" : \"cheese\""),
    ("1.3", "own message", "if (!holds(game, (struct position){SURFACE, row, col}, EMPTY))", "if (!in_world((struct position){0, row, col}) || game->tiles[0][row][col].entity > CHEESE)"),
    ("1.3", "refused whole", "first.row > last.row || first.col", "first.row > last.row && first.col"),
    ("1.3", "fills the rectangle", "fill_area(game, first, last, ROCK)", "last.col -= last.col > first.col; fill_area(game, first, last, ROCK)"),
    ("2.1", "The target is", "target_cheese >= 0", "target_cheese > 0"),
    ("2.1", "The target is", "must be >= 0!\\n\");\n    }\n    return false;\n}\n\nstatic bool set_up_tank", "must be >= 0!\\n\"); return read_int(&game->target_cheese);\n    }\n    return false;\n}\n\nstatic bool set_up_tank"),
    ("2.1", "capacity is a double", "capacity >= 0", "capacity > 0"),
    ("2.1", "capacity is a double", "        if (game->capacity >= 0) {", "        if ((game->capacity = (int)game->capacity) >= 0) {"),
    ("2.1", "starts on an empty tile", "if (holds(game, game->player, EMPTY))", "if (holds(game, game->player, EMPTY) || holds(game, game->player, CHEESE))"),
    ("2.1", "each printed once", "target qty of cheese: ", "target quantity of cheese: "),
    ("2.1", "starts with the banner", "<->        STARTING", "<->       STARTING"),
    ("2.2", "one tile up", "        p.col--;", "        p.col++;"),
    ("2.2", "move costs the rate", "    game->oxygen -= game->rate;\n    game->player = p;", "    game->player = p;"),
    ("2.2", "not a command", "            continue;", "            print_board(game); continue;"),
    ("2.2", "not a command", "        *result = UNKNOWN;", "        *result = UNKNOWN; game->oxygen--;"),
    ("2.2", "end of input", "if (!read_char(&command) || command == 'q')", "command = 0; read_char(&command); if (command == 'q')"),
    ("2.2", "end of input", "if (!read_char(&command) || command == 'q')", "static char c; if (!scanf(\" %c\", &c) || (command = c) == 'q')"),
    ("2.2", "with the space", "scanf(\" %c\", c)", "scanf(\"%c\", c)"),
    ("2.3", "refused command only", "        bool at_lander", "        if (result == REFUSED) continue; bool at_lander"),
    ("2.3", "off the edge", "    if (!in_world(p) || holds(game, p, ROCK)", "    p.col = (p.col + 10) % 10; if (!in_world(p) || holds(game, p, ROCK)"),
    ("2.3", "onto a rock or the lander", " || holds(game, p, LANDER)", ""),
    ("2.3", "onto a rock or the lander", " || holds(game, p, ROCK)", ""),
    ("2.3", "refused command only", "holds(game, p, LANDER)) {", "holds(game, p, LANDER)) { game->oxygen -= game->rate;"),
    ("2.3", "tank is refilled", "LANDER_REACH 1", "LANDER_REACH 2"),
    ("2.3", "tank is refilled", "abs(game->player.row - game->lander.row) >", "abs(game->player.row - game->lander.row) + abs(game->player.col - game->lander.col) >"),
    ("2.3", "tank is refilled", "abs(game->player.col - game->lander.col)", "(game->player.col - game->lander.col)"),
    ("2.3", "tank is refilled", "result == DONE && visit_lander", "result == DONE && (game->oxygen > 0 || game->capacity == 0) && visit_lander"),
    ("2.4", "picks it up", "        tile_at(game, p)->entity = EMPTY;\n", ""),
    ("2.4", "picks it up", "game->player_cheese++", "game->player_cheese = 1"),
    ("2.4", "is delivered", "game->lander_cheese += ", "game->lander_cheese = "),
    ("2.4", "is delivered", "    game->player_cheese = 0;\n", ""),
    ("3.1", "game is won", "at_lander && game->lander_cheese", "game->lander_cheese"),
    ("3.1", "game is won", "lander_cheese >= game->target", "lander_cheese == game->target"),
    ("3.1", "game is won", "you won!\\n\");\n            return;", "you won!\\n\");"),
    ("3.1", "game is won", "you won!\\n", "you won!"),
    ("3.1", "game is lost", "REFUSED && game->oxygen <= 0", "REFUSED && game->oxygen < 0"),
    ("3.1", "game is lost", "REFUSED && game->oxygen <= 0", "REFUSED && game->oxygen == 0"),
    ("3.1", "game is lost", "REFUSED && game->oxygen <= 0", "REFUSED && game->oxygen < 1"),
    ("3.1", "never loses", "result != REFUSED && game->oxygen", "game->oxygen"),
    ("3.1", "never wins", "result == DONE && visit_lander", "result != SUFFOCATED && visit_lander"),
    ("3.1", "q quits", "!read_char(&command) || command == 'q')", "!read_char(&command) || (command == 'q' && !game->has_player))"),
    ("3.1", "exit status 0", "and lost!\\n\");", "and lost!\\n\"); exit(1);"),
    ("3.2", "turns everything", "p.col, BOARD_LEN - 1 - p.row}", "BOARD_LEN - 1 - p.col, p.row}"),
    ("3.2", "turns everything", "    game->player = rotate(game->player);\n", ""),
    ("3.2", "turns everything", "    game->lander = rotate(game->lander);\n", ""),
    ("3.2", "costs 0.2 times", "FRACTION * game->capacity", "FRACTION * game->oxygen"),
    ("3.2", "multiplies the rate", "game->rate *= QUAKE_RATE_FACTOR", "game->rate += 0.2"),
    ("3.2", "suit leaks", "    game->oxygen -= game->rate;\n    game->player = p;", "    game->oxygen -= 1;\n    game->player = p;"),
    ("3.2", "rate returns to 1", "    game->rate = BASE_RATE;\n", ""),
    ("3.2", "never floats", "QUAKE_COST_FRACTION * game->capacity", "game->capacity / 5"),
    ("4.1", "digs a hole", "    tile_at(game, bottom)->entity = HOLE_UP;\n", ""),
    ("4.1", "digs a hole", "HOLE_UP;\n    game->oxygen -= game->rate;", "HOLE_UP;"),
    ("4.1", "digs a hole", "NUM_LAYERS 32", "NUM_LAYERS 31"),
    ("4.1", "Digging is refused", "!holds(game, bottom, EMPTY)", "!in_world(bottom)"),
    ("4.1", "Digging is refused", "NUM_LAYERS 32", "NUM_LAYERS 33"),
    ("4.1", "j jumps", "game->player.layer--", "game->player.layer++"),
    ("4.1", "jump is refused", "    } else {\n        return REFUSED;\n    }", "    }"),
    ("4.1", "Walking onto a hole", "    if (suffocated) {", "    if (holds(game, p, HOLE_DOWN)) game->player.layer++; if (suffocated) {"),
    ("4.1", "on every layer", "game->tiles[layer][row][col].entity = entity", "game->tiles[0][row][col].entity = entity"),
    ("4.1", "on every layer", "tile_at(game, p)->entity = EMPTY;", "for (int i = 0; i < 32; i++) game->tiles[i][p.row][p.col].entity = EMPTY;"),
    ("4.1", "tank is refilled", "game->player.layer != SURFACE ||", ""),
    ("4.1", "turns everything", "layer < NUM_LAYERS; layer++) {\n        struct tile old", "layer < 1; layer++) {\n        struct tile old"),
    ("4.1", "suit leaks", "    }\n    game->oxygen -= game->rate;\n    return DONE;", "    }\n    game->oxygen -= 1;\n    return DONE;"),
    ("4.2", "opens two linked", "PORTALS_PER_PAIR;\n    game->oxygen -= game->rate;", "PORTALS_PER_PAIR;"),
    ("4.2", "limit of 16", "PAIR > MAX_PORTAL_TILES", "PAIR >= MAX_PORTAL_TILES"),
    ("4.2", "Opening portals is refused", " || same_position(beside, named)", ""),
    ("4.2", "Opening portals is refused", "        same_position(named, game->player) ||\n", ""),
    ("4.2", "limit of 16", "    game->portal_tiles += PORTALS_PER_PAIR;\n", ""),
    ("4.2", "one step beyond", "{PORTAL, beside}", "{PORTAL, game->player}"),
    ("4.2", "whole chain", "while (holds(game, p, PORTAL))", "if (holds(game, p, PORTAL))"),
    ("4.2", "whole chain", "int i = 1; i < portals", "int i = 2; i < portals"),
    ("4.2", "refused whole", "|| holds(game, p, ROCK)", "|| (!portals && holds(game, p, ROCK))"),
    ("4.2", "runs out before", "suffocated || game->oxygen <= 0", "false"),
    ("4.2", "turns everything", "rotate(old[row][col].partner)", "old[row][col].partner"),
    ("4.2", "picks it up", "    if (holds(game, p, CHEESE)) {", "    if (!portals && holds(game, p, CHEESE)) {"),
];

/// The value of each of these fields in a JSON report, still escaped.
pub fn fields<'a>(json: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("\"{name}\": \"");
    json.split(&start).skip(1).map(|rest| rest.split("\", \"").next().unwrap()).collect()
}

/// Runs the default check on a planted fault, and gives the number of reports, or how they fall
/// short. Two are allowed, as one line of C can serve two rules.
pub fn hunt(&(stage, rule, old, new): &Planted) -> Result<usize, String> {
    let scratch = Scratch::new();
    let program = baseline::build(&scratch, "planted", &[(old, new)]);
    let output = Command::new(MOONLANDER).args(["check", "--json", &program]).output().unwrap();
    let json = String::from_utf8(output.stdout).unwrap();
    let [stages, rules, inputs] = ["stage", "rule", "input"].map(|name| fields(&json, name));
    let is_short = |input: &&str| input.matches(r"\n").count() <= 25;
    if output.status.code() == Some(1)
        && stages[0] == stage
        && stages.len() <= 2
        && rules[0].contains(rule)
        && inputs.iter().all(is_short)
    {
        return Ok(stages.len());
    }
    Err(format!(
        "{old:?} -> {new:?}: wanted {stage} {rule:?}, found {stages:?} {rules:#?} {inputs:?}"
    ))
}
