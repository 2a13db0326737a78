//! Saving while an app runs. A display that dies can end the process with no chance to save.

use std::time::Instant;

use anyhow::Result;

use crate::apps::{App, Event, Progress, View};
use crate::machine::Hertz;

/// `app`, with `save` called after each frame. What that returns is shown as a notice.
pub struct Autosave<'a, A, F> {
    app: &'a mut A,
    save: F,
    notice: Option<String>,
}

impl<'a, A: App, F: FnMut(&mut A) -> Option<String>> Autosave<'a, A, F> {
    pub fn new(app: &'a mut A, save: F) -> Self {
        Self { app, save, notice: None }
    }
}

impl<A: App, F: FnMut(&mut A) -> Option<String>> App for Autosave<'_, A, F> {
    fn advance(&mut self, deadline: Option<Instant>) -> Result<Progress> {
        let progress = self.app.advance(deadline);
        self.notice = (self.save)(self.app).or(self.notice.take());
        progress
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take().or_else(|| self.app.take_notice())
    }

    fn title(&self) -> String {
        self.app.title()
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(event);
    }

    fn view(&self, panel_rows: usize) -> View {
        self.app.view(panel_rows)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        self.app.keys()
    }

    fn text_to_copy(&self) -> String {
        self.app.text_to_copy()
    }

    fn take_wish_to_copy(&mut self) -> bool {
        self.app.take_wish_to_copy()
    }

    fn tone(&self) -> Option<Hertz> {
        self.app.tone()
    }
}
