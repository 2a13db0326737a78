//! `edit`: any listing on the workbench.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Notes;
use super::inputs::{bundled_listing, saved_listing};
use crate::apps::workbench::Workbench;
use crate::host::{Host, Link};
use crate::i18n::{Localize, Message, msg, note};
use crate::machine::Capacity;

#[derive(Deserialize)]
pub struct Request {
    /// It need not exist yet, and `.bas` may be left out. It may name a named save, or a bundled
    /// program, which is copied to a file.
    pub file: PathBuf,
    #[serde(default)]
    pub memory: Capacity,
}

impl Request {
    /// The file that the work goes to.
    pub fn path(&self, host: Host) -> PathBuf {
        let here = match host.exists(&self.file) || self.file.extension().is_some() {
            true => self.file.clone(),
            false => self.file.with_extension("bas"),
        };
        saved_listing(&self.file, host).filter(|_| !host.exists(&here)).unwrap_or(here)
    }

    pub fn open(self, host: Host, notes: &mut Notes) -> Result<Workbench, Message> {
        let path = self.path(host);
        let shown = path.display();
        if self.file == Path::new("-") || host.exists(&path) && !host.is_file(&path) {
            return Err(msg!(
                "{file} is not a file that can be edited",
                "{file} は、書きかえられるファイルではありません。",
                file = self.file.display()
            ));
        }
        match bundled_listing(&self.file, host) {
            _ if host.exists(&path) && path.parent() != self.file.parent() => {
                notes.push(note(msg!(
                    "opening the named save {shown}.",
                    "名前をつけて保存した {shown} を開きます。"
                )));
            }
            _ if host.exists(&path) => {}
            Some(text) if path != self.file => {
                host.write_file(&path, text, Link::Follow).map_err(|error| error.localize())?;
                notes.push(note(msg!(
                    "the bundled program is copied to {shown}.",
                    "付属のプログラムを、{shown} にコピーしました。"
                )));
            }
            _ => {
                notes.push(note(msg!("{shown} is a new file.", "{shown} は、新しいファイルです。")))
            }
        }
        Workbench::open(&path, self.memory, host, notes)
    }
}
