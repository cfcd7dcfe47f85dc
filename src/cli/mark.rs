//! The command that checks a whole class.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::check::{EXACT, GAMES, SEED, STAGE, TIMEOUT, UNCONFINED, options, show_progress};
use super::{Args, Flag, MostOperands, Subcommand};
use crate::check::Stage;
use crate::check::decide::search::{DEFAULT_GAMES, Options};
use crate::error::{Result, at};
use crate::mark::class::Class;
use crate::mark::score::{Scheme, report};
use crate::mark::submission;
use crate::mark::table::{Format, Table};
use crate::mark::weights::Weights;
use crate::sys;

pub const MARK: Subcommand = Subcommand {
    words: &["mark"],
    operands: "PATH...",
    most_operands: MostOperands::AnyNumber,
    about: "Check a whole class, and print a table of the results\n\n\
            A PATH is a .c file, a program, or a folder with a file or folder a student.\n\
            The table is CSV. The status is 0 when everyone has a row, whatever it says.\n\
            Each program is kept away from your files, the others' and the network.",
    flags: &[
        STAGE,
        Flag {
            name: "--score",
            value: "",
            about: "Add each stage's score, and a total out of 100",
        },
        Flag {
            name: "--weights",
            value: "LIST",
            about: "Score with these weights, as in 1=35,2=30,4.2=10",
        },
        Flag { name: "--output", value: "FILE", about: "Write the table to this new file" },
        Flag { name: "--reports", value: "DIR", about: "Write each student's report there" },
        GAMES,
        SEED,
        TIMEOUT,
        EXACT,
        UNCONFINED,
        Flag { name: "--json", value: "", about: "Print the whole results instead of the table" },
    ],
    example: "moonlander mark --score --reports feedback --output marks.csv submissions",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    // A student reads the reports on another computer.
    let mut options = Options { our_name: "moonlander".to_owned(), ..options(args)? };
    let reports = path_to_write(args, "--reports", "DIR")?;
    let table_file = path_to_write(args, "--output", "FILE")?;
    options.confines = !args.has("--unconfined");
    // The table has no room for lines of source.
    options.localises = reports.is_some() || args.has("--json");
    let weights = weights(args, options.stage)?;
    if weights.is_some() {
        // With a set number of games, not even a slow program's check is shortened.
        options.games = options.games.or(Some(DEFAULT_GAMES));
    }
    let scheme = weights.map(|weights| Scheme::new(options.clone(), weights)).transpose()?;
    let paths: Vec<_> = args.operands.iter().map(Path::new).collect();
    let submissions = &submission::find(&paths)?;
    if submissions.is_empty() {
        return Err(args.mistake("name a PATH to mark"));
    }
    let format = if args.has("--json") { Format::Json } else { Format::csv(submissions) };
    let table = Table { format, last: options.stage, has_scores: scheme.is_some() };
    let class = Class { submissions, table, table_file, reports, scheme: scheme.as_ref() };
    // This runs with signals caught, so that Ctrl-C still removes the scratch folders.
    let mark = || {
        let summary = class.mark(options, show_progress);
        show_progress("");
        summary
    };
    if let Some(summary) = sys::interruptibly(mark).map_err(at("cannot catch signals"))?? {
        write!(io::stderr(), "{}", summary.text()).ok();
        if let Some(scheme) = &scheme {
            writeln!(io::stderr(), "\n{}", report::provenance(scheme)).ok();
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn path_to_write<'a>(args: &'a Args, flag: &str, what: &str) -> Result<Option<&'a Path>> {
    match args.value(flag) {
        Some(path) if path.is_empty() => {
            Err(args.mistake(&format!("{flag} needs the {what} to write to")))
        }
        path => Ok(path.map(Path::new)),
    }
}

/// `None` if no scores are wanted.
fn weights(args: &Args, last: Stage) -> Result<Option<Weights>> {
    let Some(list) = args.value("--weights") else {
        return Ok(args.has("--score").then(|| Weights::equal(last)));
    };
    match Weights::parse(&list.to_string_lossy(), last) {
        Ok(weights) => Ok(Some(weights)),
        Err(mistake) => Err(args.mistake(&format!("--weights: {mistake}"))),
    }
}
