//! Reading boards: one to a line (ours, or Edax's `.obf`), or one drawn in rows.

mod foreign;

use unicode_normalization::UnicodeNormalization;

use super::{Bitboard, Color, Game, Position, Square, tictactoe};
use crate::i18n::{Localize, Message, msg};
pub use foreign::{has_side, is_drawing, is_row, leading_board, sized_board};

/// What is wrong with a board, and on which line if the text has several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError {
    line: Option<usize>,
    problem: Problem,
}

impl BoardError {
    /// For a caller that knows better where the board is.
    pub(super) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Problem {
    Nothing,
    Character {
        place: usize,
        found: char,
    },
    Squeezed {
        length: usize,
        place: usize,
    },
    Length(usize),
    /// There are 64 characters, but the last looks like the side to move.
    SquareMissing,
    Size,
    SizedLength {
        found: usize,
        wanted: usize,
    },
    Side(char),
    RowLength {
        found: usize,
        wanted: usize,
    },
    RowCount(usize),
    Prose,
    TwoSides,
    TwoWinners,
}

impl Localize for BoardError {
    fn localize(&self) -> Message {
        let problem = match self.problem {
            Problem::Nothing => msg!("there is no board in it", "ボードが書かれていません。"),
            Problem::Character { place, found } => msg!(
                "character {place} is {found:?}; a square is b, w, - (empty) or # (a hole)",
                "{place} 文字目の {found:?} は使えません。マスは b (黒)、w (白)、- (空き)、# (あな) で書いてください。"
            ),
            Problem::Squeezed { length, place } => msg!(
                "the board has {length} characters, not 65: runs of spaces seem to have been squeezed, as web pages do (look at character {place}); write each hole as #",
                "ボードは 65 文字のはずですが、{length} 文字です。ウェブページなどで、続いた空白が 1 つにされたようです ({place} 文字目を見てください)。あなは # で書いてください。"
            ),
            Problem::Length(length) => msg!(
                "the board has {length} characters, not 65: 64 squares and then b or w for the side to move (tic-tac-toe has 9 squares)",
                "ボードは 65 文字のはずですが、{length} 文字です。64 マスの後ろに、どちらの番かを b か w で書いてください (三目ならべは 9 マスです)。"
            ),
            Problem::SquareMissing => msg!(
                "the board has 64 characters, and the last looks like the side to move, so a square seems to be missing; if it is the disc on h8, add b or w after it",
                "ボードは 64 文字ですが、最後の文字が番の指定に見えるので、マスが 1 つ足りないようです。それが h8 の石なら、後ろに b か w を書いてください。"
            ),
            Problem::Size => msg!(
                "only boards of size 4, 6 and 8 can be read",
                "読めるボードの大きさは、4、6、8 だけです。"
            ),
            Problem::SizedLength { found, wanted } => msg!(
                "the board has {found} characters after its size, but needs {wanted} squares and the side to move",
                "ボードの大きさの後ろには、{wanted} マスと番の指定が必要ですが、{found} 文字あります。"
            ),
            Problem::Side(found) => msg!(
                "the board ends in {found:?}, but character 65 is the side to move: b or w",
                "ボードの最後が {found:?} になっています。65 文字目には、どちらの番かを b か w で書いてください。"
            ),
            Problem::RowLength { found, wanted } => msg!(
                "this row has {found} squares, not {wanted}; write each hole as #",
                "この横のならびは {wanted} マスのはずですが、{found} マスです。あなは # で書いてください。"
            ),
            Problem::RowCount(rows) => msg!(
                "the board has {rows} rows, not 8 (or 3 for tic-tac-toe); fill it out with # for holes",
                "横のならびは 8 つ (三目ならべは 3 つ) のはずですが、{rows} 個あります。足りないところは # (あな) でうめてください。"
            ),
            Problem::Prose => msg!(
                "this is neither a row nor a line like `black to move`; start a comment with ;",
                "これはマスのならびでも、`黒番` のような番の指定でもありません。コメントは ; で始めてください。"
            ),
            Problem::TwoSides => {
                msg!("the side to move is given twice", "どちらの番かが、2 回書かれています。")
            }
            Problem::TwoWinners => {
                msg!("both sides have three in a row", "X と O の両方が 3 つならんでいます。")
            }
        };
        match self.line {
            Some(line) => msg!("line {line}: {problem}", "上から {line} 行目: {problem}", problem),
            None => problem,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Disc(Color),
    Empty,
    Hole,
}

impl Cell {
    fn read(symbol: char) -> Option<Self> {
        match symbol.to_ascii_lowercase() {
            'b' | 'x' | '*' | '●' | '×' | '黒' => Some(Self::Disc(Color::Black)),
            'w' | 'o' | '○' | '◯' | '〇' | '白' => Some(Self::Disc(Color::White)),
            '-' | '.' | '_' | '・' | 'ー' | '−' | '‐' => Some(Self::Empty),
            '#' | ' ' => Some(Self::Hole),
            _ => None,
        }
    }
}

fn color_of(symbol: char) -> Option<Color> {
    match Cell::read(symbol) {
        Some(Cell::Disc(color)) => Some(color),
        _ => None,
    }
}

/// A line of the text without its comment.
struct Line {
    number: usize,
    text: String,
}

impl Line {
    fn error(&self, problem: Problem) -> BoardError {
        BoardError { line: Some(self.number), problem }
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Every board in `text`: at least one.
pub fn parse_boards(text: &str) -> Result<Vec<Position>, BoardError> {
    let lines = meaningful_lines(text);
    plain_boards(&lines).or_else(|error| {
        let whole: String = lines.iter().flat_map(|line| [&line.text, " "]).collect();
        match (foreign::displays(&lines), foreign::bracketed(&whole)) {
            (Some(boards), _) => Ok(boards),
            (_, Some(Ok(board))) => Ok(vec![board]),
            (_, Some(Err(problem))) => Err(BoardError { line: None, problem }),
            _ => Err(error),
        }
    })
}

fn plain_boards(lines: &[Line]) -> Result<Vec<Position>, BoardError> {
    let filled: Vec<_> = lines.iter().filter(|line| !line.is_blank()).collect();
    let is_long = |line: &Line| {
        line.text.trim().chars().count() > 40
            && (!is_sentence(&line.text) || split_side(&line.text).is_some())
    };
    match filled[..] {
        [] => Err(BoardError { line: None, problem: Problem::Nothing }),
        [only] => match one_line(&only.text) {
            Ok(position) => Ok(vec![position]),
            Err(problem) => Err(BoardError { line: None, problem }),
        },
        [board, side] if is_long(board) && side_line(side.text.trim()).is_some() => {
            let text = format!("{} {}", board.text.trim_end(), side.text.trim());
            Ok(vec![one_line(&text).map_err(|problem| board.error(problem))?])
        }
        _ if filled.iter().any(|line| is_long(line)) => filled
            .iter()
            .map(|line| one_line(&line.text).map_err(|problem| line.error(problem)))
            .collect(),
        _ => Ok(vec![drawn(lines)?]),
    }
}

fn stray_letters(text: &str) -> usize {
    text.chars().filter(|&c| c.is_alphabetic() && Cell::read(c).is_none()).count()
}

fn has_words(text: &str) -> bool {
    stray_letters(text) > 1
}

/// Too many letters for a board with a few slips in it.
fn is_sentence(text: &str) -> bool {
    stray_letters(text) > 8
}

fn meaningful_lines(text: &str) -> Vec<Line> {
    let text: String =
        text.nfkc().filter(|c| !matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A')).collect();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line = |(text, number): (&str, usize)| {
        let end = [";", "%", "//"].iter().filter_map(|mark| text.find(mark)).min();
        let kept = &text[..end.unwrap_or(text.len())];
        // `#` is a hole, so it starts a comment only before words.
        let is_prose = kept.starts_with("# ") && has_words(kept);
        let is_comment =
            is_prose || kept.starts_with("```") || end.is_some() && kept.trim().is_empty();
        let is_rule = kept.contains('+') && kept.chars().all(|c| matches!(c, '-' | '+' | ' '));
        let text = || ruled_row(kept).unwrap_or(kept.into());
        (!is_comment && !is_rule).then(|| Line { number, text: text() })
    };
    text.lines().zip(1..).filter_map(line).collect()
}

/// A row of tic-tac-toe as it is drawn on paper, ` x |   | o`, where a blank is an empty square.
fn ruled_row(text: &str) -> Option<String> {
    let squares: Vec<_> = text.split('|').map(str::trim).collect();
    let is_ruled = squares.len() == 3 && squares.iter().all(|square| square.chars().count() <= 1);
    is_ruled.then(|| squares.iter().map(|&it| if it.is_empty() { "-" } else { it }).collect())
}

fn cells(symbols: &[char]) -> Result<Vec<Cell>, Problem> {
    let read = |(&found, place)| Cell::read(found).ok_or(Problem::Character { place, found });
    symbols.iter().zip(1..).map(read).collect()
}

/// A board and the words after it that name its side to move, as in `... white to move`.
fn split_side(text: &str) -> Option<(&str, Color)> {
    let words = text.trim_end().rmatch_indices([' ', '\t']).take(3);
    let named = |(at, _)| Some((text[..at].trim_end(), side_line(text[at..].trim())?));
    words
        .filter(|&(at, _)| text[at..].trim().len() > 1)
        .find_map(named)
        .filter(|it| !has_words(it.0))
}

fn one_line(text: &str) -> Result<Position, Problem> {
    plain_line(text).or_else(|problem| match (foreign::bracketed(text), split_side(text)) {
        (Some(board), _) => board,
        (_, Some((squares, side))) => plain_line(&format!("{squares} {}", &side.key()[..1])),
        _ => Err(problem),
    })
}

/// 64 squares with no side to move, unless they may be 63 and a side.
fn without_side(cells: &[Cell], text: &str) -> Result<Position, Problem> {
    let board = assemble(Game::Reversi, cells, None)?;
    let (discs, corner) = (board.mine() | board.theirs(), Bitboard::of(Square::from_index(63)));
    let is_lone = (discs & !corner & corner.neighbors()).is_empty();
    let is_set_apart = text.chars().rev().nth(1) == Some(' ') && text.matches(' ').count() < 32;
    match !(discs & corner).is_empty() && (is_lone || is_set_apart) {
        true => Err(Problem::SquareMissing),
        false => Ok(board),
    }
}

fn plain_line(text: &str) -> Result<Position, Problem> {
    let is_quote = |c| matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’');
    let quoted = text.trim().strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
    let text = quoted.unwrap_or(text).trim_end().replace('\t', " ");
    // Where holes are written `#`, or there are none, spaces can only be layout.
    let packed: Vec<char> = text.chars().filter(|c| !matches!(c, ' ' | '/')).collect();
    let symbols: Vec<char> = text.chars().collect();
    let is_obf = text.contains(['X', 'O']) && symbols.iter().rev().nth(1) == Some(&' ');
    let is_small = matches!(packed.len(), 9 | 10) && !text.contains(['b', 'w']);
    let is_bare = packed.len() == 64 && !matches!(symbols.len(), 65 | 66);
    let symbols =
        if packed.len() == 65 || is_bare || is_obf || is_small { packed } else { symbols };

    let cells = cells(&symbols).map_err(|problem| match problem {
        Problem::Character { place: 65, found } if symbols.len() == 65 => Problem::Side(found),
        other => other,
    })?;
    let side = |symbol| color_of(symbol).ok_or(Problem::Side(symbol));
    match (symbols.len(), symbols.iter().position(|&c| c == ' ')) {
        (9, None) if is_small => assemble(Game::TicTacToe, &cells, None),
        (10, None) if is_small && color_of(symbols[9]).is_some() => {
            assemble(Game::TicTacToe, &cells, color_of(symbols[9]))
        }
        (64, None) => without_side(&cells, &text),
        (65, _) => assemble(Game::Reversi, &cells, Some(side(symbols[64])?)),
        (66, _) if symbols[64] == ' ' => assemble(Game::Reversi, &cells, Some(side(symbols[65])?)),
        (length @ ..65, Some(space)) if !text.contains("  ") => {
            Err(Problem::Squeezed { length, place: space + 1 })
        }
        (length, _) => Err(Problem::Length(length)),
    }
}

/// The side named by a line such as `w`, `Black` or `white to move`.
pub fn side_line(text: &str) -> Option<Color> {
    // One letter, indented or as wide as the board, is a row: a disc among holes.
    if text.trim().len() == 1 && (text.starts_with(' ') || text.len() >= 8) {
        return None;
    }
    let text = text.trim().to_lowercase();
    // `solve` may add a remark: `black to move, and must pass`.
    let text = text.split_once(" to move,").map_or(text.as_str(), |(side, _)| side);
    let name = ["to move", "to play", "番"].iter().find_map(|ending| text.strip_suffix(ending));
    match name.unwrap_or(text).trim_end() {
        "black" => Some(Color::Black),
        "white" => Some(Color::White),
        name => name.parse().ok().and_then(color_of),
    }
}

/// A row's squares, without its number and whatever was put between them.
fn row_symbols(text: &str, size: usize, spaces_are_holes: bool) -> Vec<char> {
    if spaces_are_holes {
        let mut symbols: Vec<char> = text.trim_end().chars().collect();
        symbols.resize(symbols.len().max(size), ' ');
        return symbols;
    }
    let text = text.trim().trim_matches(|c| matches!(c, '1'..='8'));
    text.chars().filter(|c| !c.is_whitespace() && !matches!(c, ',' | '|' | '"')).collect()
}

fn drawn(lines: &[Line]) -> Result<Position, BoardError> {
    let mut side = None;
    let mut rows = Vec::new();
    for line in lines {
        let letters = line.text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        if let Some(color) = side_line(&line.text) {
            if side.replace(color).is_some() {
                return Err(line.error(Problem::TwoSides));
            }
        } else if letters != "abcdefgh" && letters != "abc" {
            if has_words(&line.text) {
                return Err(line.error(Problem::Prose));
            }
            rows.push(line);
        }
    }

    // Editors trim trailing spaces, so rows whose holes are spaces may be short or even blank.
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let is_small = filled().count() == 3
        && filled().all(|row| {
            row_symbols(&row.text, 3, false).len() < 5 && !row.text.contains(['b', 'w'])
        });
    let spaces_are_holes = !is_small
        && filled().all(|row| row.text.trim_end().chars().count() <= 9 && !row.text.contains('#'))
        && filled().any(|row| row.text.chars().take(8).any(|c| c == ' '))
        && filled().any(|row| row_symbols(&row.text, 8, false).len() < 8);
    if spaces_are_holes {
        while rows.len() > 8 && rows.last().is_some_and(|row| row.text.is_empty()) {
            rows.pop();
        }
    }
    if !spaces_are_holes || rows.len() > 8 {
        rows.retain(|row| !row.is_blank() || spaces_are_holes && row.text.len() >= 8);
    }

    let game = if is_small { Game::TicTacToe } else { Game::Reversi };
    let mut board = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        let mut symbols = row_symbols(&row.text, game.size(), spaces_are_holes);
        // A one-line board that was folded has the side to move after its last row.
        if number == rows.len() && symbols.len() == game.size() + 1 && side.is_none() {
            side = symbols.last().copied().and_then(color_of);
            symbols.truncate(symbols.len() - usize::from(side.is_some()));
        }
        board.extend(cells(&symbols).map_err(|problem| row.error(problem))?);
        if symbols.len() != game.size() {
            return Err(row.error(Problem::RowLength { found: symbols.len(), wanted: game.size() }));
        }
    }
    if rows.len() != game.size() {
        return Err(BoardError { line: None, problem: Problem::RowCount(rows.len()) });
    }
    assemble(game, &board, side).map_err(|problem| BoardError { line: None, problem })
}

/// With no `side` given, black moves, unless in tic-tac-toe it has made more moves than white.
fn assemble(game: Game, cells: &[Cell], side: Option<Color>) -> Result<Position, Problem> {
    let all = |wanted| -> Bitboard {
        let matching = |(square, &cell): (Square, &Cell)| (cell == wanted).then_some(square);
        game.squares().zip(cells).filter_map(matching).collect()
    };
    let (black, white) = (all(Cell::Disc(Color::Black)), all(Cell::Disc(Color::White)));
    let is_tictactoe = game == Game::TicTacToe;
    if is_tictactoe && tictactoe::has_line(black) && tictactoe::has_line(white) {
        return Err(Problem::TwoWinners);
    }
    let usual = if is_tictactoe && black.len() > white.len() { Color::White } else { Color::Black };
    Ok(Position::new(game, black, white, all(Cell::Hole), side.unwrap_or(usual)))
}
