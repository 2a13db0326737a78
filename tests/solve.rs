//! `sanmoku solve`.

mod common;

use common::Sandbox;

const SMALL: &str = "##################----####-wb-####-bw-####----##################b";

#[test]
fn a_shape_is_solved_under_either_scoring() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(&["solve", "4x4"]).success();
    assert!(text.contains("-10 for black: with perfect play, white wins by 10"), "{text}");
    assert!(text.contains("black 3, white 11, and 2 empty (for the winner)"), "{text}");
    assert!(text.contains(" b1") && text.contains("w10"), "{text}");
    assert_eq!(sandbox.run(&["solve", "4x4", "--plain", "--json"]).json()["value"], -8);
}

#[test]
fn the_perfect_game_can_be_played_out() {
    let sandbox = Sandbox::new();
    let solved = sandbox.run(&["solve", "windmill", "--json"]).json();
    let record = solved["record"].as_str().unwrap();
    let end = sandbox.run(&["solve", "windmill", "--moves", record, "--json"]).json();
    assert_eq!((&end["record"], &end["discs"]), (&"".into(), &solved["discs"]));
    assert!(solved["discs"].is_array());
    assert_eq!(end["value"].as_i64().unwrap().abs(), 6);
}

#[test]
fn a_board_may_be_a_string_or_a_file() {
    let sandbox = Sandbox::new();
    let rows: Vec<_> = SMALL.as_bytes().chunks(8).map(|row| str::from_utf8(row).unwrap()).collect();
    sandbox.write("rows.txt", rows.join("\r\n"));
    let wide: Vec<u8> =
        format!("\u{FEFF}{SMALL}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("wide.txt", wide);
    for board in [SMALL, &SMALL.replace('#', " "), "rows.txt", "wide.txt"] {
        assert_eq!(sandbox.run(&["solve", board, "--json"]).json()["value"], -10, "{board}");
    }
}

#[test]
fn a_string_may_start_with_dashes() {
    let board = format!("--wb{}b", "#".repeat(60));
    for arguments in [["solve", "--json", "--", &board], ["solve", &board, "--json", "--all"]] {
        assert_eq!(Sandbox::new().run(&arguments).json()["value"], 4);
    }
}

#[test]
fn a_shape_may_be_named_as_people_type_it() {
    let board =
        |name| Sandbox::new().run(&["explain", "first", name, "--json"]).json()["board"].take();
    for (typed, shape) in
        [("４ｘ４", "4x4"), ("6×6", "6x6"), ("8x8", "standard"), ("Tic-Tac-Toe", "tictactoe")]
    {
        assert_eq!(board(typed), board(shape));
    }
}

#[test]
fn a_printed_board_is_read_back_with_its_side_to_move() {
    let sandbox = Sandbox::new();
    let (passing, over) = (format!("-bw{}b", "#".repeat(61)), format!("-bb{}w", "#".repeat(61)));
    for board in [SMALL, &passing, &over, "x---o---xo"] {
        for language in ["en", "ja"] {
            let printed = sandbox.run(&["solve", board, "--lang", language]).success();
            sandbox.write("board.txt", printed.split("\n\n").next().unwrap());
            assert_eq!(sandbox.run(&["solve", "board.txt", "--json"]).json()["board"], board);
        }
    }
}

/// As when an archive from a Japanese Windows is unpacked.
#[cfg(target_os = "linux")]
#[test]
fn files_may_have_names_that_are_not_utf_8() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let [player, board, moves] = [b"\x91\xBE.bas", b"\x94\xD5.txt", b"\x8E\xE8.txt"]
        .map(|it| std::ffi::OsStr::from_bytes(it));
    for (name, text) in [(player, "10 M=[64]"), (board, SMALL), (moves, "F5f6")] {
        std::fs::write(sandbox.folder().join(name), text).unwrap();
    }
    for words in [&["explain"][..], &["match", "first"], &["play", "--headless", "first"]] {
        let mut command = sandbox.command(words);
        command.arg(player).arg("--board").arg(board).arg("--moves").arg(moves);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn every_board_of_an_obf_file_is_solved() {
    let sandbox = Sandbox::new();
    let squares = format!("-OX{}", "X".repeat(61));
    sandbox.write("two.obf", format!("{squares} X; A1:+64;\n{squares} O;\n"));
    let output = sandbox.run(&["solve", "two.obf", "--json"]).success();
    let lines: Vec<serde_json::Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((&lines[0]["value"], &lines[0]["best"]), (&64.into(), &"a1".into()));
    assert_eq!((&lines[1]["value"], &lines[1]["best"]), (&(-64).into(), &"pass".into()));
}

#[test]
fn all_gives_every_move_in_tictactoe_too() {
    let solved =
        Sandbox::new().run(&["solve", "tictactoe", "--moves", "A1", "--all", "--json"]).json();
    let moves = solved["moves"].as_array().unwrap();
    assert_eq!(moves[0], serde_json::json!({"move": "b2", "value": 0}));
    assert_eq!(moves.iter().filter(|entry| entry["value"] == -1).count(), 7);
}

#[test]
fn a_time_limit_leaves_the_value_unproven() {
    let solved = Sandbox::new().run(&["solve", "standard", "--time-limit", "0.1", "--json"]).json();
    assert!(solved.get("value") == Some(&serde_json::Value::Null));
    assert_eq!((&solved["complete"], &solved["lower"]), (&false.into(), &(-64).into()));
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_a_long_solve_and_says_what_is_proven() {
    let sandbox = Sandbox::new();
    let arguments = ["solve", "standard", "--threads", "1", "--hash", "16"];
    let mut terminal = common::terminal::Terminal::open(&sandbox, &arguments);
    terminal.wait_for("the value is between -64 and +64");
    terminal.send(&common::terminal::control('C'));
    terminal.wait_for("not proven; between -64 and +64 for black");
    terminal.wait_for("by Ctrl-C");
}

#[test]
fn bad_input_is_named() {
    let sandbox = Sandbox::new();
    for (arguments, complaint) in [
        (&["solve", " ---- -wb- -bw- ---- b"][..], "squeezed"),
        (&["solve", &SMALL[1..]], "64 characters"),
        (&["solve", "windmil"], "Did you mean windmill?"),
        (&["solve", "4x4", "--moves", "F5a1"], "move 2 of the record, a1, is illegal"),
        (&["solve", "4x4", "--game", "tictactoe"], "reversi board"),
        (&["solve", "4x4", "--hash", "0"], "from 1M"),
        (&["solve", "4x4", "--time-limit", "soon"], "seconds"),
        (&["solve", "."], "directory"),
        (&["solve", "--al", "4x4"], "a similar argument exists: '--all'"),
        (&["audit", "lines", "--levels", "2"], "unexpected argument '--levels'"),
        (&["solve", "4x4", "--time-limit", "1e30"], "up to 1000000"),
    ] {
        let message = sandbox.run(arguments).refusal();
        assert!(message.contains(complaint), "{message}");
    }
}
