//! Built-in levels and level files.

use crate::common::{files_in, moonlander, outputs, read, refusal, run, saved_forms};
use crate::support::Scratch;

pub fn names(game: &str) -> Vec<String> {
    let files = files_in(&format!("levels/{game}"), "txt");
    files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn every_level_is_listed_and_printed() {
    let listing = run(&["levels"], "");
    for game in ["moonlander", "rover"] {
        for name in names(game) {
            assert!(listing.contains(&format!("\n  {name} ")), "{name}");
            assert_eq!(run(&["levels", &name], ""), read(&format!("levels/{game}/{name}.txt")));
        }
    }
}

#[test]
fn an_unknown_name_offers_a_few_known_ones() {
    for args in [["levels", "picnik"], ["--level", "picnik"]] {
        let message = refusal(&args);
        assert!(message.contains("picnik") && message.contains("first-steps, picnic"), "{message}");
        assert!(message.contains("'moonlander levels'") && message.len() < 160, "{message}");
    }
}

#[test]
fn a_level_file_reads_alike_however_it_was_saved() {
    let scratch = Scratch::new();
    for form in saved_forms(&read("levels/moonlander/picnic.txt")) {
        let file = scratch.write("my level.txt", &form);
        assert_eq!(run(&["--level", &file], "7 w"), run(&["--level", "picnic"], "7 w"));
    }
}

#[test]
fn a_file_wins_over_a_built_in_name_but_a_folder_does_not() {
    let scratch = Scratch::new();
    scratch.write("picnic", "0 0 q 1 77 5 5");
    std::fs::create_dir(scratch.path("vault")).unwrap();
    for (name, shown) in [("picnic", "77.00 / 77.00"), ("vault", "8.00 / 8.00")] {
        let mut command = moonlander(&["--level", name]);
        command.current_dir(&scratch.0);
        assert!(outputs(command, "", 0).0.contains(shown));
    }
}

#[test]
fn what_is_not_text_is_refused() {
    let scratch = Scratch::new();
    assert!(refusal(&["--level", &scratch.path("")]).contains("folder"));
    let binary = scratch.write("a.out", b"4 4\n\x7fELF\0");
    assert!(refusal(&["--level", &binary]).contains("a.out, line 2: a zero byte"));
}
