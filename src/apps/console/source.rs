//! The listing that the computer was started with.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, bail};

use crate::basic::Computer;
use crate::{bundled, listing};

pub struct Source {
    path: PathBuf,
    /// Used when there is no such file.
    bundled: Option<&'static [u8]>,
    /// The file's time and size when it was last read, and when it was last looked at.
    read_as: Option<Stamp>,
    seen_as: Option<Stamp>,
}

type Stamp = (SystemTime, u64);

impl Source {
    /// The file at `path` or, if there is none, the bundled program of that name.
    pub fn find(path: &Path) -> anyhow::Result<Self> {
        let is_file = path.exists() && !path.is_dir();
        let bundled = path.to_str().filter(|_| !is_file).and_then(bundled::program);
        if bundled.is_none() && matches!(path.try_exists(), Ok(false)) {
            bail!(
                "there is no file {}, and no bundled program of that name; `sanmoku programs` lists them",
                path.display()
            );
        }
        Ok(Self { path: path.to_owned(), bundled, read_as: None, seen_as: None })
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_bundled(&self) -> bool {
        self.bundled.is_some()
    }

    fn stamp(&self) -> Option<Stamp> {
        let metadata = self.path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    /// Whether the file has changed since it was read, and then stayed the same since the last
    /// call, so that an editor has finished writing it.
    pub fn has_changed(&mut self) -> bool {
        let stamp = self.stamp();
        let is_settled = std::mem::replace(&mut self.seen_as, stamp) == stamp;
        stamp.is_some() && is_settled && stamp != self.read_as
    }

    /// Gives the warnings.
    pub fn load_into(&mut self, computer: &mut Computer) -> anyhow::Result<Vec<String>> {
        self.read_as = self.stamp();
        let name = self.path.display();
        let listing = match self.bundled {
            Some(text) => listing::parse(text),
            None => listing::read_file(&self.path),
        };
        let listing = listing.with_context(|| name.to_string())?;
        let later = listing.load_into(computer).with_context(|| name.to_string())?;
        let warnings = listing.warnings().iter().chain(&later);
        Ok(warnings.map(|warning| format!("warning: {name}: {warning}")).collect())
    }
}
