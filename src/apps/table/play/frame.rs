//! What a frame brings to a game in play: scores, thought, and the computer's moves.

use super::{Motion, Overlay, Play};
use crate::apps::Activity;
use crate::apps::table::job::Frame;
use crate::apps::table::played::title;
use crate::apps::table::scores::Scores;
use crate::games::{Color, Scoring};

/// No search is begun for a board that a repeating key is only passing through.
const FRAMES_BEFORE_THINKING: u32 = 5;
/// A reply sooner than this is hard to tell from one's own move.
const FRAMES_BEFORE_A_REPLY: u32 = 24;
/// How long a heat map stays before the move that it explains is made.
const FRAMES_OF_A_MAP: u32 = 120;

impl Play {
    pub(super) fn pass_frame(&mut self, frame: Frame) -> Activity {
        self.frames_unchanged = self.frames_unchanged.saturating_add(1);
        if frame.is_watched && self.frames_unchanged < FRAMES_BEFORE_THINKING {
            return Activity::Busy;
        }
        let has_scores = self.update_scores(frame);
        if !has_scores {
            self.frames_without_scores = self.frames_unchanged;
        }
        let has_decided = self.let_minds_run(frame);

        let is_held = self.is_held_by_inspector() || has_decided && self.motion == Motion::Paused;
        if is_held || self.is_over() || self.is_persons_turn() {
            return Activity::Idle;
        }
        let shows_map = self.scores.as_ref().is_some_and(Scores::are_shown);
        let delay = if shows_map { FRAMES_OF_A_MAP } else { FRAMES_BEFORE_A_REPLY };
        let is_due = self.frames_unchanged - self.frames_without_scores >= delay
            || self.motion == Motion::Stepping;
        if has_decided && (is_due || !frame.is_watched) {
            self.make_computers_move();
        }
        Activity::Busy
    }

    /// Starts on the overlay's scores if they are wanted, and says whether any wait is over.
    fn update_scores(&mut self, frame: Frame) -> bool {
        let position = self.record.position();
        if self.scores.is_none() && !self.is_over() {
            let mover = position.to_move();
            let mut minds =
                [mover, !mover].into_iter().flat_map(|side| &self.seats[side as usize].mind);
            self.scores = match self.overlay {
                Overlay::Hint if self.is_persons_turn() || self.motion == Motion::Paused => {
                    Some(Scores::exact(position, Scoring::Tournament))
                }
                // On a person's turn, the map is what the opponent would make of it.
                Overlay::Map => {
                    minds.next().map(|mind| Scores::of_player(mind.copy(), self.record.clone()))
                }
                _ => None,
            };
        }
        self.scores.as_mut().is_none_or(|scores| scores.poll(frame))
    }

    /// Gives each computer player its frame, and says whether the one to move has decided.
    fn let_minds_run(&mut self, frame: Frame) -> bool {
        let thinker = (!self.is_over()).then(|| self.record.position().to_move());
        let mut has_decided = false;
        for (seat, side) in self.seats.iter_mut().zip(Color::BOTH) {
            let Some(mind) = &mut seat.mind else { continue };
            mind.watch.iter_mut().for_each(|watch| watch.inspector.next_frame());
            match thinker == Some(side) {
                true => has_decided = mind.think(&self.record, frame),
                false => mind.idle(),
            }
            if mind.watch.as_ref().is_some_and(|watch| watch.inspector.is_paused()) {
                self.inspected = side;
            }
        }
        has_decided
    }

    fn make_computers_move(&mut self) {
        let position = self.record.position();
        let seat = &mut self.seats[position.to_move() as usize];
        match seat.mind.as_mut().and_then(|mind| mind.commit(&self.record)) {
            Some(Ok(square)) => self.record.play(square).expect("a player's move is legal"),
            Some(Err(forfeit)) => {
                let side = title(&position, position.to_move());
                self.notice = Some(format!("{side} ({}) forfeits: {forfeit}", seat.name));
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
