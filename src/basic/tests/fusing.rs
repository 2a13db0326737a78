//! A fused routine does just what its instructions do one at a time.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{run_by, started};
use crate::basic::op::Pc;
use crate::basic::routine::Routine;
use crate::basic::{Computer, Stop};
use crate::machine::Cell;
use crate::testing::seeded;

/// A statement that compiles to the one instruction. Each `_` stands for a variable.
fn statement(routine: Routine) -> &'static str {
    use Routine::*;
    match routine {
        Move => "_=_-1",
        Add => "_=_+_+1",
        Subtract => "_=_-_",
        Multiply => "_=_*_",
        Divide => "_=_/_",
        Remainder => "_=_%_",
        BitAnd => "_=_&_",
        BitOr => "_=_|_",
        BitXor => "_=_^_",
        ShiftLeft => "_=_<<_",
        ShiftRight => "_=_>>_",
        Equal => "_=_<>_",
        Less => "_=_>=_",
        And => "_=_&&_",
        Or => "_=_||_",
        Abs => "_=ABS(_)",
        Random => "_=RND(_)",
        Get => "_=[_+_]",
        Set => "[_+2]=_",
        Peek => "_=PEEK(#900+_)",
        Poke => "POKE #900+_,_",
        Copy => "COPY #900,#8CC,_",
        Jump => "GOTO 4",
        IfEqual => "IF _=_ GOTO 4",
        IfLess => "IF _<_ GOTO 4",
        Call => "GSB 4",
        Return => "RTN",
        Next => "NEXT",
        other => panic!("no statement is only {other:?}"),
    }
}

/// Between them, these make every routine that opens a loop or reads its header again.
const LOOPS: [&str; 5] = [
    "_=_+_+1:FOR J=0 TO 1:NEXT",
    "_=1:FOR J=0 TO 1:NEXT",
    "FOR J=0 TO _+1:NEXT",
    "FOR J=_+_ TO 3:NEXT",
    "FOR J=0 TO _+2-_:NEXT",
];

/// A program in which `parts` follow each other, in a subroutine and a loop.
fn program(parts: &[Routine], letters: &[u8]) -> Vec<String> {
    let mut lines = vec!["FOR I=0 TO 9:GSB 5:NEXT", "END", "'", "RTN"];
    if parts.iter().any(|part| matches!(part, Routine::For | Routine::Check | Routine::Loop)) {
        lines.extend(LOOPS);
    } else {
        lines.extend(parts.iter().copied().map(statement));
    }
    lines.push("RTN");
    let mut letters = letters.iter().cycle();
    let mut fill = |it| if it == '_' { char::from(*letters.next().unwrap()) } else { it };
    lines.iter().map(|line| line.chars().map(&mut fill).collect()).collect()
}

fn outcome(lines: &[String], values: [i16; 3], most: u64, stride: u64) -> (Computer, Stop) {
    let mut computer = started(lines);
    for (letter, value) in (b'A'..).zip(values) {
        computer.machine.variables.set(Cell::letter(letter), value);
    }
    let stop = run_by(&mut computer, most, stride);
    (computer, stop)
}

#[test]
fn every_fused_routine_is_chosen_for_its_parts() {
    for &(routine, parts) in Routine::FUSED {
        let next = std::array::from_fn(|index| *parts.get(index).unwrap_or(&Routine::Exit));
        assert_eq!(Routine::longest_for(next), routine);
        // The inner loop steps past each part without a check.
        assert!(!parts.contains(&Routine::Exit), "{routine:?}");

        let (computer, _) = outcome(&program(parts, b"ABC"), [1, 1, 1], 100, 100);
        let code = &computer.vm.code;
        let is_used = (0..code.next_pc().0).any(|pc| {
            let fused = code.instructions.at(Pc(pc)).fused;
            Routine::FUSED.iter().any(|row| row.0 == fused && row.1.starts_with(parts))
        });
        assert!(is_used, "{routine:?}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn fused_routines_do_what_their_parts_do(
        letters in vec(b'A'..=b'C', 11),
        values in [-1..6i16, -1..6i16, -1..6i16],
        most in 30..120u64,
    ) {
        for (_, parts) in Routine::FUSED {
            let lines = program(parts, &letters);
            let [stepped, fused] = [1, most].map(|stride| {
                let (computer, stop) = outcome(&lines, values, most, stride);
                let place = computer.current_statement();
                (stop, place, computer.statements(), computer.machine.dump())
            });
            prop_assert!(stepped == fused, "{lines:?}");
        }
    }
}
