//! All that the core asks of the operating system, or of the browser that stands in for one.

mod engine;
mod files;

use std::io;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::jobs::AnyJob;
pub use engine::{Connection, Silence};
pub use files::{FileError, FileKind, Files, LARGEST_FILE, Link, Metadata};

/// What each kind of host implements. The defaults suit one with a single thread.
pub trait Platform: Files + Sync {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// A number that differs from run to run.
    fn entropy(&self) -> u64;

    fn cores(&self) -> usize {
        1
    }

    /// Calls `work` with 0 on this thread and, if more threads can be had, with each number below
    /// `threads` on another. Returns when all have.
    fn in_parallel(&self, _threads: usize, work: &(dyn Fn(usize) + Sync)) {
        work(0);
    }

    /// Starts `job` and, if it can, returns without waiting for it.
    fn spawn(&self, job: Arc<dyn AnyJob>) -> Box<dyn Background> {
        job.run();
        Box::new(Finished)
    }

    /// Starts an outside engine: a program and its arguments.
    fn start_engine(&self, _command: &[String]) -> io::Result<Box<dyn Connection>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The contents of `roms/master.bin`. A browser fetches them when they are first wanted, so only
    /// work that is done in a job's slices may ask, and they may fail to come.
    fn master_weights(&self) -> io::Result<&'static [u8]> {
        Ok(include_bytes!("../../roms/master.bin"))
    }

    /// Offers advice about a large table that is about to be read at random.
    fn expect_random_access(&self, _table: &[std::sync::atomic::AtomicU64]) {}
}

/// A job that [`Platform::spawn`] started.
pub trait Background: Send {
    /// Waits at most `timeout` for it, and says whether it has ended.
    fn wait(&mut self, timeout: Duration) -> bool;
}

struct Finished;

impl Background for Finished {
    fn wait(&mut self, _timeout: Duration) -> bool {
        true
    }
}

/// A handle to the platform.
#[derive(Clone, Copy)]
pub struct Host(pub &'static dyn Platform);

impl Deref for Host {
    type Target = dyn Platform;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl Host {
    /// The operating system, in a build that has one. Only the library's interface, the command
    /// line and tests choose a host; everything else is given one.
    pub fn usual() -> Self {
        #[cfg(feature = "native")]
        return Self(&crate::native::System);
        #[cfg(not(feature = "native"))]
        return Self(&bare::Bare);
    }

    pub fn exists(self, path: &Path) -> bool {
        self.metadata(path).is_some()
    }

    pub fn is_file(self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|it| it.kind == FileKind::File)
    }

    pub fn is_folder(self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|it| it.kind == FileKind::Folder)
    }

    /// The whole of a file of at most [`LARGEST_FILE`] bytes.
    pub fn read_file(self, path: &Path) -> Result<Vec<u8>, FileError> {
        match self.read(path, LARGEST_FILE + 1) {
            Ok(bytes) if bytes.len() > LARGEST_FILE => Err(FileError::TooLarge(path.into())),
            read => read.map_err(|cause| FileError::Read(path.into(), cause)),
        }
    }

    /// [`Files::write`], with the path in its error.
    pub fn write_file(self, path: &Path, contents: &[u8], link: Link) -> Result<(), FileError> {
        self.write(path, contents, link).map_err(|cause| FileError::Write(path.into(), cause))
    }
}

#[cfg(not(feature = "native"))]
mod bare;
