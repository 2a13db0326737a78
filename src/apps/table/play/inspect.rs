//! Which listing's inspector shows, and what it is given.

use super::Play;
use crate::apps::Event;
use crate::apps::table::stepper::Stepper;
use crate::games::Color;
use crate::i18n::msg;

impl Play {
    /// Has the inspector pause as a listing's next move begins. False if no listing plays.
    pub fn step_next_move(&mut self) -> bool {
        self.inspected = self.record.position().to_move();
        let Some(side) = self.inspected_side() else { return false };
        // A move that is under way, or that was forfeited, begins again.
        self.take_back_to(self.record.plies().len());
        self.inspected = side;
        self.stepper_mut().into_iter().for_each(Stepper::step_next_move);
        if self.is_persons_turn() && !self.is_over() {
            self.remark = Some(msg!(
                "Move, then step through the reply.",
                "打ってください。そのあと、相手の手を 1 命令ずつ見られます。"
            ));
        }
        true
    }

    pub(super) fn inspect(&mut self) {
        if !self.step_next_move() {
            self.remark = Some(msg!(
                "Only a listing can be inspected.",
                "中を見られるのは、BASIC のプレイヤーだけです。"
            ));
        }
    }

    /// Says whether an inspector took the event.
    pub fn offer_to_inspector(&mut self, event: &Event) -> bool {
        // Of the letters, a paused inspector needs only its breakpoint's.
        if matches!(event, Event::Type(key) if matches!(key.to_ascii_uppercase(), b'A' | b'C'..=b'Z'))
        {
            return false;
        }
        match self.stepper_mut() {
            Some(stepper) => stepper.handle(event),
            None if matches!(event, Event::Control(b'E' | b'W' | b'O') | Event::Function(12)) => {
                self.inspect();
                true
            }
            None => false,
        }
    }

    pub(in crate::apps::table) fn stepper(&self) -> Option<&Stepper> {
        self.stepper_of(self.inspected_side()?)
    }

    pub(super) fn is_held_by_inspector(&self) -> bool {
        self.stepper().is_some_and(|stepper| stepper.inspector.is_paused())
    }

    fn stepper_of(&self, side: Color) -> Option<&Stepper> {
        self.seats[side as usize].computer.as_ref()?.stepper.as_deref()
    }

    fn inspected_side(&self) -> Option<Color> {
        [self.inspected, !self.inspected].into_iter().find(|&side| self.stepper_of(side).is_some())
    }

    fn stepper_mut(&mut self) -> Option<&mut Stepper> {
        self.seats[self.inspected_side()? as usize].computer.as_mut()?.stepper.as_deref_mut()
    }
}
