//! Whatever is typed or poked, the computer neither panics nor ignores Esc, and it does the same
//! however its run is cut up.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{run_by, started};
use crate::basic::{Computer, Pace};
use crate::machine::{Address, Capacity, code};
use crate::testing::seeded;

const FORMS: &str = "A=_|I=_|[_]=_|?_;|?CHR$(_,_)|?STR$(_);DEC$(_,_);HEX$(_,_)|IF _ GOTO _|\
    IF _ A=_ ELSE I=_|FOR I=_ TO _|FOR [A]=_ TO _ STEP _|NEXT|NEXT|GOTO _|GSB _|RTN|CONT|RUN|\
    POKE _,_|POKE #C00+_,_,_|POKE #1082+_,_|COPY _,_,_|LC _,_|VIDEO _|SCROLL _|DRAW _,_,_,_|\
    INPUT A|WAIT _|LIST _|RENUM _,_|PLAY _|TEMPO _|BEEP _,_|LET [_],_,_|A=USR(_,_)|OUT _,_|\
    WS.LED _|FILES _|LRUN _|SLEEP|OK _|UART _|@L|'";
const OPERANDS: &str = "0 1 2 3 5 -1 21 58 32767 -32768 A I A+1 I*9 [I] RND(5) RND(256) #700 #900 \
    #BFF #C00 #C02 #C09 #FFF #1003 #1149 @L \"$C\" INKEY() PEEK(#C00+I) SCR(A,I) LEN(A)";

/// Mostly well formed, so that it gets far enough to do harm.
fn statement() -> impl Strategy<Value = Vec<u8>> {
    let forms: Vec<_> = FORMS.split('|').collect();
    let operands: Vec<_> = OPERANDS.split_whitespace().collect();
    let filled = (select(forms), vec(select(operands), 5)).prop_map(|(form, operands)| {
        operands.iter().fold(form.to_owned(), |text, operand| text.replacen('_', operand, 1))
    });
    prop_oneof![30 => filled.prop_map(String::into_bytes), 1 => vec(any::<u8>(), 1..12)]
}

fn line() -> impl Strategy<Value = Vec<u8>> {
    vec(statement(), 1..4).prop_map(|statements| statements.join(&b':'))
}

fn pace() -> impl Strategy<Value = Pace> {
    select(vec![Pace::MAX, Pace::times(9.0).unwrap()])
}

#[track_caller]
fn assert_escape_works(computer: &mut Computer) {
    computer.type_key(code::ESCAPE);
    if !computer.is_at_prompt() {
        let before = computer.statements();
        computer.run(u64::MAX);
        assert!(computer.is_at_prompt());
        assert_eq!(computer.statements(), before);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_typed_bytes_defeat_escape(
        lines in vec((prop::option::of(1..6u8), prop_oneof![line(), vec(any::<u8>(), 0..80)]), 1..12),
    ) {
        let mut computer = Computer::new(Capacity::STANDARD);
        for (number, text) in lines {
            let number = number.map_or(String::new(), |number| format!("{number} "));
            for key in number.bytes().chain(text).chain([code::ENTER]) {
                computer.type_key(key);
                run_by(&mut computer, 200, 200);
            }
            assert_escape_works(&mut computer);
        }
    }

    #[test]
    fn no_pokes_defeat_escape(
        lines in vec(line(), 1..8),
        pokes in vec((prop_oneof![0xC00..0xC80i16, 0xFF0..0x1190i16, any::<i16>()], any::<u8>()), 1..12),
        pace in pace(),
    ) {
        let mut computer = started(&lines);
        computer.pace = pace;
        for (address, byte) in pokes {
            if computer.is_at_prompt() {
                computer.start();
            }
            run_by(&mut computer, 3, 3);
            computer.machine.poke(Address::from(address), byte);
            run_by(&mut computer, 300, 300);
        }
        assert_escape_works(&mut computer);
    }

    #[test]
    fn stepping_does_what_running_does(lines in vec(line(), 1..8), pace in pace()) {
        let [stepped, run] = [1, 300].map(|stride| {
            let mut computer = started(&lines);
            computer.pace = pace;
            let stop = run_by(&mut computer, 300, stride);
            ((stop, computer.statements(), computer.machine.clock.now()), computer.machine.dump())
        });
        prop_assert_eq!(stepped.0, run.0);
        prop_assert_eq!(stepped.1.iter().zip(&run.1).position(|(a, b)| a != b), None);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn copying_a_block_is_copying_its_bytes(
        [to, from] in [0x6F0..0xC20i16, 0x6F0..0xC20i16],
        near in prop::option::of(-8..8i16),
        count in -4..280i16,
    ) {
        let to = near.map_or(to, |distance| from + distance);
        let mut by_bytes = Computer::new(Capacity::STANDARD).machine;
        (0x700..0xD80i16).for_each(|at| by_bytes.poke(at.into(), (at % 251) as u8));
        let mut at_once = by_bytes.clone();
        at_once.copy(to, from, count);
        for step in (0..count.abs()).map(|done| done * count.signum()) {
            by_bytes.poke((to + step).into(), by_bytes.peek((from + step).into()));
        }
        prop_assert!(at_once.dump() == by_bytes.dump());
    }
}
