//! No output replaces an input, another output or a listing, and `-` is standard output.

mod common;

use common::Sandbox;
use common::examples::run;

/// Each command up to the name of its output, and how that output begins.
const OUTPUTS: [(&str, &[u8]); 13] = [
    ("run game.bas --headless --screenshot", b"\x89PNG"),
    ("run game.bas --headless --wav", b"RIFF"),
    ("run game.bas --headless --dump", b"\0"),
    ("run game.bas --headless --serial", b"\x13\x0C"),
    ("play game.bas first --headless --screenshot", b"\x89PNG"),
    ("match game.bas first --games 2 --report", b"<!DOCTYPE"),
    ("match game.bas first --games 2 --csv", b"game,"),
    ("tournament game.bas first --games 2 --report", b"<!DOCTYPE"),
    ("tournament game.bas first --games 2 --csv", b"rank,"),
    ("sweep game.bas --vary A=1,2 --games 2 --csv", b"A,"),
    ("audit game.bas --report", b"<!DOCTYPE"),
    ("explain game.bas -o", b"<svg"),
    ("pack game.bas -o", b"5 A=1"),
];
const GAME: &str = "5 A=1\n10 M=[64]:?10;\" APPLES\"\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.bas", GAME);
    sandbox
}

#[test]
fn an_input_is_safe_by_any_path() {
    let sandbox = sandbox();
    sandbox.write("folder/file", "");
    std::fs::hard_link(sandbox.path("game.bas"), sandbox.path("hard")).unwrap();
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut paths = vec!["hard", "folder/../hard"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game.bas", sandbox.path("soft")).unwrap();
        paths.push("soft");
    }
    for (command, _) in OUTPUTS {
        for path in &paths {
            let refusal = run(&sandbox, &format!("{command} {path}")).refusal();
            assert!(refusal.contains("which this command reads"), "{command}: {refusal}");
        }
    }
    assert_eq!(sandbox.read("game.bas"), GAME.as_bytes());
}

#[test]
fn inputs_that_are_not_listings_are_safe_too() {
    let sandbox = Sandbox::new();
    for (contents, command) in [
        ("# none\n", "run --headless --keys in --dump in"),
        ("hello\n", "run --headless --type in --serial in"),
        ("F5d6\n", "match first random --moves in --csv in"),
        ("x---o---x\n", "explain lines in -o in"),
        ("F5d6\n", "replay in --headless --screenshot in"),
        ("", "tournament ./in first --report in"),
    ] {
        sandbox.write("in", contents);
        assert!(run(&sandbox, command).refusal().contains("which this command reads"), "{command}");
        assert_eq!(sandbox.read("in"), contents.as_bytes());
    }
}

#[test]
fn a_listing_is_safe_however_it_is_named_or_saved() {
    let utf_16: Vec<u8> = "\u{FEFF}10 ?1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let listings: [&[u8]; 5] = [
        b"' mine\n10 PRINT 1\n",
        b"10 PRNT 1\r\n20 END\r\n",
        b"@TOP\n?1\nGOTO @TOP\n",
        b"10 ?\"\xB6\xC5\"\n\nRUN\n",
        &utf_16,
    ];
    let sandbox = sandbox();
    for listing in listings {
        sandbox.write("other", listing);
        for (command, _) in OUTPUTS {
            let refusal = run(&sandbox, &format!("{command} other")).refusal();
            assert!(refusal.contains("other, which holds a listing"), "{command}: {refusal}");
        }
        assert_eq!(sandbox.read("other"), listing);
    }
}

#[test]
fn an_earlier_output_is_replaced_and_a_dash_is_standard_output() {
    for (command, start) in OUTPUTS {
        let sandbox = sandbox();
        for _ in 0..2 {
            run(&sandbox, &format!("{command} out")).success();
            assert!(sandbox.read("out").starts_with(start), "{command}");
        }
        let words: Vec<_> = command.split(' ').chain(["-"]).collect();
        let printed = sandbox.command(&words).output().unwrap();
        assert!(printed.status.success() && printed.stdout.starts_with(start), "{command}");
        if !command.contains("--report") && !command.contains("--csv") {
            assert_eq!(printed.stdout, sandbox.read("out"), "{command}");
        }
        assert!(!sandbox.path("-").exists());
    }
}

#[test]
fn what_a_program_printed_is_replaced_even_if_it_shows_lines_of_basic() {
    let sandbox = Sandbox::new();
    for program in ["10 LIST\n20 ?1\n", "10 ?1/0\n", "10 ?1;\" APPLE\":WAIT 9:GOTO 10\n"] {
        sandbox.write("game.bas", program);
        for _ in 0..2 {
            let done = run(&sandbox, "run game.bas --headless --frames 99 --serial log");
            assert_ne!(done.status, 2, "{program}: {}", done.stderr);
        }
    }
}

#[test]
fn two_outputs_cannot_share_a_place() {
    let sandbox = sandbox();
    for (command, complaint) in [
        ("run game.bas --headless --dump new --screenshot ./new", "the same file"),
        ("run game.bas --headless --serial new --wav new", "the same file"),
        ("match first random --report new --csv ./new", "the same file"),
        ("run game.bas --headless --dump - --serial -", "both write to standard output"),
        ("match first random --csv - --json", "both write to standard output"),
    ] {
        assert!(run(&sandbox, command).refusal().contains(complaint), "{command}");
        assert!(!sandbox.path("new").exists(), "{command}");
    }
}

#[test]
fn the_options_of_run_work_with_no_subcommand_or_before_it() {
    let sandbox = sandbox();
    sandbox.write("run", "?6*7\n");
    assert_eq!(run(&sandbox, "--mute --headless --type run").success(), "?6*7\n42\nOK\n");
    assert_eq!(run(&sandbox, "--headless --seed 1 game.bas").success(), "10 APPLES\nOK\n");
    assert_eq!(run(&sandbox, "--headless run game.bas").success(), "10 APPLES\nOK\n");
    assert!(run(&sandbox, "--help").success().contains("tournament"));
}

#[cfg(unix)]
#[test]
fn a_terminal_that_closes_still_leaves_the_report_and_no_drafts() {
    let sandbox = Sandbox::new();
    let command = "tournament random corner --games 999999999 --report out/r.html --csv out/r.csv";
    std::fs::create_dir(sandbox.path("out")).unwrap();
    let mut terminal =
        common::terminal::Terminal::open(&sandbox, &command.split(' ').collect::<Vec<_>>());
    terminal.wait_for("games,");
    terminal.hang_up();
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 2);
    assert!(sandbox.read("out/r.html").ends_with(b"</html>\n"));
}
