//! Transfers to the pretend board, in its own time, over a line that can be made bad.

use proptest::prelude::*;

use super::copies::Copy;
use super::*;
use crate::host::Host;
use crate::machine::{Address, FileId, Program, Random};
use crate::{bundled, listing, testing};

/// In frames. No transfer takes half as long, however bad the line.
const AN_HOUR: u32 = 60 * 60 * 60;

struct Bench {
    board: PretendBoard,
    folder: tempfile::TempDir,
    /// In thousandths: the bytes that are lost on the way to the board, and on the way back.
    losses: [i16; 2],
    random: Random,
    frames: u32,
}

impl Bench {
    fn new() -> Self {
        let (board, folder) = (PretendBoard::default(), tempfile::tempdir().unwrap());
        Self { board, folder, losses: [0, 0], random: Random::srnd(1), frames: 0 }
    }

    fn disk(&self) -> Disk {
        Disk::new(self.folder.path(), Host::usual())
    }

    fn type_in(&mut self, text: &str) {
        text.bytes().for_each(|key| _ = self.board.frame(&[key]));
        (0..10).for_each(|_| _ = self.board.frame(&[]));
    }

    /// `meddle` is called before each frame, and may change what the board has sent.
    fn run_with(
        &mut self,
        errand: Errand,
        mut meddle: impl FnMut(&mut Transfer, &mut PretendBoard, &mut Vec<u8>),
    ) -> Transfer {
        let (mut transfer, mut back) = (Transfer::new(errand, self.disk()), Vec::new());
        self.frames = 0;
        while transfer.ending().is_none() {
            self.frames += 1;
            assert!(self.frames < AN_HOUR);
            meddle(&mut transfer, &mut self.board, &mut back);
            let mut out = transfer.step(&back, Duration::from_secs(self.frames.into()) / 60);
            out.retain(|_| self.random.rnd(1000) >= self.losses[0]);
            back = self.board.frame(&out);
            back.retain(|_| self.random.rnd(1000) >= self.losses[1]);
        }
        (0..60).for_each(|_| _ = self.board.frame(&[]));
        transfer
    }

    fn run(&mut self, errand: Errand) -> Log {
        let transfer = self.run_with(errand, |_, _, _| {});
        transfer.ending().unwrap().unwrap();
        transfer.log()
    }

    fn memory(&self) -> &[u8] {
        self.board.computer.machine.program.bytes()
    }

    fn copy(&self, copy: &Copy) -> Vec<u8> {
        self.disk().load(&FileId::Named(copy.name.clone().into())).unwrap().unwrap()
    }
}

fn image_of(text: &[u8]) -> Image {
    let bytes = listing::parse(text).unwrap().program_bytes(Capacity::STANDARD).unwrap();
    bytes.into_boxed_slice().try_into().unwrap()
}

fn game() -> Image {
    image_of(bundled::program("3moku").unwrap())
}

fn sending(place: Place, program: &Image) -> Errand {
    Errand::Send(vec![Parcel { place, program: program.clone(), data: None }])
}

#[test]
fn a_program_arrives_at_the_boards_own_pace_and_what_was_there_is_kept() {
    let mut bench = Bench::new();
    bench.type_in("10 ?\"MINE\"\nSAVE1\n20 HALF A LINE");
    let (before, slots) = (bench.memory().to_vec(), bench.board.slots.clone());
    let log = bench.run(sending(Place::Memory, &game()));
    assert_eq!(bench.memory(), &game()[..]);
    assert_eq!((log.retries, log.stopped_a_program), (0, false));
    assert_eq!(bench.copy(&log.copies[0]), before);
    assert_eq!(bench.board.slots, slots);
    assert_eq!(bench.board.computer.machine.serial.mode, 2);
    assert!(bench.frames < 35 * 60, "{} frames", bench.frames);
}

#[test]
fn a_slot_is_copied_before_it_is_written() {
    let mut bench = Bench::new();
    bench.type_in("10 ?1\nSAVE2\n10 ?2\n");
    let log = bench.run(sending(Place::Slot(2), &game()));
    assert_eq!(bench.board.slots[&2], game()[..]);
    let copies: Vec<_> = log.copies.iter().map(|it| (it.place, bench.copy(it))).collect();
    let [one, two] = [b"10 ?1", b"10 ?2"].map(|it| image_of(it).to_vec());
    assert_eq!(copies, [(Place::Memory, two), (Place::Slot(2), one)]);

    let log = bench.run(Errand::Receive((0..BOARD_SLOTS).map(Place::Slot).collect()));
    assert_eq!(log.received, [(Place::Slot(2), game())]);
}

#[test]
fn nothing_is_replaced_unless_its_copy_was_made() {
    let mut bench = Bench::new();
    bench.type_in("10 ?1\n");
    let file = bench.folder.path().join("a file");
    std::fs::write(&file, "").unwrap();
    let mut transfer =
        Transfer::new(sending(Place::Memory, &game()), Disk::new(file, Host::usual()));
    let mut back = Vec::new();
    for frame in 0..3600 {
        back = bench.board.frame(&transfer.step(&back, Duration::from_secs(frame) / 60));
    }
    assert!(matches!(transfer.ending(), Some(Err(TransferError::NoCopy(_)))));
    assert_eq!(bench.memory(), &image_of(b"10 ?1")[..]);
}

#[test]
fn a_running_program_is_stopped_whatever_it_has_done_to_the_board() {
    for program in ["?\"LOUD\";:CONT", "INPUT A:CONT", "WAIT 30000", "VIDEO 7:LC 0,-1:CONT"] {
        let mut bench = Bench::new();
        bench.type_in(&format!("10 {program}\nRUN\n"));
        assert!(bench.run(sending(Place::Memory, &game())).stopped_a_program, "{program}");
        assert_eq!(bench.memory(), &game()[..]);
    }
    let mut bench = Bench::new();
    bench.type_in("10 UART 8:OK 2\n20 CONT\nRUN\n");
    bench.run(sending(Place::Memory, &game()));
    assert_eq!(bench.memory(), &game()[..]);
}

#[test]
fn each_failure_has_its_own_error() {
    type Meddle = fn(&mut Transfer, &mut PretendBoard, &mut Vec<u8>);
    fn is_half_sent(board: &PretendBoard) -> bool {
        board.computer.machine.program.used() > 500
    }
    let failures: [(Place, Meddle, &str); 5] = [
        (Place::Memory, |_, _, back| back.clear(), "NoAnswer"),
        (Place::Memory, |_, _, back| *back = b"$GPGGA,".into(), "NotAtPrompt"),
        (Place::Memory, |_, board, back| back.retain(|_| !is_half_sent(board)), "WentSilent"),
        (
            Place::Memory,
            |it, board, _| {
                if is_half_sent(board) {
                    it.stop()
                }
            },
            "Stopped",
        ),
        (Place::Slot(100), |_, _, _| {}, "NotSaved(100)"),
    ];
    for (place, meddle, expected) in failures {
        let mut bench = Bench::new();
        let transfer = bench.run_with(sending(place, &game()), meddle);
        assert_eq!(format!("{:?}", transfer.ending().unwrap().unwrap_err()), expected);
        assert!(transfer.log().sent.is_empty() && bench.frames < 60 * 60, "{expected}");
    }
}

#[test]
fn a_byte_that_changes_after_its_echo_is_caught_by_reading_back() {
    let (mut bench, mut is_done) = (Bench::new(), false);
    let transfer = bench.run_with(sending(Place::Memory, &game()), |_, board, _| {
        if board.computer.machine.program.used() > 500 && !std::mem::replace(&mut is_done, true) {
            board.computer.machine.poke(Address::PROGRAM + 5, b'~');
        }
    });
    assert!(is_done && transfer.ending().unwrap().is_ok());
    assert_eq!(bench.memory(), &game()[..]);
}

/// Lines of any bytes and any length, with data behind them and perhaps a wild poke.
fn images() -> impl Strategy<Value = Image> {
    let text = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..255),
        "[ 0-9A-Z]{0,70}".prop_map(String::into_bytes)
    ];
    let pokes = prop::collection::vec((0..PROGRAM_SIZE, any::<u8>()), 0..4);
    (prop::collection::vec((1..=i16::MAX, text), 0..12), pokes).prop_map(|(lines, pokes)| {
        let mut program = Program::new(Capacity::STANDARD);
        for (number, text) in lines {
            _ = program.store(crate::machine::LineNumber(number), &text);
        }
        let mut image: Image = Box::<[u8]>::from(program.bytes()).try_into().unwrap();
        pokes.into_iter().for_each(|(offset, byte)| image[offset] = byte);
        image
    })
}

proptest! {
    #![proptest_config(testing::seeded(60))]

    #[test]
    fn any_bytes_cross_a_lossy_line_both_ways(
        image in images(),
        losses in [0i16..12, 0i16..6],
        seed: i16,
    ) {
        let mut bench = Bench { losses, random: Random::srnd(seed), ..Bench::new() };
        bench.type_in("10 ?\"KEEP\"\nSAVE0\nNEW\n");
        let kept = bench.board.slots[&0].clone();
        bench.run(sending(Place::Slot(1), &image));
        prop_assert_eq!(bench.board.slots.get(&1).map_or(&[0; PROGRAM_SIZE][..], |it| it), &image[..]);
        prop_assert_eq!(&bench.board.slots[&0], &kept);
        let received = bench.run(Errand::Receive(vec![Place::Slot(1)])).received;
        prop_assert_eq!(received.first().map(|it| &it.1), Some(&image).filter(|it| !is_blank(it)));
    }

    #[test]
    fn a_draft_is_as_long_as_its_program_so_that_all_of_it_is_saved(image in images()) {
        let (draft, used) = (draft::draft(&image), draft::program(&image).used());
        prop_assert!(draft.used() >= used, "{} of {used}", draft.used());
    }

    #[test]
    fn no_reply_can_hang_or_crash_it(noise in prop::collection::vec(any::<u8>(), 1..50), from in 0..3000u32) {
        let mut frame = 0;
        Bench::new().run_with(sending(Place::Slot(0), &game()), |_, _, back| {
            frame += 1;
            if frame > from {
                back.push(noise[frame as usize % noise.len()]);
            }
        });
    }
}
