//! Checks one program: compiles it if it is source, then searches for its faults.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::decide::findings::Findings;
use super::decide::first_runs::FirstRuns;
use super::decide::judge::Judge;
use super::decide::search::{Options, search};
use super::localise::{Lines, Span, localise};
use super::run::access::Access;
use super::run::builds::{self, Build};
use super::run::compiler::{self, Compiler};
use super::run::machine::Machine;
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
    /// The command that runs our own game, for the commands in a report.
    pub our_name: String,
    /// `None` if we were given a program that was already built.
    pub build: Option<Build>,
    /// Empty if there is no source, or if they were not looked for.
    pub lines: Lines,
    /// It can be run again, to score it, for as long as this value lives.
    pub program: Program,
    /// The temporary folder of a program that was already built.
    _scratch: Option<Scratch>,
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

/// A source that has been built and has played its first game, or else the compiler's message.
type Started = std::result::Result<(Build, FirstRuns), String>;

pub struct Checker {
    options: Options,
    access: Access,
    /// Proved when it is first needed, and only once for a whole class.
    machine: OnceLock<Result<Machine>>,
    /// Likewise, for the sources that only clang accepts.
    with_clang: OnceLock<Result<Machine>>,
}

impl Checker {
    pub fn new(options: Options) -> Checker {
        let access = if options.confines { Access::Only(Vec::new()) } else { Access::Unconfined };
        Checker { options, access, machine: OnceLock::new(), with_clang: OnceLock::new() }
    }

    /// Fails if this machine cannot build and run a right program.
    pub fn machine(&self) -> Result<&Machine> {
        self.machine
            .get_or_init(|| Machine::prove(Compiler::find()?, &self.access))
            .as_ref()
            .map_err(Error::clone)
    }

    /// `progress` is called as each stage begins.
    pub fn check(&self, subject: &Subject, progress: &dyn Fn(Stage)) -> Result<Outcome> {
        let source = match subject {
            Subject::Source(source) => source,
            Subject::Command(words) => {
                // Most programs can do without a temporary folder.
                let (program, scratch) = match Scratch::new(&self.access) {
                    Ok(scratch) => (Program::in_scratch(words.clone(), &scratch), Some(scratch)),
                    Err(error) if self.options.confines => return Err(error),
                    Err(_) => (Program::plain(words.clone()), None),
                };
                return self.check_built(program, words.clone(), scratch, progress);
            }
            Subject::HandedIn { path, name } => {
                let scratch = Scratch::new(&self.access)?;
                let program = self.private_copy(path, &scratch).map_err(at(name.display()))?;
                // An error names the student's file, and not our copy.
                let copy = program.words[0].to_string_lossy().into_owned();
                let renamed = |error: Error| {
                    Error::Failed(error.to_string().replace(&copy, &path.to_string_lossy()))
                };
                return self
                    .check_built(program, vec![name.into()], Some(scratch), progress)
                    .map_err(renamed);
            }
        };
        let outcome = match self.start_with_any_compiler(source) {
            Ok(Ok((build, first_runs))) => self.check_source(build, &first_runs, progress),
            Ok(Err(complaint)) => Ok(Outcome::DoesNotCompile(complaint)),
            Err(error) => Err(error),
        };
        if let Ok(Outcome::Checked(_)) = outcome {
            return outcome;
        }
        self.machine()?
            .rule_out()
            .map_or_else(|error| Ok(Outcome::MachineFailed(error)), |()| outcome)
    }

    /// gcc refuses some C that the course accepts, such as a `const int` as a `case` label. The
    /// first compiler's message stands if clang finds an error too.
    fn start_with_any_compiler(&self, source: &Source) -> Result<Started> {
        let complaint = match self.start_with_usual_compiler(source)? {
            Err(complaint) if compiler::named_by_user().is_none() => complaint,
            started => return Ok(started),
        };
        let without_clang = |reason: &str| {
            let advice = "The course compiles with clang, which accepts some C that gcc refuses.";
            Ok(Err(format!("{complaint}{advice}\n{reason}\n")))
        };
        let Some(clang) = Compiler::clang() else {
            return without_clang("If you install clang, it will be tried too.");
        };
        if !builds::is_accepted(&Machine::assume(clang.clone(), &self.access), source)? {
            return Ok(Err(complaint));
        }
        match self.with_clang.get_or_init(|| Machine::prove(clang, &self.access)) {
            Ok(machine) => self.start(machine, source),
            Err(error) => without_clang(&format!("It does not work here: {error}.")),
        }
    }

    /// The machine is proved only if something goes wrong, to see whose fault that is.
    fn start_with_usual_compiler(&self, source: &Source) -> Result<Started> {
        if self.machine.get().is_none() {
            let assumed = Machine::assume(Compiler::find()?, &self.access);
            let started = self.start(&assumed, source);
            let went_well = matches!(&started, Ok(Ok((build, first_runs)))
                if build.program.watched.is_some() && first_runs.went_well());
            if went_well || *self.machine()? == assumed {
                return started;
            }
        }
        self.start(self.machine()?, source)
    }

    fn start(&self, machine: &Machine, source: &Source) -> Result<Started> {
        let build = match builds::build(machine, source)? {
            Ok(build) => build,
            Err(complaint) => return Ok(Err(complaint)),
        };
        let first_runs =
            FirstRuns::of(&Judge::of(&build.program, &self.options), self.options.timeout)?;
        Ok(Ok((build, first_runs)))
    }

    fn check_source(
        &self,
        mut build: Build,
        first_runs: &FirstRuns,
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let options = &self.options;
        let program = build.program.clone();
        let mut findings = search(Judge::of(&program, options), first_runs, options, progress)?;
        if program.watched.is_none() || !build.machine.has_address_sanitizer() {
            findings.notes.insert(Note::NoSanitizers);
        }
        if !build.machine.fills_variables() {
            findings.notes.insert(Note::NoFilling);
        }
        let mut lines = Lines::default();
        if options.localises && !findings.reads_nothing {
            if findings.faults.iter().any(|fault| fault.needs_watched_build()) {
                build.look_for_unset_variables()?;
            }
            lines = localise(&build, &findings, options).unwrap_or_default();
        }
        Ok(Outcome::Checked(Box::new(Checked {
            findings,
            last: options.stage,
            our_name: options.our_name.clone(),
            words: build.source.files.iter().map(|file| file.name.clone().into()).collect(),
            build: Some(build),
            lines,
            program,
            _scratch: None,
        })))
    }

    fn private_copy(&self, path: &Path, scratch: &Scratch) -> io::Result<Program> {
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
        let folder = Some(scratch.working_folder());
        Ok(Program { folder, ..Program::in_scratch(vec![copy.into()], scratch) })
    }

    fn check_built(
        &self,
        program: Program,
        words: Vec<OsString>,
        scratch: Option<Scratch>,
        progress: &dyn Fn(Stage),
    ) -> Result<Outcome> {
        let judge = Judge::of(&program, &self.options);
        let first_runs = FirstRuns::of(&judge, self.options.timeout)?;
        require_start(&first_runs)?;
        Ok(Outcome::Checked(Box::new(Checked {
            findings: search(judge, &first_runs, &self.options, progress)?,
            last: self.options.stage,
            our_name: self.options.our_name.clone(),
            words,
            build: None,
            lines: Lines::default(),
            program,
            _scratch: scratch,
        })))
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
    pub fn simulated(findings: Findings, last: Stage) -> Checked {
        let words = vec![OsString::from("./student")];
        let program = Program::plain(words.clone());
        let lines = Lines::default();
        let our_name = "moonlander".to_owned();
        Checked { findings, last, words, our_name, build: None, lines, program, _scratch: None }
    }
}
