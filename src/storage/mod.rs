//! The programs that `SAVE` keeps.

mod disk;
mod error;

pub use disk::Disk;
pub use error::DiskError;

// TRANSITIONAL: use `Host::write_file`.
pub fn write_atomically(path: &std::path::Path, contents: &[u8]) -> std::io::Result<()> {
    crate::native::draft::Draft::begin(path)?.finish(contents)
}
