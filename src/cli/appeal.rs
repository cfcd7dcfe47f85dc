//! `check --appeal`, which plays one of `mark --score`'s games again.

use super::Args;
use super::args::quote_word;
use crate::check::Stage;
use crate::check::decide::search::{DEFAULT_GAMES, Options};
use crate::error::Result;
use crate::mark::score::games::{self, ScoredGame};

/// The game that `--appeal` names, as in `3.1/win-2`. It sets the `options` as `mark` had them.
pub fn game(args: &Args, options: &mut Options) -> Result<Option<ScoredGame>> {
    let Some(word) = args.value("--appeal") else { return Ok(None) };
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
    *options = Options { stage, games, confines, localises: false, ..options.clone() };
    let mut games = games::up_to(stage, options.seed)?.into_iter();
    games.find(|game| game.stage == stage && game.name == name).ok_or_else(unknown).map(Some)
}
