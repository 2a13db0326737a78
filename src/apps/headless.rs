//! Running an app with nobody watching and no sleeping.

use super::{Activity, App, Frame, KeyScript, OutputError};
use crate::i18n::{Message, msg};
use crate::jobs::Context;
use crate::machine::{Hertz, Time};

const FRAMES_A_MINUTE: u64 = 60 * Time::FRAMES_A_SECOND as u64;

/// Hears the pitch of each frame, and says whether to go on.
type Listener<'a> = &'a mut dyn FnMut(Option<Hertz>) -> bool;

impl KeyScript {
    /// Presses these keys on `app` until it waits for one that will never come, or `most_frames` have
    /// passed. A last sound is played out only if there is a `listener`.
    pub fn play(
        mut self,
        app: &mut dyn App,
        most_frames: Option<u64>,
        context: &Context,
        mut listener: Option<Listener>,
        mut note: impl FnMut(Message),
    ) -> Result<(), OutputError> {
        let limit = most_frames.unwrap_or(self.last_frame().unwrap_or(0) + FRAMES_A_MINUTE);
        let mut frames = 0;
        while frames < limit && !context.is_stopped() {
            while let Some(event) = self.next_due(frames) {
                app.handle(event);
            }
            let activity = app.advance(Frame::headless(context))?;
            while let Some(notice) = app.take_notice() {
                note(notice);
            }
            match activity {
                Activity::Busy => {}
                Activity::Sounding if listener.is_some() => {}
                Activity::Sounding | Activity::Idle if self.last_frame().is_some() => {}
                _ => break,
            }
            if listener.as_mut().is_some_and(|hear| !hear(app.tone())) {
                break;
            }
            frames += 1;
        }
        if frames == limit && most_frames.is_none() {
            note(msg!(
                "still running after {limit} frames, so stopped; --frames allows more",
                "{limit} フレームたっても終わらないので、止めました。--frames でもっと長くできます。"
            ));
        }
        Ok(())
    }
}
