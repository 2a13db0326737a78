//! What the targets in `fuzz/` call. Each function takes any bytes, and panics only on a bug.

mod archives;
mod computer;
mod entries;
mod listings;
mod notation;
#[cfg(test)]
mod tests;

pub use archives::{ggf, quest, sgf, transcript, wthor};
pub use computer::{basic, mml, poked_program, thumb};
pub use entries::class_zip;
pub use listings::{check, listing, minify, slot};
pub use notation::{board, gtp, key_script, player_name, record};
