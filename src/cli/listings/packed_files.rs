//! Telling what `pack` wrote from a listing that was typed in just the same form.
//!
//! A packed listing carries no mark, since it goes down a serial line as it is. So the checksums of
//! the latest ones are kept in the data folder.

use std::path::{Path, PathBuf};

use crate::host::{Host, Link};
use crate::standalone::disk::checksum;

const MOST_REMEMBERED: usize = 1000;

fn list(host: Host) -> Option<PathBuf> {
    Some(host.data_folder()?.join("packed.txt"))
}

fn remembered(host: Host) -> Vec<String> {
    let bytes = list(host).and_then(|path| host.read_file(&path).ok()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
}

fn row(packed: &[u8]) -> String {
    format!("{:016x}", checksum(packed))
}

/// Whether writing `packed` at `path` would lose a listing that `pack` did not write.
pub fn would_lose_listing(path: &Path, packed: &[u8], host: Host) -> bool {
    let Some(old) = host.is_file(path).then(|| host.read_file(path).ok()).flatten() else {
        return false;
    };
    let has_lines = crate::listing::parse(&old).is_ok_and(|listing| listing.size() > 0);
    has_lines && old != packed && !remembered(host).contains(&row(&old))
}

/// If this fails, the only harm is that the file is later taken for somebody's own.
pub fn remember(packed: &[u8], host: Host) {
    let (mut rows, new) = (remembered(host), row(packed));
    rows.retain(|row| *row != new);
    rows.truncate(MOST_REMEMBERED - 1);
    rows.insert(0, new);
    if let Some(path) = list(host) {
        _ = host.write_file(&path, (rows.join("\n") + "\n").as_bytes(), Link::Replace);
    }
}
