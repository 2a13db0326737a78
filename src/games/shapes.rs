//! The named boards of `roms/boards`.

use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization;

use super::{Game, Position, parse_boards};

static SHAPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/roms/boards");

/// Every shape's name, in alphabetical order.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> =
        SHAPES.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

/// The shapes of `game` with their names, in alphabetical order.
pub fn of(game: Game) -> Vec<(&'static str, Position)> {
    let all = names().into_iter().filter_map(|name| Some((name, named(name)?)));
    all.filter(|(_, shape)| shape.game() == game).collect()
}

/// The shape that goes by `name`, however that is typed.
pub fn named(name: &str) -> Option<Position> {
    let name = name.nfkc().collect::<String>().to_lowercase().replace('×', "x");
    let name = match name.as_str() {
        "8x8" | "reversi" => "standard",
        "3x3" | "tic-tac-toe" | "3moku" => "tictactoe",
        name => name,
    };
    let file = SHAPES.get_file(format!("{name}.txt"))?;
    parse_boards(file.contents_utf8()?).ok()?.pop()
}
