//! Builds a copy of a program with a probe before each statement, and plays games on it. The
//! probes, in `probes.c`, log which statements ran, and what each of them read and printed.

use std::fs;
use std::ops::Range;
use std::time::Duration;

use super::outline::Outline;
use crate::check::decide::judge::Judge;
use crate::check::run::builds::Build;
use crate::check::run::source::SourceFile;
use crate::check::{Ending, Mode, Program, Run, Trial};

const DECLARATIONS: &str =
    "int moonlander_probe(int), moonlander_enter(void); void moonlander_leave(int *);";

pub struct Probed {
    pub program: Program,
    pub outline: Outline,
}

/// What happened inside one run.
pub struct Log {
    pub run: Run,
    pub reached: Vec<Reached>,
    pub transfers: Vec<Transfer>,
    pub stop: Option<Stop>,
}

pub struct Reached {
    pub probe: usize,
    /// How much input had been read by then.
    pub input: usize,
}

/// What a statement read and printed.
pub struct Transfer {
    /// By its place in the outline.
    pub statement: usize,
    /// Finding the end of the input counts as taking one more byte.
    pub input: Range<usize>,
    pub output: Range<usize>,
}

/// The statement at which a run was cut short.
#[derive(Clone, Copy)]
pub enum Stop {
    Crash(usize),
    EndlessLoop(usize),
}

impl Log {
    /// The transfers that were calls to read, even those that took nothing.
    pub fn reads(&self, outline: &Outline) -> Vec<&Transfer> {
        let is_read = |transfer: &&Transfer| {
            !transfer.input.is_empty() || outline.statements[transfer.statement].reads()
        };
        self.transfers.iter().filter(is_read).collect()
    }
}

impl Probed {
    pub fn build(build: &Build) -> Option<Probed> {
        let mut outline = Outline::default();
        let mut source = build.source.clone();
        for (number, file) in source.files.iter_mut().enumerate() {
            file.text = outline.add(number, &file.text);
        }
        let reads = outline.probes.iter().map(|&statement| outline.statements[statement].reads());
        let reads: String = reads.map(|reads| if reads { "1," } else { "0," }).collect();
        let probes = format!(
            "static const char reads[] = {{{reads}}};\n#define PROBES (int)sizeof reads\n{}",
            include_str!("probes.c")
        );
        source.files.push(SourceFile::of_text("probes.c", &probes));
        let copy = build.machine.compiler.copy(&source).ok()?;
        let flags = format!("{} {} -w", build.dialect, build.machine.plain_flags(false));
        let built = build.machine.compiler.build(&copy, "probed", &flags, Some(DECLARATIONS));
        Some(Probed { program: built.ok()?.program, outline })
    }

    /// The `judge` must be that of this program.
    pub fn play(&self, judge: &Judge, trial: &Trial, limit: Duration) -> Option<Log> {
        let folder = self.program.folder.as_ref()?;
        fs::write(folder.join("moonlander.in"), &trial.trace.input).ok()?;
        let mut run = judge.run(trial, limit, Mode::Piped).ok()?;
        // The probes stop every loop that they can see, so these files are small if the run ended.
        if !run.has_ended() {
            return None;
        }
        run.stdout = fs::read(folder.join("moonlander.out")).ok()?;
        let mut log = Log { run, reached: Vec::new(), transfers: Vec::new(), stop: None };
        let mut input = 0..0;
        let mut output = 0..0;
        for line in fs::read_to_string(folder.join("moonlander.log")).ok()?.lines() {
            let (kind, numbers) = line.split_once(' ')?;
            let mut numbers = numbers.split(' ').map(|number| number.parse::<usize>().ok());
            // Code with no probes has the number -1.
            let probe = numbers.next()?.filter(|&probe| probe < self.outline.probes.len());
            let statement = probe.map(|probe| self.outline.probes[probe]);
            match kind {
                "reach" => log.reached.push(Reached { probe: probe?, input: input.end }),
                "move" => {
                    input = input.end..numbers.next()??;
                    output = output.end..numbers.next()??;
                    if let Some(statement) = statement {
                        let (input, output) = (input.clone(), output.clone());
                        log.transfers.push(Transfer { statement, input, output });
                    }
                }
                _ => {
                    let is_loop = numbers.next()? == Some(1);
                    log.stop = statement.map(if is_loop { Stop::EndlessLoop } else { Stop::Crash });
                    log.run.ending = Ending::Crashed(0);
                }
            }
        }
        Some(log)
    }
}
