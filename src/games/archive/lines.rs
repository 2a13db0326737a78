//! Transcripts: lines of moves, with any headers, titles and boards before them.
//!
//! Nothing need mark where one game ends. The lines between two headers or boards are a block, and
//! the rules of the game tell whether that is one game, a game on each line, or games in a row.

use std::borrow::Cow;
use std::mem::take;

use unicode_normalization::UnicodeNormalization;

use super::details::detail;
use super::draft::{Draft, MOST_STEPS};
use super::headers::{describe, expanded, header, players, tag};
use super::moves::{MoveLine, Words};
use super::printed::steps_of;
use super::{ArchiveError, Details, Fault, Games, LONGEST_PART};
use crate::games::board_text::{has_side, is_drawing, is_row, leading_board, side_line};
use crate::games::{BoardError, Game, Position, Record, parse_boards};
use crate::sorting::Arrange;

/// A block is settled once it has this many lines, which is far more than one game has.
const LONGEST_BLOCK: usize = 1000;

pub(super) fn read(text: &str, games: &mut Games) -> Result<(), ArchiveError> {
    let start = games.reading.start.unwrap_or(Game::Reversi.start());
    let is_one_line = !text.trim().contains('\n');
    if (is_one_line || !games.reading.expects_several)
        && let Ok(record) = Record::parse(start, text)
    {
        let mut draft = Draft::default();
        draft.steps = steps_of(&record);
        return games.add(draft);
    }
    let mut reader = Reader {
        games,
        words: Words::default(),
        head: Draft::default(),
        has_headers: false,
        drawing: Vec::new(),
        block: Vec::new(),
        title: None,
    };
    let mut first_words = None;
    for (line, number) in text.lines().zip(1..) {
        if line.len() > LONGEST_PART {
            return Err(ArchiveError::LongLine(number));
        }
        let line: Cow<str> = match line.is_ascii() {
            true => line.into(),
            false => line.nfkc().filter(|c| !matches!(c, '\u{FEFF}' | '\u{200B}')).collect(),
        };
        reader.line(&line, number)?;
        first_words =
            first_words.or(reader.title.as_ref().and_then(|it| it.steps.first().copied()));
    }
    reader.finish_file()?;
    if reader.has_headers && reader.games.list.is_empty() {
        reader.games.add(reader.head)?;
    } else if let Some(stray) = first_words.filter(|_| reader.games.list.is_empty()) {
        reader.head.push(stray);
        reader.games.add(reader.head)?;
    }
    Ok(())
}

/// A line of moves, with the last line of words before it.
struct Entry {
    title: Option<MoveLine>,
    moves: MoveLine,
}

struct Reader<'a> {
    games: &'a mut Games,
    words: Words,
    /// What the headers and the board say of the first game of the block.
    head: Draft,
    has_headers: bool,
    /// The lines of a board that is drawn in rows, with their numbers.
    drawing: Vec<(String, usize)>,
    block: Vec<Entry>,
    title: Option<MoveLine>,
}

impl Reader<'_> {
    fn line(&mut self, mut text: &str, number: usize) -> Result<(), ArchiveError> {
        // A tag ends a comment that was left open, so that one slip does not swallow the file.
        while let Some((key, value, rest)) = tag(text) {
            self.close_brackets();
            self.header(key, &value, number)?;
            text = rest;
        }
        if self.words.open.is_none() {
            if text.trim().is_empty() {
                return Ok(());
            }
            if is_drawing(text) {
                if self.drawing.len() < LONGEST_BLOCK {
                    self.drawing.push((text.into(), number));
                }
                return Ok(());
            }
            if let Some((board, has_side, moves)) = leading_board(text) {
                self.finish_drawing()?;
                self.set_board(board, has_side, number)?;
                // In Edax's files a `;` starts a list of moves with their values.
                text =
                    moves.split_once(';').filter(|it| it.1.contains(':')).map_or(moves, |it| it.0);
            } else if let Some((key, value)) = header(text)
                && self.is_header(key, value, number)
            {
                return self.header(key, value, number);
            }
        }
        let moves = self.words.line(text, Some(number));
        // After moves, words that hold a square or are very short are more likely moves with a slip.
        let is_short =
            text.is_ascii() && text.split(|c: char| !c.is_alphabetic()).all(|word| word.len() < 3);
        let has_slip = (is_short || moves.squares().next().is_some())
            && !self.block.is_empty()
            && moves.result.is_none();
        if moves.steps.is_empty() || moves.is_prose && !has_slip {
            self.remark(moves);
            return Ok(());
        }
        self.finish_drawing()?;
        let is_full = self.block.len() >= LONGEST_BLOCK && self.opens(&moves, 2);
        if is_full || self.block.len() >= 2 * LONGEST_BLOCK {
            self.settle_block()?;
        }
        self.block.push(Entry { title: self.title.take(), moves });
        Ok(())
    }

    /// Whether `key: value` says something about a game, and is not a label before its moves.
    fn is_header(&self, key: &str, value: &str, number: usize) -> bool {
        let words = Words::default().line(value, Some(number));
        let has_moves = !words.is_prose && words.squares().next().is_some();
        match &*key.to_lowercase() {
            "board" | "ボード" | "position" | "fen" => true,
            "black" | "white" | "黒" | "白" if has_moves => {
                self.block.is_empty() && value.len() > 2
            }
            key => Details::default().named(key).is_some(),
        }
    }

    fn header(&mut self, key: &str, value: &str, number: usize) -> Result<(), ArchiveError> {
        let key = key.to_lowercase();
        let is_result = matches!(&*key, "result" | "score" | "結果");
        if let Some(last) =
            self.block.last_mut().filter(|_| is_result && self.head.details.result.is_none())
        {
            last.moves.result = detail(value);
            return Ok(());
        }
        let is_repeated = self.head.details.named(&key).is_some_and(|it| it.is_some());
        if !self.block.is_empty() {
            self.finish_game()?;
        } else if is_repeated && !is_result {
            // The game before had no moves, but it keeps its number.
            self.games.add(take(&mut self.head))?;
        }
        self.has_headers = true;
        match (self.head.details.named(&key), &*key) {
            (Some(field), _) => *field = detail(value),
            (None, "board" | "ボード" | "position" | "fen") if value.len() > 8 => {
                let board = parse_boards(&expanded(value)).map(|boards| boards[0]);
                self.set_board(board, has_side(&expanded(value)), number)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A line with no moves tells how the last game ended, or is the title of the next.
    fn remark(&mut self, mut line: MoveLine) {
        let names_players = line.label.as_deref().and_then(players).is_some();
        let is_titled = self.block.first().is_some_and(|first| first.title.is_some());
        match self.block.last_mut() {
            Some(last) if line.result.is_some() && !(names_players && is_titled) => {
                last.moves.result = last.moves.result.take().or(line.result.take());
            }
            _ if line.label.is_none() && line.result.is_none() => {}
            _ if names_players || self.title.is_none() => self.title = Some(line),
            _ => {}
        }
    }

    fn set_board(
        &mut self,
        board: Result<Position, BoardError>,
        has_side: bool,
        number: usize,
    ) -> Result<(), ArchiveError> {
        if !self.block.is_empty() || self.head.start.is_some() {
            self.settle_block()?;
        }
        self.head.side_is_open = !has_side;
        self.head.start = Some(board.unwrap_or_else(|error| {
            self.head.fail(Some(number), Fault::Board(error.without_line()));
            Game::Reversi.start()
        }));
        Ok(())
    }

    fn finish_drawing(&mut self) -> Result<(), ArchiveError> {
        let lines = take(&mut self.drawing);
        // Such lines may also be rules between games, or the side to move after a board.
        let rows = || lines.iter().map(|(line, _)| line).filter(|line| is_row(line));
        if rows().count() < 3 || rows().all(|row| row.trim().chars().all(|c| "-_*#".contains(c))) {
            let side = lines.iter().find_map(|(line, _)| side_line(line));
            if let (Some(start), Some(side), true) =
                (&mut self.head.start, side, self.block.is_empty())
            {
                *start = if start.to_move() == side { *start } else { start.pass() };
                self.head.side_is_open = false;
            }
            return Ok(());
        }
        let text: String = lines.iter().flat_map(|(line, _)| [line, "\n"]).collect();
        let board = parse_boards(&text).map(|boards| boards[0]);
        // A diagram after the moves shows where they led.
        if !self.block.is_empty()
            && let (Ok(board), Ok(record)) =
                (&board, self.as_one(&self.block).play(self.games.reading.start))
            && [*board, board.pass()].contains(&record.position())
        {
            return Ok(());
        }
        self.set_board(board, has_side(&text), lines[0].1)
    }

    fn close_brackets(&mut self) {
        if let Some((mark, line)) = take(&mut self.words).open {
            self.head.fail(line, Fault::Unclosed(mark));
            self.block.push(Entry { title: None, moves: MoveLine::default() });
        }
    }

    fn finish_game(&mut self) -> Result<(), ArchiveError> {
        self.close_brackets();
        self.finish_drawing()?;
        if !self.block.is_empty() || self.head.start.is_some() {
            self.settle_block()?;
        }
        Ok(())
    }

    /// In a bare list, last words that can be no score are a game that went wrong.
    fn finish_file(&mut self) -> Result<(), ArchiveError> {
        let is_bare = !self.has_headers
            && self
                .block
                .first()
                .is_some_and(|it| it.title.is_none() && it.moves.numbers.first() == Some(&None));
        let has_no_digit =
            |line: &MoveLine| line.label.as_ref().is_some_and(|it| !it.contains(char::is_numeric));
        if let Some(moves) = self.title.take().filter(has_no_digit)
            && is_bare
            && !self.is_over(&self.block)
        {
            self.block.push(Entry { title: None, moves });
        }
        self.finish_game()
    }

    fn start(&self) -> Position {
        self.head.start.or(self.games.reading.start).unwrap_or(Game::Reversi.start())
    }

    /// Whether `line` begins with at least this many legal moves of a new game.
    fn opens(&self, line: &MoveLine, moves: usize) -> bool {
        let mut record = Record::new(self.start());
        line.squares().take(moves).take_while(|&it| record.play(it).is_ok()).count() == moves
    }

    fn as_one(&self, entries: &[Entry]) -> Draft {
        let mut draft = Draft::default();
        (draft.start, draft.side_is_open) = (self.head.start, self.head.side_is_open);
        add_moves(&mut draft, entries);
        draft
    }

    fn is_legal(&self, entries: &[Entry]) -> bool {
        entries.len() <= MOST_STEPS && self.as_one(entries).play(self.games.reading.start).is_ok()
    }

    fn is_over(&self, entries: &[Entry]) -> bool {
        self.as_one(entries).play(self.games.reading.start).is_ok_and(|it| it.position().is_over())
    }

    fn is_a_game_on_each_line(&self, block: &[Entry]) -> bool {
        if block.len() < 2 {
            return false;
        }
        let is_one = self.is_legal(block);
        if is_one && !self.games.reading.expects_several {
            return false;
        }
        let are_all_games = block.chunks(1).all(|line| self.is_legal(line));
        if is_one || are_all_games {
            return are_all_games;
        }
        // With a bad game among them, most lines must still begin as games do.
        let opens = |Entry { moves, .. }: &&Entry| {
            let is_numbered = moves.numbers.first().is_some_and(Option::is_some);
            moves.steps.len() > 1 && self.opens(moves, if is_numbered { 2 } else { 1 })
        };
        let wraps = |pair: &[Entry]| {
            pair[1].moves.squares().count() > 1 && !self.is_legal(&pair[1..]) && self.is_legal(pair)
        };
        let numbers_restart =
            block[1..].iter().any(|it| it.moves.numbers.first() == Some(&Some(1)));
        !self.has_headers
            && !numbers_restart
            && 2 * block[1..].iter().filter(opens).count() >= block.len() - 1
            && !block.windows(2).any(wraps)
    }

    /// Whether the last of `lines` starts a game, after that of the others.
    fn is_next_game(&self, lines: &[Entry]) -> bool {
        let [game @ .., Entry { moves: next, title }] = lines else { return false };
        let is_first = next.numbers.first() == Some(&Some(1));
        // Its first moves may by chance be legal in the unfinished game before it too.
        if is_first && self.opens(next, 1) {
            return true;
        }
        let has_ended = game.last().is_some_and(|last| last.moves.result.is_some());
        if !(is_first || has_ended || title.is_some() || self.opens(next, 2))
            || self.is_legal(lines)
        {
            return false;
        }

        is_first
            || has_ended
            || self.opens(next, next.squares().count().clamp(2, 4))
            || self.is_over(game)
    }

    fn settle_block(&mut self) -> Result<(), ArchiveError> {
        let block = take(&mut self.block);
        let is_list = self.is_a_game_on_each_line(&block);
        let mut starts = vec![0];
        if is_list || !self.is_legal(&block) {
            for index in 1..block.len() {
                if is_list || self.is_next_game(&block[starts[starts.len() - 1]..=index]) {
                    starts.push(index);
                }
            }
        }
        starts.push(block.len());
        let (start, side_is_open) = (self.head.start, self.head.side_is_open);
        for range in starts.windows(2) {
            let entries = &block[range[0]..range[1]];
            let mut title = entries.first().and_then(|first| first.title.as_ref());
            // In a list with no titles, a line of words is a game that went wrong.
            if is_list
                && block[0].title.is_none()
                && let Some(words) =
                    title.take_if(|it| it.label.as_deref().and_then(players).is_none())
            {
                let mut bad = Draft::default();
                bad.steps = words.steps.clone();
                self.games.add(bad)?;
            }
            let mut draft = take(&mut self.head);
            (draft.start, draft.side_is_open) = (start, side_is_open);
            let lines = entries.iter().map(|entry| &entry.moves);
            for line in lines.clone().take(1).chain(title) {
                describe(&mut draft.details, line);
            }
            let result = lines.filter_map(|line| line.result.clone()).next_back();
            draft.details.result = draft.details.result.take().or(result);
            add_moves(&mut draft, entries);
            self.games.add(draft)?;
        }
        self.has_headers = false;
        Ok(())
    }
}

fn add_moves(draft: &mut Draft, entries: &[Entry]) {
    draft.case_matters = true;
    let lines = entries.iter().map(|entry| &entry.moves);
    let numbered = lines.flat_map(|line| line.numbers.iter().copied().zip(&line.steps));
    let mut steps: Vec<_> = numbered.take(MOST_STEPS + 1).collect();
    // A score sheet in columns has every move's number, but not in the order of reading.
    let mut sorted = steps.clone();
    sorted.arrange_by_key(|&(number, _)| number);
    if sorted.iter().zip(1..).all(|(&(number, _), place)| number == Some(place)) {
        steps = sorted;
    }
    steps.into_iter().for_each(|(_, step)| draft.push(*step));
}
