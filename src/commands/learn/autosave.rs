//! Saving while an app runs. A display that dies can end the process with no chance to save.

use crate::apps::table::Table;
use crate::apps::{Activity, App, Event, Frame, KeyHelp, OutputError, View, Viewport};
use crate::host::FileError;
use crate::i18n::{Localize, Message};
use crate::lessons::editing::BoardFile;
use crate::machine::Hertz;

/// An app whose changes go to `file` after each frame. A save that fails is shown as a notice.
pub struct Autosave<A, F> {
    pub app: A,
    pub file: F,
    save: fn(&mut A, &mut F) -> Option<FileError>,
    notice: Option<Message>,
}

impl Autosave<Table, BoardFile> {
    /// Opens the board editor of `table`, which shows the board of `file`.
    pub fn board(mut table: Table, file: BoardFile) -> Self {
        table.open_editor();
        let save =
            |table: &mut Table, file: &mut BoardFile| file.edited(table.edited_board()?).err();
        Self { app: table, file, save, notice: None }
    }
}

impl<A: App, F> App for Autosave<A, F> {
    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        let activity = self.app.advance(frame);
        if let Some(error) = (self.save)(&mut self.app, &mut self.file) {
            self.notice = Some(error.localize());
        }
        activity
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notice.take().or_else(|| self.app.take_notice())
    }

    fn title(&self) -> Message {
        self.app.title()
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(event);
    }

    fn view(&self, viewport: Viewport) -> View {
        self.app.view(viewport)
    }

    fn keys(&self) -> Vec<KeyHelp> {
        self.app.keys()
    }

    fn text_to_copy(&self) -> String {
        self.app.text_to_copy()
    }

    fn take_copy_request(&mut self) -> bool {
        self.app.take_copy_request()
    }

    fn tone(&self) -> Option<Hertz> {
        self.app.tone()
    }
}
