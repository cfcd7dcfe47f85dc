//! Step 2 of finding a class's work: gives each file and each student's folder one owner.
//!
//! Where a folder could be one student's or several students', it is read as several: an extra row
//! is easier to notice than a missing one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::listing::{Entry, Kind, has_course_name};
use super::sites::{self, Sender, Site, SiteName};
use crate::text::escape;

pub struct Owner {
    pub student: String,
    /// What their id may be, likeliest first. Never empty.
    pub possible_ids: Vec<String>,
    pub site: Option<Site>,
    /// The files and folders that were handed in. Never empty.
    pub uploads: Vec<Entry>,
}

/// Entries with the same key have the same owner.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// `ann.c`, `ann.h` and the built `ann` are one student's, and their key is `ann.c`.
    Path(PathBuf),
    /// A sender, and the folder that holds their uploads.
    Site(Sender, PathBuf),
}

/// `named` are the paths that the tutor gave.
pub fn owners(named: Vec<Entry>) -> Vec<Owner> {
    // If most are like a student's folder, they are the folders in a class, as from `class/*`.
    let is_student = |entry: &Entry| has_one_program(entry) || has_attempts(entry);
    let students = named.iter().filter(|entry| is_student(entry)).count();
    let is_class = students > 1
        && 2 * students > named.iter().filter(|entry| entry.kind == Kind::Folder).count();
    let open =
        |entry: Entry| if is_class && is_student(&entry) { vec![entry] } else { open_named(entry) };
    let entries = named.into_iter().flat_map(open).map(|entry| (entry.path.clone(), entry));
    let entries: BTreeMap<_, _> = entries.collect();
    let files = entries.values().flat_map(Entry::files);
    let included: BTreeSet<_> =
        files.flat_map(|file| &file.includes).filter_map(|path| path.file_name()).collect();
    let c_files = entries.values().filter(|entry| entry.is_c_file());
    let c_files: BTreeMap<_, _> =
        c_files.map(|file| (file.path.with_extension(""), &file.path)).collect();

    let mut groups = BTreeMap::<Key, Vec<Entry>>::new();
    for entry in entries.values() {
        let mut upload = entry.clone();
        let source = c_files.get(&entry.path.with_extension(""));
        let is_included = entry.path.file_name().is_some_and(|name| included.contains(name));
        let key = match (site_name(entry), entry.kind, source) {
            (Some(SiteName { sender, name }), ..) => {
                upload.name = name.unwrap_or(upload.name);
                Key::Site(sender, entry.path.with_file_name(""))
            }
            (None, Kind::Header | Kind::Built, Some(&source)) => Key::Path(source.clone()),
            (None, Kind::Header, None) if is_included => continue, // the class shares it
            (None, ..) => Key::Path(entry.path.clone()),
        };
        let has_several = has_attempts(entry) && entry.folders().count() > 1;
        let uploads = if has_several { without_links(upload).children } else { vec![upload] };
        groups.entry(key).or_default().extend(uploads);
    }
    name_owners(groups)
}

fn name_owners(groups: BTreeMap<Key, Vec<Entry>>) -> Vec<Owner> {
    let mut titled_ids = BTreeMap::<PathBuf, Vec<String>>::new();
    for key in groups.keys() {
        if let Key::Site(Sender { site: Site::Blackboard, id, .. }, folder) = key {
            titled_ids.entry(folder.clone()).or_default().push(id.clone());
        }
    }
    let mut owners = Vec::new();
    for (key, mut uploads) in groups {
        let (student, ids, site) = match key {
            Key::Path(path) => (String::new(), vec![own_name(&path)], None),
            Key::Site(Sender { site: site @ Site::Blackboard, student, id, .. }, folder) => {
                if uploads.iter().any(Entry::is_renamed) {
                    uploads.retain(Entry::is_renamed); // drop the receipt
                }
                (student, sites::usernames(&id, &titled_ids[&folder]), Some(site))
            }
            Key::Site(Sender { site, student, id, .. }, _) => (student, vec![id], Some(site)),
        };
        let student = escape(if student.is_empty() { &ids[0] } else { &student });
        owners.push(Owner {
            student,
            possible_ids: ids.iter().map(escape).collect(),
            site,
            uploads,
        });
    }
    owners
}

/// A folder's name, or a file's without its extension.
fn own_name(path: &Path) -> String {
    // This gives `.` a name.
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn site_name(entry: &Entry) -> Option<SiteName> {
    sites::parse(&entry.path, entry.kind >= Kind::Folder)
}

/// A path that the tutor gave may be one student's, a class, or a folder that only wraps either.
fn open_named(entry: Entry) -> Vec<Entry> {
    if entry.children.is_empty() || site_name(&entry).is_some() || is_one_students(&entry) {
        return vec![entry];
    }
    let has_c_file = entry.children.iter().any(Entry::is_c_file);
    if !has_c_file && entry.folders().count() == 1 {
        let open_child = |child: Entry| match child.kind {
            Kind::Folder => open_named(child),
            _ => vec![follow_link(child)],
        };
        return entry.children.into_iter().flat_map(open_child).collect();
    }
    open_class(entry)
}

fn open_class(class: Entry) -> Vec<Entry> {
    let open = |child: Entry| match child.kind {
        Kind::Folder if is_group(&child) => open_class(without_links(child)),
        _ => vec![follow_link(child)],
    };
    class.children.into_iter().flat_map(open).collect()
}

/// What looks like a group may be one student's folder, and a student's link may lead anywhere.
fn without_links(mut group: Entry) -> Entry {
    for child in group.children.iter_mut().filter(|child| child.path.is_symlink()) {
        child.kind = Kind::Link;
    }
    group
}

/// A link in a class's folder may lead to a student's folder.
fn follow_link(entry: Entry) -> Entry {
    if entry.kind == Kind::Other { Entry::read(entry.path) } else { entry }
}

/// It has one program, with a header of its own or a name that is not a student's.
fn is_one_students(folder: &Entry) -> bool {
    let is_telling = |child: &Entry| {
        child.kind == Kind::Header || has_course_name(&child.path) || child.path.ends_with("main.c")
    };
    has_one_program(folder)
        && folder.children.iter().any(Entry::is_c_file)
        && folder.children.iter().any(is_telling)
}

/// It has one `main`, and nothing that may be a second student's: a name from a site, or a folder
/// with no source beside the one that has the program.
fn has_one_program(folder: &Entry) -> bool {
    let count = |kind| folder.files().into_iter().filter(|file| file.kind == kind).count();
    let has_source = |inner: &Entry| {
        [Kind::Main, Kind::Helper, Kind::Header].into_iter().any(|kind| inner.holds(kind))
    };
    folder.kind == Kind::Folder
        && matches!((count(Kind::Main), count(Kind::Helper)), (1, _) | (0, 1))
        && folder.children.iter().all(|child| site_name(child).is_none())
        && (folder.children.iter().any(Entry::is_c_file) || folder.folders().all(has_source))
}

/// Whether its work is in folders that are numbered from 1, as Submitty numbers attempts.
fn has_attempts(folder: &Entry) -> bool {
    let number = |inner: &Entry| inner.path.file_name()?.to_str()?.parse::<usize>().ok();
    let numbers = BTreeSet::from_iter(folder.folders().map(number));
    !numbers.is_empty()
        && numbers.into_iter().eq((1..=folder.folders().count()).map(Some))
        && !folder.children.iter().any(Entry::is_c_file)
}

/// Whether a folder in a class holds several students, as a tutorial's does.
fn is_group(folder: &Entry) -> bool {
    let names = folder.children.iter().filter_map(site_name);
    let senders: BTreeSet<_> = names.map(|name| name.sender).collect();
    let has_work = |child: &&Entry| child.holds(Kind::Main) || child.holds(Kind::Archive);
    let is_divided =
        || folder.folders().filter(has_work).count() >= 2 || folder.folders().any(is_group);
    site_name(folder).is_none()
        && !has_attempts(folder)
        && (senders.len() >= 2 || (!folder.children.iter().any(Entry::is_c_file) && is_divided()))
}
