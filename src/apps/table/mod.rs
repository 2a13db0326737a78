//! The game table: playing, painting a board and replaying a record, on the machine's screen.
//!
//! Each of the three is a [`Scene`], which takes [`Input`] and describes a `Page`. Whatever takes
//! time is a `Job` on another thread or, for a listing, is done a little each frame.

mod board;
mod editor;
mod job;
mod layout;
mod page;
mod play;
mod played;
mod replay;
mod scores;
mod seat;
mod sprites;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Activity, App, Event, KeyHelp, OutputError, Target, View, Viewport};
use crate::games::{Position, Record, Scoring, Square};
use crate::i18n::Message;
use editor::Editor;
use job::Frame;
use page::Page;
pub use play::{Overlay, Play};
pub use played::{Played, result};
pub use replay::Replay;
pub use scores::outcome;
pub use seat::Seat;

enum Input {
    /// A key, or a click on its button. Letters are capitals.
    Key(u8),
    Click(Square),
    Drag(Square),
    /// A click on this entry of the list.
    Entry(usize),
    Paste(String),
}

/// A scene's wish for another.
enum Request {
    /// A new game from the end of this record.
    Play(Record),
    /// The same, with the person to move.
    Retry(Record),
    Replay(Record),
    Edit,
    Back,
}

trait Scene {
    fn input(&mut self, input: Input) -> Option<Request>;
    fn advance(&mut self, frame: Frame) -> Activity;
    fn page(&self) -> Page;
    fn keys(&self) -> &'static [(&'static str, &'static str)];
    fn text_to_copy(&self) -> String;

    fn take_notice(&mut self) -> Option<String> {
        None
    }
}

/// The replay covers the editor, which covers the game.
pub struct Table {
    play: Play,
    /// Kept when it is closed, so that leaving it loses nothing.
    editor: Option<Editor>,
    is_editing: bool,
    replay: Option<Replay>,
    wishes_to_copy: bool,
    has_quit: bool,
}

impl Table {
    // TRANSITIONAL: a frame now brings the request to stop.
    pub fn new(play: Play, _interrupted: Arc<AtomicBool>) -> Self {
        Self {
            play,
            editor: None,
            is_editing: false,
            replay: None,
            wishes_to_copy: false,
            has_quit: false,
        }
    }

    pub fn open_editor(&mut self) {
        self.editor.get_or_insert_with(|| Editor::new(self.play.record().start()));
        self.is_editing = true;
    }

    pub fn open_replay(&mut self, replay: Replay) {
        self.replay = Some(replay);
    }

    pub fn games(&self) -> Vec<Played> {
        self.play.games()
    }

    /// The board as the editor left it, if that was opened.
    pub fn edited_board(&self) -> Option<Position> {
        self.editor.as_ref().map(Editor::position)
    }

    fn is_playing(&self) -> bool {
        self.replay.is_none() && !self.is_editing
    }

    fn scene(&self) -> &dyn Scene {
        match (&self.replay, &self.editor) {
            (Some(replay), _) => replay,
            (_, Some(editor)) if self.is_editing => editor,
            _ => &self.play,
        }
    }

    fn scene_mut(&mut self) -> &mut dyn Scene {
        match (&mut self.replay, &mut self.editor) {
            (Some(replay), _) => replay,
            (_, Some(editor)) if self.is_editing => editor,
            _ => &mut self.play,
        }
    }

    fn input_for(&self, event: Event) -> Option<Input> {
        match event {
            Event::Type(key) => Some(Input::Key(key.to_ascii_uppercase())),
            Event::Control(b'Z') => Some(Input::Key(b'U')),
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Click(Target::Screen { column, row }) => {
                self.scene().page().input_at(column, row)
            }
            Event::Drag(Target::Screen { column, row }) => {
                self.scene().page().layout.square_at(column, row).map(Input::Drag)
            }
            _ => None,
        }
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Play(opening) => {
                self.play.start_from(opening);
                self.return_to_play();
            }
            Request::Retry(opening) => {
                self.grant(Request::Play(opening));
                self.play.give_person_the_move();
            }
            Request::Replay(record) => {
                let time_limit = Duration::from_secs(Replay::USUAL_SECONDS);
                self.open_replay(Replay::new(record, Scoring::Tournament, time_limit, true));
            }
            Request::Edit => self.open_editor(),
            Request::Back if self.replay.is_some() => self.replay = None,
            Request::Back => self.return_to_play(),
        }
    }

    fn return_to_play(&mut self) {
        self.editor.iter_mut().for_each(Editor::stop_solving);
        (self.replay, self.is_editing) = (None, false);
    }
}

impl App for Table {
    fn title(&self) -> Message {
        Message::verbatim(match self.replay {
            Some(_) => "replay".into(),
            None if self.is_editing => "board editor".into(),
            None => self.play.record().start().game().to_string(),
        })
    }

    fn handle(&mut self, event: Event) {
        if self.is_playing() && self.play.offer_to_inspector(&event) {
            return;
        }
        match self.input_for(event) {
            Some(Input::Key(b'Q')) => self.has_quit = true,
            Some(Input::Key(b'C')) => self.wishes_to_copy = true,
            Some(input) => {
                if let Some(request) = self.scene_mut().input(input) {
                    self.grant(request);
                }
            }
            None => {}
        }
    }

    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        if self.has_quit {
            return Ok(Activity::Quit);
        }
        Ok(self.scene_mut().advance(frame))
    }

    fn view(&self, viewport: Viewport) -> View {
        let watch = self.play.watch().filter(|_| self.is_playing());
        View { panel: watch.and_then(|watch| watch.panel(viewport)), ..self.scene().page().view() }
    }

    fn keys(&self) -> Vec<KeyHelp> {
        self.scene()
            .keys()
            .iter()
            .map(|(keys, meaning)| KeyHelp::new(keys, Message::verbatim(meaning)))
            .collect()
    }

    fn text_to_copy(&self) -> String {
        self.scene().text_to_copy()
    }

    fn take_copy_request(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_copy)
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.scene_mut().take_notice().map(Message::verbatim)
    }
}
