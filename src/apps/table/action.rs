//! What a person can do at the table, in any host.

use serde::{Deserialize, Serialize};

use crate::games::{Color, Square};
use crate::machine::code;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Plays on a square, or paints it.
    Square(Square),
    /// Carries the last stroke of paint on to a square.
    Drag(Square),
    Cursor(Direction),
    /// Moves the cursor to the next legal square.
    NextSquare,
    /// As [`Self::Square`], at the cursor. It also lets a paused computer make one move.
    Confirm,
    Undo,
    NewGame,
    Swap,
    Hint,
    Map,
    Pause,
    Inspect,
    /// Replays this game, or in the editor the perfect one.
    Review,
    Edit,
    /// Plays from the board that the editor or the replay shows.
    Play,
    /// Leaves the editor or the replay.
    Back,
    Copy,
    Quit,

    Brush(Paint),
    ChangeTurn,
    NextShape,
    Solve,
    /// A board, in any notation.
    Paste(String),

    /// Shows the replay's board after this many moves.
    GoTo(usize),
    First,
    Previous,
    Next,
    Last,
    NextMistake,
    /// Has the person try the move that comes next in the replay, or the one with this index.
    Retry,
    RetryAt(usize),
    /// The same for the next of the moves that decided the game.
    NextKeyMove,
}

impl Action {
    /// What a key does if no button has it.
    pub(in crate::apps) fn of_key(key: u8) -> Option<Self> {
        match key {
            code::SPACE | code::ENTER => Some(Self::Confirm),
            code::TAB => Some(Self::NextSquare),
            code::BACKSPACE => Some(Self::Undo),
            code::HOME => Some(Self::First),
            code::END => Some(Self::Last),
            b'I' => Some(Self::Inspect),
            _ => Direction::ALL.into_iter().find(|it| it.key() == key).map(Self::Cursor),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The code of its arrow key.
    pub fn key(self) -> u8 {
        [code::LEFT, code::RIGHT, code::UP, code::DOWN][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    Disc(Color),
    Hole,
    Empty,
}
