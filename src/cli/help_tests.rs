//! What `--help` promises of every subcommand.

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
