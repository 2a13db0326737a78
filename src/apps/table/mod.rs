//! The game table: playing, painting a board and replaying a record.
//!
//! A [`Table`] performs an [`Action`] and describes itself as a [`Model`], which is all that a host
//! needs. For the window and the terminal, `app` turns events into actions and `layout` turns the
//! model into a view. Whatever takes time is a job or, for a listing, is done a little each frame.

mod action;
mod app;
mod editor;
mod graph;
mod layout;
mod model;
mod play;
mod played;
mod replay;
mod scores;
mod seat;
mod stepper;
mod task;
#[cfg(test)]
mod tests;

use std::cell::Cell;

pub use action::{Action, Paint};
use editor::Editor;
pub use model::{Button, Mode, Model, Move, Side, SolveState};
pub use play::{Overlay, Play, Settings};
pub use played::{Aids, Participant, Played};
pub use replay::Replay;
pub use seat::Seat;
pub(super) use {layout::Sheet, model::key_name, play::playing_keys, stepper::Stepper, task::Task};
#[cfg(feature = "internals")]
pub use {scores::ScoresWork, seat::MoveWork};

use super::view::Grid;
use super::{Activity, Event, Frame, KeyHelp, Viewport};
use crate::analysis::review::ReviewJob;
use crate::games::{Color, Position, Record, Scoring};
use crate::i18n::{Language, Message};
use crate::players::Forfeit;

/// A scene's request for another.
enum Transition {
    /// A new game from the end of this record.
    Play(Record),
    /// The same, in which the person has this side.
    Retry(Record, Color),
    Replay(Record),
    Edit,
    Back,
}

/// The table in one of its modes.
trait Scene {
    /// An action that means nothing in this scene is ignored.
    fn perform(&mut self, action: Action) -> Option<Transition>;
    fn advance(&mut self, frame: Frame) -> Activity;
    fn model(&self, language: Language) -> Model;
    fn keys(&self) -> Vec<KeyHelp>;
    fn text_to_copy(&self) -> String;

    fn take_notice(&mut self) -> Option<Message> {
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
    wants_copy: bool,
    has_quit: bool,
    /// That of the last view, which decides where its buttons are.
    language: Cell<Language>,
}

impl Table {
    pub fn new(play: Play) -> Self {
        Self {
            play,
            editor: None,
            is_editing: false,
            replay: None,
            wants_copy: false,
            has_quit: false,
            language: Cell::new(Language::English),
        }
    }

    pub fn open_editor(&mut self) {
        self.editor.get_or_insert_with(|| Editor::new(self.play.record().start()));
        self.is_editing = true;
    }

    /// Gives the computer player that now has `side` the name by which people know it.
    #[cfg(any(test, feature = "internals"))]
    pub fn rename(&mut self, side: Color, name: String) {
        self.play.seats[side as usize].rename(name);
    }

    pub fn open_replay(&mut self, replay: Replay) {
        self.replay = Some(replay);
    }

    /// Every game in which something has happened, the present one last.
    pub fn games(&self) -> Vec<Played> {
        self.play.games()
    }

    /// The board as the editor left it, if that was opened.
    pub fn edited_board(&self) -> Option<Position> {
        self.editor.as_ref().map(Editor::position)
    }

    /// All that there is to show. Only the labels on the squares depend on `language`.
    pub fn model(&self, language: Language) -> Model {
        self.scene().model(language)
    }

    pub fn perform(&mut self, action: Action) {
        match action {
            Action::Quit => self.has_quit = true,
            Action::Copy => self.wants_copy = true,
            _ => {
                if let Some(transition) = self.scene_mut().perform(action) {
                    self.change_scene(transition);
                }
            }
        }
    }

    /// Says whether a listing's inspector took the event.
    pub fn offer_to_inspector(&mut self, event: &Event) -> bool {
        self.is_playing() && self.play.offer_to_inspector(event)
    }

    /// A listing's inspector, if that is open.
    pub fn inspector_panel(&self, viewport: Viewport) -> Option<Grid> {
        self.play.stepper().filter(|_| self.is_playing())?.panel(viewport)
    }

    /// How the present game was forfeited, if it was.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.play.forfeit.as_ref()
    }

    /// The last lines that a listing printed, once each time that its scores have been heard.
    pub fn take_printed(&mut self) -> Option<Vec<String>> {
        self.play.printed.take()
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

    fn change_scene(&mut self, transition: Transition) {
        match transition {
            Transition::Play(start) => {
                self.play.start_from(start);
                self.return_to_play();
            }
            Transition::Retry(start, side) => {
                self.change_scene(Transition::Play(start));
                self.play.give_person(side);
            }
            Transition::Replay(record) => {
                let (scoring, time_limit) = (Scoring::Tournament, ReviewJob::USUAL_TIME_LIMIT);
                let name = |seat: &Seat| (!self.is_editing).then(|| seat.participant().name());
                let names = self.play.seats.each_ref().map(name);
                self.open_replay(
                    Replay::new(record, scoring, time_limit).between(names).with_way_back(),
                );
            }
            Transition::Edit => self.open_editor(),
            Transition::Back if self.replay.is_some() => self.replay = None,
            Transition::Back => self.return_to_play(),
        }
    }

    fn return_to_play(&mut self) {
        self.editor.iter_mut().for_each(Editor::stop_solving);
        (self.replay, self.is_editing) = (None, false);
    }
}
