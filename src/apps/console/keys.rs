//! The computer's function keys, and its page of the help.

use crate::apps::help::Keys;
use crate::machine::code::{CLEAR_BELOW, CLEAR_LINE, PAGE_UP};

pub const HELP: &Keys = &[
    ("Esc", "break; CONT goes on"),
    ("F1", "clear the screen"),
    ("F2 F3", "LOAD, SAVE"),
    ("F4 F5", "LIST, RUN"),
    ("F6 F7", "?FREE(), OUT0"),
    ("F8 F9 F10", "VIDEO1, FILES, SWITCH"),
    ("Shift", "small letters"),
    ("Alt+0-9 A-V", "pictures; Shift for more"),
    ("Ctrl+Space", "kana on or off"),
    ("Insert", "insert or overwrite"),
    ("Shift+Enter", "split the line"),
    ("Ctrl+B", "the board's button"),
    ("Ctrl+T", "turbo on or off"),
    ("Ctrl+E F12", "the inspector"),
    ("Ctrl+W", "pause, to step and step back"),
    ("Ctrl+O", "slow motion"),
];

/// What a function key types.
pub fn function_key(number: u8) -> Vec<u8> {
    let (codes, text): (&[u8], &str) = match number {
        1 => (&[PAGE_UP, CLEAR_BELOW], ""),
        2 => (&[CLEAR_LINE], "LOAD"),
        3 => (&[CLEAR_LINE], "SAVE"),
        4 => (&[CLEAR_LINE, CLEAR_BELOW], "LIST\n"),
        5 => (&[CLEAR_LINE], "RUN\n"),
        6 => (&[CLEAR_LINE], "?FREE()\n"),
        7 => (&[CLEAR_LINE], "OUT0\n"),
        8 => (&[CLEAR_LINE], "VIDEO1\n"),
        9 => (&[CLEAR_LINE, CLEAR_BELOW], "FILES\n"),
        10 => (&[CLEAR_LINE], "SWITCH\n"),
        _ => (&[], ""),
    };
    [codes, text.as_bytes()].concat()
}
