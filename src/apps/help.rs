//! The panel that lists the keys.

use super::view::{Color, Grid, PANEL_COLUMNS, Style};

pub type Keys = [(&'static str, &'static str)];

const SHARED_KEYS: &Keys = &[
    ("Ctrl+L", "copy the listing or record"),
    ("Ctrl+D", "copy the screen's text"),
    ("Ctrl+V", "paste"),
    ("Ctrl+P", "save a screenshot"),
    ("Ctrl+G", "start or stop a GIF"),
    ("Ctrl+K F11", "show or hide these keys"),
    ("Ctrl+Q", "quit"),
];

pub fn panel(own_keys: &Keys) -> Grid {
    let keys: Vec<_> = own_keys.iter().chain(SHARED_KEYS).collect();
    let mut panel = Grid::new(PANEL_COLUMNS, keys.len(), Style::PANEL);
    for (row, (key, meaning)) in keys.into_iter().enumerate() {
        panel.write(0, row, key, Style::PANEL.with_ink(Color::YELLOW));
        panel.write(12, row, meaning, Style::PANEL);
    }
    panel
}
