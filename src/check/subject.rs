//! Checks one program: compiles it if it is source, then searches for its faults.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::decide::findings::Findings;
use super::decide::first_runs::FirstRuns;
use super::decide::judge::Judge;
use super::decide::search::{Options, search};
use super::localise::{Lines, Span, localise};
use super::run::builds::{self, Build};
use super::run::compiler::{self, Compiler};
use super::run::machine::Machine;
use super::run::obstacle::{Attempt, Obstacle};
use super::run::scratch::Scratch;
use super::run::source::Source;
use super::{Note, Program, Stage};
use crate::error::{Error, Result, at};
use crate::sys;
use crate::text::escape;

/// What a sanitizer or the system's loader says when it gives up before `main`.
const CANNOT_START: [&str; 5] = [
    "ASan runtime does not come first",
    "ReserveShadowMemoryRange failed",
    "Shadow memory range interleaves",
    "Sanitizer failed to allocate",
    "error while loading shared libraries",
];

const MOST_PROGRAM_BYTES: u64 = 64 << 20;
/// A program that dcc built holds the name of a file that it makes as it starts.
const MARK_OF_DCC: &[u8] = b"/tmp/dcc-XXXXXX";

/// What is to be checked.
pub enum Subject {
    Source(Source),
    /// A program and its arguments, to be run in the current folder.
    Command(Vec<OsString>),
    /// A built program, of which a private copy is run. The report calls it `name`.
    HandedIn {
        path: PathBuf,
        name: PathBuf,
    },
}

/// Everything that a report is written from.
pub struct Checked {
    pub findings: Findings,
    pub options: Options,
    /// The program and its arguments, or else its source files.
    pub words: Vec<OsString>,
    /// `None` if we were given a program that was already built.
    pub build: Option<Build>,
    /// Empty if there is no source, or if they were not looked for.
    pub lines: Lines,
    /// It can be run again, to score it, for as long as this value lives.
    pub program: Program,
}

impl Checked {
    /// `words`, and then the headers that are not beside the first file.
    pub fn all_words(&self) -> Vec<OsString> {
        let folder = Path::new(&self.words[0]).parent();
        let names =
            self.build.iter().flat_map(|build| &build.source.headers).map(|file| &file.name);
        let apart =
            names.filter(|name| name.parent() != folder && name.extension() == Some("h".as_ref()));
        self.words.iter().cloned().chain(apart.map(OsString::from)).collect()
    }

    /// The excerpts that may hold the fault with this index, best first.
    pub fn hint(&self, index: usize) -> &[Span] {
        self.lines.faults.get(index).map_or(&[], |lines| &lines.hint)
    }
}

pub struct Checker {
    options: Options,
    /// Proved when it is first needed, and only once for a whole class.
    machine: OnceLock<Result<Machine>>,
    /// Likewise, for the sources that only clang accepts.
    with_clang: OnceLock<Result<Machine>>,
}

impl Checker {
    pub fn new(options: Options) -> Checker {
        Checker { options, machine: OnceLock::new(), with_clang: OnceLock::new() }
    }

    /// Fails if this machine cannot build and run a right program.
    pub fn machine(&self) -> Result<&Machine> {
        let prove = || Machine::prove(Compiler::find(self.options.confines)?);
        self.machine.get_or_init(prove).as_ref().map_err(Error::clone)
    }

    /// `progress` is called as each stage begins.
    pub fn check(&self, subject: &Subject, progress: &dyn Fn(Stage)) -> Attempt<Checked> {
        let scratch = || Scratch::new(self.options.confines.then(Vec::new)).map(Arc::new);
        match subject {
            Subject::Source(source) => self.check_source(source, progress).or_else(|obstacle| {
                self.machine()?.rule_out().map_err(Obstacle::MachineFailed)?;
                Err(obstacle)
            }),
            Subject::Command(words) => {
                // Most programs can do without a temporary folder, but none can be confined.
                let scratch = if self.options.confines { Some(scratch()?) } else { scratch().ok() };
                let program = Program { words: words.clone(), scratch, ..Program::default() };
                Ok(self.check_built(program, words.clone(), progress)?)
            }
            Subject::HandedIn { path, name } => {
                let program = self.private_copy(path, &scratch()?).map_err(at(name.display()))?;
                // An error names the student's file, and not our copy.
                let copy = program.words[0].to_string_lossy().into_owned();
                let renamed =
                    |error: Error| error.to_string().replace(&copy, &path.to_string_lossy());
                let checked = self.check_built(program, vec![name.into()], progress);
                checked.map_err(|error| Error::Failed(renamed(error)).into())
            }
        }
    }

    /// gcc refuses some C that the course accepts, such as a `const int` as a `case` label. The
    /// first compiler's message stands if clang finds an error too.
    fn start_with_any_compiler(&self, source: &Source) -> Attempt<(Build, FirstRuns)> {
        let complaint = match self.start_with_usual_compiler(source) {
            Err(Obstacle::DoesNotCompile(text)) if compiler::named_by_user().is_none() => text,
            started => return started,
        };
        let without_clang = |reason: &str| {
            let advice = "The course compiles with clang, which accepts some C that gcc refuses.";
            Err(Obstacle::DoesNotCompile(format!("{complaint}{advice}\n{reason}\n")))
        };
        let Some(clang) = Compiler::clang(self.options.confines) else {
            return without_clang("If you install clang, it will be tried too.");
        };
        if let Err(Obstacle::DoesNotCompile(_)) = builds::check_syntax(&clang, source) {
            return Err(Obstacle::DoesNotCompile(complaint));
        }
        match self.with_clang.get_or_init(|| Machine::prove(clang)) {
            Ok(machine) => self.start(machine, source),
            Err(error) => without_clang(&format!("It does not work here: {error}.")),
        }
    }

    /// The machine is proved only if something goes wrong, to see whose fault that is.
    fn start_with_usual_compiler(&self, source: &Source) -> Attempt<(Build, FirstRuns)> {
        if self.machine.get().is_none() {
            let assumed = Machine::assume(Compiler::find(self.options.confines)?);
            let started = self.start(&assumed, source);
            let went_well = matches!(&started, Ok((build, first_runs))
                if build.program.watched.is_some() && first_runs.went_well());
            if went_well || *self.machine()? == assumed {
                return started;
            }
        }
        self.start(self.machine()?, source)
    }

    fn start(&self, machine: &Machine, source: &Source) -> Attempt<(Build, FirstRuns)> {
        let build = builds::build(machine, source)?;
        let first_runs = self.first_runs(&build.program)?;
        Ok((build, first_runs))
    }

    fn check_source(&self, source: &Source, progress: &dyn Fn(Stage)) -> Attempt<Checked> {
        let (mut build, first_runs) = self.start_with_any_compiler(source)?;
        let words = source.files.iter().map(|file| file.name.clone().into()).collect();
        let mut checked = self.search(build.program.clone(), words, &first_runs, progress)?;
        let findings = &mut checked.findings;
        if build.program.watched.is_none() || !build.machine.has_address_sanitizer() {
            findings.notes.insert(Note::NoSanitizers);
        }
        if !build.machine.fills_variables() {
            findings.notes.insert(Note::NoFilling);
        }
        if self.options.localises && !findings.reads_nothing {
            if findings.faults.iter().any(|fault| fault.needs_watched_build()) {
                build.look_for_unset_variables();
            }
            checked.lines = localise(&build, findings, &self.options).unwrap_or_default();
        }
        Ok(Checked { build: Some(build), ..checked })
    }

    fn private_copy(&self, path: &Path, scratch: &Arc<Scratch>) -> io::Result<Program> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_PROGRAM_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_PROGRAM_BYTES {
            return Err(io::Error::other("it is larger than 64 MiB"));
        }
        if self.options.confines && bytes.windows(MARK_OF_DCC.len()).any(|text| text == MARK_OF_DCC)
        {
            return Err(io::Error::other(
                "a program from dcc cannot run confined. Ask for its .c file",
            ));
        }
        let copy =
            scratch.path.join("program").with_extension(path.extension().unwrap_or_default());
        // A program that started now would inherit the open copy, which then could not be run.
        sys::with_large_files(|| fs::copy(path, &copy))?;
        Ok(Program::private(copy, scratch))
    }

    fn check_built(
        &self,
        program: Program,
        words: Vec<OsString>,
        progress: &dyn Fn(Stage),
    ) -> Result<Checked> {
        let first_runs = self.first_runs(&program)?;
        require_start(&first_runs)?;
        self.search(program, words, &first_runs, progress)
    }

    fn first_runs(&self, program: &Program) -> Result<FirstRuns> {
        FirstRuns::of(&Judge::of(program, &self.options), self.options.timeout)
    }

    fn search(
        &self,
        program: Program,
        words: Vec<OsString>,
        first_runs: &FirstRuns,
        progress: &dyn Fn(Stage),
    ) -> Result<Checked> {
        let options = self.options.clone();
        let findings = search(Judge::of(&program, &options), first_runs, &options, progress)?;
        Ok(Checked { findings, options, words, build: None, lines: Lines::default(), program })
    }
}

/// Fails if a program that someone else built never reached `main`.
fn require_start(FirstRuns { plain, .. }: &FirstRuns) -> Result<()> {
    let stderr = String::from_utf8_lossy(&plain.stderr);
    match stderr.lines().find(|line| CANNOT_START.iter().any(|words| line.contains(words))) {
        Some(line) if plain.stdout.is_empty() => Err(Error::Failed(format!(
            "the program cannot start: \"{}\"; run it without stdbuf or ulimit -v, or check its \
             .c file instead",
            escape(line)
        ))),
        _ => Ok(()),
    }
}

#[cfg(test)]
impl Checked {
    /// For a program that exists only as a function. Its report calls it `./student`.
    pub fn simulated(findings: Findings, options: Options) -> Checked {
        let words = vec![OsString::from("./student")];
        let (lines, program) = Default::default();
        Checked { findings, options, words, build: None, lines, program }
    }
}
