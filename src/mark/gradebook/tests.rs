//! Fills gradebooks with made-up totals, so that no compiler is needed.

use std::collections::BTreeMap;

use super::Gradebook;
use crate::mark::submission;
use crate::mark::tests::{download_of, folder_of};
use crate::random::Random;

/// Each upload comes with its total. Returns the filled file and the account, or else the error.
fn fill(
    sheet: impl AsRef<[u8]>,
    uploads: &[(&str, Option<f64>)],
    column: Option<&str>,
    out_of: Option<f64>,
) -> Result<(Vec<u8>, String), String> {
    let download = download_of(&Vec::from_iter(uploads.iter().map(|(name, _)| *name)));
    let submissions = submission::find(&[&download.working_folder()], &[]).unwrap();
    let total = |index: usize| {
        let path = &submissions[index].files[0].path;
        (index, uploads.iter().find(|(name, _)| path.ends_with(name)).unwrap().1)
    };
    let totals = BTreeMap::from_iter((0..submissions.len()).map(total));
    let folder = folder_of(&[("site.csv", sheet)]);
    let path = folder.working_folder().join("site.csv");
    let gradebook = Gradebook::read(&path, column, out_of, &submissions);
    Ok(gradebook.map_err(|error| error.to_string())?.fill(&totals))
}

/// In the `sheet`, `{old>new}` is a cell that must change.
fn assert_fills(
    sheet: &str,
    uploads: &[(&str, Option<f64>)],
    column: Option<&str>,
    out_of: Option<f64>,
) -> String {
    let version = |side: usize| {
        let parts = sheet.split(['{', '}']).enumerate();
        let parts = parts.map(|(index, part)| match index % 2 {
            0 => part,
            _ => part.split('>').nth(side).unwrap(),
        });
        String::from_iter(parts)
    };
    let (filled, account) = fill(version(0), uploads, column, out_of).unwrap();
    let filled = String::from_utf8(filled).unwrap();
    assert_eq!(filled.strip_prefix('\u{feff}').is_some(), !sheet.is_ascii());
    assert_eq!(filled.trim_start_matches('\u{feff}'), version(1), "{account}");
    account
}

const ANN: (&str, Option<f64>) = ("Ann Lee_71_assignsubmission_file/a.c", Some(85.5));
const ZOE: (&str, Option<f64>) = ("Zoë ONeil_7_assignsubmission_file/a.c", Some(100.0));

#[test]
fn moodles_worksheet_gets_scaled_marks_and_keeps_the_rest() {
    let account = assert_fills(
        "Identifier,\"Full name\",Number,Grade,\"Maximum grade\",\"Feedback comments\"\n\
         \"Participant 71\",\"Lee, Ann\",007,{>17.10},20.00,\"Say \"\"hi\"\",\nplease\"\n\
         \"Participant 710\",\"Bob Ray\",,3.00,20.00,\n\
         \"Participant 7\",\"Zoë O'Neil\",0,{\"7.00\">20.00},20.00,=1+1\n",
        &[ANN, ZOE],
        None,
        None,
    );
    assert!(account.contains("left as they were:\n  line 4 (Participant 710 | Bob Ray)\n"));
    assert!(account.contains("Filled in 2 marks under \"Grade\", and 1 replaced"), "{account}");
}

#[test]
fn canvass_export_keeps_its_settings_and_its_other_assignments() {
    let uploads = [("leeann_101_5001_a.c", Some(50.0)), ("raybob_102_5002_a.c", Some(99.9))];
    let one = "Student,ID,SIS User ID,Moon (55),Current Score\n,,,Manual Posting,\n    \
               Points Possible,,,15.00,(read only)\n\"Lee, Ann\",101,0102,{>7.50},\n\
               \"Ray, Bob\",102,0101,{>14.99},";
    assert!(!assert_fills(one, &uploads, None, None).contains("no submission"));
    let two = "Student,ID,Quiz (54),Moon (55)\n    Points Possible,,200,10\n\
               Ann,101,102,{>5.00}\nBob,102,101{>,9.99}\n";
    for column in ["Moon", "Moon (55)"] {
        assert_fills(two, &uploads, Some(column), None);
    }
    let error = fill(two, &uploads, None, None).unwrap_err();
    assert!(error.ends_with(r#"--column: "Student", "ID", "Quiz (54)", "Moon (55)""#), "{error}");
}

#[test]
fn a_file_in_any_language_works_with_a_column_and_a_maximum() {
    let german = "Noten, Term 3;;\n;;\n\nID;Name;Bewertung\nTeilnehmer/in71;Lee, Ann;{1,5>8,55}\n";
    assert_fills(german, &[ANN], Some("Bewertung"), Some(10.0));
    let commas =
        "Identifier,Name,Grade,Maximum grade\nParticipant 71,Ann Lee,{>\"8,55\"},\"10,00\"\n";
    assert_fills(commas, &[ANN], None, None);
    // These bytes are Windows-1251.
    let uploads = [("z1.c", Some(50.0)), ("z2.c", None)];
    let filled = fill(b"id\tname\tmark\nz1\t\xdf\xed\t\n", &uploads, Some("mark"), Some(4.0));
    assert_eq!(filled.unwrap().0, b"id\tname\tmark\nz1\t\xdf\xed\t2.00\n");
}

#[test]
fn what_only_looks_like_an_id_gets_no_mark() {
    let team = ("Group 5_5_assignsubmission_file/a.c", Some(1.0));
    let account = assert_fills(
        "Identifier,Full name,Group,Modified,Grade,Maximum grade\n\
         Participant 5,Bob Ray,Group 2,5 March,,100\nParticipant 71,Ann Lee,Group 1,,{>85.50},100\n",
        &[ANN, team],
        None,
        None,
    );
    assert!(
        account.contains("line 2 (Participant 5 | Bob Ray): it has the number of"),
        "{account}"
    );
    let uploads = [("Lee.c", Some(1.0)), ("7.c", Some(2.0)), ("ann.c", Some(3.0))];
    let sheet = "id,mark\nAnn Lee,\nz7,\n007,\nann,{>3.00}\n";
    assert_fills(sheet, &uploads, Some("mark"), Some(100.0));
    // Either column could be the one with the ids.
    let uploads = [("1.c", Some(1.0)), ("2.c", Some(2.0))];
    assert_fills("seat,id,mark\n1,2,\n2,1,\n", &uploads, Some("mark"), Some(100.0));
}

#[test]
fn the_gradebook_says_where_a_blackboard_username_begins() {
    let uploads = [
        ("moon_game_001_attempt_2025-03-01_a.c", Some(1.0)),
        ("moon_game_002_attempt_2025-03-01_a.c", Some(2.0)),
    ];
    for start in ["", "game_"] {
        let sheet = format!("Username,Moon\n{start}001,{{>1.00}}\n{start}002,{{>2.00}}\n");
        assert_fills(&sheet, &uploads, Some("Moon"), Some(100.0));
    }
}

#[test]
fn a_file_that_cannot_be_filled_is_refused_with_the_cause() {
    for (sheet, out_of, cause) in [
        ("", None, "it is empty"),
        ("id,Note\n71,\n", None, r#"--column: "id", "Note""#),
        ("id,Grade\n72,\n", None, "none of the download's ids, such as \"71\""),
        ("id,name,Grade\n71,Ann Lee,\n", None, "no maximum for line 2; say what"),
        ("id,name,Grade,Maximum grade\n71,Ann Lee,,20\n", Some(9.0), "its maximum is 20"),
        ("id,name,Grade\n71,\"Ann Lee,\n", None, "site.csv, line 2: a quote"),
    ] {
        let error = fill(sheet, &[ANN], None, out_of).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Each student has up to two uploads and up to two rows.
#[test]
fn a_mark_goes_only_to_its_one_certain_row_and_everyone_else_is_named() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let separator = random.pick([",", ";", "\t"]);
        let mut uploads = vec![("sure_100_1_a.c".to_owned(), Some(1.0))];
        let mut rows = vec![["sure".to_owned(), "100".to_owned(), "{0.5>1.00}".to_owned()]];
        let (mut named, mut replaced) = (Vec::new(), 1);
        for id in 101..110 {
            let (upload_count, row_count) = (random.pick([0, 1, 1, 2]), random.pick([0, 1, 1, 2]));
            let total = (random.below(4) > 0).then_some(f64::from(id - 100));
            let old = random.pick(["", "0.50"]);
            let mark = match total.filter(|_| upload_count == 1 && row_count == 1) {
                Some(total) => {
                    replaced += usize::from(!old.is_empty());
                    format!("{{{old}>{total}.00}}")
                }
                None => old.to_owned(),
            };
            let own = Vec::from_iter((0..upload_count).map(|file| format!("s_{id}_{file}_a.c")));
            let names = Vec::from_iter((0..row_count).map(|row| format!("name{id}x{row}")));
            if !mark.starts_with('{') {
                named.extend(own.iter().chain(&names).cloned());
            }
            uploads.extend(own.into_iter().map(|name| (name, total)));
            for name in names {
                rows.insert(random.below(rows.len() + 1), [name, id.to_string(), mark.clone()]);
            }
        }
        rows.insert(0, ["Name", "ID", "Grade"].map(String::from));
        let sheet = String::from_iter(rows.iter().map(|row| row.join(separator) + "\n"));
        let uploads = Vec::from_iter(uploads.iter().map(|(name, total)| (&**name, *total)));
        let account = assert_fills(&sheet, &uploads, None, Some(100.0));
        assert!(named.iter().all(|name| account.contains(name)), "{sheet}{account}");
        assert!(account.contains(&format!("and {replaced} replaced")), "{sheet}{account}");
    }
}
