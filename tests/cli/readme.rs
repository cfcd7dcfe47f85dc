//! The README's example game does what its labels say.

use crate::common::{read, run};

#[test]
fn the_example_game_is_won_on_its_last_line() {
    let readme = read("README.md");
    let (_, example) = readme.split_once("press Enter after each line.\n\n```\n").unwrap();
    let labelled = example.split_once("```").unwrap().0.lines();
    let typed: Vec<_> = labelled.map(|line| line.split_once("  ").unwrap().0).collect();
    assert!(run(&[], typed.join("\n")).ends_with("Congratulations, you won!\n"));
    assert!(!run(&[], typed[..typed.len() - 1].join("\n")).contains("you won"));
}
