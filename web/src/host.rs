//! The browser as the core's host.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sanmoku::internals::host::{Background, FileKind, Files, Host, Link, Metadata, Platform};
use sanmoku::internals::jobs::{AnyJob, Context};
use wasm_bindgen::prelude::*;

use crate::scheduler;

#[wasm_bindgen]
extern "C" {
    /// `files` in page/core/files.ts.
    pub type PageFiles;
    #[wasm_bindgen(method)]
    fn read(this: &PageFiles, path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn write(this: &PageFiles, path: &str, contents: &[u8]);
    #[wasm_bindgen(method)]
    fn remove(this: &PageFiles, path: &str);
    #[wasm_bindgen(method)]
    fn paths(this: &PageFiles, start: &str) -> Vec<String>;

    /// `Workers` in page/core/workers.ts.
    pub type PageWorkers;
    #[wasm_bindgen(method)]
    fn wake(this: &PageWorkers);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

struct Page {
    files: PageFiles,
    workers: PageWorkers,
    cores: usize,
}

thread_local! {
    /// Empty in a worker, which has no files and starts no workers of its own.
    static PAGE: OnceCell<Page> = const { OnceCell::new() };
}

static MASTER_WEIGHTS: OnceLock<Vec<u8>> = OnceLock::new();

#[wasm_bindgen]
pub fn keep_master_weights(bytes: Vec<u8>) {
    _ = MASTER_WEIGHTS.set(bytes);
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

#[wasm_bindgen]
pub fn connect(files: PageFiles, workers: PageWorkers, cores: usize) {
    PAGE.with(|page| _ = page.set(Page { files, workers, cores }));
}

pub fn host() -> Host {
    Host(&Browser)
}

/// One that may use every core.
pub fn context() -> Context {
    Context::new(host())
}

pub fn wake_workers() {
    with_page(|page| page.workers.wake());
}

fn with_page<R>(use_it: impl FnOnce(&Page) -> R) -> Option<R> {
    PAGE.with(|page| page.get().map(use_it))
}

struct Browser;

impl Platform for Browser {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn entropy(&self) -> u64 {
        (random() * 2f64.powi(53)) as u64
    }

    fn cores(&self) -> usize {
        with_page(|page| page.cores).unwrap_or(1)
    }

    fn spawn(&self, job: Arc<dyn AnyJob>) -> Box<dyn Background> {
        Box::new(scheduler::add(job))
    }

    fn master_weights(&self) -> io::Result<&'static [u8]> {
        Ok(MASTER_WEIGHTS.get().ok_or(ErrorKind::NotConnected)?)
    }
}

/// `path` as the page spells it, with no `./` and no slash at the end.
fn key(path: &Path) -> String {
    let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    path.to_string_lossy().into_owned()
}

/// The paths of all the files in `folder` and below it. A folder exists only while it has some.
fn files_below(folder: &Path) -> Vec<String> {
    let start = key(folder);
    let start = if start.is_empty() || start == "/" { start } else { start + "/" };
    with_page(|page| page.files.paths(&start)).unwrap_or_default()
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    with_page(|page| page.files.read(&key(path)))?
}

impl Files for Browser {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = contents(path).ok_or(ErrorKind::NotFound)?;
        bytes.truncate(most);
        Ok(bytes)
    }

    fn write(&self, path: &Path, contents: &[u8], _link: Link) -> io::Result<()> {
        with_page(|page| page.files.write(&key(path), contents))
            .ok_or(ErrorKind::Unsupported.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, usize::MAX)?, Link::Replace)?;
        with_page(|page| page.files.remove(&key(from)));
        Ok(())
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let Some(bytes) = contents(path) else {
            let folder = Metadata { kind: FileKind::Folder, size: 0, version: 0 };
            return (!key(path).is_empty() && !files_below(path).is_empty()).then_some(folder);
        };
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let (size, version) = (bytes.len() as u64, hasher.finish().into());
        Some(Metadata { kind: FileKind::File, size, version })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let child = |path: &String| {
            Some(folder.join(Path::new(path).strip_prefix(key(folder)).ok()?.iter().next()?))
        };
        Ok(BTreeSet::from_iter(files_below(folder).iter().filter_map(child)).into_iter().collect())
    }

    /// The slots are in the learner's own folder, so that one export holds everything.
    fn data_folder(&self) -> Option<PathBuf> {
        Some(PathBuf::new())
    }
}
