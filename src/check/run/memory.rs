//! Reads the report of a sanitizer, valgrind or dcc from a program's stderr.

use std::path::Path;

use super::place::Place;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MemoryError {
    /// What the line does, in plain words.
    pub description: String,
    /// A bool or an enum holds none of its type's values.
    pub is_impossible_value: bool,
    pub place: Option<Place>,
    /// The variable nearest to a bad address. It may be only the neighbour of the one that was
    /// overrun.
    pub nearest_variable: Option<String>,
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

/// How the line on which dcc gives the cause may begin.
const BEFORE_DCC_CAUSE: [&str; 4] = [
    "Runtime error: ",
    "Execution stopped because of ",
    "Execution stopped because ",
    "Execution stopped by ",
];

/// Finds the first report of an error. A leak does not count as one.
pub fn find(stderr: &[u8]) -> Option<MemoryError> {
    let text = without_colours(&String::from_utf8_lossy(stderr));
    let lines: Vec<_> = text.lines().collect();
    (0..lines.len()).find_map(|first_line| {
        let report = &lines[first_line..];
        // Each gives `None` unless its tool wrote the first line.
        let readers = [undefined_behaviour, address_sanitizer, valgrind, dcc];
        Some(MemoryError { first_line, ..readers.iter().find_map(|read| read(report))? })
    })
}

impl MemoryError {
    fn new(description: String, place: Option<Place>) -> MemoryError {
        MemoryError { description, place, ..MemoryError::default() }
    }

    fn outside_array(verb: &str, place: Option<Place>, report: &[&str]) -> MemoryError {
        let is_about_variable =
            |line: &&&str| line.contains("<== Memory access") || line.contains("global variable '");
        let name = report.iter().find(is_about_variable).and_then(|line| line.split('\'').nth(1));
        let error = MemoryError::new(format!("{verb} outside an array"), place);
        MemoryError { nearest_variable: name.map(str::to_owned), ..error }
    }

    /// From the words of the undefined-behaviour sanitizer, which dcc passes on. Unless we have
    /// better words, they follow the `introduction`.
    fn quoting(what: &str, introduction: &str, place: Place) -> MemoryError {
        let description = bad_index(what).unwrap_or_else(|| format!("{introduction}: {what}"));
        let is_impossible_value = what.starts_with("load of value");
        MemoryError { is_impossible_value, ..MemoryError::new(description, Some(place)) }
    }
}

fn undefined_behaviour(report: &[&str]) -> Option<MemoryError> {
    let (place, what) = report[0].split_once(": runtime error")?;
    let what = what.trim_start_matches([':', ' ', '-']);
    let place = Place::parse(place)?;
    Some(if what.contains("with insufficient space for an object") {
        let verb = if what.starts_with("store") { "writes" } else { "reads" };
        MemoryError::outside_array(verb, Some(place), report)
    } else {
        MemoryError::quoting(what, "does something that C leaves undefined", place)
    })
}

/// Rewords a message such as "index 10 out of bounds for type 'int [10][8]'". Whether that index
/// is a row, a column or a layer depends on the program, so we do not say.
fn bad_index(what: &str) -> Option<String> {
    let (index, array_type) =
        what.strip_prefix("index ")?.split_once(" out of bounds for type ")?;
    let length: u64 = array_type.split(['[', ']']).nth(1)?.parse().ok()?;
    let last = length.checked_sub(1)?;
    Some(format!("uses index {index} of an array whose indexes go from 0 to {last}"))
}

fn address_sanitizer(report: &[&str]) -> Option<MemoryError> {
    after(report[0], "==ERROR: AddressSanitizer: ")?;
    // The first line may be a sentence, but the summary always has the kind of error as one word.
    let summary = report.iter().find_map(|line| line.strip_prefix("SUMMARY: AddressSanitizer: "));
    let kind = summary.or(after(report[0], "Sanitizer: "))?.split(' ').next()?;
    // Such as "#0 0x55d in move /home/a b/x.c:53:9".
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let frames = report.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let place = own_frame(frames.filter_map(|line| after(line, " in ")?.split_once(' ')));
    let is_write = report.iter().any(|line| line.contains("WRITE of size"));
    let verb = if is_write { "writes" } else { "reads" };
    let description = match kind {
        "stack-overflow" => "runs out of stack".to_owned(),
        "SEGV" | "BUS" => "uses a bad address, and crashes".to_owned(),
        "FPE" => "divides by zero".to_owned(),
        "allocation-size-too-big" | "calloc-overflow" | "out-of-memory" => {
            "asks for memory with a size that is negative or too large".to_owned()
        }
        "heap-use-after-free" => format!("{verb} memory that has been freed"),
        "double-free" | "bad-free" => "frees memory that is not allocated".to_owned(),
        _ if kind.contains("-buffer-") => {
            return Some(MemoryError::outside_array(verb, place, report));
        }
        _ => format!("uses memory wrongly: {kind}"),
    };
    Some(MemoryError::new(description, place))
}

fn valgrind(report: &[&str]) -> Option<MemoryError> {
    let text = after(report[0].strip_prefix("==")?, "== ")?;
    let (_, description) = VALGRIND.iter().find(|(start, _)| text.starts_with(start))?;
    // Such as "==12==    at 0x1091: move (x.c:53)".
    let is_frame = |line: &&&str| line.contains("   at 0x") || line.contains("   by 0x");
    let frames = report.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let frames = frames.filter_map(|line| after(line, ": ")?.strip_suffix(')')?.split_once(" ("));
    Some(MemoryError::new(description.to_string(), own_frame(frames)))
}

fn dcc(report: &[&str]) -> Option<MemoryError> {
    let what = BEFORE_DCC_CAUSE.iter().find_map(|words| report[0].strip_prefix(words));
    // The line that names the place follows the cause, or else it begins the report.
    let searched = if what.is_some() { report } else { &report[..1] };
    let stop = searched.iter().find_map(|line| line.strip_prefix("Execution stopped in "))?;
    // Such as "at(row=0, col=-1) in d.c at line 3:". An argument may hold any text.
    let (before, line) = stop.rsplit_once(" at line ")?;
    let file = before.rsplit_once(") in ").map_or(before, |(_, file)| file);
    let place = Place { file: file.into(), line: line.trim_end_matches([':', ' ']).parse().ok()? };
    let what = what.unwrap_or("a runtime error").trim_end_matches('.');
    Some(MemoryError::quoting(what, "is stopped by dcc", place))
}

/// The innermost line of a stack trace that is the student's, and not the C library's.
/// `frames` gives each function's name and place, innermost first.
fn own_frame<'a>(frames: impl Iterator<Item = (&'a str, &'a str)>) -> Option<Place> {
    let frames: Vec<_> =
        frames.filter_map(|(name, place)| Some((name, Place::parse(place)?))).collect();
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
        let sanitizer =
            "a b.c:53:9: runtime error: index -1 out of bounds for type 'int [10][10][32]'";
        assert_eq!(headline(valgrind).unwrap(), "x.c 8 uses an uninitialised value");
        assert_eq!(
            headline(sanitizer).unwrap(),
            "a b.c 53 uses index -1 of an array whose indexes go from 0 to 9"
        );
    }

    /// The samples are what programs built by dcc printed.
    #[test]
    fn dcc_is_read_whatever_the_arguments_hold() {
        let index = include_str!("../../../tests/fixtures/stderr/dcc-index.txt");
        let unset = include_str!("../../../tests/fixtures/stderr/dcc-uninitialised.txt");
        let pointer = include_str!("../../../tests/fixtures/stderr/dcc-pointer.txt");
        assert_eq!(
            headline(pointer).unwrap(),
            "p.c 5 is stopped by dcc: an invalid pointer or string"
        );
        assert_eq!(
            headline(index).unwrap(),
            "d.c 3 uses index -1 of an array whose indexes go from 0 to 9"
        );
        assert_eq!(
            headline(&unset.replace("error: ", "error: \x1b[31m")).unwrap(),
            "u.c 4 is stopped by dcc: uninitialized variable accessed"
        );
    }

    #[test]
    fn the_variable_nearest_to_a_bad_write_is_kept_but_not_accused() {
        let report = "==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7f\n\
            WRITE of size 4 at 0x7f thread T0\n    #0 0x55 in main /o.c:9\n\
            [128, 160) 'b' (line 7) <== Memory access at offset 124 underflows this variable\n";
        let error = find(report.as_bytes()).unwrap();
        assert_eq!(error.nearest_variable.unwrap(), "b");
        assert_eq!(error.description, "writes outside an array");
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
