//! Reads the report of a sanitizer, valgrind or dcc from a program's stderr.

use std::path::Path;

use super::marks::Place;

#[derive(Clone, Debug, PartialEq)]
pub struct MemoryError {
    /// What the line does, in plain words.
    pub deed: String,
    pub place: Option<Place>,
    /// The line of stderr on which the report begins, from 0.
    pub first_line: usize,
}

const VALGRIND: [(&str, &str); 7] = [
    ("Invalid read", "reads memory that is not the program's"),
    ("Invalid write", "writes to memory that is not the program's"),
    ("Invalid free", "frees memory that is not allocated"),
    ("Conditional jump or move depends on uninitialised", "uses an uninitialised value"),
    ("Use of uninitialised", "uses an uninitialised value"),
    ("Syscall param write(buf) points to uninitialised", "prints an uninitialised value"),
    ("Process terminating with default action of signal 11", "uses a bad address"),
];

/// The first report. A leak is none.
pub fn find(stderr: &[u8]) -> Option<MemoryError> {
    let text = without_colours(&String::from_utf8_lossy(stderr));
    let lines: Vec<_> = text.lines().collect();
    (0..lines.len()).find_map(|first_line| {
        let report = &lines[first_line..];
        let readers = [undefined_behaviour, address, valgrind, dcc];
        let (deed, place) = readers.iter().find_map(|read| read(report))?;
        Some(MemoryError { deed, place, first_line })
    })
}

type Found = Option<(String, Option<Place>)>;

fn undefined_behaviour(report: &[&str]) -> Found {
    let (place, what) = report[0].split_once(": runtime error")?;
    Some((in_plain_words(what.trim_start_matches([':', ' ', '-'])), Some(place_in(place)?)))
}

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

fn address(report: &[&str]) -> Found {
    let kind = report[0].split_once("==ERROR: AddressSanitizer: ")?.1.split(' ').next()?;
    let has = |text| report.iter().any(|line| line.contains(text));
    let verb = if has("WRITE of size") { "writes" } else { "reads" };
    let is_culprit =
        |line: &&&str| line.contains("<== Memory access") || line.contains("global variable '");
    let name = report.iter().find(is_culprit).and_then(|line| line.split('\'').nth(1));
    let deed = match name {
        _ if kind == "stack-overflow" => "runs out of stack".to_owned(),
        _ if kind == "SEGV" || kind == "BUS" => "uses a bad address, and crashes".to_owned(),
        _ if kind == "FPE" => "divides by zero".to_owned(),
        Some(name) if kind.ends_with("flow") => format!("{verb} outside the variable {name}"),
        _ if kind.ends_with("flow") => format!("{verb} outside an array"),
        _ => format!("uses memory wrongly: {kind}"),
    };
    // Such as "#0 0x55d in move /home/a b/x.c:53:9".
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let frames = report.iter().skip_while(|it| !is_frame(it)).take_while(is_frame);
    Some((deed, own_frame(frames.filter_map(|line| line.split_once(" in ")?.1.split_once(' ')))))
}

fn valgrind(report: &[&str]) -> Found {
    let text = report[0].strip_prefix("==")?.split_once("== ")?.1;
    let (_, deed) = VALGRIND.iter().find(|(start, _)| text.starts_with(start))?;
    // Such as "==12==    at 0x1091: move (x.c:53)".
    let is_frame = |line: &&&str| line.contains("   at 0x") || line.contains("   by 0x");
    let frames = report.iter().skip_while(|it| !is_frame(it)).take_while(is_frame);
    let frames =
        frames.filter_map(|line| line.split_once(": ")?.1.strip_suffix(')')?.split_once(" ("));
    Some(((*deed).to_owned(), own_frame(frames)))
}

fn dcc(report: &[&str]) -> Found {
    let what = report[0].strip_prefix("Runtime error: ");
    let stop = report.iter().take(if what.is_some() { usize::MAX } else { 1 });
    let stop = stop.filter_map(|line| line.strip_prefix("Execution stopped ")).next()?;
    let (file, line) = stop.split_once("() in ")?.1.rsplit_once(" at line ")?;
    let place = Place { file: file.into(), line: line.trim_end_matches([':', ' ']).parse().ok()? };
    Some((format!("is stopped by dcc: {}", what.unwrap_or("a runtime error")), Some(place)))
}

/// Of functions and their places, innermost first, the first that is not in the C library.
fn own_frame<'a>(frames: impl Iterator<Item = (&'a str, &'a str)>) -> Option<Place> {
    let frames: Vec<_> =
        frames.filter_map(|(name, place)| Some((name, place_in(place)?))).collect();
    let (_, outermost) = frames.iter().find(|(name, _)| *name == "main").or(frames.last())?;
    let is_own = |(name, place): &&(&str, Place)| match Path::new(&*place.file).parent() {
        _ if place.file == outermost.file => true,
        Some(folder) if folder != Path::new("") => {
            Some(folder) == Path::new(&*outermost.file).parent()
        }
        // Valgrind gives no folders.
        _ => {
            !["_", "str", "mem", "puts"].iter().any(|it| name.starts_with(it))
                && !["printf", "scanf"].iter().any(|it| place.file.contains(it))
        }
    };
    frames.iter().find(is_own).map(|(_, place)| place.clone())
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
    let first = parts.next().unwrap_or_default();
    parts.fold(first.to_owned(), |plain, part| plain + part.split_once('m').map_or(part, |it| it.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headline(stderr: &str) -> Option<String> {
        let MemoryError { deed, place, .. } = find(stderr.as_bytes())?;
        place.map(|Place { file, line }| format!("{file} {line} {deed}"))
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
