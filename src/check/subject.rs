//! Checks one program: compiles it if it is source, then searches for its faults.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::decide::findings::Findings;
use super::decide::search::{Options, search};
use super::localise::{self, Span};
use super::run::access::Access;
use super::run::builds::{self, Build};
use super::run::compiler::{self, Compiler};
use super::run::machine::Machine;
use super::run::scratch::Scratch;
use super::run::source::Source;
use super::run::warm_up::warm_up;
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
    /// The machine has stopped working since it was proved, so no other program can be checked.
    MachineFailed(Error),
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
    /// For each fault, the lines that may hold it, best first. Empty if they were not looked for.
    pub likely_spans: Vec<Vec<Span>>,
    /// It can be run again, to score it, for as long as this value lives.
    pub program: Program,
    /// The temporary folder of a program that was already built.
    _scratch: Option<Scratch>,
}

pub struct Checker {
    options: Options,
    access: Access,
    /// Proved when it is first needed, and only once for a whole class.
    machine: OnceLock<Result<Machine>>,
    /// Likewise, for the sources that only clang accepts.
    with_clang: OnceLock<Result<Machine>>,
}

impl Checker {
    pub fn new(options: Options, access: Access) -> Checker {
        Checker { options, access, machine: OnceLock::new(), with_clang: OnceLock::new() }
    }

    /// How many runs of one program may go on at once.
    pub fn cores(&self) -> usize {
        self.options.cores
    }

    /// Fails if this machine cannot build and run a right program.
    pub fn machine(&self) -> Result<&Machine> {
        self.machine
            .get_or_init(|| Machine::prove(Compiler::find()?, &self.access))
            .as_ref()
            .map_err(Error::clone)
    }

    /// If programs are confined, this one may read the paths in `own`. `progress` is called as each
    /// stage begins.
    pub fn check(
        &self,
        subject: &Subject,
        own: &[PathBuf],
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        match subject {
            Subject::Built { words, name, in_scratch } => {
                self.check_built(words, name, *in_scratch, own, progress)
            }
            Subject::Source { folder, files } => {
                let machine = self.machine()?;
                let outcome = match self.check_source(machine, folder, files, own, progress) {
                    Ok(Outcome::DoesNotCompile(complaint))
                        if compiler::named_by_user().is_none() =>
                    {
                        self.check_with_clang(complaint, folder, files, own, progress)
                    }
                    outcome => outcome,
                };
                if let Ok(Outcome::Checked(_)) = outcome {
                    return outcome;
                }
                match machine.rule_out() {
                    Ok(()) => outcome,
                    Err(error) => Ok(Outcome::MachineFailed(error)),
                }
            }
        }
    }

    /// gcc refuses some C that the course accepts, such as a `const int` as a `case` label.
    /// `complaint` is the first compiler's message, which stands if clang finds an error too.
    fn check_with_clang(
        &self,
        complaint: String,
        folder: &Path,
        files: &[PathBuf],
        own: &[PathBuf],
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let without_clang = |reason: &str| {
            let advice = "The course compiles with clang, which accepts some C that gcc refuses.";
            Outcome::DoesNotCompile(format!("{complaint}{advice}\n{reason}\n"))
        };
        let Some(clang) = Compiler::clang() else {
            return Ok(without_clang("If you install clang, it will be tried too."));
        };
        let access = self.access.and_reading(&clang.installation()).and_reading(own);
        if !builds::is_accepted(&clang, &Source::copy(folder, files, &access)?)? {
            return Ok(Outcome::DoesNotCompile(complaint));
        }
        match self.with_clang.get_or_init(|| Machine::prove(clang, &self.access)) {
            Ok(machine) => self.check_source(machine, folder, files, own, progress),
            Err(error) => Ok(without_clang(&format!("It does not work here: {error}."))),
        }
    }

    fn check_built(
        &self,
        words: &[OsString],
        name: &OsStr,
        in_scratch: bool,
        own: &[PathBuf],
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let scratch = Scratch::new(&self.access.and_reading(own));
        // Most built programs can do without a temporary folder.
        let mut program = match &scratch {
            Ok(scratch) => Program::in_scratch(words.to_vec(), scratch),
            Err(_) => Program::plain(words.to_vec()),
        };
        if in_scratch {
            program.folder = Some(scratch.as_ref().map_err(Error::clone)?.working_folder()?);
        }
        warm_up(&mut program, self.options.timeout)?;
        let findings = search(&program, &self.options, progress)?;
        let mut words = program.words.clone();
        words[0] = name.to_owned();
        let last = self.options.stage;
        let checked = Checked {
            findings,
            last,
            words,
            build: None,
            likely_spans: Vec::new(),
            program,
            _scratch: scratch.ok(),
        };
        Ok(Outcome::Checked(Box::new(checked)))
    }

    fn check_source(
        &self,
        machine: &Machine,
        folder: &Path,
        files: &[PathBuf],
        own: &[PathBuf],
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let source = Source::copy(folder, files, &machine.access.and_reading(own))?;
        let mut build = match builds::build(machine, source)? {
            Ok(build) => build,
            Err(message) => return Ok(Outcome::DoesNotCompile(message)),
        };
        warm_up(&mut build.program, self.options.timeout)?;
        let mut findings = search(&build.program, &self.options, progress)?;
        if build.program.watched.is_none() || !machine.has_address_sanitizer() {
            findings.notes.insert(Note::NoSanitizers);
        }
        if !machine.fills_variables() {
            findings.notes.insert(Note::NoFilling);
        }
        let mut likely_spans = Vec::new();
        if self.options.localises {
            likely_spans =
                localise::rank_all(machine, &build, &findings, &self.options).unwrap_or_default();
        }
        let words = files.iter().map(OsString::from).collect();
        let last = self.options.stage;
        let program = build.program.clone();
        let checked = Checked {
            findings,
            last,
            words,
            build: Some(build),
            likely_spans,
            program,
            _scratch: None,
        };
        Ok(Outcome::Checked(Box::new(checked)))
    }
}
