//! A fused routine does just what its instructions do one at a time.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{run_by, started};
use crate::basic::op::Pc;
use crate::basic::routine::Routine;
use crate::basic::{Computer, Stop};
use crate::machine::Cell;
use crate::testing::seeded;

/// A statement that compiles to the one instruction. `r` stands for its result, and `a`, `b` and `s`
/// for its other cells.
fn statement(routine: Routine) -> &'static str {
    use Routine::*;
    match routine {
        Move => "r=a-1",
        Add => "r=a+b+1",
        Subtract => "r=a-b",
        Multiply => "r=a*b",
        Divide => "r=a/b",
        Remainder => "r=a%b",
        BitAnd => "r=a&b",
        BitOr => "r=a|b",
        BitXor => "r=a^b",
        ShiftLeft => "r=a<<b",
        ShiftRight => "r=a>>b",
        Equal => "r=a<>b",
        Less => "r=a<=b",
        And => "r=a&&b",
        Or => "r=a||b",
        Abs => "r=ABS(a)",
        Random => "r=RND(a)",
        Get => "r=[a+b]",
        Set => "[a+2]=s",
        Peek => "r=PEEK(#900+a)",
        Poke => "POKE #900+a,s",
        Copy => "COPY #900,#8CC,b",
        Jump => "GOTO 4",
        IfEqual => "IF a=b GOTO 4",
        IfLess => "IF a<b GOTO 4",
        Call => "GSB 4",
        Return => "RTN",
        Next => "NEXT",
        other => panic!("no statement is only {other:?}"),
    }
}

/// Between them, these make every routine that opens a loop or reads its header again.
const LOOPS: [&str; 7] = [
    "r=a+b+1:FOR J=0 TO 1:NEXT",
    "r=1:FOR J=0 TO 1:NEXT",
    "FOR J=0 TO a+1:NEXT",
    "FOR J=a TO 9:NEXT",
    "FOR J=a+b TO 9:NEXT",
    "FOR J=0 TO a+2-b:NEXT",
    "FOR J=0 TO a+b:NEXT",
];

/// A program in which `parts` follow each other, in a subroutine and a loop. Results go to `A`,
/// and so operands that are fed are `A`. The others take turns among `letters`.
fn program(parts: &[(Routine, &str)], letters: &[u8]) -> Vec<String> {
    let mut lines = ["FOR I=0 TO 9:GSB 5:NEXT", "END", "'", "RTN"].map(|line| (line, "")).to_vec();
    if parts.iter().any(|part| matches!(part.0, Routine::For | Routine::Check | Routine::Loop)) {
        lines.extend(LOOPS.map(|line| (line, "")));
    } else {
        lines.extend(parts.iter().map(|&(routine, fed)| (statement(routine), fed)));
    }
    lines.push(("CLK:B=B+A:RTN", ""));
    let mut letters = letters.iter().cycle();
    let mut fill = |character: char, fed: &str| match character {
        _ if character == 'r' || fed.starts_with(character) => 'A',
        'a' | 'b' | 's' => char::from(*letters.next().unwrap()),
        _ => character,
    };
    lines.iter().map(|(line, fed)| line.chars().map(|it| fill(it, fed)).collect()).collect()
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
    let mut unused = Vec::new();
    for &(routine, parts) in Routine::FUSED {
        // The inner loop steps past each part without a check.
        assert!(parts.iter().all(|part| part.0 != Routine::Exit), "{routine:?}");

        let (computer, _) = outcome(&program(parts, b"BC"), [1, 1, 1], 100, 100);
        let code = &computer.vm.code;
        let is_used = (0..code.next_pc().0).any(|pc| code.instructions.at(Pc(pc)).fused == routine);
        unused.extend((!is_used).then_some(routine));
    }
    assert_eq!(unused, []);
}

proptest! {
    #![proptest_config(seeded(8))]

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
