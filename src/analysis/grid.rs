//! Boards as small pictures in text, cut down to the part that is played on.

use crate::games::{Game, Position, Square};

/// A square's name and the number that a listing knows it by: `c1 (2)`.
pub fn name_and_number(game: Game, square: Square) -> String {
    format!("{square} ({})", game.number_of(square))
}

/// The squares of the smallest rectangle that holds all of `position` but its holes, row by row.
pub fn visible_rows(position: &Position) -> Vec<Vec<Square>> {
    let span = |of| (!position.holes()).span(of);
    let row = |row| span(Square::column).filter_map(|column| Square::at(column, row)).collect();
    span(Square::row).map(row).collect()
}

/// [`visible_rows`] with their letters and numbers. Each `cell` is to fill `width` columns.
pub fn labelled_grid(position: &Position, width: usize, cell: impl Fn(Square) -> String) -> String {
    let rows = visible_rows(position);
    let letter = |square: &Square| format!("{:^width$.1}", square.to_string());
    let mut lines = vec![format!("  {}", rows[0].iter().map(letter).collect::<String>())];
    for row in rows {
        let cells: String = row.iter().map(|&square| cell(square)).collect();
        lines.push(format!("{} {cells}", row[0].row() + 1));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// `position`, with `marked` in brackets.
pub fn marked_board(position: &Position, marked: Option<Square>) -> String {
    labelled_grid(position, 3, |square| match Some(square) == marked {
        true => format!("[{}]", position.symbol(square)),
        false => format!(" {} ", position.symbol(square)),
    })
}
