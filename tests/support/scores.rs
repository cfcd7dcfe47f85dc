//! Scores many programs at once, for the properties that make marks fair.

use std::process::Command;

use super::baseline::Edit;
use super::{MOONLANDER, Scratch, json, landlock};

/// Each leaves the game as it is. The first few fit any Moonlander, and all fit the baseline.
pub const TEXT_FAULTS: &[Edit] = &[
    ("recognised", "recognized"),
    ("Please enter the target qty of cheese: ", "How many? "),
    ("of the lander: ", r"of the lander:\n"),
    ("M O O N", "M 0 0 N"),
    ("Oxy: ", "0xygen="),
    ("Player Cheese: ", "Held "),
    ("<(]", "<[]"),
    (r#""0.0""#, r#""O.O""#),
    (r#""\\O/""#, r#""O/""#),
    ("Congratulations, you won!", "You win"),
    (r"Sorry, you ran out of oxygen and lost!\n", "Game over"),
    ("That is not a valid", "Invalid"),
    ("STARTING MOONLANDER", "START"),
    ("%.6f", "%.3f"),
    // A rate of 0 on the first board only.
    (
        "p)->entity = LANDER;",
        "p)->entity = LANDER; game->rate = 0; print_board(game); game->rate = 1; return true;",
    ),
    ("    print_board(game);\n    return command", "    return command"),
    ("    enum result result;\n", "    enum result result; print_board(game);\n"),
    (
        "        bool at_lander",
        "        printf(\"row %d, won 0\\n\", game->player.row); bool at_lander",
    ),
    (
        "    if (is_direction(command)) {",
        "    fputs(\"debug\", stderr); if (is_direction(command)) {",
    ),
];

pub fn with_text_faults(source: String, faults: &[Edit]) -> String {
    faults.iter().fold(source, |source, (old, new)| source.replace(old, new))
}

#[derive(Debug, PartialEq)]
pub struct Marks {
    pub stages: Vec<f64>,
    pub total: f64,
    /// Such as `3.1/win-2 result`.
    pub lost: Vec<String>,
    pub passes_check: bool,
}

/// Marks all that is in the folder, in the order of the names.
pub fn score(class: &Scratch, options: &[&str], compiler: Option<&str>) -> Vec<Marks> {
    let mut command = Command::new(MOONLANDER);
    command.args(landlock::mark()).args(["--score", "--json"]).args(options).arg(&class.0);
    if let Some(compiler) = compiler {
        command.env("CC", compiler);
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().filter(|line| line.starts_with('{')).map(parse).collect()
}

fn parse(row: &str) -> Marks {
    let between = |start, end| row.split_once(start).expect(row).1.split(end).next().unwrap();
    let number = |text: &str| text.rsplit(' ').next().unwrap().parse::<f64>().expect(row);
    let (_, lost) = row.split_once(r#""lost_games""#).unwrap();
    let [stages, names, verdicts] = ["stage", "name", "verdict"].map(|key| json::fields(lost, key));
    let describe = |game: usize| format!("{}/{} {}", stages[game], names[game], verdicts[game]);
    Marks {
        stages: between(r#""scores": {"#, '}').split(',').map(number).collect(),
        total: number(between(r#""total": "#, ',')),
        lost: (0..names.len()).map(describe).collect(),
        passes_check: row.contains(r#""result": {"passed": true"#),
    }
}
