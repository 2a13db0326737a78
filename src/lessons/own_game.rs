//! Which games at the table count for lesson 10.
//!
//! Hints and undo are allowed, since few people could win without them. Moves that the learner did
//! not make are not.

use serde::{Deserialize, Serialize};

use crate::apps::table::{Participant, Played};
use crate::games::{Color, Position, Record};
use crate::i18n::{Localize, Message, msg};
use crate::listing;

const OPPONENT: &str = "perfect";
/// Comes between a board's file and its game.
const SEPARATOR: &str = "\n; played = ";

/// A game in which the learner made every move of one side, and the perfect player the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnGame {
    pub record: Record,
    /// The learner's.
    pub side: Color,
    /// Whether they saw a hint or took a move back.
    pub had_help: bool,
}

/// Why a game does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncounted {
    OtherPlayers,
    OtherBoard,
    SwappedSides,
    /// It began part of the way through a game that was not the learner's.
    GivenMoves,
}

impl OwnGame {
    /// Judges each of a table's `games`, finished or not, for a learner whose board is `board`.
    pub fn judge(games: &[Played], board: Position) -> Vec<Result<Self, Uncounted>> {
        let mut judged = Vec::new();
        for played in games {
            judged.push(Self::of(played, board, &judged));
        }
        judged
    }

    fn of(
        played: &Played,
        board: Position,
        earlier: &[Result<Self, Uncounted>],
    ) -> Result<Self, Uncounted> {
        let Played { players, record, aids, .. } = played;
        let side = match players {
            [Participant::Person, Participant::Computer(name)] if name == OPPONENT => Color::Black,
            [Participant::Computer(name), Participant::Person] if name == OPPONENT => Color::White,
            _ => return Err(Uncounted::OtherPlayers),
        };
        // To go on from the middle of one's own game is only a long undo.
        let given = &record.plies()[..played.given_moves];
        let began_so = |own: &Self| own.side == side && own.record.plies().starts_with(given);
        if record.start() != board {
            Err(Uncounted::OtherBoard)
        } else if aids.swap {
            Err(Uncounted::SwappedSides)
        } else if !given.is_empty() && !earlier.iter().flatten().any(began_so) {
            Err(Uncounted::GivenMoves)
        } else {
            let had_help = aids.hint || aids.undo || !given.is_empty();
            Ok(Self { record: record.clone(), side, had_help })
        }
    }

    pub fn is_won(&self) -> bool {
        let end = self.record.position();
        end.is_over() && end.winner() == Some(self.side)
    }

    /// Whether to remember this in place of `kept`. On one board a loss never replaces a win, nor
    /// a win with help one without.
    pub fn replaces(&self, kept: &Self) -> bool {
        let merit = |game: &Self| (game.is_won(), game.is_won() && !game.had_help);
        self.record.start() != kept.record.start() || merit(self) >= merit(kept)
    }

    /// What a check is given: the board's `file`, and then `game`. The last line is always ours,
    /// so nothing that is written in the file can pass for a game.
    pub fn attach(game: Option<&Self>, file: &[u8]) -> Vec<u8> {
        format!("{}{SEPARATOR}{}", listing::decode_text(file), serde_json::json!(game)).into()
    }

    pub(super) fn detach(text: &str) -> (&str, Option<Self>) {
        let (file, game) = text.rsplit_once(SEPARATOR).unwrap_or((text, ""));
        (file, serde_json::from_str(game).ok())
    }
}

impl Localize for Uncounted {
    fn localize(&self) -> Message {
        match self {
            Self::OtherPlayers => msg!(
                "This game does not count: it is not you against perfect.",
                "あなたと perfect の試合ではないので、記録されません。"
            ),
            Self::OtherBoard => msg!(
                "This game does not count: it is not on your board. Choose Edit, and then Play.",
                "作ったボードとちがうので、この試合は記録されません。「編集」を選んでから、「打つ」を選びましょう。"
            ),
            Self::SwappedSides => msg!(
                "This game does not count: the sides were swapped part-way. Choose New game.",
                "とちゅうで交代したので、この試合は記録されません。「次の試合」を選びましょう。"
            ),
            Self::GivenMoves => msg!(
                "This game does not count: its first moves are not yours. Choose Edit, and then Play.",
                "はじめの手を自分で打っていないので、この試合は記録されません。「編集」を選んでから、「打つ」を選びましょう。"
            ),
        }
    }
}
