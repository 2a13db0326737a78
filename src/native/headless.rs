//! Running with no screen and no sleeping.

use std::fs::File;

use super::audio::WavFile;
use super::live::failure;
use super::{Result, capture, picture};
use crate::apps::{Activity, App, Frame, KeyScript, Viewport};
use crate::i18n::{Language, Message, msg};
use crate::jobs::Context;
use crate::machine::Time;

const FRAMES_A_MINUTE: u64 = 60 * Time::FRAMES_A_SECOND as u64;

pub struct Headless<'a> {
    pub keys: KeyScript,
    pub frames: Option<u64>,
    pub wav: Option<&'a File>,
    pub context: &'a Context,
}

impl Headless<'_> {
    /// Runs `app` until it waits for a key that will never come, or its frames have passed.
    pub fn run(mut self, app: &mut dyn App, mut note: impl FnMut(Message)) -> Result<()> {
        let mut wav = self.wav.map(WavFile::create).transpose()?;
        let limit = self.frames.unwrap_or(self.keys.last_frame().unwrap_or(0) + FRAMES_A_MINUTE);
        let mut frames = 0;
        while frames < limit && !self.context.is_stopped() {
            while let Some(event) = self.keys.next_due(frames) {
                app.handle(event);
            }
            let activity = app.advance(Frame::headless(self.context)).map_err(failure)?;
            while let Some(notice) = app.take_notice() {
                note(notice);
            }
            let has_keys = self.keys.last_frame().is_some();
            match activity {
                Activity::Busy => {}
                Activity::Sounding if wav.is_some() => {}
                Activity::Sounding | Activity::Idle if has_keys => {}
                _ => break,
            }
            if let Some(wav) = &mut wav {
                wav.add_frame(app.tone())?;
            }
            frames += 1;
        }
        if frames == limit && self.frames.is_none() {
            note(msg!(
                "still running after {limit} frames, so stopped; --frames allows more",
                "{limit} フレームたっても終わらないので、止めました。--frames でもっと長くできます。"
            ));
        }
        Ok(wav.map_or(Ok(()), WavFile::finish)?)
    }
}

/// What `app` shows, as a PNG file.
pub fn screenshot(app: &dyn App, language: Language) -> Vec<u8> {
    let mut view = app.view(Viewport::plain(language));
    view.hide_cursor();
    capture::png(&picture::of_view(&view, language))
}
