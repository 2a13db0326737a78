use proptest::prelude::*;

use super::*;
use crate::basic::Computer;
use crate::basic::keywords::Operator;
use crate::listing::analysis::bounds::binary;
use crate::machine::{Address, Capacity, Cell};

fn loaded(text: &str) -> Computer {
    let mut computer = Computer::new(Capacity::STANDARD);
    crate::listing::parse(text.as_bytes()).unwrap().load_into(&mut computer).unwrap();
    computer
}

fn is_clear(text: &str) -> bool {
    let found = Footprint::of(&loaded(text).machine, Start::Player, Effort::Thorough);
    found.is_some_and(|it| !it.touches(0xC00..0x1000))
}

#[test]
fn each_proof_fails_once_its_program_can_reach_the_text() {
    let walk = "10 LC 0,-1:FOR I=0 TO 6:POKE #BF8+I,RND(2):NEXT:Q=#BF7\n20 Q=Q+1:IF PEEK(Q) GOTO 20\n30 ?Q";
    let recursion =
        "10 B=#900:D=3:GSB 20:END\n20 POKE B,1:IF D D=D-1:B=B+200:GSB 20:B=B-200:D=D+1\n30 RTN";
    for (text, safe, unsafe_) in [
        ("10 M=PEEK(#BC0+[64])", "#BC0", "#BC1"),
        ("10 M=PEEK(#BD0+N)", "#BD0", "#BF0"),
        ("10 T=T+1:POKE #B00+(T&255),1", "255", "256"),
        ("10 T=T+1:IF T>255 T=0\n20 POKE #B00+T,1", "T>255", "T>256"),
        ("10 POKE #B00+T,1:T=200", "200", "256"),
        ("10 POKE #B00+T,1\nT=200", "200", "256"),
        ("10 POKE #B00+[99],1:[99]=200", "200", "256"),
        ("10 A=RND(9):FOR I=A TO RND(1)+9:POKE #BF0+I,1:NEXT", "RND(1)+9", "RND(9)"),
        ("10 A=RND(9):B=RND(9):FOR I=A TO B:POKE #BF0+I,1:C=9:NEXT", "C=9", "A=9"),
        ("10 POKE #8CE,4:POKE #900+A,1", "#8CE", "#8CD"),
        ("10 Q=TICK():IF [Q] POKE #B00+Q,1", "[Q]", "Q"),
        (walk, "TO 6", "TO 7"),
        (walk, "0,-1", "31,23"),
        (recursion, "D=3", "D=4"),
    ] {
        assert!(is_clear(text), "{text}");
        assert!(!is_clear(&text.replace(safe, unsafe_)), "{text} with {unsafe_}");
    }
}

fn any_interval() -> impl Strategy<Value = (Interval, i16)> {
    let number = || prop_oneof![-20..20_i16, any::<i16>()];
    [number(), number(), number()].prop_map(|mut all| {
        all.sort_unstable();
        (Interval::around([all[0].into(), all[2].into()]), all[1])
    })
}

fn any_statement() -> impl Strategy<Value = String> {
    let value = prop::sample::select(vec![
        "A",
        "B",
        "I",
        "N",
        "1",
        "3",
        "-2",
        "A+1",
        "B-2",
        "A*B",
        "I%3",
        "A&7",
        "RND(5)",
        "[A&3]",
        "[64]",
        "PEEK(#A00+B)",
        "ABS(A)",
        "(A<B)",
        "B/2",
        "!A",
        "A>>1",
    ]);
    let forms = vec![
        "A=$",
        "B=$",
        "I=$",
        "[1]=$",
        "POKE #A00+$,~",
        "POKE #A80+($)*(~),9",
        "IF $<~ A=A+1",
        "IF $>~ AND B<5 B=B+2:CONT",
        "IF $=~ OR A>2 GOTO 50",
        "IF $ B=~ ELSE A=~",
        "FOR I=$ TO ~",
        "FOR B=$ TO ~ STEP -1",
        "NEXT",
        "IF $ GSB 60",
        "IF $ RTN",
        "IF $ END",
        "COPY #A10+$,#A00,~",
        "POKE #8CC,$",
    ];
    (prop::sample::select(forms), value.clone(), value)
        .prop_map(|(form, a, b)| form.replace('$', a).replace('~', b))
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn an_operator_stays_within_its_bounds((a, x) in any_interval(), (b, y) in any_interval()) {
        use Operator::*;
        for operator in [
            Multiply, Divide, Remainder, BitAnd, BitXor, ShiftLeft, ShiftRight, Add, Subtract, BitOr,
            Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, And, Or,
        ] {
            let Some(value) = operator.apply(x, y) else { continue };
            for b in [b, Interval::exactly(y.into())] {
                prop_assert!(binary(operator, a, b).holds(Interval::exactly(value.into())), "{operator:?}");
            }
        }
    }

    #[test]
    fn a_run_changes_no_byte_outside_the_footprint(lines in prop::collection::vec(any_statement(), 8)) {
        let rows = (1..).zip(&lines).map(|(number, line)| format!("{number}0 {line}\n"));
        let text = rows.collect::<String>() + "90 POKE #A00+A,7:POKE #A40+B,7:POKE #A80+I,7";
        let mut computer = loaded(&text);
        let fresh = computer.machine.clone();
        let graph = Graph::of(&fresh.program);
        let mut changed = Vec::new();
        computer.quiet = true;
        for turn in 1..4 {
            computer.machine.variables.set(Cell::letter(b'N'), turn);
            computer.machine.variables.set(Cell(64), turn * 9);
            computer.start();
            let stop = computer.run_alone(2000);
            let differs = |&it: &u16| computer.machine.peek(Address(it)) != fresh.peek(Address(it));
            changed.extend((0x900..0x1000).filter(differs));
            if stop != crate::basic::Stop::Ended(Ok(())) {
                break;
            }
        }
        for precision in [Precision::Intervals, Precision::Exact(graph.address_variables())] {
            if let Some(found) = Search::new(&graph, &fresh, Start::Player, precision).finish() {
                prop_assert!(changed.iter().all(|&it| found.writes.contains(it.into())), "{text}");
            }
        }
    }
}
