//! Finds a C compiler, and runs it. `machine.rs` chooses the flags.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::copy::PrivateCopy;
use super::limits::AUTOTEST_TIME;
use super::obstacle::{Attempt, Obstacle};
use super::program::{Ending, Program, RunOptions};
use super::scratch::Scratch;
use super::source::Source;
use super::warnings::{self, Warning};
use crate::error::{Error, Result, at};
use crate::sys;
use crate::text::escape;

#[derive(Clone, PartialEq)]
pub struct Compiler {
    /// The command that runs it, with any arguments from `$CC`.
    pub words: Vec<OsString>,
    /// Whether it, and what it builds, are kept away from all but their own files.
    confines: bool,
}

pub struct Compiled {
    pub program: Program,
    pub warnings: Vec<Warning>,
}

impl Compiler {
    /// `$CC`, or else the first that is installed.
    pub fn find(confines: bool) -> Result<Compiler> {
        let words = match named_by_user() {
            Some(name) if Path::new(&name).is_file() => {
                vec![std::path::absolute(&name).map_or(name, Into::into)]
            }
            Some(command) => command.to_string_lossy().split_whitespace().map(Into::into).collect(),
            None => Vec::from_iter(sys::USUAL_COMPILERS.into_iter().find_map(installed)),
        };
        if words.first().and_then(|name| file_named(name)).is_none() {
            let tried =
                if words.is_empty() { "cc, clang or gcc" } else { "the one that $CC names" };
            return Err(Error::Failed(format!(
                "found no C compiler ({tried}); {}",
                sys::HOW_TO_GET_A_COMPILER
            )));
        }
        Ok(Compiler { words, confines })
    }

    /// The compiler that the course's is built on, if it is installed.
    pub fn clang(confines: bool) -> Option<Compiler> {
        Some(Compiler { words: vec![installed("clang")?], confines })
    }

    /// Text that changes when the compiler does. Its command may be only a script that calls it.
    pub fn identity(&self) -> String {
        let changed = |word: &OsString| file_named(word)?.metadata().ok()?.modified().ok();
        let times = Vec::from_iter(self.words.iter().map(changed));
        let version = Command::new(&self.words[0]).args(&self.words[1..]).arg("--version").output();
        format!("{:?} {times:?} {:?}", self.words, version.ok().map(|output| output.stdout))
    }

    /// The files that its command names. For one in a `bin` folder, also the folders beside that
    /// in which a compiler keeps its parts. Their parent may be the user's home, so it is left out.
    pub fn installation(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for word in &self.words {
            let Some(file) = file_named(word).and_then(|file| file.canonicalize().ok()) else {
                continue;
            };
            let bin = file.parent().filter(|folder| folder.ends_with("bin"));
            let beside = bin.and_then(|bin| fs::read_dir(bin.parent()?).ok());
            let beside = beside.into_iter().flatten().flatten().map(|entry| entry.path());
            paths.extend(beside.filter(|folder| holds_compiler_parts(folder)));
            paths.push(file);
        }
        paths
    }

    pub fn copy(&self, source: &Source) -> Result<PrivateCopy> {
        PrivateCopy::of(source, Scratch::new(self.confines.then(|| self.installation()))?)
    }

    /// Builds a program with this name in the copy's scratch folder. The `header` is C that goes
    /// before each file.
    pub fn build(
        &self,
        copy: &PrivateCopy,
        name: &str,
        flags: &str,
        header: Option<&str>,
    ) -> Attempt<Compiled> {
        let path = copy.scratch.path.join(name).with_extension(env::consts::EXE_EXTENSION);
        let mut words = self.words.clone();
        words.extend(flags.split_whitespace().map(OsString::from));
        if let Some(header) = header {
            let file = path.with_extension("h");
            fs::write(&file, header).map_err(at(file.display()))?;
            words.extend(["-include".into(), file.into()]);
        }
        words.extend(copy.arguments.iter().cloned());
        words.extend(["-o".into(), path.clone().into(), "-lm".into()]);
        let compiler = Program {
            folder: copy.folder.clone(),
            is_compiler: true,
            ..Program::in_scratch(words, &copy.scratch)
        };
        let run = compiler.run("", RunOptions::within(AUTOTEST_TIME))?;
        let scratch = copy.scratch.path.join("").display().to_string();
        let message =
            String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).replace(&scratch, "");
        let shown = |line: &str| escape(line.replace('\t', " ")) + "\n";
        let failed = |cause: &str| Err(Error::Failed(format!("the compiler {cause}")).into());
        let program = Program { is_our_build: true, ..Program::private(path, &copy.scratch) };
        match run.ending {
            Ending::Exited(0) => Ok(Compiled { program, warnings: warnings::useful(&message) }),
            Ending::TimedOut(limit) => failed(&format!("took over {} s", limit.as_secs())),
            Ending::OutOfMemory => failed("used too much memory"),
            _ => Err(Obstacle::DoesNotCompile(message.lines().map(shown).collect())),
        }
    }
}

/// The value of `$CC`, if it has one.
pub fn named_by_user() -> Option<OsString> {
    env::var_os("CC").filter(|name| !name.is_empty())
}

fn installed(name: &str) -> Option<OsString> {
    sys::on_path(name.as_ref()).map(|_| name.into())
}

/// The file that a word of a command stands for, if there is one.
fn file_named(word: &OsStr) -> Option<PathBuf> {
    sys::on_path(word).or_else(|| Path::new(word).is_file().then(|| word.into()))
}

/// The last kind is named for a system, as in `x86_64-conda-linux-gnu`.
fn holds_compiler_parts(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    ["bin", "include", "lib", "lib64", "libexec"].contains(&&*name)
        || name.starts_with(&format!("{}-", env::consts::ARCH))
}
