//! Keeping what was on a board, as the named saves `board-1`, `board-2` and so on.

use serde::Serialize;

use super::{Image, Place, is_blank};
use crate::machine::FileId;
use crate::storage::{Disk, DiskError};

const PREFIX: &str = "board-";

#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Copy {
    #[serde(rename = "slot")]
    pub place: Place,
    /// The named save that holds it.
    pub name: String,
}

/// Saves `image`, unless it is blank or an earlier copy holds it. No copy is ever replaced.
pub fn keep(disk: &Disk, place: Place, image: &Image) -> Result<Option<Copy>, DiskError> {
    if is_blank(image) {
        return Ok(None);
    }
    // Two boards may be served at once.
    let _turn = disk.lock()?;
    let file = |name: &str| FileId::Named(name.into());
    let names: Vec<_> = disk.names().into_iter().filter(|it| it.starts_with(PREFIX)).collect();
    let holds_it =
        |name: &&String| disk.load(&file(name)).is_ok_and(|it| it.as_deref() == Some(&image[..]));
    if let Some(name) = names.iter().find(holds_it) {
        return Ok(Some(Copy { place, name: name.clone() }));
    }
    let last = names.iter().filter_map(|name| name[PREFIX.len()..].parse::<u32>().ok()).max();
    let name = format!("{PREFIX}{}", last.map_or(1, |last| u64::from(last) + 1));
    disk.save(&file(&name), &image[..])?;
    Ok(Some(Copy { place, name }))
}
