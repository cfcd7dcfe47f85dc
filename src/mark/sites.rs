//! How each course site names what a student hands in. A name says only whose a file is, and what
//! it was first called. It never decides which file is marked.

use std::collections::BTreeMap;
use std::path::Path;

/// The first pattern that fits counts. A field is in braces, and takes as little text as it can.
/// `may_hold` says what each may hold.
const FOLDERS: [&str; 3] = [
    // Moodle
    "{student}_{number}_assignsubmission_{any}",
    // Brightspace
    "{number}-{serial} - {student} - {any}",
    // Gradescope
    "submission_{number}",
];
const FILES: [&str; 8] = [
    // Moodle, without folders
    "{student}_{number}_assignsubmission_{word}_{name}",
    // Blackboard, and its receipt
    "{assignment and user}_attempt_{date}_{name}",
    "{assignment and user}_attempt_{date}.txt",
    // Canvas, with anonymous marking
    "anon_{code}_{serial}_{name}",
    "LATE_anon_{code}_{serial}_{name}",
    // Canvas. A short number may be the end of a name, as in `group_1_4071_5001_moon.c`.
    "{student}_LATE_{number}_{serial}_{name}",
    "{student}_{long number}_{serial}_{name}",
    "{student}_{number}_{serial}_{name}",
];

/// Whom a site's name belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sender {
    /// Empty if the site does not say.
    pub student: String,
    pub id: Id,
    /// Blackboard's download may have several attempts, and their files must not be mixed.
    attempt: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id {
    Plain(String),
    /// Such as `Moon_Game_j_smith`. Only the other students' show where the username begins.
    AfterAssignment(String),
}

#[derive(Debug, PartialEq)]
pub struct SiteName {
    pub sender: Sender,
    /// What the student called the file. `None` for a folder, or a receipt.
    pub name: Option<String>,
}

type Fields<'a> = BTreeMap<&'static str, &'a str>;

pub fn parse(path: &Path, is_folder: bool) -> Option<SiteName> {
    let text = path.file_name()?.to_string_lossy();
    let patterns = if is_folder { &FOLDERS[..] } else { &FILES[..] };
    let fields = patterns.iter().find_map(|pattern| fit(pattern, &text))?;
    let field = |name| fields.get(name).map(|text| text.to_string());
    let id = match field("assignment and user") {
        Some(both) => Id::AfterAssignment(both),
        None => Id::Plain(field("number").or(field("long number")).or(field("code"))?),
    };
    let student = field("student").unwrap_or_default();
    let sender = Sender { student, id, attempt: field("date").unwrap_or_default() };
    Some(SiteName { sender, name: field("name") })
}

fn fit<'a>(pattern: &'static str, text: &'a str) -> Option<Fields<'a>> {
    let Some((literal, rest)) = pattern.split_once('{') else {
        return (pattern == text).then(Fields::new);
    };
    let text = text.strip_prefix(literal)?;
    let (field, rest) = rest.split_once('}')?;
    let ends = (1..=text.len()).filter(|&end| text.is_char_boundary(end));
    ends.filter(|&end| may_hold(field, &text[..end])).find_map(|end| {
        let mut fields = fit(rest, &text[end..])?;
        fields.insert(field, &text[..end]);
        Some(fields)
    })
}

fn may_hold(field: &str, text: &str) -> bool {
    let is_number = || text.bytes().all(|byte| byte.is_ascii_digit());
    match field {
        "number" | "serial" => is_number(),
        "long number" => is_number() && text.len() > 2,
        "code" | "word" => text.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        "date" => text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'),
        "name" => text != "." && text != "..",
        _ => true,
    }
}

/// Canvas adds `-1` or a UUID to a name that was uploaded before. `None` if there is neither.
pub fn without_suffix(name: &Path) -> Option<String> {
    const UUID_LENGTH: usize = 36;
    let (stem, extension) = name.to_str()?.rsplit_once('.')?;
    let is_uuid = |text: &str| {
        text.len() == UUID_LENGTH
            && text.chars().all(|digit| digit == '-' || digit.is_ascii_hexdigit())
    };
    let is_suffix = |text: &str| is_uuid(text) || text.parse::<u32>().is_ok();
    let (dash, _) = stem.match_indices('-').find(|&(dash, _)| is_suffix(&stem[dash + 1..]))?;
    Some(format!("{}.{extension}", &stem[..dash]))
}

/// The length of the assignment's title, with its `_`: all the words that the names begin with.
pub fn title_length(names: &[&str]) -> usize {
    let first = names.first().copied().unwrap_or_default();
    let lengths = first.match_indices('_').map(|(index, _)| index + 1);
    let shared = lengths.filter(|&end| names.iter().all(|name| name.starts_with(&first[..end])));
    shared.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_names_split_where_canvas_joined_them() {
        for (file, student, id, name) in [
            ("ann_101_5001_5300001_moon.c", "ann", "101", "5300001_moon.c"),
            ("group_1_4071_5001_moon.c", "group_1", "4071", "moon.c"),
            ("team_2024_12_LATE_7_5001_a_b.h", "team_2024_12", "7", "a_b.h"),
            ("李_7_12_月.c", "李", "7", "月.c"),
            ("LATE_anon_x7Kq2_5001_moon.c", "", "x7Kq2", "moon.c"),
        ] {
            let found = parse(Path::new(file), false).unwrap();
            assert_eq!(found.sender.student, student);
            assert_eq!(found.sender.id, Id::Plain(id.to_owned()));
            assert_eq!(found.name.unwrap(), name);
        }
    }

    #[test]
    fn only_a_number_or_a_uuid_is_a_suffix() {
        let plain = |name: &str| without_suffix(Path::new(name));
        assert_eq!(plain("my-game-2.h").unwrap(), "my-game.h");
        assert_eq!(plain("a-0c1b2d3e-1111-4222-8333-444455556666.c").unwrap(), "a.c");
        assert_eq!(plain("my-game.h"), None);
    }
}
