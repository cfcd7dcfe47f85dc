//! How each course site names what a student hands in. A name says only whose a file is, and what
//! it was first called. It never decides which file is marked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::listing::has_course_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Blackboard,
    Brightspace,
    Canvas,
    Gradescope,
    Moodle,
    Sakai,
}

/// The first pattern that fits counts. A field is in braces, and takes as little text as it can.
/// `may_hold` says what each may hold.
const FOLDERS: [(Site, &str); 4] = [
    (Site::Moodle, "{student}_{number}_assignsubmission_{any}"),
    (Site::Brightspace, "{number}-{serial} - {student} - {any}"),
    (Site::Gradescope, "submission_{number}"),
    (Site::Sakai, "{last, first}({username})"),
];
const FILES: [(Site, &str); 11] = [
    (Site::Moodle, "{student}_{number}_assignsubmission_{word}_{name}"),
    (Site::Brightspace, "{number}-{serial} - {student} - {time} - {name}"),
    // The second is a receipt.
    (Site::Blackboard, "{title and username}_attempt_{date}_{name}"),
    (Site::Blackboard, "{title and username}_attempt_{date}.txt"),
    (Site::Canvas, "anon_{code}_{serial}_{name}"),
    (Site::Canvas, "LATE_anon_{code}_{serial}_{name}"),
    // A short number may be the end of a name, as in `group_1_4071_5001_moon.c`.
    (Site::Canvas, "{student}_LATE_{number}_{serial}_{name}"),
    (Site::Canvas, "{student}_{long number}_{serial}_{name}"),
    (Site::Canvas, "{student}_LATE_{number}_text.html"),
    (Site::Canvas, "{student}_{number}_text.html"),
    (Site::Canvas, "{student}_{number}_{serial}_{name}"),
];

/// Whom a site's name belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sender {
    pub site: Site,
    /// Empty if the site does not say.
    pub student: String,
    /// From Blackboard, it has the assignment's title before it, as in `Moon_Game_j_smith`. Only
    /// the other students' ids show where that ends.
    pub id: String,
    /// A folder with everyone's files may have several attempts, whose files must not be mixed.
    pub attempt: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct SiteName {
    pub sender: Sender,
    /// What the student called the file. `None` for a folder, or a receipt.
    pub name: Option<PathBuf>,
}

type Fields<'a> = BTreeMap<&'static str, &'a str>;

pub fn parse(path: &Path, is_folder: bool) -> Option<SiteName> {
    let text = path.file_name()?.to_string_lossy();
    let patterns = if is_folder { &FOLDERS[..] } else { &FILES[..] };
    let (site, fields) =
        patterns.iter().find_map(|&(site, pattern)| Some((site, fit(pattern, &text)?)))?;
    let field = |names: &[&str]| {
        names.iter().find_map(|name| fields.get(name)).map(|text| text.to_string())
    };
    let sender = Sender {
        site,
        student: field(&["student", "last, first"]).unwrap_or_default(),
        id: field(&["number", "long number", "code", "username", "title and username"])?,
        attempt: field(&["date", "time"]),
    };
    Some(SiteName { sender, name: field(&["name"]).map(first_name) })
}

/// A student may well write `part-1.c`, but `cs_moonlander-1.c` is a second upload.
fn first_name(name: String) -> PathBuf {
    let name = PathBuf::from(name);
    without_suffix(&name).filter(|plain| has_course_name(plain)).unwrap_or(name)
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
        "time" => text.contains(|next: char| next.is_ascii_digit()) && !text.contains(" - "),
        "last, first" => text.contains(", ") && !text.ends_with(' '),
        "username" => !text.contains(['(', ' ']),
        "name" => text != "." && text != "..",
        _ => true,
    }
}

/// Canvas adds `-1` or a UUID to a name that was uploaded before. `None` if there is neither.
pub fn without_suffix(name: &Path) -> Option<PathBuf> {
    const UUID_LENGTH: usize = 36;
    let (stem, extension) = name.to_str()?.rsplit_once('.')?;
    let is_uuid = |text: &str| {
        text.len() == UUID_LENGTH
            && text.chars().all(|digit| digit == '-' || digit.is_ascii_hexdigit())
    };
    let is_suffix = |text: &str| is_uuid(text) || text.parse::<u32>().is_ok();
    let (dash, _) = stem.match_indices('-').find(|&(dash, _)| is_suffix(&stem[dash + 1..]))?;
    Some(format!("{}.{extension}", &stem[..dash]).into())
}

/// What a Blackboard username may be, likeliest first. The assignment's title is some or all of the
/// words that `all` the ids begin with, and most usernames begin with a small letter.
pub fn usernames(id: &str, all: &[String]) -> Vec<String> {
    let ends = id.rmatch_indices('_').map(|(index, _)| index + 1);
    let titles = ends.filter(|&end| all.iter().all(|other| other.starts_with(&id[..end])));
    let mut names = Vec::from_iter(titles.map(|end| id[end..].to_owned()));
    names.sort_by_key(|name| !name.starts_with(char::is_lowercase));
    if names.is_empty() { vec![id.to_owned()] } else { names }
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
            assert_eq!(found.sender.id, id);
            assert_eq!(found.name.unwrap(), Path::new(name));
        }
    }

    #[test]
    fn only_a_number_or_a_uuid_is_a_suffix() {
        let plain = |name: &str| without_suffix(Path::new(name));
        assert_eq!(plain("my-game-2.h").unwrap(), Path::new("my-game.h"));
        assert_eq!(plain("a-0c1b2d3e-1111-4222-8333-444455556666.c").unwrap(), Path::new("a.c"));
        assert_eq!(plain("my-game.h"), None);
    }
}
