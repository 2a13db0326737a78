//! The program area: numbered lines, stored as typed.
//!
//! A record is the number (two bytes), the text's length rounded up to even, the text padded to
//! that length, and a zero. `POKE` can put anything here, so nothing is assumed to be well formed.

use std::fmt;

use super::Address;

/// The number of a program line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineNumber(pub i16);

impl fmt::Display for LineNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The size of the program area, in bytes.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Capacity(u16);

impl Capacity {
    /// What a real board has.
    pub const STANDARD: Self = Self(1024);
    pub const LARGEST: Self = Self(16 * 1024);

    /// `bytes`, rounded up to even, if that is in the supported range.
    pub fn new(bytes: usize) -> Option<Self> {
        let supported = Self::STANDARD.bytes()..=Self::LARGEST.bytes();
        supported.contains(&bytes).then(|| Self(bytes.next_multiple_of(2) as u16))
    }

    pub const fn bytes(self) -> usize {
        self.0 as usize
    }
}

impl Default for Capacity {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// One stored line.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: LineNumber,
    /// Where the text starts.
    pub address: Address,
    pub text: &'a [u8],
    record_start: usize,
    record_end: usize,
}

/// A line or a program was refused for want of room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoesNotFit;

const HEADER: usize = 3;
/// The line number 0 that ends a program. It has room of its own behind a full area.
const END_MARK: usize = 2;

#[derive(Clone)]
pub struct Program {
    bytes: Vec<u8>,
    /// The lowest offset changed since compiled code was last checked against the text.
    first_change: usize,
}

impl Program {
    /// The most text that a record's length byte can describe.
    pub const LONGEST_TEXT: usize = 254;

    pub fn new(capacity: Capacity) -> Self {
        Self { bytes: vec![0; capacity.bytes() + END_MARK], first_change: 0 }
    }

    /// The bytes that a line with this much text takes.
    pub fn record_size(text_length: usize) -> usize {
        HEADER + text_length.next_multiple_of(2) + 1
    }

    /// A line as it is stored.
    pub fn record(number: LineNumber, text: &[u8]) -> Result<Vec<u8>, DoesNotFit> {
        if text.len() > Self::LONGEST_TEXT {
            return Err(DoesNotFit);
        }
        let length = text.len().next_multiple_of(2) as u8;
        let mut record = [&number.0.to_le_bytes()[..], &[length], text].concat();
        record.resize(Self::record_size(text.len()), 0);
        Ok(record)
    }

    pub fn capacity(&self) -> Capacity {
        Capacity((self.bytes.len() - END_MARK) as u16)
    }

    /// The whole area, with any data poked behind the listing.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.capacity().bytes()]
    }

    /// The bytes that the listing takes.
    pub fn used(&self) -> usize {
        self.lines().last().map_or(0, |line| line.record_end)
    }

    pub fn free(&self) -> usize {
        self.capacity().bytes() - self.used()
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        std::iter::successors(self.record_at(0), |line| self.record_at(line.record_end))
    }

    pub fn line(&self, number: LineNumber) -> Option<Line<'_>> {
        self.lines().find(|line| line.number >= number).filter(|line| line.number == number)
    }

    /// The line whose record holds `address`.
    pub fn line_at(&self, address: Address) -> Option<Line<'_>> {
        let offset = address.offset_from(Address::PROGRAM);
        self.lines().find(|line| offset < line.record_end)
    }

    /// Where the first line's text is. Every move of a player asks, so this does not read the line.
    pub fn first_text(&self) -> Option<Address> {
        let has_line = self.bytes().first_chunk().is_some_and(|number| *number != [0, 0]);
        has_line.then_some(Address::PROGRAM + HEADER)
    }

    /// Where running goes on after the zero byte at `end_of_text`, if another line follows.
    pub fn text_after(&self, end_of_text: Address) -> Option<Address> {
        let next_record = (end_of_text.offset_from(Address::PROGRAM) | 1) + 1;
        self.record_at(next_record).map(|line| line.address)
    }

    fn record_at(&self, start: usize) -> Option<Line<'_>> {
        let area = self.bytes();
        let (&[low, high, length], rest) = area.get(start..)?.split_first_chunk()?;
        let number = LineNumber(i16::from_le_bytes([low, high]));
        (number.0 != 0).then(|| Line {
            number,
            address: Address::PROGRAM + (start + HEADER),
            text: super::up_to_zero(rest),
            record_start: start,
            record_end: area.len().min(start + HEADER + usize::from(length) + 1),
        })
    }

    /// Adds or replaces a line, or deletes it if `text` is empty. Data behind the listing stays
    /// where it is. If the line does not fit, nothing changes.
    pub fn store(&mut self, number: LineNumber, text: &[u8]) -> Result<(), DoesNotFit> {
        let used = self.used();
        let (start, old_end) = match self.lines().find(|line| line.number >= number) {
            Some(line) if line.number == number => (line.record_start, line.record_end),
            Some(line) => (line.record_start, line.record_start),
            None => (used, used),
        };
        let record = Self::record(number, text)?;
        let new_end = start + if text.is_empty() { 0 } else { record.len() };
        let new_used = used - old_end + new_end;
        if new_used > self.capacity().bytes() {
            return Err(DoesNotFit);
        }
        self.bytes.copy_within(old_end..used, new_end);
        self.bytes[new_used..used.max(new_used + END_MARK)].fill(0);
        if !text.is_empty() {
            self.bytes[start..new_end].copy_from_slice(&record);
        }
        self.mark_changed();
        Ok(())
    }

    /// Makes the area hold `image`, then zeros. If it does not fit, nothing changes.
    pub fn replace(&mut self, image: &[u8]) -> Result<(), DoesNotFit> {
        let (image, excess) = image.split_at(image.len().min(self.capacity().bytes()));
        if excess.iter().any(|&byte| byte != 0) {
            return Err(DoesNotFit);
        }
        let (front, back) = self.bytes.split_at_mut(image.len());
        if front != image || back.iter().any(|&byte| byte != 0) {
            front.copy_from_slice(image);
            back.fill(0);
            self.mark_changed();
        }
        Ok(())
    }

    /// `NEW`.
    pub fn clear(&mut self) {
        self.bytes.fill(0);
        self.mark_changed();
    }

    /// Whether any of the first `length` bytes changed since [`Self::forget_changes`].
    #[inline]
    pub fn changed_within(&self, length: usize) -> bool {
        self.first_change < length
    }

    pub fn forget_changes(&mut self) {
        self.first_change = usize::MAX;
    }

    pub(super) fn mark_changed(&mut self) {
        self.first_change = 0;
    }

    /// The area and the end mark behind it.
    pub(super) fn memory(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn set_byte(&mut self, offset: usize, byte: u8) {
        if std::mem::replace(&mut self.bytes[offset], byte) != byte {
            self.first_change = self.first_change.min(offset);
        }
    }
}
