//! The options that several commands share, each declared once.

mod boards;
mod values;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Arg;

pub use boards::{
    BoardArgument, BoardOptions, GameOption, MovesOption, OpeningOption, ScoringOption,
};
pub use values::{any_text, language, noise, number, seconds};

use super::execute::context;
use super::help::Heading;
use super::tr;
use crate::basic::Pace;
use crate::jobs::Context;
use crate::machine::Capacity;
use crate::native::output::{Kind, Output};
use crate::players::Limits;

/// `--budget`, `--time-limit` and `--memory`.
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("memory", |it| it.help_heading(Heading::Limits)))]
pub struct PlayerOptions {
    #[arg(long, value_name = "N", help_heading = Heading::Limits, value_parser = number(1..=u64::MAX), help = tr(
        "Statements that a listing may run for one move [default: 10000000 in reversi, 100000000 in tic-tac-toe]",
        "1 手に使える命令数の上限 [指定しないとき: リバーシは 10000000、三目ならべは 100000000]",
    ))]
    budget: Option<u64>,

    #[arg(long, value_name = "SECONDS", default_value = "10", help_heading = Heading::Limits, value_parser = seconds, help = tr(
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
    #[arg(long, value_name = "SIZE", value_parser = values::memory_size, help = tr(
        "Room for the program, from 1K (a real board) to 16K [default: 1K]",
        "プログラムを入れる場所の大きさ。1K (本物のマシンと同じ) から 16K まで [指定しないとき: 1K]",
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
    #[arg(long, help_heading = Heading::Output, help = tr("Print the result as JSON", "結果を JSON で表示します"))]
    pub json: bool,
}

/// `--output`, for a listing that is otherwise printed.
#[derive(clap::Args)]
#[group(skip)]
pub struct WriteOption {
    #[arg(long, short, value_name = "FILE.bas", help = tr(
        "Write the listing to this file instead of standard output",
        "プログラムを、画面 (標準出力) ではなく、このファイルに書き出します",
    ))]
    output: Option<PathBuf>,
}

impl WriteOption {
    pub fn claim(&self, kind: Kind) -> super::Result<Output> {
        Output::claim("--output", self.output.as_deref().unwrap_or(Path::new("-")), kind)
    }
}

/// `--seed`.
#[derive(clap::Args)]
#[group(skip)]
pub struct SeedOption {
    #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX), help = tr(
        "The same seed makes the same random choices [default: a new seed]",
        "シード。同じ数にすると、ランダムな手も同じになります [指定しないとき: 新しいシード]",
    ))]
    pub seed: Option<u64>,
}

/// `--seed` for the machine, whose seeds have 16 bits.
#[derive(clap::Args)]
#[group(skip)]
pub struct MachineSeedOption {
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(-32768..=65535), help = tr(
        "Do `SRND N` just before the program starts",
        "プログラムを動かす直前に `SRND N` を実行します",
    ))]
    seed: Option<i32>,
}

impl MachineSeedOption {
    pub fn seed(&self) -> Option<i16> {
        self.seed.map(|seed| seed as i16)
    }
}

/// `--speed`.
#[derive(clap::Args)]
#[group(skip)]
pub struct SpeedOption {
    #[arg(long, value_name = "N|max", value_parser = values::speed, help = tr(
        "A multiple of a real board's pace of 1,000 statements a second, or `max` [default: 1; headless: max]",
        "本物のマシン (1 秒に 1,000 命令) の何倍の速さで動かすか。max は全速力です [指定しないとき: 1、--headless では max]",
    ))]
    pub speed: Option<Pace>,
}

/// For `mut_arg`: makes the help of a shared option give this command's own `default`.
pub fn by_default(default: impl Display) -> impl FnOnce(Arg) -> Arg {
    move |option| {
        let help = option.get_help().map(ToString::to_string).unwrap_or_default();
        let opening = tr(" [default: ", " [指定しないとき: ");
        let meaning = help.split(opening).next().unwrap_or_default();
        option.help(format!("{meaning}{opening}{default}]"))
    }
}
