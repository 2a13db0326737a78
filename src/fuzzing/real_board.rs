//! The conversation with a real board, and the games that are made for its slots.

use std::path::Path;
use std::time::Duration;

use super::files::host_with;
use super::{accepted, assert_harmless, learners, parts};
use crate::host::Host;
use crate::jobs::Context;
use crate::machine::{Capacity, FileId};
use crate::standalone::{self, disk};
use crate::storage::Disk;
use crate::transfer::{Errand, Image, Parcel, Place, PretendBoard, Transfer};

const FOLDER: &str = "disk";
/// In frames. No transfer takes half as long, however bad the line.
const AN_HOUR: u64 = 60 * 60 * 60;

fn empty_host() -> Host {
    host_with(None::<(&str, &[u8])>)
}

fn image_of(bytes: &[u8]) -> Image {
    Box::new(std::array::from_fn(|offset| bytes.get(offset).copied().unwrap_or(0)))
}

/// Sends `program` to `place`, and gives whether that ended well. If it did, the board must hold it.
/// `meddle` is given each byte that the board sends, and adds what is heard in its stead.
fn send(program: Image, place: Place, mut meddle: impl FnMut(u8, &mut Vec<u8>)) -> bool {
    let errand = Errand::Send(vec![Parcel { place, program: program.clone(), data: None }]);
    let mut transfer = Transfer::new(errand, Disk::new(FOLDER, empty_host()));
    let (mut board, mut heard) = (PretendBoard::default(), Vec::new());
    for frame in 0..AN_HOUR {
        let typed = transfer.step(&std::mem::take(&mut heard), Duration::from_secs(frame) / 60);
        board.frame(&typed).into_iter().for_each(|byte| meddle(byte, &mut heard));
        let Some(ending) = transfer.ending() else { continue };
        let held = match place {
            Place::Memory => Some(board.computer.machine.program.bytes()),
            Place::Slot(slot) => board.slots.get(&slot).map(Vec::as_slice),
        };
        ending.err().inspect(|&error| assert_harmless(error));
        assert!(ending.is_err() || held == Some(&program[..]), "the board holds something else");
        return ending.is_ok();
    }
    panic!("it never ended");
}

/// Any program area arrives over a good line.
pub fn sending(image: &[u8]) {
    assert!(send(image_of(image), Place::Memory, |byte, heard| heard.push(byte)));
}

/// The input damages what the board says. Each three bytes are how much is let through first, the
/// kind of damage, and a value.
pub fn replies(input: &[u8]) {
    const WORDS: [&[u8]; 6] = [b"OK\n", b"File error\n", b"Break in 10\n", b"\r", b"\n", b"3072 "];
    let mut faults = input.as_chunks::<3>().0.iter().peekable();
    let (mut passed, mut lost, mut said) = (0, 0, Vec::new());
    let place = if input.len().is_multiple_of(2) { Place::Memory } else { Place::Slot(1) };
    send(image_of(b"\x0A\0\x04?\"A\"\0\0\0\x07"), place, |byte, heard| {
        said.push(byte);
        passed += 1;
        let is_due = |&&[gap, kind, _]: &&[u8; 3]| passed > usize::from(gap) << (kind >> 6);
        if let Some(&[_, kind, value]) = faults.next_if(is_due) {
            let count = usize::from(value);
            passed = 0;
            match kind % 8 {
                0 => lost = 1,
                1 => lost = count * count,
                2 => (lost, _) = (1, heard.push(value)),
                3 => heard.push(value),
                4 => heard.extend(std::iter::repeat_n(value, 100 * count)),
                5 => heard.extend(&said[said.len().saturating_sub(count)..]),
                _ => heard.extend(WORDS[count % WORDS.len()]),
            }
        }
        heard.extend((lost == 0).then_some(byte));
        lost = lost.saturating_sub(1);
    });
}

/// Joins any listing to a game. Each slot fits a real board, and reads back as written.
pub fn game(file: &[u8]) {
    let Some((player, game)) = learners::player(file) else { return };
    let context = Context::new(Host::usual());
    for candidate in standalone::candidates(&player, "TITLE", game, &context) {
        let Some(standalone) = accepted(candidate) else { continue };
        assert!(standalone.slots.iter().all(|slot| slot.len() <= Capacity::STANDARD.bytes()));
        let host = empty_host();
        disk::write(&standalone.slots, Path::new(FOLDER), false, host).unwrap();
        assert!(disk::read(&Disk::new(FOLDER, host)).unwrap() == standalone.slots);
    }
}

/// Writes a game over any files in the slots. None of their programs may be lost.
pub fn slots(input: &[u8]) {
    let paths = (0..4).map(|slot| format!("{FOLDER}/slot-{slot:03}.bas"));
    let host = host_with(paths.zip(parts(input)));
    let disk = Disk::new(FOLDER, host);
    let Some(before) = accepted(disk::read(&disk)) else { return };
    let game = vec![b"\x01\0\x02?1\0".to_vec(); 4];
    let Some(notes) = accepted(disk::write(&game, Path::new(FOLDER), true, host)) else { return };
    let replaced_a_game = notes.iter().any(|note| note.english().contains("earlier game"));
    for (slot, old) in before.iter().enumerate().filter(|(_, old)| !old.is_empty()) {
        let kept = disk.load(&FileId::Named(format!("old-slot-{slot}").into())).unwrap();
        assert!(replaced_a_game || kept.as_ref().unwrap_or(&game[slot]).starts_with(old));
    }
}
