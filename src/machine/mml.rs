//! Reading the music language of `PLAY`.

use pest::Parser;

#[derive(pest_derive::Parser)]
#[grammar = "machine/mml.pest"]
struct Grammar;

/// A note's length, in thirty-seconds of a whole note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units(pub u16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pitch {
    Rest,
    /// Semitones above C in the current octave.
    Note(i8),
    /// The pitch of `BEEP n`.
    Beep(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// With no length of its own, a sound takes the default one.
    Sound {
        pitch: Pitch,
        length: Option<Units>,
        dotted: bool,
    },
    Octave(u16),
    ShiftOctave(i16),
    DefaultLength(Units),
    Tempo(u16),
    RepeatFromHere,
}

impl Units {
    pub fn dotted(self, dotted: bool) -> Self {
        if dotted { Self(self.0 + self.0 / 2) } else { self }
    }
}

pub fn parse(text: &[u8]) -> Vec<Step> {
    let text = String::from_utf8_lossy(text);
    // The grammar matches the empty tune, so it matches the start of any text.
    Grammar::parse(Rule::tune, &text).into_iter().flatten().map(step).collect()
}

fn step(pair: pest::iterators::Pair<Rule>) -> Step {
    let rule = pair.as_rule();
    let (mut semitone, mut number, mut dotted) = (0, 0u16, false);
    for part in pair.into_inner() {
        let text = part.as_str().as_bytes();
        match part.as_rule() {
            Rule::name => {
                semitone = [9, 11, 0, 2, 4, 5, 7][usize::from(text[0].to_ascii_uppercase() - b'A')];
            }
            Rule::sharp => semitone += 1,
            Rule::flat => semitone -= 1,
            Rule::dot => dotted = true,
            _ => {
                for digit in text.iter().filter(|byte| byte.is_ascii_digit()) {
                    number = number.saturating_mul(10).saturating_add((digit - b'0').into());
                }
            }
        }
    }
    let length = 32u16.checked_div(number).map(Units);
    match rule {
        Rule::note => Step::Sound { pitch: Pitch::Note(semitone), length, dotted },
        Rule::rest => Step::Sound { pitch: Pitch::Rest, length, dotted },
        Rule::tone => Step::Sound { pitch: Pitch::Beep(number), length: None, dotted },
        Rule::octave => Step::Octave(number),
        Rule::higher => Step::ShiftOctave(1),
        Rule::lower => Step::ShiftOctave(-1),
        Rule::default_length => Step::DefaultLength(length.unwrap_or(Units(0)).dotted(dotted)),
        Rule::tempo => Step::Tempo(number),
        _ => Step::RepeatFromHere,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn case_spaces_and_what_follows_a_stray_character_change_nothing(
            steps in prop::collection::vec("[A-G][+#-]?[0-9]{0,6}\\.?|[NOLT][0-9]{1,6}|[R<>$]", 0..9),
            rest in prop::collection::vec(any::<u8>(), 0..9),
        ) {
            let tune = steps.concat();
            let spaced = tune.to_lowercase().bytes().flat_map(|byte| [b' ', byte]).collect();
            prop_assert_eq!(parse(tune.as_bytes()).len(), steps.len());
            prop_assert_eq!(parse(&[spaced, vec![b'!'], rest].concat()), parse(tune.as_bytes()));
        }
    }
}
