use proptest::prelude::*;

use super::kernel::{self, Kernel, Portable, Task};
use super::testing::scattered_board;
use super::*;
use crate::i18n::Localize;
use crate::testing::seeded;

/// The leaves `depth` moves on, where a pass is a move and a finished game is a leaf.
struct CountLeaves(Position, u32);

impl Task for CountLeaves {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self(position, depth) = self;
        let moves = position.moves_with(kernel);
        if depth == 1 || moves.is_empty() && position.is_over() {
            return moves.len().max(1).into();
        }
        if moves.is_empty() {
            return kernel::run(Self(position.pass(), depth - 1));
        }
        let mut leaves = 0;
        for square in moves {
            leaves += kernel::run(Self(position.play_with(kernel, square), depth - 1));
        }
        leaves
    }
}

#[test]
fn move_counts_are_the_known_ones() {
    let known = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800];
    for (depth, leaves) in (1..).zip(known) {
        assert_eq!(kernel::run(CountLeaves(Game::Reversi.start(), depth)), leaves);
    }
    assert_eq!(kernel::run(CountLeaves(Game::TicTacToe.start(), 9)), 255168);
}

/// The rule as a rule book has it, a square at a time.
fn flips_by_walking(position: &Position, from: Square) -> Bitboard {
    let mut flipped = Bitboard::EMPTY;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let next = |square: &Square| {
            Square::at(
                square.column().checked_add_signed(right)?,
                square.row().checked_add_signed(down)?,
            )
        };
        let line = std::iter::successors(next(&from), next);
        let run: Bitboard = line.clone().take_while(|&s| position.theirs().contains(s)).collect();
        if line.clone().nth(run.len() as usize).is_some_and(|end| position.mine().contains(end)) {
            flipped |= run;
        }
    }
    flipped
}

struct CheckKernel(Position);

impl Task for CheckKernel {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K) {
        let Self(position) = self;
        let (name, moves) = (std::any::type_name::<K>(), position.moves_with(kernel));
        assert_eq!(moves & !position.empty(), Bitboard::EMPTY);
        for (square, n) in position.empty().into_iter().zip(0..) {
            let flipped = flips_by_walking(&position, square);
            assert_eq!(position.flips_with(kernel, square), flipped, "{name} {square}");
            assert_eq!(moves.contains(square), !flipped.is_empty(), "{name} {square}");
            assert_eq!(kernel.nth(position.empty(), n), square);
        }
    }
}

fn only_board(text: &str) -> Position {
    let boards = parse_boards(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    assert_eq!(boards.len(), 1);
    boards[0]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn both_kernels_follow_the_rule_book(position in scattered_board(30)) {
        CheckKernel(position).run(Portable);
        kernel::run(CheckKernel(position));
    }

    #[test]
    fn symmetries_keep_the_rules(position in scattered_board(30)) {
        for symmetry in Symmetry::all() {
            let [mine, theirs, holes] =
                [position.mine(), position.theirs(), position.holes()].map(|set| symmetry.apply(set));
            let turned = Position::new(Game::Reversi, mine, theirs, holes, Color::Black);
            prop_assert_eq!(turned.moves(), symmetry.apply(position.moves()));
        }
    }

    #[test]
    fn boards_are_read_back_however_they_are_written(position in scattered_board(40)) {
        let line = position.to_string();
        let (squares, side) = line.split_at(64);
        let rows: String = (0..8).map(|row| format!("{}\r\n", &squares[row * 8..][..8])).collect();
        for text in [
            line.clone(),
            line.replace('#', " "),
            line.replace('#', "\u{A0}") + "\n",
            format!("\u{FEFF}  \"{line}\"  \n\n"),
            format!("% a comment\n{} {side}; A2:+38;", squares.replace('b', "X").replace('w', "O")),
            format!("{rows}{side}"),
            format!("{}{side}", rows.replace('#', " ")),
            format!("# my own board\n{}\n{} to move\n", position.diagram(), position.to_move().key()),
        ] {
            prop_assert_eq!(only_board(&text), position, "{}", text);
        }
    }

    #[test]
    fn records_are_read_back(start in scattered_board(40), choices in any::<[u8; 32]>()) {
        let mut record = Record::new(start);
        for choice in choices {
            let moves = record.position().moves();
            if !moves.is_empty() {
                record.play(Portable.nth(moves, u32::from(choice) % moves.len())).unwrap();
            }
        }
        let text = record.to_string();
        for text in [text.to_lowercase(), text.to_uppercase(), text] {
            prop_assert_eq!(&Record::parse(start, &text).unwrap(), &record);
        }
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in "[-#bwxoXO1-9a-hA-H .;\n\t●ａ]{0,90}") {
        let _ = parse_boards(&text);
        let _ = Record::parse(Game::Reversi.start(), &text);
    }
}

#[test]
fn every_shape_can_be_played() {
    for name in shapes::names() {
        assert!(!shapes::named(name).unwrap().moves().is_empty(), "{name}");
    }
    assert_eq!(shapes::named("Standard"), Some(Game::Reversi.start()));
    assert_eq!(shapes::named("tictactoe"), Some(Game::TicTacToe.start()));
}

#[test]
fn rows_whose_trailing_holes_were_trimmed_are_filled_out() {
    let text = "\n\n  ----\n  -wb-\n  -bw-\n  ----\n\n\nb\n";
    assert_eq!(Some(only_board(text)), shapes::named("4x4"));
}

#[test]
fn tictactoe_boards_know_whose_turn_it_is() {
    let drawn = " x |   |\n---+---+---\n   | o |\n---+---+---\n   |   | x";
    for text in ["x---o---x", "x--/-o-/--x", "X..\n.O.\n..X", "x---o---xo", drawn] {
        assert_eq!(only_board(text).to_string(), "x---o---xo");
    }
}

#[test]
fn a_bad_board_is_told_where() {
    let complaint = |text: &str| parse_boards(text).unwrap_err().localize().english().to_owned();
    let standard = Game::Reversi.start().to_string();
    assert!(complaint(" ---- -wb- -bw- ---- b").contains("squeezed"));
    assert!(complaint(&standard[1..]).contains("64 characters"));
    assert!(complaint(&standard.replacen('w', "q", 1)).contains("character 28 is 'q'"));
    assert!(complaint(&format!("{}-", &standard[..64])).contains("side to move"));
    assert!(complaint(&format!("{standard}\n{}", &standard[2..])).starts_with("line 2"));
    assert!(complaint("--------\n-------\n").starts_with("line 2: this row has 7"));
    assert!(complaint("My board\n--------\n").starts_with("line 1: this is neither a row"));
    assert!(complaint(&format!("{}z", &standard[..64])).contains("side to move"));
    let remark = "This is a long remark about the board, with no mark before it";
    assert!(complaint(&format!("--------\n{remark}")).starts_with("line 2: this is neither"));
    assert!(complaint("xxxooo---").contains("both sides"));
}

#[test]
fn records_may_be_typed_loosely_but_must_be_legal() {
    let parse = |text| Record::parse(Game::Reversi.start(), text).map(|record| record.to_string());
    for text in ["f5 f6 e6", "1. F5 f6 2. E6", "1.f5,2.f6,3.e6", "Ｆ５ｆ６Ｅ６\r\n"] {
        assert_eq!(parse(text).unwrap(), "F5f6E6");
    }
    let complaint = |text| parse(text).unwrap_err().localize().english().to_owned();
    assert!(
        complaint("F5f5").contains("move 2 of the record, f5, is illegal: that square is taken")
    );
    assert!(complaint("F5a1").contains("(white can play f4 d6 f6)"));
    assert!(complaint("F5f6e6").contains("black's turn"));
    assert!(complaint("F5 pass").contains("no move may pass"));
    assert!(complaint("F5i9").contains("move 2 of the record, `i9`"));
    assert!(complaint("F55").contains("`F55`"));
}
