//! The speaker, by way of maudio.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::i18n::Message;
use crate::machine::Hertz;
use crate::native::audio::SquareWave;

pub struct Speaker {
    /// The bits of the pitch, or 0 for silence.
    pitch: Arc<AtomicU32>,
    _device: Device<i16>,
}

impl Speaker {
    /// `None` where there is nothing to play on.
    pub fn open() -> Option<Self> {
        let pitch = Arc::new(AtomicU32::new(0));
        let (wanted, mut wave) = (pitch.clone(), SquareWave::default());
        let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
        // ALSA prints a page of complaints if it is tried where there is no sound card.
        backends.extend(Path::new("/dev/snd").exists().then_some(Backend::Alsa));
        backends.extend([Backend::Sndio, Backend::Audio4, Backend::Oss]);
        let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
        let mut device = DeviceBuilder::playback()
            .i16()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::Sr44100)
            .with_callback(move |_, samples| {
                let bits = wanted.load(Ordering::Relaxed);
                samples.fill_with(|| wave.sample((bits != 0).then(|| Hertz(f32::from_bits(bits)))));
            })
            .ok()?;
        device.device_start().ok()?;
        Some(Self { pitch, _device: device })
    }

    /// Gives a notice if the sound cannot be made, which here it always can.
    pub fn sound(&mut self, pitch: Option<Hertz>) -> Option<Message> {
        self.pitch.store(pitch.map_or(0, |Hertz(hertz)| hertz.to_bits()), Ordering::Relaxed);
        None
    }
}
