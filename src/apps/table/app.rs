//! The table in the window and the terminal: events become actions, and the model a view.

use super::layout::Sheet;
use super::{Action, Table};
use crate::apps::{Activity, App, Event, Frame, KeyHelp, OutputError, Target, View, Viewport};
use crate::i18n::{Message, msg};

impl Table {
    fn action_for(&self, event: Event) -> Option<Action> {
        let language = self.language.get();
        match event {
            Event::Type(key) => self.action_for_key(key.to_ascii_uppercase()),
            Event::Control(b'Z') => Some(Action::Undo),
            Event::Paste(text) => Some(Action::Paste(text)),
            Event::Click(Target::Square(square)) => Some(Action::Square(square)),
            Event::Drag(Target::Square(square)) => Some(Action::Drag(square)),
            Event::Click(Target::Panel { column, row }) if !self.is_inspecting() => {
                Sheet::beside(&self.model(language), language).action_at(column, row)
            }
            Event::Click(Target::Below { column, row }) => {
                Sheet::below(&self.model(language), language).action_at(column, row)
            }
            _ => None,
        }
    }

    fn action_for_key(&self, key: u8) -> Option<Action> {
        let model = self.model(self.language.get());
        let button = model.brushes.into_iter().chain(model.buttons).find(|it| it.key == key);
        button.map(|button| button.action).or(Action::of_key(key))
    }

    fn is_inspecting(&self) -> bool {
        self.is_playing() && self.play.stepper().is_some_and(|it| it.inspector.is_open())
    }
}

impl App for Table {
    fn title(&self) -> Message {
        match self.replay {
            Some(_) => msg!("replay", "ふり返り"),
            None if self.is_editing => msg!("board editor", "ボードの編集"),
            None => self.play.record().start().game().name(),
        }
    }

    fn handle(&mut self, event: Event) {
        if !self.offer_to_inspector(&event)
            && let Some(action) = self.action_for(event)
        {
            self.perform(action);
        }
    }

    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        Ok(if self.has_quit { Activity::Quit } else { self.scene_mut().advance(frame) })
    }

    fn view(&self, viewport: Viewport) -> View {
        let language = viewport.language;
        self.language.set(language);
        let model = self.model(language);
        let (panel, below) = match self.inspector_panel(viewport) {
            Some(inspector) => (inspector, Some(Sheet::below(&model, language).grid)),
            None => (Sheet::beside(&model, language).grid, None),
        };
        let estimates = model.review.and_then(|review| review.estimates);
        let status = Message::from_fn(|language| {
            let parts = [&model.detail].into_iter().chain(&estimates).map(|it| it.get(language));
            Vec::from_iter(parts).join("   ")
        });
        View { panel: Some(panel), below, status, ..View::of_board(model.board) }
    }

    fn keys(&self) -> Vec<KeyHelp> {
        self.scene().keys()
    }

    fn text_to_copy(&self) -> String {
        self.scene().text_to_copy()
    }

    fn take_copy_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_copy)
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.scene_mut().take_notice()
    }
}
