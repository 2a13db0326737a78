//! Keeping a file up to date while it is edited on the machine or in the board editor.
//!
//! Each change is saved at once, and nothing is ever lost: what cannot go into the file goes into
//! one beside it. `docs/workbench.md` has the rules. A [`ListingFile`] need not be a lesson's.

mod board_file;
mod edited_file;
mod listing_file;
mod rewrite;

use std::path::{Path, PathBuf};

pub use board_file::BoardFile;
pub use edited_file::SaveReport;
pub use listing_file::ListingFile;
#[cfg(any(test, feature = "internals"))]
pub use rewrite::{program_in, rewrite};

use crate::host::{FileError, Host, Link};

pub(super) fn write(host: Host, path: &Path, contents: &[u8]) -> Result<(), FileError> {
    host.write_file(path, contents, Link::Follow)
}

/// Such as `lesson3.bas.old2`, if `kind` is `old` and `lesson3.bas.old1` is taken.
pub(super) fn unused_name(host: Host, path: &Path, kind: &str) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("{kind}{number}")));
    names.find(|name| !host.exists(name)).expect("the numbers never end")
}
