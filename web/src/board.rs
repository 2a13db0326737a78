//! A board as page/ui/Board.tsx draws it, a square at a time.

use std::ops::Range;

use sanmoku::internals::apps::view::Board;
use sanmoku::internals::games::{Color, Game, Position, Square};
use sanmoku::internals::i18n::{Message, msg};
use sanmoku::internals::report::Heat;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Result, from_json, to_json};

/// A [`Board`] as it was serialised. All but the position may be left out.
#[derive(Deserialize)]
struct Given {
    position: Position,
    columns: Option<Range<usize>>,
    rows: Option<Range<usize>>,
    last_move: Option<Square>,
    #[serde(default)]
    legal: Vec<Square>,
    #[serde(default)]
    labels: Vec<GivenLabel>,
    #[serde(default)]
    marks: Vec<(Square, String)>,
}

#[derive(Deserialize)]
struct GivenLabel {
    square: Square,
    text: String,
    note: String,
    heat: Option<f64>,
}

#[derive(Serialize)]
struct Cells<'a> {
    game: Game,
    columns: Vec<char>,
    rows: Vec<char>,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    square: Square,
    number: usize,
    content: &'static str,
    /// All that the square shows, for a screen reader.
    description: Message,
    is_legal: bool,
    is_last: bool,
    label: Option<Label<'a>>,
    mark: Option<&'a str>,
}

#[derive(Serialize)]
struct Label<'a> {
    text: &'a str,
    note: &'a str,
    color: Option<String>,
}

#[wasm_bindgen]
pub fn board_cells(board: &str) -> Result<String> {
    let given: Given = from_json(board)?;
    let mut board = Board::new(given.position);
    board.columns = given.columns.clone().unwrap_or(board.columns);
    board.rows = given.rows.clone().unwrap_or(board.rows);
    Ok(to_json(&Cells {
        game: given.position.game(),
        columns: board.columns.clone().filter_map(|it| ('a'..).nth(it)).collect(),
        rows: board.rows.clone().filter_map(|it| ('1'..).nth(it)).collect(),
        cells: board.squares().map(|(_, _, square)| given.cell(square)).collect(),
    }))
}

impl Given {
    fn cell(&self, square: Square) -> Cell<'_> {
        let (game, is_legal) = (self.position.game(), self.legal.contains(&square));
        let (content, what) = match self.position.disc_at(square) {
            Some(color @ (Color::Black | Color::White)) => (color.key(), game.side(color)),
            None if self.position.holes().contains(square) => ("hole", msg!("hole", "あな")),
            None if is_legal => ("empty", msg!("legal square", "打てるマス")),
            None => ("empty", msg!("empty", "空き")),
        };
        let label = self.labels.iter().find(|it| it.square == square && content == "empty");
        let mark = self.marks.iter().find(|it| it.0 == square).map(|it| &*it.1);
        let figures = label.map(|it| Message::verbatim(format!("{} {}", it.note, it.text).trim()));
        let verdict = mark.map(|mark| match mark {
            "right" => msg!("right", "正しい手"),
            "wrong" => msg!("wrong", "まちがった手"),
            _ => msg!("chosen", "選んだ手"),
        });
        let parts = [Message::verbatim(square), what].into_iter().chain(figures).chain(verdict);
        Cell {
            square,
            number: game.number_of(square),
            content,
            description: Message::list(parts),
            is_legal,
            is_last: self.last_move == Some(square),
            label: label.map(|it| Label {
                text: &it.text,
                note: &it.note,
                color: it.heat.map(|heat| Heat(heat).css()),
            }),
            mark,
        }
    }
}
