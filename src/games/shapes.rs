//! The named boards of `roms/boards`.

use include_dir::{Dir, include_dir};

use super::{Position, parse_boards};

static SHAPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/roms/boards");

/// Every shape's name, in alphabetical order.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> =
        SHAPES.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

pub fn named(name: &str) -> Option<Position> {
    let file = SHAPES.get_file(format!("{}.txt", name.to_ascii_lowercase()))?;
    parse_boards(file.contents_utf8()?).ok()?.pop()
}
