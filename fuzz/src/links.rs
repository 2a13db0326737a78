//! The page's links. Their reader is in the wasm crate, so it is compiled here a second time, with
//! the little that it needs of that crate.

use sanmoku::fuzzing::assert_harmless;
use sanmoku::internals::i18n::{Localize, Message};
use sanmoku::internals::listing;
use sanmoku::internals::machine::Capacity;
use serde_json::Value;

use crate::sharing::{onefivecrowd_link, read_link, write_link};

pub struct Thrown(Message);
pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Localize> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.localize())
    }
}

impl From<Thrown> for wasm_bindgen::JsValue {
    fn from(_: Thrown) -> Self {
        unreachable!("only a browser calls this")
    }
}

pub fn to_json(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).unwrap()
}

fn contents(link: &str) -> Option<Value> {
    let json = read_link(link).inspect_err(|Thrown(message)| assert_harmless(message)).ok()?;
    Some(serde_json::from_str(&json).unwrap())
}

fn file_in(contents: &Value) -> Option<Vec<u8>> {
    serde_json::from_value(contents.get("file")?.clone()).ok()
}

fn program(file: &[u8]) -> Option<Vec<u8>> {
    listing::parse(file).ok()?.program_bytes(Capacity::STANDARD).ok()
}

/// Any text as a link. A program that comes of it can be passed on to OneFiveCrowd, byte for byte.
pub fn link(text: &[u8]) {
    let Some(file) = contents(&String::from_utf8_lossy(text)).and_then(|it| file_in(&it)) else {
        return;
    };
    if let Ok(link) = onefivecrowd_link(&file) {
        let again = contents(&link).and_then(|it| file_in(&it)).expect("our own link opens");
        assert!(program(&again) == program(&file), "{link}");
    }
}

/// What lies behind the checksum of one of our links, which a fuzzer could not otherwise reach.
pub fn link_contents(input: &[u8]) {
    let end = input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len());
    let (first_line, rest) = (&input[..end], input.get(end + 1..).unwrap_or_default());
    for kind in ["program", "board", "game"] {
        let Ok(link) = write_link(kind, &String::from_utf8_lossy(first_line), rest) else { return };
        let read = contents(&link);
        if kind == "program" {
            let expected = listing::parse(rest).is_ok().then_some(rest);
            assert_eq!(read.and_then(|it| file_in(&it)).as_deref(), expected);
        }
    }
}
