//! The scene in which a board is painted.

use super::scores::value_labels;
use super::task::Task;
use super::{Action, Button, Mode, Model, Paint, Scene, SolveState, Transition};
use crate::analysis::values::Basis;
use crate::apps::view::Board;
use crate::apps::{Activity, Frame, KeyHelp};
use crate::games::transcript::{outcome, subject};
use crate::games::{Bitboard, Color, Game, Position, Record, Square};
use crate::games::{parse_boards, shapes, tictactoe};
use crate::i18n::{Language, Localize, Message, Noun, count, msg};
use crate::solver::{Bounds, Settings, SolveJob};

/// Little enough for a browser on a tablet.
const TABLE_BYTES: usize = 64 << 20;
const MOST_UNDOS: usize = 1000;
/// A pasted text longer than this is no board.
const LONGEST_PASTE: usize = 4096;

pub struct Editor {
    position: Position,
    earlier: Vec<Position>,
    cursor: Square,
    brush: Paint,
    /// What the last click painted, which a drag carries on with.
    stroke: Paint,
    /// How many ready-made shapes have been shown.
    shapes_shown: usize,
    solve: Option<Task<SolveJob>>,
    remark: Option<Message>,
    notice: Option<Message>,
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
            solve: None,
            remark: None,
            notice: None,
        }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// A solve that has finished is kept.
    pub fn stop_solving(&mut self) {
        self.solve.take_if(|solve| !solve.has_ended());
    }

    fn change_to(&mut self, position: Position) {
        let is_won = |color| tictactoe::has_line(position.discs(color));
        if position.game() == Game::TicTacToe && Color::BOTH.into_iter().all(is_won) {
            self.remark = Some(msg!(
                "Both would have three in a row.",
                "X と O の両方が 3 つならんでしまいます。"
            ));
        } else if position != self.position {
            if self.earlier.len() == MOST_UNDOS {
                self.earlier.remove(0);
            }
            self.earlier.push(std::mem::replace(&mut self.position, position));
            self.solve = None;
        }
    }

    fn painted(&self, paint: Paint) -> Position {
        let (position, square) = (&self.position, Bitboard::of(self.cursor));
        let with = |set: Bitboard, kind| if kind == paint { set | square } else { set & !square };
        let [black, white] = Color::BOTH.map(|side| with(position.discs(side), Paint::Disc(side)));
        let holes = with(position.holes(), Paint::Hole);
        Position::new(position.game(), black, white, holes, position.to_move())
    }

    /// Paints `square` with the brush, or clears it if it is so painted already.
    fn paint(&mut self, square: Square) {
        self.cursor = square;
        let is_painted = self.painted(self.brush) == self.position;
        self.stroke = if is_painted { Paint::Empty } else { self.brush };
        self.change_to(self.painted(self.stroke));
    }

    fn undo(&mut self) {
        match self.earlier.pop() {
            Some(position) => (self.position, self.solve) = (position, None),
            None => self.remark = Some(msg!("There is nothing to undo.", "もう、もどせません。")),
        }
    }

    fn next_shape(&mut self) {
        let all = shapes::of(self.position.game());
        let (name, shape) = all[self.shapes_shown % all.len()];
        self.shapes_shown += 1;
        self.change_to(shape);
        self.remark = Some(msg!("This shape is {name}.", "この形の名前は {name} です。"));
    }

    fn paste(&mut self, text: &str) {
        if text.len() > LONGEST_PASTE {
            self.notice =
                Some(msg!("That is too long to be a board.", "長すぎて、ボードとして読めません。"));
            return;
        }
        self.notice = Some(match parse_boards(text).map(|boards| boards[0]) {
            Ok(board) if board.game() == self.position.game() => return self.change_to(board),
            Ok(board) => {
                msg!(
                    "That is a {game} board.",
                    "それは{game}のボードです。",
                    game = board.game().name()
                )
            }
            Err(error) => {
                msg!(
                    "Cannot paste that: {why}",
                    "はりつけられません: {why}",
                    why = error.localize()
                )
            }
        });
    }

    fn start_solving(&mut self) {
        let settings = Settings { memory: TABLE_BYTES, every_move: true, ..Settings::default() };
        self.solve = Some(Task::new(SolveJob::new(self.position, settings)));
    }

    fn is_solving(&self) -> bool {
        self.solve.as_ref().is_some_and(|solve| !solve.has_ended())
    }

    fn perfect_game(&self) -> Option<Record> {
        let game = self.solve.as_ref()?.with(|job| job.solution().game.clone());
        game.position().is_over().then_some(game)
    }

    fn verdict(&self, Bounds { lower, upper }: Bounds) -> Message {
        let (game, mover) = (self.position.game(), self.position.to_move());
        let (winner, lead) = (subject(game, if lower > 0 { mover } else { !mover }), lower.abs());
        match game {
            _ if lower < upper => {
                msg!(
                    "Solving: {lower} to {upper}.",
                    "読み切っています ({lower} から {upper})。",
                    lower = outcome(game, lower),
                    upper = outcome(game, upper)
                )
            }
            _ if lower == 0 => msg!("A draw.", "引き分けです。"),
            Game::Reversi => {
                msg!("{winner} wins by {lead}.", "{winner}が {lead} 石差で勝ちます。", winner)
            }
            Game::TicTacToe => msg!("{winner} wins.", "{winner}が勝ちます。", winner),
        }
    }

    fn brushes(&self) -> Vec<Button> {
        let game = self.position.game();
        let keys = if game == Game::Reversi { b"BW" } else { b"XO" };
        let disc = |side| {
            (keys[side as usize], Paint::Disc(side), subject(game, side).map(|it| it.trim().into()))
        };
        let others = [
            (b'H', Paint::Hole, msg!("Hole", "あな")),
            (b'E', Paint::Empty, msg!("Empty", "空き")),
        ];
        let button = |(key, paint, label)| {
            Button::new(key, Action::Brush(paint), label).on_if(paint == self.brush)
        };
        Color::BOTH.map(disc).into_iter().chain(others).map(button).collect()
    }

    fn buttons(&self) -> Vec<Button> {
        let button = Button::new;
        vec![
            button(b'T', Action::ChangeTurn, msg!("Turn", "番を交代")),
            Button::undo().enabled_if(!self.earlier.is_empty()),
            button(b'N', Action::NextShape, msg!("Next shape", "次の形")),
            button(b'P', Action::Play, msg!("Play", "打つ")).enabled_if(!self.position.is_over()),
            button(b'S', Action::Solve, msg!("Solve", "読み切る")).on_if(self.is_solving()),
            button(b'R', Action::Review, msg!("Replay", "手順を見る"))
                .enabled_if(self.perfect_game().is_some()),
            Button::copy(),
            Button::back(),
            Button::quit(),
        ]
    }
}

impl Scene for Editor {
    fn perform(&mut self, action: Action) -> Option<Transition> {
        self.remark = None;
        match action {
            Action::Square(square) => self.paint(square),
            Action::Confirm => self.paint(self.cursor),
            Action::Drag(square) => {
                self.cursor = square;
                self.change_to(self.painted(self.stroke));
            }
            Action::Cursor(direction) => {
                self.cursor = Board::whole(self.position).step(self.cursor, direction.key());
            }
            Action::Brush(brush) => self.brush = brush,
            Action::Paste(text) => self.paste(&text),
            Action::ChangeTurn => self.change_to(self.position.pass()),
            Action::Undo => self.undo(),
            Action::NextShape => self.next_shape(),
            Action::Play if self.position.is_over() => {
                self.remark =
                    Some(msg!("Neither side has a move.", "どちらも打てるマスがありません。"));
            }
            Action::Play => return Some(Transition::Play(Record::new(self.position))),
            Action::Solve if self.is_solving() => self.stop_solving(),
            Action::Solve => self.start_solving(),
            Action::Review => match self.perfect_game() {
                Some(game) => return Some(Transition::Replay(game)),
                None => {
                    self.remark = Some(msg!(
                        "It is not solved yet: press S.",
                        "まだ読み切っていません。S をおしてください。"
                    ));
                }
            },
            Action::Back => return Some(Transition::Back),
            _ => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        let is_done = self.solve.as_mut().is_none_or(|solve| solve.poll(frame));
        if is_done { Activity::Idle } else { Activity::Busy }
    }

    fn model(&self, language: Language) -> Model {
        let (position, cursor) = (self.position, self.cursor);
        let mut model = Model::new(Mode::Edit, Board::whole(position));
        model.sides[position.to_move() as usize].note = msg!("moves first", "先に打ちます");
        (model.board.legal, model.board.cursor) = (position.moves(), Some(cursor));
        let empty = position.empty().len();
        model.detail = msg!("{cursor}  {empty} empty", "{cursor}  空き {empty} マス");
        model.status = msg!(
            "Pick a brush, and then the squares to paint with it.",
            "置くものを選んでから、マスを選んでください。"
        );
        if let Some(solve) = &self.solve {
            let solution = solve.with(|job| job.solution().clone());
            let (bounds, nodes, is_running) = (solution.bounds, solution.nodes, self.is_solving());
            model.board.labels =
                value_labels(position.game(), &solution.moves, Basis::Proof, language);
            model.status = self.verdict(bounds);
            model.key_advice = self.remark.is_none().then(|| match bounds.exact() {
                Some(_) => msg!("R shows how.", "R で手順を見られます。"),
                None => msg!("S stops.", "S で止まります。"),
            });
            model.solve = Some(SolveState { bounds, nodes, is_running });
            if is_running {
                model.detail = count(nodes, Noun::Node);
            }
        }
        model.status = self.remark.clone().unwrap_or(model.status);
        (model.brushes, model.buttons) = (self.brushes(), self.buttons());
        model
    }

    fn keys(&self) -> Vec<KeyHelp> {
        let key = KeyHelp::new;
        let brushes: Vec<_> =
            self.brushes().iter().map(|it| char::from(it.key).to_string()).collect();
        vec![
            key("←→↑↓", msg!("pick a square", "マスを選ぶ")),
            key("Space", msg!("paint it, or clear it again", "そこに置く (もう一度で消す)")),
            KeyHelp::new(&brushes.join(" "), msg!("pick a brush", "置くものを選ぶ")),
            key("T", msg!("change whose turn it is", "先に打つ側を変える")),
            key("U", msg!("undo", "1 つ前にもどす")),
            key("N", msg!("the next ready-made shape", "用意された形を順に出す")),
            key("P", msg!("play on this board", "このボードで打つ")),
            key("S R", msg!("solve; replay the perfect game", "読み切る、最善の手順を見る")),
            key("C", msg!("copy it as a string", "ボードを文字列にしてコピー")),
            key("Esc", msg!("back to the game", "試合にもどる")),
        ]
    }

    fn text_to_copy(&self) -> String {
        self.position.to_string()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notice.take()
    }
}
