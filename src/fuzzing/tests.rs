//! Keeps the entry points working between runs of the fuzzer. A finding is tested beside its fix.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::archives::*;
use super::entries::*;
use super::*;
use crate::games::Game;

#[test]
fn a_zip_with_any_one_byte_changed_is_read_or_refused() {
    let zip = zip_of(b"c/a/x.bas\n10 M=4\x0Cc/a.bas\n10 M=4");
    for (place, byte) in (0..zip.len()).flat_map(|at| [0, 8, b'/', 0xFF].map(|it| (at, it))) {
        let mut changed = zip.clone();
        changed[place] = byte;
        class_zip(&changed);
    }
}

#[test]
fn every_target_takes_every_kind_of_text() {
    let game = crate::bundled::program("3moku").unwrap();
    for input in [game, b"", b"\0", b"\xFF\xFE\x1B", b"F5f6", b"x-o-x----", b"20 down RIGHT"] {
        TARGETS.iter().for_each(|(_, target)| target(input));
    }
}

#[test]
fn every_target_takes_its_own_seeds() {
    let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds");
    for (name, target) in TARGETS {
        // Some have none, and the package leaves them all out.
        for seed in seeds.join(name).read_dir().into_iter().flatten() {
            target(&std::fs::read(seed.unwrap().path()).unwrap());
        }
    }
}

/// A sound input for each reader of games, from which the damaged ones are made.
fn sound_games() -> Vec<(Target, Vec<u8>)> {
    let board = Game::Reversi.start();
    let row =
        |(row, n): (&str, usize)| format!("{row} {n} {}\n", ["* to move", ""][(n != 2) as usize]);
    let display: String = board.diagram().lines().skip(1).zip(1..).map(row).collect();
    let texts: [(Target, String); 9] = [
        (
            transcript,
            "[Black \"あ\\\"\"]\n1. F5 {a} D6 (1... f6)\n2. C3 33-31\n白: b\n1手目 ｆ５ 投了"
                .into(),
        ),
        (transcript, format!("A vs B: f5d6c3 40:24\nf5f6e6;f4\n{board} d3 pass\n")),
        (transcript, format!("{display}f5 d6\n")),
        (transcript, "Players: a (X) v b (O)\nBoard: x---o----\nRecord: A2a3\nResult: -".into()),
        (notation::board, display),
        (notation::board, "BO[4 ---- -O*- -*O- ---- *]".into()),
        (ggf, "PB[é]B[d3/1/2]W[C5];)2 (;GM[Othello]TY[s4r]BO[4 -----O*--*O----- O]W[c1];)".into()),
        (sgf, "SZ[6:8]PB[あ\\]]AB[ce][dd]AW[cd:cd][de]PL[B];B[cc](;W[b5];B[])(;W[bc]))".into()),
        (
            quest,
            "{\"size\":8,\"moves\":[{\"m\":\"f5\"},{\"s\":\"é\"}]}}\n{\"record\":\"f5\"}".into(),
        ),
    ];
    let mut game = vec![1, 0, 0, 0, 0, 0, 234, 7, 8, 0, 22, 0, 0, 0, 1, 0, 2, 0, 33, 33, 56, 64];
    game.resize(80, 0);
    texts
        .into_iter()
        .map(|(target, text)| (target, text.into()))
        .chain([(wthor as Target, game)])
        .collect()
}

const PIECES: [&str; 32] = [
    "", "\n", " ", "(", ")", "[", "]", "{", "}", ";", ":", "\\", "\"", "(;GM[2]", "f5", "d6", "1.",
    "99", "-", "--", "*", "あ", "é", "İ", "（", "\x1B", "\0", "33-31", "wins", " to move", "8 ",
    "Black:",
];

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn a_damaged_file_of_games_is_read_or_refused(
        (target, mut input) in select(sound_games()),
        changes in prop::collection::vec((any::<Index>(), 0..4usize, select(&PIECES[..])), 0..6),
    ) {
        for (place, lost, piece) in changes {
            let at = place.index(input.len() + 1);
            input.splice(at..input.len().min(at + lost), piece.bytes());
        }
        target(&input);
    }

    #[test]
    fn any_jumble_of_marks_is_read_or_refused(pieces in prop::collection::vec(select(&PIECES[..]), 0..20)) {
        for target in [transcript, notation::board, sgf] {
            target(pieces.concat().as_bytes());
        }
    }
}
