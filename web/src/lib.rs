//! Sanmoku's core, bound for the page in `../page`. Data crosses as JSON, and an error is thrown as
//! the JSON of a message.

mod board;
mod class;
mod command;
mod course;
mod editor;
mod grid;
mod headless;
mod host;
mod machine;
mod players;
mod scheduler;
mod sharing;
mod table;
mod transfer;
mod worker;
mod workshop;

use sanmoku::internals::i18n::{Language, Localize, Message};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// What the page catches, and reads with `messageOf`.
pub struct Thrown(Message);

impl<E: Localize> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.localize())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(message): Thrown) -> Self {
        to_json(&message).into()
    }
}

type Result<T> = std::result::Result<T, Thrown>;

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it has only strings for keys")
}

/// The page's forms keep their values in range, so an error here is a fault of the page.
fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Message::verbatim(error).into())
}

fn language(code: &str) -> Language {
    Language::of_locale(code)
}
