//! A listing's move, run a little each frame so that the inspector can look in on it.

use std::task::Poll;

use crate::apps::inspector::Inspector;
use crate::apps::view::{Grid, Viewport};
use crate::apps::{Event, Frame};
use crate::basic::Stop;
use crate::games::Square;
use crate::players::{BasicPlayer, Forfeit, Turn};

/// Few enough that even the slowest statements do not hold up a frame for long.
pub const STATEMENTS_A_SLICE: u64 = 500;

pub struct Stepper {
    pub inspector: Inspector,
    /// A copy of the player, so that stepping back into a finished move changes nothing.
    pub player: BasicPlayer,
    /// Whether to pause before the first statement of the next move.
    steps_next_move: bool,
}

impl Stepper {
    pub fn new(player: BasicPlayer) -> Self {
        Self { inspector: Inspector::default(), player, steps_next_move: false }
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
        self.player.begin_move(turn);
        // This finds the first statement, for the inspector to mark.
        self.player.computer_mut().run(0);
        self.inspector.forget_history();
        if std::mem::take(&mut self.steps_next_move) && !self.inspector.is_paused() {
            self.handle(&Event::Control(b'W'));
        }
    }

    /// The listing's answer, if it comes to one in this frame.
    pub fn think(&mut self, frame: Frame) -> Option<Result<Square, Forfeit>> {
        let Self { player, inspector, .. } = self;
        loop {
            if inspector.is_open() {
                player.forgive_time();
            }
            let answer =
                player.resume(STATEMENTS_A_SLICE, frame.context, |computer, fuel, may_go_on| {
                    inspector
                        .run_while(computer, fuel, may_go_on)
                        .expect("only writing a trace can fail")
                });
            match answer {
                Poll::Ready(answer) => return Some(answer),
                Poll::Pending if inspector.is_holding() || frame.is_over() => return None,
                Poll::Pending => {}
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

    pub fn panel(&self, viewport: Viewport) -> Option<Grid> {
        self.inspector.panel(self.player.computer(), viewport)
    }

    fn run(&mut self, statements: u64) -> Stop {
        let stop = self.inspector.run(self.player.computer_mut(), statements);
        stop.expect("only writing a trace can fail")
    }
}
