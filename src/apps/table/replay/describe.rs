//! What the table says about a game that is being reviewed.

use super::{Replay, Retry};
use crate::analysis::review::{KeyMove, Review, reason};
use crate::analysis::values::Assessment;
use crate::apps::KeyHelp;
use crate::apps::table::model::{KeyMoveCard, ReviewState};
use crate::apps::table::{Action, Button, Mode, Model, Move};
use crate::apps::view::{Board, Mark};
use crate::games::transcript::{result, subject};
use crate::games::{Color, Game, Ply};
use crate::i18n::{Language, Message, msg};
use crate::machine::code;

impl Replay {
    pub(super) fn describe(&self, language: Language) -> Model {
        let (review, plies, shown) = (self.review(), self.record.plies(), self.shown);
        let (key_moves, assessment) =
            (review.key_moves(), review.assessments.get(shown).copied().flatten());
        let mut model = Model::new(Mode::Replay, self.board(assessment));
        model.moves =
            plies.iter().zip(&review.assessments).map(|(ply, it)| Move::new(ply, *it)).collect();
        model.moves_shown = shown;
        for ((side, color), name) in model.sides.iter_mut().zip(Color::BOTH).zip(&self.names) {
            (side.name, side.note) = (name.clone(), tally(&review, color));
        }
        model.result = self.position().is_over().then(|| result(&self.position()));

        let verdict = self.retry.as_ref().and_then(Retry::verdict);
        let hint = self.hint.as_ref().filter(|_| verdict.is_none());
        let about_hint = hint.map(|hint| hint.show(&mut model.board, language));
        let comment = || match self.next_ply() {
            Some(ply) if self.retry.is_some() => {
                challenge(ply, assessment, key_moves.iter().find(|it| it.index == shown))
            }
            Some(ply) => self.comment(ply, assessment),
            None => (model.result.clone())
                .unwrap_or_else(|| msg!("The record ends here.", "手の記録はここまでです。")),
        };
        // Once its figures show, a hint has less to add than the comment, unless that hides the answer.
        let about_hint =
            about_hint.filter(|_| self.retry.is_some() || model.board.labels.is_empty());
        model.status = self.remark.clone().or(verdict).or(about_hint).unwrap_or_else(comment);
        model.key_advice =
            (shown == 0 && self.retry.is_none() && !key_moves.is_empty()).then(|| {
                msg!("K: try the key moves (!) again.", "K で分かれ目の手 (!) を打ち直せます。")
            });

        let total = plies.len();
        model.detail = msg!("{shown} of {total} moves", "{total} 手のうち {shown} 手目");
        model.buttons = self.buttons(&review);
        model.review = Some(ReviewState {
            start: self.record.start(),
            graph: review.graph(),
            key_moves: key_moves.iter().map(card).collect(),
            estimates: review.basis().key(),
            is_answered: self.time_for_proofs.is_none(),
            is_running: !self.review.has_ended(),
            is_retrying: self.retry.is_some(),
            comparison: self.retry.as_ref().and_then(Retry::comparison),
        });
        model
    }

    fn board(&self, assessment: Option<Assessment>) -> Board {
        let mistake = assessment.filter(|it| it.is_mistake());
        let last_move = self.record.plies()[..self.shown].last().map(|ply| ply.square);
        if let Some(retry) = &self.retry {
            let board = retry.board(mistake.is_some());
            return Board { last_move: board.last_move.or(last_move), ..board };
        }
        let marks = match (self.next_ply(), mistake) {
            (Some(ply), Some(mistake)) => {
                vec![(ply.square, Mark::Wrong), (mistake.best, Mark::Right)]
            }
            (Some(ply), None) => vec![(ply.square, Mark::Chosen)],
            (None, _) => Vec::new(),
        };
        Board { legal: self.position().moves(), last_move, marks, ..Board::new(self.position()) }
    }

    /// What is known of the move that comes next.
    fn comment(&self, ply: Ply, assessment: Option<Assessment>) -> Message {
        let Some(assessment @ Assessment { loss, best, basis, .. }) = assessment else {
            return msg!("Next {ply}: reviewing...", "次は {ply} です。調べています...");
        };
        let game = ply.before.game();
        let value = basis.show(game, assessment.value_after());
        let comment = match (basis.is_proof(), game) {
            (true, _) if loss == 0 => msg!(
                "Next {ply}: perfect ({value}).",
                "次の {ply} は、最善の手です ({value})。",
                value
            ),
            (false, _) if loss == 0 => msg!(
                "Next {ply} looks best ({value}).",
                "次の {ply} は、いちばんよさそうです ({value})。",
                value
            ),
            _ if !assessment.is_mistake() => msg!(
                "Next {ply} looks fine ({value}).",
                "次の {ply} は、悪くなさそうです ({value})。",
                value
            ),
            (false, _) => msg!(
                "Next {ply} throws ~{loss} away.\n{best} looks best.",
                "次の {ply} は、~{loss} 石の損です。\n{best} がいちばんよさそうです。"
            ),
            (_, Game::Reversi) => msg!(
                "Next {ply} throws {loss} away.\n{best} is best.",
                "次の {ply} は、{loss} 石の損です。\n最善の手は {best} です。"
            ),
            (_, Game::TicTacToe) if assessment.value > 0 => msg!(
                "Next {ply} throws a win away.\n{best} is best.",
                "次の {ply} で、勝ちをのがします。\n最善の手は {best} です。"
            ),
            (_, Game::TicTacToe) => msg!(
                "Next {ply} throws a draw away.\n{best} is best.",
                "次の {ply} で、引き分けをのがします。\n最善の手は {best} です。"
            ),
        };
        let why = assessment.is_mistake().then(|| reason(ply, best)).flatten();
        let Some(why) = why else { return comment };
        // The reason is about the move that was played, so it goes before the best one.
        Message::from_fn(|language| {
            comment.get(language).replacen('\n', &format!("\n{}\n", why.get(language)), 1)
        })
    }

    fn buttons(&self, review: &Review) -> Vec<Button> {
        let button = Button::new;
        let (has_earlier, has_later) = (self.shown > 0, self.next_ply().is_some());
        let key_move = button(b'K', Action::NextKeyMove, msg!("Key move", "分かれ目"))
            .enabled_if(self.next_key_move(review).is_some());
        let retry = button(b'T', Action::Retry, msg!("Try again", "打ち直す"));
        let hint = Button::hint().on_if(self.shows_hint);
        let play = button(b'P', Action::Play, msg!("Play on", "ここから打つ"))
            .enabled_if(!self.position().is_over());
        if let Some(trying) = &self.retry {
            let retry = retry.enabled_if(trying.square().is_some());
            let back =
                button(code::ESCAPE, Action::Back, msg!("Back to the game", "ふり返りにもどる"));
            return vec![key_move, retry, hint, play, back, Button::quit()];
        }
        let buttons = [
            button(code::LEFT, Action::Previous, msg!("Back", "前へ")).enabled_if(has_earlier),
            button(code::RIGHT, Action::Next, msg!("Next", "次へ")).enabled_if(has_later),
            button(code::UP, Action::First, msg!("Start", "はじめ")).enabled_if(has_earlier),
            button(code::DOWN, Action::Last, msg!("End", "最後")).enabled_if(has_later),
            key_move,
            retry.enabled_if(has_later),
            button(b'M', Action::NextMistake, msg!("Mistake", "次のミス"))
                .enabled_if(self.next_mistake(review).is_some()),
            hint,
            play,
            Button::copy(),
        ];
        buttons
            .into_iter()
            .chain(self.can_leave.then(Button::back))
            .chain([Button::quit()])
            .collect()
    }

    pub(super) fn key_help(&self) -> Vec<KeyHelp> {
        let key = KeyHelp::new;
        let mut keys = match self.retry {
            Some(_) => vec![
                key("←→↑↓ Tab", msg!("pick a square", "マスを選ぶ")),
                key(
                    "Space",
                    msg!("play there, as a click does", "そこに打つ (クリックでも打てる)"),
                ),
            ],
            None => vec![
                key("→ Space", msg!("the next move", "次の手")),
                key("←", msg!("the move before", "前の手")),
                key("↑ Home", msg!("the start", "試合のはじめ")),
                key("↓ End", msg!("the end", "試合の終わり")),
                key("M Tab", msg!("the next mistake", "次のミス")),
                key("C", msg!("copy the record", "手の記録をコピー")),
            ],
        };
        keys.extend([
            key("K", msg!("try the next key move again", "次の分かれ目の手を打ち直す")),
            key("T", msg!("try this move again", "この手を打ち直す")),
            key("H", msg!("hint: each move's value", "ヒント (それぞれの手の値)")),
            key("P", msg!("play on from here", "ここから自分で打つ")),
        ]);
        let can_go_back = self.can_leave || self.retry.is_some();
        keys.extend(can_go_back.then(|| key("Esc", msg!("go back", "前の画面にもどる"))));
        keys
    }
}

/// What the person is asked to do in place of `ply`.
fn challenge(ply: Ply, assessment: Option<Assessment>, key: Option<&KeyMove>) -> Message {
    let side = ply.before.game().side(ply.before.to_move());
    let Some(mistake) = assessment.filter(|it| it.is_mistake()) else {
        let side = subject(ply.before.game(), ply.before.to_move());
        return msg!(
            "{side} played {ply}. Try another move.",
            "{side}は {ply} に打ちました。ほかの手をためしてください。",
            side
        );
    };
    let story = key.map_or_else(
        || match mistake.basis.is_proof() {
            true => msg!("{ply} is a mistake.", "{ply} はミスです。"),
            false => msg!("{ply} looks like a mistake.", "{ply} はミスのようです。"),
        },
        KeyMove::story,
    );
    let task =
        msg!("Find a better move for {side}.", "{side} のもっとよい手を見つけましょう。", side);
    Message::lines([Some(story), reason(ply, mistake.best), Some(task)].into_iter().flatten())
}

fn tally(review: &Review, side: Color) -> Message {
    let (mistakes, discs, basis) = review.mistakes(side);
    let (sign, is_partial) = (basis.sign(), review.of_side(side).any(|it| it.is_none()));
    match review.record.start().game() {
        Game::Reversi if is_partial => {
            msg!("threw away {sign}{discs} or more", "{sign}{discs} 石以上の損")
        }
        Game::Reversi => msg!("threw away {sign}{discs}", "{sign}{discs} 石の損"),
        Game::TicTacToe => msg!("mistakes: {mistakes}", "ミス {mistakes} 回"),
    }
}

fn card(key: &KeyMove) -> KeyMoveCard {
    KeyMoveCard {
        index: key.index,
        side: key.ply.before.to_move(),
        story: key.story(),
        reason: reason(key.ply, key.assessment.best),
        cost: key.cost(),
    }
}
