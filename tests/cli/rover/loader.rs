//! Each rule of the level file.

use super::{level, start};
use crate::common::{moonlander, outputs, saved_forms};
use crate::support::dice::Dice;

const UNABLE: &str = "\nUnable to load level file\n\n";
const LOOK: &str = "SCAN elevation\nSCAN shade\nFINISH\n";

fn vesta() -> String {
    level(&["plains,0", "shaded,0,-1"])
}

#[test]
fn a_malformed_level_is_refused_with_its_line_and_cause() {
    for (old, new, message) in [
        ("[planet]\n", "", "line 1: expected [planet], but found \"name,Vesta\""),
        ("name,Vesta\n", "", "line 5: [planet] has no name"),
        ("width,5\n", "", "line 5: [planet] has no width"),
        ("height,5\n", "", "line 5: [planet] has no height"),
        ("rover,0,0\n", "", "line 5: [planet] has no rover"),
        ("height", "width", "line 4: width is given twice"),
        ("height", "mass", "line 4: expected name,NAME or width,N or height,N or rover,X,Y"),
        ("[tiles]\n", "", "line 6: expected name,NAME or width,N or height,N or rover,X,Y"),
        ("Vesta", "", "line 2: expected one name, in quotes if it has a comma"),
        ("Vesta", "A,B", "line 2: expected one name, in quotes if it has a comma"),
        ("Vesta", "\"A", "line 2: a quote is not closed"),
        ("Vesta", "\"A\"B", "line 2: there is more text after a closing quote"),
        ("Vesta", "\x1b[2J", r#"line 2: the name "\x1b[2J" holds a control character"#),
        (
            "width,5",
            "width,4",
            "line 3: expected a whole number from 5 to 16777216, but found \"4\"",
        ),
        ("width,5", "width,5,5", "or [tiles], but found \"width,5,5\""),
        (
            "width,5",
            "width,5.0",
            "line 3: expected a whole number from 5 to 16777216, but found \"5.0\"",
        ),
        ("5\nheight,5", "4097\nheight,4096", "line 4: 4097 x 4096 is over the limit of 16777216"),
        (
            "5\nheight,5",
            "4294967296\nheight,4294967296",
            "line 3: expected a whole number from 5 to 16777216",
        ),
        ("rover,0,0", "rover,0", "rover,X,Y or [tiles], but found \"rover,0\""),
        ("rover,0,0", "rover,0,5", "line 5: the rover's row 0, column 5 is off the planet"),
        ("rover,0,0", "rover,-1,0", "line 5: expected a whole number from 0 to"),
        ("shaded", "forest", "line 8: expected plains or shaded"),
        ("shaded,0,-1", "shaded", "line 8: expected plains or shaded, then one elevation or two"),
        ("0,-1", "2,1,0", "line 8: expected plains or shaded, then one elevation or two"),
        ("0,-1", "1,1", "line 8: a slope's first elevation must be greater"),
        ("0,-1", "1,2", "line 8: a slope's first elevation must be greater"),
        ("0,-1", "2147483648", "line 8: expected a whole number from -2147483648 to 2147483647"),
        ("shaded,0,-1\n", "", "the file ends after 24 of 25 tiles"),
        ("shaded", "plains,0\nshaded", "line 32: more than the 25 tiles"),
        ("shaded", "\0", "line 8: a zero byte"),
        ("shaded", &"x".repeat(70_000), "line 8: the line is over the limit"),
        (&vesta(), "", "line 1: expected [planet], but found the end of the file"),
        (&vesta(), "[planet]", "or [tiles], but found the end of the file"),
    ] {
        let (stdout, stderr) = start(&[], vesta().replace(old, new), "STATS");
        assert_eq!(stdout, format!("{UNABLE}\nNo menu item\n\n"), "{message}");
        assert!(stderr.contains("my planet.csv, line ") && stderr.contains(message), "{stderr}");
        assert_eq!(stderr.lines().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn folders_and_endless_files_are_refused() {
    for (path, cause) in [("/", "folder"), ("/dev/zero", "not text"), ("/dev/urandom", "line ")] {
        let (stdout, stderr) = outputs(moonlander(&["rover"]), format!("START {path}"), 0);
        assert!(stdout == UNABLE && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn files_load_as_people_save_them() {
    let clean = vesta();
    let quoted = format!("\"{}\"", clean.replace(',', "\",\"").replace('\n', "\"\n\""));
    let mut forms = saved_forms(&clean);
    forms.extend(
        [
            clean.replace('\n', "\n \n"),
            clean.replace(',', " \t, ").replace('\n', " \n\t"),
            clean.to_uppercase().replace("VESTA", "Vesta"),
            clean.replace('\n', ",,\n,,\n"),
            clean.replace(',', ";").replace('\n', ";\n"),
            clean.replace(',', "\t").replace('\n', "\t\n"),
            clean.replace("name,Vesta\n", "").replace("[tiles]", "name,Vesta\n[tiles]"),
            quoted,
        ]
        .map(String::into_bytes),
    );
    for form in forms {
        assert_eq!(start(&[], &form, LOOK), start(&[], &clean, LOOK));
    }
    assert!(start(&[], &clean, LOOK).0.ends_with("100% of Vesta\n\n"));
}

#[test]
fn a_name_keeps_its_case_spaces_and_accents() {
    let clean = vesta();
    let (before, after) = clean.split_once("Vesta").unwrap();
    for (saved, name) in [
        (" Île  d’Io ".as_bytes(), "Île  d’Io"),
        (b"\xCEle d\x92Io", "Île d’Io"),
        (b"\"A, \"\"B\"\"\"", "A, \"B\""),
    ] {
        let level = [before.as_bytes(), saved, after.as_bytes()].concat();
        assert_eq!(start(&[], level, "FINISH").0, format!("\nYou explored 4% of {name}\n\n"));
    }
}

#[test]
fn column_first_swaps_the_rovers_numbers() {
    let at = |rover| vesta().replace("rover,0,0", rover);
    assert_eq!(
        start(&["--column-first"], at("rover,1,0"), LOOK),
        start(&[], at("rover,0,1"), LOOK)
    );
    assert_ne!(start(&[], at("rover,1,0"), LOOK), start(&[], at("rover,0,1"), LOOK));
    assert!(
        start(&[], at("rover,7,0").replace("width,5", "width,8"), "").1.contains("--column-first")
    );
}

#[test]
fn a_damaged_level_never_panics() {
    for seed in 0..200 {
        let (mut dice, mut level) = (Dice(seed), vesta().into_bytes());
        for _ in 0..2 {
            level[dice.below(90)] = dice.pick(b"\",;\t\n -09[\xff\xc3");
        }
        let (stdout, stderr) = start(&[], level, LOOK);
        assert_eq!(stdout.starts_with(UNABLE), !stderr.is_empty());
    }
}
