//! Commands that check a listing, and get it ready for a real board.

mod check;
mod game;
mod pack;
mod packed_files;

use super::help::examples;
use super::{Result, Status, tr};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(
        about = tr("Find the mistakes in a listing without running it", "プログラムを動かさずに、まちがいをさがします"),
        long_about = tr(
            "Find the mistakes in a listing without running it\n\n\
             A folder or a zip stands for the entries of a class, as in a tournament. Each of those also \
             tries two games, to show whether it can play.",
            "プログラムを動かさずに、まちがいをさがします\n\n\
             フォルダーや zip を書くと、大会と同じように、その中のプログラムを全部調べます。\
             そのときは、ためしに 2 試合ずつ打たせて、打てるかどうかも確かめます。",
        ),
        after_help = examples("sanmoku check game.bas\nsanmoku check class.zip"),
    )]
    Check(check::Arguments),

    #[command(
        about = tr("Write the numbered listing for a real board, and its size", "本物のマシンに送れる行番号つきのプログラムを書き出し、大きさを表示します"),
        after_help = examples("sanmoku pack game.txt --minify -o game.bas"),
    )]
    Pack(pack::Arguments),

    #[command(
        about = tr("Make a player into a whole game for a real board", "プレイヤーを、本物のマシンで遊べるゲームにします"),
        long_about = tr(
            "Make a player into a whole game for a real board\n\n\
             The game is played with the arrows and space, and fits the board's four slots. It is first \
             checked against the player's own moves. Without --disk or --json, you play it at once.",
            "プレイヤーを、本物のマシンで遊べるゲームにします\n\n\
             ゲームは矢印キーとスペースキーで遊べて、マシンの 4 つのスロットに入ります。はじめに、\
             プレイヤーと同じ手を打つか確かめます。--disk も --json もないときは、すぐに遊べます。",
        ),
        after_help = examples("sanmoku game mine.bas\nsanmoku game alphabeta:depth=2 --disk toy"),
    )]
    Game(Box<game::Arguments>),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Check(check) => check.run(),
            Self::Pack(pack) => pack.run(),
            Self::Game(game) => game.run(),
        }
    }
}

fn file_help() -> &'static str {
    tr(
        "A listing or label source in any encoding, a bundled name, or `-` for standard input",
        "プログラムのファイル (ラベルで書いたものも使えます)、はじめから入っているプログラムの名前、または `-` (標準入力)",
    )
}
