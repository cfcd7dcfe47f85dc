//! Where one level is kept: among the author's own levels, and in a file of their choice.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::data_folder::OWN_LEVELS;
use crate::level_file::Level;
use crate::levels::MOST_LEVEL_BYTES;
use crate::play::own_levels::PREFIX;
use crate::play::shell::saving::files::{self, Slot};
use crate::play::shell::saving::home::Home;
use crate::text::{escape, read_file};

/// Where a level that is opened came from.
pub enum Origin {
    BuiltIn,
    /// From `OWN_LEVELS`.
    Own(Slot),
    File(PathBuf),
}

/// A file that the author opened or saved to.
struct AuthorFile {
    path: PathBuf,
    /// The level that it held when we last read or wrote it.
    level_text: String,
}

/// One level in the editor, and where it is saved.
pub struct Document {
    pub title: String,
    /// The start of its name in `OWN_LEVELS`. A number is added if the name is taken.
    stem: String,
    /// Its place in `OWN_LEVELS`.
    slot: Option<Slot>,
    latest: Draft,
    /// `latest` has been saved in `OWN_LEVELS`.
    is_kept: bool,
    /// As it was opened, or last saved to a file.
    saved_draft: Draft,
    file: Option<AuthorFile>,
}

impl Document {
    pub fn blank() -> Document {
        Document {
            title: "new level".to_owned(),
            stem: format!("{PREFIX}level"),
            slot: None,
            latest: Draft::new(),
            is_kept: false,
            saved_draft: Draft::new(),
            file: None,
        }
    }

    pub fn of(name: &str, level: &Level, origin: Origin) -> Document {
        let draft = Draft::of(&level.start);
        let mut short_name = name.to_owned();
        let mut slot = None;
        let mut file = None;
        match origin {
            Origin::BuiltIn => {}
            Origin::Own(own) => slot = Some(own),
            Origin::File(path) => {
                short_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                file = Some(AuthorFile { path, level_text: level.set_up.clone() });
            }
        }
        Document {
            title: name.to_owned(),
            stem: format!("{PREFIX}{short_name:.50}"),
            is_kept: slot.is_some(),
            slot,
            latest: draft.clone(),
            saved_draft: draft,
            file,
        }
    }

    /// Saves a changed draft in `OWN_LEVELS`. Gives false if quitting now would lose work.
    pub fn keep(&mut self, home: &Home, draft: &Draft) -> bool {
        if *draft != self.latest {
            self.latest = draft.clone();
            if self.slot.is_none() {
                self.slot = home.path(OWN_LEVELS, &self.stem).as_deref().map(Slot::new);
            }
            let saved = self.slot.as_mut().map(|slot| slot.save_with_folders(&draft.text()));
            if let Some(Err(error)) = &saved {
                home.report_failure(&error.to_string());
            }
            self.is_kept = matches!(saved, Some(Ok(())));
        }
        self.is_kept || self.latest == self.saved_draft
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// Fails with `AlreadyExists` rather than replace anything but the level that we know of.
    pub fn save(&mut self, path: &Path, may_overwrite: bool) -> io::Result<()> {
        let text = self.latest.text();
        match files::create(path, &text) {
            Err(error)
                if error.kind() == ErrorKind::AlreadyExists
                    && (may_overwrite || self.is_ours(path)) =>
            {
                files::replace(path, &text)?
            }
            created => created?,
        }
        self.saved_draft = self.latest.clone();
        self.file = Some(AuthorFile { path: path.to_owned(), level_text: text });
        Ok(())
    }

    fn is_ours(&self, path: &Path) -> bool {
        let Some(file) = &self.file else { return false };
        let is_known = |held: Vec<u8>| {
            String::from_utf8_lossy(&held).split_whitespace().eq(file.level_text.split_whitespace())
        };
        file.path == path && path.is_file() && read_file(path, MOST_LEVEL_BYTES).is_ok_and(is_known)
    }

    /// Its file in `OWN_LEVELS`, if that holds the latest draft.
    fn kept_path(&self) -> Option<&Path> {
        self.slot.as_ref()?.path().filter(|_| self.is_kept)
    }

    /// For the title bar.
    pub fn state(&self) -> String {
        match self.kept_path().and_then(Path::file_stem) {
            Some(name) => format!("kept as {:.30}", escape(name.as_encoded_bytes())),
            _ if self.latest == self.saved_draft => String::new(),
            _ => "not saved".to_owned(),
        }
    }

    pub fn exit_message(&self) -> String {
        match self.kept_path() {
            _ if self.latest == self.saved_draft => String::new(),
            Some(path) => {
                format!("Your level is kept in {}\n", escape(path.as_os_str().as_encoded_bytes()))
            }
            None => {
                let one_line = self.latest.text().trim_end().replace('\n', "  ");
                format!(
                    "Your level was not saved. To keep it:\n  echo '{one_line}' > my-level.txt\n"
                )
            }
        }
    }
}
