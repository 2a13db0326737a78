//! The character codes that are keys or act on the screen.

pub const BACKSPACE: u8 = 8;
pub const TAB: u8 = 9;
pub const ENTER: u8 = 10;
pub const CLEAR_BELOW: u8 = 12;
pub const CARRIAGE_RETURN: u8 = 13;
pub const OPEN_SPACE: u8 = 14;
pub const KANA: u8 = 15;
pub const SPLIT_LINE: u8 = 16;
pub const INSERT: u8 = 17;
pub const HOME: u8 = 18;
pub const PAGE_UP: u8 = 19;
pub const PAGE_DOWN: u8 = 20;
pub const LOCATE: u8 = 21;
pub const END: u8 = 23;
pub const CLEAR_LINE: u8 = 24;
pub const ESCAPE: u8 = 27;
pub const LEFT: u8 = 28;
pub const RIGHT: u8 = 29;
pub const UP: u8 = 30;
pub const DOWN: u8 = 31;
pub const SPACE: u8 = 32;
pub const DELETE: u8 = 127;

/// Whether typing `byte` edits the screen, and so cannot put that byte into a line.
pub fn is_editing_key(byte: u8) -> bool {
    matches!(byte, BACKSPACE..=ENTER | CLEAR_BELOW..=LOCATE | END | CLEAR_LINE | ESCAPE..=DOWN | DELETE)
}
