//! The command line. Each subcommand has a file that parses, calls and prints.

mod boards;
mod completions;
mod computer;
mod contests;
mod display;
mod execute;
mod help;
#[cfg(test)]
mod help_tests;
mod interrupt;
mod language;
mod listings;
mod options;
mod outputs;
mod parser;
mod progress;
mod teaching;
mod transfer;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::i18n::{Localize, msg};
use crate::native::{Result, wants_color};
use language::{language, tr};

#[derive(Parser)]
#[command(
    name = "sanmoku",
    version,
    about = tr(
        "A small IchigoJam-compatible BASIC computer for learning game AI",
        "ゲーム AI を学ぶための、IchigoJam と同じプログラムが動く小さな BASIC コンピューター",
    ),
    override_usage = "sanmoku [COMMAND] [OPTIONS]",
    after_help = tr(
        "Examples:
  sanmoku run 3moku              play tic-tac-toe
  sanmoku learn                  take the course
  sanmoku                        switch on, to the BASIC prompt
  sanmoku match corner random    see which player is better

`sanmoku help COMMAND` says more. With no command, it takes the options of run.",
        "例:
  sanmoku run 3moku              三目ならべで遊ぶ
  sanmoku learn                  レッスンを始める
  sanmoku                        マシンの電源を入れる
  sanmoku match corner random    どちらのプレイヤーが強いか調べる

`sanmoku help コマンド` で、くわしい説明が出ます。
コマンドを書かないときは、run のオプションが使えます。",
    ),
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
    #[command(flatten)]
    Transfer(transfer::Command),
    Completions(completions::Completions),
}

/// How a command that could be carried out ended. An `Err` instead is exit status 2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// The program ended in a BASIC error, or a check failed.
    Failure = 1,
}

/// Runs the `sanmoku` command on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let outcome = match parser::parse().command {
        Command::Computer(command) => command.run(),
        Command::Listings(command) => command.run(),
        Command::Boards(command) => command.run(),
        Command::Contests(command) => command.run(),
        Command::Teaching(command) => command.run(),
        Command::Transfer(command) => command.run(),
        Command::Completions(command) => command.run(),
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

/// Writes to standard error. Unlike `eprintln!` it survives a closed pipe, and it keeps
/// control characters in file names and the like from reaching the terminal.
fn note(message: impl Localize) {
    let mut stderr = io::stderr().lock();
    for line in message.localize().get(language()).lines() {
        let _ = writeln!(stderr, "{}", crate::text::printable(line));
    }
}
