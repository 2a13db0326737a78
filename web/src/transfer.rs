//! A transfer to or from a real board, for page/serial.

use sanmoku::internals::commands::Notes;
use sanmoku::internals::commands::transfer::{Request, TransferReport, as_listing};
use sanmoku::internals::i18n::{Localize, Message};
use sanmoku::internals::transfer::{self, PortError};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::host::host;
use crate::{Result, from_json, to_json};

#[wasm_bindgen]
pub struct Transfer {
    request: Request,
    inner: transfer::Transfer,
    notes: Notes,
}

#[derive(Serialize)]
struct Ending<'a> {
    notes: &'a Notes,
    error: Option<Message>,
    /// The listing that was received.
    listing: Option<String>,
    verdict: Option<Message>,
    remarks: Vec<Message>,
}

#[wasm_bindgen]
impl Transfer {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Self> {
        let (request, mut notes) = (from_json::<Request>(request)?, Notes::new());
        Ok(Self { inner: request.prepare(host(), &mut notes)?, request, notes })
    }

    pub fn baud() -> u32 {
        transfer::BAUD
    }

    /// Takes what has arrived, and gives what to write.
    pub fn step(&mut self, arrived: &[u8]) -> Vec<u8> {
        self.inner.step(arrived, host().now())
    }

    pub fn stop(&self) {
        self.inner.stop();
    }

    pub fn lose_line(&mut self) {
        self.inner.lose_line();
    }

    pub fn has_ended(&self) -> bool {
        self.inner.ending().is_some()
    }

    pub fn stage(&self) -> String {
        to_json(&self.inner.stage())
    }

    pub fn ending(&self) -> String {
        let report = TransferReport::of(&self.request, &self.inner);
        to_json(&Ending {
            notes: &self.notes,
            error: self.inner.ending().and_then(|it| it.err()).map(Localize::localize),
            listing: self.inner.log().received.first().map(|(_, image)| as_listing(image)),
            verdict: report.verdict(),
            remarks: report.remarks(),
        })
    }
}

/// A browser gives the same error for a port that is busy and for one that is forbidden.
#[wasm_bindgen]
pub fn why_no_port() -> String {
    to_json(&PortError::BusyOrForbidden.localize())
}
