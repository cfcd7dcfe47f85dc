//! Finds a C compiler, and builds someone's source with it twice. The plain build is quick, and
//! runs every game. The watched build has sanitizers and `watch.h`, to find memory errors and the
//! line behind a fault. The two fill unset variables differently, so a program that uses one prints
//! differently.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::marks::Place;
use super::memory::place_in;
use super::program::{Ending, Program, Run, RunOptions};
use super::scratch::Scratch;
use crate::error::{Error, Result, at};
use crate::sys;
use crate::text::{escape, read_file};

pub const MOST_SOURCE_BYTES: usize = 4 << 20;
const TIME_TO_COMPILE: Duration = Duration::from_secs(60);
const HEADER: &str = include_str!("watch.h");
const TEST_PROGRAM: &str = "int main(void) { return 0; }\n";

pub const FILL_WITH_PATTERN: &str = "-ftrivial-auto-var-init=pattern";
const FILL_WITH_ZEROS: [&str; 2] = [
    "-ftrivial-auto-var-init=zero",
    "-ftrivial-auto-var-init=zero -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
];
/// The sets of flags to try, best first. Sanitizers that are linked statically start in half the
/// time. `-no-pie` lets older ones start on systems that randomise addresses more widely than they
/// expect.
const SANITIZERS: [&str; 4] = [
    "-fsanitize=address,undefined -DWATCH_HAS_SYMBOLS -no-pie -static-libasan -static-libubsan",
    "-fsanitize=address,undefined -DWATCH_HAS_SYMBOLS -no-pie",
    "-fsanitize=address,undefined -DWATCH_HAS_SYMBOLS",
    "-fsanitize=undefined",
];
/// The warnings that often explain a beginner's fault.
const USEFUL_WARNINGS: [&str; 6] = [
    "-Wformat",
    "uninitialized]",
    "-Wparentheses",
    "-Wreturn-type",
    "-Warray-bounds",
    "-Wempty-body",
];

pub struct Compiler {
    /// The command that runs it, with any arguments from `$CC`.
    pub words: Vec<OsString>,
    /// Each of these holds the flags that work on this machine, or is empty if none do.
    pub zero_fill_flags: &'static str,
    pub sanitizer_flags: &'static str,
}

pub struct Warning {
    pub place: Place,
    pub text: String,
}

/// The program's path, or else the compiler's message.
type Built = std::result::Result<PathBuf, String>;

/// Whether `watch.h` is put before each file.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    Included,
    Omitted,
}

struct SourceFile {
    name: PathBuf,
    text: Vec<u8>,
}

/// A program's files, copied as clean text. The compiler's messages still name the originals.
pub struct Source {
    pub scratch: Scratch,
    /// What the names are relative to.
    folder: PathBuf,
    files: Vec<SourceFile>,
}

impl Source {
    pub fn copy(folder: &Path, names: &[PathBuf]) -> Result<Source> {
        let mut source =
            Source { scratch: Scratch::new()?, folder: folder.to_owned(), files: Vec::new() };
        source.write("watch.h", HEADER.as_bytes())?;
        for (index, name) in names.iter().enumerate() {
            let text = read_file(&folder.join(name), MOST_SOURCE_BYTES)?;
            let quoted = escape(name.as_os_str().as_encoded_bytes())
                .replace('\\', r"\\")
                .replace('"', "\\\"");
            source.write(
                &format!("{index}.c"),
                &[format!("#line 1 \"{quoted}\"\n").as_bytes(), &text].concat(),
            )?;
            source.files.push(SourceFile { name: name.clone(), text });
        }
        Ok(source)
    }

    fn write(&self, name: &str, text: &[u8]) -> Result<()> {
        let path = self.scratch.path.join(name);
        fs::write(&path, text).map_err(at(path.display()))
    }

    /// Looks up a line of the source, and gives its place and its text. The place has the file's
    /// name as the user gave it, without any folder that a sanitizer put before it.
    pub fn line(&self, place: &Place) -> Option<(Place, String)> {
        let is_named =
            |name: &Path| Path::new(&*place.file).ends_with(name.strip_prefix(".").unwrap_or(name));
        let SourceFile { name, text } = self.files.iter().find(|file| is_named(&file.name))?;
        let line = text.split(|&byte| byte == b'\n').nth(place.line.checked_sub(1)?)?;
        let line = escape(String::from_utf8_lossy(line).trim().replace('\t', " "));
        Some((Place { file: name.to_string_lossy().into(), line: place.line }, line))
    }
}

impl Compiler {
    /// `$CC`, or else the first that is installed.
    pub fn find() -> Result<Compiler> {
        let words = match env::var_os("CC").filter(|name| !name.is_empty()) {
            Some(name) if Path::new(&name).is_file() => {
                vec![std::path::absolute(&name).map_or(name, Into::into)]
            }
            Some(command) => command.to_string_lossy().split_whitespace().map(Into::into).collect(),
            None => ["cc", "clang", "gcc"]
                .into_iter()
                .map(OsString::from)
                .filter(|name| sys::is_on_path(name))
                .take(1)
                .collect(),
        };
        if !words.first().is_some_and(|name| sys::is_on_path(name) || Path::new(name).is_file()) {
            let tried =
                if words.is_empty() { "cc, clang or gcc" } else { "the one that $CC names" };
            return Err(Error::Failed(format!(
                "found no C compiler ({tried}); {}",
                sys::HOW_TO_GET_A_COMPILER
            )));
        }
        let mut compiler = Compiler { words, zero_fill_flags: "", sanitizer_flags: "" };
        let mut test = Source::copy(Path::new(""), &[])?;
        test.write("0.c", TEST_PROGRAM.as_bytes())?;
        test.files.push(SourceFile { name: PathBuf::new(), text: Vec::new() });
        compiler.zero_fill_flags = compiler.first_that_works(&test, &FILL_WITH_ZEROS);
        compiler.sanitizer_flags = compiler.first_that_works(&test, &SANITIZERS);
        Ok(compiler)
    }

    fn first_that_works(&self, test: &Source, choices: &[&'static str]) -> &'static str {
        let works = |flags: &&str| self.builds_and_runs(test, flags).unwrap_or(false);
        choices.iter().copied().find(works).unwrap_or("")
    }

    fn builds_and_runs(&self, test: &Source, flags: &str) -> Result<bool> {
        let Ok(program) = self.build(test, "test", flags, Header::Omitted)? else {
            return Ok(false);
        };
        let run =
            Program::plain(vec![program.into()]).run("", RunOptions::within(TIME_TO_COMPILE))?;
        Ok(run.ending == Ending::Exited(0))
    }

    /// In this build, unset local variables are 0.
    pub fn build_plain(&self, source: &Source) -> Result<Built> {
        self.build(source, "plain", self.zero_fill_flags, Header::Omitted)
    }

    /// In this build, unset local variables hold a pattern. It does without `watch.h` if that
    /// header's macros keep the program from compiling.
    pub fn build_watched(&self, source: &Source) -> Result<Option<PathBuf>> {
        let pattern = if self.zero_fill_flags.is_empty() { "" } else { FILL_WITH_PATTERN };
        let flags = format!("-g -w {pattern} {}", self.sanitizer_flags);
        match self.build(source, "watched", &flags, Header::Included)? {
            Ok(program) => Ok(Some(program)),
            Err(_) => Ok(self.build(source, "watched", &flags, Header::Omitted)?.ok()),
        }
    }

    pub fn warnings(&self, source: &Source) -> Result<Vec<Warning>> {
        // Some are found only while optimising.
        let message =
            self.compile(source, "warned", "-O1 -Wall -Wempty-body", Header::Omitted)?.stderr;
        let warning = |line: &str| {
            let (place, text) = line.split_once(": warning: ")?;
            let is_about_grouping = text.contains("-Wparentheses") && !text.contains("assignment");
            let is_useful =
                USEFUL_WARNINGS.iter().any(|flag| text.contains(flag)) && !is_about_grouping;
            if !is_useful {
                return None;
            }
            Some(Warning { place: place_in(place)?, text: escape(text) })
        };
        Ok(String::from_utf8_lossy(&message).lines().filter_map(warning).collect())
    }

    fn build(&self, source: &Source, name: &str, flags: &str, header: Header) -> Result<Built> {
        let run = self.compile(source, name, flags, header)?;
        let message = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
        let scratch = source.scratch.path.join("").display().to_string();
        Ok(match run.ending {
            Ending::Exited(0) => Ok(program_path(source, name)),
            Ending::TimedOut(limit) => {
                Err(format!("The compiler took over {} s.\n", limit.as_secs()))
            }
            _ => Err(message
                .replace(&scratch, "")
                .lines()
                .map(|line| escape(line.replace('\t', " ")) + "\n")
                .collect()),
        })
    }

    fn compile(&self, source: &Source, name: &str, flags: &str, header: Header) -> Result<Run> {
        let mut words = self.words.clone();
        words.extend(flags.split_whitespace().map(OsString::from));
        if header == Header::Included {
            words.push("-include".into());
            words.push(source.scratch.path.join("watch.h").into());
        }
        for (index, SourceFile { name, .. }) in source.files.iter().enumerate() {
            // The copy is compiled, so `#include "..."` must be told where the original is.
            let own_headers = Path::new(".").join(name.parent().unwrap_or(name));
            words.extend([
                "-iquote".into(),
                own_headers.into(),
                source.scratch.path.join(format!("{index}.c")).into(),
            ]);
        }
        words.extend(["-o".into(), program_path(source, name).into(), "-lm".into()]);
        let folder = Some(source.folder.clone()).filter(|folder| folder != Path::new(""));
        Program { folder, ..Program::plain(words) }.run("", RunOptions::within(TIME_TO_COMPILE))
    }
}

fn program_path(source: &Source, name: &str) -> PathBuf {
    source.scratch.path.join(name).with_extension(env::consts::EXE_EXTENSION)
}
