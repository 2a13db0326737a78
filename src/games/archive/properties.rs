//! GGF and SGF, which both write a game as `(;` and then properties such as `B[d3]`.
//!
//! They are read as a flat run of tokens, so variations may nest to any depth.

use std::borrow::Cow;

use logos::{Lexer, Logos};

use super::details::detail;
use super::draft::{Draft, Step, quoted};
use super::{ArchiveError, Fault, Format, Games};
use crate::games::board_text::sized_board;
use crate::games::{Bitboard, Color, Game, Grid, Position, Square};

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\n]+")]
enum Token {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex("[A-Za-z]+")]
    Name,
    /// Where a value ends depends on the format.
    #[token("[")]
    Value,
}

/// The first property's name, if a game starts where `text` does.
fn game_start(text: &str) -> Option<&str> {
    let text = text.strip_prefix('(')?.trim_start().strip_prefix(';')?;
    let text = text.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    (name.starts_with(char::is_uppercase) && rest.trim_start().starts_with('[')).then_some(name)
}

fn next_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| game_start(&text[at..]).is_some())
}

pub(super) fn read(text: &str, games: &mut Games) -> Result<Option<Format>, ArchiveError> {
    let (mut format, mut lines, mut at) = (None, LineCounter { text, at: 0, line: 1 }, 0);
    while let Some(skipped) = next_game(&text[at..]) {
        at += skipped;
        let is_ggf = is_ggf(&text[at..]);
        format.get_or_insert(if is_ggf { Format::Ggf } else { Format::Sgf });
        let mut game = MainLine { is_ggf, ..MainLine::default() };
        at += game.read(&text[at..], |offset| Some(lines.line_of(at + offset)));
        games.add(game.finish())?;
    }
    Ok(format)
}

/// GGF names its game, where SGF gives a number, and has all its properties in one node.
fn is_ggf(game: &str) -> bool {
    let head = &game[..game.floor_char_boundary(1024)];
    let head = &head[..next_game(&head[1..]).map_or(head.len(), |at| at + 1)];
    match head.split_once("GM[") {
        Some((_, name)) => name.starts_with(char::is_alphabetic) && !head.contains("FF["),
        None => head.contains("BO[") || head.contains("TY["),
    }
}

/// Numbers the lines of places that come in order.
struct LineCounter<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl LineCounter<'_> {
    fn line_of(&mut self, at: usize) -> usize {
        self.line += self.text[self.at..at].matches('\n').count();
        self.at = at;
        self.line
    }
}

/// A game's first variation, as far as it has been read.
#[derive(Default)]
struct MainLine {
    is_ggf: bool,
    draft: Draft,
    /// The moves and discs wait for the end, since the board's size may come after them.
    moves: Vec<(Color, String, Option<usize>)>,
    set_up: Vec<(Option<Color>, String, Option<usize>)>,
    to_move: Option<Color>,
    /// The name of the game or of its place, which stands in for an event.
    place: Option<String>,
}

impl MainLine {
    /// Reads the game that starts `text`, and gives its length.
    fn read(&mut self, text: &str, mut line_of: impl FnMut(usize) -> Option<usize>) -> usize {
        let first_line = line_of(0);
        let mut lexer = Token::lexer(text);
        let (mut depth, mut is_main, mut name) = (0usize, true, String::new());
        while let Some(token) = lexer.next() {
            let at = lexer.span().start;
            match token {
                Ok(Token::Open) => match game_start(&text[at..]) {
                    // The next game begins, so this one has lost its end.
                    Some(first) if depth > 0 && (self.is_ggf || matches!(first, "GM" | "FF")) => {
                        self.draft.fail(first_line, Fault::CutShort);
                        return at;
                    }
                    _ => depth += 1,
                },
                Ok(Token::Close) if depth == 1 => return lexer.span().end,
                Ok(Token::Close) => (depth, is_main) = (depth - 1, false),
                // Old SGF spells names out, as in `AddBlack`, and only the capitals count.
                Ok(Token::Name) => {
                    name = lexer.slice().matches(char::is_uppercase).take(3).collect()
                }
                Ok(Token::Value) => match self.value(&mut lexer) {
                    Some(value) if is_main => self.take(&name, value.trim(), line_of(at)),
                    _ => {}
                },
                // The `;` before a node says nothing more, and archives have strays between values.
                Err(()) => {}
            }
        }
        self.draft.fail(first_line, Fault::CutShort);
        text.len()
    }

    /// The text up to the closing bracket. If there is none, the lexer is left at the next game.
    fn value<'a>(&self, lexer: &mut Lexer<'a, Token>) -> Option<Cow<'a, str>> {
        let rest = lexer.remainder();
        let (mut characters, mut has_escapes) = (rest.char_indices(), false);
        while let Some((at, c)) = characters.next() {
            match c {
                ']' => {
                    lexer.bump(at + 1);
                    let value = &rest[..at];
                    return Some(if has_escapes { unescaped(value).into() } else { value.into() });
                }
                '\\' if !self.is_ggf => has_escapes |= characters.next().is_some(),
                '(' if (self.is_ggf || rest[..at].ends_with('\n'))
                    && matches!(game_start(&rest[at..]), Some("GM" | "FF")) =>
                {
                    lexer.bump(at);
                    return None;
                }
                _ => {}
            }
        }
        lexer.bump(rest.len());
        None
    }

    fn take(&mut self, name: &str, value: &str, line: Option<usize>) {
        let draft = &mut self.draft;
        let side = |letter| if letter { Color::Black } else { Color::White };
        let words = || quoted(value).to_string();
        match name {
            "PB" => draft.details.black = detail(value),
            "PW" => draft.details.white = detail(value),
            "DT" => draft.details.date = detail(value),
            "EV" => draft.details.event = detail(value),
            "RE" => draft.details.result = detail(value),
            "GN" | "PC" => self.place = self.place.take().or(detail(value)),
            "GM" if !matches!(&*value.to_lowercase(), "2" | "othello" | "reversi") => {
                // It is why any size before it was wrong.
                *draft = Draft::default();
                draft.fail(line, Fault::OtherGame(format!("GM[{}]", words())));
            }
            "SZ" => self.set_size(value, line),
            "TY" if self.is_ggf => {
                // Such as `s8r20`: the first number is the size, and the letters are variants.
                if value.contains('a') {
                    draft.fail(line, Fault::ReversedRules);
                }
                if let Some(size) =
                    value.split(|c: char| !c.is_ascii_digit()).find(|it| !it.is_empty())
                {
                    self.set_size(size, line);
                }
            }
            "BO" if value.starts_with(|c: char| c.is_ascii_digit()) => {
                let size = value.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
                self.set_size(size, line);
                match sized_board(self.draft.grid, &value[size.len()..]) {
                    Ok(board) => self.draft.start = Some(board),
                    Err(error) => self.draft.fail(line, Fault::Board(error)),
                }
            }
            "PL" if self.moves.is_empty() => {
                self.to_move = Some(side(!value.starts_with(['W', 'w', '2'])));
            }
            "AB" | "AW" | "AE" if !self.moves.is_empty() => draft.fail(line, Fault::LateSetUp),
            "AB" | "AW" | "AE" | "B" | "W" if self.moves.len() + self.set_up.len() > 1000 => {
                draft.fail(line, Fault::TooLong);
            }
            "AB" | "AW" | "AE" if !value.is_empty() => {
                self.set_up.push(((name != "AE").then(|| side(name == "AB")), words(), line));
            }
            "B" | "W" => {
                // An evaluation and a time may follow, each after a slash.
                let square = value.split('/').next().unwrap_or_default();
                self.moves.push((side(name == "B"), quoted(square).to_string(), line));
            }
            _ => {}
        }
    }

    fn set_size(&mut self, size: &str, line: Option<usize>) {
        match Grid::of_size(size) {
            Some(grid) => self.draft.grid = grid,
            None => self.draft.fail(line, Fault::Size(quoted(size).to_string())),
        }
    }

    fn finish(mut self) -> Draft {
        if !self.set_up.is_empty() || self.to_move == Some(Color::White) {
            self.draft.start = Some(self.first_position());
            self.draft.side_is_open = self.to_move.is_none();
        }
        let mut draft = self.draft;
        draft.details.event = draft.details.event.take().or(self.place);
        for (side, text, line) in self.moves {
            let mut step = Step::in_field(&text, draft.grid, line);
            step.side = Some(side);
            draft.push(step);
        }
        draft
    }

    fn first_position(&mut self) -> Position {
        let (grid, mut discs, mut touched) =
            (self.draft.grid, [Bitboard::EMPTY; 2], Bitboard::EMPTY);
        for (color, text, line) in &self.set_up {
            let Some(squares) = rectangle(grid, text) else {
                self.draft.fail(*line, Fault::SetUpSquare(text.clone()));
                continue;
            };
            discs = discs.map(|discs| discs & !squares);
            touched |= squares;
            if let Some(color) = color {
                discs[*color as usize] |= squares;
            }
        }
        // Some writers list the four first discs, and others only what a handicap adds to them.
        let usual = self.draft.start.unwrap_or(grid.start());
        let lists_all = !((discs[0] | discs[1]) & !grid.start().empty()).is_empty();
        let kept = if lists_all { Bitboard::EMPTY } else { !touched };
        let [black, white] = Color::BOTH.map(|it| discs[it as usize] | usual.discs(it) & kept);
        let side = self.to_move.or(self.moves.first().map(|first| first.0));
        Position::new(Game::Reversi, black, white, usual.holes(), side.unwrap_or(Color::Black))
    }
}

/// One square, or all between two corners, as in `aa:bc`.
fn rectangle(grid: Grid, text: &str) -> Option<Bitboard> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let corners = Bitboard::of(grid.square(first)?) | Bitboard::of(grid.square(last)?);
    let (columns, rows) = (corners.span(Square::column), corners.span(Square::row));
    let is_inside = |it: &Square| columns.contains(&it.column()) && rows.contains(&it.row());
    Some(grid.squares().into_iter().filter(is_inside).collect())
}

/// In SGF a backslash keeps the next character, and takes a line break away.
fn unescaped(value: &str) -> String {
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(c) = characters.next() {
        text.extend(if c == '\\' { characters.next().filter(|&it| it != '\n') } else { Some(c) });
    }
    text
}
