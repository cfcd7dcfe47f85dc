//! How submissions are run, under `mark` and in an appeal alike. Before anyone is marked, this
//! proves that the computer can confine them. So a system that we have never tried can neither pass
//! for safe nor cost a student marks.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path};
use std::sync::Arc;

use super::listing::shown;
use super::score::require_full_compiler;
use crate::check::Checker;
use crate::check::decide::search::Options;
use crate::check::run::compiler::Compiler;
use crate::check::run::limits::AUTOTEST_TIME;
use crate::check::run::machine::Machine;
use crate::check::run::program::{Ending, Program, RunOptions};
use crate::check::run::scratch::Scratch;
use crate::error::{Error, Result, at};
use crate::sys;

/// The largest file that a student's program may write. The limit applies to the compiler too, so
/// it leaves room for a program with the sanitizers linked in.
pub const MOST_FILE_BYTES: u32 = 64 << 20;

/// What is to be marked.
pub struct Needs<'a> {
    /// Some of the students' files, which no program may be able to read.
    pub private_files: &'a [&'a Path],
    pub compiles: bool,
    pub scores: bool,
}

/// Calls `work` with a checker that is fit for marking. It fails at once if this machine cannot
/// give one, as that would otherwise show as a problem in every student's row.
pub fn with_checker<T>(
    options: Options,
    needs: Needs,
    work: impl FnOnce(&Checker) -> Result<T>,
) -> Result<T> {
    let confines = options.confines;
    let checker = Checker::new(options);
    let outside = Scratch::new(None)?;
    if confines {
        prove_limits(&outside, needs.private_files)?;
    }
    if needs.compiles && confines {
        prove_compiler(&checker)?;
    }
    if needs.compiles && needs.scores {
        require_full_compiler(checker.machine()?)?;
    } else if needs.compiles {
        checker.machine()?;
    }
    sys::with_small_files(MOST_FILE_BYTES, || work(&checker))
        .map_err(at("cannot limit the size of files"))?
}

/// A confined shell must be able to write in its own folder, and nowhere else, and must not be
/// able to read the class.
fn prove_limits(outside: &Scratch, private_files: &[&Path]) -> Result<()> {
    let outside_file = outside.path.join("kept.txt");
    fs::write(&outside_file, "").map_err(at(outside_file.display()))?;
    let installation = Compiler::find(true).map(|compiler| compiler.installation());
    let own = Arc::new(Scratch::new(Some(installation.unwrap_or_default())).map_err(refusal)?);
    let succeeds = |script: &str, file: &Path| {
        let file = path::absolute(file).map_err(at(shown(file)))?;
        let words = ["/bin/sh".into(), "-c".into(), script.into(), OsString::from(file)];
        let shell = Program::in_scratch(words.into(), &own);
        let run = shell.run("", RunOptions::within(AUTOTEST_TIME)).map_err(refusal)?;
        Ok(run.ending == Ending::Exited(0))
    };
    if !succeeds(r#"echo > "$0" && true < "$0""#, &own.path.join("own.txt"))? {
        return Err(refusal("a confined program cannot use even its own folder"));
    }
    if succeeds(r#"echo > "$0""#, &outside_file)? {
        return Err(refusal("a confined program could still write outside its folder"));
    }
    for path in private_files.iter().filter(|path| path.is_file()) {
        if succeeds(r#"true < "$0""#, path)? {
            return Err(Error::Failed(format!(
                "a confined program could still read {}; move the work out of the system's and \
                 the compiler's folders",
                shown(path)
            )));
        }
    }
    Ok(())
}

/// The small right program must build and run as well confined as it does unconfined.
fn prove_compiler(checker: &Checker) -> Result<()> {
    let abilities =
        |machine: &Machine| (machine.fills_variables(), machine.has_address_sanitizer());
    let confined = checker.machine().map(abilities);
    if confined == Ok((true, true)) {
        return Ok(());
    }
    let unconfined = abilities(&Machine::prove(Compiler::find(false)?)?);
    match confined {
        Ok(confined) if confined == unconfined => Ok(()),
        Ok(_) => Err(refusal("the compiler's sanitizers work only when they are not confined")),
        Err(error) => Err(refusal(format!("when it is confined, {error}"))),
    }
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!(
        "cannot keep the submissions away from your files ({cause}); add --unconfined if the \
         program is your own, and for other people's, add it inside a container"
    ))
}
