//! The workbench in the window and the terminal: which command each event is.

use super::{Command, Workbench};
use crate::apps::table::Action;
use crate::apps::{Activity, App, Event, Frame, KeyHelp, OutputError, Target, View, Viewport};
use crate::i18n::{Message, msg};
use crate::machine::{Hertz, code};

impl Workbench {
    fn command_for(&self, event: &Event) -> Option<Command> {
        let viewport = self.viewport.get();
        let model = || self.trial.as_ref().map(|trial| trial.model(viewport));
        let has_panel = || match model() {
            Some(model) => model.inspector.is_none(),
            None => !self.editor.console.inspector.is_open(),
        };
        let scrolls = || has_panel() && self.panel(viewport).most_scroll > 0;
        let is_reading = self.shows_page || self.shows_failure;
        Some(match *event {
            Event::Function(4) | Event::Control(b'Y') => Command::List,
            Event::Function(5) | Event::Control(b'R') => Command::Try,
            Event::Function(6) | Event::Control(b'S') => Command::Check,
            Event::Function(7) | Event::Control(b'U') if self.lesson.is_some() => Command::Hint,
            Event::Function(10) | Event::Control(b'F') if self.lesson.is_some() => Command::Page,
            Event::Control(b'N') => Command::Next,
            Event::Control(b'Z') if self.trial.is_none() => Command::Undo,
            Event::Type(code::ESCAPE) if self.shows_page => Command::Page,
            Event::Type(code::ESCAPE) if self.trial.is_some() => Command::Board(Action::Back),
            Event::Type(code::PAGE_UP) if scrolls() => Command::Scroll { pages: -1, rows: 0 },
            Event::Type(code::PAGE_DOWN) if scrolls() => Command::Scroll { pages: 1, rows: 0 },
            Event::Type(code::ENTER) if self.shows_page && scrolls() => {
                Command::Scroll { pages: 1, rows: 0 }
            }
            Event::Type(code::UP) if is_reading && scrolls() => {
                Command::Scroll { pages: 0, rows: -1 }
            }
            Event::Type(code::DOWN) if is_reading && scrolls() => {
                Command::Scroll { pages: 0, rows: 1 }
            }
            Event::Click(Target::Panel { column, row }) if has_panel() => {
                self.panel(viewport).command_at(column, row)?
            }
            Event::Click(Target::Below { column, row }) => {
                self.below(&model()?, viewport.language).command_at(column, row)?
            }
            Event::Click(Target::Screen { column, row }) => Command::Cursor { column, row },
            _ => return None,
        })
    }

    /// Deals with the events in order. A command waits until the machine has taken the keys that
    /// were typed before it.
    fn take_events(&mut self, frame: Frame) {
        while let Some(event) = self.events.front() {
            let command = self.command_for(event);
            if command.is_some() && self.trial.is_none() && self.editor.console.is_typing() {
                return;
            }
            let event = self.events.pop_front().expect("it has been looked at");
            match (command, &mut self.trial) {
                (Some(command), _) => self.perform(command, frame),
                (None, Some(trial)) => {
                    if trial.offer_to_inspector(&event) {
                        continue;
                    }
                    let action = match event {
                        Event::Click(Target::Square(square)) => Some(Action::Square(square)),
                        Event::Type(key) => {
                            let key = key.to_ascii_uppercase();
                            let buttons = trial.model(self.viewport.get()).buttons;
                            let button = buttons.into_iter().find(|button| button.key == key);
                            button.map(|button| button.action).or(Action::of_key(key))
                        }
                        // The machine must not think that a key is still down when it comes back.
                        Event::Hold(_, false) => {
                            self.editor.console.handle(event);
                            None
                        }
                        _ => None,
                    };
                    action.into_iter().for_each(|action| trial.perform(action));
                }
                (None, None) => {
                    if event == Event::Type(code::ESCAPE) {
                        self.judging = None;
                    }
                    self.editor.console.handle(event);
                }
            }
        }
    }
}

impl App for Workbench {
    fn title(&self) -> Message {
        let Some(lesson) = &self.lesson else { return Message::verbatim(&self.name) };
        let (number, title) = (lesson.course.lesson, &lesson.title);
        let number = match number.step() {
            Some(step) => format!("{number} ({step}/{})", number.steps().len()),
            None => number.to_string(),
        };
        msg!("Lesson {number}: {title}", "レッスン {number}: {title}", title = *title)
    }

    fn handle(&mut self, event: Event) {
        self.events.push_back(event);
    }

    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        self.take_events(frame);
        let mut activity = match &mut self.trial {
            Some(trial) => trial.advance(frame),
            None => self.advance_editor(frame)?,
        };
        self.poll_judging(frame);
        if self.judging.is_some() || !self.events.is_empty() {
            activity = Activity::Busy;
        }
        Ok(if self.has_quit { Activity::Quit } else { activity })
    }

    fn view(&self, viewport: Viewport) -> View {
        self.viewport.set(viewport);
        self.draw(viewport)
    }

    fn keys(&self) -> Vec<KeyHelp> {
        let own = [
            ("F5 Ctrl+R", msg!("try the program", "プログラムをためす")),
            ("F6 Ctrl+S", msg!("check it, or play a quick match", "答え合わせ、または対戦")),
            ("F7 Ctrl+U", msg!("one more hint", "ヒントをもう 1 つ見る")),
            ("F10 Ctrl+F", msg!("read the lesson", "レッスンの説明を読む")),
            ("F4 Ctrl+Y", msg!("list the program", "プログラムを表示する")),
            ("Ctrl+Z", msg!("undo a change to the program", "プログラムを元にもどす")),
            ("Esc", msg!("stop, or go back", "止める、もどる")),
        ];
        let machines = self.editor.console.keys().into_iter().filter(|key| {
            ["F1", "Ctrl+Space", "Ctrl+E F12", "Ctrl+W"].contains(&key.keys.english())
        });
        own.into_iter().map(|(keys, meaning)| KeyHelp::new(keys, meaning)).chain(machines).collect()
    }

    fn text_to_copy(&self) -> String {
        self.editor.console.text_to_copy()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notices.pop_front().or_else(|| self.editor.console.take_notice())
    }

    fn tone(&self) -> Option<Hertz> {
        self.editor.console.tone().filter(|_| self.trial.is_none())
    }
}
