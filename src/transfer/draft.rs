//! The lines to type for a program area, before `POKE` mends what cannot be typed.
//!
//! `POKE` alone would not do: the board's `SAVE` stores only as much as has been typed.

use std::ops::Range;

use super::Image;
use crate::machine::{Address, Capacity, Line, LineNumber, PROMPT_LINE_LENGTH, Program, code};

const PLACEHOLDER: u8 = b'?';
/// What a record has beside its text: the number, the length and a zero.
const OVERHEAD: usize = 4;
const SMALLEST_RECORD: usize = OVERHEAD + 2;
/// With room left at the prompt for five digits and a space.
const LARGEST_RECORD: usize = OVERHEAD + PROMPT_LINE_LENGTH - 6;

/// A program of as many bytes as `image`'s, all of which can be typed. Mostly it is the same program.
pub fn draft(image: &Image) -> Program {
    let pieces = pieces(&program(image));
    let number =
        |piece: &Range<usize>| i16::from_le_bytes([0, 1].map(|it| image[piece.start + it]));
    let numbers: Vec<i16> = pieces.iter().map(number).collect();
    let are_in_order = numbers.iter().all(|&it| it > 0) && numbers.is_sorted_by(|a, b| a < b);
    let mut draft = Program::new(Capacity::STANDARD);
    for (count, (piece, own)) in (1..).zip(pieces.into_iter().zip(numbers)) {
        let text = typable(&image[piece.start + OVERHEAD - 1..piece.end - 1]);
        let stored = draft.store(LineNumber(if are_in_order { own } else { count }), &text);
        stored.expect("the pieces are no larger than the area that they came from");
    }
    draft
}

pub fn program(image: &Image) -> Program {
    let mut program = Program::new(Capacity::STANDARD);
    program.replace(&image[..]).expect("an image is the size of a program area");
    program
}

/// The listing's bytes, cut into records of a size that can be typed: at its own lines, where it can be.
fn pieces(program: &Program) -> Vec<Range<usize>> {
    let start_of = |line: Line| line.address.offset_from(Address::PROGRAM) + 1 - OVERHEAD;
    let used = program.used().next_multiple_of(2);
    let ends = program.lines().skip(1).map(start_of).filter(|start| start % 2 == 0).chain([used]);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for end in ends {
        while end - start > LARGEST_RECORD {
            pieces.push(start..start + LARGEST_RECORD - SMALLEST_RECORD);
            start += LARGEST_RECORD - SMALLEST_RECORD;
        }
        if end - start >= SMALLEST_RECORD {
            pieces.push(start..end);
            start = end;
        }
    }
    pieces
}

fn typable(padded: &[u8]) -> Vec<u8> {
    let acts_as_a_key = |byte| byte == 0 || code::is_editing_key(byte);
    let text = padded.strip_suffix(&[0]).unwrap_or(padded);
    let mut text: Vec<u8> =
        text.iter().map(|&byte| if acts_as_a_key(byte) { PLACEHOLDER } else { byte }).collect();
    // A digit here would join the line's number, and a line of spaces would be deleted.
    let first = text.iter().position(|&byte| byte != b' ').unwrap_or(0);
    if text[first] == b' ' || text[first].is_ascii_digit() {
        text[first] = PLACEHOLDER;
    }
    text
}
