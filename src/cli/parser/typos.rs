//! Guessing what a command line that was refused should have been.

use std::path::Path;

use clap::Command;
use unicode_normalization::UnicodeNormalization;

use crate::bundled;
use crate::text::{ShellSyntax, printable};

/// Words that are longer than this are nobody's slip for a command.
const LONGEST_NAME: usize = 32;

/// Other readings of `words`, the closest first. They may be no better, so each must be parsed.
pub fn guesses(root: &Command, words: &[String]) -> [Vec<String>; 2] {
    let words: Vec<String> = words.iter().flat_map(|word| in_half_width(word)).collect();
    let mut root = root.clone();
    root.build();
    [false, true].map(|lowers_values| mended(&root, &words, lowers_values))
}

/// `words` as a line to type into a shell.
pub fn line(words: &[String]) -> String {
    let quoted = words.iter().map(|word| ShellSyntax::OURS.quoted(printable(word)));
    ["sanmoku".into()].into_iter().chain(quoted).collect::<Vec<_>>().join(" ")
}

/// What `word` would have been with the Japanese keyboard off. The name of a file stays as it is.
fn in_half_width(word: &str) -> Vec<String> {
    if word.is_ascii() || Path::new(word).exists() {
        return vec![word.into()];
    }
    let narrow = |part: &str| {
        let dashed = part.nfkc().map(|c| if "ー−–—‐".contains(c) { '-' } else { c });
        let narrow: String = dashed.collect();
        if narrow.is_ascii() && !Path::new(part).exists() { narrow } else { part.into() }
    };
    word.split(['\u{3000}', '\u{A0}']).filter(|part| !part.is_empty()).map(narrow).collect()
}

fn mended(root: &Command, words: &[String], lowers_values: bool) -> Vec<String> {
    let (mut command, mut mended, mut is_value) = (root, Vec::new(), false);
    for word in words {
        let small = word.to_lowercase();
        if std::mem::take(&mut is_value) {
            mended.push(if lowers_values { small } else { word.clone() });
        } else if word.starts_with('-') {
            // With no command, the options are those of `run`.
            let run = command.find_subcommand("run");
            let options =
                || command.get_arguments().chain(run.iter().flat_map(|it| it.get_arguments()));
            let (typed, value) = word.split_at(word.find('=').unwrap_or(word.len()));
            let typed = typed.trim_start_matches('-').to_lowercase();
            let long = nearest(&typed, options().filter_map(|it| it.get_long()));
            let option = options().find(|it| match typed.len() {
                1 => it.get_short().is_some_and(|short| word.ends_with(short)),
                _ => long.is_some() && it.get_long() == long,
            });
            is_value = value.is_empty() && option.is_some_and(|it| it.get_action().takes_values());
            mended.push(long.map_or(word.clone(), |long| format!("--{long}{value}")));
        } else if let Some(meant) = as_subcommand(command, word, std::ptr::eq(command, root)) {
            for name in &meant {
                command = command.find_subcommand(name).unwrap_or(command);
            }
            mended.extend(meant);
        } else {
            mended.push(if lowers_values { small } else { word.clone() });
        }
    }
    mended
}

/// The words that `word` stands for, where a subcommand of `command` may come.
fn as_subcommand(command: &Command, word: &str, is_root: bool) -> Option<Vec<String>> {
    let small = word.to_lowercase();
    let names = || command.get_subcommands().map(Command::get_name);
    if names().any(|name| name == small) {
        return Some(vec![small]);
    }
    let is_listing =
        Path::new(word).is_file() || small.ends_with(".bas") || bundled::program(word).is_some();
    if is_root && is_listing {
        return Some(vec!["run".into(), word.into()]);
    }
    // `hint` or `1` alone, for `learn hint` and `learn 1`.
    if let Some(learn) = command.find_subcommand("learn")
        && (learn.find_subcommand(&small).is_some() || small.parse::<u8>().is_ok())
    {
        return Some(vec!["learn".into(), small]);
    }
    // With a space left out: `learncheck`, `run3moku`, or `lern1` with a slip as well.
    let joined = command.get_subcommands().find_map(|subcommand| {
        let name = subcommand.get_name();
        let rest = word.get(name.len()..).filter(|_| small.starts_with(name))?;
        let rest = rest.trim_start_matches(['-', '_']);
        let rest = match as_subcommand(subcommand, rest, false) {
            Some(words) => words,
            None if rest.contains(|c: char| c.is_ascii_digit() || c == '.') => vec![rest.into()],
            None => return None,
        };
        Some([vec![name.into()], rest].concat())
    });
    joined.or_else(|| {
        let letters = small.trim_end_matches(|c: char| c.is_ascii_digit());
        let words = [nearest(letters, names())?, &small[letters.len()..]];
        Some(words.into_iter().filter(|word| !word.is_empty()).map(String::from).collect())
    })
}

/// The one of `names` that `typed` is a slip for, or the start of.
fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if !(2..=LONGEST_NAME).contains(&typed.len()) {
        return None;
    }
    let plausible = names.filter_map(|name| {
        let distance = strsim::osa_distance(typed, name);
        let is_start = typed.len() > 2 && name.starts_with(typed);
        let most = if typed.len() > 4 { 2 } else { 1 };
        (distance <= most || is_start).then_some(((distance, !is_start), name))
    });
    plausible.min_by_key(|&(rank, _)| rank).map(|(_, name)| name)
}
