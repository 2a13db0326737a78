//! A game's slots on a disk, which may hold somebody's programs.

use std::path::Path;

use super::template;
use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, msg};
use crate::machine::{Capacity, FileId, LineNumber, Program};
use crate::storage::{Disk, DiskError};

/// The last line of slot 0 is a comment with a checksum of all else. A game that still matches it
/// holds nobody's own work.
const SEAL_LINE: LineNumber = LineNumber(999);
pub(super) const SEAL_SIZE: usize = 10;
const BOARD_SLOTS: u8 = 4;

fn program_of(slot: &[u8]) -> Program {
    let mut program = Program::new(Capacity::LARGEST);
    program.replace(slot).expect("no slot is larger");
    program
}

pub(super) fn seal(slots: &mut [Vec<u8>]) {
    let mut menu = program_of(&slots[0]);
    _ = menu.store(SEAL_LINE, b"");
    slots[0] = template::trimmed(&menu);
    _ = menu.store(SEAL_LINE, format!("'{:05X}", checksum(&slots.concat()) >> 44).as_bytes());
    slots[0] = template::trimmed(&menu);
}

/// A real board's slots, as far as they are in use from 0.
pub fn read(disk: &Disk) -> Result<Vec<Vec<u8>>, DiskError> {
    (0..BOARD_SLOTS).map_while(|slot| read_slot(disk, slot).transpose()).collect()
}

fn read_slot(disk: &Disk, slot: u8) -> Result<Option<Vec<u8>>, DiskError> {
    Ok(disk.load(&FileId::Slot(slot))?.map(|bytes| template::trimmed(&program_of(&bytes))))
}

/// How many slots from 0 are an earlier game that nobody has changed.
fn sealed_slots(disk: &Disk) -> usize {
    let slots: Vec<_> = (0..BOARD_SLOTS).map_while(|it| read_slot(disk, it).ok()?).collect();
    let is_sealed = |&count: &usize| {
        let mut again = slots[..count].to_vec();
        seal(&mut again);
        again[0] == slots[0]
    };
    (1..=slots.len()).find(is_sealed).unwrap_or(0)
}

#[derive(Debug)]
pub enum WriteError {
    /// These slots hold programs.
    InUse(Vec<u8>),
    Disk(DiskError),
}

impl Localize for WriteError {
    fn localize(&self) -> Message {
        match self {
            Self::InUse(slots) => msg!(
                "the game would replace the programs in these slots: {slots}",
                "次のスロットにはプログラムが入っていて、ゲームで上書きされてしまいます: {slots}",
                slots = Vec::from_iter(slots.iter().map(u8::to_string)).join(", ")
            ),
            Self::Disk(error) => error.localize(),
        }
    }
}

/// Writes `slots`, and says what became of what was there. Other programs than an earlier game are
/// an error unless `may_move`, and then each is first saved under a name.
pub fn write(
    slots: &[Vec<u8>],
    folder: &Path,
    may_move: bool,
    host: Host,
) -> Result<Vec<Message>, WriteError> {
    let disk = &Disk::new(folder, host);
    let (sealed, mut notes, mut in_use) = (sealed_slots(disk), Vec::new(), Vec::new());
    for (slot, new) in (0..).zip(slots) {
        let old = read_slot(disk, slot).map_err(WriteError::Disk)?;
        match old.filter(|old| !old.is_empty() && old != new) {
            Some(_) if usize::from(slot) < sealed => {
                notes = vec![msg!(
                    "It replaces an earlier game.",
                    "前に作ったゲームを上書きしました。"
                )];
            }
            old => in_use.extend(old.map(|_| slot)),
        }
    }
    if !may_move && !in_use.is_empty() {
        return Err(WriteError::InUse(in_use));
    }
    for slot in in_use {
        let name = move_to_name(slot, folder, host).map_err(|it| WriteError::Disk(it.into()))?;
        notes.push(msg!(
            "What slot {slot} held is kept. LOAD \"{name}\" brings it back.",
            "スロット {slot} にあったプログラムは残してあります。LOAD \"{name}\" で読みこめます。"
        ));
    }
    for (slot, new) in (0..).zip(slots) {
        disk.save(&FileId::Slot(slot), new).map_err(WriteError::Disk)?;
    }
    Ok(notes)
}

/// Gives the file of `slot`, comments and all, a name that is free, such as `old-slot-2`.
fn move_to_name(slot: u8, folder: &Path, host: Host) -> Result<String, FileError> {
    let again = (2..).map(|count| format!("old-slot-{slot}-{count}"));
    let mut names = [format!("old-slot-{slot}")].into_iter().chain(again);
    let is_free = |name: &String| Disk::new(folder, host).file_named(name).is_none();
    let name = names.find(is_free).expect("they never end");
    let [from, to] =
        [format!("slot-{slot:03}.bas"), format!("{name}.bas")].map(|it| folder.join(it));
    host.rename(&from, &to).map_err(|cause| FileError::Write(to, cause))?;
    Ok(name)
}

/// A number that tells contents apart, and is the same in every version. It is 64-bit FNV-1a.
pub fn checksum(bytes: &[u8]) -> u64 {
    let mix = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, mix)
}
