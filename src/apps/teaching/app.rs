//! Teaching in the window and the terminal: the table's sheet, with the pupil's mind in place of the moves.

use super::{Teaching, panel};
use crate::apps::table::{Action, Sheet, playing_keys};
use crate::apps::view::{Grid, PANEL_COLUMNS, Style};
use crate::apps::{Activity, App, Event, Frame, KeyHelp, OutputError, Target, View, Viewport};
use crate::i18n::{Language, Message, msg};

/// The rows that are taken from the top of the table's sheet, and from its foot.
const HEAD_ROWS: usize = 5;
const BUTTON_ROWS: usize = 2;
const FIRST_BUTTON_ROW: usize = HEAD_ROWS + panel::ROWS;

impl Teaching {
    fn sheet(&self, language: Language) -> Sheet {
        let mut model = self.model(language);
        model.moves.clear();
        Sheet::beside(&model, language)
    }

    fn action_for(&self, event: Event) -> Option<Action> {
        match event {
            Event::Type(key) => {
                let key = key.to_ascii_uppercase();
                let button = self.buttons().into_iter().find(|it| it.key == key);
                button.map(|it| it.action).or(Action::of_key(key))
            }
            Event::Control(b'Z') => Some(Action::Undo),
            Event::Click(Target::Square(square)) => Some(Action::Square(square)),
            Event::Click(Target::Panel { column, row }) => {
                let sheet = self.sheet(self.language.get());
                let row = row.checked_sub(FIRST_BUTTON_ROW)? + sheet.grid.height() - BUTTON_ROWS;
                sheet.action_at(column, row)
            }
            _ => None,
        }
    }
}

impl App for Teaching {
    fn title(&self) -> Message {
        msg!("teaching", "教える")
    }

    fn handle(&mut self, event: Event) {
        if let Some(action) = self.action_for(event) {
            self.perform(action);
        }
    }

    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        Ok(self.pass_frame(frame))
    }

    fn view(&self, Viewport { language, .. }: Viewport) -> View {
        self.language.set(language);
        let (model, sheet) = (self.model(language), self.sheet(language).grid);
        let mut grid = Grid::new(PANEL_COLUMNS, FIRST_BUTTON_ROW + BUTTON_ROWS, Style::PANEL);
        grid.paste(0, 0, &sheet.excerpt(0, HEAD_ROWS));
        grid.paste(0, HEAD_ROWS, &panel::draw(self.tray(), model.board.position.game(), language));
        grid.paste(0, FIRST_BUTTON_ROW, &sheet.excerpt(sheet.height() - BUTTON_ROWS, BUTTON_ROWS));
        let caption = self.failure().or(self.unsaved.clone()).unwrap_or_default();
        View { panel: Some(grid), status: model.detail, caption, ..View::of_board(model.board) }
    }

    fn keys(&self) -> Vec<KeyHelp> {
        let learnt = msg!("after a game: each of its moves", "試合のあと、学んだことを見る");
        playing_keys(vec![KeyHelp::new("←→", learnt)])
    }

    fn text_to_copy(&self) -> String {
        self.pupil.listing()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notice.take()
    }
}
