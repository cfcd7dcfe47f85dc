//! Checks one program: compiles it if it is source, then searches for its faults.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::decide::findings::Findings;
use super::decide::search::{Options, search};
use super::run::compiler::{Compiler, Source, Warning};
use super::run::scratch::Scratch;
use super::{Note, Program, Stage};
use crate::error::{Error, Result};

/// What is to be checked.
pub enum Subject {
    /// The files are relative to the folder, and are shown as they are given.
    Source { folder: PathBuf, files: Vec<PathBuf> },
    /// `words` is the program and its arguments, and the report calls the program `name`. With
    /// `in_scratch` it runs in a temporary folder, so the first word must be an absolute path.
    Built { words: Vec<OsString>, name: OsString, in_scratch: bool },
}

pub enum Outcome {
    Checked(Box<Checked>),
    /// Holds the compiler's message, with its control characters escaped.
    DoesNotCompile(String),
}

/// Everything that a report is written from.
pub struct Checked {
    pub findings: Findings,
    /// The last stage that was asked for.
    pub last: Stage,
    /// The program and its arguments, or else its source files.
    pub words: Vec<OsString>,
    /// `None` if we were given a program that was already built.
    pub build: Option<Build>,
}

pub struct Build {
    pub source: Source,
    pub compiler: Vec<OsString>,
    /// The flags without which this compiler refuses the source. Most sources need none.
    pub dialect_flags: Vec<&'static str>,
    pub warnings: Vec<Warning>,
}

pub struct Checker {
    options: Options,
    /// Found when it is first needed, and only once for a whole class.
    compiler: OnceLock<Result<Compiler>>,
}

impl Checker {
    pub fn new(options: Options) -> Checker {
        Checker { options, compiler: OnceLock::new() }
    }

    pub fn require_compiler(&self) -> Result<()> {
        self.compiler().map(drop)
    }

    fn compiler(&self) -> Result<&Compiler> {
        self.compiler.get_or_init(Compiler::find).as_ref().map_err(Error::clone)
    }

    /// `progress` is called as each stage begins.
    pub fn check(&self, subject: &Subject, progress: &dyn Fn(Stage)) -> Result<Outcome> {
        match subject {
            Subject::Built { words, name, in_scratch } => {
                self.check_built(words, name, *in_scratch, progress)
            }
            Subject::Source { folder, files } => self.check_source(folder, files, progress),
        }
    }

    fn check_built(
        &self,
        words: &[OsString],
        name: &OsStr,
        in_scratch: bool,
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let scratch = if in_scratch { Some(Scratch::new()?) } else { None };
        let mut program = Program::plain(words.to_vec());
        if let Some(scratch) = &scratch {
            program.folder = Some(scratch.working_folder()?);
        }
        let findings = search(&program, &self.options, progress)?;
        let mut words = program.words;
        words[0] = name.to_owned();
        let checked = Checked { findings, last: self.options.stage, words, build: None };
        Ok(Outcome::Checked(Box::new(checked)))
    }

    fn check_source(
        &self,
        folder: &Path,
        files: &[PathBuf],
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let source = Source::copy(folder, files)?;
        let compiler = self.compiler()?;
        let plain = match compiler.build_plain(&source)? {
            Ok(plain) => plain,
            Err(message) => return Ok(Outcome::DoesNotCompile(message)),
        };
        let program = Program {
            words: vec![plain.into()],
            watched: compiler.build_watched(&source)?,
            folder: Some(source.scratch.working_folder()?),
        };
        let mut findings = search(&program, &self.options, progress)?;
        if program.watched.is_none() || !compiler.sanitizer_flags.contains("address") {
            findings.notes.insert(Note::NoSanitizers);
        }
        if compiler.zero_fill_flags.is_empty() {
            findings.notes.insert(Note::NoFilling);
        }
        let warnings =
            if findings.faults.is_empty() { Vec::new() } else { compiler.warnings(&source)? };
        let compiler = compiler.words.clone();
        let build = Some(Build { source, compiler, dialect_flags: Vec::new(), warnings });
        let words = files.iter().map(OsString::from).collect();
        let checked = Checked { findings, last: self.options.stage, words, build };
        Ok(Outcome::Checked(Box::new(checked)))
    }
}
