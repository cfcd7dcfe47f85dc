//! Reads the report of a sanitizer, valgrind or dcc from a program's stderr.

use std::path::Path;

use super::marks::Place;

#[derive(Clone, Debug, PartialEq)]
pub struct MemoryError {
    /// What the line does, in plain words.
    pub description: String,
    pub place: Option<Place>,
    /// The line of stderr on which the report begins, from 0.
    pub first_line: usize,
}

/// How each of valgrind's messages begins, and our words for it.
const VALGRIND: [(&str, &str); 7] = [
    ("Invalid read", "reads memory that is not the program's"),
    ("Invalid write", "writes to memory that is not the program's"),
    ("Invalid free", "frees memory that is not allocated"),
    ("Conditional jump or move depends on uninitialised", "uses an uninitialised value"),
    ("Use of uninitialised", "uses an uninitialised value"),
    ("Syscall param write(buf) points to uninitialised", "prints an uninitialised value"),
    ("Process terminating with default action of signal 11", "uses a bad address"),
];

/// Finds the first report of an error. A leak does not count as one.
pub fn find(stderr: &[u8]) -> Option<MemoryError> {
    let text = without_colours(&String::from_utf8_lossy(stderr));
    let lines: Vec<_> = text.lines().collect();
    (0..lines.len()).find_map(|first_line| {
        let report = &lines[first_line..];
        let readers = [undefined_behaviour, address_sanitizer, valgrind, dcc];
        let Diagnosis { description, place } = readers.iter().find_map(|read| read(report))?;
        Some(MemoryError { description, place, first_line })
    })
}

/// What one tool's report says. Each reader below gives `None` unless its tool wrote the first line.
struct Diagnosis {
    description: String,
    place: Option<Place>,
}

fn undefined_behaviour(report: &[&str]) -> Option<Diagnosis> {
    let (place, what) = report[0].split_once(": runtime error")?;
    let description = in_plain_words(what.trim_start_matches([':', ' ', '-']));
    Some(Diagnosis { description, place: Some(place_in(place)?) })
}

/// Rewords a message such as "index 10 out of bounds for type 'int [10][8]'".
fn in_plain_words(what: &str) -> String {
    let out_of_bounds = || {
        let (index, kind) = what.strip_prefix("index ")?.split_once(" out of bounds for type ")?;
        let kind = kind.split('\'').nth(1)?;
        let length: u64 = kind.split(['[', ']']).nth(1)?.parse().ok()?;
        let part = ["item", "item", "row", "layer"].get(kind.matches('[').count())?;
        Some(format!("uses {part} {index} of an array with {length} {part}s"))
    };
    out_of_bounds().unwrap_or_else(|| format!("does something that C leaves undefined: {what}"))
}

fn address_sanitizer(report: &[&str]) -> Option<Diagnosis> {
    let kind = after(report[0], "==ERROR: AddressSanitizer: ")?.split(' ').next()?;
    let has = |text| report.iter().any(|line| line.contains(text));
    let verb = if has("WRITE of size") { "writes" } else { "reads" };
    let names_variable =
        |line: &&&str| line.contains("<== Memory access") || line.contains("global variable '");
    let name = report.iter().find(names_variable).and_then(|line| line.split('\'').nth(1));
    let description = match name {
        _ if kind == "stack-overflow" => "runs out of stack".to_owned(),
        _ if kind == "SEGV" || kind == "BUS" => "uses a bad address, and crashes".to_owned(),
        _ if kind == "FPE" => "divides by zero".to_owned(),
        Some(name) if kind.ends_with("flow") => format!("{verb} outside the variable {name}"),
        _ if kind.ends_with("flow") => format!("{verb} outside an array"),
        _ => format!("uses memory wrongly: {kind}"),
    };
    // Such as "#0 0x55d in move /home/a b/x.c:53:9".
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let frames = report.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let frames = frames.filter_map(|line| after(line, " in ")?.split_once(' '));
    Some(Diagnosis { description, place: own_frame(frames) })
}

fn valgrind(report: &[&str]) -> Option<Diagnosis> {
    let text = after(report[0].strip_prefix("==")?, "== ")?;
    let (_, description) = VALGRIND.iter().find(|(start, _)| text.starts_with(start))?;
    // Such as "==12==    at 0x1091: move (x.c:53)".
    let is_frame = |line: &&&str| line.contains("   at 0x") || line.contains("   by 0x");
    let frames = report.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let frames = frames.filter_map(|line| after(line, ": ")?.strip_suffix(')')?.split_once(" ("));
    Some(Diagnosis { description: description.to_string(), place: own_frame(frames) })
}

fn dcc(report: &[&str]) -> Option<Diagnosis> {
    let what = report[0].strip_prefix("Runtime error: ");
    // The line that names the place follows "Runtime error", or else it begins the report.
    let searched = if what.is_some() { report } else { &report[..1] };
    let stop = searched.iter().find_map(|line| line.strip_prefix("Execution stopped "))?;
    let (file, line) = after(stop, "() in ")?.rsplit_once(" at line ")?;
    let place = Place { file: file.into(), line: line.trim_end_matches([':', ' ']).parse().ok()? };
    let description = format!("is stopped by dcc: {}", what.unwrap_or("a runtime error"));
    Some(Diagnosis { description, place: Some(place) })
}

/// The innermost line of a stack trace that is the student's, and not the C library's.
/// `frames` gives each function's name and place, innermost first.
fn own_frame<'a>(frames: impl Iterator<Item = (&'a str, &'a str)>) -> Option<Place> {
    let frames: Vec<_> =
        frames.filter_map(|(name, place)| Some((name, place_in(place)?))).collect();
    let (_, main) = frames.iter().find(|(name, _)| *name == "main").or(frames.last())?;
    let (_, place) = frames.iter().find(|(name, place)| is_students_code(name, place, main))?;
    Some(place.clone())
}

fn is_students_code(function: &str, place: &Place, main: &Place) -> bool {
    if place.file == main.file {
        return true;
    }
    let folder = Path::new(&*place.file).parent().unwrap_or(Path::new(""));
    if folder != Path::new("") {
        return Some(folder) == Path::new(&*main.file).parent();
    }
    // Valgrind gives no folders, so the library has to be recognised by its names.
    let is_library_function =
        ["_", "str", "mem", "puts"].iter().any(|prefix| function.starts_with(prefix));
    let is_library_file = place.file.contains("printf") || place.file.contains("scanf");
    !is_library_function && !is_library_file
}

/// What follows the first `marker` in the text.
fn after<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    text.split_once(marker).map(|(_, rest)| rest)
}

/// From `FILE:LINE` or `FILE:LINE:COLUMN`.
pub fn place_in(text: &str) -> Option<Place> {
    let numbered = |text: &str| {
        let (before, number) = text.rsplit_once(':')?;
        Some(Place { file: before.into(), line: number.parse().ok()? })
    };
    let place = numbered(text)?;
    Some(numbered(&place.file).unwrap_or(place))
}

fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        plain += after(part, "m").unwrap_or(part);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headline(stderr: &str) -> Option<String> {
        let MemoryError { description, place, .. } = find(stderr.as_bytes())?;
        place.map(|Place { file, line }| format!("{file} {line} {description}"))
    }

    #[test]
    fn each_tool_is_read() {
        let valgrind = "==7== Memcheck\n==7== Use of uninitialised value of size 8\n\
            ==7==    at 0x48B: _itoa_word (_itoa.c:177)\n==7==    by 0x48C: printf (printf.c:33)\n\
            ==7==    by 0x109: show (x.c:8)\n==7==    by 0x10A: main (x.c:20)\n";
        let dcc = "\nRuntime error: \x1b[31muninitialized variable used\x1b[0m\n\n\
            Execution stopped in f() in x.c at line 67:\n";
        let sanitizer = "a b.c:53:9: runtime error: index 10 out of bounds for type 'int [10][8]'";
        assert_eq!(headline(valgrind).unwrap(), "x.c 8 uses an uninitialised value");
        assert_eq!(headline(dcc).unwrap(), "x.c 67 is stopped by dcc: uninitialized variable used");
        assert_eq!(headline(sanitizer).unwrap(), "a b.c 53 uses row 10 of an array with 10 rows");
    }

    #[test]
    fn leaks_and_debugging_are_no_reports() {
        for stderr in [
            "==7==ERROR: LeakSanitizer: detected memory leaks",
            "==7== ERROR SUMMARY: 0 errors from 0 contexts",
            "Runtime error: my own words\ndebug: runtime error: 3",
        ] {
            assert_eq!(find(stderr.as_bytes()), None);
        }
    }
}
