//! Writes the fixed games for the course's own autotest.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::cases::Case;
use super::fixed::FIXED;
use super::trace::{PlacementsEnd, Trace};
use crate::check::{Feature, Stage};
use crate::error::{Error, Result, at};
use crate::moonlander::Event;
use crate::moonlander::event::script;
use crate::sys;

const HEADER: &str =
    "files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n\n";
/// Games with these features are left out. Right programs may differ on them, and the autotest
/// accepts only one output.
const OPEN: [Feature; 2] = [Feature::PortalLimit, Feature::LeakyPortal];
/// Settings for the wins and losses, which apply to every case below them in `tests.txt`. The
/// filter's text stands there too, so that it needs no path. The autotest's diff quotes the wrong
/// lines once a filter has removed some, so both outputs are shown in full instead.
const ENDING_SETTINGS: &str = concat!(
    "\npostprocess_output_command=\"\"\"\n",
    include_str!("drop_last_board.sh"),
    "\"\"\"\nshow_diff=False\nmax_lines_shown=250\n\n"
);

/// Writes the cases, and returns how many there are. A program that is right up to `last` passes
/// them all.
pub fn write_cases(folder: &Path, last: Stage) -> Result<usize> {
    let placements_end =
        if last < Stage::Player { PlacementsEnd::WithInput } else { PlacementsEnd::AtQ };
    let mut files = Vec::new();
    let mut list = HEADER.to_owned();
    let mut endings = String::new();
    for game in FIXED.iter().filter(|game| game.stage <= last && !game.is_repeat) {
        let trial = Case::script(game.stage, &game.input).trial(placements_end, |_| false)?;
        let features = trial.so_far();
        if trial.trace.has_open_step() || OPEN.iter().any(|&open| features.has(open)) {
            continue;
        }
        let label = format!("stage_{}_{}", game.stage.to_string().replace('.', "_"), game.name);
        let entry = format!("{label} stdin=['{label}.in'] expected_stdout=['{label}.out']\n");
        let trace = if features.has(Feature::Win) || features.has(Feature::Lose) {
            endings += &entry;
            mark_last_turn(&trial.trace)?
        } else {
            list += &entry;
            trial.trace
        };
        let end = trace.steps[trace.within(last) - 1].end;
        files.push((folder.join(format!("{label}.in")), trace.input.into_bytes()));
        files.push((folder.join(format!("{label}.out")), trace.output[..end].to_vec()));
    }
    if !endings.is_empty() {
        list += ENDING_SETTINGS;
        list += &endings;
    }
    files.insert(0, (folder.join("tests.txt"), list.into()));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::at(path.display(), "it exists already, so nothing was written"));
    }
    sys::survive_large_files();
    fs::create_dir_all(folder).map_err(at(folder.display()))?;
    write_all_or_none(&files)?;
    Ok(files.len() / 2)
}

/// Puts an unknown command before the turn that wins or loses. Its reply shows which turn the
/// message belongs to. Without it, a program that ends a turn early with a last board would print
/// the very same bytes as a right program that prints no last board.
fn mark_last_turn(trace: &Trace) -> Result<Trace> {
    let mut events = trace.events();
    events.insert(trace.steps.len() - 1, Event::Unknown(b'x'));
    Trace::of("", script(&events), trace.placements_end, trace.reading)
}

/// Half a set would be no use, and would stand in the way of the next try.
fn write_all_or_none(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|(path, contents)| {
        let mut file = File::create_new(path).map_err(at(path.display()))?;
        created.push(path);
        file.write_all(contents).map_err(at(path.display()))
    });
    if written.is_err() {
        for path in created {
            fs::remove_file(path).ok();
        }
    }
    written
}
