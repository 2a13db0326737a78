//! The square wave, and a WAV file of it.

use std::fs::File;
use std::io::{self, BufWriter};

use crate::i18n::{Localize, Message, msg};
use crate::machine::{Hertz, Time};

const SAMPLES_A_SECOND: u32 = 44_100;
/// A square wave is harsh, so it is kept well below full scale.
const LEVEL: i16 = 3000;

#[derive(Default)]
pub struct SquareWave {
    /// How far through its cycle it is, from 0 to 1.
    phase: f32,
}

impl SquareWave {
    pub fn sample(&mut self, pitch: Option<Hertz>) -> i16 {
        let Some(Hertz(hertz)) = pitch else { return 0 };
        self.phase = (self.phase + hertz / SAMPLES_A_SECOND as f32).fract();
        if self.phase < 0.5 { LEVEL } else { -LEVEL }
    }
}

#[derive(Debug)]
pub enum WavError {
    TooLong,
    Write(io::Error),
}

impl From<hound::Error> for WavError {
    fn from(error: hound::Error) -> Self {
        Self::Write(match error {
            hound::Error::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    }
}

impl Localize for WavError {
    fn localize(&self) -> Message {
        match self {
            Self::TooLong => msg!(
                "cannot write the sound: six hours is the most it can hold",
                "音を保存できません。保存できるのは 6 時間までです"
            ),
            Self::Write(cause) => msg!(
                "cannot write the sound: {cause}",
                "音を保存できません: {cause}",
                cause = cause.localize()
            ),
        }
    }
}

pub struct WavFile<'a> {
    writer: hound::WavWriter<BufWriter<&'a File>>,
    wave: SquareWave,
}

impl<'a> WavFile<'a> {
    /// Six hours, which keeps the file under the 2 GB that every reader takes.
    const MOST_SAMPLES: u32 = 6 * 60 * 60 * SAMPLES_A_SECOND;

    pub fn create(file: &'a File) -> Result<Self, WavError> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLES_A_SECOND,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            writer: hound::WavWriter::new(BufWriter::new(file), format)?,
            wave: SquareWave::default(),
        })
    }

    pub fn add_frame(&mut self, pitch: Option<Hertz>) -> Result<(), WavError> {
        if self.writer.len() >= Self::MOST_SAMPLES {
            return Err(WavError::TooLong);
        }
        for _ in 0..SAMPLES_A_SECOND / Time::FRAMES_A_SECOND {
            self.writer.write_sample(self.wave.sample(pitch))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), WavError> {
        Ok(self.writer.finalize()?)
    }
}
