//! `sanmoku learn edit`: the machine, with a lesson's listing in it.

use anyhow::{Result, ensure};

use super::{Desk, show};
use crate::cli::display::DisplayOptions;
use crate::cli::note;
use crate::front::{Console, Source};
use crate::lessons::{Lesson, say};
use crate::listing;
use crate::machine::Capacity;
use crate::storage::{self, Disk};

impl Desk {
    pub(super) fn edit(&self, lesson: Lesson, display: DisplayOptions) -> Result<()> {
        let (language, path, learn) = (self.language, self.path(lesson), self.learn());
        self.folder.add_starter(lesson)?;
        self.folder.update(|it| it.current = Some(lesson))?;
        ensure!(
            lesson.is_listing(),
            say!(
                language,
                "{path} is a board and not a program; open it in a text editor",
                "{path} はプログラムではなく盤です。テキストエディターで開きましょう",
            )
        );
        // With the usual disk, work outlives a crash too: LOAD "unsaved" finds it.
        let disk = storage::data_folder().map(|folder| Disk::new(folder.join("disk")));
        let mut console = Console::new(Capacity::STANDARD, disk);
        console.load(&mut Source::find(&self.folder.file_of(lesson))?)?.into_iter().for_each(note);
        let loaded = console.computer.machine.program.bytes().to_vec();
        console.type_when_wanted(b"LIST\n");
        let ran = display.open()?.run(&mut console, true);

        let program = &console.computer.machine.program;
        let outcome = if program.bytes() == loaded || program.used() == 0 {
            say!(language, "{path} is unchanged.", "{path} は変わっていません。")
        } else {
            let text = listing::to_text(program.bytes());
            self.folder.save(lesson, &text).inspect_err(|_| note(&text))?;
            say!(language, "Saved {path}.", "{path} に保存しました。")
        };
        ran?;
        Ok(show(&say!(
            language,
            "{outcome}\nTo test it:  {learn} check",
            "{outcome}\n答え合わせ:  {learn} check",
        ))?)
    }
}
