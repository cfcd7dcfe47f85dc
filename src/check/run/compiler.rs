//! Finds a C compiler, and builds someone's source with it.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::marks::Place;
use super::memory::place_in;
use super::program::{Ending, Program, Run, Terms};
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
/// The best first. Linked in, they start in half the time, and at a fixed address they start on
/// systems that scatter addresses more widely than an older sanitizer expects.
const SANITIZERS: [&str; 4] = [
    "-fsanitize=address,undefined -DWATCH_HAS_SYMBOLS -no-pie -static-libasan -static-libubsan",
    "-fsanitize=address,undefined -DWATCH_HAS_SYMBOLS -no-pie",
    "-fsanitize=address,undefined -DWATCH_HAS_SYMBOLS",
    "-fsanitize=undefined",
];
/// Of the warnings, those that often explain a beginner's fault.
const TELLING: [&str; 6] = [
    "-Wformat",
    "uninitialized]",
    "-Wparentheses",
    "-Wreturn-type",
    "-Warray-bounds",
    "-Wempty-body",
];

pub struct Compiler {
    pub words: Vec<OsString>,
    /// The flags that work here, or nothing.
    pub zeros: &'static str,
    pub sanitizers: &'static str,
}

/// A program's files, copied as clean text. The compiler's messages still name the originals.
pub struct Source {
    pub scratch: Scratch,
    /// What the names are relative to.
    folder: PathBuf,
    /// Each file's name and text.
    pub files: Vec<(PathBuf, Vec<u8>)>,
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
            source.files.push((name.clone(), text));
        }
        Ok(source)
    }

    fn write(&self, name: &str, text: &[u8]) -> Result<()> {
        let path = self.scratch.0.join(name);
        fs::write(&path, text).map_err(at(path.display()))
    }

    /// Our name for a place, with its text. A sanitizer may have put a folder before the name.
    pub fn line(&self, place: &Place) -> Option<(Place, String)> {
        let is_named =
            |name: &Path| Path::new(&*place.file).ends_with(name.strip_prefix(".").unwrap_or(name));
        let (name, text) = self.files.iter().find(|(name, _)| is_named(name))?;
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
                .filter(|it| sys::is_on_path(it))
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
        let mut compiler = Compiler { words, zeros: "", sanitizers: "" };
        let mut test = Source::copy(Path::new(""), &[])?;
        test.write("0.c", TEST_PROGRAM.as_bytes())?;
        test.files.push(Default::default());
        let works = |flags: &&str| compiler.builds_and_runs(&test, flags).unwrap_or(false);
        let [zeros, sanitizers] =
            [&FILL_WITH_ZEROS[..], &SANITIZERS].map(|all| all.iter().copied().find(works));
        (compiler.zeros, compiler.sanitizers) = (zeros.unwrap_or(""), sanitizers.unwrap_or(""));
        Ok(compiler)
    }

    fn builds_and_runs(&self, test: &Source, flags: &str) -> Result<bool> {
        let Ok(program) = self.build(test, "test", flags)? else { return Ok(false) };
        Ok(Program::plain(vec![program.into()]).run("", Terms::within(TIME_TO_COMPILE))?.ending
            == Ending::Exited(0))
    }

    /// The program, or else the compiler's complaint. Unset locals are 0 in it.
    pub fn build_plain(&self, source: &Source) -> Result<std::result::Result<PathBuf, String>> {
        self.build(source, "plain", self.zeros)
    }

    /// With the sanitizers, and with `watch.h` unless the program cannot stand that.
    /// Unset locals hold nonsense in it.
    pub fn build_watched(&self, source: &Source) -> Result<Option<PathBuf>> {
        let pattern = if self.zeros.is_empty() { "" } else { FILL_WITH_PATTERN };
        let flags = format!("-g -w {pattern} {}", self.sanitizers);
        match self.build(source, "watched", &format!("{flags} -include"))? {
            Ok(program) => Ok(Some(program)),
            Err(_) => Ok(self.build(source, "watched", &flags)?.ok()),
        }
    }

    pub fn warnings(&self, source: &Source) -> Result<Vec<(Place, String)>> {
        // Some are found only while optimising.
        let said = self.compile(source, "warned", "-O1 -Wall -Wempty-body")?.stderr;
        let warning = |line: &str| {
            let (place, text) = line.split_once(": warning: ")?;
            let is_about_grouping = text.contains("-Wparentheses") && !text.contains("assignment");
            let is_telling = TELLING.iter().any(|flag| text.contains(flag)) && !is_about_grouping;
            Some((place_in(place).filter(|_| is_telling)?, escape(text)))
        };
        Ok(String::from_utf8_lossy(&said).lines().filter_map(warning).collect())
    }

    fn build(
        &self,
        source: &Source,
        name: &str,
        flags: &str,
    ) -> Result<std::result::Result<PathBuf, String>> {
        let run = self.compile(source, name, flags)?;
        let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
        let scratch = source.scratch.0.join("").display().to_string();
        Ok(match run.ending {
            Ending::Exited(0) => Ok(program_path(source, name)),
            Ending::TimedOut(limit) => {
                Err(format!("The compiler took over {} s.\n", limit.as_secs()))
            }
            _ => Err(said
                .replace(&scratch, "")
                .lines()
                .map(|line| escape(line.replace('\t', " ")) + "\n")
                .collect()),
        })
    }

    /// If the flags end in `-include`, that is for `watch.h`.
    fn compile(&self, source: &Source, name: &str, flags: &str) -> Result<Run> {
        let mut words = self.words.clone();
        words.extend(flags.split_whitespace().map(OsString::from));
        if flags.ends_with("-include") {
            words.push(source.scratch.0.join("watch.h").into());
        }
        for (index, (name, _)) in source.files.iter().enumerate() {
            let own_headers = Path::new(".").join(name.parent().unwrap_or(name));
            words.extend([
                "-iquote".into(),
                own_headers.into(),
                source.scratch.0.join(format!("{index}.c")).into(),
            ]);
        }
        words.extend(["-o".into(), program_path(source, name).into(), "-lm".into()]);
        let folder = Some(source.folder.clone()).filter(|folder| folder != Path::new(""));
        Program { folder, ..Program::plain(words) }.run("", Terms::within(TIME_TO_COMPILE))
    }
}

fn program_path(source: &Source, name: &str) -> PathBuf {
    source.scratch.0.join(name).with_extension(env::consts::EXE_EXTENSION)
}
