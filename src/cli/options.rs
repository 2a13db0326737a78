//! The options that several commands share.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{
    OsStringValueParser, PossibleValue, StringValueParser, TypedValueParser, ValueParser,
    ValueParserFactory,
};
use unicode_width::UnicodeWidthStr;

use super::execute::context;
use super::language::{language as current_language, text, tr};
use crate::arena::{BadNoise, Noise};
use crate::commands::inputs::{Setup, looks_like_a_board};
use crate::games::Game;
use crate::i18n::{Language, Localize, msg};
use crate::jobs::Context;
use crate::machine::Capacity;
use crate::players::{Limits, NameError, PlayerName, ladder};

/// `--game` and `--board`.
#[derive(clap::Args)]
#[group(skip)]
pub struct BoardOptions {
    #[arg(long, value_parser = game(), help = tr(
        "The game: reversi or tictactoe [default: the one that the board or a player calls for, else reversi]",
        "ゲーム。reversi (リバーシ) か tictactoe (三目ならべ) [指定しないとき: ボードやプレイヤーに合うほう、なければ reversi]",
    ))]
    pub game: Option<Game>,

    #[arg(long, allow_hyphen_values = true, value_parser = any_text(), help = tr(
        "The first position: a shape such as 6x6 or cross, a 65-character string, or a file",
        "はじめの局面。6x6 や cross などの形の名前、65 文字の文字列、またはファイル",
    ))]
    pub board: Option<PathBuf>,
}

impl BoardOptions {
    pub fn setup(self, moves: MovesOption) -> Setup {
        Setup { game: self.game, board: self.board, moves: moves.moves, ..Setup::default() }
    }
}

/// `BOARD`, for the commands that are about one. They take `--board` for it too.
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("board", |option| option.hide(true)))]
pub struct BoardArgument {
    #[arg(value_name = "BOARD", conflicts_with = "board", value_parser = any_text(), help = tr(
        "A shape (4x4, cross, windmill, manji, x, outside, ring, 4x6, 6x6, standard, tictactoe), a \
         string of 65 characters or like x---o---x, or a file of rows or in Edax's .obf form",
        "形の名前 (4x4, cross, windmill, manji, x, outside, ring, 4x6, 6x6, standard, tictactoe)、\
         65 文字の文字列や x---o---x のような文字列、またはボードを書いたファイル (Edax の .obf も使えます)",
    ))]
    position: Option<PathBuf>,

    #[command(flatten)]
    options: BoardOptions,
}

impl BoardArgument {
    pub fn setup(self, moves: MovesOption) -> Setup {
        let board = self.position.or(self.options.board);
        Setup { game: self.options.game, board, moves: moves.moves, ..Setup::default() }
    }

    /// Lets `BOARD` start with `-` if one of `words` is such a board. Were that always allowed, a
    /// mistyped option would be taken for a board, and never be named as the mistake.
    pub fn admit_dashes(command: clap::Command, words: &[OsString]) -> clap::Command {
        let is_dashed = |word: &str| word.starts_with('-') && looks_like_a_board(word);
        if !words.iter().filter_map(|word| word.to_str()).any(is_dashed) {
            return command;
        }
        command.mut_subcommands(|subcommand| {
            subcommand.mut_args(|argument| match argument.get_id() == "position" {
                true => argument.allow_hyphen_values(true),
                false => argument,
            })
        })
    }
}

/// `--moves`.
#[derive(clap::Args, Default)]
#[group(skip)]
pub struct MovesOption {
    #[arg(long, value_name = "RECORD", value_parser = any_text(), help = tr(
        "Moves to play first, such as F5f6E6, or a file that holds them",
        "先に打っておく手。F5f6E6 のような手の記録か、それを書いたファイル",
    ))]
    moves: Option<PathBuf>,
}

/// `--budget`, `--time-limit` and `--memory`.
#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = tr("Limits on players", "プレイヤーの制限"))]
pub struct PlayerOptions {
    #[arg(long, value_name = "N", value_parser = number(1..=u64::MAX), help = tr(
        "Statements that a listing may run for one move [default: 10000000 in reversi, 100000000 in tic-tac-toe]",
        "1 手に使える命令数の上限 [指定しないとき: リバーシは 10000000、三目ならべは 100000000]",
    ))]
    budget: Option<u64>,

    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help = tr(
        "How long a listing or an outside engine may take over one move",
        "プログラムや外部エンジンが 1 手に使える秒数",
    ))]
    time_limit: Duration,

    #[command(flatten)]
    memory: MemoryOption,
}

impl PlayerOptions {
    pub fn limits(&self) -> Limits {
        Limits { budget: self.budget, time_limit: self.time_limit, memory: self.memory.capacity() }
    }
}

/// `--memory`.
#[derive(clap::Args, Clone, Copy, Default)]
#[group(skip)]
pub struct MemoryOption {
    #[arg(long, value_name = "SIZE", value_parser = memory_size, help = tr(
        "Room for the program, from 1K (a real board) to 16K",
        "プログラムを入れる場所の大きさ。1K (本物のマシンと同じ) から 16K まで",
    ))]
    memory: Option<Capacity>,
}

impl MemoryOption {
    pub fn capacity(self) -> Capacity {
        self.memory.unwrap_or(Capacity::STANDARD)
    }
}

/// `--threads`.
#[derive(clap::Args)]
#[group(skip)]
pub struct ThreadsOption {
    #[arg(long, value_name = "N", value_parser = number(1..=256usize), help = tr(
        "How many threads to use, from 1 to 256 [default: one for each core]",
        "同時に進める計算 (スレッド) の数。1 から 256 まで [指定しないとき: コアの数]",
    ))]
    threads: Option<usize>,
}

impl ThreadsOption {
    /// That many threads, until Ctrl-C.
    pub fn context(&self) -> Context {
        let context = context();
        let threads = self.threads.unwrap_or(context.threads);
        context.with_threads(threads)
    }
}

/// `--json`.
#[derive(clap::Args)]
#[group(skip)]
pub struct JsonOption {
    #[arg(long, help = tr("Print the result as JSON", "結果を JSON で表示します"))]
    pub json: bool,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct NoiseOption {
    #[arg(long, value_name = "P", default_value = "0", value_parser = noise, allow_negative_numbers = true, help = tr(
        "Make each side's move a random one with probability P, from 0 to 1; researchers use 0.1",
        "どちらの手も、P (0 から 1) の割合でランダムな手にします。研究では 0.1 がよく使われます",
    ))]
    pub noise: Noise,
}

fn noise(word: &str) -> Result<Noise, String> {
    word.parse().map_err(|error: BadNoise| text(error.localize()))
}

/// A whole number within `range`, which may be written `5000`, `5,000` or `5_000`.
pub fn number<T>(
    range: std::ops::RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone + Send + Sync + 'static,
{
    move |word| {
        let number = word.replace([',', '_'], "").parse().ok().filter(|it| range.contains(it));
        number.ok_or_else(|| {
            text(msg!(
                "give a whole number from {low} to {high}",
                "{low} から {high} までの整数にしてください。",
                low = range.start(),
                high = range.end()
            ))
        })
    }
}

/// `10`, `0.5` or `10s`.
pub fn seconds(word: &str) -> Result<Duration, String> {
    /// Over eleven days, and little enough that no deadline overflows.
    const MOST: f64 = 1e6;
    let number = word.trim().trim_end_matches('s').parse().ok();
    number.filter(|&it| it > 0.0 && it <= MOST).map(Duration::from_secs_f64).ok_or_else(|| {
        text(msg!(
            "give a number of seconds, above 0 and up to {MOST}",
            "0 より大きく、{MOST} 以下の秒数にしてください。"
        ))
    })
}

/// `4K`, `4KB`, `4096`, or `4`, which can only mean kilobytes.
fn memory_size(word: &str) -> Result<Capacity, &'static str> {
    let word = word.to_ascii_uppercase();
    let (digits, unit) =
        word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
    let bytes = match (digits.parse::<usize>(), unit.trim()) {
        (Ok(count @ ..=16), "" | "K" | "KB" | "KIB") => count * 1024,
        (Ok(count), "" | "B") => count,
        _ => 0,
    };
    Capacity::new(bytes).ok_or(tr(
        "a size is from 1K to 16K, or from 1024 to 16384 bytes",
        "大きさは 1K から 16K まで (1024 から 16384 バイトまで) です。",
    ))
}

pub fn language(word: &str) -> Result<Language, &'static str> {
    Language::named(word).ok_or(tr("give en or ja", "en か ja にしてください。"))
}

/// A board or a record, which unlike a path may be empty.
pub fn any_text() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

pub fn game() -> impl TypedValueParser<Value = Game> {
    /// Takes every name of a game, and offers the usual ones to a shell's completion.
    #[derive(Clone)]
    struct Parser;

    impl TypedValueParser for Parser {
        type Value = Game;

        fn parse_ref(
            &self,
            command: &clap::Command,
            argument: Option<&clap::Arg>,
            word: &OsStr,
        ) -> Result<Game, clap::Error> {
            let advice = tr("give reversi or tictactoe", "reversi か tictactoe にしてください。");
            let named = move |word: String| Game::named(&word).ok_or(advice);
            StringValueParser::new().try_map(named).parse_ref(command, argument, word)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(Game::ALL.into_iter().map(|game| game.key().into())))
        }
    }
    Parser
}

/// A word that is not UTF-8 can only name a file, such as one from a Japanese Windows archive.
pub fn player_named(word: OsString) -> Result<PlayerName, NameError> {
    word.to_str().map_or_else(|| Ok(PlayerName::file(Path::new(&word))), str::parse)
}

impl ValueParserFactory for PlayerName {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        let named = |word| player_named(word).map_err(|error| text(error.localize()));
        OsStringValueParser::new().try_map(named).into()
    }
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
            help += &format!("  {name}{padding}{}\n", about.get(current_language()));
        }
    }
    help + tr(
        "\nAlso basic:NAME (the same player in BASIC), FILE.bas (your own) and gtp:COMMAND.",
        "\nほかに、basic:名前 (BASIC 版)、ファイル.bas (自分のプレイヤー)、gtp:コマンド も使えます。",
    )
}
