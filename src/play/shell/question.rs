//! A question on the line above the keys. It takes a typed answer, or else yes or no.

use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::YELLOW;
use crate::play::draw::layout;
use crate::play::terminal::keys::Key;

/// Only this many characters of a long answer are shown: the last ones, where the typing is.
const SHOWN_OF_ANSWER: usize = 48;

pub enum Question {
    /// While the answer `is_suggestion`, the first character that is typed replaces it.
    Typed {
        asked: &'static str,
        answer: String,
        is_suggestion: bool,
    },
    YesOrNo(String),
}

/// Where a key leaves a question.
pub enum Reply {
    Unfinished,
    Cancelled,
    Given(String),
}

impl Question {
    pub fn typed(asked: &'static str, suggestion: String) -> Question {
        Question::Typed { asked, answer: suggestion, is_suggestion: true }
    }

    pub fn press(&mut self, key: Key) -> Reply {
        let Question::Typed { answer, is_suggestion, .. } = self else {
            // Every other key means no, even Enter, so that a key pressed twice destroys nothing.
            let is_yes = matches!(key, Key::Char('y' | 'Y'));
            return if is_yes { Reply::Given(String::new()) } else { Reply::Cancelled };
        };
        match key {
            Key::Enter if !answer.is_empty() => return Reply::Given(answer.clone()),
            Key::Enter | Key::Escape => return Reply::Cancelled,
            Key::Char(character) if *is_suggestion => *answer = character.to_string(),
            Key::Char(character) => answer.push(character),
            Key::Backspace => _ = answer.pop(),
            _ => return Reply::Unfinished,
        }
        *is_suggestion = false;
        Reply::Unfinished
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        match self {
            Question::Typed { asked, answer, .. } => {
                layout::message(canvas, &format!("{asked}: {}_", shown(answer)), YELLOW);
                layout::key_bar(canvas, &[("Enter", "done"), ("Esc", "cancel")]);
            }
            Question::YesOrNo(asked) => {
                layout::message(canvas, asked, YELLOW);
                layout::key_bar(canvas, &[("y", "yes"), ("n", "no")]);
            }
        }
    }
}

/// As much of an answer as fits beside a question.
pub fn shown(answer: &str) -> String {
    answer.chars().skip(answer.chars().count().saturating_sub(SHOWN_OF_ANSWER)).collect()
}
