//! Listing files, `check`, `pack`, slots and machine code, through the command line.

mod common;

use common::Sandbox;

#[test]
fn check_points_at_the_mistake_and_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("game.bas", "10 CLS\r\n20 ?\"がんばれ\":GOTO 1O\r\n");
    let checked = sandbox.run(&["check", "game.bas"]);
    let wanted = "\
error: the letter O stands where the digit zero belongs
 --> game.bas:2:18
  |
2 | 20 ?\"がんばれ\":GOTO 1O
  |                      ^
  |
  = help: did you mean `20 ?\"がんばれ\":GOTO 10`?

game.bas: 1 error, no warnings; 30 of 1024 bytes
";
    assert_eq!((checked.status, checked.stdout.as_str()), (1, wanted));
}

#[test]
fn check_speaks_japanese_and_keeps_its_carets_under_wide_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("game.bas", "10 ?\"がんばれ\":ＰＲＮＴ 1\n");
    let checked = sandbox.run(&["check", "game.bas", "--lang", "ja"]);
    let wanted = "\
エラー: `PRNT` ということばは、BASIC にありません。
 --> game.bas:1:12
  |
1 | 10 ?\"がんばれ\":ＰＲＮＴ 1
  |                ^^^^^^^^
  |
  = ヒント: `PRINT` のまちがいではありませんか?

game.bas: エラー 1 個、注意なし。大きさは 20 バイトです (メモリーは 1024 バイト)。
";
    assert_eq!((checked.status, checked.stdout.as_str()), (1, wanted));
}

#[test]
fn slow_commands_are_refused_for_their_work_and_not_their_number() {
    let sandbox = Sandbox::new();
    let check = |statement: &str| {
        sandbox.write("slow.bas", format!("10 END\nFOR I=1 TO 5000:{statement}:NEXT\n"));
        sandbox.run(&["check", "slow.bas"]).stdout
    };
    assert!(check("COPY #900,0,768").contains("no errors, no warnings"));
    assert!(check("COPY 0,0,32767").contains("too much work"));
}

#[test]
fn check_passes_warnings_and_refuses_what_is_no_listing() {
    let sandbox = Sandbox::new();
    sandbox.write("titled.txt", "My game\n10 CLS\n");
    assert!(sandbox.run(&["check", "titled.txt"]).success().contains("no errors, 1 warning;"));
    assert!(sandbox.run(&["check", "3moku"]).success().contains("no errors, no warnings"));
    sandbox.write("shot.bas", b"\x89PNG\r\n");
    assert!(sandbox.run(&["check", "shot.bas"]).refusal().contains("shot.bas: this is a picture"));
    assert!(sandbox.run(&["check", "missing.bas"]).refusal().contains("missing.bas"));
}

#[test]
fn pack_numbers_a_label_source_and_gives_its_size() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "@TOP\nPRINT \"あ\"\nGOTO @TOP\n");
    let packed = sandbox.run(&["pack", "game.txt", "-o", "game.bas"]);
    assert!(packed.stderr.contains("24 bytes; 1000 of 1024 are free"), "{}", packed.stderr);
    assert_eq!(sandbox.read("game.bas"), b"1 PRINT \"\xB1\"\n2 GOTO 1\n");
    assert_eq!(
        sandbox.run(&["pack", "game.bas", "--minify", "--unicode"]).success(),
        "1 ?\"ｱ\":GOTO1\n"
    );
    assert!(
        sandbox.run(&["pack", "game.txt", "-o", "./game.txt"]).refusal().contains("another name")
    );
}

#[test]
fn an_output_of_a_dash_is_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 END");
    assert_eq!(sandbox.run(&["pack", "a.bas", "-o", "-"]).success(), "10 END\n");
    assert!(!sandbox.path("-").exists());
}

#[test]
fn a_listing_that_is_too_big_needs_memory_or_minifying() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", "A = A + 1\n".repeat(80) + "PRINT A\n");
    assert!(sandbox.run(&["run", "big.txt", "--headless"]).refusal().contains("108 more"));
    assert!(
        sandbox
            .run(&["run", "big.txt", "--headless", "--memory", "2K"])
            .success()
            .starts_with("80\n")
    );
    assert_eq!(sandbox.run(&["check", "big.txt"]).status, 1);
    assert_eq!(sandbox.run(&["pack", "big.txt"]).status, 1);
    sandbox.run(&["pack", "big.txt", "--minify", "-o", "small.bas"]).success();
    assert!(sandbox.run(&["run", "small.bas", "--headless"]).success().starts_with("80\n"));
}

#[test]
fn opening_a_file_neither_saves_nor_runs_it() {
    let sandbox = Sandbox::new();
    sandbox.write("disk/slot-000.bas", "10 ?\"MINE\"\n");
    sandbox.write("theirs.txt", "Title\nNEW\n10 ?\"RAN\"\nSAVE 0\nRUN\n");
    let loaded = sandbox.run(&["load", "theirs.txt", "--headless", "--disk", "disk"]);
    assert!(
        loaded.stderr.contains("line 1") && loaded.stderr.contains("SAVE 0"),
        "{}",
        loaded.stderr
    );
    assert!(!loaded.success().contains("RAN"));
    assert_eq!(sandbox.read("disk/slot-000.bas"), b"10 ?\"MINE\"\n");
}

#[test]
fn a_saved_program_and_its_data_come_back_in_another_run_and_as_a_file() {
    let sandbox = Sandbox::new();
    let typing = |keys: &str| {
        sandbox.write("keys", keys);
        sandbox.run(&["run", "--headless", "--disk", "disk", "--type", "keys"]).success()
    };
    typing("10 ?PEEK(#FFF)+1\nPOKE #FFF,41\nSAVE 227\nSAVE \"MY GAME\"\n");
    assert!(typing("LRUN 227\n").contains("\n42\n"));
    assert!(typing("LOAD \"MY GAME\"\nRUN\n").contains("\n42\n"));
    assert!(sandbox.run(&["run", "disk/my game.bas", "--headless"]).success().starts_with("42\n"));
}

/// With files limited to no bytes, a write kills the process, or fails as on a full disk if the
/// signal is ignored.
#[cfg(unix)]
#[test]
fn neither_a_kill_nor_a_full_disk_damages_a_slot() {
    let sandbox = Sandbox::new();
    sandbox.write("disk/slot-000.bas", "10 END\n");
    sandbox.write("keys", "10 CLS\nSAVE 0\n");
    let save_after = |preamble: &str| {
        let script = format!(
            "{preamble}; ulimit -c 0; ulimit -f 0; exec \"$0\" run --headless --disk disk --type keys"
        );
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_sanmoku")])
            .current_dir(sandbox.folder())
            .output()
            .unwrap();
        assert_eq!(sandbox.read("disk/slot-000.bas"), b"10 END\n");
        output
    };
    assert_eq!(save_after("true").status.code(), None);
    assert!(String::from_utf8_lossy(&save_after("trap '' XFSZ").stdout).contains("File error"));
}

#[test]
fn machine_code_is_paced_and_its_writes_are_seen_at_once() {
    let sandbox = Sandbox::new();
    let race = sandbox.run(&["run", "machine-code", "--headless", "--speed", "1"]).success();
    assert!(race.contains("IN 92 FRAMES") && race.contains("IN 7 FRAMES"), "{race}");

    // movs r2,#55 ("7"); strb r2,[r1,r0], aimed at the 1 that line 10 prints.
    sandbox.write(
        "patch.bas",
        "10 ?1:IF A END\n20 POKE #700,55,34,10,84,112,71:A=USR(#700,#C04):GOTO 10",
    );
    assert!(sandbox.run(&["run", "patch.bas", "--headless"]).success().starts_with("1\n7\n"));

    // uxth r0,r0; lsls r0,#8; then subs r0,#1; bne: 4 cycles a turn, so 46,875 * 256 turns take a second.
    sandbox.write(
        "second.bas",
        "10 POKE #700,128,178,0,2,1,56,253,209,112,71:CLT:A=USR(#700,46875):?TICK()",
    );
    assert!(
        sandbox
            .run(&["run", "second.bas", "--headless", "--speed", "1"])
            .success()
            .starts_with("60\n")
    );
}

#[test]
fn bad_machine_code_is_an_error_and_endless_code_can_be_broken() {
    let sandbox = Sandbox::new();
    sandbox.write("fault.bas", "10 POKE #700,0,222:A=USR(#700)");
    let fault = sandbox.run(&["run", "fault.bas", "--headless"]);
    assert!(fault.status == 1 && fault.stdout.starts_with("Segmentation Fault in 10"));

    sandbox.write("endless.bas", "10 POKE #700,254,231:A=USR(#700)");
    sandbox.write("keys", "3 down ESC\n");
    let broken = sandbox.run(&["run", "endless.bas", "--headless", "--keys", "keys"]);
    assert!(broken.stdout.starts_with("Break in 10"), "{}{}", broken.stdout, broken.stderr);
}
