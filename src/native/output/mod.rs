//! The one guard on every file that a command line asks for.
//!
//! An output never replaces an input, another output or a listing, by any path or link. It is
//! claimed before the work starts, so that a refusal costs no waiting, and it gathers in a file with
//! no name until it is whole, so that a command that is killed leaves nothing behind.

mod kind;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::draft::Draft;
use super::{Failure, Result};
use crate::host::{FileError, LARGEST_FILE};
use crate::i18n::msg;
pub use kind::Kind;

/// The files that this command reads and writes.
struct Claims {
    inputs: BTreeSet<PathBuf>,
    /// Each with the option that named it.
    outputs: Vec<(&'static str, PathBuf)>,
    /// The option that has standard output.
    stdout: Option<&'static str>,
}

fn claims() -> MutexGuard<'static, Claims> {
    static CLAIMS: Mutex<Claims> =
        Mutex::new(Claims { inputs: BTreeSet::new(), outputs: Vec::new(), stdout: None });
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps every output that is claimed from now on away from `input`. Every file that the host
/// reads is protected.
pub fn protect(input: &Path) {
    claims().inputs.insert(input.into());
}

/// Lets an output replace `input` after all, for a command that carries all of it over.
pub fn unprotect(input: &Path) {
    claims().inputs.retain(|other| !is_same(other, input));
}

/// Whether an output has standard output to itself.
pub fn has_stdout() -> bool {
    claims().stdout.is_some()
}

/// Gives standard output to `option`.
pub fn claim_stdout(option: &'static str) -> Result<()> {
    match claims().stdout.replace(option) {
        Some(other) => Err(msg!(
            "{other} and {option} cannot both write to standard output",
            "{other} と {option} の両方を標準出力 (-) にはできません。"
        )
        .into()),
        None => Ok(()),
    }
}

/// Where a command's usual text goes: standard output, unless an output has that.
pub fn text_stream() -> Box<dyn Write> {
    if has_stdout() { Box::new(io::stderr()) } else { Box::new(io::stdout()) }
}

/// A place that has been found safe to write to.
pub struct Output {
    /// `None` is standard output.
    path: Option<PathBuf>,
}

impl Output {
    /// Claims `path`, which was given to `option`. `-` is standard output.
    pub fn claim(option: &'static str, path: &Path, kind: Kind) -> Result<Self> {
        let name = path.display();
        if path == "-" || is_open_as(path, Handle::stdout()) {
            if kind.is_binary() && io::stdout().is_terminal() {
                Err(msg!(
                    "{option} {name} would fill the terminal with noise; name a file, or use a pipe",
                    "{option} {name} では、画面が読めない文字でいっぱいになります。ファイルの名前を指定してください。"
                ))?;
            }
            return claim_stdout(option).map(|()| Self { path: None });
        }
        let output = Self { path: Some(path.into()) };
        // A device or a pipe holds nothing that could be lost.
        if path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            return Ok(output);
        }
        let is_input = |input: &PathBuf| match input == "-" {
            true => is_open_as(path, Handle::stdin()),
            false => is_same(input, path),
        };
        if claims().inputs.iter().any(is_input) {
            Err(msg!(
                "{option} would replace {name}, which this command reads; give {option} another name",
                "{name} はこのコマンドが読むファイルなので、上書きできません。{option} には別の名前を指定してください。"
            ))?;
        }
        if let Some((other, _)) = claims().outputs.iter().find(|(_, other)| is_same(other, path)) {
            Err(msg!(
                "{other} and {option} name the same file, {name}",
                "{other} と {option} に、同じファイル {name} が指定されています。"
            ))?;
        }
        let mut old = Vec::new();
        _ = File::open(path).and_then(|file| file.take(LARGEST_FILE as u64).read_to_end(&mut old));
        if kind.would_lose_listing(path, &old) {
            Err(msg!(
                "{option} would replace {name}, which holds a listing; give {option} another name",
                "{name} にはプログラムが入っているので、上書きできません。{option} には別の名前を指定してください。"
            ))?;
        }
        if matches!(kind, Kind::Html | Kind::Csv) && kind::is_named_as_listing(path) {
            Err(msg!(
                "{name} looks like a listing, not a name for a report",
                "{name} はプログラムに付ける名前です。レポートには別の名前を付けてください。"
            ))?;
        }
        // This finds a missing folder or a read-only file now, and not after the work.
        Draft::begin(path).map_err(|it| output.failure(it))?;
        claims().outputs.push((option, path.into()));
        Ok(output)
    }

    /// The same for an option that may not have been given.
    pub fn claim_if(option: &'static str, path: Option<&Path>, kind: Kind) -> Result<Option<Self>> {
        path.map(|path| Self::claim(option, path, kind)).transpose()
    }

    /// `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What to say when writing it has failed.
    pub fn failure(&self, cause: io::Error) -> Failure {
        FileError::Write(self.path.clone().unwrap_or_else(|| "-".into()), cause).into()
    }

    /// Whether a reader takes it as it comes: it is standard output, a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.path.as_ref().is_none_or(|path| path.exists() && !path.is_file())
    }

    pub fn write(&self, contents: &[u8]) -> Result<()> {
        self.copy_from(contents).map_err(|it| self.failure(it))
    }

    /// A file with no name in which a long output can gather, for [`Self::write_spooled`].
    pub fn spool(&self) -> Result<File> {
        // Beside the output if possible, since the folder for temporary files may be small.
        let folder = self.path.as_deref().and_then(|path| Some(resolved(path).parent()?.into()));
        let beside = folder.and_then(|folder: PathBuf| tempfile::tempfile_in(folder).ok());
        beside.map_or_else(tempfile::tempfile, Ok).map_err(|it| self.failure(it))
    }

    pub fn write_spooled(&self, mut spool: &File) -> Result<()> {
        spool.rewind().and_then(|()| self.copy_from(spool)).map_err(|it| self.failure(it))
    }

    /// Empties the file and opens it, for an output that people follow as it grows.
    pub fn stream(&self) -> Result<Box<dyn Write + Send>> {
        Ok(match &self.path {
            Some(path) => Box::new(File::create(path).map_err(|it| self.failure(it))?),
            None => Box::new(io::stdout()),
        })
    }

    fn copy_from(&self, mut contents: impl Read) -> io::Result<()> {
        let Some(path) = &self.path else {
            return io::copy(&mut contents, &mut io::stdout()).and_then(|_| io::stdout().flush());
        };
        let mut draft = Draft::begin(path)?;
        io::copy(&mut contents, &mut draft.file)?;
        draft.finish(&[])
    }
}

/// Whether `path` is the regular file behind a standard stream, as after `> path`.
fn is_open_as(path: &Path, stream: io::Result<Handle>) -> bool {
    // Opening a pipe to compare it could wait for ever.
    path.is_file()
        && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|it| it == stream))
}

/// Whether two paths lead to one file, or would once it was made.
fn is_same(one: &Path, other: &Path) -> bool {
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    let (one, other) = (resolved(one), resolved(other));
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    one == other || ignores_case && one.as_os_str().eq_ignore_ascii_case(&other)
}

/// The full path that `path` leads to, even if there is no file there yet.
fn resolved(path: &Path) -> PathBuf {
    /// Links may form a ring.
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name(target);
    }
    match (path.parent().map(fs::canonicalize), path.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => path,
    }
}
