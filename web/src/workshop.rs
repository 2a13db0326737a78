//! For page/pages/workshop.

mod training;

use sanmoku::internals::analysis::Oracle;
use sanmoku::internals::apps::view::{Board, Heat, Label, Mark};
use sanmoku::internals::basic::Computer;
use sanmoku::internals::games::{Game, Record, Square, shapes};
use sanmoku::internals::i18n::{Message, msg};
use sanmoku::internals::lessons::Lesson;
use sanmoku::internals::listing::{self, Parameter};
use sanmoku::internals::machine::{Capacity, Program};
use sanmoku::internals::players::{Bound, Variation, ladder};
use sanmoku::internals::sorting::Arrange;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Result, from_json, to_json};

// Each starter prints scores and has parameters, so that every tool has something to show.
const REVERSI_STARTER: &str = "\
10 'GAME=REVERSI
20 C=10:'CORNER bonus
30 E=0:'EDGE bonus
40 H=-32767
50 FOR I=64 TO 63+N
60 S=[I]:V=PEEK(#700+S)
70 IF PEEK(#780+S)=2 THEN V=V+C
80 IF PEEK(#780+S)=1 THEN V=V+E
90 PRINT S,V
100 IF V>H THEN H=V:M=S
110 NEXT
";

const TICTACTOE_STARTER: &str = "\
10 'GAME=TICTACTOE
20 C=3:'CENTER score
30 K=2:'CORNER score
40 H=-32767
50 FOR I=64 TO 63+N
60 S=[I]:V=1
70 IF S=4 THEN V=C
80 IF PEEK(#780+S)=2 THEN V=K
90 PRINT S,V
100 IF V>H THEN H=V:M=S
110 NEXT
";

/// Listings that a new player can start from.
#[derive(Serialize)]
struct Templates {
    starter: &'static str,
    twins: Vec<Template>,
    answers: Vec<Template>,
}

#[derive(Serialize)]
struct Template {
    name: String,
    about: Message,
    text: &'static str,
}

fn game_named(name: &str) -> Game {
    Game::named(name).unwrap_or(Game::Reversi)
}

#[wasm_bindgen]
pub fn workshop_templates(game: &str) -> String {
    let game = game_named(game);
    let twins = ladder::players(game).filter_map(|player| {
        let text = str::from_utf8(player.twin(game)?).ok()?;
        Some(Template { name: player.name.into(), about: (player.about)(), text })
    });
    let plays_it = |lesson: &Lesson| {
        listing::parse(lesson.solution().as_bytes()).is_ok_and(|it| it.game() == Some(game))
    };
    let answers =
        Lesson::all().filter(|it| it.is_listing()).filter(plays_it).map(|lesson| Template {
            name: format!("lesson{lesson}"),
            about: lesson.page().title,
            text: lesson.solution(),
        });
    let starter = match game {
        Game::Reversi => REVERSI_STARTER,
        Game::TicTacToe => TICTACTOE_STARTER,
    };
    to_json(&Templates { starter, twins: twins.collect(), answers: answers.collect() })
}

#[derive(Serialize)]
struct Tunable {
    /// What a request calls it.
    name: String,
    letter: String,
    line: i16,
    value: i16,
}

/// The parameters of a listing that some name can reach. One that does not load has none.
#[wasm_bindgen]
pub fn workshop_parameters(file: &[u8]) -> String {
    let mut computer = Computer::new(Capacity::LARGEST);
    _ = listing::parse(file).and_then(|listing| listing.load_into(&mut computer));
    let program = &computer.machine.program;
    let all = Parameter::all_in(program);
    let meant_by = |name: &str| {
        let by_letter = all.iter().position(|it| it.letter.eq_ignore_ascii_case(name));
        by_letter.or_else(|| all.iter().position(|it| it.word.as_deref() == Some(name)))
    };
    let tunable = all.iter().enumerate().filter_map(|(index, it)| {
        let name = it.word.iter().chain([&it.letter]).find(|name| {
            meant_by(name) == Some(index) && format!("{name}=0").parse::<Variation>().is_ok()
        })?;
        let (letter, value) = (it.letter.clone(), value_of(it, program).unwrap_or(0));
        Some(Tunable { name: name.clone(), letter, line: it.line.0, value })
    });
    to_json(&Vec::from_iter(tunable))
}

fn value_of(parameter: &Parameter, program: &Program) -> Option<i16> {
    let digits = &program.line(parameter.line)?.text[parameter.number.clone()];
    String::from_utf8_lossy(digits).replace(' ', "").parse().ok()
}

/// What a sweep's request takes for `name=from..to:step`.
#[wasm_bindgen]
pub fn workshop_variation(text: &str) -> Result<String> {
    Ok(to_json(&text.parse::<Variation>()?))
}

/// The names of the boards that are small enough to audit on, the smallest first.
#[wasm_bindgen]
pub fn workshop_audit_boards(game: &str) -> Vec<String> {
    let mut boards = shapes::of(game_named(game));
    boards.retain(|(_, board)| board.empty().len() <= Oracle::MOST_EMPTIES);
    boards.arrange_by_key(|(_, board)| board.empty().len());
    boards.into_iter().map(|(name, _)| name.into()).collect()
}

/// The part of `explain`'s JSON that goes on the board.
#[derive(Deserialize)]
struct Explained {
    r#move: Square,
    moves: Vec<Score>,
}

#[derive(Deserialize)]
struct Score {
    r#move: Square,
    value: i32,
    bound: Bound,
}

#[derive(Serialize)]
struct Shown {
    board: Board,
    record: String,
    /// The squares that were played, which are fewer than were given if one was not legal.
    squares: Vec<Square>,
    status: Message,
    is_over: bool,
}

/// The board after some `squares`, with the scores of `explain`'s JSON on it if there is any.
#[wasm_bindgen]
pub fn workshop_board(
    game: &str,
    squares: Vec<String>,
    explained: Option<String>,
) -> Result<String> {
    let mut record = Record::new(game_named(game).start());
    let squares = squares.iter().map_while(|name| {
        let square: Square = from_json(&to_json(name)).ok()?;
        record.play(square).ok().map(|()| square)
    });
    let squares = Vec::from_iter(squares);
    let position = record.position();
    let mut board = Board::new(position);
    let is_over = position.is_over();
    board.last_move = squares.last().copied();
    if !is_over {
        board.legal = position.moves();
    }
    if let Some(explained) = explained {
        let Explained { r#move, moves } = from_json(&explained)?;
        board.marks.push((r#move, Mark::Chosen));
        board.labels = moves.iter().map(|score| label(score, &moves)).collect();
    }
    let status = match is_over {
        true => msg!("The game is over.", "試合は終わりました。"),
        false => msg!(
            "To move: {side}",
            "{side}の番です。",
            side = position.game().side(position.to_move())
        ),
    };
    Ok(to_json(&Shown { board, record: record.to_string(), squares, status, is_over }))
}

fn label(score: &Score, all: &[Score]) -> Label {
    let values = || all.iter().map(|it| it.value as f32);
    let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
    let heat = if low < high { (score.value as f32 - low) / (high - low) } else { 1.0 };
    let sign = match score.bound {
        Bound::Exact => "",
        Bound::AtMost => "≤",
        Bound::AtLeast => "≥",
        Bound::Estimate => "~",
    };
    let text = format!("{sign}{}", score.value);
    Label { square: score.r#move, text, note: String::new(), heat: Some(Heat(heat)) }
}
