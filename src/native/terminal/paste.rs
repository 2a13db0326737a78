//! Telling a paste from typing, where the terminal sends both as keys.
//!
//! crossterm reports no paste on Windows. Typed letters have their case swapped, as on the real board,
//! and pasted ones must not. So text that comes faster than anybody types is taken for a paste.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Quick fingers can press two keys in one frame, but not three.
const FEWEST_CHARACTERS: usize = 3;
/// A long paste comes in pieces, and is over after this many frames with none.
const QUIET_FRAMES: u32 = 4;

#[derive(Default)]
pub struct PasteDetector {
    /// The paste so far, and the frames since its last piece.
    pending: Option<(String, u32)>,
    /// What the last key event typed, if it was a press.
    just_pressed: Option<char>,
}

impl PasteDetector {
    /// One frame's events, with the keys of a paste held back until they can be given as one event.
    pub fn filter(&mut self, events: Vec<Event>) -> Vec<Event> {
        let typed: Vec<_> = events.iter().map(|event| self.character(event)).collect();
        let piece: Vec<char> = typed.iter().flatten().copied().collect();
        // A held key piles up too, after a slow frame.
        let is_burst = piece.len() >= FEWEST_CHARACTERS && piece.iter().any(|&it| it != piece[0]);
        if self.pending.is_none() && !is_burst {
            return events;
        }
        let (text, quiet_frames) = self.pending.get_or_insert_default();
        *quiet_frames = if piece.is_empty() { *quiet_frames + 1 } else { 0 };
        text.extend(piece);
        let others: Vec<_> = (events.into_iter().zip(typed))
            .filter_map(|(event, typed)| typed.is_none().then_some(event))
            .collect();
        // A key such as F5 must not overtake the text.
        let is_overtaken = others.iter().any(Event::is_key_press);
        let whole = self.pending.take_if(|(_, quiet)| *quiet >= QUIET_FRAMES || is_overtaken);
        let paste =
            whole.map(|(text, _)| Event::Paste(text.replace("\r\n", "\n").replace('\r', "\n")));
        paste.into_iter().chain(others).collect()
    }

    fn character(&mut self, event: &Event) -> Option<char> {
        let &Event::Key(KeyEvent { code, modifiers, kind, .. }) = event else { return None };
        let [control, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|it| modifiers.contains(it));
        let character = match code {
            // AltGr is Ctrl and Alt together.
            KeyCode::Char(character) if control == alt => Some(character),
            KeyCode::Enter | KeyCode::Char('j') if control => Some('\n'),
            KeyCode::Enter if !alt => Some('\r'),
            KeyCode::Tab => Some('\t'),
            _ => None,
        };
        if kind != KeyEventKind::Release {
            self.just_pressed = character;
            return character;
        }
        // A character that is on no key may come as an Alt code, of which crossterm gives only a release.
        let pressed = self.just_pressed.take();
        character.filter(|&it| !it.is_ascii() && pressed != Some(it))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the console sends for `text`, typed or pasted.
    fn keys(text: &str) -> Vec<Event> {
        let events = |character| {
            let (code, modifiers) = match character {
                '\r' => (KeyCode::Enter, KeyModifiers::NONE),
                '\n' => (KeyCode::Enter, KeyModifiers::CONTROL),
                _ => (KeyCode::Char(character), KeyModifiers::NONE),
            };
            let kinds = [KeyEventKind::Press, KeyEventKind::Release];
            (kinds.into_iter().skip(usize::from(character == '♠')))
                .map(move |kind| Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
        };
        text.chars().flat_map(events).collect()
    }

    fn after(frames: impl IntoIterator<Item = Vec<Event>>) -> Vec<Event> {
        let mut detector = PasteDetector::default();
        let frames = frames.into_iter().chain((0..QUIET_FRAMES).map(|_| Vec::new()));
        frames.flat_map(|events| detector.filter(events)).collect()
    }

    #[test]
    fn a_paste_in_pieces_is_one_paste_with_its_case_and_lines() {
        let frames = ["10 ?\"Hi", "", "ｱ", "♠\"\r", "\n20 END\r"].map(keys);
        let pasted: Vec<_> =
            after(frames).into_iter().filter(|it| it.as_paste_event().is_some()).collect();
        assert_eq!(pasted, [Event::Paste("10 ?\"Hiｱ♠\"\n20 END\n".into())]);
    }

    #[test]
    fn quick_typing_and_a_held_key_stay_keys() {
        let frames = ["li", "s", "t\r", "aaaaaa"].map(keys);
        assert_eq!(after(frames.clone()), frames.concat());
    }

    #[test]
    fn a_key_after_a_paste_keeps_its_place() {
        let run = Event::Key(KeyCode::F(5).into());
        let mut events = after([keys("1 CLS\r"), vec![run.clone()]]);
        events.retain(|event| !event.is_key_release());
        assert_eq!(events, [Event::Paste("1 CLS\n".into()), run]);
    }
}
