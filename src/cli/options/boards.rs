//! The options that say which game is played, and from where.

use std::ffi::OsString;
use std::path::PathBuf;

use super::values::{any_text, game, number};
use crate::cli::help::Heading;
use crate::cli::tr;
use crate::commands::inputs::{Setup, looks_like_a_board};
use crate::games::archive::MOST_GAMES;
use crate::games::{Game, Scoring};

/// `--game`.
#[derive(clap::Args)]
#[group(skip)]
pub struct GameOption {
    #[arg(long, help_heading = Heading::Games, value_parser = game(), hide_possible_values = true, help = tr(
        "The game: reversi or tictactoe [default: the one that the board or a player calls for, else reversi]",
        "ゲーム。reversi (リバーシ) か tictactoe (三目ならべ) [指定しないとき: ボードやプレイヤーに合うほう、なければ reversi]",
    ))]
    pub game: Option<Game>,
}

/// `--game`, `--board` and `--number`.
#[derive(clap::Args)]
#[group(skip)]
pub struct BoardOptions {
    #[command(flatten)]
    game: GameOption,

    #[arg(long, help_heading = Heading::Games, allow_hyphen_values = true, value_parser = any_text(), help = tr(
        "The first position: a shape such as 6x6 or cross, a 65-character string, or a file",
        "はじめの局面。6x6 や cross などの形の名前、65 文字の文字列、またはファイル",
    ))]
    board: Option<PathBuf>,

    #[arg(long, value_name = "N", help_heading = Heading::Games, value_parser = number(1..=MOST_GAMES), help = tr(
        "Which game or board to take from a file that holds several, counting from 1",
        "ファイルに試合やボードがいくつもあるとき、何番目を使うか。1 から数えます",
    ))]
    number: Option<usize>,
}

impl BoardOptions {
    pub fn setup(self, moves: MovesOption) -> Setup {
        Setup { game: self.game.game, board: self.board, moves: moves.moves, number: self.number }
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
        let setup = self.options.setup(moves);
        Setup { board: self.position.or(setup.board), ..setup }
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
    #[arg(long, value_name = "RECORD", help_heading = Heading::Games, value_parser = any_text(), help = tr(
        "Moves to play first, such as F5f6E6, or a file that holds them",
        "先に打っておく手。F5f6E6 のような手の記録か、それを書いたファイル",
    ))]
    pub moves: Option<PathBuf>,
}

/// `--opening`.
#[derive(clap::Args)]
#[group(skip)]
pub struct OpeningOption {
    #[arg(long, value_name = "N", help_heading = Heading::Games, value_parser = number(0..=u32::MAX), help = tr(
        "Start each game with N random moves; a match plays each such opening with both colours [default: 0]",
        "試合のはじめに、N 手をランダムに打ちます。対戦では、同じはじめ方で先手と後手を入れかえて 2 試合します [指定しないとき: 0]",
    ))]
    pub opening: Option<u32>,
}

/// `--plain`.
#[derive(clap::Args)]
#[group(skip)]
pub struct ScoringOption {
    #[arg(long, help = tr(
        "Count only discs: squares left empty do not go to the winner",
        "石だけを数えます。残った空きマスを、勝ったほうに足しません",
    ))]
    plain: bool,
}

impl ScoringOption {
    pub fn scoring(&self) -> Scoring {
        if self.plain { Scoring::Plain } else { Scoring::Tournament }
    }
}
