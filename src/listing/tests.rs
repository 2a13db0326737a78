use proptest::prelude::*;

use super::*;
use crate::basic::Computer;
use crate::i18n::Localize;
use crate::machine::{Address, Capacity};
use unicode_width::UnicodeWidthStr;

/// The stored lines, with each byte as the character of the same number.
#[track_caller]
fn stored(file: impl AsRef<[u8]>) -> Vec<String> {
    let computer = loaded(file).0;
    let line = |line: crate::machine::Line| {
        format!(
            "{} {}",
            line.number,
            line.text.iter().map(|&byte| char::from(byte)).collect::<String>()
        )
    };
    computer.machine.program.lines().map(line).collect()
}

#[track_caller]
fn loaded(file: impl AsRef<[u8]>) -> (Computer, Vec<String>) {
    let listing = parse(file.as_ref()).unwrap();
    let mut computer = Computer::new(Capacity::STANDARD);
    let more = listing.load_into(&mut computer).unwrap();
    (
        computer,
        listing.warnings().iter().chain(&more).map(|it| it.localize().english().into()).collect(),
    )
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    parse(file.as_ref())
        .and_then(|it| it.program_bytes(Capacity::STANDARD))
        .unwrap_err()
        .localize()
        .english()
        .into()
}

fn variable(computer: &Computer, letter: u8) -> i16 {
    computer.machine.variables.get(crate::machine::Cell::letter(letter))
}

fn encoded(encoding: &'static encoding_rs::Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, lost) = encoding.encode(text);
    assert!(!lost);
    bytes.into()
}

fn full_width(text: &str) -> String {
    let widen = |c| match c {
        ' ' => '\u{3000}',
        '"' => '”',
        '\'' => '’',
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    text.chars().map(widen).collect()
}

#[test]
fn every_mixture_of_habits_gives_the_same_program() {
    let plain = "10 CLS:A=-3:'ﾒﾓ\n20 IF A<0 ?\"ｶﾞﾝﾊﾞﾚ\";A\n30 END\n";
    let wanted = [
        "10 CLS:A=-3:'\u{D2}\u{D3}",
        "20 IF A<0 ?\"\u{B6}\u{DE}\u{DD}\u{CA}\u{DE}\u{DA}\";A",
        "30 END",
    ];
    let spellings = [
        plain.to_owned(),
        plain.replace("ｶﾞﾝﾊﾞﾚ", "がんばれ").replace("ﾒﾓ", "メモ"),
        full_width(plain),
        plain.replace("?\"", "?“").replace("\";", "”;").replace('\'', "‘"),
        plain.replace('\n', " \n"),
        plain.replace('\n', " \t\n"),
        plain.lines().map(|row| format!("{row}{:1$}\n", "", 40 - row.width())).collect(),
        plain.replace("\n20 ", "\n\n \t20\t"),
        plain.lines().map(|row| format!("> {row}\n")).collect(),
    ];
    let surroundings = [
        ("", ""),
        ("3目並べ\n\n", "\n# 遊び方：実行するだけ\n2024/05/01 Taro"),
        (
            "3 in a row\n```basic\ncls:new\n' 三目並べの表示\n",
            "```\nSAVE 1\nRUN\n1. Press the space bar",
        ),
    ];
    let encodings: [fn(&str) -> Vec<u8>; _] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.nfd().collect::<String>().into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        |text| encoded(encoding_rs::SHIFT_JIS, text),
        |text| encoded(encoding_rs::EUC_JP, text),
    ];
    for spelling in &spellings {
        for (above, below) in surroundings {
            for line_end in ["\n", "\r\n", "\r"] {
                let text = format!("{above}{spelling}{below}").replace('\n', line_end);
                for (index, encode) in encodings.iter().enumerate() {
                    let program =
                        parse(&encode(&text)).and_then(|it| it.program_bytes(Capacity::STANDARD));
                    assert!(program.is_ok(), "encoding {index} of {text:?}: {program:?}");
                    assert_eq!(stored(encode(&text)), wanted, "encoding {index} of {text:?}");
                }
            }
        }
    }
}

#[test]
fn high_codes_load_from_each_convention() {
    let wanted = ["10 ?\"\u{80}\u{90}\u{A0}\u{A5}\u{B1}\u{E5}\u{FD}\""];
    assert_eq!(stored(b"10 ?\"\x80\x90\xA0\xA5\xB1\xE5\xFD\""), wanted);
    assert_eq!(stored("10 ?\"　・¥･ｱ♥🏃\""), wanted);
    assert_eq!(stored("10 ?\"　・￥･あ❤\u{FE0F}🏃\u{200D}♀\u{FE0F}\""), wanted);
    assert_eq!(stored("10 ?\"\u{180}\u{190}\u{1A0}\u{1A5}\u{1B1}\u{1E5}\u{1FD}\""), wanted);
    assert_eq!(stored(wanted[0]), wanted);
    assert_eq!(stored("10\u{A0}?\"A\u{A0}B¥\"¥"), ["10 ?\"A B\u{A0}\"\\"]);
    assert_eq!(stored(b"10\xA0?\x93HI\x94:\x91NOTE"), ["10 ?\"HI\":'NOTE"]);
}

#[test]
fn raw_graphics_are_not_taken_for_japanese() {
    let bytes = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let lines = [
        "10 ?\"\u{83}\u{83}\u{83}\u{83}\"",
        "20 ?\"\u{98}\u{91}\u{91}\u{99}\u{92}O\u{92}X\"",
        "30 '\u{88}\u{F0}pG\u{1}\u{E}\u{9}",
        "40 ?\"\u{A5}\u{A5}\u{A5}\u{A5}\u{B1}\u{B2}\"",
        "50 ?\"\u{CA}\u{B2}\"",
    ];
    for line in lines {
        assert_eq!(stored(bytes(line)), [line]);
    }
    for note in ["' 三目並べの表示\n".into(), encoded(encoding_rs::SHIFT_JIS, "' 三目並べの表示\n")]
    {
        assert_eq!(stored([note, bytes(&lines.join("\n"))].concat()), lines);
    }
}

#[test]
fn a_character_that_the_machine_lacks_is_an_error_unless_in_a_comment() {
    assert!(
        refusal("10 CLS\r\n20 ?\"ｱ漢\"")
            .starts_with("line 2, column 7: the machine has no character `漢`")
    );
    assert_eq!(stored("10 A=2×3÷1≠4≦5"), ["10 A=2*3/1<>4<=5"]);
    assert!(refusal("10 ?\"ｱ≠\"").contains("write `<>`"));
    assert!(refusal(encoded(encoding_rs::SHIFT_JIS, "10 ?\"あなたの勝ち\"")).contains("`勝`"));
    assert_eq!(stored("10 CLS:REM 漢字"), ["10 CLS:REM ??"]);
    assert!(loaded("10 CLS:REM 漢字").1[0].starts_with("line 1, column 12"));
}

#[test]
fn every_stored_byte_is_kept() {
    let lines =
        ["10  print \"a ", "20 A=1 ", "30 END", "40 '#  # ", "50 ..##..", "60 PRNT 1", "70 ABCD"];
    assert_eq!(stored(lines.join("\n")), lines);
    assert_eq!(stored("30 END\n10 ?1\n20 ?2\n10 ?3\n20\n\x1A"), ["10 ?3", "30 END"]);
}

#[test]
fn prose_is_skipped_with_its_line() {
    let file =
        "3MOKU\nRemember to press F5\n10 CLS // wipe\n10行目で消します\n@someone\n20 END\n0 'TITLE";
    assert_eq!(stored(file), ["10 CLS", "20 END"]);
    let rows: Vec<_> =
        parse(file.as_bytes()).unwrap().warnings().iter().map(|it| it.place.unwrap().row).collect();
    assert_eq!(rows, [1, 2, 3, 4, 5, 7]);
}

#[test]
fn commands_act_in_order_but_never_save_or_start_the_finished_program() {
    let file = "10 A=7\nRUN\nNEW\n10 B=1\nFOR I=0 TO 1:POKE #D00+I,40+I:NEXT\nSAVE 0:C=2:RUN";
    let (computer, warnings) = loaded(file);
    assert_eq!(b"ABC".map(|letter| variable(&computer, letter)), [7, 0, 2]);
    assert_eq!(computer.machine.peek(Address(0xD01)), 41);
    assert!(
        computer.is_at_prompt() && computer.machine.screen.visible().iter().all(|&cell| cell == 0)
    );
    assert!(warnings[0].contains("NEW") && warnings[1].contains("SAVE 0"), "{warnings:?}");
}

#[test]
fn commands_that_never_end_are_cut_short() {
    let (computer, warnings) =
        loaded("10 A=A+1:WAIT 9:CONT\nRUN\nINPUT B\nWAIT 32767:WAIT 32767\n20 END");
    assert_eq!((warnings.len(), variable(&computer, b'A')), (3, 0));
    assert_eq!(computer.machine.clock.frames(), 0);
    assert!(
        refusal("10 END\n".to_owned() + &"FOR I=0 TO 1 STEP 0:NEXT\n".repeat(99))
            .contains("too much work")
    );
}

#[test]
fn a_label_source_is_numbered() {
    let source = "My game\nNEW\n'TITLE\n@CHKX\nGSB @CHK:?\"@CHK\":'@CHK\n\n// note\n@CHK\n@TWO\n\
                  IF A GOTO @CHKX+1 ELSE GOTO @OUT\n@KEPT:GOTO @KEPT\n@OUT\n";
    let wanted = [
        "1 'TITLE",
        "2 GSB 3:?\"@CHK\":'@CHK",
        "3 IF A GOTO 2+1 ELSE GOTO 5",
        "4 @KEPT:GOTO 4",
        "5 END",
    ];
    assert_eq!(stored(source), wanted);
    assert_eq!(stored(full_width("@A\nGOTO @A\nSAVE 1\nRUN")), ["1 GOTO 1"]);
    assert_eq!(stored("NEW\nPOKE #C00,10,0,2,63,49\nRUN"), ["10 ?1"]);
    assert_eq!(stored("?1\nRUN"), ["1 ?1", "2 RUN"]);
    assert_eq!(
        refusal("@LOOP\nGOTO @LOPO"),
        "line 2, column 6: there is no label @LOPO; did you mean @LOOP?"
    );
    assert_eq!(refusal("@A\n?1\n@A\n?2"), "line 3, column 1: the label @A is already on line 1");
}

#[test]
fn a_listing_that_does_not_fit_says_by_how_much() {
    let lines = |count| (1..=count).map(|n| format!("{n} A=1234567890\n")).collect::<String>();
    assert_eq!(stored(lines(64)).len(), 64);
    assert_eq!(
        refusal(lines(65)),
        "the program needs 1040 bytes, 16 more than the machine's 1024; --memory 2K makes room"
    );
    assert!(parse(lines(1024).as_bytes()).unwrap().program_bytes(Capacity::LARGEST).is_ok());
    assert_eq!(stored(lines(64).replace("890\n2", "890 \n2")), stored(lines(64)));
    assert!(refusal("' sanmoku program, format 1\n10 END\nPOKE #1400,1").contains("--memory 3K"));
}

#[test]
fn spaces_after_comments_go_to_make_room_unless_they_may_be_data() {
    let comments: String =
        (2..=64).map(|n| format!("{n} 'ABCDEFGHIJK{}\n", " ".repeat(n % 3))).collect();
    assert_eq!(stored(format!("1 END\n{comments}"))[1], "2 'ABCDEFGHIJK");
    assert!(refusal(format!("1 ?PEEK(#C20)\n{comments}")).contains("--memory"));
}

#[test]
fn a_label_source_may_have_a_title() {
    for title in ["LIST", "List 1", "LIST 1: game", "New game", "\"Game\" by me", "3目並べ"] {
        assert_eq!(
            stored(format!("{title}\n@A\nLIST\nGOTO @A")),
            ["1 LIST", "2 GOTO 1"],
            "{title}"
        );
    }
}

#[test]
fn colour_codes_are_dropped_only_from_rows_that_start_with_one() {
    let file = "\x1B[1;32m10\x1B[m\x1B[K CLS\n20 ?\"\x1B[1m";
    assert_eq!(stored(file), ["10 CLS", "20 ?\"\x1B[1m"]);
}

#[test]
fn what_is_not_a_listing_is_refused() {
    assert!(refusal(vec![b'\n'; LARGEST_FILE + 1]).contains("1 MB"));
    assert!(refusal(b"\x7FELF\x02\x01\x01\0\0\0\x03\0>").contains("not a text file"));
    assert!(refusal("10 CLS\n40000 END").starts_with("line 2, column 1: a line number is"));
    assert!(refusal("'\n".repeat(30_001)).contains("30000 lines"));
    assert!(refusal("{\\rtf1\\ansi 10 CLS}").contains("RTF"));
    assert!(refusal("Dear reader,\nhello.").contains("no BASIC"));
    assert!(refusal(format!("10 ?\"{}", "A".repeat(300))).contains("254"));
}

#[test]
fn no_line_is_long_enough_to_exhaust_the_stack() {
    for piece in ["1", "1 ", "@A", "(", "-", "1+", "[", "IF1", "#A"] {
        let file = |length: usize| format!("@A\nGOTO {}", piece.repeat(length / piece.len()));
        assert!(
            check(file(LONGEST_ROW - 5).as_bytes(), Capacity::STANDARD)
                .unwrap()
                .findings
                .iter()
                .any(|it| it.severity == Severity::Error)
        );
        assert!(
            refusal(file(LONGEST_ROW + 5)).starts_with("line 2, column 5001: this line is far")
        );
    }
}

#[test]
fn pasted_text_becomes_keys() {
    assert_eq!(keystrokes("  １０　?“が漢”\r\n yes"), b"10 ?\"\xB6\xDE?\"\n yes");
}

#[test]
fn other_text_is_decoded_too() {
    assert_eq!(decode_text(&encoded(encoding_rs::SHIFT_JIS, "黒 f5\r\n")), "黒 f5\n");
    assert_eq!(decode_text(b"\xFF\xFEf\x005\0\r\0"), "f5\n");
    assert_eq!(decode_text(b"\xEF\xBB\xBFf5"), "f5");
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn any_file_loads_or_is_refused(
        parts in prop::collection::vec(prop_oneof![
            1 => prop::collection::vec(any::<u8>(), 1..3),
            5 => prop::sample::select(vec![
                "\n", "\n", "\n10 ", "\n2", " ", "@A", "@", "\"", "“", "”", "'", ":", "//", "GOTO", "RUN", "NEW", "?",
                "A=", "IF", "ELSE", "(", "REM", "あ", "漢", "\u{200B}", "\t", "1", "POKE#C02,", "\r", "\u{120}",
            ]).prop_map(Vec::from),
        ], 0..24),
    ) {
        let file = parts.concat();
        if let Ok(program) = parse(&file).and_then(|it| it.program_bytes(Capacity::STANDARD)) {
            let again = parse(to_slot_text(&program).as_bytes()).unwrap().program_bytes(Capacity::STANDARD);
            prop_assert_eq!(again, Ok(program));
        }
    }
}
