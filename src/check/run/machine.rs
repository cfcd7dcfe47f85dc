//! Proves the machine before a student is judged on it. A small program that is known to be right
//! is built and run with each build's flags. Whatever happens to it belongs to the machine. Then
//! the check goes on with less and says so, or it stops with the cause and the remedy.

use std::env;
use std::fs::File;
use std::io::Write;
use std::time::Duration;

use super::access::Access;
use super::compiler::{Compiler, Header};
use super::flags::Flags;
use super::program::{Ending, Mode, Program, Run, RunOptions};
use super::scratch::Scratch;
use super::source::Source;
use crate::error::{Error, Result};
use crate::sys::{self, TMPDIR};
use crate::text::{escape, shell_word};

const KNOWN_PROGRAM: &str = r#"#include <stdio.h>
int main(void) {
    int number = 0;
    if (scanf("%d", &number) == 1) {
        printf("%d", 2 * number);
    }
    return 0;
}
"#;
const KNOWN_INPUT: &str = "21\n";
const KNOWN_OUTPUT: &[u8] = b"42";

/// The check cannot go on without the plain build, so that is given a long time to start.
const TIME_FOR_PLAIN: Duration = Duration::from_secs(20);
/// A sanitizer that needs this much longer than the plain build to start has hung.
const TIME_FOR_SANITIZER: Duration = Duration::from_secs(3);
/// Even a busy machine starts a plain program sooner than this.
const SLOW_LAUNCH: Duration = Duration::from_millis(150);

/// More than a plain build of a student's program needs.
const ROOM_TO_BUILD: usize = 1 << 20;

/// A compiler, and the flags that work with it here.
pub struct Machine {
    pub compiler: Compiler,
    /// With the compiler's installation.
    pub access: Access,
    pub plain: Proof,
    pub watched: Option<Proof>,
}

/// Flags with which the known program worked, and what else was seen of it.
pub struct Proof {
    pub flags: Flags,
    /// The known program writes nothing there, so this is the machine's.
    pub stderr: Vec<u8>,
    first_launch: Duration,
    later_launch: Duration,
}

impl Proof {
    fn quickest_launch(&self) -> Duration {
        self.first_launch.min(self.later_launch)
    }
}

/// What happened to the known program instead.
enum Trouble {
    /// Holds the compiler's message.
    NotBuilt(String),
    /// Holds the cause.
    NotRun(String),
    Hung,
}

type Attempt = std::result::Result<Proof, Trouble>;

impl Machine {
    pub fn prove(compiler: Compiler, access: &Access) -> Result<Machine> {
        let access = access.and_reading(&compiler.installation());
        let (plain, watched) = Prover::new(&compiler, &access)?.choose_flags()?;
        Ok(Machine { compiler, access, plain, watched })
    }

    /// For when a student's program could not be built or run. This fails if the machine is the
    /// cause, as it may have changed since it was proved.
    pub fn rule_out(&self) -> Result<()> {
        Prover::new(&self.compiler, &self.access)?.plain(&[self.plain.flags])?;
        prove_room_on_disk()
    }

    pub fn fills_variables(&self) -> bool {
        self.plain.flags.fill.is_some()
    }

    pub fn has_address_sanitizer(&self) -> bool {
        self.watched.as_ref().is_some_and(|watched| watched.flags.has_address_sanitizer())
    }
}

/// Builds the known program with these flags, and gives each launch this long.
type TryFlags<'a> = dyn Fn(Flags, Header, Duration) -> Result<Attempt> + 'a;

/// Finds the flags with which the known program works.
struct Prover<'a> {
    compiler: &'a Compiler,
    try_flags: Box<TryFlags<'a>>,
}

impl Prover<'_> {
    fn new<'a>(compiler: &'a Compiler, access: &Access) -> Result<Prover<'a>> {
        let source = Source::from_text("known.c", KNOWN_PROGRAM, access).map_err(|error| {
            Error::Failed(format!("{error}; set {TMPDIR} to a folder that has room for files"))
        })?;
        let try_flags =
            move |flags, header, limit| build_and_launch(compiler, &source, flags, header, limit);
        Ok(Prover { compiler, try_flags: Box::new(try_flags) })
    }

    /// For the plain build, and for the watched one if any flags work for it.
    fn choose_flags(&self) -> Result<(Proof, Option<Proof>)> {
        let mut plain = self.plain(&Flags::plain())?;
        let limit = TIME_FOR_SANITIZER + 2 * plain.first_launch;
        let mut watched = None;
        for choices in plain.flags.watched() {
            watched = self.first_that_works(&choices, Header::Included, limit)?.ok();
            if watched.is_some() {
                break;
            }
        }
        // dcc runs a program under valgrind unless it is told which sanitizers to use.
        if let Some(watched) = &watched {
            if plain.quickest_launch() > SLOW_LAUNCH.max(4 * watched.quickest_launch()) {
                let sanitized =
                    Flags { sanitizers: watched.flags.sanitizers, ..plain.flags.dynamic() };
                plain = self.plain(&[sanitized, plain.flags])?;
            }
        }
        Ok((plain, watched))
    }

    /// Nothing can be checked without a plain build, so any trouble with it is an error.
    fn plain(&self, choices: &[Flags]) -> Result<Proof> {
        self.first_that_works(choices, Header::Omitted, TIME_FOR_PLAIN)?.or_else(|trouble| {
            prove_room_on_disk()?;
            Err(self.explain(trouble))
        })
    }

    /// Gives up after a hang, as the other choices would probably have to be waited for too.
    fn first_that_works(
        &self,
        choices: &[Flags],
        header: Header,
        limit: Duration,
    ) -> Result<Attempt> {
        let mut attempt = Err(Trouble::NotBuilt(String::new()));
        for &flags in choices {
            attempt = (self.try_flags)(flags, header, limit)?;
            if matches!(attempt, Ok(_) | Err(Trouble::Hung)) {
                break;
            }
        }
        Ok(attempt)
    }

    fn explain(&self, trouble: Trouble) -> Error {
        let compiler = self.compiler.words.iter().map(shell_word).collect::<Vec<_>>().join(" ");
        let cause = match trouble {
            Trouble::NotBuilt(message) => {
                return Error::Failed(format!(
                    "the compiler {compiler} cannot build even a small, right program ({}); \
                     set CC to a working gcc or clang, or {}",
                    first_line(&message).unwrap_or("it gives no reason"),
                    sys::HOW_TO_GET_A_COMPILER
                ));
            }
            Trouble::NotRun(cause) => cause,
            Trouble::Hung => "it hangs".to_owned(),
        };
        Error::Failed(format!(
            "even a small, right program does not run when {compiler} builds it in {} ({cause}); \
             set {TMPDIR} to a folder where programs may run, or CC to another compiler",
            shell_word(env::temp_dir())
        ))
    }
}

fn build_and_launch(
    compiler: &Compiler,
    source: &Source,
    flags: Flags,
    header: Header,
    limit: Duration,
) -> Result<Attempt> {
    // It is named as a student's build is, because the machine's stderr may hold the name.
    let name = if header == Header::Included { "watched" } else { "plain" };
    let path = match compiler.build(source, name, &flags.to_string(), header)? {
        Ok(path) => path,
        Err(message) => return Ok(Err(Trouble::NotBuilt(message))),
    };
    // As a watched build, so that any tags are taken out of its output.
    let program = Program {
        watched: Some(path.clone()),
        ..Program::in_scratch(vec![path.into()], &source.scratch)
    };
    Ok(launch_twice(&program, flags, limit))
}

fn launch_twice(program: &Program, flags: Flags, limit: Duration) -> Attempt {
    let first = launch(program, limit)?;
    let later = launch(program, limit)?;
    Ok(Proof { flags, stderr: later.stderr, first_launch: first.time, later_launch: later.time })
}

fn launch(program: &Program, limit: Duration) -> std::result::Result<Run, Trouble> {
    let options = RunOptions { mode: Mode::Watched, ..RunOptions::within(limit) };
    let run =
        program.run(KNOWN_INPUT, options).map_err(|error| Trouble::NotRun(error.to_string()))?;
    if run.has_hung() {
        return Err(Trouble::Hung);
    }
    if run.ending != Ending::Exited(0) || run.stdout != KNOWN_OUTPUT {
        let stderr = String::from_utf8_lossy(&run.stderr);
        return Err(Trouble::NotRun(escape(first_line(&stderr).unwrap_or("it goes wrong"))));
    }
    Ok(run)
}

fn first_line(text: &str) -> Option<&str> {
    text.lines().map(str::trim).find(|line| !line.is_empty())
}

/// A compiler's message quotes the student's text, so only a file of our own can show a full disk.
fn prove_room_on_disk() -> Result<()> {
    let scratch = Scratch::new(&Access::Unconfined)?;
    let write = |mut file: File| {
        file.write_all(&vec![1; ROOM_TO_BUILD])?;
        // A network disk may refuse the data only now.
        file.sync_all()
    };
    File::create(scratch.path.join("room")).and_then(write).map_err(|error| {
        Error::Failed(format!(
            "the disk that holds {} is full ({error}); free some space, or set {TMPDIR} to a \
             folder on another disk",
            shell_word(env::temp_dir())
        ))
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::check::run::flags::Sanitizers;

    /// The flags of the plain and the watched build, on a machine where `launches` gives the
    /// milliseconds of a program's first launch and of its second.
    fn flags_given(launches: impl Fn(Flags) -> [u64; 2]) -> [Flags; 2] {
        let try_flags = |flags, _, limit| {
            let [first_launch, later_launch] = launches(flags).map(Duration::from_millis);
            if first_launch.max(later_launch) > limit {
                return Ok(Err(Trouble::Hung));
            }
            Ok(Ok(Proof { flags, stderr: Vec::new(), first_launch, later_launch }))
        };
        let compiler = &Compiler { words: vec!["cc".into()] };
        let prover = Prover { compiler, try_flags: Box::new(try_flags) };
        let (plain, watched) = prover.choose_flags().unwrap();
        [plain.flags, watched.unwrap().flags]
    }

    #[test]
    fn a_slow_launch_of_every_program_changes_nothing() {
        let usual = flags_given(|_| [2, 2]);
        assert!(
            usual[0].sanitizers == Sanitizers::None && usual[1].has_address_sanitizer(),
            "{usual:?}"
        );
        for launches in [[4000, 2], [2, 2000], [900, 900]] {
            assert_eq!(flags_given(|_| launches), usual, "{launches:?}");
        }
    }

    #[test]
    fn a_plain_build_that_runs_only_with_sanitizers_gets_them_and_keeps_its_zeros() {
        let try_flags = |flags: Flags, _, _| {
            let (first_launch, later_launch) = Default::default();
            let proof = Proof { flags, stderr: Vec::new(), first_launch, later_launch };
            Ok(flags.has_address_sanitizer().then_some(proof).ok_or(Trouble::NotRun(String::new())))
        };
        let compiler = &Compiler { words: vec!["dcc".into()] };
        let (plain, _) =
            Prover { compiler, try_flags: Box::new(try_flags) }.choose_flags().unwrap();
        assert!(plain.flags.has_address_sanitizer());
        assert_eq!(plain.flags.fill, Some("-ftrivial-auto-var-init=zero"));
    }

    #[test]
    fn a_sanitizer_that_hangs_is_waited_for_once() {
        let waits = Cell::new(0);
        let [_, watched] = flags_given(|flags| {
            if !flags.has_address_sanitizer() {
                return [2, 2];
            }
            waits.set(waits.get() + 1);
            [3500, 3500]
        });
        assert_eq!(watched.sanitizers, Sanitizers::Undefined);
        assert_eq!(waits.get(), 1);
    }

    #[test]
    fn the_plain_build_gets_sanitizers_only_if_it_is_always_far_slower_without_them() {
        for (plain, sanitized, gets_them) in [
            ([800, 800], 20, true),
            ([800, 2], 20, false),
            ([2, 800], 20, false),
            ([140, 140], 2, false),
            ([800, 800], 300, false),
        ] {
            let [flags, _] =
                flags_given(
                    |flags| if flags.has_address_sanitizer() { [sanitized; 2] } else { plain },
                );
            assert_eq!(flags.has_address_sanitizer(), gets_them, "{plain:?} and {sanitized}");
            assert_eq!(flags.fill, Some("-ftrivial-auto-var-init=zero"));
        }
    }
}
