//! What a listing is given and what it gives back: the interface that docs/players.md promises.

use std::ops::Range;

use super::{BadAnswer, Bound, Cause, Score, Turn, Walls};
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Game, Position, Square};
use crate::machine::{Address, Cell, Machine, Word, code};

/// How many legal squares there are.
const COUNT: Cell = Cell::letter(b'N');
/// Where the listing leaves its move.
const ANSWER: Cell = Cell::letter(b'M');
const NO_ANSWER: i16 = -1;
/// The array cell at which the list of legal squares starts.
const LIST: usize = 64;
/// No board has more legal squares.
const MOST_MOVES: usize = 34;
/// Where the tables are among the patterns: at `#700` and `#780`, clear of the discs' own.
const FLIPS: usize = 0x00;
const WALLS: usize = 0x80;
const HOLE: i16 = 2;

/// No line that reports a score is longer.
const LONGEST_REPORT: usize = 32;

pub fn hand_over(turn: &Turn, machine: &mut Machine) {
    kernel::run(HandOver { turn, machine });
}

/// What a learner is given when a game is over: its board, no legal squares, and `result` in `M`.
pub fn hand_over_result(position: Position, result: i16, machine: &mut Machine) {
    hand_over(&Turn { position, moves: Bitboard::EMPTY, history: &[] }, machine);
    machine.variables.set(ANSWER, result);
}

/// The addresses that the host writes in `game`, where a listing can keep nothing.
pub fn written_by_host(game: Game) -> [Range<usize>; 5] {
    let squares = game.size() * game.size();
    let cells = |first: usize, count: usize| {
        let start = usize::from(Address::VARIABLES.0) + 2 * first;
        start..start + 2 * count
    };
    let table = |offset: usize| {
        let start = usize::from(Address::PATTERNS.0) + offset;
        start..start + squares
    };
    let (board, list) = (cells(0, squares), cells(LIST, squares.min(MOST_MOVES)));
    [table(FLIPS), table(WALLS), board, list, cells(ANSWER.0.into(), 2)]
}

/// The square that a listing has left in `M`, if it is one of the legal `moves` of `position`.
pub fn answer(machine: &Machine, position: &Position, moves: Bitboard) -> Result<Square, Cause> {
    let answer = machine.variables.get(ANSWER);
    let square = usize::try_from(answer).ok().and_then(|it| position.game().square_numbered(it));
    let problem = match square {
        Some(square) if moves.contains(square) => return Ok(square),
        Some(square) if position.holes().contains(square) => BadAnswer::Hole(square),
        Some(square) if position.empty().contains(square) => BadAnswer::FlipsNothing(square),
        Some(square) => BadAnswer::Taken(square),
        None if answer == NO_ANSWER => BadAnswer::Missing,
        None => BadAnswer::OffBoard,
    };
    Err(Cause::BadAnswer(answer, problem))
}

/// Writing a turn into the machine's memory.
struct HandOver<'a> {
    turn: &'a Turn<'a>,
    machine: &'a mut Machine,
}

impl Task for HandOver<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self { turn: &Turn { position, moves, .. }, machine } = self;
        let (game, walls) = (position.game(), Walls::of(&position));
        // Known to be within 64, so that the loops need no checks.
        let squares = (game.size() * game.size()).min(64);
        let (mine, theirs) = (numbered(game, position.mine()), numbered(game, position.theirs()));
        let holes = numbered(game, position.holes());
        let (edges, corners) = (numbered(game, walls.edges), numbered(game, walls.corners));

        let (board, list) = machine.variables.array_mut().split_at_mut(LIST);
        for (number, cell) in board[..squares].iter_mut().enumerate() {
            let disc = i16::from(mine[number]) - i16::from(theirs[number]);
            *cell = Word::new(disc + HOLE * i16::from(holes[number]));
        }
        for (number, byte) in machine.patterns[WALLS..][..squares].iter_mut().enumerate() {
            *byte = edges[number] + 2 * corners[number];
        }
        let flips = &mut machine.patterns[FLIPS..][..squares];
        flips.fill(0);
        // The array has room for 38, and no board has more than 34.
        for (cell, square) in list.iter_mut().zip(moves) {
            let number = game.number_of(square);
            *cell = Word::new(number as i16);
            flips[number] = position.flips_with(kernel, square).len().max(1) as u8;
        }
        machine.variables.set(COUNT, moves.len() as i16);
        machine.variables.set(ANSWER, NO_ANSWER);
    }
}

/// 1 or 0 for each square, by its number on the game's own board.
#[inline(always)]
fn numbered(game: Game, Bitboard(set): Bitboard) -> [u8; 64] {
    let set = match game {
        Game::Reversi => set,
        Game::TicTacToe => set & 0o7 | set >> 5 & 0o70 | set >> 10 & 0o700,
    };
    Bitboard(set).to_bytes()
}

/// The scores in what a listing prints: lines of a square's number and a value.
#[derive(Clone)]
pub struct PrintedScores {
    game: Game,
    line: Vec<u8>,
    values: [Option<i32>; 64],
}

impl PrintedScores {
    pub fn new(game: Game) -> Self {
        Self { game, line: Vec::new(), values: [None; 64] }
    }

    /// Those that were printed for any of `squares`.
    pub fn of(&self, squares: Bitboard) -> Vec<Score> {
        let score = |square: Square| {
            Some(Score { square, value: self.values[square.index()]?, bound: Bound::Exact })
        };
        squares.into_iter().filter_map(score).collect()
    }

    pub fn hear(&mut self, byte: u8) {
        if byte != code::ENTER {
            self.line.truncate(LONGEST_REPORT);
            self.line.push(byte);
            return;
        }
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
        if let [square, value] = line.split_whitespace().collect::<Vec<_>>()[..]
            && let Some(square) =
                square.parse().ok().and_then(|number| self.game.square_numbered(number))
            && let Ok(value) = value.parse()
        {
            self.values[square.index()] = Some(value);
        }
    }
}
