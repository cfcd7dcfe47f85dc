//! Where one level is kept: among the author's own levels, and in a file of their choice.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::levels::MOST_LEVEL_BYTES;
use crate::moonlander::level::Level;
use crate::play::shell::files;
use crate::play::shell::home::Home;
use crate::text::{escape, read_file};

/// The subfolder of the data folder for the author's own levels.
pub const OWN_LEVELS: &str = "levels";

/// Where a level that is opened came from.
pub enum Origin {
    BuiltIn,
    /// From `OWN_LEVELS`, by `Home::load`.
    Own,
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
    /// Its name in `OWN_LEVELS`, once it has been saved there.
    name: Option<String>,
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
            stem: "my-level".to_owned(),
            name: None,
            latest: Draft::new(),
            is_kept: false,
            saved_draft: Draft::new(),
            file: None,
        }
    }

    pub fn of(name: &str, level: &Level, origin: Origin) -> Document {
        let draft = Draft::of(&level.start);
        let mut short_name = name.to_owned();
        let mut own_name = None;
        let mut file = None;
        match origin {
            Origin::BuiltIn => {}
            Origin::Own => own_name = Some(name.to_owned()),
            Origin::File(path) => {
                short_name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                file = Some(AuthorFile { path, level_text: level.set_up.clone() });
            }
        }
        Document {
            title: name.to_owned(),
            // `Home` cuts long names, and must not cut off the number.
            stem: format!("my-{short_name:.50}"),
            is_kept: own_name.is_some(),
            name: own_name,
            latest: draft.clone(),
            saved_draft: draft,
            file,
        }
    }

    /// Saves a changed draft in `OWN_LEVELS`. Gives false if quitting now would lose work.
    pub fn keep(&mut self, home: &Home, draft: &Draft) -> bool {
        if *draft != self.latest {
            self.latest = draft.clone();
            let name = self.name.clone().unwrap_or_else(|| free_name(home, &self.stem));
            self.is_kept = home.save(OWN_LEVELS, &name, &draft.text());
            if self.is_kept {
                self.name = Some(name);
            }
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

    /// For the title bar.
    pub fn state(&self) -> String {
        match &self.name {
            Some(name) if self.is_kept => format!("kept as {:.30}", escape(name)),
            _ if self.latest == self.saved_draft => String::new(),
            _ => "not saved".to_owned(),
        }
    }

    pub fn exit_message(&self, home: &Home) -> String {
        let kept = self.name.as_ref().filter(|_| self.is_kept);
        match kept.and_then(|name| home.path(OWN_LEVELS, name)) {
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

fn free_name(home: &Home, stem: &str) -> String {
    let numbered = (2_u64..).map(|number| format!("{stem}-{number}"));
    let is_free = |name: &String| !home.path(OWN_LEVELS, name).is_some_and(|path| path.exists());
    [stem.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}
