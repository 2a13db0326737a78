//! What a frame brings to a game in play: scores, and the computer's moves.

use super::{Motion, Overlay, Play};
use crate::apps::table::scores::Scores;
use crate::apps::{Activity, Frame};
use crate::games::transcript::subject;
use crate::games::{Color, Game, Scoring};
use crate::i18n::{Localize, Message, msg};

/// No search is begun for a board that a repeating key is only passing through.
const FRAMES_BEFORE_THINKING: u32 = 5;
/// A reply sooner than this is hard to tell from one's own move.
const FRAMES_BEFORE_A_REPLY: u32 = 24;
/// How long a heat map stays before the move that it explains is made.
const FRAMES_OF_A_MAP: u32 = 120;
/// How long a room is given to read the names before the first move.
const FRAMES_BEFORE_A_FINAL: u32 = 180;
/// How long a room sees each move. Tic-tac-toe has so few that each can stay longer.
const FRAMES_OF_A_REVERSI_MOVE: u32 = 72;
const FRAMES_OF_A_TICTACTOE_MOVE: u32 = 120;

impl Play {
    pub(super) fn pass_frame(&mut self, frame: Frame) -> Activity {
        if std::mem::take(&mut self.must_reload) {
            self.reload_players(frame);
        }
        self.frames_unchanged = self.frames_unchanged.saturating_add(1);
        if frame.is_watched && self.frames_unchanged < FRAMES_BEFORE_THINKING {
            return Activity::Busy;
        }
        let has_scores = self.update_scores(frame);
        self.aids.hint |= self.shows_scores();
        if !has_scores {
            self.frames_without_scores = self.frames_unchanged;
        }
        let has_decided = self.let_computers_run(frame);

        let is_held = self.is_held_by_inspector() || has_decided && self.motion == Motion::Paused;
        if is_held || self.is_over() || self.is_persons_turn() {
            return Activity::Idle;
        }
        let is_due = self.frames_unchanged - self.frames_without_scores
            >= self.frames_before_move()
            || self.motion == Motion::Stepping;
        if has_decided && (is_due || !frame.is_watched) {
            self.make_computers_move();
        }
        Activity::Busy
    }

    fn frames_before_move(&self) -> u32 {
        // Whoever tries a listing wants to follow each move, and to see the end within a minute.
        let is_tried = self.settings.overlay == Overlay::Listing;
        match self.record.start().game() {
            _ if self.settings.watch && self.record == self.opening => FRAMES_BEFORE_A_FINAL,
            Game::Reversi if is_tried && self.shows_scores() => FRAMES_OF_A_MAP / 3,
            _ if self.shows_scores() => FRAMES_OF_A_MAP,
            Game::TicTacToe if is_tried => 2 * FRAMES_BEFORE_A_REPLY,
            _ if !self.settings.watch => FRAMES_BEFORE_A_REPLY,
            Game::Reversi => FRAMES_OF_A_REVERSI_MOVE,
            Game::TicTacToe => FRAMES_OF_A_TICTACTOE_MOVE,
        }
    }

    fn shows_scores(&self) -> bool {
        self.scores.as_ref().is_some_and(Scores::are_shown)
    }

    fn reload_players(&mut self, frame: Frame) {
        let (game, host) = (self.record.start().game(), frame.context.host);
        let news: Vec<_> = self.seats.iter_mut().filter_map(|it| it.reload(game, host)).collect();
        if !news.is_empty() {
            self.notice = Some(Message::sentences(news));
        }
    }

    /// Starts on the overlay's scores if they are wanted, and says whether any wait is over.
    fn update_scores(&mut self, frame: Frame) -> bool {
        let position = self.record.position();
        if self.scores.is_none() && !self.is_over() {
            let mover = position.to_move();
            let mut computers =
                [mover, !mover].into_iter().flat_map(|side| &self.seats[side as usize].computer);
            self.scores = match self.settings.overlay {
                Overlay::Hint if self.is_persons_turn() || self.motion == Motion::Paused => {
                    Some(Scores::hint(position, Scoring::Tournament))
                }
                // On a person's turn, the map is what the opponent would make of it.
                Overlay::Map => computers.next().map(|computer| computer.scores(&self.record)),
                Overlay::Listing => (self.seats[mover as usize].computer.as_ref())
                    .filter(|computer| computer.stepper.is_some())
                    .map(|listing| listing.scores(&self.record)),
                _ => None,
            };
        }
        let Some(scores) = &mut self.scores else { return true };
        let is_done = scores.poll(frame);
        if is_done && let Some(printed) = scores.take_printed() {
            self.printed = Some(printed);
        }
        is_done
    }

    /// Gives each computer player its frame, and says whether the one to move has decided.
    fn let_computers_run(&mut self, frame: Frame) -> bool {
        let thinker = (!self.is_over()).then(|| self.record.position().to_move());
        let mut has_decided = false;
        for (seat, side) in self.seats.iter_mut().zip(Color::BOTH) {
            let Some(computer) = &mut seat.computer else { continue };
            computer.stepper.iter_mut().for_each(|stepper| stepper.inspector.next_frame());
            match thinker == Some(side) {
                true => has_decided = computer.think(&self.record, frame),
                false => computer.idle(),
            }
            if computer.stepper.as_ref().is_some_and(|stepper| stepper.inspector.is_paused()) {
                self.inspected = side;
            }
        }
        has_decided
    }

    fn make_computers_move(&mut self) {
        let position = self.record.position();
        let seat = &mut self.seats[position.to_move() as usize];
        match seat.computer.as_mut().and_then(|computer| computer.commit(&self.record)) {
            Some(Ok(square)) => self.record.play(square).expect("a player's move is legal"),
            Some(Err(forfeit)) => {
                self.notice = Some(msg!(
                    "{side} ({name}) forfeits: {why}",
                    "{name} ({plain_side}) の反則負けです。{why}",
                    side = subject(position.game(), position.to_move()),
                    plain_side = position.game().side(position.to_move()),
                    name = seat.participant().name(),
                    why = forfeit.localize()
                ));
                (self.forfeit, self.inspected) = (Some(forfeit), position.to_move());
            }
            None => return,
        }
        if self.motion == Motion::Stepping {
            self.motion = Motion::Paused;
        }
        self.board_changed();
    }
}
