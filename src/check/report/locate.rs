//! Names the line of source behind a fault, if one was seen.

use crate::check::decide::compare::shared_bytes;
use crate::check::decide::findings::Fault;
use crate::check::run::marks::{Kind, Place};
use crate::check::{Checked, Ending};
use crate::text::escape;

pub struct Location {
    pub place: Place,
    /// Its text, if we have the source.
    pub text: Option<String>,
    pub sentence: String,
}

pub fn locate(fault: &Fault, checked: &Checked) -> Option<Location> {
    let (failure, run) = (&fault.failure, &fault.failure.run);
    let (expected, actual) = failure.pieces();
    let is_stray = actual.starts_with(expected) || fault.is_stray_text();
    let byte = failure.difference.as_ref().filter(|_| !actual.is_empty()).map(|difference| {
        difference.actual
            + if is_stray { 0 } else { shared_bytes(expected, actual).min(actual.len() - 1) }
    });
    let printer = byte.and_then(|byte| run.marks.printer_of(byte));
    let caller = byte.and_then(|byte| {
        run.marks.0.iter().find(|it| it.kind == Kind::Caller && it.at + actual.len() > byte)
    });
    let last_call = run.marks.0.last().filter(|it| it.kind != Kind::End).map(|it| &it.place);
    let lately = run.stdout.len() / 2;
    let candidates = match run.ending {
        Ending::MemoryError { .. } if failure.is_cut_off() => {
            let error = run.memory_error.as_ref()?;
            vec![
                (error.place.as_ref(), error.deed.as_str()),
                (last_call, "was running when it stopped"),
            ]
        }
        Ending::TimedOut(_) | Ending::EndlessStderr if failure.is_cut_off() => {
            vec![(run.marks.last(Kind::Loop, run.stdout.len()), IN_LOOP)]
        }
        Ending::EndlessStdout if failure.trial.is_whole() => {
            vec![
                (run.marks.last(Kind::Read, lately), IN_LOOP),
                (run.marks.last(Kind::Print, lately), IN_LOOP),
            ]
        }
        Ending::Crashed(_) if failure.is_cut_off() => {
            vec![(last_call, "was running when it crashed")]
        }
        _ if failure.boards().is_some() => {
            vec![
                (caller.map(|it| &it.place), "is the call that printed that board"),
                (printer, "printed that part of the board"),
            ]
        }
        _ => vec![(printer, "printed that text")],
    };
    candidates.into_iter().find_map(|(place, deed)| {
        let (place, text) = match &checked.build {
            Some(build) => build.source.line(place?).map(|(place, text)| (place, Some(text)))?,
            None => (place?.clone(), None),
        };
        let sentence =
            format!("In {}, line {} {}.", escape(&*place.file), place.line, escape(deed));
        Some(Location { place, text, sentence })
    })
}

const IN_LOOP: &str = "is inside the loop that does not end";
