//! Keeps the entry points working between runs of the fuzzer. A finding is tested beside its fix.

use super::*;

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
