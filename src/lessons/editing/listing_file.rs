//! Following the program in the machine's memory, and saving each change where it belongs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::edited_file::{EditedFile, SaveReport, SideFile};
use super::rewrite::{combine, program_in, rewrite};
use crate::host::{FileError, Host};
use crate::lessons::Lesson;
use crate::listing;
use crate::machine::Program;

/// Where the program in memory came from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    File,
    /// Typed into an empty machine, so it may yet become a fresh answer to the lesson.
    Scratch,
    Loaded,
}

/// A listing's file while its program is edited on the machine.
pub struct ListingFile {
    file: EditedFile,
    lesson: Option<Lesson>,
    origin: Origin,
    in_memory: Program,
    /// What the file is to hold.
    program: Program,
    /// That program as it was last saved.
    saved: Program,
    /// All that it has been, by which it is known when `LOAD` brings it back.
    versions: HashSet<Vec<u8>>,
    /// The side file of the program in memory, if that is a different one and has been changed.
    unrelated: Option<PathBuf>,
}

impl ListingFile {
    /// `program` is what the machine has just loaded from `path`. What is typed after `NEW` is a
    /// fresh start, but for a `lesson` it goes to a side file until it looks like an answer.
    pub fn open(
        host: Host,
        path: &Path,
        program: &Program,
        lesson: Option<Lesson>,
    ) -> Result<Self, FileError> {
        Ok(Self {
            file: EditedFile::open(host, path)?,
            lesson,
            origin: Origin::File,
            in_memory: program.clone(),
            program: program.clone(),
            saved: program.clone(),
            versions: HashSet::from([program.bytes().to_vec()]),
            unrelated: None,
        })
    }

    /// The program in memory was changed by hand, or by a command such as `RENUM`.
    pub fn edited(&mut self, program: &Program) -> Result<(), FileError> {
        self.follow(program, false)
    }

    /// The program in memory came by `LOAD` or `LRUN`.
    pub fn loaded(&mut self, program: &Program) -> Result<(), FileError> {
        self.follow(program, true)
    }

    /// Tries again if the last save failed.
    pub fn flush(&mut self) -> Result<(), FileError> {
        self.save(&self.program.clone())
    }

    /// What the file is to hold, for showing to its author when it cannot be saved.
    pub fn listing(&self) -> String {
        listing::to_text(self.program.bytes())
    }

    /// Whether `program` is the one that the file is to hold.
    pub fn holds(&self, program: &Program) -> bool {
        self.program.bytes() == program.bytes()
    }

    /// A listing of `program`. If that is the file's own, it has the file's unnumbered lines too.
    pub fn text_of(&self, program: &Program) -> Vec<u8> {
        match self.holds(program) && self.saved.bytes() == program.bytes() {
            true => self.file.text().to_vec(),
            false => listing::to_text(program.bytes()).into_bytes(),
        }
    }

    pub fn report(&self) -> SaveReport {
        self.file.report()
    }

    fn follow(&mut self, program: &Program, is_loaded: bool) -> Result<(), FileError> {
        if std::mem::replace(&mut self.in_memory, program.clone()).bytes() == program.bytes() {
            return Ok(());
        }
        let is_known = self.versions.contains(program.bytes());
        let is_attempt = || self.lesson.is_none_or(|lesson| lesson.is_attempted_by(program));
        if program.used() == 0 {
            (self.origin, self.unrelated) = (Origin::Scratch, None);
        } else if is_loaded && !is_known {
            (self.origin, self.unrelated) = (Origin::Loaded, None);
        } else if !is_loaded && self.origin == Origin::File {
            self.save(program)?;
        } else if is_known || self.origin == Origin::Scratch && is_attempt() {
            self.adopt(program, is_known)?;
        } else {
            let (path, text) = (self.unrelated.clone(), listing::to_text(program.bytes()));
            let path = self.file.save_beside(SideFile::Unrelated, path, text.as_bytes())?;
            self.unrelated = Some(path);
        }
        Ok(())
    }

    /// Makes `program` the file's own, and keeps a copy of the one that it replaces.
    fn adopt(&mut self, program: &Program, is_known: bool) -> Result<(), FileError> {
        let (earlier, mut copy) = (self.file.text().to_vec(), None);
        if self.program.bytes() != program.bytes() && self.program.used() > 0 {
            // Until the copy is made, further edits must not reach the file.
            self.origin = Origin::Scratch;
            copy = Some(self.file.save_beside(SideFile::Earlier, None, &earlier)?);
        }
        self.origin = Origin::File;
        // What seemed to be a different program has turned out to be the beginning of this one.
        let beginning = self.unrelated.take().filter(|_| !is_known);
        self.save(program)?;
        if let Some((beginning, copy)) = beginning.zip(copy) {
            self.file.withdraw(&beginning, &copy, &earlier);
        }
        Ok(())
    }

    fn save(&mut self, program: &Program) -> Result<(), FileError> {
        self.program = program.clone();
        self.versions.insert(program.bytes().to_vec());
        if program.bytes() == self.saved.bytes() {
            return Ok(());
        }
        // The file may hold lines from a text editor that the machine has never seen.
        let merge = |now: &[u8]| {
            let theirs = program_in(now, program.capacity())?;
            Some(rewrite(now, &combine(&self.saved, program, &theirs)?))
        };
        self.file.save(merge, |text| rewrite(text, program))?;
        self.saved = program.clone();
        Ok(())
    }
}
