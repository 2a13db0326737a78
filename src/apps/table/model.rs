//! What the table shows, with nothing about where or how.

use serde::{Serialize, Serializer};

use super::Action;
use crate::analysis::review::Comparison;
use crate::analysis::values::Assessment;
use crate::apps::view::Board;
use crate::games::{Color, Game, Ply, Position, Square};
use crate::i18n::{Message, msg};
use crate::machine::code;
use crate::report::Graph;
use crate::solver::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Play,
    /// Two computer players, shown to a room.
    Watch,
    Edit,
    Replay,
}

#[derive(Debug, Serialize)]
pub struct Model {
    pub mode: Mode,
    pub board: Board,
    /// Black and white.
    pub sides: [Side; 2],
    pub moves: Vec<Move>,
    /// How many of the moves are on the board.
    pub moves_shown: usize,
    /// What is happening, or what the last action came to.
    pub status: Message,
    /// The keys that follow from the status, which a host with buttons alone leaves unsaid.
    pub key_advice: Option<Message>,
    /// How the game ended, if it has on this board.
    pub result: Option<Message>,
    /// A few words of less importance, such as the cursor's square.
    pub detail: Message,
    pub buttons: Vec<Button>,
    /// Only the editor has these two.
    pub brushes: Vec<Button>,
    pub solve: Option<SolveState>,
    /// Only the replay has this.
    pub review: Option<ReviewState>,
}

#[derive(Debug, Serialize)]
pub struct Side {
    /// Such as `black` or `X`.
    pub side: Message,
    /// Who plays it. It is the user's own text, and empty where that is not known.
    pub name: Message,
    /// A few words about it, such as the discs that it threw away.
    pub note: Message,
    /// Its discs, in reversi.
    pub count: Option<u32>,
    pub is_to_move: bool,
    pub is_thinking: bool,
    pub has_won: bool,
}

#[derive(Debug, Serialize)]
pub struct Move {
    pub side: Color,
    pub square: Square,
    /// As a record writes it.
    pub text: String,
    /// What the review makes of it, in a word or a figure. It is empty if nothing is known.
    pub verdict: Message,
    pub is_mistake: bool,
}

/// What the review has found, and how far it has got.
#[derive(Debug, Serialize)]
pub struct ReviewState {
    pub start: Position,
    pub graph: Graph,
    pub key_moves: Vec<KeyMoveCard>,
    /// What the sign of an estimate means, if there are any.
    pub estimates: Option<Message>,
    /// Whether its first answer is there, and whether it is still at work.
    pub is_answered: bool,
    pub is_running: bool,
    /// Whether the person is trying a move again, and how the new move has done.
    pub is_retrying: bool,
    pub comparison: Option<Comparison>,
}

#[derive(Debug, Serialize)]
pub struct KeyMoveCard {
    /// Its place among the moves.
    pub index: usize,
    pub side: Color,
    pub story: Message,
    pub reason: Option<Message>,
    pub cost: Option<Message>,
}

#[derive(Debug, Serialize)]
pub struct Button {
    pub action: Action,
    pub label: Message,
    /// The code of its key, which is serialised as the key's name.
    #[serde(serialize_with = "serialize_key")]
    pub key: u8,
    /// If it is not, its action only says why.
    pub is_enabled: bool,
    pub is_on: bool,
}

/// How far the editor's solve has got. The bounds are for the side to move.
#[derive(Debug, Serialize)]
pub struct SolveState {
    pub bounds: Bounds,
    pub nodes: u64,
    pub is_running: bool,
}

impl Model {
    pub(super) fn status_with_keys(&self) -> Message {
        Message::lines([self.status.clone()].into_iter().chain(self.key_advice.clone()))
    }

    /// With nothing but the board, and what that says about each side.
    pub(super) fn new(mode: Mode, board: Board) -> Self {
        let (position, is_over) = (board.position, board.position.is_over());
        let side = |color| Side {
            side: position.game().side(color),
            name: Message::default(),
            note: Message::default(),
            count: (position.game() == Game::Reversi).then(|| position.discs(color).len()),
            is_to_move: !is_over && position.to_move() == color,
            is_thinking: false,
            has_won: is_over && position.winner() == Some(color),
        };
        Self {
            mode,
            board,
            sides: Color::BOTH.map(side),
            moves: Vec::new(),
            moves_shown: 0,
            status: Message::default(),
            key_advice: None,
            result: None,
            detail: Message::default(),
            buttons: Vec::new(),
            brushes: Vec::new(),
            solve: None,
            review: None,
        }
    }
}

impl Move {
    pub(super) fn new(ply: &Ply, assessment: Option<Assessment>) -> Self {
        let verdict = assessment.map(|it| match (it.basis.sign(), ply.before.game()) {
            (sign, _) if !it.is_mistake() => msg!("{sign}ok", "{sign}よい"),
            ("", Game::Reversi) => Message::verbatim(-it.loss),
            (sign, Game::Reversi) => Message::verbatim(format!("{sign} {}", -it.loss)),
            (_, Game::TicTacToe) => msg!("bad", "ミス"),
        });
        Self {
            side: ply.before.to_move(),
            square: ply.square,
            text: ply.to_string(),
            verdict: verdict.unwrap_or_default(),
            is_mistake: assessment.is_some_and(Assessment::is_mistake),
        }
    }
}

impl Button {
    pub(in crate::apps) fn new(key: u8, action: Action, label: Message) -> Self {
        Self { action, label, key, is_enabled: true, is_on: false }
    }

    pub(super) fn hint() -> Self {
        Self::new(b'H', Action::Hint, msg!("Hint", "ヒント"))
    }

    pub(in crate::apps) fn undo() -> Self {
        Self::new(b'U', Action::Undo, msg!("Undo", "もどす"))
    }

    pub(super) fn back() -> Self {
        Self::new(code::ESCAPE, Action::Back, msg!("Close", "閉じる"))
    }

    pub(super) fn copy() -> Self {
        Self::new(b'C', Action::Copy, msg!("Copy", "コピー"))
    }

    pub(in crate::apps) fn quit() -> Self {
        Self::new(b'Q', Action::Quit, msg!("Quit", "終わる"))
    }

    pub(in crate::apps) fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub(in crate::apps) fn enabled_if(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

pub fn key_name(key: u8) -> String {
    match key {
        code::ESCAPE => "Esc".into(),
        code::LEFT => "←".into(),
        code::RIGHT => "→".into(),
        code::UP => "↑".into(),
        code::DOWN => "↓".into(),
        letter => char::from(letter).into(),
    }
}

fn serialize_key<S: Serializer>(key: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&key_name(*key))
}
