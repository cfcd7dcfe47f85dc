//! Writes the named cases for the course's own autotest.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::named::{self, NAMED};
use super::rules::{self, Rule};
use super::stage::Stage;
use super::trace::{Step, Trace};
use crate::error::{Error, Result, at};
use crate::moonlander::game::{BASE_RATE, Supplies};

const HEADER: &str =
    "files=cs_moonlander.c\nprogram=cs_moonlander\ncommand=['./cs_moonlander']\n\n";

/// Gives the number of cases.
pub fn write_cases(folder: &Path, last: Stage) -> Result<usize> {
    let mut files = Vec::new();
    let mut list = HEADER.to_owned();
    for &(stage, name, lines) in NAMED {
        let trace = Trace::of(name, named::input(lines))?;
        if stage <= last && !trace.steps.iter().any(depends_on_open_rule) {
            let label = format!("stage_{}_{name}", stage.to_string().replace('.', "_"));
            list += &format!("{label} stdin=['{label}.in'] expected_stdout=['{label}.out']\n");
            files.push((folder.join(format!("{label}.in")), trace.input.into()));
            files.push((folder.join(format!("{label}.out")), trace.output));
        }
    }
    files.insert(0, (folder.join("tests.txt"), list.into()));
    for (path, _) in &files {
        if path.symlink_metadata().is_ok() {
            return Err(Error::at(path.display(), "it exists already, so nothing was written"));
        }
    }
    fs::create_dir_all(folder).map_err(at(folder.display()))?;
    for (path, contents) in &files {
        let mut file = File::create_new(path).map_err(at(path.display()))?;
        file.write_all(contents).map_err(at(path.display()))?;
    }
    Ok(files.len() / 2)
}

/// A plain comparison cannot allow for those.
fn depends_on_open_rule(step: &Step) -> bool {
    let rules = rules::at_work(step.event);
    step.adrift.is_some()
        || step.oxygen_in_doubt
        || matches!(step.state, Some(state) if is_delicate(state.supplies))
        || rules.contains(&Rule::PortalLimit)
        || rules.contains(&Rule::LostInChain)
}

/// Below zero, which is open, or so near it after a quake that compilers disagree.
fn is_delicate(supplies: Supplies) -> bool {
    supplies.oxygen < if supplies.rate == BASE_RATE { 0.0 } else { 0.001 }
}
