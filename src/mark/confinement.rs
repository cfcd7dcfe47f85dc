//! Proves, before anyone is marked, that this computer can confine a submission. So a system that
//! we have never tried can neither pass for safe nor cost a student marks.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path};
use std::time::Duration;

use super::listing::shown;
use super::submission::Submission;
use crate::check::Checker;
use crate::check::run::access::Access;
use crate::check::run::compiler::Compiler;
use crate::check::run::machine::Machine;
use crate::check::run::program::{Ending, Program, RunOptions};
use crate::check::run::scratch::Scratch;
use crate::error::{Error, Result, at};

const TIME_FOR_SHELL: Duration = Duration::from_secs(20);

/// A confined shell must be able to write in its own folder, and nowhere else, and must not be
/// able to read the class.
pub fn prove_limits(submissions: &[Submission]) -> Result<()> {
    let outside = Scratch::new(&Access::Unconfined)?;
    let outside_file = outside.path.join("kept.txt");
    fs::write(&outside_file, "").map_err(at(outside_file.display()))?;
    let installation = Compiler::find().map(|compiler| compiler.installation()).unwrap_or_default();
    let own = Scratch::new(&Access::Only(installation)).map_err(refusal)?;
    let succeeds = |script: &str, file: &Path| {
        let file = path::absolute(file).map_err(at(shown(file)))?;
        let words = ["/bin/sh".into(), "-c".into(), script.into(), OsString::from(file)];
        let shell = Program::in_scratch(words.into(), &own);
        let run = shell.run("", RunOptions::within(TIME_FOR_SHELL)).map_err(refusal)?;
        Ok(run.ending == Ending::Exited(0))
    };
    if !succeeds(r#"echo > "$0" && true < "$0""#, &own.path.join("own.txt"))? {
        return Err(refusal("a confined program cannot use even its own folder"));
    }
    if succeeds(r#"echo > "$0""#, &outside_file)? {
        return Err(refusal("a confined program could still write outside its folder"));
    }
    // They are sorted, so the first and the last are the furthest apart.
    let ends = submissions.first().into_iter().chain(submissions.last());
    for path in ends.filter_map(|submission| Some(&submission.files.first()?.path)) {
        if path.is_file() && succeeds(r#"true < "$0""#, path)? {
            return Err(refusal(format!("a confined program could still read {}", shown(path))));
        }
    }
    Ok(())
}

/// The small right program must build and run as well confined as it does unconfined.
pub fn prove_compiler(checker: &Checker) -> Result<()> {
    let abilities =
        |machine: &Machine| (machine.fills_variables(), machine.has_address_sanitizer());
    let confined = checker.machine().map(abilities);
    if confined == Ok((true, true)) {
        return Ok(());
    }
    let unconfined = abilities(&Machine::prove(Compiler::find()?, &Access::Unconfined)?);
    match confined {
        Ok(confined) if confined == unconfined => Ok(()),
        Ok(_) => Err(refusal("the compiler's sanitizers work only when they are not confined")),
        Err(error) => Err(refusal(format!("when it is confined, {error}"))),
    }
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!(
        "cannot keep the submissions away from your files ({cause}); mark in a container or in \
         WSL, or add --unconfined if you trust every program"
    ))
}
