//! The computer's disk: its requests for files, and keeping what was never saved.

use std::path::PathBuf;

use crate::basic::{FileAnswer, FileRequest};
use crate::listing;
use crate::machine::{Capacity, FileId, Program};
use crate::storage::{Disk, DiskError};

pub struct Drive {
    /// `None` where the system has no data folder.
    disk: Option<Disk>,
    /// The slots of a game that is played from memory, with no disk.
    pub game: Vec<Vec<u8>>,
    /// The program as some file holds it.
    saved: Vec<u8>,
    /// The program as it was last kept unsaved, and where. Later edits take its place.
    kept: Option<(Vec<u8>, PathBuf)>,
}

impl Drive {
    pub fn new(disk: Option<Disk>) -> Self {
        Self { disk, game: Vec::new(), saved: Vec::new(), kept: None }
    }

    fn disk(&self) -> Result<&Disk, DiskError> {
        self.disk.as_ref().ok_or(DiskError::NoDisk)
    }

    /// Notes that some file holds `program`, so it need not be kept.
    pub fn mark_saved(&mut self, program: &Program) {
        self.saved = program.bytes().to_vec();
    }

    /// Notes that another program has taken this one's place, and must not take its kept copy's.
    pub fn mark_replaced(&mut self, program: &Program) {
        self.mark_saved(program);
        self.kept = None;
    }

    pub fn serve(
        &mut self,
        request: &FileRequest,
        program: &Program,
    ) -> Result<FileAnswer, DiskError> {
        let file = match request {
            FileRequest::Save(file) => {
                self.disk()?.save(file, program.bytes())?;
                self.mark_saved(program);
                return Ok(FileAnswer::Saved);
            }
            FileRequest::Names => {
                let names = self.disk.iter().flat_map(Disk::names);
                let typed = |name: String| listing::keystrokes(&format!("\"{name}\""));
                return Ok(FileAnswer::Names(names.map(typed).collect()));
            }
            FileRequest::Load(file) | FileRequest::Describe(file) => file,
        };
        let image = match file {
            FileId::Slot(slot) if !self.game.is_empty() => {
                self.game.get(usize::from(*slot)).cloned()
            }
            _ => self.disk()?.load(file)?,
        };
        let Some(image) = image else { return Ok(FileAnswer::Failed) };
        if let FileRequest::Load(_) = request {
            let mut loaded = Program::new(program.capacity());
            let kilobytes = image.len().div_ceil(Capacity::STANDARD.bytes());
            loaded.replace(&image).map_err(|_| DiskError::NeedsMemory { kilobytes })?;
            self.mark_replaced(&loaded);
        }
        Ok(FileAnswer::Found(image))
    }

    /// Keeps `program` where `LOAD "unsaved"` finds it, unless a file holds it already.
    pub fn keep(&mut self, program: &Program) -> Result<(), DiskError> {
        let bytes = program.bytes();
        let earlier = self.kept.as_ref().map(|(earlier, _)| &earlier[..]);
        if bytes == self.saved || Some(bytes) == earlier || !self.game.is_empty() {
            return Ok(());
        }
        if program.used() == 0 {
            self.mark_replaced(program);
            return Ok(());
        }
        let kept = self.disk().and_then(|disk| disk.keep_unsaved(bytes, earlier));
        // A failure is reported once, not again until the program changes.
        self.saved = if kept.is_ok() { Vec::new() } else { bytes.to_vec() };
        self.kept = kept?.map(|path| (bytes.to_vec(), path));
        Ok(())
    }

    /// The file that holds `program`, if it is one that was never saved.
    pub fn kept_file(&self, program: &Program) -> Option<&PathBuf> {
        let (kept, path) = self.kept.as_ref()?;
        (kept == program.bytes() && *kept != self.saved).then_some(path)
    }
}
