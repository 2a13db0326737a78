//! Going back in time: copies of the computer, and running forward again from one.
//!
//! A computer left to itself always does the same thing. So a copy is needed only after each
//! change from outside, and now and then to keep the replay short.

use std::collections::VecDeque;

use crate::basic::{Computer, Stop};

const MOST_BYTES: usize = 16 << 20;
const LONGEST_REPLAY: u64 = 500_000;

#[derive(Default)]
pub struct History {
    copies: VecDeque<Computer>,
    bytes: usize,
    changed_from_outside: bool,
}

impl History {
    pub fn note_outside_change(&mut self) {
        self.changed_from_outside = true;
    }

    /// Call it before `computer` runs.
    pub fn record(&mut self, computer: &Computer) {
        let since_last =
            self.copies.back().map(|last| computer.statements().abs_diff(last.statements()));
        if !std::mem::take(&mut self.changed_from_outside)
            && since_last.is_some_and(|run| run < LONGEST_REPLAY)
        {
            return;
        }
        // Between two statements, only the last state leads on to the next.
        self.forget_from(computer.statements());
        self.bytes += computer.footprint();
        self.copies.push_back(computer.clone());
        while let Some(oldest) = self.copies.pop_front_if(|_| self.bytes > MOST_BYTES) {
            self.bytes -= oldest.footprint();
        }
    }

    fn forget_from(&mut self, statements: u64) {
        while let Some(later) = self.copies.pop_back_if(|copy| copy.statements() >= statements) {
            self.bytes -= later.footprint();
        }
    }

    /// The computer as it was when it had run `statements` and was about to run another.
    pub fn replay(&self, statements: u64) -> Option<Computer> {
        let mut computer =
            self.copies.iter().rfind(|copy| copy.statements() <= statements)?.clone();
        loop {
            match computer.run(statements - computer.statements()) {
                Stop::OutOfStatements => break,
                Stop::FrameOver | Stop::Ended(_) => {}
                Stop::WantsKey | Stop::WantsFile(_) => return None,
            }
        }
        // It was sent the first time.
        computer.machine.serial.collect();
        Some(computer)
    }

    /// Undoes the last statement, unless that is further back than is remembered.
    pub fn step_back(&mut self, computer: &mut Computer) -> bool {
        let Some(earlier) =
            computer.statements().checked_sub(1).and_then(|count| self.replay(count))
        else {
            return false;
        };
        *computer = earlier;
        self.forget_from(computer.statements() + 1);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Capacity;

    fn running(line: &str) -> Computer {
        let mut computer = Computer::new(Capacity::STANDARD);
        computer.enter(line.as_bytes()).unwrap();
        computer
    }

    fn step(history: &mut History, computer: &mut Computer) {
        history.record(computer);
        while computer.run(0) == Stop::FrameOver {}
        computer.run(1);
        while computer.run(0) == Stop::FrameOver {}
    }

    #[test]
    fn stepping_back_retraces_every_state_with_its_keys_and_random_numbers() {
        let mut computer = running("FOR I=1 TO 999:A=A*3+RND(99)+INKEY():?A:WAIT I%2:NEXT");
        let (mut history, mut states) = (History::default(), Vec::new());
        for count in 0..200 {
            if count % 7 == 3 {
                computer.type_key(b'A' + count % 26);
                history.note_outside_change();
            }
            states.push((computer.machine.dump(), computer.machine.clock.now()));
            step(&mut history, &mut computer);
        }
        while let Some(state) = states.pop() {
            assert!(history.step_back(&mut computer));
            assert_eq!((computer.machine.dump(), computer.machine.clock.now()), state);
        }
        assert!(!history.step_back(&mut computer));
    }

    #[test]
    fn the_oldest_states_are_forgotten() {
        let (mut history, mut computer) = (History::default(), running("FOR I=0 TO 1 STEP 0:NEXT"));
        for _ in 0..2 * MOST_BYTES / computer.footprint() {
            history.note_outside_change();
            step(&mut history, &mut computer);
        }
        assert!(history.copies.iter().map(Computer::footprint).sum::<usize>() <= MOST_BYTES);
        assert!(history.replay(1).is_none() && history.step_back(&mut computer));
    }
}
