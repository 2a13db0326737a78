//! The one square-wave voice. Like the real one, it changes pitch only between frames.

use std::sync::Arc;

use super::mml::{self, Pitch, Step, Units};

/// A pitch, in cycles a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hertz(pub f32);

impl Hertz {
    fn of_beep(period: u16) -> Option<Self> {
        (period > 0).then(|| Self(7860.0 / f32::from(period)))
    }

    fn of_note(octave: i16, semitone: i8) -> Self {
        let above_concert_a = f32::from(octave - 4) + f32::from(semitone - 9) / 12.0;
        Self(440.0 * above_concert_a.exp2())
    }
}

/// A unit lasts 7.5 / tempo seconds, which is this many frames at tempo 1.
const UNIT_FRAMES: i32 = 450;
const HIGHEST_OCTAVE: i16 = 9;

#[derive(Clone, Default)]
pub struct Sound {
    playing: Playing,
    /// What sounds in the current frame.
    pitch: Option<Hertz>,
    /// What sounded in the last whole frame.
    heard: Option<Hertz>,
}

#[derive(Clone, Default)]
enum Playing {
    #[default]
    Nothing,
    Beep {
        frames_left: i16,
    },
    Tune(Tune),
}

#[derive(Clone)]
struct Tune {
    steps: Arc<[Step]>,
    next: usize,
    repeat_from: Option<usize>,
    octave: i16,
    default_length: Units,
    tempo: u16,
    /// What is left of the note, in frames at tempo 1.
    time_left: i32,
}

impl Sound {
    pub fn beep(&mut self, period: i16, frames: i16) {
        self.stop();
        if frames > 0 {
            self.playing = Playing::Beep { frames_left: frames };
            self.pitch = Hertz::of_beep(period as u16);
        }
    }

    pub fn play(&mut self, text: &[u8]) {
        self.playing = Playing::Tune(Tune {
            steps: mml::parse(text).into(),
            next: 0,
            repeat_from: None,
            octave: 3,
            default_length: Units(8),
            tempo: 120,
            time_left: 0,
        });
        self.start_due_note();
    }

    pub fn stop(&mut self) {
        self.playing = Playing::Nothing;
        self.pitch = None;
    }

    pub fn set_tempo(&mut self, tempo: i16) {
        if let Playing::Tune(tune) = &mut self.playing {
            tune.tempo = tempo.max(1) as u16;
        }
    }

    pub fn is_playing(&self) -> bool {
        !matches!(self.playing, Playing::Nothing)
    }

    /// The pitch of the frame that has just ended.
    pub fn heard(&self) -> Option<Hertz> {
        self.heard
    }

    pub(super) fn end_frame(&mut self) {
        self.heard = self.pitch;
        match &mut self.playing {
            Playing::Nothing => {}
            Playing::Beep { frames_left: 1 } => self.stop(),
            Playing::Beep { frames_left } => *frames_left -= 1,
            Playing::Tune(tune) => {
                tune.time_left -= i32::from(tune.tempo);
                self.start_due_note();
            }
        }
    }

    fn start_due_note(&mut self) {
        let Playing::Tune(tune) = &mut self.playing else { return };
        let mut time_at_last_repeat = None;
        while tune.time_left <= 0 {
            let Some(&step) = tune.steps.get(tune.next) else {
                // A repeat that takes no time would never let the frame end.
                let stuck = time_at_last_repeat.replace(tune.time_left) == Some(tune.time_left);
                match tune.repeat_from {
                    Some(start) if !stuck => tune.next = start,
                    _ => return self.stop(),
                }
                continue;
            };
            tune.next += 1;
            match step {
                Step::Sound { pitch, length, dotted } => {
                    let length = length.unwrap_or(tune.default_length).dotted(dotted);
                    tune.time_left += i32::from(length.0) * UNIT_FRAMES;
                    self.pitch = match pitch {
                        Pitch::Rest => None,
                        Pitch::Note(semitone) => Some(Hertz::of_note(tune.octave, semitone)),
                        Pitch::Beep(period) => Hertz::of_beep(period),
                    };
                }
                Step::Octave(octave) => tune.octave = octave.min(HIGHEST_OCTAVE as u16) as i16,
                Step::ShiftOctave(by) => tune.octave = (tune.octave + by).clamp(0, HIGHEST_OCTAVE),
                Step::DefaultLength(length) => tune.default_length = length,
                Step::Tempo(tempo) => tune.tempo = tempo.max(1),
                Step::RepeatFromHere => tune.repeat_from = Some(tune.next),
            }
        }
    }
}
