//! What `PRINT` has written, even where the screen drops it, as it does after `LC 0,-1`.

use std::collections::VecDeque;

use crate::basic::Computer;
use crate::basic::lexer::{self, Token};
use crate::machine::{Address, code};

const MOST_BYTES: usize = 8192;
/// The `UART` mode that sends what is printed, and no screen codes.
const TEXT_ONLY: i16 = 1;

/// Each byte, with the count of statements that had run before the one that printed it.
#[derive(Default)]
pub struct Printed(VecDeque<(u64, u8)>);

impl Printed {
    /// Call it before `statement` runs. It listens to a copy, so the program cannot tell.
    pub fn listen_to(&mut self, computer: &Computer, statement: Address) {
        if lexer::token_at(computer.statement_text(statement), 0).0 != Token::Print {
            return;
        }
        let mut copy = computer.clone();
        copy.machine.serial.mode = TEXT_ONLY;
        copy.machine.serial.listen();
        copy.machine.serial.collect();
        copy.run(1);
        let bytes = copy.machine.serial.collect();
        self.0.extend(bytes.into_iter().map(|byte| (computer.statements(), byte)));
        self.0.drain(..self.0.len().saturating_sub(MOST_BYTES));
    }

    /// Forgets what came after the first `statements`.
    pub fn go_back_to(&mut self, statements: u64) {
        self.0.truncate(self.0.partition_point(|&(before, _)| before < statements));
    }

    pub fn rows(&self, width: usize) -> Vec<Vec<u8>> {
        let bytes: Vec<u8> = self.0.iter().map(|&(_, byte)| byte).collect();
        let mut rows = Vec::new();
        for line in bytes.split_inclusive(|&byte| byte == code::ENTER) {
            match line.strip_suffix(&[code::ENTER]).unwrap_or(line) {
                [] => rows.push(Vec::new()),
                line => rows.extend(line.chunks(width).map(<[u8]>::to_vec)),
            }
        }
        rows
    }
}
