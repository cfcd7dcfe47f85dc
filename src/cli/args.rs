//! Splits a command's arguments into options and operands, by its table of flags.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::vec::IntoIter;

use super::{Operands, Subcommand};
use crate::error::{Error, Result};
use crate::text::quote;

pub struct Args {
    command: &'static Subcommand,
    /// A flag that takes no value has an empty one.
    options: Vec<(&'static str, OsString)>,
    pub operands: Vec<OsString>,
}

impl Args {
    pub fn parse(command: &'static Subcommand, words: Vec<OsString>) -> Result<Args> {
        let mut args = Args { command, options: Vec::new(), operands: Vec::new() };
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            if word == "--" {
                break;
            } else if word.as_encoded_bytes().starts_with(b"-") && word != "-" {
                args.take_option(&word, &mut words)?;
            } else {
                args.operands.push(word);
                let is_command = matches!(command.operands, Operands::AnotherCommand(_));
                if is_command && !is_c_file(&args.operands[0]) {
                    break;
                }
            }
        }
        args.operands.extend(words);
        if let Operands::AtMost(names) = command.operands {
            if let Some(extra) = args.operands.get(names.len()) {
                return Err(args.mistake(&format!("unexpected argument {}", quote_word(extra))));
            }
        }
        Ok(args)
    }

    fn take_option(&mut self, word: &OsStr, rest: &mut IntoIter<OsString>) -> Result<()> {
        let Some(text) = word.to_str() else {
            return Err(self.mistake(&format!("the option {} is not UTF-8", quote_word(word))));
        };
        let (name, attached) = match text.split_once('=') {
            Some((name, value)) => (name, Some(value.into())),
            None => (text, None),
        };
        let Some(flag) = self.command.flag(name) else {
            return Err(self.mistake(&format!("unknown option {}", quote(name))));
        };
        let value = match (flag.value, attached) {
            ("", Some(_)) => return Err(self.mistake(&format!("{name} takes no value"))),
            ("", None) => OsString::new(),
            (wanted, attached) => attached
                .or_else(|| rest.next())
                .ok_or_else(|| self.mistake(&format!("{name} needs a value: {name} {wanted}")))?,
        };
        self.options.push((flag.name, value));
        Ok(())
    }

    pub fn values(&self, flag: &str) -> Vec<&OsStr> {
        let given = self.options.iter().filter(|(name, _)| *name == flag);
        given.map(|(_, value)| value.as_os_str()).collect()
    }

    /// If a flag is given twice, the last one counts.
    pub fn value(&self, flag: &str) -> Option<&OsStr> {
        self.values(flag).pop()
    }

    pub fn is_flag(&self, word: &str) -> bool {
        self.command.flag(word).is_some()
    }

    pub fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    /// `wanted` completes the error for a value that `parse` refuses: "It must be ...".
    pub fn parsed<T>(
        &self,
        flag: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let refuse =
            |word| self.mistake(&format!("{flag} must be {wanted}, not {}", quote_word(word)));
        let parse = |word: &OsStr| parse(&word.to_string_lossy());
        self.value(flag).map(|word| parse(word).ok_or_else(|| refuse(word))).transpose()
    }

    pub fn number<T>(&self, flag: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.parsed(flag, &wanted, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn seed(&self) -> Result<Option<u64>> {
        self.number("--seed", 0..=u64::MAX)
    }

    pub fn mistake(&self, what: &str) -> Error {
        Error::Failed(format!("{what}; try '{} --help'", self.command.full_name()))
    }
}

pub fn is_c_file(word: &OsStr) -> bool {
    Path::new(word).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c"))
}

pub fn quote_word(word: &OsStr) -> String {
    quote(word.as_encoded_bytes())
}
