//! Sending programs to a real board over its serial line, and receiving them.
//!
//! The board has no protocol, only its prompt, so everything here is typed as a person would type it.
//! A [`Transfer`] touches no port or clock: a host gives it what has arrived, and writes what it gives back.

mod copies;
mod draft;
mod errand;
mod error;
mod pretend;
mod prompt;
#[cfg(test)]
mod tests;
mod wire;

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use errand::{Errand, Log, Parcel};
pub use error::{PortError, TransferError};
pub use pretend::PretendBoard;
use wire::Wire;

use crate::i18n::{Localize, Message, msg};
use crate::machine::Capacity;
use crate::storage::Disk;

pub const BAUD: u32 = 115_200;
/// The slots in the board's own flash. Those from 100 up need a memory cartridge.
pub const BOARD_SLOTS: u8 = 4;

const PROGRAM_SIZE: usize = Capacity::STANDARD.bytes();

/// The program area of a real board.
pub type Image = Box<[u8; PROGRAM_SIZE]>;

/// Where a board keeps a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Place {
    Memory,
    Slot(u8),
}

/// In Japanese a particle follows, so a number ends with the space that it needs.
impl Localize for Place {
    fn localize(&self) -> Message {
        match self {
            Self::Memory => msg!("the board's memory", "本物のマシンのメモリー"),
            Self::Slot(slot) => msg!("slot {slot}", "スロット {slot} "),
        }
    }
}

/// What a transfer is doing, and how far that has got, from 0 to 1.
#[derive(Clone, Default, Serialize)]
pub struct Stage {
    pub title: Message,
    pub done: f32,
}

pub struct Transfer {
    wire: Wire,
    conversation: Pin<Box<dyn Future<Output = Result<(), TransferError>>>>,
    ending: Option<Result<(), TransferError>>,
}

impl Transfer {
    /// Whatever `errand` would replace on the board is first copied to `disk`.
    pub fn new(errand: Errand, disk: Disk) -> Self {
        let wire = Wire::default();
        Self { conversation: Box::pin(errand.carry_out(wire.clone(), disk)), wire, ending: None }
    }

    /// Takes what has arrived, and gives what to write. Call it when bytes come, and otherwise
    /// many times a second, until there is an [`Self::ending`].
    pub fn step(&mut self, arrived: &[u8], now: Duration) -> Vec<u8> {
        self.wire.arrive(arrived, now);
        if self.ending.is_none()
            && let Poll::Ready(ending) =
                self.conversation.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.ending = Some(ending);
        }
        self.wire.depart()
    }

    /// Has the next step end it, with the board back at a clean prompt.
    pub fn stop(&self) {
        self.wire.stop();
    }

    /// Ends it, since the port has failed.
    pub fn lose_line(&mut self) {
        self.ending.get_or_insert(Err(TransferError::Unplugged));
    }

    pub fn ending(&self) -> Option<Result<(), &TransferError>> {
        self.ending.as_ref().map(|ending| ending.as_ref().copied())
    }

    pub fn stage(&self) -> Stage {
        self.wire.stage()
    }

    /// What has been done so far, which matters most when it has failed.
    pub fn log(&self) -> Log {
        self.wire.log().clone()
    }
}

fn is_blank(image: &Image) -> bool {
    image.iter().all(|&byte| byte == 0)
}
