//! The computer on which a lesson's program runs if it is no player.

use sanmoku::internals::apps::view::ScreenView;
use sanmoku::internals::apps::{Activity, App, Console, Revision, Source, Viewport};
use sanmoku::internals::commands::learn::Course;
use sanmoku::internals::i18n::Message;
use sanmoku::internals::lessons::editing::ListingFile;
use sanmoku::internals::machine::Capacity;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{course, frame};
use crate::host::{context, host};
use crate::machine::input::Input;
use crate::machine::picture;
use crate::{Result, from_json, language, to_json};

/// Lines that are entered at its prompt go to the lesson's file, and the editor's come from there.
#[wasm_bindgen]
pub struct LessonMachine {
    course: Course,
    console: Console,
    file: ListingFile,
    /// The file as the machine last read it or wrote it.
    known: Vec<u8>,
}

fn load(course: &Course) -> Result<(Console, ListingFile)> {
    let mut console = Console::new(Capacity::STANDARD, None);
    console.load_source(&mut Source::new(&course.path(), host())?)?;
    console.record_revisions();
    let program = &console.computer.machine.program;
    let file = ListingFile::open(host(), &course.path(), program, Some(course.lesson))?;
    Ok((console, file))
}

#[wasm_bindgen]
impl LessonMachine {
    /// Runs the lesson's file.
    #[wasm_bindgen(constructor)]
    pub fn new(number: &str) -> Result<Self> {
        let course = course(number)?;
        let (mut console, file) = load(&course)?;
        console.run_program();
        Ok(Self { known: course.answer()?, course, console, file })
    }

    pub fn input(&mut self, input: &str) -> Result<()> {
        from_json::<Input>(input)?.events().into_iter().for_each(|it| self.console.handle(it));
        Ok(())
    }

    /// Lets a frame pass, and says whether it needs another.
    pub fn advance(&mut self) -> Result<bool> {
        if self.console.computer.is_at_prompt() && self.course.answer()? != self.known {
            self.known = self.course.answer()?;
            // A half-typed line may not load. The editor says why, and the old program stays.
            if let Ok(loaded) = load(&self.course) {
                (self.console, self.file) = loaded;
                self.console.carry_out(b"LIST");
            }
        }
        let activity = self.console.advance(frame(&context()))?;
        for revision in self.console.take_revisions() {
            if let Revision::Edited(program) = revision
                && !self.file.holds(&program)
            {
                self.file.edited(&program)?;
                self.known = self.course.answer()?;
            }
        }
        Ok(activity == Activity::Busy)
    }

    pub fn model(&self, code: &str) -> String {
        #[derive(Serialize)]
        struct Shown {
            is_running: bool,
            caption: Message,
            columns: usize,
            text: String,
            cursor: Option<usize>,
        }
        let screen = self.screen();
        let columns = screen.grid.width();
        to_json(&Shown {
            is_running: !self.console.computer.is_at_prompt(),
            caption: self.console.view(Viewport::plain(language(code))).caption,
            columns,
            text: screen.grid.text(),
            cursor: screen.cursor.map(|it| it.row * columns + it.column),
        })
    }

    /// Eight bytes for each cell of the screen.
    pub fn dots(&self) -> Vec<u8> {
        picture::of(&self.screen()).dots
    }

    fn screen(&self) -> ScreenView {
        ScreenView::of(&self.console.computer.machine, self.console.computer.is_editing())
    }
}
