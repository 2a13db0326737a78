//! What `--help` promises of every subcommand.

use std::collections::{BTreeMap, BTreeSet};

use clap::{CommandFactory, Parser};

use super::Arguments;

/// Each subcommand at any depth, with the words that call it.
fn subcommands(command: &clap::Command, path: &str) -> Vec<(String, clap::Command)> {
    let with_descendants = |child: &clap::Command| {
        let path = format!("{path} {}", child.get_name());
        let descendants = subcommands(child, &path);
        [(path, child.clone())].into_iter().chain(descendants)
    };
    command.get_subcommands().flat_map(with_descendants).collect()
}

#[test]
fn every_subcommand_has_an_example_and_every_example_is_accepted() {
    Arguments::command().debug_assert();
    let commands = subcommands(&Arguments::command(), "sanmoku").into_iter();
    for (path, mut command) in commands.filter(|(_, command)| !command.is_hide_set()) {
        let help = command.render_long_help().to_string();
        let (_, below) = help.split_once("Example").unwrap_or_else(|| panic!("{path} has none"));
        assert!(below.contains(&path), "no example shows {path}");

        // The text as it was written, since the rendered one is wrapped.
        let written = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        for example in written.lines().filter(|line| line.starts_with("  sanmoku ")) {
            let words = shlex::split(example).unwrap_or_else(|| panic!("bad quotes: {example}"));
            let own_words = words.iter().take_while(|word| !["<", ">", "|"].contains(&&***word));
            if let Err(error) = Arguments::try_parse_from(own_words) {
                panic!("{example}\n{error}");
            }
        }
    }
}

#[test]
fn every_subcommand_and_option_is_described() {
    for (path, command) in subcommands(&Arguments::command(), "sanmoku") {
        assert!(command.get_about().is_some(), "{path}");
        for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
            assert!(argument.get_help().is_some(), "{path}: {}", argument.get_id());
        }
    }
}

#[test]
fn every_command_is_in_one_group() {
    let root = Arguments::command();
    let shown = root.get_subcommands().filter(|it| !it.is_hide_set());
    let mut declared: Vec<_> = shown.map(clap::Command::get_name).collect();
    let mut grouped = super::help::groups().map(|(_, names)| names).concat();
    declared.sort_unstable();
    grouped.sort_unstable();
    assert_eq!(grouped, declared);
}

/// The options whose help depends on the command, with how many wordings each has, and why.
const WORDINGS: [(&str, usize); 11] = [
    ("against", 4),    // An opponent, several, a teacher, or a player to agree with.
    ("all", 2),        // Moves, or lost games.
    ("disk", 5),       // Always a folder of slots, which is used, written, checked, sent or filled.
    ("game", 2),       // `check` plays only if it is given.
    ("games", 5),      // In all, for each pair, for each value, and so on.
    ("output", 3),     // A listing, a trained listing, or a picture.
    ("seed", 2),       // For the players, or for the machine.
    ("show", 2),       // A tournament's game also needs its pair.
    ("slot", 2),       // To write, or to read.
    ("time-limit", 3), // For a move, a board or a review.
    ("watch", 3),      // A listing, a lesson's answer, or a game.
];

#[test]
fn an_option_is_the_same_in_every_command() {
    let mut root = Arguments::command();
    root.build();
    let (mut shapes, mut wordings) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for (path, command) in subcommands(&root, "sanmoku") {
        for option in command.get_arguments() {
            let Some(long) = option.get_long().map(String::from) else { continue };
            let value = option.get_value_names().and_then(|names| names.last());
            // `FILE.bas` and `FILE.svg` are both files.
            let value = value.and_then(|it| it.split('.').next()).map(String::from);
            let shape = (option.get_short(), value);
            assert_eq!(
                *shapes.entry(long.clone()).or_insert(shape.clone()),
                shape,
                "{path} --{long}"
            );

            let help = option.get_help().map(ToString::to_string).unwrap_or_default();
            let meaning = help.split(" [default").next().map(String::from);
            wordings.entry(long).or_default().extend(meaning);
        }
    }
    wordings.remove("help");
    for (long, found) in wordings {
        let expected = WORDINGS.iter().find(|it| it.0 == long).map_or(1, |it| it.1);
        assert_eq!(found.len(), expected, "--{long}: {found:#?}");
    }
}

#[test]
fn options_that_belong_together_come_together() {
    for (path, command) in subcommands(&Arguments::command(), "sanmoku") {
        let has = |long| command.get_arguments().any(|it| it.get_long() == Some(long));
        for (option, companion) in [
            ("board", "game"),
            ("board", "number"),
            ("budget", "memory"),
            ("budget", "seed"),
            ("budget", "time-limit"),
            ("csv", "report"),
            ("games", "threads"),
            ("opening", "moves"),
            ("report", "json"),
        ] {
            assert!(!has(option) || has(companion), "{path} has --{option} but no --{companion}");
        }
    }
}
