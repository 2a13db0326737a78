//! Listings in the forms in which people publish them, and what `check` and `pack` say of them.

mod common;

use common::Sandbox;
use encoding_rs::{EUC_JP, ISO_2022_JP, SHIFT_JIS, UTF_8};

/// What a command writes to standard output and to standard error for this file.
fn output(command: &[&str], file: impl AsRef<[u8]>) -> (String, String) {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", file);
    let finished = sandbox.run(&[command, &["a.bas"]].concat());
    (finished.stdout, finished.stderr)
}

fn packed(file: impl AsRef<[u8]>) -> (String, String) {
    output(&["pack", "--unicode"], file)
}

fn minified(file: &str) -> (String, String) {
    output(&["pack", "--unicode", "--minify"], file)
}

fn ran(file: impl AsRef<[u8]>) -> (String, String) {
    output(&["run", "--headless"], file)
}

fn checked(file: impl AsRef<[u8]>) -> String {
    output(&["check"], file).0
}

const LOOP: &str = "10 A=0\n20 A=A+1:?A\n30 IF A<3 GOTO 20\n";

#[test]
fn numbered_notes_replace_no_line() {
    let notes = [
        "\n解説\n10 A=0で初期化\n20 ?で表示する\n30 IFで調べる\n40 ENDはいらない",
        "30 GOTOで戻る",
        "10 初期化\n20 表示\n30 判定",
        "\n10：変数を消す\n20～30 くりかえし",
        "\n20 \"A\"ではなく数を出す",
        "\n10 REMは使わない\n20 @LOOPと書いてもよい",
        "\n10\n  はじめの値をきめる\n20\n  ひとつふやす",
        "\n10 ｼｮｷｶ\n20 ﾋｮｳｼﾞ",
        "\nNotes\n10 Clear\n20 PRINT shows the count\n30 Go to 20",
        "10 sets A=0",
        "\n10 Remember the count\n30 IF it's small, go back",
        "\n10 SETUP\n20 COUNT\n30 REPEAT",
        "\n20-30: the loop",
    ];
    for note in notes {
        for encoding in [UTF_8, SHIFT_JIS, EUC_JP, ISO_2022_JP] {
            let (program, said) = packed(encoding.encode(&format!("{LOOP}{note}\n")).0);
            assert_eq!(program, LOOP, "{note} in {}: {said}", encoding.name());
            assert!(said.contains("skipped"), "{said}");
        }
    }
    assert_eq!(packed(format!("10 A=0は初期化\n\n{LOOP}")).0, LOOP);
}

#[test]
fn repeated_code_replaces_its_line_even_if_mistyped() {
    for line in ["20 ?A*2", "20 PRNT A", "20 prnt \"a b c\"", "20 ?\"ｱｲ\"", "20 'OFF", "20 ..##.."]
    {
        for between in ["", "\n10 最初の値\n30 NEXTではない\n\n改造\n"] {
            let wanted = LOOP.replace("20 A=A+1:?A", line);
            assert_eq!(packed(format!("{LOOP}{between}{line}\n")).0, wanted, "{between}");
        }
    }
    assert!(checked("10 CLS\n20 PRINT こんにちは\n30 END").contains("error"));
}

#[test]
fn numbered_steps_do_not_make_a_label_source_a_numbered_listing() {
    assert_eq!(packed("@A\n?1\nGOTO @A\n\n1 RUNで開始\n2 ESCで終了").0, "1 ?1\n2 GOTO 1\n");
}

#[test]
fn a_label_with_a_bad_character_is_blamed_where_it_is_defined() {
    let said = packed("GOTO @LOOP1\n?1\n@LOOP①\nEND").1;
    assert!(said.contains("line 3, column 6: the machine has no character"), "{said}");
}

#[test]
fn a_poked_program_is_loaded_measured_and_checked() {
    let pokes = "POKE #C00,5,0,4,63,57,45\nPOKE 3078,50,0\n";
    for (above, below) in
        [("", "GOTO 5"), ("CLS:NEW\n", "RUN"), ("My game\nCLV\n", "SAVE 1\nGOTO5")]
    {
        let (screen, said) = ran(format!("{above}{pokes}{below}"));
        assert!(screen.starts_with("7\n") && !said.contains("GOTO"), "{screen}{said}");
    }
    assert!(checked(pokes).contains("no errors, no warnings; 8 of 1024 bytes"));
    assert_eq!(minified(pokes).0, pokes);
    assert!(checked(pokes.replace("50,0", "45,0")).contains("in line 5 of the poked program"));
}

#[test]
fn a_dump_of_a_slot_is_a_program_however_it_is_padded() {
    let lines = b"\x0A\x00\x04A=20\x00\xE8\x03\x06?A+10\x00\x00";
    let padded = |bytes: &[u8], padding| {
        let mut file = bytes.to_vec();
        file.resize(1024, padding);
        file
    };
    let marked = [&lines[..], &[0, 0]].concat();
    let bare = &lines[..lines.len() - 2];
    let whole = [padded(lines, 0), padded(lines, 0xFF), padded(&marked, 0xFF), padded(bare, 0xFF)];
    for file in whole.into_iter().chain([marked.clone(), lines.to_vec(), bare.to_vec()]) {
        assert_eq!(packed(&file).0, "10 A=20\n1000 ?A+10\n");
        assert!(checked(&file).contains("no errors, no warnings; 18 of"));
    }
    assert!(packed(&lines[..13]).1.contains("ends in the middle of line 1000"));

    let mut with_data = padded(b"\x01\x00\x0C?PEEK(#FFF)", 0);
    with_data[1023] = 0xFF;
    assert!(ran(with_data).0.starts_with("255\n"));
}

#[test]
fn a_square_is_code_13_only_among_the_other_characters_of_one_five_crowd() {
    let all = "10 '⬛▓▒░🏋🧱🧬⌫⸏⏎🪜◌■□␏␐▯▏▔▁💍↪▕🟰╱╲⛹⭠⭢⭡⭣\n";
    assert_eq!(packed(all).0, format!("10 '{}\n", String::from_iter('␁'..='␟')));
    assert!(packed(all).1.contains("`■` is read as code 13"));
    assert_eq!(packed("▓▓ Title ▓▓\n10 ?\"■□\"").0, "10 ?\"█␎\"\n");
}

#[test]
fn a_listing_for_another_machine_says_so() {
    let cases = [
        ("10 CLS\n20 IF 0 PC.CLEAR 1", "IchigoCake"),
        ("10 IF 0 [300]=1", "IchigoCake"),
        ("' IchigoCake用\n10 CLS", "IchigoCake"),
        ("POKE #E00,10,0,2,63,49,0\nGOTO 10", "IchigoCake"),
        ("10 KBD 1", "later firmware"),
    ];
    for (file, words) in cases {
        assert!(ran(file).1.contains(words) && checked(file).contains(words), "{file}");
    }
    for file in ["10 ?\"PC.CLEAR for IchigoCake\":[101]=1", "10 'For IchigoJam and for IchigoCake"]
    {
        assert!(checked(file).contains("no errors, no warnings"), "{file}");
    }
}

#[test]
fn only_a_comment_names_the_game_and_packing_keeps_it() {
    let game = |file: &str| {
        let (json, said) = output(&["match", "--games", "2", "--json", "random"], file);
        let json: serde_json::Value = serde_json::from_str(&json).expect(&said);
        json["game"].as_str().unwrap().to_owned()
    };
    for comment in ["5 REM Mine, game = tic-tac-toe", "' GAME=TICTACTOE", "// GAME=TICTACTOE"] {
        let player = format!("{comment}\n10 M=[64]");
        for file in [packed(&player).0, minified(&player).0, player] {
            assert_eq!(game(&file), "tictactoe", "{file}");
        }
    }
    assert_eq!(game("10 @PREMIUM:?\"'GAME=TICTACTOE\":M=[64]"), "reversi");
}

#[test]
fn a_minified_player_keeps_its_parameters() {
    let player =
        "10 CLS:T=0\n15 W=(1)\n20 T=30:'Switch when to change\n30 CLS\n40 W=2\n50 K=3\n60 M=[64]";
    assert_eq!(minified(player).0, "1 CLS:T=0:W=(1)\n2 T=30:'SWITCH\n3 CLS\n4 W=2:K=3:M=[64]\n");
    assert_eq!(minified("10 CLS\n20 T=30:'time left\n30 ?T").0, "1 CLS:T=30:?T\n");
}

#[test]
fn minifying_blames_the_line_that_is_the_reason() {
    let cases = [
        ("10 V=#900:POKE V,1\n20 INPUT X:POKE X,1\n30 END", "line 2, column 1: left as it is"),
        ("10 V=#900:POKE V,1\n20 POKE #8F7,12:POKE V,1\n30 END", "line 2, column 1: left as it is"),
        ("10 CLS\n20 'note\n30 ?\"␜\"\n40 END", "line 3, column 1: a real board takes code 28"),
        ("10 'note\n20 ?\"␜\"\n30 END", "line 2, column 1: a real board takes code 28"),
    ];
    for (file, blame) in cases {
        let said = output(&["pack", "--minify"], file).1;
        assert!(said.contains(blame), "{said}");
    }
}

#[test]
fn check_names_a_keyword_that_formed_by_accident() {
    let cases = [
        ("IF U POKE 1,2", "error: `U P` is read as `UP`"),
        ("CLS: if a=u print 1", "error: `u p` is read as `UP`"),
        ("IFUPLAY", "error: the variable `U` and what follows it are read as the keyword `UP`"),
        ("O=1:IF O RTN", "error: `O R` is read as `OR`"),
        ("IF A=#10 BEEP", "error: `#10 BEE` is read as `#10BEE`"),
        ("IF U P=1", "warning: `U P` is read as `UP`"),
    ];
    for (line, wanted) in cases {
        let report = checked(format!("10 {line}"));
        assert!(report.contains(wanted), "{report}");
    }
    assert!(checked("10 IF BTN(U P) POKE #900,#1 0").contains("no errors, no warnings"));
}
