use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::i18n::Localize;
use crate::machine::{LineNumber, Program};

fn scratch_disk() -> (tempfile::TempDir, Disk) {
    let home = tempfile::tempdir().unwrap();
    let disk = Disk::new(home.path().join("disk"), Host::usual());
    (home, disk)
}

fn named(name: &str) -> FileId {
    FileId::Named(name.into())
}

fn program(text: &str) -> Vec<u8> {
    listing::parse(text.as_bytes()).unwrap().program_bytes(Capacity::STANDARD).unwrap()
}

/// Lines of any bytes, with `POKE`s over and behind them.
fn any_program() -> impl Strategy<Value = Vec<u8>> {
    let tricky = prop::sample::select(b"\"' /:@REM1\t\r\n\x1A\x80\x90\xA0\xA5\xDE".to_vec());
    let text = vec(prop_oneof![1..=255u8, tricky], 1..24);
    let lines = vec((1..=i16::MAX, text), 0..30);
    let pokes = vec((any::<prop::sample::Index>(), any::<u8>()), 0..4);
    (prop::sample::select(vec![1024, 2048, 16384]), lines, pokes).prop_map(
        |(size, lines, pokes)| {
            let mut program = Program::new(Capacity::new(size).unwrap());
            for (number, text) in lines {
                program.store(LineNumber(number), &text).unwrap();
            }
            let mut bytes = program.bytes().to_vec();
            for (place, byte) in pokes {
                bytes[place.index(size)] = byte;
            }
            bytes
        },
    )
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn any_program_survives_byte_for_byte(
        saved in prop_oneof![9 => any_program(), 1 => vec(any::<u8>(), 1024)],
    ) {
        let (_home, disk) = scratch_disk();
        disk.save(&FileId::Slot(227), &saved).unwrap();
        let mut loaded = disk.load(&FileId::Slot(227)).unwrap().unwrap();
        prop_assert!(loaded.len() <= saved.len());
        loaded.resize(saved.len(), 0);
        prop_assert_eq!(loaded, saved);
    }
}

#[test]
fn a_slot_is_a_listing_that_a_person_can_read_and_edit() {
    let (_home, disk) = scratch_disk();
    let listing = "10 ?\"ｶﾞｲ♥\"\nPOKE #D00,40,2\n";
    disk.save(&FileId::Slot(3), &program(listing)).unwrap();
    let path = disk.folder.join("slot-003.bas");
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text, format!("' sanmoku program, format 1\n{listing}"));

    fs::write(&path, format!("\u{FEFF}{text}20 END\n").replace('\n', "\r\n")).unwrap();
    let edited = program(&format!("{listing}20 END"));
    assert_eq!(disk.load(&FileId::Slot(3)).unwrap(), Some(edited));

    fs::write(&path, text.replace("format 1", "format 2")).unwrap();
    assert!(disk.load(&FileId::Slot(3)).unwrap_err().localize().english().contains("newer"));
}

#[test]
fn names_stay_in_the_folder() {
    let (home, disk) = scratch_disk();
    fs::write(home.path().join("outside.bas"), "10 END").unwrap();
    for name in
        ["../outside", "..\\outside", "/tmp/x", "c:x", "", ".", "..", ".lock", "NUL", "a\nb"]
    {
        assert!(matches!(disk.save(&named(name), &[1]), Err(DiskError::BadName(_))), "{name}");
        assert!(matches!(disk.load(&named(name)), Err(DiskError::BadName(_))), "{name}");
    }
    assert!(!disk.folder.exists());
}

#[test]
fn a_name_finds_the_users_file_in_any_case_and_then_a_bundled_program() {
    let (_home, disk) = scratch_disk();
    assert_eq!(disk.load(&named("nothing")).unwrap(), None);
    assert_eq!(disk.load(&FileId::Slot(0)).unwrap(), None);
    let bundled = listing::parse(bundled::program("hello").unwrap()).unwrap();
    assert_eq!(disk.load(&named("HELLO")).unwrap(), bundled.program_bytes(Capacity::STANDARD).ok());

    disk.save(&named("Hello.bas"), &program("10 END")).unwrap();
    assert_eq!(disk.load(&named("HELLO")).unwrap(), Some(program("10 END")));
    fs::write(disk.folder.join("GAME.TXT"), "20 CLS").unwrap();
    assert_eq!(disk.load(&named("game")).unwrap(), Some(program("20 CLS")));
}

#[test]
fn the_names_are_those_that_load_finds() {
    let (_home, disk) = scratch_disk();
    assert!(disk.names().is_empty());
    for file in [named("Zoo"), named("CATCH"), FileId::Slot(3), typed("ゲーム")] {
        disk.save(&file, &program("10 END")).unwrap();
    }
    for stray in ["GAME.TXT", "catch.txt", "photo.png", "漢字.bas", ".hidden.bas"] {
        fs::write(disk.folder.join(stray), "10 END").unwrap();
    }
    assert_eq!(disk.names(), ["catch", "game", "zoo", "ｹﾞｰﾑ"]);
    assert_eq!(disk.file_named("ゲーム"), Some(disk.folder.join("ｹﾞｰﾑ.bas")));
    assert_eq!(disk.file_named("../disk/zoo"), None);
}

#[test]
fn a_failed_save_leaves_the_slot_as_it_was() {
    let (_home, disk) = scratch_disk();
    disk.save(&FileId::Slot(0), &program("10 END")).unwrap();
    let path = disk.path("slot-000");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    let error = disk
        .save(&FileId::Slot(0), &program("10 CLS"))
        .unwrap_err()
        .localize()
        .english()
        .to_owned();
    assert!(error.contains("slot-000.bas") && error.contains("read-only"), "{error}");
    assert_eq!(disk.load(&FileId::Slot(0)).unwrap(), Some(program("10 END")));
    assert!(Disk::new(&path, Host::usual()).save(&FileId::Slot(0), &[]).is_err());
}

#[test]
fn machines_that_share_a_disk_see_whole_programs_and_lose_no_unsaved_one() {
    let (_home, disk) = scratch_disk();
    let programs: Vec<_> =
        (0..4).map(|n| program(&format!("10 ?\"{}\"", n.to_string().repeat(150)))).collect();
    std::thread::scope(|scope| {
        for own in &programs {
            scope.spawn(|| {
                for _ in 0..10 {
                    disk.save(&FileId::Slot(1), own).unwrap();
                    assert!(programs.contains(&disk.load(&FileId::Slot(1)).unwrap().unwrap()));
                }
                disk.keep_unsaved(own, None).unwrap();
            });
        }
    });
    let mut kept = ["unsaved", "unsaved-2", "unsaved-3", "unsaved-4"]
        .map(|name| disk.load(&named(name)).unwrap().unwrap());
    kept.sort();
    assert_eq!(kept[..], programs);
}

#[test]
fn the_newest_nine_unsaved_programs_are_kept() {
    let (_home, disk) = scratch_disk();
    let numbered = |n: i32| program(&format!("{n} END"));
    for n in (1..=12).chain([12]) {
        disk.keep_unsaved(&numbered(n), None).unwrap();
    }
    assert_eq!(disk.keep_unsaved(&[0; 1024], None).unwrap(), None);
    assert_eq!(disk.load(&named("UNSAVED")).unwrap(), Some(numbered(12)));
    assert_eq!(disk.load(&named("UNSAVED-9")).unwrap(), Some(numbered(4)));
    assert_eq!(disk.load(&named("UNSAVED-10")).unwrap(), None);
}
