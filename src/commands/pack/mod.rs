//! `pack`: the numbered listing to send to a real board, and its size.

mod by_play;
#[cfg(feature = "internals")]
mod minify;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Notes;
use super::inputs::{InputError, read_listing};
use crate::games::Game;
use crate::i18n::{Localize, Message, msg, warning};
use crate::jobs::Context;
use crate::listing::{self, Listing, Problem};
use crate::machine::Capacity;
use crate::players::ladder;
use crate::report::{Block, Document, Report};
#[cfg(feature = "internals")]
pub use minify::Minify;

#[derive(Deserialize)]
pub struct Pack {
    /// A file, the name of a bundled program, `basic:NAME`, or `-`.
    pub file: PathBuf,
    #[serde(default)]
    pub minify: bool,
    /// Whether to minify without a proof, if both versions then make the same moves.
    #[serde(default)]
    pub unproved: bool,
    /// The game that a player plays, if its listing does not say.
    pub game: Option<Game>,
    /// Whether to give UTF-8 text, and not the board's own bytes.
    #[serde(default)]
    pub unicode: bool,
    #[serde(default)]
    pub memory: Capacity,
}

impl Pack {
    /// The inner error is why it cannot be minified without a proof.
    pub fn run(
        self,
        context: &Context,
        notes: &mut Notes,
    ) -> Result<Result<PackReport, Message>, InputError> {
        let name = self.file.display().to_string();
        let warn = |problems: &[Problem], notes: &mut Notes| {
            notes.extend(problems.iter().map(|it| warning(it.localize().about(&name))));
        };
        let source = match self.twin().filter(|_| !context.host.is_file(&self.file)) {
            Some(text) => text.into(),
            None => read_listing(&self.file, context.host).map_err(InputError::File)?,
        };
        let mut listing =
            listing::parse(&source).map_err(|problem| InputError::Listing(self.file, problem))?;
        warn(listing.warnings(), notes);
        if let Some((trimmed, warning)) = listing.trimmed_to_fit(self.memory) {
            listing = trimmed;
            warn(&[warning], notes);
        }
        let (size_before, mut can_go_ahead) = (self.minify.then(|| listing.size()), false);
        if self.minify {
            let minified = match Minified::of(&listing, self.unproved, self.game, context) {
                Ok(minified) => minified,
                Err(why) => return Ok(Err(why.about(&name))),
            };
            warn(&minified.reasons, notes);
            notes.extend(minified.evidence);
            (listing, can_go_ahead) = (minified.listing, minified.can_go_ahead);
        }
        let (bytes, warnings) = match self.unicode {
            true => (listing.to_unicode().into_bytes(), Vec::new()),
            false => listing.to_machine_bytes(),
        };
        warn(&warnings, notes);
        let (size, capacity) = (listing.size(), self.memory.bytes());
        Ok(Ok(PackReport { name, bytes, size, size_before, capacity, can_go_ahead }))
    }

    /// The listing of the bundled player that `basic:NAME` means.
    fn twin(&self) -> Option<&'static [u8]> {
        let name = self.file.to_str()?.strip_prefix("basic:")?;
        let mut games = self.game.into_iter().chain([Game::Reversi, Game::TicTacToe]);
        games.find_map(|game| ladder::players(game).find(|it| it.name == name)?.twin(game))
    }
}

struct Minified {
    listing: Listing,
    /// Why any of it was left as it is.
    reasons: Vec<Problem>,
    /// What playing both versions showed, if it came to that.
    evidence: Option<Message>,
    /// Whether it is a player that would get smaller without a proof.
    can_go_ahead: bool,
}

impl Minified {
    fn of(
        original: &Listing,
        unproved: bool,
        game: Option<Game>,
        context: &Context,
    ) -> Result<Self, Message> {
        let (listing, reasons) = original.minified();
        let (smaller, other_reasons) = original.minified_unproved();
        let is_smaller = smaller.size() < listing.size();
        if !(unproved && is_smaller) {
            let can_go_ahead = is_smaller && original.may_be_player();
            return Ok(Self { listing, reasons, evidence: None, can_go_ahead });
        }
        let game = game.or(original.game()).unwrap_or(Game::Reversi);
        let evidence = Some(by_play::compare([&smaller, original], game, context)?);
        Ok(Self { listing: smaller, reasons: other_reasons, evidence, can_go_ahead: false })
    }
}

#[derive(Serialize)]
pub struct PackReport {
    pub name: String,
    /// The packed listing.
    pub bytes: Vec<u8>,
    /// The bytes of program area that it needs.
    pub size: usize,
    /// What it needed before, if it was minified.
    pub size_before: Option<usize>,
    pub capacity: usize,
    /// Whether it is a player that would get smaller without a proof.
    #[serde(skip)]
    pub can_go_ahead: bool,
}

impl PackReport {
    /// The size, and how it compares with the room that there is.
    pub fn summary(&self) -> Message {
        let Self { name, size, capacity, .. } = self;
        let sizes = match self.size_before {
            Some(before) => msg!(
                "{size} bytes, down from {before}",
                "大きさは {size} バイトです (もとは {before} バイト)。"
            ),
            None => msg!("{size} bytes", "大きさは {size} バイトです。"),
        };
        let gap = size.abs_diff(*capacity);
        let margin = match self.passed() {
            true => msg!(
                "{gap} of {capacity} are free",
                "{capacity} バイトのうち、{gap} バイトが空いています。"
            ),
            false => msg!(
                "{gap} more than the {capacity} there are",
                "マシンに入る {capacity} バイトより、{gap} バイト大きいです。"
            ),
        };
        msg!("{name}: {sizes}; {margin}", "{name}: {sizes}{margin}", sizes, margin)
    }
}

impl Report for PackReport {
    fn document(&self) -> Document {
        Document { blocks: vec![Block::Verdict(self.summary())], ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        self
    }

    fn passed(&self) -> bool {
        self.size <= self.capacity
    }
}
