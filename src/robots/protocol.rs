//! The conversation on stdin and stdout: a key in, a frame out.

use std::io::{self};

use super::field::Cell;
use super::game::{Command, Game, Outcome};
use crate::console::Console;
use crate::direction::Direction;
use crate::error::Result;
use crate::text::Reader;

pub fn play(mut game: Game) -> Result<()> {
    let mut console = Console::new(Reader::stdin(), io::stdout());
    console.print(frame(&game))?;
    while let Some(keys) = console.next_characters()? {
        for key in keys.chars() {
            let (reply, goes_on) = respond(&mut game, key);
            console.print(reply)?;
            if !goes_on {
                return console.flush();
            }
        }
    }
    console.flush()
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

/// What to print, and whether the game goes on.
fn respond(game: &mut Game, key: char) -> (String, bool) {
    let level = game.level;
    match command(key) {
        // A refused move shows the same frame again.
        Some(command) => _ = game.take_turn(command),
        None if key == 'q' => return (format!("Game quit on level {level}\n"), false),
        None if key.is_whitespace() => return (String::new(), true),
        None => return ("Command not recognised!\n".to_owned(), true),
    }
    let shown = frame(game);
    match game.outcome() {
        None => (shown, true),
        Some(Outcome::Killed) => (format!("{shown}Killed by a robot on level {level}\n"), false),
        Some(Outcome::Won) => (format!("{shown}Level {level} cleared!\nYou won!\n"), false),
        Some(Outcome::Cleared) => {
            game.next_level();
            (format!("{shown}Level {level} cleared!\n{}", frame(game)), true)
        }
    }
}

fn frame(game: &Game) -> String {
    let mut frame = String::new();
    for row in game.field.rows() {
        frame.extend(row.map(Cell::sign));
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
        game.level = 733;
        let (reply, goes_on) = respond(&mut game, '.');
        assert!(reply.ends_with("Seed: 0\nLevel 733 cleared!\nYou won!\n") && !goes_on);
    }
}
