//! Writes the named cases for the course's own autotest.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::cases::Case;
use super::named::NAMED;
use super::trace::{Form, Trace};
use crate::check::{Feature, Stage};
use crate::error::{Error, Result, at};
use crate::sys;

const HEADER: &str =
    "files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n\n";
/// Games with these features are left out. Right programs may differ on them, and the autotest
/// accepts only one output.
const OPEN: [Feature; 4] =
    [Feature::Win, Feature::Lose, Feature::PortalLimit, Feature::LeakyPortal];

/// Writes the cases, and returns how many there are. A program that is right up to `last` passes
/// them all.
pub fn write_cases(folder: &Path, last: Stage) -> Result<usize> {
    let form = if last < Stage::Player { Form::EndOfInput } else { Form::Q };
    let mut files = Vec::new();
    let mut list = HEADER.to_owned();
    for game in NAMED.iter().filter(|game| game.stage <= last) {
        let trial = Case::script(game.stage, &game.input()).trial(form, |_| false)?;
        if trial.trace.first_open_step.is_none()
            && !OPEN.iter().any(|&open| trial.so_far().has(open))
        {
            let end = trial.trace.steps[trial.trace.within(last) - 1].end;
            let Trace { input, output, .. } = trial.trace;
            let label = format!("stage_{}_{}", game.stage.to_string().replace('.', "_"), game.name);
            list += &format!("{label} stdin=['{label}.in'] expected_stdout=['{label}.out']\n");
            files.push((folder.join(format!("{label}.in")), input.into_bytes()));
            files.push((folder.join(format!("{label}.out")), output[..end].to_vec()));
        }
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
