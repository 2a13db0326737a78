//! The command line. Each subcommand has a file that parses, calls and prints.

mod board_argument;
mod boards;
mod completions;
mod computer;
mod contests;
mod display;
mod execute;
#[cfg(test)]
mod help_tests;
mod interrupt;
mod language;
mod listings;
mod memory;
mod options;
mod player_argument;
mod teaching;
mod threads;
mod time_limit;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::i18n::{Localize, Message, msg};
use crate::listing;
use crate::native::{Result, output};
use board_argument::BoardArgument;
use language::{language, tr};

/// A small IchigoJam-compatible BASIC computer for learning game AI.
#[derive(Parser)]
#[command(
    name = "sanmoku",
    version,
    override_usage = "sanmoku <COMMAND>\n       sanmoku [OPTIONS of run]",
    after_help = "Examples:
  sanmoku                        switch on, to the BASIC prompt
  sanmoku run 3moku              play tic-tac-toe
  sanmoku learn                  take the course
  sanmoku match corner random    see which player is better"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    #[arg(long, global = true, value_name = "en|ja", value_parser = options::language, help = tr(
        "The language: en for English, or ja for 日本語 [default: your locale's]",
        "表示することば。ja は日本語、en は English [指定しないとき: コンピューターの設定]",
    ))]
    lang: Option<crate::i18n::Language>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Computer(computer::Command),
    #[command(flatten)]
    Listings(listings::Command),
    #[command(flatten)]
    Boards(boards::Command),
    #[command(flatten)]
    Contests(contests::Command),
    #[command(flatten)]
    Teaching(teaching::Command),
    Completions(completions::Completions),
}

/// How a command that could be carried out ended. An `Err` instead is exit status 2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// The program ended in a BASIC error, or a check failed.
    Failure = 1,
}

impl Arguments {
    /// This process's own. Bad ones, or a wish for help, end it.
    fn of_process() -> Self {
        let words = subcommand_first(std::env::args_os().collect());
        let matches = BoardArgument::admit_dashes(Self::command(), &words).get_matches_from(words);
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

/// `words` with the subcommand moved in front of any options. With no subcommand it is `run`, so
/// that `sanmoku --mute` switches the computer on.
fn subcommand_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let command = Arguments::command();
    let run = command.find_subcommand("run").expect("it is declared");
    let takes_value = |word: &str| {
        let mut options = run.get_arguments().filter(|option| option.get_action().takes_values());
        options.any(|option| option.get_long().is_some_and(|long| word[2..] == *long))
    };
    let mut index = 1;
    while let Some(word) = words.get(index).and_then(|word| word.to_str()) {
        match word {
            "--help" | "--version" if index == 1 => return words,
            _ if word.starts_with("--") => index += 1 + usize::from(takes_value(word)),
            _ => break,
        }
    }
    match words.get(index) {
        Some(_) if index == 1 => {}
        Some(word) if command.find_subcommand(word).is_some() => words[1..=index].rotate_right(1),
        _ => words.insert(words.len().min(1), "run".into()),
    }
    words
}

/// Runs the `sanmoku` command on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let outcome: Result<Status> = match Arguments::of_process().command {
        Command::Computer(command) => command.run().map_err(Into::into),
        Command::Listings(command) => command.run().map_err(Into::into),
        Command::Boards(command) => command.run().map_err(Into::into),
        Command::Contests(command) => command.run().map_err(Into::into),
        Command::Teaching(command) => command.run().map_err(Into::into),
        Command::Completions(command) => command.run().map_err(Into::into),
    };
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(failure) if failure.is_closed_pipe => ExitCode::SUCCESS,
        Err(failure) => {
            note(msg!("error: {why}", "エラー: {why}", why = failure.message));
            ExitCode::from(2)
        }
    }
}

/// The bytes of a file of at most 1 MB, or of standard input for `-`.
fn read_small_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    output::protect(path);
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        io::stdin().take(listing::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    } else {
        bytes = listing::read_bytes(path).with_context(|| path.display().to_string())?;
    }
    anyhow::ensure!(bytes.len() <= listing::LARGEST_FILE, "{} is over 1 MB", path.display());
    Ok(bytes)
}

/// Whether standard output may be coloured.
fn wants_color() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
}

/// Writes to standard error. Unlike `eprintln!` it survives a closed pipe, and it keeps
/// control characters in file names and the like from reaching the terminal.
fn note(message: impl Localize) {
    let mut stderr = io::stderr().lock();
    for line in message.localize().get(language()).lines() {
        let _ = writeln!(stderr, "{}", crate::text::printable(line));
    }
}

// TRANSITIONAL: goes when everything is translated.
fn note_english(message: impl std::fmt::Display) {
    note(Message::verbatim(message));
}
