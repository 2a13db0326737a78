use encoding_rs::SHIFT_JIS;
use proptest::prelude::*;

use super::*;

fn program(file: impl AsRef<[u8]>) -> Program {
    program_in(file.as_ref(), Capacity::STANDARD).unwrap()
}

fn typed(file: impl AsRef<[u8]>, lines: &[(i16, &[u8])]) -> Program {
    let mut program = program(file);
    lines.iter().for_each(|&(number, text)| program.store(LineNumber(number), text).unwrap());
    program
}

fn rewritten(file: &str, program: &Program) -> String {
    String::from_utf8(rewrite(file.as_bytes(), program)).unwrap()
}

fn edited(file: &str, lines: &[(i16, &[u8])]) -> String {
    rewritten(file, &typed(file, lines))
}

#[test]
fn no_old_text_keeps_the_new_file_from_loading() {
    let wanted = typed("10 A=2", &[(15, b"?1")]);
    let long = "word ".repeat(2000);
    for (file, kept) in [("\n\0\x04A=2", "' 10 A=2"), ("\0a\0\0b", "ab"), (&long, "' word word")] {
        let saved = rewritten(file, &wanted);
        assert_eq!(program(&saved).bytes(), wanted.bytes());
        assert!(saved.contains(kept), "{saved}");
    }
}

#[test]
fn only_the_changed_rows_are_touched() {
    assert_eq!(
        edited(
            "NEW\n10 A=1 // one\n\n' two\n20 A=2\n30 A=3\nRUN\n",
            &[(5, b"B=0"), (10, b"A=7"), (15, b"B=1"), (30, b"")]
        ),
        "NEW\n5 B=0\n'10 A=1 // one\n10 A=7\n15 B=1\n\n' two\n20 A=2\nRUN\n"
    );
    assert_eq!(edited("1 ?1\n2 ?2\n1 ?3\n", &[(1, b"")]), "1 ?1\n2 ?2\n1\n");
    let renumbered = program("10 ?1\n20 GOTO 10");
    assert_eq!(rewritten("1 ?1\n' again\n2 GOTO 1\n", &renumbered), "10 ?1\n' again\n20 GOTO 10\n");
}

#[test]
fn data_behind_the_listing_is_poked_once() {
    let file = "10 ?1\nPOKE #F00,1,2\n";
    let poked = |value| program(format!("{file}POKE #F01,{value}"));
    let twice = rewritten(&rewritten(file, &poked(5)), &poked(0));
    assert_eq!(twice, format!("{file}POKE #F01,0{POKE_MARK}\n"));
}

#[test]
fn a_label_source_keeps_its_labels() {
    let file = "A=0\n@MORE\nA=A+1\nIF A<5 GOTO @MORE\n";
    assert_eq!(
        edited(file, &[(3, b"IF A<2 GOTO 2"), (4, b"END")]),
        "A=0\n@MORE\nA=A+1\nIF A<2 GOTO @MORE\nEND\n"
    );
    assert_eq!(
        edited(file, &[(9, b"END")]),
        "1 A=0\n'@MORE\n2 A=A+1\n'IF A<5 GOTO @MORE\n3 IF A<5 GOTO 2\n9 END\n"
    );
}

#[test]
fn a_file_that_cannot_be_changed_in_place_stays_as_comments() {
    let text = edited("1 ?1\n2 ?2\nRENUM\n", &[(10, b"")]);
    assert!(text.ends_with("\n20 ?2\n' 1 ?1\n' 2 ?2\n' RENUM\n"), "{text}");
}

#[test]
fn changes_combine_unless_they_clash() {
    let both = |ours, theirs| {
        combine(&program("1 A=1\n2 B=2"), &program(ours), &program(theirs))
            .map(|it| listing::to_text(it.bytes()))
    };
    assert_eq!(both("1 A=5\n2 B=2", "1 A=1\n3 C=3").unwrap(), "1 A=5\n3 C=3\n");
    assert_eq!(both("1 A=5\n2 B=2", "1 A=6\n2 B=2"), None);
    assert_eq!(both("1 A=5\n2 B=2", "2 B=2"), None);
    assert_eq!(both("10 A=1\n20 B=2", "1 A=1\n2 B=2\n3 GOTO 1"), None);
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn the_file_loads_as_the_program_and_keeps_all_else(
        rows in prop::collection::vec(prop_oneof![
            "[1-9]0 (A=[0-9]|GOTO 10|\\?\"ｱｲ\"|'ｳ)",
            "' (a note|これはメモです)|LET \\[9\\],4,2|POKE #F00,[1-9]|[1-9]0|",
        ], 0..12),
        edits in prop::collection::vec((1..20i16, "B=[0-9]|\\?\"ｶﾅ\"|"), 1..5),
        end in "\n|\r\n|\r",
        encoding in 0..4,
    ) {
        let encode = |text: &str| -> Vec<u8> {
            match encoding {
                0 | 1 => text.into(),
                2 => SHIFT_JIS.encode(text).0.into(),
                _ => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            }
        };
        let mark = if encoding % 2 == 1 { "\u{FEFF}" } else { "" };
        let head = format!("{mark}' これは見出しです{end}1 CLS{end}");
        let file = encode(&(head.clone() + &rows.join(&end) + &end));
        let mut wanted = program(&file);
        for (number, text) in &edits {
            wanted.store(LineNumber(number * 5), &listing::keystrokes(text)).unwrap();
        }
        let saved = rewrite(&file, &wanted);
        prop_assert_eq!(listing::to_text(program(&saved).bytes()), listing::to_text(wanted.bytes()));
        prop_assert!(saved.starts_with(&encode(&head)) && saved.ends_with(&encode(&end)));
        let unnumbered = |file: &[u8]| -> Vec<String> {
            let is_unnumbered = |row: &&str| !row.starts_with(|c: char| c.is_ascii_digit());
            listing::decode_text(file).lines().filter(is_unnumbered).map(Into::into).collect()
        };
        prop_assert_eq!(unnumbered(&saved), unnumbered(&file));
    }
}
