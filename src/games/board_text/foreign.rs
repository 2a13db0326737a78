//! Boards as Edax and GGS write them, and boards that stand among moves.

use super::{
    BoardError, Cell, Line, Problem, assemble, cells, color_of, parse_boards, side_line, split_side,
};
use crate::games::{Color, Game, Grid, Position, Square};

/// The squares of `grid` and then the side to move, which is what follows the size in GGF's `BO`.
pub fn sized_board(grid: Grid, text: &str) -> Result<Position, BoardError> {
    sized(grid, text).map_err(|problem| BoardError { line: None, problem })
}

fn sized(grid: Grid, text: &str) -> Result<Position, Problem> {
    let symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
    let wanted = grid.squares().len() as usize;
    let side = match symbols.get(wanted..) {
        Some([]) => None,
        Some(&[side]) => Some(color_of(side).ok_or(Problem::Side(side))?),
        _ => return Err(Problem::SizedLength { found: symbols.len(), wanted }),
    };
    let mut board = [Cell::Hole; 64];
    for (square, cell) in grid.squares().into_iter().zip(cells(&symbols)?) {
        board[square.index()] = cell;
    }
    assemble(Game::Reversi, &board, side)
}

/// GGF's board, `BO[8 ... *]`, with or without its name and brackets.
pub(super) fn bracketed(text: &str) -> Option<Result<Position, Problem>> {
    let text = text.trim();
    let inside = text.strip_prefix("BO").unwrap_or(text).strip_prefix('[');
    let text = inside.map_or(text, |it| it.strip_suffix(']').unwrap_or(it)).trim_start();
    let (size, squares) = text.split_once(char::is_whitespace)?;
    let is_board = size.parse::<u8>().is_ok_and(|size| size >= 4)
        && (inside.is_some() || squares.len() > 16)
        && !squares.contains(|c: char| c.is_ascii_digit());
    is_board.then(|| sized(Grid::of_size(size).ok_or(Problem::Size)?, squares))
}

/// The number and the squares of a row that has its number on both sides, and then any notes.
fn labelled_row(text: &str) -> Option<(usize, Vec<Cell>)> {
    let mut symbols = text.chars().filter(|&c| !c.is_whitespace() && c != '|');
    let label = symbols.next()?;
    let number = label.to_digit(9)? as usize;
    let row: Vec<_> = symbols.by_ref().take(8).map(Cell::read).collect::<Option<_>>()?;
    (symbols.next() == Some(label)).then_some((number, row))
}

/// What a note beside or below a board says of the turn: `* to move`, `White's turn`, `Game over`.
fn turn_in(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    let before = [" to move", " to play", "'s turn"].iter().find_map(|it| text.split_once(it));
    match before {
        Some((before, _)) => side_line(before.rsplit([' ', '|']).next()?),
        None => text.contains("game over").then_some(Color::Black),
    }
}

/// The boards that Edax or GGS printed among its notes. Each must say whose turn it is.
pub(super) fn displays(lines: &[Line]) -> Option<Vec<Position>> {
    let mut boards: Vec<(Vec<Cell>, Option<Color>)> = Vec::new();
    for line in lines {
        match labelled_row(&line.text) {
            Some((1, row)) => boards.push((row, None)),
            Some((number, row)) => {
                boards.last_mut().filter(|it| it.0.len() + 8 == 8 * number)?.0.extend(row);
            }
            None => {}
        }
        if let (Some((_, side)), Some(turn)) = (boards.last_mut(), turn_in(&line.text))
            && *side.get_or_insert(turn) != turn
        {
            return None;
        }
    }
    let position = |(cells, side): &(Vec<Cell>, Option<Color>)| {
        let position = assemble(Game::Reversi, cells, *side).ok()?;
        (cells.len() == 64 && (side.is_some() || position.is_over())).then_some(position)
    };
    boards.iter().map(position).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}

/// Whether `text` could be a row of a reversi board.
pub fn is_row(text: &str) -> bool {
    let symbols = super::row_symbols(text, 8, false);
    labelled_row(text).is_some()
        || (7..=9).contains(&symbols.len()) && symbols.iter().all(|&it| Cell::read(it).is_some())
}

/// Whether `text` could be part of a drawn board: a row, the letters above it, or the side to move.
pub fn is_drawing(text: &str) -> bool {
    let letters = text.chars().filter(|&c| !c.is_whitespace() && c != '|');
    is_row(text)
        || letters.take(8).map(|c| c.to_ascii_lowercase()).eq('a'..='h')
        // A lone `*` ends an unfinished game in PGN.
        || text.trim() != "*" && side_line(text.trim_start_matches('|')).is_some()
}

/// Whether the board in `text` names its side to move.
pub fn has_side(text: &str) -> bool {
    let squares = text.chars().filter(|&c| c != ' ' && Cell::read(c).is_some()).count();
    squares == 65
        || text.lines().any(|line| {
            turn_in(line).or(side_line(line)).or(split_side(line).map(|it| it.1)).is_some()
        })
}

/// The board that starts a line, whether it names its side to move, and the rest of the line.
pub fn leading_board(text: &str) -> Option<(Result<Position, BoardError>, bool, &str)> {
    // A board has no digit but GGF's size, so the first one belongs to the moves.
    let size = text.len() - text.trim_start_matches(['B', 'O', '[', ' ']).len();
    let from = if text[size..].starts_with(['4', '6', '8']) { size + 1 } else { 0 };
    let end = text[from..].find(|c: char| c.is_ascii_digit() || ";%({".contains(c));
    let mut end = end.map_or(text.len(), |at| from + at);
    if end > 0 && text.get(end - 1..=end).and_then(Square::parse).is_some() {
        end -= 1;
    }
    let (board, rest) = (text[..end].trim_end_matches([' ', '\t', ',', ':']), &text[end..]);
    let squares = board.chars().filter(|&c| c != ' ' && Cell::read(c).is_some()).count();
    let is_rule = board.chars().all(|c| "-*#._ ".contains(c)) && !board.contains("*-");
    if squares < 9 || is_rule || super::is_sentence(board) && split_side(board).is_none() {
        return None;
    }
    let position = parse_boards(board).map(|boards| boards[0]);
    let is_meant = squares >= 48 || position.is_ok();
    is_meant.then(|| (position, has_side(board), rest))
}
