//! The operating system as the core's host.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::draft::Draft;
use super::engine::Process;
use super::folder_error::name_folder;
use super::output;
use crate::host::{Background, Connection, FileKind, Files, Link, Metadata, Platform};
use crate::jobs::AnyJob;

pub struct System;

impl Platform for System {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn entropy(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn cores(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        *CORES
    }

    fn in_parallel(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        thread::scope(|scope| {
            for number in 1..threads {
                // If the system has no more threads to give, the rest do the work.
                _ = thread::Builder::new().spawn_scoped(scope, move || work(number));
            }
            work(0);
        });
    }

    fn spawn(&self, job: Arc<dyn AnyJob>) -> Box<dyn Background> {
        /// As much as a main thread has, since searches recurse.
        const STACK_BYTES: usize = 8 << 20;
        let (sender, receiver) = mpsc::channel();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            job.run();
            // What the job holds, such as an outside engine, is released before anyone is told.
            drop(job);
            _ = sender.send(());
        });
        thread.expect("the system gives no thread");
        Box::new(Thread(Some(receiver)))
    }

    fn start_engine(&self, command: &[String]) -> io::Result<Box<dyn Connection>> {
        command.iter().map(Path::new).for_each(output::protect);
        Ok(Box::new(Process::start(command)?))
    }

    /// With small pages, finding where an entry is takes longer than reading it.
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "the standard library cannot ask for huge pages")]
    fn expect_random_access(&self, table: &[std::sync::atomic::AtomicU64]) {
        const HUGE_PAGE: usize = 2 << 20;
        let before = table.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        if let Some(pages) = table.get(before / 8..) {
            let length = size_of_val(pages) / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range lies within `table`, and this advice leaves its contents alone.
            unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
}

/// Holds the channel on which a thread says that it has ended, until it has.
struct Thread(Option<Receiver<()>>);

impl Background for Thread {
    fn wait(&mut self, timeout: Duration) -> bool {
        let Some(receiver) = self.0.take() else { return true };
        match receiver.recv_timeout(timeout) {
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => self.0 = Some(receiver),
            Err(RecvTimeoutError::Disconnected) => panic!("a worker thread panicked"),
        }
        self.0.is_none()
    }
}

impl Files for System {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        output::protect(path);
        let mut bytes = Vec::new();
        match path == "-" {
            true => io::stdin().take(most as u64).read_to_end(&mut bytes)?,
            false => {
                let file = File::open(path).map_err(|it| name_folder(it, path))?;
                file.take(most as u64).read_to_end(&mut bytes)?
            }
        };
        Ok(bytes)
    }

    fn write(&self, path: &Path, contents: &[u8], link: Link) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match link {
            Link::Follow => Draft::begin(path)?.finish(contents),
            Link::Replace => Draft::in_place_of(path)?.finish(contents),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let Ok(found) = path.metadata() else {
            let is_there = path.is_symlink()
                || path.try_exists().is_err_and(|it| it.kind() == io::ErrorKind::PermissionDenied);
            return is_there.then_some(Metadata { kind: FileKind::Other, size: 0, version: 0 });
        };
        let kind = match (found.is_file(), found.is_dir()) {
            (true, _) => FileKind::File,
            (_, true) => FileKind::Folder,
            _ => FileKind::Other,
        };
        let age =
            found.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(Metadata { kind, size: found.len(), version: age.unwrap_or_default().as_nanos() })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(if folder == "" { Path::new(".") } else { folder })?;
        let paths = entries.map(|entry| Ok(folder.join(entry?.file_name())));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Send>> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(".lock"))?;
        // A file system without locks just goes ahead.
        _ = file.lock();
        Ok(Box::new(file))
    }

    /// `SANMOKU_HOME`, else the platform's usual place.
    fn data_folder(&self) -> Option<PathBuf> {
        match std::env::var_os("SANMOKU_HOME") {
            Some(home) if !home.is_empty() => Some(home.into()),
            _ => directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("sanmoku")),
        }
    }
}
