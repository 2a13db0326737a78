//! The scene in which a board is painted.

use std::sync::Arc;

use super::job::{Frame, Job};
use super::layout::Layout;
use super::page::{Button, Page};
use super::played::title;
use super::scores::{exact_labels, outcome};
use super::{Input, Request, Scene};
use crate::apps::Activity;
use crate::games::{
    Bitboard, Color, Game, Position, Record, Scoring, Square, parse_boards, shapes, tictactoe,
};
use crate::machine::code;
use crate::solver::{Bounds, Options, Solve};

const TABLE_BYTES: usize = 256 << 20;
const MOST_UNDOS: usize = 1000;
/// A pasted text longer than this is no board.
const LONGEST_PASTE: usize = 4096;

const KEYS: &[(&str, &str)] = &[
    ("Arrows", "pick a square"),
    ("Space Click", "paint it, or clear it again"),
    ("B W H E", "black, white, hole or empty"),
    ("T", "change whose turn it is"),
    ("U", "undo"),
    ("N", "the next ready-made shape"),
    ("P", "play on this board"),
    ("S", "solve it, or stop solving"),
    ("R", "replay its perfect game"),
    ("C", "copy it as a string"),
    ("Esc", "back to the game"),
];

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Disc(Color),
    Hole,
    Empty,
}

const BRUSHES: [(&str, Paint); 4] = [
    ("Black", Paint::Disc(Color::Black)),
    ("White", Paint::Disc(Color::White)),
    ("Hole", Paint::Hole),
    ("Empty", Paint::Empty),
];

pub struct Editor {
    position: Position,
    earlier: Vec<Position>,
    cursor: Square,
    brush: Paint,
    /// What the last click painted, which a drag carries on with.
    stroke: Paint,
    /// How many ready-made shapes have been shown.
    shapes_shown: usize,
    solving: Option<(Arc<Solve>, Job<bool>)>,
    remark: Option<String>,
    notice: Option<String>,
}

impl Editor {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            earlier: Vec::new(),
            cursor: Square::from_index(0),
            brush: Paint::Hole,
            stroke: Paint::Hole,
            shapes_shown: 0,
            solving: None,
            remark: None,
            notice: None,
        }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// A solve that has finished is kept.
    pub fn stop_solving(&mut self) {
        self.solving.take_if(|(_, job)| job.result().is_none());
    }

    fn change_to(&mut self, position: Position) {
        let is_won = |color| tictactoe::has_line(position.discs(color));
        if position.game() == Game::TicTacToe && Color::BOTH.into_iter().all(is_won) {
            self.remark = Some("Both would have three in a row".into());
        } else if position != self.position {
            if self.earlier.len() == MOST_UNDOS {
                self.earlier.remove(0);
            }
            self.earlier.push(std::mem::replace(&mut self.position, position));
            self.solving = None;
        }
    }

    fn painted(&self, paint: Paint) -> Position {
        let (position, square) = (&self.position, Bitboard::of(self.cursor));
        let with = |set: Bitboard, kind| if kind == paint { set | square } else { set & !square };
        let [black, white] = Color::BOTH.map(|side| with(position.discs(side), Paint::Disc(side)));
        let holes = with(position.holes(), Paint::Hole);
        Position::new(position.game(), black, white, holes, position.to_move())
    }

    /// Paints the cursor's square with the brush, or clears it if it is so painted already.
    fn dab(&mut self) {
        let is_painted = self.painted(self.brush) == self.position;
        self.stroke = if is_painted { Paint::Empty } else { self.brush };
        self.change_to(self.painted(self.stroke));
    }

    fn next_shape(&mut self) {
        let all = shapes::of(self.position.game());
        let (name, shape) = all[self.shapes_shown % all.len()];
        self.shapes_shown += 1;
        self.change_to(shape);
        self.remark = Some(format!("This shape is {name}"));
    }

    fn paste(&mut self, text: &str) {
        if text.len() > LONGEST_PASTE {
            self.notice = Some("That is too long to be a board.".into());
            return;
        }
        match parse_boards(text).map(|boards| boards[0]) {
            Ok(board) if board.game() == self.position.game() => self.change_to(board),
            Ok(board) => self.notice = Some(format!("That is a {} board.", board.game())),
            Err(error) => self.notice = Some(format!("Cannot paste that: {error}")),
        }
    }

    fn start_solving(&mut self) {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (scoring, memory) = (Scoring::Tournament, TABLE_BYTES);
        let options = Options { scoring, threads, memory, every_move: true, portable: false };
        let solve = Arc::new(Solve::new(self.position, options));
        self.solving = Some((
            solve.clone(),
            Job::start(move |stop| {
                solve.run(&crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop))
            }),
        ));
    }

    fn is_solving(&self) -> bool {
        self.solving.as_ref().is_some_and(|(_, job)| job.result().is_none())
    }

    fn perfect_game(&self) -> Option<Record> {
        Some(self.solving.as_ref()?.0.solution().game).filter(|game| game.position().is_over())
    }

    fn verdict(&self, Bounds { lower, upper }: Bounds) -> String {
        let (position, mover) = (&self.position, self.position.to_move());
        let winner = title(position, if lower > 0 { mover } else { !mover });
        match position.game() {
            game if lower < upper => {
                format!("Solving: {} to {}; S stops", outcome(game, lower), outcome(game, upper))
            }
            _ if lower == 0 => "A draw. R shows how".into(),
            Game::Reversi => format!("{winner} wins by {}. R shows how", lower.abs()),
            Game::TicTacToe => format!("{winner} wins. R shows how"),
        }
    }

    fn press(&mut self, key: u8) -> Option<Request> {
        match key {
            code::SPACE | code::ENTER => self.dab(),
            b'T' => self.change_to(self.position.pass()),
            b'U' | code::BACKSPACE => match self.earlier.pop() {
                Some(position) => (self.position, self.solving) = (position, None),
                None => self.remark = Some("There is nothing to undo".into()),
            },
            b'N' => self.next_shape(),
            b'P' if self.position.is_over() => self.remark = Some("Neither side has a move".into()),
            b'P' => return Some(Request::Play(Record::new(self.position))),
            b'S' if self.is_solving() => self.stop_solving(),
            b'S' => self.start_solving(),
            b'R' => match self.perfect_game() {
                Some(game) => return Some(Request::Replay(game)),
                None => self.remark = Some("It is not solved yet: press S".into()),
            },
            code::ESCAPE => return Some(Request::Back),
            _ => match self.brushes().iter().find(|(button, _)| button.key == key) {
                Some(&(_, brush)) => self.brush = brush,
                None => self.cursor = Layout::whole(&self.position).step(self.cursor, key),
            },
        }
        None
    }

    fn brushes(&self) -> [(Button, Paint); 4] {
        BRUSHES.map(|(label, paint)| {
            let label = match (paint, self.position.game()) {
                (Paint::Disc(side), game @ Game::TicTacToe) => game.side_name(side),
                _ => label,
            };
            (Button::new(label).on_if(paint == self.brush), paint)
        })
    }
}

impl Scene for Editor {
    fn input(&mut self, input: Input) -> Option<Request> {
        self.remark = None;
        match input {
            Input::Key(key) => return self.press(key),
            Input::Click(square) => {
                self.cursor = square;
                self.dab();
            }
            Input::Drag(square) => {
                self.cursor = square;
                self.change_to(self.painted(self.stroke));
            }
            Input::Paste(text) => self.paste(&text),
            Input::Entry(_) => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        let is_done = self.solving.as_mut().is_none_or(|(_, job)| job.poll(frame));
        if is_done { Activity::Idle } else { Activity::Busy }
    }

    fn page(&self) -> Page {
        let position = self.position;
        let mut page = Page::new(position);
        page.layout = Layout::whole(&position);
        page.headings[position.to_move() as usize].0 = "moves first".into();
        (page.dots, page.cursor) = (position.moves(), Some(self.cursor));
        page.status = format!("{}  {} empty", self.cursor, position.empty().len());
        page.message = "Pick a brush; Space paints".into();
        if let Some((solve, _)) = &self.solving {
            let solution = solve.solution();
            page.labels = exact_labels(position.game(), &solution.moves);
            page.message = self.verdict(solution.bounds);
            if self.is_solving() {
                page.status = format!("{}M nodes", solve.nodes() / 1_000_000);
            }
        }
        page.message = self.remark.clone().unwrap_or(page.message);
        let brushes = self.brushes().map(|(button, _)| button);
        page.buttons = [
            brushes.into_iter().chain(["Turn", "Undo"].map(Button::new)).collect(),
            ["Next", "Play", "Solve", "Replay", "Copy", "Quit"].map(Button::new).into(),
        ];
        page
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        KEYS
    }

    fn text_to_copy(&self) -> String {
        self.position.to_string()
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
