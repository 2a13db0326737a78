//! The programs that `SAVE` keeps.

mod disk;
mod error;

pub use disk::Disk;
pub use error::DiskError;
