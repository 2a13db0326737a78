//! Minifying an editor's text, which may take long enough to need a worker.

use serde::{Deserialize, Serialize};

use super::{Minified, PackReport};
use crate::commands::{Command, Notes};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Post, Run, Single, Work};
use crate::listing;
use crate::machine::Capacity;
use crate::report::{Block, Document, Report};

#[derive(Clone, Serialize, Deserialize)]
pub struct Minify {
    pub name: String,
    pub text: String,
    /// Whether to go ahead without a proof, if both versions then make the same moves.
    #[serde(default)]
    pub unproved: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rewritten {
    text: String,
    notes: Vec<Message>,
    /// Whether it would get smaller without a proof.
    can_go_ahead: bool,
}

impl Minify {
    fn rewrite(&self, context: &Context) -> Result<Rewritten, Message> {
        let listing = listing::parse(self.text.as_bytes()).map_err(|it| it.localize())?;
        let Minified { listing: smaller, reasons, evidence, can_go_ahead } =
            Minified::of(&listing, self.unproved, None, context)?;
        let (size, before) = (smaller.size(), listing.size());
        let report = PackReport {
            name: self.name.clone(),
            bytes: Vec::new(),
            size,
            size_before: (size < before).then_some(before),
            capacity: Capacity::STANDARD.bytes(),
            can_go_ahead,
        };
        let reasons = reasons.iter().map(Localize::localize);
        let notes = [report.summary()].into_iter().chain(reasons).chain(evidence).collect();
        // Packing drops unnumbered comments, which is a pity if nothing is gained.
        let text = if size < before { smaller.to_unicode() } else { self.text.clone() };
        Ok(Rewritten { text, notes, can_go_ahead })
    }
}

impl Work for Minify {
    type Slice = ();
    type Output = Result<Rewritten, Message>;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        post(self.rewrite(context));
    }
}

impl Command for Minify {
    type Job = Single<Self>;
    type Error = Message;

    fn prepare(self, _context: &Context, _notes: &mut Notes) -> Result<Self::Job, Message> {
        Ok(Single::new(self))
    }

    fn report(job: &Self::Job, _run: Run) -> Result<impl Report, Message> {
        let stopped = || {
            Err(msg!(
                "It was stopped, and nothing has changed.",
                "止めました。何も変わっていません。"
            ))
        };
        job.output.clone().unwrap_or_else(stopped)
    }
}

impl Report for Rewritten {
    fn document(&self) -> Document {
        Document { blocks: vec![Block::Notes(self.notes.clone())], ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        self
    }
}
