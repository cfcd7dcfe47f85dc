//! The one path from someone's source or program to what is wrong with it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::decide::findings::Findings;
use super::decide::search::{Options, search};
use super::run::compiler::{Compiler, Source};
use super::run::marks::Place;
use super::run::scratch::Scratch;
use super::{Note, Program, Stage};
use crate::error::{Error, Result};

pub enum Subject {
    /// The files are relative to the folder, and are shown as they are given.
    Source { folder: PathBuf, files: Vec<PathBuf> },
    /// `name` is shown for the first word, which must be absolute to run `in_scratch`.
    Built { words: Vec<OsString>, name: OsString, in_scratch: bool },
}

pub enum Outcome {
    Checked(Box<Checked>),
    /// What the compiler said, safe to show.
    DoesNotCompile(String),
}

pub struct Checked {
    pub findings: Findings,
    pub last: Stage,
    /// The program and its arguments, or else its source files.
    pub words: Vec<OsString>,
    pub build: Option<Build>,
}

pub struct Build {
    pub source: Source,
    pub compiler: Vec<OsString>,
    pub warnings: Vec<(Place, String)>,
}

pub struct Checker {
    options: Options,
    compiler: OnceLock<Result<Compiler>>,
}

impl Checker {
    pub fn new(options: Options) -> Checker {
        Checker { options, compiler: OnceLock::new() }
    }

    pub fn compiler_is_there(&self) -> Result<()> {
        self.compiler().map(drop)
    }

    fn compiler(&self) -> Result<&Compiler> {
        self.compiler.get_or_init(Compiler::find).as_ref().map_err(Error::clone)
    }

    /// `progress` is told of each stage as it begins.
    pub fn check(&self, subject: &Subject, progress: &dyn Fn(Stage)) -> Result<Outcome> {
        let (findings, words, build) = match subject {
            Subject::Built { words, name, in_scratch } => {
                let scratch = in_scratch.then(Scratch::new).transpose()?;
                let folder = scratch.as_ref().map(Scratch::working_folder).transpose()?;
                let program = Program { folder, ..Program::plain(words.clone()) };
                let shown = [name].into_iter().chain(&words[1..]).cloned().collect();
                (search(&program, &self.options, progress)?, shown, None)
            }
            Subject::Source { folder, files } => {
                let source = Source::copy(folder, files)?;
                let compiler = self.compiler()?;
                let plain = match compiler.build_plain(&source)? {
                    Ok(plain) => plain,
                    Err(complaint) => return Ok(Outcome::DoesNotCompile(complaint)),
                };
                let (watched, folder) =
                    (compiler.build_watched(&source)?, source.scratch.working_folder()?);
                let is_sanitized = watched.is_some() && compiler.sanitizers.contains("address");
                let program = Program { words: vec![plain.into()], watched, folder: Some(folder) };
                let mut findings = search(&program, &self.options, progress)?;
                let gaps = [
                    (!is_sanitized, Note::NoSanitizers),
                    (compiler.zeros.is_empty(), Note::NoFilling),
                ];
                findings.notes.extend(gaps.into_iter().filter(|gap| gap.0).map(|gap| gap.1));
                let warnings = if findings.faults.is_empty() {
                    Vec::new()
                } else {
                    compiler.warnings(&source)?
                };
                let build = Build { source, compiler: compiler.words.clone(), warnings };
                (findings, files.iter().map(Into::into).collect(), Some(build))
            }
        };
        Ok(Outcome::Checked(Box::new(Checked { findings, last: self.options.stage, words, build })))
    }
}
