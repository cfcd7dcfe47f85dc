//! The conversation on stdin and stdout: a key in, a frame out.

use std::io;

use super::field::Cell;
use super::game::{Command, Game, Outcome};
use crate::console::Console;
use crate::direction::Direction;
use crate::error::Result;

/// For a person who is typing. It is not part of the game's output.
const REMINDER: &str = "you are @. Type w a s d, . (wait), t (teleport) or q, then Enter";

pub fn play(mut game: Game) -> Result<()> {
    let mut stdout = io::stdout();
    let mut console = Console::on_stdin(&mut stdout);
    console.set_reminder(REMINDER);
    console.print(frame(&game))?;
    console.remind();
    while let Some(keys) = console.next_characters()? {
        for key in keys.chars() {
            if let Some(command) = command(key) {
                console.print(take_turn(&mut game, command))?;
                if game.outcome().is_some() {
                    return console.flush();
                }
            } else if key == 'q' {
                console.print(format!("Game quit on level {}\n", game.level))?;
                return console.flush();
            } else if !key.is_whitespace() {
                console.print("Command not recognised!\n")?;
                console.remind();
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
