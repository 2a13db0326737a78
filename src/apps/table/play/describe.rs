//! What the table says about a game in play.

use super::{Motion, Overlay, Play};
use crate::apps::KeyHelp;
use crate::apps::table::{Action, Button, Mode, Model, Move};
use crate::apps::view::Board;
use crate::games::Color;
use crate::games::transcript::{final_count, result, subject};
use crate::i18n::{Language, Localize, Message, msg};

/// The keys with which a person plays a game, followed by `others`.
pub fn playing_keys(others: Vec<KeyHelp>) -> Vec<KeyHelp> {
    let key = KeyHelp::new;
    let own = [
        key("←→↑↓ Tab", msg!("pick a square", "マスを選ぶ")),
        key("Space", msg!("play there, as a click does", "そこに打つ (クリックでも打てる)")),
        key("U", msg!("undo", "手をもどす")),
        key("N S", msg!("new game; swap sides", "次の試合、先手と後手の交代")),
    ];
    own.into_iter().chain(others).collect()
}

pub fn keys() -> Vec<KeyHelp> {
    let key = KeyHelp::new;
    playing_keys(vec![
        key("H", msg!("hint: each move's value", "ヒント (それぞれの手の値)")),
        key("M", msg!("map of the computer's scores", "コンピューターがつけた点数")),
        key("P", msg!("pause; Space then steps", "止める (Space で 1 手進む)")),
        key("I", msg!("step through a listing", "プログラムを 1 命令ずつ動かす")),
        key("Ctrl+E F12", msg!("open or close the inspector", "インスペクターを開く、閉じる")),
        key("R E", msg!("review the game; edit the board", "ふり返り、ボードの編集")),
    ])
}

impl Play {
    pub(super) fn describe(&self, language: Language) -> Model {
        let (position, plies) = (self.record.position(), self.record.plies());
        let mut board = Board::new(position);
        if !self.is_over() && (self.is_persons_turn() || self.motion == Motion::Paused) {
            board.legal = position.moves();
        }
        board.cursor = Some(self.cursor).filter(|_| self.is_persons_turn() && !self.is_over());
        board.last_move = plies.last().map(|ply| ply.square);
        let about_scores = self.scores.as_ref().map(|scores| scores.show(&mut board, language));

        let mode = if self.settings.watch { Mode::Watch } else { Mode::Play };
        let mut model = Model::new(mode, board);
        for ((side, seat), color) in model.sides.iter_mut().zip(&self.seats).zip(Color::BOTH) {
            side.name = seat.participant().name();
            side.is_to_move &= !self.is_over();
            side.is_thinking =
                side.is_to_move && !self.is_person(color) && self.motion != Motion::Paused;
            side.has_won = self.winner() == Some(color);
            if self.settings.watch && self.games_started > 1 {
                let wins = seat.wins + u32::from(side.has_won);
                side.note = msg!("won {wins}", "{wins} 勝");
            }
        }
        model.moves = plies.iter().map(|ply| Move::new(ply, None)).collect();
        model.moves_shown = plies.len();
        model.result = self.is_over().then(|| self.result());
        model.status = match (&self.remark, &model.result) {
            (Some(remark), _) => remark.clone(),
            _ if self.is_held_by_inspector() => {
                msg!("Inspecting: → steps, Enter runs.", "→ で進み、Enter で続けます。")
            }
            (_, Some(result)) => {
                model.key_advice =
                    (mode == Mode::Play && !plies.is_empty() && self.forfeit.is_none())
                        .then(|| msg!("R shows what decided it.", "R で、試合をふり返れます。"));
                result.clone()
            }
            _ => {
                let is_paused = self.motion == Motion::Paused && !self.is_persons_turn();
                model.key_advice = (is_paused && about_scores.is_none())
                    .then(|| msg!("Space steps, P goes on.", "Space で 1 手進み、P で続けます。"));
                self.status(about_scores)
            }
        };
        model.detail = match model.board.cursor {
            Some(square) => Message::verbatim(square),
            None if self.settings.watch || self.settings.opening > 0 => {
                let (game, seed) = (self.games_started, self.settings.seed.0);
                msg!("game {game}, seed {seed}", "{game} 試合目、シード {seed}")
            }
            None => Message::default(),
        };
        model.buttons = self.buttons();
        model
    }

    /// A room is told the winner's name, and a player at the table the winning side.
    fn result(&self) -> Message {
        let end = self.record.position();
        let winner = self.winner().filter(|_| self.settings.watch).map(|side| {
            let name = self.seats[side as usize].participant().name();
            msg!("{name} wins!", "{name} の勝ち!", name)
        });
        let forfeit = self.forfeit.as_ref().map(|forfeit| {
            let (side, reason) = (subject(end.game(), end.to_move()), forfeit.reason().localize());
            msg!("{side} forfeits: {reason}", "{side}の反則負け ({reason})", side, reason)
        });
        match winner {
            Some(winner) => {
                Message::lines([winner].into_iter().chain(forfeit.or(final_count(&end))))
            }
            None => forfeit.unwrap_or_else(|| result(&end)),
        }
    }

    fn status(&self, about_scores: Option<Message>) -> Message {
        let position = self.record.position();
        let [mover, other] =
            [position.to_move(), !position.to_move()].map(|side| subject(position.game(), side));
        let pass = self.record.just_passed().then(|| {
            msg!("{other} has no move, and passes.", "{other}は打てないので、パスです。", other)
        });
        let turn = about_scores.unwrap_or_else(|| match self.is_persons_turn() {
            false if self.motion == Motion::Paused => msg!("Paused.", "止めています。"),
            false if !self.settings.watch => {
                msg!("{mover} is thinking...", "{mover}が考えています...", mover)
            }
            true if self.has_computer() => msg!("Your move.", "あなたの番です。"),
            _ => msg!("{mover} to move.", "{mover}の番です。", mover),
        });
        Message::lines(pass.into_iter().chain([turn]))
    }

    fn buttons(&self) -> Vec<Button> {
        let (button, overlay) = (Button::new, self.settings.overlay);
        let inspect = self.stepper().map(|stepper| {
            button(b'I', Action::Inspect, msg!("Inspect", "中を見る"))
                .on_if(stepper.inspector.is_open())
        });
        let buttons = [
            Button::undo().enabled_if(self.moves_after_undo().is_some()),
            button(b'N', Action::NewGame, msg!("New game", "次の試合")),
            button(b'S', Action::Swap, msg!("Swap", "交代")).enabled_if(!self.settings.watch),
            Button::hint().on_if(overlay == Overlay::Hint),
            button(b'M', Action::Map, msg!("Map", "点数"))
                .on_if(overlay == Overlay::Map)
                .enabled_if(self.has_computer()),
            button(b'P', Action::Pause, msg!("Pause", "止める"))
                .on_if(self.motion != Motion::Running),
            button(b'R', Action::Review, msg!("Review", "ふり返り")),
            button(b'E', Action::Edit, msg!("Edit", "編集")),
        ];
        buttons.into_iter().chain(inspect).chain([Button::copy(), Button::quit()]).collect()
    }
}
