//! `check --appeal`, which plays one of `mark --score`'s games again.

use std::ffi::OsStr;

use super::Args;
use super::args::quote_word;
use crate::check::decide::search::{DEFAULT_GAMES, Options};
use crate::check::{Checked, Stage};
use crate::error::Result;
use crate::mark::score::{Referee, Scheme, report};
use crate::mark::weights::Weights;

pub struct Appeal {
    pub scheme: Scheme,
    /// By its place among the scheme's games.
    game: usize,
}

impl Appeal {
    /// `word` names the game, as in `3.1/win-2`.
    pub fn parse(args: &Args, word: &OsStr, options: &Options) -> Result<Appeal> {
        if let Some(flag) = ["--input", "--stage", "--json"].iter().find(|flag| args.has(flag)) {
            return Err(args.mistake(&format!("--appeal cannot be used with {flag}")));
        }
        let unknown = || {
            let word = quote_word(word);
            args.mistake(&format!("--appeal needs a scored game, such as 3.1/win-2, not {word}"))
        };
        let text = word.to_string_lossy();
        let (stage, name) = text.split_once('/').ok_or_else(unknown)?;
        let stage = Stage::parse(stage).ok_or_else(unknown)?;
        let games = options.games.or(Some(DEFAULT_GAMES));
        let confines = !args.has("--unconfined");
        let options = Options { stage, games, confines, localises: false, ..options.clone() };
        let scheme = Scheme::new(options, Weights::equal(stage))?;
        let game = scheme.games().iter().position(|game| game.stage == stage && game.name == name);
        Ok(Appeal { game: game.ok_or_else(unknown)?, scheme })
    }

    /// The report, and whether the game gets full marks.
    pub fn hear(&self, checked: &Checked) -> Result<(String, bool)> {
        let game = &self.scheme.games()[self.game];
        let loss = Referee::new(checked, &self.scheme.options).play(game)?;
        let name = format!("{}/{}", game.stage, game.name);
        Ok((report::appeal(&name, loss.as_ref(), &self.scheme, checked), loss.is_none()))
    }
}
