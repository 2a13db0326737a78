//! The serial port's output.

use super::code;

#[derive(Clone)]
pub struct Serial {
    /// The first argument of `UART`.
    pub mode: i16,
    /// `BPS`. Bytes take no time whatever it is.
    pub baud: i16,
    /// Bytes sent and not yet collected; `None` while nothing listens.
    sent: Option<Vec<u8>>,
}

const BACKLOG: usize = 1 << 16;
const OFF: i16 = 0;
const WITH_SCREEN_CODES: i16 = 2;
const WITH_CR_LF: i16 = 3;

impl Serial {
    pub(super) fn new() -> Self {
        Self { mode: WITH_SCREEN_CODES, baud: 0, sent: None }
    }

    /// The port after a restart: the cable stays plugged in.
    pub(super) fn restart(&mut self) {
        *self = Self { sent: self.sent.take(), ..Self::new() };
    }

    /// Starts keeping what is sent, for [`Self::collect`].
    pub fn listen(&mut self) {
        self.sent.get_or_insert_default();
    }

    pub fn collect(&mut self) -> Vec<u8> {
        self.sent.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Whether so much has been sent that it should be collected before more is.
    pub fn is_backed_up(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| sent.len() > BACKLOG)
    }

    pub fn send(&mut self, byte: u8) {
        let Some(sent) = &mut self.sent else { return };
        match self.mode & 3 {
            OFF => {}
            WITH_CR_LF if byte == code::ENTER => sent.extend(b"\r\n"),
            _ => sent.push(byte),
        }
    }

    /// Sends the codes that would do to another machine's screen what was done to this one.
    pub(super) fn send_screen_codes(&mut self, codes: &[u8]) {
        if self.mode & 3 == WITH_SCREEN_CODES {
            codes.iter().for_each(|&byte| self.send(byte));
        }
    }

    pub fn echo(&mut self, key: u8) {
        if self.mode & 4 != 0 {
            self.send(key);
        }
    }

    pub(super) fn keeps_output_off_screen(&self) -> bool {
        self.mode & 8 != 0
    }
}
