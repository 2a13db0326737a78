//! How a parameter reaches a listing: its number is rewritten in the line that sets it.
//!
//! In `40 T=30:'SWITCH when to change`, both `T` and `switch` name the 30. The listing therefore
//! runs as it stands, and `LIST` shows the value in use.

use super::PlayerError;
use super::name::Setting;
use crate::listing::Parameter;
use crate::machine::Program;

pub fn set(program: &mut Program, Setting { name, value }: &Setting) -> Result<(), PlayerError> {
    let all: Vec<_> = Parameter::all_in(program);
    let is_named = |given: &str| given.eq_ignore_ascii_case(name);
    let found = all.iter().find(|one| is_named(&one.letter));
    let Some(found) =
        found.or_else(|| all.iter().find(|one| one.word.as_deref().is_some_and(is_named)))
    else {
        let known = all.iter().map(|one| one.word.as_ref().unwrap_or(&one.letter).clone());
        let known = known.take(8).collect();
        return Err(PlayerError::ParameterNotSet { name: name.clone(), value: *value, known });
    };
    let mut text = program.line(found.line).expect("it was just listed").text.to_vec();
    text.splice(found.number.clone(), value.to_string().bytes());
    let (name, value, line) = (name.clone(), *value, found.line);
    program.store(line, &text).map_err(|_| PlayerError::ParameterDoesNotFit { name, value, line })
}
