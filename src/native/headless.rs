//! Running with no screen and no sleeping.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

use super::audio::WavFile;
use super::capture;
use crate::apps::canvas::Canvas;
use crate::apps::{App, KeyScript, Progress, View};
use crate::machine::{Screen, Time};

const FRAMES_A_MINUTE: u64 = 60 * Time::FRAMES_A_SECOND as u64;

pub struct Headless<'a> {
    pub keys: KeyScript,
    pub frames: Option<u64>,
    pub wav: Option<&'a File>,
    pub interrupted: &'a AtomicBool,
}

impl Headless<'_> {
    /// Runs `app` until it waits for a key that will never come, or its frames have passed.
    pub fn run(mut self, app: &mut dyn App, mut note: impl FnMut(&str)) -> anyhow::Result<()> {
        let cannot_write = || "cannot write the sound";
        let mut wav = self.wav.map(WavFile::create).transpose().with_context(cannot_write)?;
        let limit = self.frames.unwrap_or(self.keys.last_frame().unwrap_or(0) + FRAMES_A_MINUTE);
        let mut frames = 0;
        while frames < limit && !self.interrupted.load(Ordering::Relaxed) {
            while let Some(event) = self.keys.next_due(frames) {
                app.handle(event);
            }
            let progress = app.advance(None)?;
            while let Some(notice) = app.take_notice() {
                note(&notice);
            }
            let has_keys = self.keys.last_frame().is_some();
            match progress {
                Progress::Busy => {}
                Progress::Sounding if wav.is_some() => {}
                Progress::Sounding | Progress::WaitsForKey if has_keys => {}
                _ => break,
            }
            if let Some(wav) = &mut wav {
                wav.add_frame(app.tone()).with_context(cannot_write)?;
            }
            frames += 1;
        }
        if frames == limit && self.frames.is_none() {
            note(&format!("still running after {limit} frames, so stopped; --frames allows more"));
        }
        wav.map_or(Ok(()), WavFile::finish).with_context(cannot_write)
    }
}

/// The screen as a PNG file.
pub fn screenshot(app: &dyn App) -> anyhow::Result<Vec<u8>> {
    let canvas = Canvas::of_screen(&View { cursor: None, ..app.view(Screen::ROWS) });
    let mut png = Vec::new();
    capture::write_png(&canvas, &mut png)?;
    Ok(png)
}
