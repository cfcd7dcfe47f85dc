//! Where one level is kept: among the author's own levels, and in a file of their choice.

use std::path::Path;
use std::{fs, io};

use super::draft;
use crate::data_folder::{EXTENSION, OWN_LEVELS};
use crate::guarded_file::GuardedFile;
use crate::level_file::{Level, without_turns};
use crate::moonlander::Game;
use crate::names::MoonLevel;
use crate::play::own_levels::{PREFIX, safe_name};
use crate::play::saving::files;
use crate::play::saving::home::Home;
use crate::text::escape;

/// One level in the editor, and where it is saved.
pub struct Document {
    pub title: String,
    /// The text that edits are made in, so that its title and comments stay.
    original: Vec<u8>,
    /// Its file in `OWN_LEVELS`, once it has one.
    own_file: Option<GuardedFile>,
    pub(super) latest: Game,
    /// `latest` is in `own_file`.
    is_kept: bool,
    /// As it was opened, or last saved to `file`.
    saved_draft: Game,
    /// The file that the author opened or saved to.
    file: Option<GuardedFile>,
}

impl Document {
    /// The `level` was read from `text`, which came from `source` if it has a name.
    pub fn new(name: &str, text: Vec<u8>, level: Level, source: Option<MoonLevel>) -> Document {
        let is_own = matches!(source, Some(MoonLevel::Own(_)));
        // A recording's turns are no part of the level.
        let original =
            if is_own || level.commands.is_empty() { text } else { without_turns(&text, &level) };
        let (own_file, file) = match source {
            Some(MoonLevel::Own(path)) => (Some(files::opened(&path, &original)), None),
            Some(MoonLevel::File(path)) => (None, Some(files::opened(&path, &original))),
            _ => (None, None),
        };
        Document {
            title: Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            original,
            is_kept: own_file.is_some(),
            own_file,
            latest: level.start.clone(),
            saved_draft: level.start,
            file,
        }
    }

    /// Saves a changed draft in `OWN_LEVELS`. Gives false if quitting now would lose work.
    pub fn keep(&mut self, home: &Home, draft: &Game) -> bool {
        if *draft != self.latest {
            self.latest = draft.clone();
            let report = |error: &io::Error| home.report_failure(&error.to_string());
            let folder = home.subfolder(OWN_LEVELS);
            self.is_kept =
                folder.is_some_and(|folder| self.keep_in(&folder).inspect_err(report).is_ok());
        }
        self.is_kept || self.latest == self.saved_draft
    }

    fn keep_in(&mut self, folder: &Path) -> io::Result<()> {
        // A number is added if this name is taken.
        let name =
            format!("{PREFIX}{:.50}", self.title.strip_prefix(PREFIX).unwrap_or(&self.title));
        let first = folder.join(safe_name(&name)).with_extension(EXTENSION);
        fs::create_dir_all(folder)?;
        let file = self.own_file.get_or_insert_with(|| GuardedFile::new(&first, None));
        files::write_or_move_on(file, &first, &draft::file_text(&self.latest, &self.original))
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(GuardedFile::path)
    }

    /// Unless it `may_overwrite`, it fails with `AlreadyExists` if the file holds anything but this
    /// level as it was opened or last saved.
    pub fn save(&mut self, path: &Path, may_overwrite: bool) -> io::Result<()> {
        let mut file = match &self.file {
            _ if may_overwrite && path.is_file() => GuardedFile::new(path, Some(fs::read(path)?)),
            Some(file) if file.path() == path => file.clone(),
            _ => GuardedFile::new(path, None),
        };
        file.write(&draft::file_text(&self.latest, &self.original))?;
        self.saved_draft = self.latest.clone();
        self.file = Some(file);
        Ok(())
    }

    /// Its file in `OWN_LEVELS`, if that holds the latest draft.
    fn kept_path(&self) -> Option<&Path> {
        self.own_file.as_ref().filter(|_| self.is_kept).map(GuardedFile::path)
    }

    /// For the title bar.
    pub fn state(&self) -> String {
        match self.kept_path().and_then(Path::file_stem) {
            Some(name) => format!("kept as {:.30}", escape(name.as_encoded_bytes())),
            _ if self.latest == self.saved_draft => String::new(),
            _ => "not saved".to_owned(),
        }
    }

    pub fn exit_lines(&self) -> Vec<String> {
        match self.kept_path() {
            _ if self.latest == self.saved_draft => Vec::new(),
            Some(path) => vec![format!("Your level is kept in {}", path.display())],
            None => {
                let one_line = draft::text(&self.latest).trim_end().replace('\n', "  ");
                let command = format!("  echo '{one_line}' > my-level.txt");
                vec!["Your level was not saved. To keep it:".to_owned(), command]
            }
        }
    }
}
