//! The command that checks a whole class.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use super::check::{EXACT, GAMES, SEED, STAGE, TIMEOUT, UNCONFINED, options, show_progress};
use super::{Args, Flag, Operands, Subcommand};
use crate::check::Stage;
use crate::check::decide::search::{DEFAULT_GAMES, Options};
use crate::error::{Error, Result, at};
use crate::guarded_file::is_same_file;
use crate::mark::class::Class;
use crate::mark::gradebook::Gradebook;
use crate::mark::score::{Scheme, games, report};
use crate::mark::submission::{self, Submission};
use crate::mark::table::{Table, has_ascii_names};
use crate::mark::weights::{self, Weights};
use crate::mark::writer::Writer;
use crate::mark::{output, reports};
use crate::text::escape;
use crate::{console, sys};

pub const MARK: Subcommand = Subcommand {
    words: &["mark"],
    operands: Operands::AnyNumber("PATH..."),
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
        Flag {
            name: "--gradebook",
            value: "FILE",
            about: "Print this CSV file with the marks filled in",
        },
        Flag { name: "--column", value: "NAME", about: "The gradebook's column for the marks" },
        Flag {
            name: "--out-of",
            value: "N",
            about: "The maximum mark, if the gradebook gives none",
        },
        Flag {
            name: "--output",
            value: "FILE",
            about: "Write the table or gradebook to this file",
        },
        Flag {
            name: "--reports",
            value: "DIR",
            about: "Keep each report there, and reuse it next time",
        },
        GAMES,
        SEED,
        TIMEOUT,
        EXACT,
        UNCONFINED,
        Flag { name: "--json", value: "", about: "Print the whole results instead of the table" },
    ],
    example: "moonlander mark --gradebook site.csv --output filled.csv --reports back class",
    run,
};

fn run(args: &Args) -> Result<ExitCode> {
    // A student reads the reports on another computer.
    let mut options = Options { our_name: "moonlander".to_owned(), ..options(args)? };
    let folder = path(args, "--reports", "the DIR to write to")?;
    let file = path(args, "--output", "the FILE to write to")?;
    let site_file = path(args, "--gradebook", "the FILE to read")?;
    options.confines = !args.has("--unconfined");
    // The table has no room for lines of source.
    options.localises = folder.is_some() || args.has("--json");
    let weights = weights(args, options.stage)?;
    if weights.is_some() {
        // With a set number of games, not even a slow program's check is shortened.
        options.games = options.games.or(Some(DEFAULT_GAMES));
    }
    let (last, seed) = (options.stage, options.seed);
    let scheme = weights.map(|weights| Ok(Scheme { weights, games: games::up_to(last, seed)? }));
    let scheme = scheme.transpose()?;
    let paths: Vec<_> = args.operands.iter().map(Path::new).collect();
    let ours = Vec::from_iter([folder, file, site_file].into_iter().flatten());
    let submissions = &submission::find(&paths, &ours)?;
    if submissions.is_empty() {
        return Err(args.mistake("name a PATH to mark"));
    }
    let gradebook = gradebook(args, site_file, file, submissions)?;
    let is_ascii = submissions.iter().all(has_ascii_names);
    let table =
        &Table { is_json: args.has("--json"), is_ascii, last, has_scores: scheme.is_some() };
    let class = Class { submissions, options, table, scheme: scheme.as_ref(), show_progress };
    // This runs with signals caught, so that Ctrl-C still removes the scratch folders.
    let mark = || {
        let reports = class.prepare(file, folder)?;
        let summary = class.mark(&reports, gradebook.is_none().then(|| Writer::new(table, file)));
        show_progress("");
        summary
    };
    let Some(summary) = sys::interruptibly(mark).map_err(at("cannot catch signals"))?? else {
        return Ok(ExitCode::SUCCESS);
    };
    let mut account = summary.text(last);
    account.extend(folder.map(|folder| reports::leftovers(folder, submissions)));
    account.extend(scheme.map(|_| format!("\n{}\n", report::provenance(seed))));
    if let Some((filled, about)) = gradebook.map(|gradebook| gradebook.fill(&summary.totals)) {
        file.map_or_else(|| print(&filled), |file| output::write(file, &filled))?;
        account += &about;
    }
    write!(io::stderr(), "{account}").ok();
    Ok(ExitCode::SUCCESS)
}

fn path<'a>(args: &'a Args, flag: &str, what: &str) -> Result<Option<&'a Path>> {
    match args.value(flag) {
        Some(path) if path.is_empty() => Err(args.mistake(&format!("{flag} needs {what}"))),
        path => Ok(path.map(Path::new)),
    }
}

fn gradebook<'a>(
    args: &Args,
    path: Option<&Path>,
    output: Option<&Path>,
    submissions: &'a [Submission],
) -> Result<Option<Gradebook<'a>>> {
    let column = args.value("--column").map(|name| name.to_string_lossy());
    let out_of = args.number("--out-of", 0.01..=1e6)?;
    match path {
        None if column.is_none() && out_of.is_none() => Ok(None),
        None => Err(args.mistake("--column and --out-of need --gradebook")),
        Some(_) if args.has("--json") => Err(args.mistake("choose --gradebook or --json")),
        Some(path) if output.is_some_and(|output| is_same_file(path, output)) => {
            Err(args.mistake("the gradebook is never changed, so give --output another file"))
        }
        Some(path) => Gradebook::read(path, column.as_deref(), out_of, submissions).map(Some),
    }
}

/// A file or a pipe gets the bytes as they are.
fn print(gradebook: &[u8]) -> Result<()> {
    if io::stdout().is_terminal() {
        let lines = gradebook.split(|&byte| byte == b'\n').map(escape);
        return console::print(&Vec::from_iter(lines).join("\n"));
    }
    io::stdout().write_all(gradebook).and_then(|()| io::stdout().flush()).map_err(Error::writing)
}

/// `None` if no scores are wanted.
fn weights(args: &Args, last: Stage) -> Result<Option<Weights>> {
    let Some(list) = args.value("--weights") else {
        return Ok((args.has("--score") || args.has("--gradebook")).then(|| weights::equal(last)));
    };
    let weights = weights::parse(&list.to_string_lossy(), last);
    weights.map(Some).map_err(|mistake| args.mistake(&format!("--weights: {mistake}")))
}
