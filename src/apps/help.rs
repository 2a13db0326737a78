//! The panel that lists the keys.

use super::view::{Grid, PANEL_COLUMNS, Style, Viewport, columns_of};
use crate::i18n::{Message, msg};

/// The columns for a key's name.
const KEY_COLUMNS: usize = 13;

/// One row of the key list: up to 12 columns of keys, and 32 of what they do.
pub struct KeyHelp {
    pub keys: Message,
    pub meaning: Message,
}

impl KeyHelp {
    /// For keys whose names are the same in both languages, such as `Ctrl+T`.
    pub fn new(keys: &str, meaning: Message) -> Self {
        Self { keys: Message::verbatim(keys), meaning }
    }
}

fn shared_keys() -> [KeyHelp; 7] {
    [
        KeyHelp::new("Ctrl+L", msg!("copy the listing or record", "プログラムや手の記録をコピー")),
        KeyHelp::new("Ctrl+D", msg!("copy the screen's text", "画面の文字をコピー")),
        KeyHelp::new("Ctrl+V", msg!("paste", "はりつける")),
        KeyHelp::new("Ctrl+P", msg!("save a screenshot", "画面を画像にして保存")),
        KeyHelp::new("Ctrl+G", msg!("start or stop a GIF", "GIF の録画を始める、止める")),
        KeyHelp::new("Ctrl+K F11", msg!("show or hide these keys", "この説明を出す、消す")),
        KeyHelp::new("Ctrl+Q", msg!("quit", "終わる")),
    ]
}

pub fn panel(own_keys: Vec<KeyHelp>, Viewport { language, .. }: Viewport) -> Grid {
    let keys: Vec<_> = own_keys.into_iter().chain(shared_keys()).collect();
    let mut panel = Grid::new(PANEL_COLUMNS, keys.len(), Style::PANEL);
    for (row, KeyHelp { keys, meaning }) in keys.iter().enumerate() {
        let (keys, meaning) = (keys.get(language), meaning.get(language));
        panel.write(0, row, keys, Style::ACCENT);
        panel.write(KEY_COLUMNS.max(columns_of(keys) + 1), row, meaning, Style::PANEL);
    }
    panel
}
