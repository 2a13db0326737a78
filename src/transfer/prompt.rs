//! Typing at the board's prompt over a line that may lose bytes.
//!
//! Enter is pressed only once the echo has shown the whole line, so a damaged command never runs.

use std::ops::Range;
use std::time::Duration;

use super::TransferError::{self, Garbled, NoAnswer, NotAtPrompt, Refused, WentSilent};
use super::wire::Wire;
use crate::machine::code::{BACKSPACE, CLEAR_BELOW, CLEAR_LINE, ENTER, ESCAPE, PAGE_UP};
use crate::machine::{Address, LineNumber};

type Result<T> = std::result::Result<T, TransferError>;

/// The board takes a byte a frame and holds 126. This many keep it busy, and waste little when one is lost.
const MOST_OUTSTANDING: usize = 16;
/// Nothing more is on its way after a silence this long.
const QUIET: Duration = Duration::from_millis(400);
/// How long a command may be silent. Writing a slot is the slowest.
const PATIENCE: Duration = Duration::from_secs(3);
/// No reply is waited for, or kept, beyond these, whatever is at the other end.
const LONGEST_REPLY: (Duration, usize) = (Duration::from_secs(60), 1 << 14);
const LONGEST_SETTLING: Duration = Duration::from_secs(3);
/// How often something is tried again without getting any further.
pub const TRIES: usize = 12;
const GREETINGS: usize = 4;
/// The bytes that are read back in one row, with one checksum.
const ROW: usize = 16;

pub struct Prompt(pub Wire);

impl Prompt {
    /// Stops whatever runs, and turns the echo on.
    pub async fn greet(&self) -> Result<()> {
        let mut is_alive = false;
        for _ in 0..GREETINGS {
            self.0.write(&[ESCAPE]);
            let heard = self.settle().await?;
            self.0.log().stopped_a_program |= contains(&heard, "Break");
            // With no echo yet, this is the one line that is entered unseen. Enter takes all that is
            // around the cursor, so the screen is cleared twice in case a byte is lost.
            self.0.write(&[PAGE_UP, CLEAR_BELOW, PAGE_UP, CLEAR_BELOW]);
            self.0.write(b"UART5\n");
            is_alive |= !(self.settle().await?.is_empty() & heard.is_empty());
            // A program may have turned `OK` off, or left a screen too small for a long line.
            self.0.write(&[CLEAR_LINE]);
            if self.settle().await? == [CLEAR_LINE] {
                self.enter(b"OK1", usize::MAX).await?;
                self.settle().await?;
                return self.command("VIDEO1").await;
            }
        }
        Err(if is_alive { NotAtPrompt } else { NoAnswer })
    }

    /// Turns the echo off again.
    pub async fn take_leave(&self) -> Result<()> {
        self.enter(b"UART2", usize::MAX).await
    }

    /// The same without waiting, for when something has gone wrong.
    pub fn hang_up(&self) {
        self.0.write(&[ESCAPE, CLEAR_LINE, CLEAR_LINE]);
        self.0.write(b"UART2\n");
    }

    /// Enters a numbered line, or deletes it if `text` is empty. The board says nothing to that.
    pub async fn store(&self, number: LineNumber, text: &[u8]) -> Result<()> {
        let number = number.to_string();
        // The board drops one space after the number.
        let space = if text.starts_with(b" ") { " " } else { "" };
        self.enter(&[number.as_bytes(), space.as_bytes(), text].concat(), number.len() + 1).await
    }

    /// Runs a command that does no harm if it runs twice.
    pub async fn command(&self, text: &str) -> Result<()> {
        match self.file_command(text).await? {
            true => Ok(()),
            false => Err(Refused(text.into())),
        }
    }

    /// The same, but gives `false` for a `File error`.
    pub async fn file_command(&self, text: &str) -> Result<bool> {
        for _ in 0..TRIES {
            let reply = self.ask(text, |_| {}).await?;
            if reply.ends_with(b"OK\n") || contains(&reply, "File error") {
                return Ok(reply.ends_with(b"OK\n"));
            }
            self.0.log().retries += 1;
        }
        Err(Refused(text.into()))
    }

    /// Writes `wanted` at `start`, where the board has `found`.
    pub async fn poke(&self, start: Address, found: &[u8], wanted: &[u8]) -> Result<()> {
        /// An address costs as much to type as this many bytes that are right already.
        const WIDEST_GAP: usize = 3;
        let differs = |&offset: &usize| found[offset] != wanted[offset];
        let mut from = 0;
        while let Some(first) = (from..wanted.len()).find(differs) {
            let mut last = first;
            let end = wanted.len().min(first + ROW);
            while let Some(next) = (last + 1..end.min(last + 2 + WIDEST_GAP)).find(differs) {
                last = next;
            }
            let bytes: String = wanted[first..=last].iter().map(|it| format!(",{it}")).collect();
            self.command(&format!("POKE{}{bytes}", (start + first).0)).await?;
            from = last + 1;
            self.0.advance(from, wanted.len());
        }
        Ok(())
    }

    /// Fills `part` of `area` from the board's memory, in which that starts at `start`. `LIST` would
    /// hide some lines and every byte that cannot be shown. It changes `I`, `J` and `S`.
    pub async fn peek(&self, start: Address, area: &mut [u8], part: Range<usize>) -> Result<()> {
        let mut missing: Vec<usize> = (part.start / ROW * ROW..part.end).step_by(ROW).collect();
        let (rows, mut tries) = (missing.len(), 0);
        while let (Some(&first), Some(&last)) = (missing.first(), missing.last()) {
            let (from, to, across) = ((start + first).0, (start + last).0, ROW - 1);
            let text = format!(
                "FORI={from}TO{to}STEP{ROW}:S=I:?I;\" \";:FORJ=ITOI+{across}:S=S*3+PEEK(J):\
                 ?HEX$(PEEK(J),2);:NEXT:?\" \";S:NEXT"
            );
            let before = missing.len();
            let on_row = |row: &[u8]| {
                let Some((address, bytes)) = checked_row(row) else { return };
                let offset = address.offset_from(start);
                if let Ok(index) = missing.binary_search(&offset) {
                    missing.remove(index);
                    area[offset..][..ROW].copy_from_slice(&bytes);
                    self.0.advance(rows - missing.len(), rows);
                }
            };
            self.ask(&text, on_row).await?;
            self.0.log().retries += u32::from(!missing.is_empty());
            tries = if missing.len() < before { 0 } else { tries + 1 };
            if tries == TRIES {
                return Err(Garbled);
            }
        }
        Ok(())
    }

    /// Enters `text`, and gives what the board prints up to its `OK` or error, row by row as well.
    async fn ask(&self, text: &str, mut on_row: impl FnMut(&[u8])) -> Result<Vec<u8>> {
        self.enter(text.as_bytes(), usize::MAX).await?;
        let (deadline, mut reply, mut row_start) = (self.0.now() + LONGEST_REPLY.0, Vec::new(), 0);
        while let Some(byte) = self.0.read(PATIENCE).await? {
            if self.0.now() > deadline || reply.len() > LONGEST_REPLY.1 {
                return Err(Garbled);
            }
            reply.extend((byte != b'\r').then_some(byte));
            if byte == ENTER {
                on_row(&reply[row_start..]);
                row_start = reply.len();
            }
            if reply.ends_with(b"OK\n") || reply.ends_with(b" error\n") {
                break;
            }
        }
        Ok(reply)
    }

    /// Types `line` and then Enter. After a lost byte it rubs out what came wrong, unless fewer than
    /// `safe` bytes were right: then it starts again. Only that is sure, since it may have been the
    /// echo that was lost, so `safe` is small only where the result will be read back.
    async fn enter(&self, line: &[u8], safe: usize) -> Result<()> {
        let (mut shown, mut keys) = (Vec::new(), line.to_vec());
        let (mut best, mut tries, mut silences) = (0, 0, 0);
        loop {
            let echo = self.type_keys(&keys).await?;
            for &key in &echo {
                match key {
                    CLEAR_LINE => shown.clear(),
                    BACKSPACE => _ = shown.pop(),
                    key => shown.push(key),
                }
            }
            if echo == keys && shown == line {
                return self.press_enter().await;
            }
            self.0.log().retries += 1;
            let right = shown.iter().zip(line).take_while(|(a, b)| a == b).count();
            let is_safe = right >= safe && shown.len() - right <= 2 * MOST_OUTSTANDING;
            keys = match is_safe {
                true => [&vec![BACKSPACE; shown.len() - right], &line[right..]].concat(),
                false => [&[CLEAR_LINE], line].concat(),
            };
            tries = if is_safe && right > best { 0 } else { tries + 1 };
            silences = if echo.is_empty() { silences + 1 } else { 0 };
            best = best.max(right);
            if silences == GREETINGS {
                return Err(WentSilent);
            } else if tries == 2 * TRIES {
                return Err(Garbled);
            }
        }
    }

    /// Types `keys` at the pace of their echo, until that goes wrong, and gives the echo.
    async fn type_keys(&self, keys: &[u8]) -> Result<Vec<u8>> {
        let mut echo = Vec::new();
        self.0.write(&keys[..keys.len().min(MOST_OUTSTANDING)]);
        while echo.len() < keys.len() {
            let Some(byte) = self.0.read(QUIET).await? else { break };
            echo.push(byte);
            if !keys.starts_with(&echo) {
                echo.extend(self.settle().await?);
                break;
            }
            self.0.write(keys.get(echo.len() + MOST_OUTSTANDING - 1).copied().as_slice());
        }
        Ok(echo)
    }

    /// A second Enter meets an empty line, so it does no harm.
    async fn press_enter(&self) -> Result<()> {
        for _ in 0..GREETINGS {
            self.0.write(&[ENTER]);
            match self.0.read(QUIET).await? {
                // Some settings of the board put this before each Enter.
                Some(b'\r') => return self.0.read(QUIET).await.map(drop),
                Some(_) => return Ok(()),
                None => self.0.log().retries += 1,
            }
        }
        Err(WentSilent)
    }

    /// All that comes until the line is quiet, or until it is plain that it will not be.
    async fn settle(&self) -> Result<Vec<u8>> {
        let (deadline, mut heard) = (self.0.now() + LONGEST_SETTLING, Vec::new());
        while self.0.now() < deadline
            && let Some(byte) = self.0.read(QUIET).await?
        {
            heard.push(byte);
        }
        Ok(heard)
    }
}

/// The address and bytes of a row that [`Prompt::peek`] has had printed, if its checksum agrees.
fn checked_row(row: &[u8]) -> Option<(Address, [u8; ROW])> {
    let mut words = str::from_utf8(row).ok()?.split_whitespace();
    let (address, digits, sum) = (words.next()?.parse().ok()?, words.next()?, words.next()?);
    let mut bytes = [0; ROW];
    for (index, byte) in bytes.iter_mut().enumerate() {
        *byte = u8::from_str_radix(digits.get(2 * index..2 * index + 2)?, 16).ok()?;
    }
    let add = |sum: i16, &byte: &u8| sum.wrapping_mul(3).wrapping_add(byte.into());
    (sum.parse() == Ok(bytes.iter().fold(address, add))).then_some((address.into(), bytes))
}

fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}
