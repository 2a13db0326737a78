//! The computer's function keys, and its page of the help.

use crate::apps::KeyHelp;
use crate::i18n::{Message, msg};
use crate::machine::code::{CLEAR_BELOW, CLEAR_LINE, PAGE_UP};

pub fn help() -> Vec<KeyHelp> {
    let keys = [
        ("Esc", msg!("break; CONT goes on", "止める (CONT で続ける)")),
        ("F1", msg!("clear the screen", "画面を消す")),
        ("F2 F3", Message::verbatim("LOAD, SAVE")),
        ("F4 F5", Message::verbatim("LIST, RUN")),
        ("F6 F7", Message::verbatim("?FREE(), OUT0")),
        ("F8 F9 F10", Message::verbatim("VIDEO1, FILES, SWITCH")),
        ("Shift", msg!("small letters", "小文字")),
        ("Alt+0-9 A-V", msg!("pictures; Shift for more", "絵文字 (Shift でほかの絵)")),
        (
            "Ctrl+Space",
            msg!("kana; in a window, right Alt too", "カナ (ウィンドウは右の Alt でも)"),
        ),
        ("Insert", msg!("insert or overwrite", "わりこみと上書きを切りかえる")),
        ("Shift+Enter", msg!("split the line", "行を 2 つに分ける")),
        ("Ctrl+B", msg!("the board's button", "マシンのボタン")),
        ("Ctrl+T", msg!("turbo on or off", "全速力にする、もどす")),
        ("Ctrl+E F12", msg!("the inspector", "インスペクター (中を見る)")),
        ("Ctrl+W", msg!("pause, to step and step back", "一時停止して 1 命令ずつ動かす")),
        ("Ctrl+O", msg!("slow motion", "ゆっくり動かす")),
    ];
    keys.into_iter().map(|(keys, meaning)| KeyHelp::new(keys, meaning)).collect()
}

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
