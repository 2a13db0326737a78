//! A game so far, and its notation: `F5f6E6`, black's moves in capitals and no passes.

use std::fmt;

use pest::Parser;
use unicode_normalization::UnicodeNormalization;

use super::{Color, Game, Position, Square};
use crate::i18n::{Localize, Message, msg};
use crate::text::printable;

/// No game's record comes near this many bytes.
const LONGEST_TEXT: usize = 4096;

#[derive(pest_derive::Parser)]
#[grammar = "games/record.pest"]
struct Grammar;

/// A first position and legal moves from it. Forced passes are taken as they come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Position,
    plies: Vec<Ply>,
}

/// One move, with the position in which it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Ply {
    pub before: Position,
    pub square: Square,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    GameOver,
    OffBoard,
    Hole,
    Taken,
    FlipsNothing(Color),
    /// A record gives the move to the other side, by its case. This is the side to move.
    OutOfTurn(Game, Color),
    /// The same, in a format that names the side of each move.
    WrongSide(Color),
    NeedlessPass,
}

impl Localize for IllegalMove {
    fn localize(&self) -> Message {
        match *self {
            Self::GameOver => msg!("the game is already over", "試合はもう終わっています。"),
            Self::OffBoard => msg!("that square is off the board", "そのマスはボードの外です。"),
            Self::Hole => msg!("that square is a hole", "そのマスはあなです。"),
            Self::Taken => msg!("that square is taken", "そのマスは空いていません。"),
            Self::FlipsNothing(color) => msg!(
                "{side} would flip nothing there",
                "{side}がそこに打っても、石を 1 つもひっくり返せません。",
                side = Game::Reversi.side(color)
            ),
            Self::OutOfTurn(game, color) => msg!(
                "it is {mover}'s turn, and capitals are {first}'s",
                "ここは「{mover}」の番です。大文字で書くのは「{first}」の手です。",
                mover = game.side(color),
                first = game.side(Color::Black)
            ),
            Self::WrongSide(color) => msg!(
                "it is {mover}'s turn, but the move is given as {other}'s",
                "ここは{mover}の番ですが、{other}の手として書かれています。",
                mover = Game::Reversi.side(color),
                other = Game::Reversi.side(!color)
            ),
            Self::NeedlessPass => msg!(
                "only a side with no move may pass",
                "パスできるのは、打てるマスがないときだけです。"
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordError {
    TooLong,
    NotASquare { number: usize, text: String },
    Illegal { number: usize, text: String, reason: IllegalMove, position: Position },
}

impl Localize for RecordError {
    fn localize(&self) -> Message {
        match self {
            Self::TooLong => msg!(
                "the record is longer than {LONGEST_TEXT} bytes, which no game needs",
                "手の記録が長すぎます。読めるのは {LONGEST_TEXT} バイトまでです。"
            ),
            Self::NotASquare { number, text } => msg!(
                "move {number} of the record, `{text}`, is not a square; write moves like F5f6E6",
                "手の記録の {number} 手目の `{text}` は、マスの名前ではありません。F5f6E6 のように書いてください。"
            ),
            Self::Illegal { number, text, reason, position } => {
                let illegal = msg!(
                    "move {number} of the record, {text}, is illegal: {reason}",
                    "手の記録の {number} 手目の {text} は打てません。{reason}",
                    reason = reason.localize()
                );
                Message::sentences([illegal].into_iter().chain(choices(position)))
            }
        }
    }
}

fn choices(position: &Position) -> Option<Message> {
    let squares: Vec<_> = position.moves().into_iter().map(|square| square.to_string()).collect();
    let side = position.game().side(position.to_move());
    (!squares.is_empty()).then(|| {
        msg!(
            "({side} can play {squares})",
            "「{side}」が打てるマスは {squares} です。",
            side,
            squares = squares.join(" ")
        )
    })
}

impl Record {
    pub fn new(start: Position) -> Self {
        Self { start, plies: Vec::new() }
    }

    /// Plays the moves of `text` from `start`. Capitals name the mover only if both cases occur.
    pub fn parse(start: Position, text: &str) -> Result<Self, RecordError> {
        if text.len() > LONGEST_TEXT {
            return Err(RecordError::TooLong);
        }
        let text: String = text.nfkc().collect();
        let parsed = Grammar::parse(Rule::record, &text).expect("`stray` matches anything else");
        let items: Vec<_> = parsed.flatten().map(|pair| (pair.as_rule(), pair.as_str())).collect();
        let is_capital = |text: &str| text.starts_with(char::is_uppercase);
        let occurs = |capital| {
            items.iter().any(|&(rule, text)| rule == Rule::square && is_capital(text) == capital)
        };
        let case_matters = occurs(true) && occurs(false);

        let mut record = Self::new(start);
        for &(rule, text) in &items {
            let (number, position) = (record.plies.len() + 1, record.position());
            let illegal =
                |reason| RecordError::Illegal { number, text: text.into(), reason, position };
            match (rule, Square::parse(text)) {
                (Rule::square, Some(square)) => {
                    record.play(square).map_err(illegal)?;
                    if case_matters && is_capital(text) != (position.to_move() == Color::Black) {
                        return Err(illegal(IllegalMove::OutOfTurn(
                            start.game(),
                            position.to_move(),
                        )));
                    }
                }
                (Rule::pass, _) if !record.just_passed() && !position.is_over() => {
                    return Err(illegal(IllegalMove::NeedlessPass));
                }
                (Rule::stray, _) => {
                    return Err(RecordError::NotASquare { number, text: printable(text) });
                }
                _ => {}
            }
        }
        Ok(record)
    }

    pub fn start(&self) -> Position {
        self.start
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The position now, after any forced pass: it has moves unless the game is over.
    pub fn position(&self) -> Position {
        self.before_any_pass().skip_pass()
    }

    /// Whether the side to move has the turn because the other had to pass.
    pub fn just_passed(&self) -> bool {
        self.before_any_pass().must_pass()
    }

    /// The position that the last move left, even if its side to move must pass.
    pub fn before_any_pass(&self) -> Position {
        self.plies.last().map_or(self.start, |ply| ply.before.play(ply.square))
    }

    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let before = self.position();
        if before.moves().contains(square) {
            self.plies.push(Ply { before, square });
            Ok(())
        } else if before.is_over() {
            Err(IllegalMove::GameOver)
        } else if before.game().start().holes().contains(square) {
            Err(IllegalMove::OffBoard)
        } else if before.holes().contains(square) {
            Err(IllegalMove::Hole)
        } else if before.empty().contains(square) {
            Err(IllegalMove::FlipsNothing(before.to_move()))
        } else {
            Err(IllegalMove::Taken)
        }
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Ply> {
        self.plies.pop()
    }

    /// Takes back all but the first `moves` moves.
    pub fn truncate(&mut self, moves: usize) {
        self.plies.truncate(moves);
    }
}

impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.before.to_move() {
            Color::Black => f.pad(&self.square.to_string().to_ascii_uppercase()),
            Color::White => self.square.fmt(f),
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.plies.iter().try_for_each(|ply| write!(f, "{ply}"))
    }
}
