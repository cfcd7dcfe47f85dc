//! Step 2 of finding a class's work: gives each file and each student's folder one owner.
//!
//! Where a folder could be one student's or several students', it is read as several: an extra row
//! is easier to notice than a missing one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::listing::{Entry, Kind, has_course_name};
use super::sites::{self, Sender, SiteName};
use crate::text::escape;

pub struct Owner {
    pub student: String,
    pub id: String,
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
    let entries = named.into_iter().flat_map(open_named).map(|entry| (entry.path.clone(), entry));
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
        groups.entry(key).or_default().push(upload);
    }
    name_owners(groups)
}

fn name_owners(groups: BTreeMap<Key, Vec<Entry>>) -> Vec<Owner> {
    let mut titled_ids = BTreeMap::<PathBuf, Vec<String>>::new();
    for key in groups.keys() {
        if let Key::Site(Sender { id, attempt: Some(_), .. }, folder) = key {
            titled_ids.entry(folder.clone()).or_default().push(id.clone());
        }
    }
    let mut owners = Vec::new();
    for (key, mut uploads) in groups {
        let (student, id) = match key {
            Key::Path(path) => (String::new(), own_name(&path)),
            Key::Site(Sender { student, id, attempt: None }, _) => (student, id),
            Key::Site(Sender { student, id, .. }, folder) => {
                if uploads.iter().any(Entry::is_renamed) {
                    uploads.retain(Entry::is_renamed); // drop Blackboard's receipt
                }
                (student, sites::without_title(&id, &titled_ids[&folder]).to_owned())
            }
        };
        let student = escape(if student.is_empty() { &id } else { &student });
        owners.push(Owner { student, id: escape(id), uploads });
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
    let folders = entry.children.iter().filter(|child| child.kind == Kind::Folder).count();
    if !has_c_file && folders == 1 {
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

/// Its only C file is `cs_moonlander.c`, or it has one `main` and a header that no site has renamed.
fn is_one_students(folder: &Entry) -> bool {
    let c_files: Vec<_> = folder.files().into_iter().filter(|file| file.is_c_file()).collect();
    let mains = c_files.iter().filter(|file| file.kind == Kind::Main).count();
    let is_own_header = |child: &Entry| child.kind == Kind::Header && site_name(child).is_none();
    let has_own_header = folder.children.iter().any(is_own_header);
    let has_only_course_file = matches!(c_files[..], [file] if has_course_name(&file.path));
    folder.children.iter().any(Entry::is_c_file)
        && (has_only_course_file || (has_own_header && mains == 1))
}

/// Whether a folder in a class holds several students, as a tutorial's does.
fn is_group(folder: &Entry) -> bool {
    let names = folder.children.iter().filter_map(site_name);
    let senders: BTreeSet<_> = names.map(|name| name.sender).collect();
    let inner = || folder.children.iter().filter(|child| child.kind == Kind::Folder);
    let has_work = |child: &&Entry| child.holds(Kind::Main) || child.holds(Kind::Archive);
    let is_divided = || inner().filter(has_work).count() >= 2 || inner().any(is_group);
    site_name(folder).is_none()
        && (senders.len() >= 2 || (!folder.children.iter().any(Entry::is_c_file) && is_divided()))
}
