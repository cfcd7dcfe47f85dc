//! Bad maps and options, and maps as people save them.

use super::{map, play_map};
use crate::common::{refusal, saved_forms};
use crate::support::Scratch;

#[test]
fn a_bad_map_is_refused_with_its_place_and_cause() {
    let scratch = Scratch::new();
    let good = map(&["@ r"]);
    for (text, message) in [
        (map(&["@ r", " #"]), "line 3, column 3: expected a space, *, r or @ inside the wall"),
        (
            map(&["@ r\x1b"]),
            r#"line 2, column 5: expected a space, *, r or @ inside the wall, but found "\x1b""#,
        ),
        (format!("\n\n{}", map(&["@ r@"])), "line 4, column 5: a second player"),
        (good.replacen("##", "#r", 1), "line 1, column 2: expected the wall"),
        (good.replace("@ ", "@"), "line 2, column 60: the row has 59 columns"),
        (good.replace("@ ", "@  "), "line 2, column 61: the row has 61 columns"),
        (good[..61 * 20].to_owned(), "line 21, column 1: the map has 20 rows"),
        (good.clone() + "#", "line 22, column 1: the map has 22 rows"),
        (String::new(), "line 1, column 1: the map has 0 rows"),
        (map(&["r"]), "no player"),
        (map(&["@"]), "no robot"),
        ("\n".repeat(70_000), "limit"),
    ] {
        let said = refusal(&["robots", "--map", &scratch.write("field.txt", text)]);
        assert!(said.contains("field.txt") && said.contains(message), "{said}");
    }
    assert!(refusal(&["robots", "--map", "nowhere.txt"]).contains("nowhere.txt: "));
}

#[test]
fn bad_options_are_refused() {
    for option in
        ["--level=0", "--level=734", "--level=two", "--seed=-1", "--seed=18446744073709551616"]
    {
        let (flag, value) = option.split_once('=').unwrap();
        let said = refusal(&["robots", option]);
        assert!(said.contains(&format!("{flag} must be a number from")) && said.contains(value));
    }
    assert!(refusal(&["robots", "--level=2", "--map=x"]).contains("not both"));
}

#[test]
fn a_map_loads_however_it_was_saved() {
    let clean = map(&["@  * r", "", "    r"]);
    for form in saved_forms(&clean).into_iter().chain([clean.replace('\n', " \t\n").into()]) {
        assert_eq!(play_map(form, u64::MAX, ".."), play_map(&clean, u64::MAX, ".."));
    }
}
