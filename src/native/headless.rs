//! Running with no screen and no sleeping.

use std::fs::File;

use super::audio::WavFile;
use super::live::failure;
use super::{Result, capture, picture};
use crate::apps::{App, KeyScript, Viewport};
use crate::i18n::{Language, Message};
use crate::jobs::Context;

pub struct Headless<'a> {
    pub keys: KeyScript,
    pub frames: Option<u64>,
    pub wav: Option<&'a File>,
    pub context: &'a Context,
}

impl Headless<'_> {
    /// Runs `app` until it waits for a key that will never come, or its frames have passed.
    pub fn run(self, app: &mut dyn App, note: impl FnMut(Message)) -> Result<()> {
        let mut wav = self.wav.map(WavFile::create).transpose()?;
        let (mut trouble, records) = (None, wav.is_some());
        let mut record = |tone| {
            trouble = wav.as_mut().and_then(|wav| wav.add_frame(tone).err());
            trouble.is_none()
        };
        let listener = records.then_some(&mut record as _);
        self.keys.play(app, self.frames, self.context, listener, note).map_err(failure)?;
        trouble.map_or(Ok(()), Err)?;
        Ok(wav.map_or(Ok(()), WavFile::finish)?)
    }
}

/// What `app` shows, as a PNG file.
pub fn screenshot(app: &dyn App, language: Language) -> Vec<u8> {
    let mut view = app.view(Viewport::plain(language));
    view.hide_cursor();
    capture::png(&picture::of_view(&view, language))
}
