//! What the workbench shows.

use super::panel::{Body, Button, Panel};
use super::remark::{Remark, Spot, Tone};
use super::{Command, Judging, TrialModel, Workbench};
use crate::apps::table::{Action, key_name};
use crate::apps::view::{BELOW_COLUMNS, Grid, Main, Style};
use crate::apps::{App, View, Viewport};
use crate::i18n::{Language, Message, msg};

/// Under a board, while the inspector has the panel's place.
const BELOW_ROWS: usize = 6;

impl Workbench {
    pub(super) fn draw(&self, viewport: Viewport) -> View {
        let Some(model) = self.trial.as_ref().map(|trial| trial.model(viewport)) else {
            return self.draw_editor(viewport);
        };
        let (panel, below) = match &model.inspector {
            Some(inspector) => {
                (inspector.clone(), Some(self.below(&model, viewport.language).grid))
            }
            None => (self.panel(viewport).grid, None),
        };
        View { panel: Some(panel), below, ..View::of_board(model.board) }
    }

    fn draw_editor(&self, viewport: Viewport) -> View {
        let mut view = self.editor.console.view(viewport);
        if let Main::Screen(screen) = &mut view.main {
            let remarks = self.editor.remark.iter().chain(&self.results);
            self.editor.mark(&mut screen.grid, remarks.filter_map(|it| it.spot.as_ref()));
        }
        view.panel = view.panel.or_else(|| Some(self.panel(viewport).grid));
        if view.status.is_empty() {
            let bytes = self.editor.program().free();
            view.status = match self.editor.console.computer.is_at_prompt() {
                true => msg!("{bytes} bytes free", "空き {bytes} バイト"),
                false => msg!("Running. Esc stops it.", "実行中です。Esc で止まります。"),
            };
        }
        view
    }

    pub(super) fn below(&self, model: &TrialModel, language: Language) -> Panel {
        let size = (BELOW_COLUMNS, BELOW_ROWS);
        let mut buttons = self.buttons(Some(model));
        buttons.retain(|it| matches!(it.command, Command::Board(Action::Inspect | Action::Back)));
        let mut below = Panel::of_buttons(&buttons, size, language);
        let sentence = model.sentence.get(language);
        let text = Grid::of_text(sentence, size.0, Style::PANEL);
        below.grid.paste(0, 0, &text.excerpt(0, BELOW_ROWS - 2));
        below
    }

    pub(super) fn panel(&self, viewport: Viewport) -> Panel {
        let model = self.trial.as_ref().map(|trial| trial.model(viewport));
        let mut body = Body::new(viewport.language);
        match (&self.lesson, &model) {
            (Some(lesson), _) if self.shows_page => body.page(&lesson.page),
            (_, Some(model)) => self.describe_trial(model, &mut body),
            _ => self.describe_work(&mut body),
        }
        let (title, buttons) = (self.title(), self.buttons(model.as_ref()));
        Panel::new(title.get(viewport.language), &body, self.scroll, &buttons, viewport.panel_rows)
    }

    fn describe_trial(&self, model: &TrialModel, body: &mut Body) {
        if self.shows_failure {
            self.results.iter().for_each(|result| body.remark(result));
            model.comparison.iter().for_each(|comparison| body.comparison(comparison));
            let marks = (!model.board.marks.is_empty()).then(|| {
                msg!(
                    "A green o marks a right square, and a red x your program's.",
                    "緑の○は正しいマス、赤の×はプログラムが打ったマスです。"
                )
            });
            let mut squares = model.comparison.iter().flat_map(|comparison| &comparison.0);
            let arrow = squares.find_map(|square| square.difference()).map(|(own, right)| {
                msg!(
                    "{own}→{right} means that it scored {own} where {right} is right.",
                    "{own}→{right} は、{own} 点をつけたけれど、正しくは {right} 点という意味です。"
                )
            });
            let legend = Message::sentences(marks.into_iter().chain(arrow));
            body.section(&model.heading, &legend);
        } else {
            body.remark(&self.trial_remark(model));
            body.printed(model);
        }
    }

    pub(super) fn trial_remark(&self, model: &TrialModel) -> Remark {
        let spot = model.line.and_then(|line| Spot::of_line(self.editor.program(), line));
        let tone = if spot.is_some() { Tone::Bad } else { Tone::Plain };
        Remark::new(tone, model.heading.clone(), model.sentence.clone()).at(spot)
    }

    fn describe_work(&self, body: &mut Body) {
        self.editor.remark.iter().for_each(|remark| body.remark(remark));
        match self.judging.as_ref().map(Judging::progress) {
            Some(progress) => body.remark(&progress),
            None => self.results.iter().for_each(|result| body.remark(result)),
        }
        let Some(lesson) = &self.lesson else {
            return body.section(&msg!("How it works", "使い方"), &introduction());
        };
        if self.next.is_some() {
            return;
        }
        body.section(&msg!("Your task", "やってみよう"), &lesson.task);
        let total = lesson.hints.len();
        for (number, hint) in (1..=lesson.hints_shown).zip(&lesson.hints) {
            body.heading(&msg!("Hint {number} of {total}", "ヒント {number}/{total}"));
            body.page(hint);
        }
    }

    fn buttons(&self, model: Option<&TrialModel>) -> Vec<Button> {
        let button =
            |key: &str, label, command| Button { key: key.into(), label, command, is_lit: false };
        if self.shows_page {
            return vec![button("Esc", msg!("Close the lesson", "説明を閉じる"), Command::Page)];
        }
        let check = match self.lesson {
            Some(_) => msg!("Check", "答え合わせ"),
            None if self.game.is_some() => msg!("Match", "対戦"),
            None => msg!("Check", "まちがいさがし"),
        };
        let check = button("F6", check, Command::Check);
        if let Some(model) = model {
            let own = model.buttons.iter().map(|it| Button {
                is_lit: it.is_on,
                ..button(&key_name(it.key), it.label.clone(), Command::Board(it.action.clone()))
            });
            return own.chain((!self.shows_failure).then_some(check)).collect();
        }
        let next = self.next.map(|_| Button {
            is_lit: true,
            ..button("Ctrl+N", msg!("Go on to the next", "次へ進む"), Command::Next)
        });
        let mut buttons: Vec<_> = next.into_iter().collect();
        buttons.extend([button("F5", msg!("Try", "ためす"), Command::Try), check]);
        if self.lesson.is_some() {
            buttons.push(button("F7", msg!("Hint", "ヒント"), Command::Hint));
            buttons.push(button("F10", msg!("Lesson", "説明"), Command::Page));
        }
        let list = match self.editor.has_more_to_list() {
            true => msg!("LIST more", "LIST の続き"),
            false => Message::verbatim("LIST"),
        };
        buttons.push(button("F4", list, Command::List));
        if self.editor.can_undo() {
            buttons.push(button("Ctrl+Z", msg!("Undo", "もどす"), Command::Undo));
        }
        buttons.push(button("Ctrl+Q", msg!("Quit", "終わる"), Command::Quit));
        buttons
    }
}

fn introduction() -> Message {
    msg!(
        "Type a line with its number and press Enter. It is saved at once. A number alone deletes that line.\n\n\
         A player names its game, and puts its move in `M`:\n\n    10 'GAME=TICTACTOE\n    20 M=[64+RND(N)]",
        "行番号をつけて 1 行打ち、Enter をおすと、すぐに保存されます。行番号だけを打つと、その行が消えます。\n\n\
         プレイヤーを作るには、ゲームの名前を書いて、打つマスを `M` に入れます。\n\n    10 'GAME=TICTACTOE\n    20 M=[64+RND(N)]"
    )
}
