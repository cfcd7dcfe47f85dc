//! A student's program, simulated by our own engine with mistakes added to it. Checking one needs
//! no compiler and starts no process.
//!
//! ```text
//! let report = Simulated::right().replacing("you won!", "you win!").fails(&up_to("3.1"));
//! ```

use std::time::Duration;

use crate::check::decide::first_runs::FirstRuns;
use crate::check::decide::judge::Judge;
use crate::check::decide::search::{Options, search};
use crate::check::report::{json, text};
use crate::check::run::program::RunOptions;
use crate::check::{Checked, Ending, Run};
use crate::console::Console;
use crate::moonlander::conversation::{Conversation, OnMistake, StreamPosition};
use crate::moonlander::input::parse::{self, Entry};
use crate::moonlander::input::scanner::Scan;
use crate::moonlander::protocol::{self, LOST, UNKNOWN, WON};
use crate::moonlander::turn::{Refusal, Turn};
use crate::moonlander::{Command, Event, Game, Outcome, Reading};
use crate::text::Reader;

/// A turn that our engine has just played.
pub struct Played {
    pub before: Game,
    pub command: Command,
    pub result: Result<Turn, Refusal>,
}

type TurnEdit = Box<dyn Fn(&Played, &mut Game) + Sync>;
type TextEdit = Box<dyn Fn(Event, String) -> String + Sync>;
type RunEdit = Box<dyn Fn(&mut Run) + Sync>;

pub struct Simulated {
    reading: Reading,
    input_edits: Vec<fn(&str) -> String>,
    turn_edits: Vec<TurnEdit>,
    text_edits: Vec<TextEdit>,
    run_edits: Vec<RunEdit>,
    stop: fn(Event) -> Option<Ending>,
}

/// Each form of the report on one check.
pub struct Report {
    pub text: String,
    /// As with `--all`.
    pub in_full: String,
    pub json: String,
}

impl Simulated {
    pub fn right() -> Simulated {
        Simulated {
            reading: Reading::OURS,
            input_edits: Vec::new(),
            turn_edits: Vec::new(),
            text_edits: Vec::new(),
            run_edits: Vec::new(),
            stop: |_| None,
        }
    }

    /// Adds a mistake that several tests share.
    pub fn with(self, mistake: fn(Simulated) -> Simulated) -> Simulated {
        mistake(self)
    }

    pub fn following(self, reading: Reading) -> Simulated {
        Simulated { reading, ..self }
    }

    /// It plays the edited input in place of the one that it is given.
    pub fn editing_input(mut self, edit: fn(&str) -> String) -> Simulated {
        self.input_edits.push(edit);
        self
    }

    /// Changes the game after each turn, before its board is printed.
    pub fn editing_turns(
        mut self,
        edit: impl Fn(&Played, &mut Game) + Sync + 'static,
    ) -> Simulated {
        self.turn_edits.push(Box::new(edit));
        self
    }

    /// Changes what is printed for each event.
    pub fn editing_text(
        mut self,
        edit: impl Fn(Event, String) -> String + Sync + 'static,
    ) -> Simulated {
        self.text_edits.push(Box::new(edit));
        self
    }

    pub fn replacing(self, old: &'static str, new: &'static str) -> Simulated {
        self.editing_text(move |_, text| text.replace(old, new))
    }

    /// Changes each run once it has ended.
    pub fn editing_runs(mut self, edit: impl Fn(&mut Run) + Sync + 'static) -> Simulated {
        self.run_edits.push(Box::new(edit));
        self
    }

    /// It crashes or hangs at the first event for which `stop` gives an ending, and prints no more.
    pub fn stopping(self, stop: fn(Event) -> Option<Ending>) -> Simulated {
        Simulated { stop, ..self }
    }

    pub fn check(&self, options: &Options) -> Checked {
        let judge = Judge::new(|input, options| Ok(self.run(input, options)), options);
        let first_runs = FirstRuns::of(&judge, options.timeout).unwrap();
        Checked::simulated(search(judge, &first_runs, options, &|_| {}).unwrap(), options.clone())
    }

    #[track_caller]
    pub fn passes(&self, options: &Options) -> Report {
        self.report(options, true)
    }

    #[track_caller]
    pub fn fails(&self, options: &Options) -> Report {
        self.report(options, false)
    }

    #[track_caller]
    fn report(&self, options: &Options, should_pass: bool) -> Report {
        let checked = self.check(options);
        let [text, in_full] = [false, true].map(|all| text::text(&checked, all));
        assert_eq!(checked.findings.faults.is_empty(), should_pass, "{text}");
        assert!(!in_full.replace('\n', "").contains(char::is_control), "{in_full:?}");
        Report { text, in_full, json: json::text(&checked) }
    }

    pub fn run(&self, input: &str, options: RunOptions) -> Run {
        let mut run = Run {
            stdout: Vec::new(),
            stderr: Vec::new(),
            ending: Ending::Exited(0),
            time: Duration::ZERO,
            mode: options.mode,
            is_watched: false,
            has_read: true,
            memory_error: None,
        };
        let input = self.input_edits.iter().fold(input.to_owned(), |input, edit| edit(&input));
        for (event, text) in self.play(&input) {
            if let Some(ending) = (self.stop)(event) {
                run.ending = ending;
                break;
            }
            let text = self.text_edits.iter().fold(text, |text, edit| edit(event, text));
            run.stdout.extend(text.as_bytes());
        }
        for edit in &self.run_edits {
            edit(&mut run);
        }
        run
    }

    /// Each event, with what is printed for it.
    fn play(&self, input: &str) -> Vec<(Event, String)> {
        let mut output = Vec::new();
        let mut events = Vec::new();
        let mut start = 0;
        let mut observer = |event: Event, _: Option<&Game>, at: StreamPosition| {
            events.push((event, start..at.printed_bytes));
            start = at.printed_bytes;
        };
        {
            let console = Console::new(Reader::from_bytes("", input), &mut output);
            let mut conversation = Conversation::new(console, OnMistake::Fail, &mut observer);
            // Like most C programs, it stops at input that it cannot read.
            self.converse(&mut conversation).ok();
            conversation.console().flush().unwrap();
        }
        let output = String::from_utf8(output).unwrap();
        events.into_iter().map(|(event, printed)| (event, output[printed].to_owned())).collect()
    }

    fn converse(&self, conversation: &mut Conversation) -> Scan<()> {
        let mut game = protocol::set_up(conversation, self.reading)?;
        while game.outcome.is_none() {
            let event = match conversation.read_entry(parse::command)? {
                Entry::Known(command) => self.take_turn(conversation, &mut game, command)?,
                Entry::Unknown(byte) => {
                    conversation.print(UNKNOWN)?;
                    Event::Unknown(byte)
                }
                Entry::Quit => break,
            };
            conversation.notify(event, Some(&game));
        }
        Ok(())
    }

    fn take_turn(
        &self,
        conversation: &mut Conversation,
        game: &mut Game,
        command: Command,
    ) -> Scan<Event> {
        let played = Played { before: game.clone(), command, result: game.take_turn(command) };
        for edit in &self.turn_edits {
            edit(&played, game);
        }
        conversation.print_game(game)?;
        match game.outcome {
            Some(Outcome::Won) => conversation.print(WON)?,
            Some(Outcome::Lost) => conversation.print(LOST)?,
            None => {}
        }
        Ok(Event::Turn(command, played.result))
    }
}
