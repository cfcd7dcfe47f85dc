//! The text of `--help`.

use super::{COMMANDS, Operands, Subcommand};

pub fn page(command: &Subcommand) -> String {
    let options = if command.flags.is_empty() { "" } else { " [OPTIONS]" };
    let operands = match command.operands {
        Operands::AtMost(names) => &names.join(" "),
        Operands::AnyNumber(usage) | Operands::AnotherCommand(usage) => usage,
    };
    let usage = format!("{}{options} {operands}", command.full_name());
    let mut page = format!("{}\n\nUsage: {}\n", command.about, usage.trim_end());
    let mut commands = String::new();
    for other in COMMANDS {
        if other.words.starts_with(command.words) && other.words != command.words {
            let summary = other.about.lines().next().unwrap_or_default();
            commands += &row(&other.words[command.words.len()..].join(" "), summary);
        }
    }
    if !commands.is_empty() {
        page += &format!("\nCommands, each with its own --help:\n{commands}");
    }
    page += "\nOptions:\n";
    for flag in command.all_flags() {
        page += &row(&format!("{} {}", flag.name, flag.value), flag.about);
    }
    page + &format!("\nExample:\n  {}\n", command.example)
}

fn row(name: &str, about: &str) -> String {
    format!("  {name:<19}{about}\n")
}
