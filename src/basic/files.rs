//! `SAVE`, `LOAD`, `LRUN` and `FILES`. The host does the reading and writing.

use super::computer::{Activity, Turn};
use super::{Computer, Error, Stop};
use crate::machine::{Address, Capacity, FileId, LineNumber, Program, code};

/// What the host is asked to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRequest {
    /// Keep the bytes of the program area.
    Save(FileId),
    /// Fetch a program that is about to replace the one in memory.
    Load(FileId),
    /// Fetch a program only for its first line, which `FILES` shows and `RESET` looks at.
    Describe(FileId),
    /// Fetch the names of the named saves, which `FILES` shows after the slots.
    Names,
}

/// How a [`FileRequest`] went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileAnswer {
    Saved,
    Found(Vec<u8>),
    /// Each in its quotes, as it would be typed after `LOAD`.
    Names(Vec<Vec<u8>>),
    Failed,
}

#[derive(Clone)]
pub(super) struct FileWork {
    file: FileId,
    job: Job,
    /// `None` until the host has been asked.
    answer: Option<FileAnswer>,
}

#[derive(Clone, Copy)]
pub(super) enum Job {
    Save,
    Load,
    LoadAndRun {
        from: Option<LineNumber>,
    },
    Catalog {
        last: u8,
        rows_on_page: usize,
        /// Whether the named saves follow, as they do unless some slots were asked for.
        has_names: bool,
    },
    Names {
        rows_on_page: usize,
    },
    /// What `RESET` does last: slot 0 runs if it asks to.
    LookForAutorun,
}

impl FileAnswer {
    /// Whether it holds a program that, from slot 0, runs by itself when the machine starts.
    pub fn is_autorun(&self) -> bool {
        self.first_line().is_some_and(|text| text.starts_with(b"@ARUN"))
    }

    fn first_line(&self) -> Option<Vec<u8>> {
        let Self::Found(image) = self else { return None };
        let mut program = Program::new(Capacity::LARGEST);
        program.replace(image).ok()?;
        program.lines().next().map(|line| line.text.to_vec())
    }
}

impl Computer {
    pub fn answer_file(&mut self, answer: FileAnswer) {
        if let Activity::File(work) = &mut self.activity {
            work.answer = Some(answer);
        }
    }

    /// Starts a job on the slot or the quoted name that `argument` gives, or on the last slot.
    pub(super) fn open_file(&mut self, argument: Option<i16>, job: Job) -> Turn {
        let file = match argument {
            None => FileId::Slot(self.last_slot),
            Some(address) if self.follows_quote(address) => {
                FileId::Named(self.machine.string_at(address.into()))
            }
            Some(number) => FileId::Slot(slot(number)?),
        };
        self.activity = Activity::File(FileWork { file, job, answer: None });
        Ok(None)
    }

    fn follows_quote(&self, address: i16) -> bool {
        address > Address::PATTERNS.value() && self.machine.peek((address - 1).into()) == b'"'
    }

    /// `FILES`.
    pub(super) fn open_catalog(&mut self, arguments: &[i16]) -> Turn {
        let has_names = matches!(arguments, [] | [0]);
        let (first, last) = match *arguments {
            [] => (0, 3),
            [last] => (0, last),
            [first, last, ..] => (first, last),
        };
        let last =
            if last == 0 { FileId::LAST_SLOT } else { slot(last.min(FileId::LAST_SLOT.into()))? };
        if slot(first)? > last {
            return Ok(None);
        }
        self.open_file(Some(first), Job::Catalog { last, rows_on_page: 0, has_names })
    }

    pub(super) fn work_on_file(&mut self) -> Turn {
        let Activity::File(work) = &mut self.activity else { return Ok(None) };
        let (file, job) = (work.file.clone(), work.job);
        let Some(answer) = work.answer.replace(FileAnswer::Failed) else {
            return Ok(Some(Stop::WantsFile(match job {
                Job::Save => FileRequest::Save(file),
                Job::Names { .. } => FileRequest::Names,
                Job::Load | Job::LoadAndRun { .. } => FileRequest::Load(file),
                Job::Catalog { .. } | Job::LookForAutorun => FileRequest::Describe(file),
            })));
        };
        self.activity = Activity::Running;
        match (job, answer, &file) {
            (Job::Catalog { last, mut rows_on_page, has_names }, answer, &FileId::Slot(slot)) => {
                self.describe(slot, &answer);
                if slot < last {
                    self.fits_on_page(&mut rows_on_page, 1);
                    let job = Job::Catalog { last, rows_on_page, has_names };
                    return self.open_file(Some(i16::from(slot) + 1), job);
                }
                return if has_names {
                    self.open_file(None, Job::Names { rows_on_page })
                } else {
                    Ok(None)
                };
            }
            (Job::Names { mut rows_on_page }, FileAnswer::Names(mut names), _)
                if !names.is_empty() =>
            {
                if self.fits_on_page(&mut rows_on_page, 1) {
                    self.machine.print(&[&names.remove(0)[..], &[code::ENTER]].concat());
                }
                let (job, answer) = (Job::Names { rows_on_page }, Some(FileAnswer::Names(names)));
                self.activity = Activity::File(FileWork { file, job, answer });
                return Ok(None);
            }
            (Job::Names { .. }, ..) => return Ok(None),
            (Job::LookForAutorun, answer, _) if answer.is_autorun() => {
                // Starting takes time, or a program that resets at once would never end its frame.
                self.wait(1);
                return self.open_file(Some(0), Job::LoadAndRun { from: None });
            }
            (Job::LookForAutorun, ..) => return self.finish(),
            (Job::Save, FileAnswer::Saved, _) => {}
            (Job::Load | Job::LoadAndRun { .. }, FileAnswer::Found(image), _) => {
                self.machine.program.replace(&image).map_err(|_| Error::OutOfMemory)?;
                self.continue_at = None;
            }
            _ => return Err(Error::File),
        }
        if let FileId::Slot(slot) = file {
            self.last_slot = slot;
        }
        let size = self.machine.program.used();
        match job {
            Job::LoadAndRun { from } => {
                self.start();
                self.site = None;
                from.map_or(Ok(()), |line| self.vm.go_to_line(line, None, &mut self.machine))?;
            }
            Job::Load => {
                self.machine.print(format!("Loaded {size}byte\n").as_bytes());
                return self.finish();
            }
            _ => self.machine.print(format!("Saved {size}byte\n").as_bytes()),
        }
        Ok(None)
    }

    fn describe(&mut self, slot: u8, answer: &FileAnswer) {
        let mut row = slot.to_string().into_bytes();
        if let Some(first) = answer.first_line() {
            let room = self.machine.screen.width().saturating_sub(3 + row.len());
            row.push(code::SPACE);
            row.extend(first.iter().take(room));
        }
        row.push(code::ENTER);
        self.machine.print(&row);
    }
}

fn slot(number: i16) -> Result<u8, Error> {
    u8::try_from(number).ok().filter(|&slot| slot <= FileId::LAST_SLOT).ok_or(Error::File)
}
