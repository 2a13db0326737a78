//! A listing's move, run a little each frame so that the inspector can look in on it.

use std::time::{Duration, Instant};

use super::job::Frame;
use crate::basic::Stop;
use crate::front::Event;
use crate::front::inspector::Inspector;
use crate::front::view::Grid;
use crate::games::Square;
use crate::players::{BasicPlayer, Forfeit, Turn};

/// Few enough that even the slowest statements do not hold up a frame for long.
const STATEMENTS_A_SLICE: u64 = 500;

pub struct Watch {
    pub inspector: Inspector,
    /// A copy of the player, so that stepping back into a finished move changes nothing.
    pub player: BasicPlayer,
    /// Whether to pause before the first statement of the next move.
    steps_next_move: bool,
    first_statement: u64,
    /// The frames that the listing has waited in this move. Each costs a statement, as in a match.
    waits: u64,
    /// How long it has run in this move. Time under the open inspector is free.
    time: Duration,
}

impl Watch {
    pub fn new(player: BasicPlayer) -> Self {
        Self {
            inspector: Inspector::default(),
            player,
            steps_next_move: false,
            first_statement: 0,
            waits: 0,
            time: Duration::ZERO,
        }
    }

    /// Opens the inspector, which will pause as the next move begins.
    pub fn step_next_move(&mut self) {
        self.steps_next_move = true;
        if !self.inspector.is_open() {
            self.handle(&Event::Control(b'E'));
        }
    }

    pub fn begin(&mut self, player: BasicPlayer, turn: &Turn) {
        self.player = player;
        self.player.set_up(turn);
        // This finds the first statement, for the inspector to mark.
        self.player.computer_mut().run(0);
        self.first_statement = self.player.computer().statements();
        (self.waits, self.time) = (0, Duration::ZERO);
        self.inspector.forget_history();
        if std::mem::take(&mut self.steps_next_move) && !self.inspector.is_paused() {
            self.handle(&Event::Control(b'W'));
        }
    }

    /// The answer to `turn`, if the listing comes to it in this frame.
    pub fn think(&mut self, turn: &Turn, frame: Frame) -> Option<Result<Square, Forfeit>> {
        let (budget, began, earlier) = (self.player.budget(), Instant::now(), self.time);
        loop {
            let Some(left) = budget.checked_sub(self.spent()) else {
                return Some(self.player.answer(turn, &Stop::OutOfStatements));
            };
            match self.run(left.min(STATEMENTS_A_SLICE)) {
                Stop::FrameOver | Stop::WantsFile(_) => self.waits += 1,
                Stop::OutOfStatements if self.inspector.is_holding() => return None,
                Stop::OutOfStatements if self.spent() < budget => {}
                stop => return Some(self.player.answer(turn, &stop)),
            }
            if !self.inspector.is_open() {
                self.time = earlier + began.elapsed();
            }
            if let Err(forfeit) = self.player.check_time(turn, self.time) {
                return Some(Err(forfeit));
            }
            if frame.is_over() {
                return None;
            }
        }
    }

    /// A frame between moves, in which the inspector may be going over the last one again.
    pub fn idle(&mut self) {
        if self.inspector.is_open() {
            self.run(STATEMENTS_A_SLICE);
        }
    }

    /// Says whether the inspector took the event.
    pub fn handle(&mut self, event: &Event) -> bool {
        self.inspector.handle(event, self.player.computer_mut())
    }

    pub fn panel(&self, rows: usize) -> Option<Grid> {
        self.inspector.panel(self.player.computer(), rows)
    }

    fn spent(&self) -> u64 {
        self.player.computer().statements().saturating_sub(self.first_statement) + self.waits
    }

    fn run(&mut self, statements: u64) -> Stop {
        let stop = self.inspector.run(self.player.computer_mut(), statements);
        stop.expect("only writing a trace can fail")
    }
}
