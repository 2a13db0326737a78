//! Commands that switch the computer on.

mod edit;
mod programs;
mod run;

use std::path::PathBuf;

use super::help::examples;
use super::{Result, Status, tr};
use run::Options;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(
        about = tr(
            "Load a listing and run it; with no FILE, just give the prompt",
            "プログラムを読みこんで動かします。FILE がなければ、マシンのスイッチを入れるだけです",
        ),
        after_help = examples("sanmoku run 3moku\nsanmoku run game.bas --headless --keys keys.txt"),
    )]
    Run {
        #[arg(help = file_help())]
        file: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    #[command(
        about = tr("Load a listing and stay at the prompt", "プログラムを読みこんで、入力を待ちます"),
        after_help = examples("sanmoku load game.bas --watch"),
    )]
    Load {
        #[arg(help = file_help())]
        file: PathBuf,
        #[command(flatten)]
        options: Options,
    },
    #[command(
        about = tr(
            "Write a listing on the workbench: each line is saved at once, and F5 tries it",
            "ワークベンチでプログラムを書きます。1 行ごとに保存され、F5 でためせます",
        ),
        after_help = examples("sanmoku edit mine.bas"),
    )]
    Edit(edit::Arguments),
    #[command(
        about = tr(
            "List the bundled programs, or print one",
            "付属のプログラムの名前をならべます。名前を指定すると、その中身を表示します",
        ),
        after_help = examples("sanmoku programs\nsanmoku programs reversi > mine.bas"),
    )]
    Programs {
        #[arg(help = tr("The program to print", "表示するプログラムの名前"))]
        name: Option<String>,
    },
}

fn file_help() -> &'static str {
    tr(
        "A listing in any encoding, or a name from `sanmoku programs`",
        "プログラムのファイルか、`sanmoku programs` で出てくる名前",
    )
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Run { file, options } => options.switch_on(file.as_deref(), true),
            Self::Load { file, options } => options.switch_on(Some(&file), false),
            Self::Edit(arguments) => arguments.run(),
            Self::Programs { name } => programs::print(name.as_deref()),
        }
    }
}
