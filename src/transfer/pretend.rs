//! Our own machine at the far end of a serial line, with a real board's buffer and pace. Transfers
//! are tested against it.

use std::collections::{BTreeMap, VecDeque};

use super::BOARD_SLOTS;
use crate::basic::{Computer, FileAnswer, FileRequest, Pace, Stop};
use crate::machine::{Capacity, FileId, code};

const BUFFER: usize = 126;

pub struct PretendBoard {
    pub computer: Computer,
    pub slots: BTreeMap<u8, Vec<u8>>,
    waiting: VecDeque<u8>,
}

impl Default for PretendBoard {
    fn default() -> Self {
        let mut computer = Computer::new(Capacity::STANDARD);
        computer.pace = Pace::REAL;
        computer.machine.serial.listen();
        Self { computer, slots: BTreeMap::new(), waiting: VecDeque::new() }
    }
}

impl PretendBoard {
    /// Takes what has arrived, runs for a frame, and gives what it has sent.
    pub fn frame(&mut self, arrived: &[u8]) -> Vec<u8> {
        for &byte in arrived {
            match byte {
                code::ESCAPE => self.computer.type_key(byte),
                _ if self.waiting.len() < BUFFER => self.waiting.push_back(byte),
                _ => {}
            }
        }
        let mut may_take_a_key = true;
        loop {
            match self.computer.run(u64::MAX) {
                Stop::FrameOver => break,
                Stop::Ended(Err(_)) => self.waiting.clear(),
                Stop::Ended(Ok(())) | Stop::OutOfStatements => {}
                Stop::WantsFile(request) => {
                    let answer = self.serve(request);
                    self.computer.answer_file(answer);
                }
                Stop::WantsKey => {
                    let key = self.waiting.pop_front_if(|_| std::mem::take(&mut may_take_a_key));
                    let Some(key) = key else {
                        self.computer.end_frame();
                        break;
                    };
                    self.computer.machine.keyboard.push(key);
                }
            }
        }
        self.computer.machine.serial.collect()
    }

    fn serve(&mut self, request: FileRequest) -> FileAnswer {
        match request {
            FileRequest::Save(FileId::Slot(slot)) if slot < BOARD_SLOTS => {
                self.slots.insert(slot, self.computer.machine.program.bytes().to_vec());
                FileAnswer::Saved
            }
            FileRequest::Load(FileId::Slot(slot)) | FileRequest::Describe(FileId::Slot(slot)) => {
                self.slots.get(&slot).cloned().map_or(FileAnswer::Failed, FileAnswer::Found)
            }
            _ => FileAnswer::Failed,
        }
    }
}
