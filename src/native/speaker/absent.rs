//! What stands in for the speaker in a build with no sound.

use crate::i18n::{Message, msg};
use crate::machine::Hertz;

pub struct Speaker {
    has_explained: bool,
}

impl Speaker {
    pub fn open() -> Option<Self> {
        Some(Self { has_explained: false })
    }

    /// The first sound gets a notice instead.
    pub fn sound(&mut self, pitch: Option<Hertz>) -> Option<Message> {
        let is_first = pitch.is_some() && !std::mem::replace(&mut self.has_explained, true);
        is_first.then(|| {
            msg!(
                "This build of sanmoku has no sound. The web page and the 64-bit downloads have it.",
                "この sanmoku では音が出ません。ブラウザー版か、ダウンロードした 64 ビット版なら出ます。"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_silence_is_explained_once_and_only_when_a_sound_is_wanted() {
        let mut speaker = Speaker::open().unwrap();
        let pitches = [None, Some(Hertz(440.0)), None, Some(Hertz(440.0))];
        assert_eq!(pitches.map(|it| speaker.sound(it).is_some()), [false, true, false, false]);
    }
}
