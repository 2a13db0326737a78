//! The meeting point of a host, which steps a transfer, and the conversation, which awaits bytes.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use super::{Log, Stage, TransferError};
use crate::i18n::Message;

#[derive(Clone, Default)]
pub struct Wire(Rc<RefCell<Shared>>);

#[derive(Default)]
struct Shared {
    arrived: VecDeque<u8>,
    departing: Vec<u8>,
    now: Duration,
    is_stopped: bool,
    stage: Stage,
    log: Log,
}

impl Wire {
    pub fn arrive(&self, bytes: &[u8], now: Duration) {
        let mut shared = self.0.borrow_mut();
        shared.arrived.extend(bytes);
        shared.now = now;
    }

    pub fn depart(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.borrow_mut().departing)
    }

    pub fn stop(&self) {
        self.0.borrow_mut().is_stopped = true;
    }

    pub fn now(&self) -> Duration {
        self.0.borrow().now
    }

    pub fn write(&self, bytes: &[u8]) {
        self.0.borrow_mut().departing.extend(bytes);
    }

    /// The next byte, or `None` if none comes within `patience`.
    pub async fn read(&self, patience: Duration) -> Result<Option<u8>, TransferError> {
        let deadline = self.now() + patience;
        poll_fn(|_| {
            let mut shared = self.0.borrow_mut();
            match shared.arrived.pop_front() {
                _ if shared.is_stopped => Poll::Ready(Err(TransferError::Stopped)),
                None if shared.now < deadline => Poll::Pending,
                byte => Poll::Ready(Ok(byte)),
            }
        })
        .await
    }

    pub fn stage(&self) -> Stage {
        self.0.borrow().stage.clone()
    }

    pub fn begin(&self, title: Message) {
        self.0.borrow_mut().stage = Stage { title, done: 0.0 };
    }

    pub fn advance(&self, done: usize, total: usize) {
        self.0.borrow_mut().stage.done = done as f32 / total.max(1) as f32;
    }

    pub fn log(&self) -> RefMut<'_, Log> {
        RefMut::map(self.0.borrow_mut(), |shared| &mut shared.log)
    }
}
