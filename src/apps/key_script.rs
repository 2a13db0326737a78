//! `--keys`: keys that go down and up at given frames.

use std::collections::VecDeque;

use pest::Parser;
use unicode_normalization::UnicodeNormalization;

use super::Event;
use crate::i18n::{Localize, Message, msg};
use crate::machine::{Button, charset, code};
use crate::sorting::Arrange;

#[derive(pest_derive::Parser)]
#[grammar = "apps/key_script.pest"]
struct Grammar;

const NAMED_KEYS: [(&str, u8); 17] = [
    ("LEFT", code::LEFT),
    ("RIGHT", code::RIGHT),
    ("UP", code::UP),
    ("DOWN", code::DOWN),
    ("SPACE", code::SPACE),
    ("ENTER", code::ENTER),
    ("RETURN", code::ENTER),
    ("ESC", code::ESCAPE),
    ("ESCAPE", code::ESCAPE),
    ("TAB", code::TAB),
    ("BACKSPACE", code::BACKSPACE),
    ("DELETE", code::DELETE),
    ("INSERT", code::INSERT),
    ("HOME", code::HOME),
    ("END", code::END),
    ("PAGEUP", code::PAGE_UP),
    ("PAGEDOWN", code::PAGE_DOWN),
];

/// A line that cannot be understood, and why.
#[derive(Debug)]
pub struct KeyScriptError {
    line: usize,
    problem: Problem,
}

#[derive(Debug)]
enum Problem {
    Malformed,
    FrameTooLarge,
    UnknownKey,
}

impl Localize for KeyScriptError {
    fn localize(&self) -> Message {
        let (line, names) = (self.line, NAMED_KEYS.map(|(name, _)| name).join(" "));
        match self.problem {
            Problem::Malformed => msg!(
                "line {line}: expected a frame, `down` or `up`, and a key, as in `20 down RIGHT`",
                "{line} 行目: `20 down RIGHT` のように、フレームの番号、`down` か `up`、キーの順に書いてください"
            ),
            Problem::FrameTooLarge => msg!(
                "line {line}: the frame number is too large",
                "{line} 行目: フレームの番号が大きすぎます"
            ),
            Problem::UnknownKey => msg!(
                "line {line}: unknown key; a key is one character, F1 to F12, BUTTON, or one of {names}",
                "{line} 行目: そのキーはありません。書けるのは、1 つの文字、F1 から F12、BUTTON と、{names} です"
            ),
        }
    }
}

/// Events in the order of their frames.
#[derive(Default)]
pub struct KeyScript {
    events: VecDeque<(u64, Event)>,
}

impl KeyScript {
    pub fn parse(text: &str) -> Result<Self, KeyScriptError> {
        let mut events = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            events.extend(
                parse_line(line).map_err(|problem| KeyScriptError { line: number, problem })?,
            );
        }
        events.arrange_by_key(|(frame, _)| *frame);
        Ok(Self { events: events.into() })
    }

    pub fn last_frame(&self) -> Option<u64> {
        self.events.back().map(|(frame, _)| *frame)
    }

    /// Takes the next event, if its frame has come.
    pub fn next_due(&mut self, frames_passed: u64) -> Option<Event> {
        self.events.pop_front_if(|(frame, _)| *frame <= frames_passed).map(|(_, event)| event)
    }
}

fn parse_line(line: &str) -> Result<Vec<(u64, Event)>, Problem> {
    // Full-width letters and digits are as good as plain ones; half-width kana must stay as they are.
    let plain =
        |c: char| if ('！'..='～').contains(&c) { c.nfkc().next().unwrap_or(c) } else { c };
    let line: String = line.chars().map(plain).collect();
    let parts: Vec<_> =
        Grammar::parse(Rule::line, &line).map_err(|_| Problem::Malformed)?.collect();
    let [frame, direction, key, _] = &parts[..] else { return Ok(Vec::new()) };
    let frame: u32 = frame.as_str().parse().map_err(|_| Problem::FrameTooLarge)?;
    let is_down = direction.as_rule() == Rule::down;
    let press = event_named(key.as_str()).ok_or(Problem::UnknownKey)?;
    let button = match press {
        Event::Type(key) => Button::typing(key),
        Event::Tap(button) => Some(button),
        _ => None,
    };
    let typed = Some(press).filter(|press| is_down && !matches!(press, Event::Tap(_)));
    let held = button.map(|button| Event::Hold(button, is_down));
    Ok(held.into_iter().chain(typed).map(|event| (frame.into(), event)).collect())
}

fn event_named(name: &str) -> Option<Event> {
    if let Ok(character) = name.parse::<char>() {
        return charset::from_char(character).map(Event::Type);
    }
    let name = name.to_ascii_uppercase();
    match NAMED_KEYS.iter().find(|(known, _)| *known == name) {
        Some(&(_, key)) => Some(Event::Type(key)),
        None if name == "BUTTON" => Some(Event::Tap(Button::Board)),
        None => name
            .strip_prefix('F')?
            .parse()
            .ok()
            .filter(|n| (1..=12).contains(n))
            .map(Event::Function),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn spacing_case_and_notes_change_nothing(
            frame in 0..100_000u32,
            (name, _) in prop::sample::select(&NAMED_KEYS[..]),
            gap in "[ \t\u{a0}\u{3000}]{1,3}",
            note in "(#.*)?",
        ) {
            let loose = format!("{gap}{frame}{gap}Down{gap}{}{gap}{note}", name.to_lowercase());
            let plain = parse_line(&format!("{frame} down {name}")).unwrap();
            prop_assert!(!plain.is_empty());
            prop_assert_eq!(parse_line(&loose).unwrap(), plain);
        }

        #[test]
        fn any_line_is_read_or_refused_with_its_number(line in "[0-9]{0,12} ?(down|up)? ?\\PC{0,4}") {
            if let Err(error) = KeyScript::parse(&format!("\n{line}")) {
                prop_assert_eq!(error.line, 2);
            }
        }
    }
}
