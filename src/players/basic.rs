//! A BASIC listing as a player. This is the interface that docs/players.md promises.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Bound, Explanation, Forfeit, Player, Reason, Score, Turn, Walls};
use crate::basic::{Computer, Stop};
use crate::games::kernel::{self, Kernel, Task};
use crate::games::{Bitboard, Game, Position, Square};
use crate::machine::{Address, Cell, Clock, Machine, Program, Random, Screen, Variables, code};

/// How many legal squares there are.
const COUNT: Cell = Cell::letter(b'N');
/// Where the listing leaves its move.
const ANSWER: Cell = Cell::letter(b'M');
const NO_ANSWER: i16 = -1;
/// The array cell at which the list of legal squares starts.
const LIST: usize = 64;
/// Where the tables are among the patterns: at `#700` and `#780`, clear of the discs' own.
const FLIPS: usize = 0x00;
const WALLS: usize = 0x80;
const HOLE: i16 = 2;

/// The `UART` mode that sends what is printed, and no screen codes.
const TEXT_ONLY: i16 = 1;
/// How many statements may print before what they printed is read and dropped.
const STATEMENTS_BETWEEN_READS: u64 = 1000;
/// How many statements run between two looks at the clock.
const STATEMENTS_BETWEEN_LOOKS: u64 = 20_000;
/// No line that reports a score is longer.
const LONGEST_REPORT: usize = 32;

/// The memory that loading a listing left behind, which is how each game finds it.
pub(super) struct Loaded {
    pub program: Program,
    variables: Variables,
    patterns: [u8; 256],
    screen: Screen,
    /// The bytes behind the program area that are not zero, as all of them are after a restart.
    high_bytes: Vec<(Address, u8)>,
}

impl From<Machine> for Loaded {
    fn from(machine: Machine) -> Self {
        let high_bytes = (machine.program.bytes().len()..)
            .map(|offset| Address::PROGRAM + offset)
            .take_while(|&address| address < machine.memory_end())
            .map(|address| (address, machine.peek(address)))
            .filter(|&(_, byte)| byte != 0)
            .collect();
        let Machine { program, variables, patterns, screen, .. } = machine;
        Self { program, variables, patterns, screen, high_bytes }
    }
}

#[derive(Clone)]
pub struct BasicPlayer {
    computer: Computer,
    loaded: Arc<Loaded>,
    /// The statements allowed for one move.
    budget: u64,
    /// The time allowed for one move, since a few statements are thousands of times slower than most.
    patience: Duration,
    stop: Arc<AtomicBool>,
    first_random: Random,
    first_statement: u64,
}

impl BasicPlayer {
    pub(super) fn new(loaded: Arc<Loaded>, budget: u64, patience: Duration) -> Self {
        let computer = Computer::new(loaded.program.capacity());
        let mut player = Self {
            computer,
            loaded,
            budget,
            patience,
            stop: Arc::default(),
            first_random: Random::default(),
            first_statement: 0,
        };
        player.start_game(Random::default());
        player
    }

    pub fn budget(&self) -> u64 {
        self.budget
    }

    pub fn computer(&self) -> &Computer {
        &self.computer
    }

    pub fn computer_mut(&mut self) -> &mut Computer {
        &mut self.computer
    }

    /// Hands over the turn and starts the program, but runs none of it. Run the computer in any way
    /// until it ends, wants a key or has had its budget, and give that stop to [`Self::answer`].
    pub fn set_up(&mut self, turn: &Turn) {
        kernel::run(HandOver { turn, machine: &mut self.computer.machine });
        self.computer.start();
    }

    /// Runs one move within its budget and its time. Gives the answer, and how the listing stopped.
    pub fn run_move(&mut self, turn: &Turn) -> (Result<Square, Forfeit>, Stop) {
        self.set_up(turn);
        let (mut left, mut started) = (self.budget, None);
        loop {
            let slice = left.min(STATEMENTS_BETWEEN_LOOKS);
            let in_time = || {
                !self.stop.load(Relaxed)
                    && started.get_or_insert_with(Instant::now).elapsed() <= self.patience
            };
            let stop = self.computer.run_alone_while(slice, in_time);
            left -= slice;
            if stop != Stop::OutOfStatements || self.stop.load(Relaxed) {
                return (self.answer(turn, &stop), stop);
            }
            let spent = started.get_or_insert_with(Instant::now).elapsed();
            if let Err(timeout) = self.check_time(turn, spent) {
                return (Err(timeout), stop);
            }
            if left == 0 {
                return (self.answer(turn, &stop), stop);
            }
        }
    }

    /// Forfeits if `spent` is more time than one move is allowed.
    pub fn check_time(&self, turn: &Turn, spent: Duration) -> Result<(), Forfeit> {
        if spent <= self.patience {
            return Ok(());
        }
        let detail = format!("still running after {} s", self.patience.as_secs_f64());
        let timeout = |forfeit| Forfeit { reason: Reason::Timeout, detail, ..forfeit };
        self.answer(turn, &Stop::OutOfStatements).map(drop).map_err(timeout)
    }

    /// The move that the listing left behind when it came to `stop`.
    pub fn answer(
        &self,
        &Turn { position, moves, .. }: &Turn,
        stop: &Stop,
    ) -> Result<Square, Forfeit> {
        let mut line = None;
        let (reason, detail) = match stop {
            Stop::Ended(Ok(())) => {
                let answer = self.computer.machine.variables[ANSWER];
                let square = usize::try_from(answer)
                    .ok()
                    .and_then(|number| position.game().square_numbered(number));
                match square {
                    Some(square) if moves.contains(square) => return Ok(square),
                    _ => (Reason::IllegalMove, illegal(&position, answer, square)),
                }
            }
            Stop::Ended(Err(fault)) => {
                line = fault.line;
                (Reason::Error, fault.error.to_string())
            }
            Stop::WantsKey => (Reason::Error, "it waited for a key, but a player gets none".into()),
            _ => (Reason::Budget, format!("still running after {} statements", self.budget)),
        };
        let stopped_at = || {
            let statement = self.computer.current_statement()?;
            Some(self.computer.machine.program.line_at(statement)?.number)
        };
        Err(Forfeit {
            line: line.or_else(stopped_at).map(|line| line.0 as u16),
            ..Forfeit::new(reason, detail, position)
        })
    }
}

impl Player for BasicPlayer {
    fn start_game(&mut self, random: Random) {
        self.computer.restart();
        // An `OK` after every move would scroll the screen, which is the listing's to use.
        self.computer.quiet = true;
        let (machine, loaded) = (&mut self.computer.machine, &self.loaded);
        machine.program.replace(loaded.program.bytes()).expect("it is as large as its copy");
        machine.variables.array_mut().copy_from_slice(loaded.variables.array());
        for letter in (b'A'..=b'Z').map(Cell::letter) {
            machine.variables[letter] = loaded.variables[letter];
        }
        machine.patterns = loaded.patterns;
        machine.screen.clone_from(&loaded.screen);
        loaded.high_bytes.iter().for_each(|&(address, byte)| machine.poke(address, byte));
        machine.clock = Clock::default();
        machine.random = random.clone();
        (self.first_random, self.first_statement) = (random, self.computer.statements());
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        self.run_move(turn).0
    }

    fn stop_when(&mut self, flag: &Arc<AtomicBool>) {
        self.stop = flag.clone();
    }

    fn explain(&mut self, turn: &Turn, _levels: usize) -> Result<Explanation, Forfeit> {
        // A copy is listened to, so that listening cannot change the game.
        let mut copy = self.clone();
        let square = self.choose(turn)?;
        copy.set_up(turn);
        copy.computer.machine.serial.mode = TEXT_ONLY;
        copy.computer.machine.serial.listen();
        let mut reports =
            Reports { game: turn.position.game(), line: Vec::new(), values: [None; 64] };
        loop {
            let stop = copy.computer.run(STATEMENTS_BETWEEN_READS);
            copy.computer.machine.serial.collect().into_iter().for_each(|byte| reports.hear(byte));
            // The original has just finished this move, so the copy will finish it too.
            if matches!(stop, Stop::Ended(_) | Stop::WantsKey) || self.stop.load(Relaxed) {
                break;
            }
        }
        let score = |square: Square| {
            Some(Score { square, value: reports.values[square.index()]?, bound: Bound::Exact })
        };
        Ok(Explanation {
            scores: turn.moves.into_iter().filter_map(score).collect(),
            ..Explanation::bare(square)
        })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn drew_random(&self) -> bool {
        self.computer.machine.random != self.first_random
    }

    fn statements(&self) -> u64 {
        self.computer.statements().saturating_sub(self.first_statement)
    }

    fn as_basic(&mut self) -> Option<&mut BasicPlayer> {
        Some(self)
    }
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
        let squares = game.size() * game.size();
        let [mine, theirs, holes, edges, corners] =
            [position.mine(), position.theirs(), position.holes(), walls.edges, walls.corners]
                .map(|set| numbered(game, set));
        let has = |set: u64, number: usize| (set >> number & 1) as i16;

        let (board, list) = machine.variables.array_mut().split_at_mut(LIST);
        for (number, cell) in board[..squares].iter_mut().enumerate() {
            *cell = has(mine, number) - has(theirs, number) + HOLE * has(holes, number);
        }
        for (number, byte) in machine.patterns[WALLS..][..squares].iter_mut().enumerate() {
            *byte = (has(edges, number) + 2 * has(corners, number)) as u8;
        }
        let flips = &mut machine.patterns[FLIPS..][..squares];
        flips.fill(0);
        // The array has room for 38, and no board has more than 34.
        for (cell, square) in list.iter_mut().zip(moves) {
            let number = game.number_of(square);
            *cell = number as i16;
            flips[number] = position.flips_with(kernel, square).len().max(1) as u8;
        }
        machine.variables[COUNT] = moves.len() as i16;
        machine.variables[ANSWER] = NO_ANSWER;
    }
}

/// `set` with each square's bit at its number on the game's own board.
#[inline(always)]
fn numbered(game: Game, Bitboard(set): Bitboard) -> u64 {
    match game {
        Game::Reversi => set,
        Game::TicTacToe => set & 0o7 | set >> 5 & 0o70 | set >> 10 & 0o700,
    }
}

fn illegal(position: &Position, answer: i16, square: Option<Square>) -> String {
    let problem = match square {
        None if answer == NO_ANSWER => return "it ended without putting a square in M".into(),
        None => return format!("it ended with M={answer}, which is off the board"),
        Some(square) if position.holes().contains(square) => "is a hole",
        Some(square) if position.empty().contains(square) => "flips nothing",
        Some(_) => "is taken",
    };
    let name = square.map(|square| square.to_string()).unwrap_or_default();
    format!("it ended with M={answer} ({name}), which {problem}")
}

/// The scores in what a listing prints: lines of a square's number and a value.
struct Reports {
    game: Game,
    line: Vec<u8>,
    values: [Option<i32>; 64],
}

impl Reports {
    fn hear(&mut self, byte: u8) {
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
