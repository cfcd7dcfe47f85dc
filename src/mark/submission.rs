//! Step 3 of finding a class's work: chooses each owner's program. A submission is one row of the
//! table, and it holds every file that belongs to that row.

use std::path::{Path, PathBuf};

use super::listing::{Entry, Kind, has_course_name, is_clutter, shown, within};
use super::owners::{Owner, owners};
use super::problem::Problem;
use super::shared_headers;
use super::sites::Site;
use crate::error::{Result, at};
use crate::guarded_file::is_same_file;

pub struct Submission {
    /// The path, safe to show.
    pub name: String,
    pub path: PathBuf,
    pub student: String,
    pub id: String,
    /// `id`, and any other way to read the site's name.
    pub possible_ids: Vec<String>,
    pub site: Option<Site>,
    pub files: Vec<Entry>,
    pub work: Work,
    pub shared_headers: Vec<PathBuf>,
}

pub enum Work {
    Source {
        main: Entry,
        /// The owner's files that it may need. They may belong to another of the owner's rows.
        others: Vec<Entry>,
    },
    Built,
    Unusable(Problem),
}

impl Work {
    /// Whether there is something to check.
    pub fn is_program(&self) -> bool {
        matches!(self, Work::Source { .. } | Work::Built)
    }
}

/// Sorted by name. `ours` are the files and folders that `mark` uses, which are nobody's work.
pub fn find(paths: &[&Path], ours: &[&Path]) -> Result<Vec<Submission>> {
    let mut named = Vec::new();
    for path in paths {
        path.symlink_metadata().map_err(at(shown(path)))?;
        if !is_clutter(path) {
            named.push(Entry::read(path.components().collect()));
        }
    }
    remove(&mut named, ours);
    let folders = named.iter().filter(|entry| entry.kind == Kind::Folder);
    let folders: Vec<_> = folders.map(|entry| entry.path.clone()).collect();
    let mut submissions: Vec<_> = owners(named).into_iter().flat_map(rows).collect();
    let mut listed = Default::default();
    for submission in &mut submissions {
        submission.shared_headers = shared_headers::around(&submission.path, &folders, &mut listed);
    }
    submissions.sort_by(|one, other| (&one.name, &one.path).cmp(&(&other.name, &other.path)));
    Ok(submissions)
}

fn remove(entries: &mut Vec<Entry>, paths: &[&Path]) {
    // The names are compared first, because that is quicker.
    let is_at = |entry: &Entry, path: &Path| {
        entry.path.file_name() == path.file_name() && is_same_file(&entry.path, path)
    };
    entries.retain(|entry| !paths.iter().any(|path| is_at(entry, path)));
    entries.iter_mut().for_each(|entry| remove(&mut entry.children, paths));
}

/// Each upload that is a program gets a row, because names that look alike may be two students'.
/// The owner's other uploads belong to the first row.
fn rows(Owner { student, possible_ids, site, mut uploads }: Owner) -> Vec<Submission> {
    uploads.sort_by_cached_key(|upload| {
        let ranks =
            files_of(upload).into_iter().map(|file| (file.kind, !has_course_name(&file.name)));
        ranks.min().unwrap_or((Kind::Folder, true))
    });
    let first = uploads.remove(0);
    let is_program = |upload: &Entry| {
        upload.holds(Kind::Main) || (upload.kind == Kind::Built && upload.is_renamed())
    };
    let (programs, rest): (Vec<_>, Vec<_>) = uploads.into_iter().partition(is_program);
    let mut unclaimed: Vec<_> = rest.iter().flat_map(files_of).collect();
    let is_part = |file: &&Entry| file.is_renamed() || file.kind == Kind::Header;
    let parts: Vec<_> = unclaimed.iter().filter(is_part).cloned().collect();
    let row = |upload: Entry| {
        let files = [files_of(&upload), std::mem::take(&mut unclaimed)].concat();
        let work =
            choose(&upload, &parts).unwrap_or_else(|| Work::Unusable(Problem::no_c_file(&files)));
        Submission {
            name: shown(&upload.path),
            path: upload.path,
            student: student.clone(),
            id: possible_ids[0].clone(),
            possible_ids: possible_ids.clone(),
            site,
            files,
            work,
            shared_headers: Vec::new(),
        }
    };
    [first].into_iter().chain(programs).map(row).collect()
}

fn files_of(upload: &Entry) -> Vec<Entry> {
    let mut files: Vec<_> = upload.files().into_iter().cloned().collect();
    // We read a source with the tutor's rights, so a student's link must not lead us elsewhere.
    for file in files.iter_mut().filter(|file| leads_out_of(upload, file)) {
        file.kind = Kind::Link;
    }
    files
}

fn leads_out_of(upload: &Entry, file: &Entry) -> bool {
    let is_inside =
        || Some(file.path.canonicalize().ok()?.starts_with(upload.path.canonicalize().ok()?));
    file.path.is_symlink() && is_inside() != Some(true)
}

/// The one place where a `main` is chosen. `parts` are the owner's other files, which it may need.
/// `None` if the upload has no C file.
fn choose(upload: &Entry, parts: &[Entry]) -> Option<Work> {
    let own = files_of(upload);
    let of_kind = |kind| Vec::from_iter(own.iter().filter(|file| file.kind == kind));
    let mut mains = of_kind(Kind::Main);
    if mains.is_empty() {
        mains = of_kind(Kind::Helper); // so that the compiler explains what is missing
    }
    // Prefer the topmost `cs_moonlander.c`, for example to a copy in `backup/`.
    let depth = |file: &&Entry| file.name.components().count();
    let with_course_name = mains.iter().copied().filter(|file| has_course_name(&file.name));
    if let Some(least) = with_course_name.map(|file| depth(&file)).min() {
        mains.retain(|file| has_course_name(&file.name) && depth(file) == least);
    }
    Some(match mains[..] {
        [] if upload.kind == Kind::Built => Work::Built,
        [] if upload.kind == Kind::UnreadableFolder => {
            Work::Unusable(Problem::new("cannot read the folder", ""))
        }
        [] => return None,
        [main] => {
            let others = own.iter().chain(parts).filter(|file| file.path != main.path);
            Work::Source { main: main.clone(), others: others.cloned().collect() }
        }
        _ => {
            let names = mains.iter().map(|file| shown(within(&upload.path, &file.name)));
            Work::Unusable(Problem::new("ambiguous", &Vec::from_iter(names).join(" or ")))
        }
    })
}
