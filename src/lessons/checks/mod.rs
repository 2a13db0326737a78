//! The checks. Each judges what a listing does, never how it is written, and tries the smallest
//! boards first.

pub mod arrows;
mod mishap;
pub mod own_board;
pub mod reversi;
pub mod search;
pub mod tictactoe;
pub mod unbeaten;
mod whole_games;

use std::path::Path;

use super::{Language, say};
use crate::analysis::labelled_grid;
use crate::basic::Computer;
use crate::games::{Bitboard, Color, Game, Position, Square};
use crate::listing;
use crate::machine::Capacity;
use crate::players::{BasicPlayer, Entrant, Limits, Player, PlayerName, Seed, Turn};
use crate::text::{indented, printable};

/// What was shown to be right, or what is wrong.
pub type Verdict = Result<String, String>;

/// The checks draw the same numbers every time, so a listing that passes once always does.
const SEED: Seed = Seed(1);

/// What the learner handed in.
pub struct Answer<'a> {
    pub text: &'a [u8],
    pub path: &'a str,
    pub language: Language,
}

impl Answer<'_> {
    /// A machine that has loaded the listing.
    fn computer(&self) -> Result<Computer, String> {
        let listing = listing::parse(self.text).map_err(|problem| self.unreadable(problem))?;
        let mut computer = Computer::new(Capacity::STANDARD);
        listing.load_into(&mut computer).map_err(|problem| match listing.size() {
            size if size > Capacity::STANDARD.bytes() => say!(
                self.language,
                "The program takes {size} bytes, and the machine has 1024.\n\
                 Leave out some comments, spaces or THENs.",
                "プログラムが {size} バイトあります。入るのは 1024 バイトまでです。\n\
                 コメントや空白、THEN をへらしましょう。",
            ),
            _ => self.unreadable(problem),
        })?;
        if computer.machine.program.used() == 0 {
            return Err(say!(
                self.language,
                "There is no program in the file. `sanmoku learn reset` brings the starter back.",
                "ファイルにプログラムがありません。sanmoku learn reset ではじめにもどせます。",
            ));
        }
        Ok(computer)
    }

    fn entrant(&self, game: Game) -> Result<Entrant, String> {
        self.computer()?;
        let name = PlayerName::file(Path::new(self.path));
        Entrant::from_text(&name, self.text, game, &Limits::default())
            .map_err(|problem| self.unreadable(problem))
    }

    fn unreadable(&self, problem: impl std::fmt::Display) -> String {
        let problem = printable(&problem.to_string());
        say!(self.language, "The file cannot be used: {problem}", "ファイルを読めません: {problem}")
    }

    /// The listing's move, or the board and why it made none.
    fn ask(&self, player: &mut dyn Player, turn: &Turn) -> Result<Square, String> {
        player.choose(turn, &crate::jobs::Context::transitional()).map_err(|forfeit| {
            let why = mishap::of_player(
                self.language,
                &self.computer().expect("it has been loaded"),
                &forfeit,
            );
            format!("{}\n{why}", self.picture(&turn.position, None))
        })
    }

    /// The board as a learner needs it: legal squares show their numbers.
    fn picture(&self, position: &Position, chosen: Option<Square>) -> String {
        let cell = |square| {
            let number = position.game().number_of(square);
            match position.moves().contains(square) {
                true if Some(square) == chosen => format!("{:^4}", format!("[{number}]")),
                true => format!("{number:^4}"),
                false => format!("{:^4}", position.symbol(square)),
            }
        };
        let (me, board) = (self.side(position), indented(&labelled_grid(position, 4, cell), 4));
        say!(
            self.language,
            "You are {me}. The numbers are the squares that you may take.\n\n{board}",
            "あなたは {me} です。数字は、いま打てるマスの番号です。\n\n{board}",
        )
    }

    /// The side to move, by the character that pictures use for it.
    fn side(&self, position: &Position) -> String {
        match (position.game(), position.to_move()) {
            (Game::TicTacToe, Color::Black) => "x".into(),
            (Game::TicTacToe, Color::White) => "o".into(),
            (Game::Reversi, Color::Black) => say!(self.language, "black (b)", "黒 (b)"),
            (Game::Reversi, Color::White) => say!(self.language, "white (w)", "白 (w)"),
        }
    }

    /// Such as `2, 4 or 6`.
    fn any_of(&self, game: Game, squares: Bitboard) -> String {
        let numbers: Vec<_> =
            squares.into_iter().map(|it| game.number_of(it).to_string()).collect();
        let Some((last, others @ [_, ..])) = numbers.split_last() else { return numbers.concat() };
        let others = others.join(", ");
        say!(self.language, "{others} or {last}", "{others} か {last}")
    }

    /// The board with the move that was `chosen`, `why` that is wrong, and how to look into it.
    fn wrong_move(&self, position: &Position, chosen: Square, why: &str) -> String {
        let (picture, number) =
            (self.picture(position, Some(chosen)), position.game().number_of(chosen));
        let command = format!("sanmoku explain {} \"{position}\"", self.quoted_path());
        say!(
            self.language,
            "{picture}\nYour program took square {number}.\n{why}\n\nTo try this board again:\n    {command}",
            "{picture}\nプログラムは {number} のマスに打ちました。\n{why}\n\nこの盤面をもう一度ためすには:\n    {command}",
        )
    }

    /// The file, as a word of a command.
    fn quoted_path(&self) -> String {
        let path = printable(self.path);
        shlex::try_quote(&path).map_or(path.clone(), Into::into)
    }
}

/// The listing of `entrant`, ready for a game.
fn new_player(entrant: &Entrant, seed: Seed) -> BasicPlayer {
    let mut player = entrant.basic_player().expect("it was made from a listing");
    player.start_game(seed.random());
    player
}

/// The squares that have the highest value.
fn best_of(values: &[(Square, i32)]) -> Bitboard {
    let top = values.iter().map(|&(_, value)| value).max();
    values.iter().filter(|&&(_, value)| Some(value) == top).map(|&(square, _)| square).collect()
}

/// Squares' numbers over their values, as two rows.
fn value_table(language: Language, game: Game, values: &[(Square, i32)]) -> String {
    let squares: String = values.iter().map(|it| format!("{:5}", game.number_of(it.0))).collect();
    let scores: String = values.iter().map(|it| format!("{:5}", it.1)).collect();
    say!(language, "    square{squares}\n    score {scores}", "    マス{squares}\n    点数{scores}")
}
