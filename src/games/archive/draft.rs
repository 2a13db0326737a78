//! A game as a file gives it, and playing it by the rules.

use arrayvec::ArrayString;
use unicode_normalization::UnicodeNormalization;

use super::{Details, Fault, GameError};
use crate::games::record::IllegalMove;
use crate::games::{Color, Game, Grid, Position, Record, RecordError, Square};

/// More than a game can have, even with a pass after every move.
pub const MOST_STEPS: usize = 200;
/// Fewer moves than this that fit only another start are more likely a slip.
const CONVINCING_MOVES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Play(Square),
    Pass,
    /// Something that stands where a move should.
    Stray,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub action: Action,
    /// Whose move the file says it is.
    pub side: Option<Color>,
    text: ArrayString<24>,
    line: Option<usize>,
}

impl Step {
    pub fn new(action: Action, text: &str, line: Option<usize>) -> Self {
        Self { action, side: None, text: quoted(text), line }
    }

    /// The move in a field that holds one and nothing else.
    pub fn in_field(text: &str, grid: Grid, line: Option<usize>) -> Self {
        let text: String = text.trim().chars().take(24).nfkc().collect();
        let action = match &*text.to_ascii_lowercase() {
            "" | "-" | "--" | "pa" | "ps" | "pass" | "tt" => Action::Pass,
            name => grid.square(name).map_or(Action::Stray, Action::Play),
        };
        Self::new(action, if text.is_empty() { "pass" } else { &text }, line)
    }

    pub fn square(&self) -> Option<Square> {
        if let Action::Play(square) = self.action { Some(square) } else { None }
    }

    /// Whether its text is too short to be a word, and so is a square with a slip in it.
    pub fn is_short(&self) -> bool {
        self.text.len() < 3
    }

    fn is_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

/// The start of `text`, fit for a message.
pub fn quoted(text: &str) -> ArrayString<24> {
    let mut start = ArrayString::new();
    _ = text.chars().try_for_each(|c| start.try_push(if c.is_control() { '\u{FFFD}' } else { c }));
    start
}

#[derive(Default)]
pub struct Draft {
    pub details: Details,
    pub start: Option<Position>,
    /// Whether `start` came without a side to move, so that the first move may show it.
    pub side_is_open: bool,
    pub grid: Grid,
    /// Whether capitals are black's moves, if there are small letters too.
    pub case_matters: bool,
    pub steps: Vec<Step>,
    error: Option<GameError>,
}

impl Draft {
    pub fn push(&mut self, step: Step) {
        match self.steps.len() {
            ..MOST_STEPS => self.steps.push(step),
            _ => self.fail(step.line, Fault::TooLong),
        }
    }

    /// Only the first fault is kept, since others may follow from it.
    pub fn fail(&mut self, line: Option<usize>, fault: Fault) {
        self.error.get_or_insert_with(|| GameError { game: None, line, fault: fault.into() });
    }

    /// The game from its own first position, or else from `given`, or else from the standard one.
    pub fn play(&self, given: Option<Position>) -> Result<Record, GameError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let standard = self.grid.start();
        let start = self.start.or(given.filter(|_| self.grid == Grid::FULL)).unwrap_or(standard);
        let first_side = self.steps.first().and_then(|step| step.side);
        self.play_from(start).or_else(|error| {
            let is_convincing = first_side.is_some() || self.steps.len() >= CONVINCING_MOVES;
            let others = match self.start {
                Some(_) if self.side_is_open => vec![start.pass()],
                None if start == standard && is_convincing => {
                    vec![mirrored(start), start.pass(), mirrored(start).pass()]
                }
                _ => Vec::new(),
            };
            let mut attempts: Vec<_> = others.into_iter().map(|it| self.play_from(it)).collect();
            attempts.insert(0, Err(error));
            // The start that explains the most moves is the one whose error helps.
            let reach = |attempt: &Result<Record, (usize, GameError)>| match attempt {
                Ok(_) => usize::MAX,
                Err((moves, _)) if *moves >= CONVINCING_MOVES => *moves,
                Err(_) => 0,
            };
            let best = attempts.into_iter().rev().max_by_key(reach);
            best.expect("there is a first attempt").map_err(|(_, error)| error)
        })
    }

    /// An error comes with the number of legal moves before it.
    fn play_from(&self, start: Position) -> Result<Record, (usize, GameError)> {
        let occurs = |capital| {
            self.steps.iter().any(|it| it.square().is_some() && it.is_capital() == capital)
        };
        let case_matters = self.case_matters && occurs(true) && occurs(false);
        let mut record = Record::new(start);
        for step in &self.steps {
            let (played, position) = (record.plies().len(), record.position());
            let mover = position.to_move();
            let reason = match step.action {
                Action::Play(_) if step.side == Some(!mover) && !position.is_over() => {
                    Some(IllegalMove::WrongSide(mover))
                }
                Action::Play(square) => match record.play(square) {
                    Ok(()) if case_matters && step.is_capital() != (mover == Color::Black) => {
                        Some(IllegalMove::OutOfTurn(start.game(), mover))
                    }
                    Ok(()) => continue,
                    Err(reason) => Some(reason),
                },
                Action::Pass if record.just_passed() || position.is_over() => continue,
                Action::Pass => Some(IllegalMove::NeedlessPass),
                Action::Stray => None,
            };
            let (number, text) = (played + 1, step.text.to_string());
            let fault = match reason {
                None => Fault::Record(RecordError::NotASquare { number, text }),
                Some(reason) => {
                    let error = RecordError::Illegal { number, text, reason, position };
                    if self.grid == Grid::FULL {
                        Fault::Record(error)
                    } else {
                        Fault::OnSmallBoard(error)
                    }
                }
            };
            return Err((played, GameError { game: None, line: step.line, fault: fault.into() }));
        }
        Ok(record)
    }
}

/// The four first discs with their colours swapped, as they look if the rows count from below.
fn mirrored(start: Position) -> Position {
    let [black, white] = Color::BOTH.map(|color| start.discs(color));
    Position::new(Game::Reversi, white, black, start.holes(), Color::Black)
}
