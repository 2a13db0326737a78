//! `sanmoku learn edit`: the machine with a lesson's listing in it, or the editor with its board.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::autosave::Autosave;
use super::lesson_file::LessonFile;
use super::{Desk, show};
use crate::apps::table::Table;
use crate::apps::{Console, Revision, Source};
use crate::cli::board_argument::read_board;
use crate::cli::display::DisplayOptions;
use crate::cli::{boards, note_english as note};
use crate::lessons::rewrite::{combine, program_in, rewrite};
use crate::lessons::{Lesson, board_file, say};
use crate::listing;
use crate::machine::{Capacity, Program};
use crate::storage::Disk;

impl Desk {
    pub(super) fn edit(&self, lesson: Lesson, display: DisplayOptions) -> Result<()> {
        self.folder.add_starter(lesson)?;
        self.folder.update(|it| it.current = Some(lesson))?;
        let mut file = LessonFile::open(self, lesson)?;
        let display = display.protecting(&self.folder.file_of(lesson));
        match lesson.is_listing() {
            true => self.edit_listing(lesson, &mut file, display)?,
            false => self.edit_board(lesson, &mut file, display)?,
        }
        let (outcome, learn) = (file.outcome(), self.learn());
        Ok(show(&say!(
            self.language,
            "{outcome}\nTo test it:  {learn} check",
            "{outcome}\n答え合わせ:  {learn} check",
        ))?)
    }

    fn edit_listing(
        &self,
        lesson: Lesson,
        file: &mut LessonFile,
        display: DisplayOptions,
    ) -> Result<()> {
        let mut console = Console::new(Capacity::STANDARD, Disk::usual());
        console.load(&mut Source::find(&self.folder.file_of(lesson))?)?.into_iter().for_each(note);
        console.type_when_wanted(b"LIST\n");
        console.record_revisions();
        let mut work = Work::new(lesson, file, &console.computer.machine.program);
        let save = |console: &mut Console| work.follow(console.take_revisions());
        let shown = display.open()?.run(&mut Autosave::new(&mut console, save), true);
        work.finish().and(shown)
    }

    fn edit_board(
        &self,
        lesson: Lesson,
        file: &mut LessonFile,
        display: DisplayOptions,
    ) -> Result<()> {
        let first = read_board(self.folder.file_of(lesson).as_os_str(), None)?;
        let original = file.text().to_vec();
        let mut table = boards::usual_table(first)?;
        table.open_editor();
        let mut save = |board| {
            // Undoing all the painting brings the value and the game back too.
            let painted = (board != first).then(|| board_file(&board, &original).into_bytes());
            let (text, known) = (painted.unwrap_or(original.clone()), file.text().to_vec());
            file.save(|now| (now == known).then(|| text.clone()), |_| text.clone())
        };
        let (mut last, mut saved) = (first, Ok(()));
        let save_changes = |table: &mut Table| {
            last = table.edited_board().filter(|&board| board != last)?;
            saved = save(last);
            saved.as_ref().err().map(|error| format!("{error:#}"))
        };
        let shown = display.open()?.run(&mut Autosave::new(&mut table, save_changes), true);
        let reported = boards::report(&table).map(drop);
        saved.or_else(|_| save(last)).and(shown).and(reported)
    }
}

/// Where the program in memory came from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Lesson,
    /// Typed into an empty machine, so it may yet become a fresh answer.
    Scratch,
    Loaded,
}

/// Follows the program in memory, and saves each change where it belongs.
struct Work<'a, 'desk> {
    lesson: Lesson,
    file: &'a mut LessonFile<'desk>,
    origin: Origin,
    in_memory: Program,
    answer: Program,
    /// The answer as it was last saved.
    saved: Program,
    /// All that the answer has been, by which it is known when `LOAD` brings it back.
    versions: HashSet<Vec<u8>>,
    /// The file of the program in memory, if that is not the answer and has been changed.
    other: Option<PathBuf>,
}

impl<'a, 'desk> Work<'a, 'desk> {
    fn new(lesson: Lesson, file: &'a mut LessonFile<'desk>, program: &Program) -> Self {
        Self {
            lesson,
            file,
            origin: Origin::Lesson,
            in_memory: program.clone(),
            answer: program.clone(),
            saved: program.clone(),
            versions: HashSet::from([program.bytes().to_vec()]),
            other: None,
        }
    }

    /// Gives the reason if something could not be saved.
    fn follow(&mut self, revisions: Vec<Revision>) -> Option<String> {
        let errors = revisions.into_iter().filter_map(|revision| self.take(revision).err());
        errors.last().map(|error| format!("{error:#}"))
    }

    fn take(&mut self, revision: Revision) -> Result<()> {
        let (Revision::Edited(program) | Revision::Loaded(program)) = &revision;
        if std::mem::replace(&mut self.in_memory, program.clone()).bytes() == program.bytes() {
            return Ok(());
        }
        let is_known = self.versions.contains(program.bytes());
        let replacement = match revision {
            _ if program.used() == 0 => Some(Origin::Scratch),
            Revision::Loaded(_) if !is_known => Some(Origin::Loaded),
            Revision::Loaded(_) => None,
            Revision::Edited(_) if self.origin == Origin::Lesson => return self.save(program),
            Revision::Edited(_) => None,
        };
        if let Some(origin) = replacement {
            (self.origin, self.other) = (origin, None);
            return Ok(());
        }
        if !(is_known || self.origin == Origin::Scratch && self.lesson.is_attempted_by(program)) {
            return self.file.save_other(&mut self.other, &listing::to_text(program.bytes()));
        }
        if self.answer.bytes() != program.bytes() && self.answer.used() > 0 {
            // Until the copy is made, further edits must not reach the lesson's file.
            self.origin = Origin::Scratch;
            self.file.keep_old()?;
        }
        self.origin = Origin::Lesson;
        let beginning = self.other.take().filter(|_| !is_known);
        self.save(program)?;
        beginning.iter().for_each(|path| self.file.withdraw_other(path));
        Ok(())
    }

    fn save(&mut self, answer: &Program) -> Result<()> {
        self.answer = answer.clone();
        self.versions.insert(answer.bytes().to_vec());
        if answer.bytes() == self.saved.bytes() {
            return Ok(());
        }
        // The file may hold lines from a text editor that the machine has never seen.
        let merge = |now: &[u8]| {
            let theirs = program_in(now, answer.capacity())?;
            Some(rewrite(now, &combine(&self.saved, answer, &theirs)?))
        };
        self.file.save(merge, |text| rewrite(text, answer))?;
        self.saved = answer.clone();
        Ok(())
    }

    /// Tries a failed save again, and prints the answer if it fails once more.
    fn finish(mut self) -> Result<()> {
        let answer = self.answer.clone();
        self.save(&answer).inspect_err(|_| note(listing::to_text(answer.bytes())))
    }
}
