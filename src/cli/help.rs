//! How `--help` is laid out: commands by what people want to do, options by what they are about.

use clap::builder::{IntoResettable, Resettable, Str};
use clap::{Arg, Command};
use unicode_width::UnicodeWidthStr;

use super::language::{language, text, tr};
use crate::games::Game;
use crate::i18n::msg;
use crate::players::ladder;
use crate::text::wrapped;

const COLUMNS: usize = 80;
/// The column at which a command's description starts.
const INDENT: usize = 15;

/// Every command that is not hidden, in the order in which a newcomer needs them.
pub fn groups() -> [(&'static str, &'static [&'static str]); 6] {
    [
        (tr("Start here", "はじめに"), &["learn", "play", "run", "programs"]),
        (tr("Write BASIC", "BASIC を書く"), &["edit", "load", "check"]),
        (
            tr("Compare and train players", "プレイヤーを比べる、育てる"),
            &["match", "tournament", "sweep", "train"],
        ),
        (
            tr("Study a player, a game or a board", "プレイヤー、試合、ボードを調べる"),
            &["explain", "audit", "losses", "replay", "solve"],
        ),
        (tr("Use a real board", "本物のマシンで動かす"), &["game", "pack", "send", "receive"]),
        (tr("Other tools", "そのほかの道具"), &["verify", "gtp", "completions"]),
    ]
}

/// A heading in a list of options.
#[derive(Clone, Copy)]
pub enum Heading {
    Games,
    Output,
    Limits,
    Screen,
}

impl Heading {
    const ALL: [Self; 4] = [Self::Games, Self::Output, Self::Limits, Self::Screen];

    fn title(self) -> &'static str {
        match self {
            Self::Games => tr("Game and board", "ゲームとボード"),
            Self::Output => tr("Output", "結果の出し方"),
            Self::Limits => tr("Limits on players", "プレイヤーの制限"),
            Self::Screen => tr("Screen and keys", "画面とキー"),
        }
    }
}

impl IntoResettable<Str> for Heading {
    fn into_resettable(self) -> Resettable<Str> {
        Resettable::Value(self.title().into())
    }
}

/// `root` with its commands in their groups, for which clap has no headings of its own.
pub fn with_groups(root: Command) -> Command {
    let styles = root.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let usage = tr("Usage:", "使い方:");
    let mut template = format!("{{about}}\n\n{header}{usage}{header:#} {{usage}}\n");
    for (title, names) in groups() {
        template += &format!("\n{header}{title}:{header:#}\n");
        for name in names {
            let about = root.find_subcommand(name).and_then(Command::get_about);
            let lines = wrapped(&about.expect("it is declared").to_string(), COLUMNS - INDENT);
            let about = lines.join(&format!("\n{:INDENT$}", ""));
            template += &format!("  {literal}{name:0$}{literal:#}{about}\n", INDENT - 2);
        }
    }
    let options = tr("Options:", "オプション:");
    template += &format!("\n{header}{options}{header:#}\n{{options}}{{after-help}}");
    root.help_template(template)
}

/// `command` and those below it with their headings in one order, and none over a lone option.
pub fn with_headings_in_order(mut command: Command) -> Command {
    for title in Heading::ALL.map(Heading::title) {
        let is_under = |it: &&Arg| it.get_help_heading() == Some(title) && !it.is_hide_set();
        let ids: Vec<_> =
            command.get_arguments().filter(is_under).map(|it| it.get_id().clone()).collect();
        let heading = (ids.len() > 1).then_some(title);
        // clap orders headings by their first options, and `mut_arg` moves one to the end.
        for id in ids {
            command = command.mut_arg(id, |option| option.help_heading(heading));
        }
    }
    command.mut_subcommands(with_headings_in_order)
}

/// `examples`, a command line on each line, under their heading. It ends a command's help.
pub fn examples(examples: &str) -> String {
    let lines: String = examples.lines().map(|line| format!("\n  {}", line.trim())).collect();
    tr("Examples:", "例:").to_owned() + &lines
}

/// [`examples`], and then the list of players.
pub fn examples_and_players(commands: &str) -> String {
    let mut help = examples(commands) + "\n";
    for game in Game::ALL {
        help +=
            &text(msg!("\nPlayers of {game}:\n", "\n{game}のプレイヤー:\n", game = game.name()));
        for player in ladder::players(game) {
            let defaults = player.parameters.iter().map(|it| format!("{}={}", it.name, it.default));
            let name = format!("{}:{}", player.name, Vec::from_iter(defaults).join(","));
            let (name, about) = (name.trim_end_matches(':'), (player.about)());
            let padding = " ".repeat(40usize.saturating_sub(name.width()));
            help += &format!("  {name}{padding}{}\n", about.get(language()));
        }
    }
    help + tr(
        "\nAlso basic:NAME (the same player in BASIC), FILE.bas (your own) and gtp:COMMAND.",
        "\nほかに、basic:名前 (BASIC 版)、ファイル.bas (自分のプレイヤー)、gtp:コマンド も使えます。",
    )
}
