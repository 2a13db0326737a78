//! The scene that steps through a record while the solver reviews it.

use std::time::Duration;

use super::scores::Scores;
use super::task::Task;
use super::{Action, Button, Mode, Model, Move, Scene, Transition};
use crate::apps::view::{Board, Mark};
use crate::apps::{Activity, Frame, KeyHelp};
use crate::games::transcript::{outcome, result};
use crate::games::{Color, Game, Ply, Position, Record, Scoring};
use crate::i18n::{Language, Message, msg};
use crate::machine::code;
use crate::solver::{Judgement, ReviewJob};

pub struct Replay {
    record: Record,
    scoring: Scoring,
    /// How many of its moves are on the board.
    shown: usize,
    review: Task<ReviewJob>,
    shows_hint: bool,
    hint: Option<Scores>,
    /// Whether there is a scene to go back to.
    can_leave: bool,
    remark: Option<Message>,
}

impl Replay {
    /// The review stops after `time_limit`.
    pub fn new(record: Record, scoring: Scoring, time_limit: Duration) -> Self {
        let review = Task::new(ReviewJob::new(record.clone(), scoring)).with_time_limit(time_limit);
        let (shown, shows_hint, hint, can_leave, remark) = Default::default();
        Self { record, scoring, shown, review, shows_hint, hint, can_leave, remark }
    }

    pub(super) fn with_way_back(self) -> Self {
        Self { can_leave: true, ..self }
    }

    fn position(&self) -> Position {
        self.record.plies().get(self.shown).map_or(self.record.position(), |ply| ply.before)
    }

    fn judgements(&self) -> Vec<Option<Judgement>> {
        self.review.with(|review| review.judgements().to_vec())
    }

    fn go_to(&mut self, moves: usize) {
        (self.shown, self.hint) = (moves.min(self.record.plies().len()), None);
    }

    fn next_mistake(&self) -> Option<usize> {
        let judgements = self.judgements();
        let mut indices = (self.shown + 1..judgements.len()).chain(0..judgements.len());
        indices.find(|&index| judgements[index].is_some_and(Judgement::is_mistake))
    }

    /// What is known of the move that comes next.
    fn comment(&self, ply: Ply, judgement: Option<Judgement>) -> Message {
        let Some(Judgement { value, loss, best }) = judgement else {
            return match self.review.has_ended() {
                true => msg!(
                    "Next {ply}: too early to judge.",
                    "次は {ply} です。ここはまだ読み切れません。"
                ),
                false => msg!("Next {ply}: reviewing...", "次は {ply} です。調べています..."),
            };
        };
        match ply.before.game() {
            game if loss == 0 => msg!(
                "Next {ply}: perfect ({value}).",
                "次の {ply} は、最善の手です ({value})。",
                value = outcome(game, value)
            ),
            Game::Reversi => msg!(
                "Next {ply} throws {loss} away.\n{best} is best.",
                "次の {ply} は、{loss} 石の損です。\n最善の手は {best} です。"
            ),
            Game::TicTacToe if value > 0 => msg!(
                "Next {ply} throws a win away.\n{best} is best.",
                "次の {ply} で、勝ちをのがします。\n最善の手は {best} です。"
            ),
            Game::TicTacToe => msg!(
                "Next {ply} throws a draw away.\n{best} is best.",
                "次の {ply} で、引き分けをのがします。\n最善の手は {best} です。"
            ),
        }
    }

    fn tally(&self, side: Color, moves: &[Move]) -> Message {
        let losses: Vec<_> = self.review.with(|review| review.losses(side).collect());
        let (mistakes, discs) = (losses.len(), losses.iter().sum::<i32>());
        let is_partial = moves.iter().any(|it| it.side == side && it.judgement.is_none());
        match self.record.start().game() {
            Game::Reversi if is_partial => msg!("threw away {discs} or more", "{discs} 石以上の損"),
            Game::Reversi => msg!("threw away {discs}", "{discs} 石の損"),
            Game::TicTacToe => msg!("mistakes: {mistakes}", "ミス {mistakes} 回"),
        }
    }

    fn buttons(&self) -> Vec<Button> {
        let button = Button::new;
        let (has_earlier, has_later) = (self.shown > 0, self.shown < self.record.plies().len());
        let buttons = [
            button(code::LEFT, Action::Previous, msg!("Back", "前へ")).enabled_if(has_earlier),
            button(code::RIGHT, Action::Next, msg!("Next", "次へ")).enabled_if(has_later),
            button(code::UP, Action::First, msg!("Start", "はじめ")).enabled_if(has_earlier),
            button(code::DOWN, Action::Last, msg!("End", "最後")).enabled_if(has_later),
            button(b'M', Action::NextMistake, msg!("Mistake", "次のミス"))
                .enabled_if(self.next_mistake().is_some()),
            Button::hint().on_if(self.shows_hint),
            button(b'P', Action::Play, msg!("Play on", "ここから打つ"))
                .enabled_if(!self.position().is_over()),
            Button::copy(),
        ];
        buttons
            .into_iter()
            .chain(self.can_leave.then(Button::back))
            .chain([Button::quit()])
            .collect()
    }
}

impl Scene for Replay {
    fn perform(&mut self, action: Action) -> Option<Transition> {
        self.remark = None;
        match action {
            Action::Next | Action::Confirm | Action::Square(_) => self.go_to(self.shown + 1),
            Action::Previous | Action::Undo => self.go_to(self.shown.saturating_sub(1)),
            Action::First => self.go_to(0),
            Action::Last => self.go_to(usize::MAX),
            Action::GoTo(moves) => self.go_to(moves),
            Action::NextMistake | Action::NextSquare => match self.next_mistake() {
                Some(index) => self.go_to(index),
                None => {
                    self.remark =
                        Some(msg!("No mistake has been found.", "ミスは見つかっていません。"));
                }
            },
            Action::Hint => (self.shows_hint, self.hint) = (!self.shows_hint, None),
            Action::Play if self.position().is_over() => {
                self.remark = Some(msg!(
                    "The game is over. Step back first.",
                    "試合は終わっています。先に手をもどしてください。"
                ));
            }
            Action::Play => {
                let mut start = self.record.clone();
                start.truncate(self.shown);
                return Some(Transition::Retry(start));
            }
            Action::Back if self.can_leave => return Some(Transition::Back),
            _ => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        if self.shows_hint && self.hint.is_none() && !self.position().is_over() {
            self.hint = Some(Scores::exact(self.position(), self.scoring));
        }
        let is_reviewed = self.review.poll(frame);
        let has_hint = self.hint.as_mut().is_none_or(|hint| hint.poll(frame));
        if is_reviewed && has_hint { Activity::Idle } else { Activity::Busy }
    }

    fn model(&self, language: Language) -> Model {
        let (position, plies, shown) = (self.position(), self.record.plies(), self.shown);
        let judgements = self.judgements();
        let mut model = Model::new(Mode::Replay, Board::new(position));
        model.moves = plies.iter().zip(&judgements).map(|(ply, it)| Move::new(ply, *it)).collect();
        model.moves_shown = shown;
        for side in Color::BOTH {
            model.sides[side as usize].note = self.tally(side, &model.moves);
        }
        model.board.legal = position.moves();
        model.board.last_move = plies[..shown].last().map(|ply| ply.square);
        model.result = position.is_over().then(|| result(&position));
        let comment = match plies.get(shown) {
            Some(&ply) => {
                model.board.marks = match judgements[shown].filter(|it| it.is_mistake()) {
                    Some(mistake) => vec![(ply.square, Mark::Wrong), (mistake.best, Mark::Right)],
                    None => vec![(ply.square, Mark::Chosen)],
                };
                self.comment(ply, judgements[shown])
            }
            None => (model.result.clone())
                .unwrap_or_else(|| msg!("The record ends here.", "手の記録はここまでです。")),
        };
        let about_hint = self.hint.as_ref().and_then(|hint| {
            Some(hint.show(&mut model.board, language)).filter(|_| !hint.are_shown())
        });
        model.status = self.remark.clone().or(about_hint).unwrap_or(comment);
        let total = plies.len();
        model.detail = msg!("{shown} of {total} moves", "{total} 手のうち {shown} 手目");
        model.buttons = self.buttons();
        model
    }

    fn keys(&self) -> Vec<KeyHelp> {
        let key = KeyHelp::new;
        let keys = [
            key("→ Space", msg!("the next move", "次の手")),
            key("←", msg!("the move before", "前の手")),
            key("↑ Home", msg!("the start", "試合のはじめ")),
            key("↓ End", msg!("the end", "試合の終わり")),
            key("M Tab", msg!("the next mistake", "次のミス")),
            key("H", msg!("hint: each move's true value", "ヒント (それぞれの手の値)")),
            key("P", msg!("play on from here", "ここから自分で打つ")),
            key("C", msg!("copy the record", "手の記録をコピー")),
        ];
        let back = self.can_leave.then(|| key("Esc", msg!("go back", "前の画面にもどる")));
        keys.into_iter().chain(back).collect()
    }

    fn text_to_copy(&self) -> String {
        self.record.to_string()
    }
}
