//! The README shows what the program really prints.

use crate::common::{read, run};

#[test]
fn the_example_game_is_real() {
    let readme = read("README.md");
    let (_, example) = readme.split_once("$ echo ").unwrap();
    let (command, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
    let [input, program, tail] = command.split(" | ").collect::<Vec<_>>()[..] else { panic!() };
    let output = run(&program.split(' ').skip(1).collect::<Vec<_>>(), input);
    assert!(output.ends_with(shown));
    assert_eq!(tail, format!("tail -n {}", shown.lines().count()));
}
