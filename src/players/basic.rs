//! A BASIC listing as a player, whose move can be put down and taken up again.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::interface::{self, PrintedScores};
use super::loaded::Loaded;
use super::{Cause, Explanation, Forfeit, Player, Turn};
use crate::basic::{Budget, Computer, Stop};
use crate::games::{Bitboard, Game, Position, Square};
use crate::jobs::Context;
use crate::machine::{Address, Clock, Machine, Random};

/// The `UART` mode that sends what is printed, and no screen codes.
const TEXT_ONLY: i16 = 1;
/// How many statements may print before what they printed is read and dropped.
const STATEMENTS_BETWEEN_READS: u64 = 1000;
/// How many statements run between two looks at the clock.
const STATEMENTS_BETWEEN_LOOKS: u64 = 20_000;

/// Asked between slow statements whether to go on, as in [`Computer::run_while`].
pub type MayGoOn<'a> = &'a mut dyn FnMut(&Machine) -> bool;

#[derive(Clone)]
pub struct BasicPlayer {
    computer: Computer,
    loaded: Arc<Loaded>,
    first_random: Random,
    first_statement: u64,
    current: Move,
}

/// The move that is under way, or else the last one.
#[derive(Clone)]
struct Move {
    position: Position,
    legal: Bitboard,
    first_statement: u64,
    /// The frames that it has waited. Each costs as much as a statement, so no waiting is endless.
    waits: u64,
    /// How long it has run. Most moves end before the clock is first read, and then it is `None`.
    time: Option<Duration>,
}

impl Move {
    fn new(position: Position, legal: Bitboard, first_statement: u64) -> Self {
        Self { position, legal, first_statement, waits: 0, time: None }
    }
}

impl BasicPlayer {
    pub(super) fn new(loaded: Arc<Loaded>) -> Self {
        let mut player = Self {
            computer: Computer::new(loaded.program().capacity()),
            loaded,
            first_random: Random::default(),
            first_statement: 0,
            current: Move::new(Game::Reversi.start(), Bitboard::default(), 0),
        };
        player.start_game(Random::default());
        player
    }

    pub fn computer(&self) -> &Computer {
        &self.computer
    }

    pub fn computer_mut(&mut self) -> &mut Computer {
        &mut self.computer
    }

    /// Hands over the turn and starts the program, but runs none of it.
    pub fn begin_move(&mut self, turn: &Turn) {
        interface::hand_over(turn, &mut self.computer.machine);
        self.computer.start();
        self.current = Move::new(turn.position, turn.moves, self.computer.statements());
        self.show_budget();
    }

    /// Runs from the line at `address`, within the limits of a move, with `position` as the board
    /// and `result` in place of an answer. `hear` is given what it prints, if it is listened to.
    pub(super) fn run_from(
        &mut self,
        address: Address,
        position: Position,
        result: i16,
        context: &Context,
        mut hear: impl FnMut(u8),
    ) -> Result<(), Forfeit> {
        interface::hand_over_result(position, result, &mut self.computer.machine);
        self.computer.start_at(address);
        self.current = Move::new(position, Bitboard::EMPTY, self.computer.statements());
        self.show_budget();
        let ended = self.finish_move(STATEMENTS_BETWEEN_READS, context, |computer, most, go_on| {
            let stop = computer.run_while(most, go_on);
            computer.machine.serial.collect().into_iter().for_each(&mut hear);
            stop
        });
        match ended {
            // No square is legal, so this is what comes of reaching the end.
            Ok(_) | Err(Forfeit { cause: Cause::BadAnswer(..), .. }) => Ok(()),
            Err(forfeit) => Err(forfeit),
        }
    }

    pub(super) fn loaded(&self) -> &Arc<Loaded> {
        &self.loaded
    }

    fn show_budget(&mut self) {
        let whole = self.loaded.budget();
        let spent_at = self.current.first_statement.saturating_add(whole);
        let spent_at = spent_at.saturating_sub(self.current.waits);
        self.computer.budget = Some(Budget { whole, spent_at });
    }

    /// Goes on with the move for at most `fuel` statements, which gives a move, a forfeit or nothing
    /// yet. `run` runs the computer as [`Computer::run_while`] does, and may watch it meanwhile.
    pub fn resume(
        &mut self,
        fuel: u64,
        context: &Context,
        mut run: impl FnMut(&mut Computer, u64, MayGoOn) -> Stop,
    ) -> Poll<Result<Square, Forfeit>> {
        let (budget, time_limit) = (self.loaded.budget(), self.loaded.time_limit());
        let goal = self.spent().saturating_add(fuel).min(budget);
        let earlier = self.current.time;
        let mut since = earlier.map(|_| context.host.now());
        let mut time = || {
            let now = context.host.now();
            earlier.unwrap_or_default() + (now - *since.get_or_insert(now))
        };
        let mut may_go_on = |_: &Machine| !context.is_stopped() && time() <= time_limit;
        while let Some(left) = goal.checked_sub(self.spent()) {
            let outcome = match run(&mut self.computer, left, &mut may_go_on) {
                Stop::Ended(Ok(())) => {
                    let Move { position, legal, .. } = &self.current;
                    interface::answer(&self.computer.machine, position, *legal)
                }
                Stop::Ended(Err(fault)) => {
                    let mut forfeit = self.forfeit(Cause::Basic(fault.error));
                    forfeit.line = fault.line.map(|line| line.0 as u16).or(forfeit.line);
                    return Poll::Ready(Err(forfeit));
                }
                Stop::WantsKey => Err(Cause::WantsKey),
                Stop::OutOfStatements => break,
                Stop::FrameOver | Stop::WantsFile(_) => {
                    self.current.waits += 1;
                    self.show_budget();
                    if may_go_on(&self.computer.machine) { continue } else { break }
                }
            };
            return Poll::Ready(outcome.map_err(|cause| self.forfeit(cause)));
        }
        let time = *self.current.time.insert(time());
        if time > time_limit {
            Poll::Ready(Err(self.forfeit(Cause::Timeout(time_limit))))
        } else if self.spent() >= budget || context.is_stopped() {
            Poll::Ready(Err(self.forfeit(Cause::Budget(budget))))
        } else {
            Poll::Pending
        }
    }

    /// Does not count the time of this move so far, since a person was stepping through it.
    pub fn forgive_time(&mut self) {
        self.current.time = None;
    }

    /// Makes what it prints available from `machine.serial.collect()`. The listing could notice
    /// that, so only a copy of a player is ever listened to.
    pub fn listen(&mut self) {
        self.computer.machine.serial.mode = TEXT_ONLY;
        self.computer.machine.serial.listen();
    }

    fn finish_move(
        &mut self,
        fuel: u64,
        context: &Context,
        mut run: impl FnMut(&mut Computer, u64, MayGoOn) -> Stop,
    ) -> Result<Square, Forfeit> {
        loop {
            if let Poll::Ready(answer) = self.resume(fuel, context, &mut run) {
                return answer;
            }
        }
    }

    fn spent(&self) -> u64 {
        self.computer.statements().saturating_sub(self.current.first_statement) + self.current.waits
    }

    fn forfeit(&self, cause: Cause) -> Forfeit {
        let statement = self.computer.current_statement();
        let line = statement.and_then(|it| self.computer.machine.program.line_at(it));
        Forfeit { cause, line: line.map(|it| it.number.0 as u16), position: self.current.position }
    }
}

impl Player for BasicPlayer {
    fn start_game(&mut self, random: Random) {
        self.computer.restart();
        // An `OK` after every move would scroll the screen, which is the listing's to use.
        self.computer.quiet = true;
        let machine = &mut self.computer.machine;
        self.loaded.restore(machine);
        machine.clock = Clock::default();
        machine.random = random.clone();
        (self.first_random, self.first_statement) = (random, self.computer.statements());
    }

    fn choose(&mut self, turn: &Turn, context: &Context) -> Result<Square, Forfeit> {
        self.begin_move(turn);
        self.finish_move(STATEMENTS_BETWEEN_LOOKS, context, |computer, statements, may_go_on| {
            computer.run_while(statements, may_go_on)
        })
    }

    fn explain(
        &mut self,
        turn: &Turn,
        _levels: usize,
        context: &Context,
    ) -> Result<Explanation, Forfeit> {
        let mut copy = self.clone();
        let square = self.choose(turn, context)?;
        let mut scores = PrintedScores::new(turn.position.game());
        copy.begin_move(turn);
        copy.listen();
        _ = copy.finish_move(
            STATEMENTS_BETWEEN_READS,
            context,
            |computer, statements, may_go_on| {
                let stop = computer.run_while(statements, may_go_on);
                computer.machine.serial.collect().into_iter().for_each(|byte| scores.hear(byte));
                stop
            },
        );
        Ok(Explanation { scores: scores.of(turn.moves), ..Explanation::bare(square) })
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }

    fn random(&self) -> Option<&Random> {
        Some(&self.computer.machine.random).filter(|&random| *random != self.first_random)
    }

    fn statements(&self) -> u64 {
        self.computer.statements().saturating_sub(self.first_statement)
    }
}
