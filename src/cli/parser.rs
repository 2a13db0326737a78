//! From the words of a command line to its arguments.

mod typos;

use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches};

use super::options::BoardArgument;
use super::{Arguments, help, language, tr};
use crate::i18n::Language;
use crate::text::{printable, wrapped};

/// The columns that an option's help has, below the option.
const HELP_COLUMNS: usize = 68;

/// This process's arguments. Bad ones, or a request for help, end it.
pub fn parse() -> Arguments {
    // The shells of Windows leave `*.bas` for the program to expand.
    #[cfg(windows)]
    let words: Vec<OsString> = wild::args_os().collect();
    #[cfg(not(windows))]
    let words: Vec<OsString> = std::env::args_os().collect();
    try_parse(words.clone()).unwrap_or_else(|error| {
        let meant = error.use_stderr().then(|| meant_by(&words)).flatten();
        let mut text = match language() {
            _ if !error.use_stderr() => error.exit(),
            Language::English if meant.is_none() => error.exit(),
            Language::English => error.to_string(),
            Language::Japanese => error_in_japanese(&error),
        };
        if let Some(meant) = meant {
            // The usage is worth its room only when an option is at fault.
            let is_about_option = error.kind() == ErrorKind::UnknownArgument;
            let rows = if is_about_option { usize::MAX } else { 1 };
            let problem = text.lines().take(rows).collect::<Vec<_>>().join("\n");
            let advice = tr("Did you mean this?", "次のように入力してみてください。");
            text = format!("{problem}\n\n{advice}\n\n    {meant}");
        }
        for line in text.lines() {
            _ = writeln!(std::io::stderr(), "{}", printable(line));
        }
        std::process::exit(error.exit_code())
    })
}

fn try_parse(words: Vec<OsString>) -> Result<Arguments, clap::Error> {
    let mut words = subcommand_first(words);
    let command = help::with_headings_in_order(Arguments::command());
    let mut command = BoardArgument::admit_dashes(command, &words);
    if language() == Language::Japanese {
        command = in_japanese(command);
        help_as_option(&mut words);
    }
    Arguments::from_arg_matches(&help::with_groups(command).try_get_matches_from(words)?)
}

/// A line like the refused `words` that would be accepted.
fn meant_by(words: &[OsString]) -> Option<String> {
    let (program, typed) = words.split_first()?;
    let typed: Option<Vec<_>> = typed.iter().map(|word| word.to_str().map(String::from)).collect();
    let is_accepted = |guess: &Vec<String>| {
        let words = [program.clone()].into_iter().chain(guess.iter().map(Into::into));
        try_parse(words.collect()).err().is_none_or(|error| !error.use_stderr())
    };
    let guesses = typos::guesses(&Arguments::command(), &typed?);
    guesses.into_iter().find(is_accepted).map(|guess| typos::line(&guess))
}

/// `words` with the subcommand moved in front of any options. With no subcommand it is `run`, so
/// that `sanmoku --mute` switches the computer on.
fn subcommand_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let command = Arguments::command();
    let run = command.find_subcommand("run").expect("it is declared");
    let takes_value = |word: &str| {
        let mut options = run.get_arguments().chain(command.get_arguments());
        options.any(|it| it.get_action().takes_values() && it.get_long() == Some(&word[2..]))
    };
    let mut index = 1;
    while let Some(word) = words.get(index).and_then(|word| word.to_str()) {
        match word {
            "--help" | "-h" | "--version" | "-V" => return words,
            _ if word.starts_with("--") => index += 1 + usize::from(takes_value(word)),
            _ => break,
        }
    }
    let is_subcommand = |word: &OsString| word == "help" || command.find_subcommand(word).is_some();
    // Any other first word is a mistyped subcommand, and clap suggests the right one.
    let is_only_language = index == 1 || words[1] == "--lang" && index == 3;
    match words.get(index) {
        Some(word) if is_only_language || is_subcommand(word) => words[1..=index].rotate_right(1),
        _ => words.insert(words.len().min(1), "run".into()),
    }
    words
}

/// Turns `help match` into `match --help`, since clap's own `help` subcommand speaks only English.
fn help_as_option(words: &mut Vec<OsString>) {
    let is_help = |index: usize| words.get(index).is_some_and(|word| word == "help");
    let is_under_learn = words.get(1).is_some_and(|word| word == "learn") && is_help(2);
    if is_help(1) || is_under_learn {
        words.remove(1 + usize::from(is_under_learn));
        words.push("--help".into());
    }
}

/// Replaces all the English that clap would add to the help of `command` and its subcommands.
fn in_japanese(command: clap::Command) -> clap::Command {
    let flag = |name: &'static str, short, action, help: &'static str| {
        Arg::new(name).long(name).short(short).action(action).help(help)
    };
    let version = (command.get_version())
        .map(|_| flag("version", 'V', ArgAction::Version, "バージョンを表示します"));
    let heading = command.get_styles().get_usage();
    let template = format!(
        "{{about-with-newline}}\n{heading}使い方:{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}"
    );
    command
        .disable_help_flag(true)
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .next_help_heading(None)
        .arg(flag("help", 'h', ArgAction::Help, "この説明を表示します"))
        .args(version)
        .help_template(template)
        .subcommand_help_heading("コマンド")
        .mut_args(argument_in_japanese)
        .mut_subcommands(in_japanese)
}

fn argument_in_japanese(argument: Arg) -> Arg {
    let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    let takes_value = argument.get_action().takes_values();
    if let (true, [default]) = (takes_value, argument.get_default_values()) {
        help += &format!(" [指定しないとき: {}]", default.display());
    }
    let usual_heading =
        if argument.is_positional() { "指定するもの" } else { "オプション" };
    let argument = match argument.get_help_heading() {
        Some(_) => argument,
        None => argument.help_heading(usual_heading),
    };
    // clap breaks lines only at spaces, of which Japanese has few.
    (argument.help(wrapped(&help, HELP_COLUMNS).join("\n")).next_line_help(true))
        .hide_default_value(takes_value)
        .hide_possible_values(takes_value)
}

fn error_in_japanese(error: &clap::Error) -> String {
    let fact = |kind| error.get(kind).map(ToString::to_string).filter(|fact| !fact.is_empty());
    let [argument, value, other, subcommand] = [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::PriorArg,
        ContextKind::InvalidSubcommand,
    ]
    .map(|kind| fact(kind).unwrap_or_default());
    let problem = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => format!("{argument} には値が必要です。"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            // Our own parsers give their reasons in the user's language. Those of `std` do not.
            let reason = std::error::Error::source(error).map(ToString::to_string);
            let reason = reason.filter(|reason| !reason.is_ascii()).unwrap_or_default();
            format!("{argument} に `{value}` は使えません。{reason}")
        }
        ErrorKind::UnknownArgument => format!("`{argument}` は、ここでは使えません。"),
        ErrorKind::InvalidSubcommand => format!("`{subcommand}` というコマンドはありません。"),
        ErrorKind::NoEquals => format!("{argument} の値は = でつないで書いてください。"),
        ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => {
            format!("{argument} に付ける値の数がちがいます。")
        }
        ErrorKind::ArgumentConflict if argument == other => {
            format!("{argument} は 1 回しか指定できません。")
        }
        ErrorKind::ArgumentConflict => {
            format!("{argument}{subcommand} と {other} は、いっしょに使えません。")
        }
        ErrorKind::MissingRequiredArgument => format!("{argument} を指定してください。"),
        ErrorKind::InvalidUtf8 => "読めない文字が入っています。".into(),
        _ => "コマンドを指定してください。".into(),
    };
    let suggestion =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let suggestion = suggestion.into_iter().find_map(fact).map(|it| format!("{it} のことですか?"));
    let choices = fact(ContextKind::ValidValue).map(|it| format!("使えるのは {it} です。"));
    let usage = fact(ContextKind::Usage).map(|it| it.replacen("Usage:", "\n使い方:", 1));
    let more = "くわしい説明は、--help を付けると出ます。".into();
    let lines = [Some(format!("エラー: {problem}")), suggestion, choices, usage, Some(more)];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
