//! BASIC that gives a player the memory that its unnumbered commands would have.
//!
//! A real board saves only lines, so a table is written into comments and unpacked from there.

use std::collections::BTreeMap;

use super::Obstacle;
use super::template::{self, Line};
use crate::machine::{Capacity, LineNumber};
use crate::sorting::Arrange;

/// The numbers that slot 0 has free for `POKE`s.
const POKE_LINES: std::ops::RangeInclusive<i16> = 5..=19;
/// As many as fit in a line that can be typed, as numbers and as a comment.
const MOST_POKED: usize = 40;
const MOST_IN_COMMENT: usize = 190;
/// A run of bytes that are right already is shorter than a new line, up to this length.
const LONGEST_GAP: usize = 8;

/// Each comment is a key, and then these under that key: the offset of its last byte, two bytes of
/// address, and the data. The key is chosen so that no byte is zero.
const UNPACKER: &str = "\
90 S=#C04
91 K=ASC(S):D=ASC(S+2)^K+ASC(S+3)^K*256:FOR I=4 TO ASC(S+1)^K:POKE D+I,ASC(S+I)^K:NEXT:S=S+ASC(S-2)+4:IF ASC(S-1)=39 CONT
92 LRUN 0,100";

/// What is to be at an address, and whether it is there already.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub byte: u8,
    pub is_there: bool,
}

pub struct Loader {
    /// For slot 0.
    pub pokes: Vec<Line>,
    /// Slot 3, if it is needed.
    pub table: Option<Vec<u8>>,
}

/// `room` is the bytes that slot 0 has free.
pub fn loader(memory: &BTreeMap<usize, Wanted>, mut room: usize) -> Result<Loader, Obstacle> {
    let mut runs = runs(memory);
    runs.arrange_by_key(|(_, bytes)| bytes.len());
    let (mut pokes, mut comments, mut numbers) = (Vec::new(), Vec::new(), POKE_LINES);
    for (address, bytes) in &runs {
        let values: String = bytes.iter().map(|byte| format!(",{byte}")).collect();
        let poke = [(LineNumber(0), format!("POKE{address}{values}").into_bytes())];
        if bytes.len() <= MOST_POKED
            && let Some(left) = room.checked_sub(template::size(&poke))
            && let Some(number) = numbers.next()
        {
            let [(_, text)] = poke;
            pokes.push((LineNumber(number), text));
            room = left;
        } else {
            comments.push((LineNumber(comments.len() as i16 + 1), comment(*address, bytes)));
        }
    }
    if comments.is_empty() {
        return Ok(Loader { pokes, table: None });
    }
    comments.extend(template::filled(UNPACKER, &[]));
    match template::size(&comments).checked_sub(Capacity::STANDARD.bytes()) {
        Some(excess @ 1..) => Err(Obstacle::TooMuchMemory { excess }),
        _ => Ok(Loader { pokes, table: template::slot(&comments) }),
    }
}

/// Stretches of memory that cover all that is not there yet.
fn runs(memory: &BTreeMap<usize, Wanted>) -> Vec<(usize, Vec<u8>)> {
    let mut runs: Vec<(usize, Vec<u8>)> = Vec::new();
    for (&address, wanted) in memory.iter().filter(|(_, it)| !it.is_there) {
        let grown = runs.last_mut().and_then(|(start, bytes)| {
            let end = *start + bytes.len();
            let is_near = address - end <= LONGEST_GAP && address - *start < MOST_IN_COMMENT;
            let more = (end..=address).map(|at| memory.get(&at).map(|it| it.byte));
            bytes.extend(is_near.then(|| more.collect::<Option<Vec<_>>>())??);
            Some(())
        });
        if grown.is_none() {
            runs.push((address, vec![wanted.byte]));
        }
    }
    runs
}

fn comment(address: usize, data: &[u8]) -> Vec<u8> {
    const HEAD: usize = 4;
    let [low, high] = ((address - HEAD) as u16).to_le_bytes();
    let plain = [&[0, (data.len() + HEAD - 1) as u8, low, high], data].concat();
    let coded = |key: u8| Vec::from_iter(plain.iter().map(|byte| byte ^ key));
    // A control code is slow to send, and a space at the end of a line is easily lost.
    let usable = (0..=u8::MAX).map(coded).filter(|it| !it.contains(&0) && !it.ends_with(b" "));
    let best = usable.min_by_key(|it| it.iter().filter(|byte| byte.is_ascii_control()).count());
    [b"'", &best.expect("there are more keys than bytes")[..]].concat()
}
