//! The conversation on stdin and stdout: a key in, a frame out.

use super::field::Cell;
use super::game::{Command, Game, Outcome};
use crate::console::Console;
use crate::direction::Direction;
use crate::error::Result;
use crate::text::quote;

/// For a person who is typing. It is not part of the game's output.
const KEYS_HELP: &str = "Type w a s d (move), . (wait), t (teleport) or q (quit), then Enter";
const QUIT: char = 'q';

pub fn play(mut game: Game) -> Result<()> {
    let mut console = Console::on_stdin();
    console.print(frame(&game))?;
    console.help(&format!("you are @. {KEYS_HELP}"))?;
    while let Some(keys) = next_keys(&mut console)? {
        for key in keys.chars() {
            if let Some(command) = command(key) {
                console.print(take_turn(&mut game, command))?;
                if game.outcome().is_some() {
                    return console.flush();
                }
            } else if key == QUIT {
                console.print(format!("Game quit on level {}\n", game.level))?;
                return console.flush();
            } else if !key.is_whitespace() {
                console.print("Command not recognised!\n")?;
            }
        }
    }
    console.flush()
}

/// A person's line is played whole or not at all, because most words hold a key or two.
fn next_keys(console: &mut Console) -> Result<Option<String>> {
    if !console.is_interactive() {
        return console.next_characters();
    }
    let is_known = |key: char| command(key).is_some() || key == QUIT || key.is_whitespace();
    while let Some(line) = console.next_line()? {
        if line.starts_with(QUIT) || line.chars().all(is_known) {
            return Ok(Some(line));
        }
        console.help(&format!("nothing in {} was played. {KEYS_HELP}", quote(line)))?;
    }
    Ok(None)
}

pub fn command(key: char) -> Option<Command> {
    match key {
        '.' => Some(Command::Wait),
        't' => Some(Command::Teleport),
        _ => Direction::from_key(key).map(Command::Move),
    }
}

pub fn key(command: Command) -> char {
    match command {
        Command::Wait => '.',
        Command::Teleport => 't',
        Command::Move(direction) => direction.key(),
    }
}

/// Returns what to print. A cleared level is replaced by the next one.
fn take_turn(game: &mut Game, command: Command) -> String {
    let level = game.level;
    // A refused move shows the same frame again.
    _ = game.take_turn(command);
    let shown = frame(game);
    match game.outcome() {
        None => shown,
        Some(Outcome::Killed) => format!("{shown}Killed by a robot on level {level}\n"),
        Some(Outcome::Won) => format!("{shown}Level {level} cleared!\nYou won!\n"),
        Some(Outcome::Cleared) => {
            game.next_level();
            format!("{shown}Level {level} cleared!\n{}", frame(game))
        }
    }
}

fn frame(game: &Game) -> String {
    let mut frame = String::new();
    for row in game.field.rows() {
        frame.extend(row.map(Cell::character));
        frame.push('\n');
    }
    let Game { level, robots, score, seed, .. } = game;
    frame + &format!("Level: {level}  Robots: {robots}  Score: {score}  Seed: {seed}\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::robots::field::{Field, Spot};

    #[test]
    fn the_last_level_ends_with_a_win_instead_of_a_frame() {
        let mut game = Game::on_map(Field::empty(), Spot::CENTRE, 0);
        game.level = crate::robots::game::LAST_LEVEL;
        let reply = take_turn(&mut game, Command::Wait);
        assert!(reply.ends_with("Seed: 0\nLevel 733 cleared!\nYou won!\n"));
        assert!(game.outcome().is_some());
    }
}
