//! Questions on the line above the keys. Some take a typed answer, and some take yes or no.

use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::YELLOW;
use crate::play::draw::layout;
use crate::play::terminal::keys::Key;

/// Only this many characters of a long answer are shown: the last ones, where the typing is.
const SHOWN_OF_ANSWER: usize = 48;

/// Where a key leaves a question.
pub enum Typing {
    Unfinished,
    Cancelled,
    Done,
}

#[derive(Default)]
pub struct Answer {
    pub text: String,
    /// No key has changed `text` yet. The first character that is typed replaces it.
    pub is_suggestion: bool,
}

impl Answer {
    pub fn suggesting(text: String) -> Answer {
        Answer { text, is_suggestion: true }
    }

    pub fn press(&mut self, key: Key) -> Typing {
        match key {
            Key::Escape => return Typing::Cancelled,
            Key::Enter if self.text.is_empty() => return Typing::Cancelled,
            Key::Enter => return Typing::Done,
            Key::Char(character) if self.is_suggestion => self.text = character.to_string(),
            Key::Char(character) => self.text.push(character),
            Key::Backspace => _ = self.text.pop(),
            _ => return Typing::Unfinished,
        }
        self.is_suggestion = false;
        Typing::Unfinished
    }

    /// As much of the text as fits beside a question.
    pub fn shown(&self) -> String {
        let hidden = self.text.chars().count().saturating_sub(SHOWN_OF_ANSWER);
        self.text.chars().skip(hidden).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, question: &str) {
        layout::message(canvas, &format!("{question}: {}_", self.shown()), YELLOW);
        layout::key_bar(canvas, &[("Enter", "done"), ("Esc", "cancel")]);
    }
}

/// `yes` and `no` say what each answer does.
pub fn draw_yes_or_no(canvas: &mut Canvas, question: &str, yes: &str, no: &str) {
    layout::message(canvas, question, YELLOW);
    layout::key_bar(canvas, &[("y", yes), ("n", no)]);
}

/// Every other key means no, even Enter, so that a key pressed twice destroys nothing.
pub fn is_yes(key: Key) -> bool {
    matches!(key, Key::Char('y' | 'Y'))
}
