//! `sanmoku learn edit`: the machine with a lesson's listing in it, or the editor with its board.

use anyhow::Result;

use super::{Desk, show};
use crate::cli::board_argument::read_board;
use crate::cli::display::DisplayOptions;
use crate::cli::{boards, note};
use crate::front::{Console, Source};
use crate::lessons::{Lesson, board_file, say};
use crate::listing;
use crate::machine::Capacity;
use crate::storage::Disk;

/// What the file should now hold, if anything changed; and how the screen fared, which must not
/// keep that from being saved.
type Edited = (Option<String>, Result<()>);

impl Desk {
    pub(super) fn edit(&self, lesson: Lesson, display: DisplayOptions) -> Result<()> {
        let (language, path, learn) = (self.language, self.path(lesson), self.learn());
        self.folder.add_starter(lesson)?;
        self.folder.update(|it| it.current = Some(lesson))?;
        let (changed, shown) = match lesson.is_listing() {
            true => self.edit_listing(lesson, display)?,
            false => self.edit_board(lesson, display)?,
        };
        let outcome = match changed {
            Some(text) => {
                self.folder.save(lesson, &text).inspect_err(|_| note(&text))?;
                say!(language, "Saved {path}.", "{path} に保存しました。")
            }
            None => say!(language, "{path} is unchanged.", "{path} は変わっていません。"),
        };
        shown?;
        Ok(show(&say!(
            language,
            "{outcome}\nTo test it:  {learn} check",
            "{outcome}\n答え合わせ:  {learn} check",
        ))?)
    }

    fn edit_listing(&self, lesson: Lesson, display: DisplayOptions) -> Result<Edited> {
        // With the usual disk, work outlives a crash too: LOAD "unsaved" finds it.
        let disk = Disk::usual();
        let mut console = Console::new(Capacity::STANDARD, disk);
        console.load(&mut Source::find(&self.folder.file_of(lesson))?)?.into_iter().for_each(note);
        let loaded = console.computer.machine.program.bytes().to_vec();
        console.type_when_wanted(b"LIST\n");
        let shown = display.open()?.run(&mut console, true);

        let program = &console.computer.machine.program;
        let is_changed = program.bytes() != loaded && program.used() > 0;
        Ok((is_changed.then(|| listing::to_text(program.bytes())), shown))
    }

    fn edit_board(&self, lesson: Lesson, display: DisplayOptions) -> Result<Edited> {
        let board = read_board(self.folder.file_of(lesson).as_os_str(), None)?;
        let mut table = boards::usual_table(board)?;
        table.open_editor();
        let shown = display.open()?.run(&mut table, true);
        let reported = boards::report(&table).map(drop);
        let changed = table.edited_board().filter(|&edited| edited != board);
        Ok((changed.as_ref().map(board_file), shown.and(reported)))
    }
}
