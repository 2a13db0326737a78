//! The pitch and length of what `--wav` records.

mod common;

use common::Sandbox;

struct Recording {
    samples: Vec<i16>,
    rate: f64,
}

impl Recording {
    fn of(statements: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("tune.bas", format!("10 {statements}"));
        sandbox.run(&["run", "tune.bas", "--headless", "--wav", "tune.wav"]).success();
        let mut reader = hound::WavReader::open(sandbox.path("tune.wav")).unwrap();
        let rate = reader.spec().sample_rate.into();
        Self { samples: reader.samples().map(Result::unwrap).collect(), rate }
    }

    /// Seconds until the last sound stops.
    fn length(&self) -> f64 {
        self.samples.iter().rposition(|&sample| sample != 0).map_or(0, |last| last + 1) as f64
            / self.rate
    }

    /// Cycles a second between two moments, from the first rising edge to the last.
    fn pitch(&self, from: f64, to: f64) -> f64 {
        let part = &self.samples[(from * self.rate) as usize..(to * self.rate) as usize];
        let rises: Vec<_> =
            (1..part.len()).filter(|&at| part[at - 1] <= 0 && part[at] > 0).collect();
        match rises[..] {
            [first, .., last] => (rises.len() - 1) as f64 * self.rate / (last - first) as f64,
            _ => 0.0,
        }
    }
}

#[track_caller]
fn assert_near(measured: f64, expected: f64) {
    assert!((measured - expected).abs() <= expected / 100.0, "{measured} is not {expected}");
}

#[test]
fn a_beep_has_its_pitch_and_length() {
    let beep = Recording::of("BEEP 20,30");
    assert_near(beep.pitch(0.0, 0.49), 393.0);
    assert_near(beep.length(), 0.5);
    let plain = Recording::of("BEEP");
    assert_near(plain.pitch(0.0, 0.049), 786.0);
    assert_near(plain.length(), 0.05);
}

#[test]
fn a_tune_has_its_notes_rests_and_octaves() {
    let tune = Recording::of("PLAY \"o4 a r8 <C+4. >>B-2\"");
    assert_near(tune.pitch(0.01, 0.49), 440.0);
    assert_near(tune.pitch(0.52, 0.73), 0.0);
    assert_near(tune.pitch(0.77, 1.49), 554.4);
    assert_near(tune.pitch(1.52, 2.49), 233.1);
    assert_near(tune.length(), 2.5);
}

#[test]
fn tempo_and_default_length_set_the_time() {
    assert_near(Recording::of("PLAY \"T60 L8 CDE\"").length(), 1.5);
    assert_near(Recording::of("PLAY \"C1\":WAIT 60:TEMPO 240").length(), 1.5);
}

#[test]
fn a_tune_repeats_until_it_is_stopped() {
    let tune = Recording::of("PLAY \"C $ N10\":WAIT 180:PLAY:WAIT 60");
    assert_near(tune.pitch(2.1, 2.9), 786.0);
    assert_near(tune.length(), 3.0);
}

#[test]
fn an_unknown_character_ends_the_tune() {
    assert_near(Recording::of("PLAY \"CD!EF\"").length(), 1.0);
}
