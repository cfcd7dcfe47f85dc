//! The command under "To see it yourself".

use std::ffi::OsString;
use std::path::Path;

use super::explain::loads_impossible_value;
use crate::check::decide::compare::lines;
use crate::check::decide::findings::Fault;
use crate::check::run::limits::{MOST_MEMORY_BYTES, STACK_BYTES};
use crate::check::run::machine::FILL_WITH_PATTERN;
use crate::check::run::program::ADDRESS_SANITIZER_OPTIONS;
use crate::check::{Checked, Ending, Note, Run, Trial};
use crate::sys::SHELL_IS_POWERSHELL;
use crate::text::shell;

/// More output than this, beyond the right output, would flood a terminal.
const SPARE_BYTES: usize = 4000;

/// A shell command that shows the fault.
pub fn command(fault: &Fault, checked: &Checked) -> String {
    let Some(build) = &checked.build else {
        return run_on_input(&shell::command(&checked.words), fault, checked, true);
    };
    let has_memory_error = fault.failure.run.memory_error.is_some();
    let mut compile = build.machine.compiler.words.clone();
    compile.extend(build.dialect.split_whitespace().map(OsString::from));
    // The address sanitizer also puts a pattern in the memory that `malloc` gives.
    let needs_both =
        fault.needs_watched_build() && !checked.findings.notes.contains(&Note::NoSanitizers);
    if needs_both || has_memory_error {
        let sanitizers = if needs_both { "address,undefined" } else { "undefined" };
        compile.extend(["-g".into(), format!("-fsanitize={sanitizers}").into()]);
        // Going on after an error might print without end.
        compile.push("-fno-sanitize-recover=all".into());
    }
    // Otherwise an unset variable may happen to hold a harmless value.
    let can_fill = !checked.findings.notes.contains(&Note::NoFilling);
    if can_fill && (fault.unstable || loads_impossible_value(&fault.failure)) {
        compile.push(FILL_WITH_PATTERN.into());
    }
    let program = Path::new(".").join(Path::new(&checked.words[0]).file_stem().unwrap_or_default());
    compile.extend(checked.words.iter().cloned());
    compile.extend(["-o".into(), program.clone().into(), "-lm".into()]);
    let compile = shell::command(&compile);
    let mut run = shell::command(&[program]);
    if needs_both && !SHELL_IS_POWERSHELL {
        run = format!("ASAN_OPTIONS={ADDRESS_SANITIZER_OPTIONS} {run}");
    }
    shell::and_then(&compile, &run_on_input(&run, fault, checked, needs_both || has_memory_error))
}

/// Runs the program as we did: with a file as its stdin, and within the same limits. If it ends
/// normally, its output is compared with ours. Otherwise the way that it ends is what there is to see.
fn run_on_input(
    program: &str,
    fault: &Fault,
    checked: &Checked,
    may_have_sanitizers: bool,
) -> String {
    let trial = &fault.failure.trial;
    let trace = &trial.trace;
    let with_input = |command: &str| match &fault.file {
        Some(file) => shell::with_stdin_file(command, file),
        None => shell::with_saved_input(command, &trace.input),
    };
    let saving = if fault.file.is_none() { shell::save_input(&trace.input) } else { String::new() };
    let run = with_input(program);
    let Run { stdout, stderr, ending, time, .. } = &fault.failure.run;
    // We stop a program early only once it has been seen not to end.
    let may_not_end =
        matches!(ending, Ending::TimedOut(_) | Ending::OutOfMemory | Ending::StoppedEarly);
    let most_bytes = trace.output.len() + SPARE_BYTES;
    let run = if stdout.len() + stderr.len() > most_bytes || *ending == Ending::StoppedEarly {
        shell::cut_short(&run, most_bytes)
    } else if fault.failure.run.has_exited() {
        let [right, theirs] =
            [with_input(&checked.options.our_name), run].map(|run| judged_part(run, trial));
        shell::diff(&right, &theirs)
    } else {
        run
    };
    let mut limits = vec![('s', u64::from(STACK_BYTES / 1024))];
    // A loop that does not end may take more memory for as long as it runs.
    if may_not_end {
        limits.push(('t', time.as_secs() + 1));
    }
    // A sanitizer cannot start under a limit on addresses.
    if *ending == Ending::OutOfMemory && !may_have_sanitizers {
        limits.push(('v', MOST_MEMORY_BYTES / 1024));
    }
    shell::with_limits(&(saving + &run), &limits)
}

/// Leaves out the output of later stages, where a difference would be no fault.
fn judged_part(command: String, trial: &Trial) -> String {
    if trial.is_whole() {
        return command;
    }
    let judged = &trial.trace.output[..trial.trace.steps[trial.judged - 1].end];
    shell::first_lines(&command, lines(judged).count())
}
