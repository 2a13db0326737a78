use proptest::prelude::*;

use super::*;
use crate::basic::{Computer, Stop};
use crate::i18n::Localize;
use crate::machine::Address;

fn minified(text: &str) -> (String, String) {
    let (listing, notes) = parse(text.as_bytes()).unwrap().minified();
    (
        listing.to_unicode().trim_end().into(),
        notes.iter().map(|it| it.localize().english().to_owned()).collect(),
    )
}

/// The patterns, variables and screen after a run, and the error that ended it.
fn outcome(text: &str) -> Option<(Vec<u8>, Option<crate::basic::Error>)> {
    let mut computer = Computer::new(Capacity::LARGEST);
    parse(text.as_bytes()).unwrap().load_into(&mut computer).unwrap();
    computer.quiet = true;
    computer.start();
    let Stop::Ended(ended) = computer.run_alone(5000) else { return None };
    let memory =
        computer.machine.dump()[Address::PATTERNS.0.into()..Address::PROGRAM.0.into()].to_vec();
    Some((memory, ended.err().map(|fault| fault.error)))
}

#[test]
fn comments_labels_spaces_and_lines_go() {
    let listing = "10 REM DEMO\n20 LOCATE 1, #2\n30 GOSUB @TELL : END\n90 'SUB\n100 @TELL\n\
                   110 IF (A == 0) AND NOT B THEN PRINT \"A  B\"\n120 RETURN";
    assert_eq!(
        minified(listing),
        ("1 LC1,2:GSB2:END\n2 IFA=0&&!B?\"A  B\n3 RTN".into(), String::new())
    );
}

#[test]
fn an_edit_that_would_change_the_reading_is_not_made() {
    assert_eq!(minified("10 IF (F) OR G THEN A=(1+2)*3").0, "1 IF(F)ORGA=(1+2)*3");
    assert_eq!(
        minified("10 ?\"A \n20 A=A+1:IF A<3 CONT\n30 'SPEED=9 x").0,
        "1 ?\"A \"\n2 A=A+1:IFA<3CONT\n3 'SPEED=9"
    );
}

#[test]
fn a_label_after_a_condition_still_ends_at_its_colon() {
    assert_eq!(minified("10 IF 1 @AB : PRINT 2").0, "1 IF1@AB :?2");
}

#[test]
fn a_new_that_may_not_happen_costs_no_lines() {
    assert_eq!(minified("10 PRINT 1\nIF A NEW").0, "1 ?1\nIF A NEW");
    assert_eq!(minified("10 PRINT 1\nA=1/0:NEW").0, "10 PRINT 1\nA=1/0:NEW");
}

#[test]
fn a_computed_jump_keeps_every_line() {
    let (text, note) = minified("10 GOTO 20 + A*10\n20 REM\n30 PRINT 1");
    assert_eq!(text, "10 GOTO20+A*10\n20 '\n30 ?1");
    assert!(note.contains("computed jump"), "{note}");
}

#[test]
fn a_program_that_may_see_its_text_is_left_alone() {
    for listing in [
        "10 PRINT PEEK(#C05)",
        "10 A=1536 : PRINT PEEK(A*2)",
        "10 A=A+1 : POKE #900+A,1 : CONT",
        "10 FOR I=0 TO 768 : POKE #900+I,1 : NEXT",
        "10 POKE #8CD,12 : PRINT PEEK(A)",
        "10 A=\"AB\" : PRINT ASC(A+9)",
        "10 COPY #900,#BFF,9",
        "10 PRINT FREE()",
        "10 A=USR(#700) : END",
        "10 GOTO 30\n20 ..##..\n30 END",
    ] {
        let (text, note) = minified(listing);
        assert_eq!(text, listing);
        assert!(note.contains("left as it is"), "{note}");
    }
    assert!(minified("10 REM\u{100}GOTO 10").1.contains("left as it is"));
}

#[test]
fn memory_that_is_provably_elsewhere_is_no_obstacle() {
    let listing =
        "10 V=#900\n20 FOR I=0 TO 767\n30 POKE V+I, PEEK(#D00+I%2)\n40 NEXT\nPOKE #D00,65,66";
    assert_eq!(
        minified(listing).0,
        "1 V=#900:FORI=0TO767:POKEV+I,ASC(#D00+I%2):NEXT\nPOKE #D00,65,66"
    );
}

#[test]
fn a_board_gets_its_own_bytes_in_order() {
    let listing = parse("Title\nNEW\n' note\n20 ?\"が\"\n10 CLS\nRUN".as_bytes()).unwrap();
    assert_eq!(
        listing.to_machine_bytes(),
        (b"NEW\n10 CLS\n20 ?\"\xB6\xDE\"\nRUN\n".into(), vec![])
    );
    assert_eq!(parse("10 ?\"␊\"".as_bytes()).unwrap().to_machine_bytes().1.len(), 2);
}

fn any_statement() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(vec![
        "(F)", "(I)", "E", "(S)", "(T)", "O", "(N)", "(A)", "1", "(#A)", "UP", "RND(9)",
    ]);
    let value = leaf.prop_map(String::from).prop_recursive(2, 4, 2, |inner| {
        let operator =
            prop::sample::select(vec!["+", "-", "*", " OR ", " AND ", "==", "<", " MOD ", "&"]);
        (inner.clone(), operator, inner).prop_map(|(a, operator, b)| format!("({a}{operator}{b})"))
    });
    let forms = vec![
        "F = $",
        "S = S + $",
        "A = NOT $",
        "PRINT $;",
        "PRINT \"X \", $",
        "IF $ THEN E = E + 1",
        "IF $ : PRINT 1 ELSE T = 2",
        "IF $ GOTO 50",
        "GOSUB @SUB",
        "FOR I = 0 TO $ & 3 : N = N + I : NEXT",
        "O = O + 1 : IF O < 3 CONT",
        "REM ELSE",
        "IF $ @MARK : T = T + 1 ELSE @END",
        "PRINT \"OPEN",
        "IF $ THEN 'NOTHING",
        "POKE #900 + ($ & 63), $",
    ];
    (prop::sample::select(forms), value).prop_map(|(form, value)| form.replace('$', &value))
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn a_minified_program_does_the_same(lines in prop::collection::vec(prop::collection::vec(any_statement(), 1..3), 5..9)) {
        let numbered = (1..).zip(lines).map(|(n, statements)| format!("{n}0 {}\n", statements.join(" : ")));
        let before = numbered.collect::<String>() + "500 END\n600 @SUB\n610 T = T * 2 + 1\n620 RETURN";
        let (after, _) = minified(&before);
        prop_assume!(outcome(&before).is_some());
        prop_assert_eq!(outcome(&before), outcome(&after), "{}\n{}", before, after);
    }
}
