//! Keeps the entry points working between runs of the fuzzer. A finding is tested beside its fix.

use super::*;

#[test]
fn a_zip_with_any_one_byte_changed_is_read_or_refused() {
    use std::io::Write;

    let mut zip = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut zip);
    for name in ["c/a/x.bas", "c/a.bas"] {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(b"10 M=4").unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    for (place, byte) in (0..zip.len()).flat_map(|at| [0, 8, b'/', 0xFF].map(|it| (at, it))) {
        let mut changed = zip.clone();
        changed[place] = byte;
        class_zip(&changed);
    }
}

#[test]
fn every_target_takes_every_kind_of_text() {
    let targets = [
        basic,
        board,
        check,
        class_zip,
        gtp,
        key_script,
        listing,
        minify,
        mml,
        player_name,
        poked_program,
        record,
        slot,
        thumb,
    ];
    let game = crate::bundled::program("3moku").unwrap();
    for input in [game, b"", b"\0", b"\xFF\xFE\x1B", b"F5f6", b"x-o-x----", b"20 down RIGHT"] {
        targets.iter().for_each(|target| target(input));
    }
}
