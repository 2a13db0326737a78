//! Files of games, and other programs' boards, through the command line.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

/// One empty square, where black flips every white disc.
const ROWS: [&str; 2] = ["-OOOOOO*", "********"];

fn replayed(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    sandbox.run(&[&["replay", "--json", "--time-limit", "0.01"], arguments].concat()).json()
}

#[test]
fn a_file_of_many_games_is_listed_and_a_number_picks_one() {
    let sandbox = Sandbox::new();
    let file =
        "[Black \"あき\"]\n[White \"Ren\"]\nf5 d6\n[Black \"b\"]\nf5 a1\n[Black \"c\"]\nc4\n";
    sandbox.write("club", encoding_rs::SHIFT_JIS.encode(file).0);
    let text = sandbox.run(&["replay", "club"]).success();
    assert!(text.starts_with("club: 3 games") && text.contains("あき"), "{text}");
    assert!(text.contains("game 2, line 5: move 2 of the record, a1, is illegal"), "{text}");

    let list = replayed(&sandbox, &["club"]);
    assert_eq!((&list["count"], &list["format"]), (&json!(3), &json!("transcript")));
    let first = json!({
        "number": 1, "black": "あき", "white": "Ren", "date": null, "event": null, "result": null,
        "board": "---------------------------wb------bw---------------------------b",
        "record": "F5d6", "moves": 2, "finished": false, "discs": [3, 3], "error": null,
    });
    assert_eq!(list["games"][0], first);
    assert_eq!(replayed(&sandbox, &["club", "--number", "3"])["record"], "C4");

    let refusal = |arguments: &[&str]| sandbox.run(arguments).refusal();
    assert!(refusal(&["replay", "club", "--number", "2"]).contains("club: game 2, line 5"));
    assert!(refusal(&["replay", "club", "--number", "4"]).contains("the last is 3"));
    assert!(refusal(&["solve", "standard", "--moves", "club"]).contains("there are 3 games"));
    assert!(refusal(&["solve", "4x4", "--number", "2"]).contains("no file is given"));
    assert!(refusal(&["replay", "missing.json"]).contains("there is no file"));
}

#[test]
fn wthor_takes_its_names_from_the_files_beside_it() {
    let sandbox = Sandbox::new();
    let padded = |bytes: &[u8], length: usize| [bytes, &vec![0; length - bytes.len()]].concat();
    let header = [20, 26, 1, 1, 2, 0, 0, 0, 0, 0, 232, 7, 8, 0, 22, 0];
    let game = padded(&[0, 0, 1, 0, 9, 0, 40, 40, 56, 64], 68);
    sandbox.write("2024.wtb", [&header[..], &game, &game].concat());
    let names = || {
        let game = &replayed(&sandbox, &["2024.wtb"])["games"][1];
        json!(["black", "white", "event", "date", "result", "record"].map(|key| &game[key]))
    };
    assert_eq!(names(), json!(["#1", "#9", "#0", "2024", "40-24", "F5d6"]));
    sandbox.write("wthor.jou", [padded(b"", 36), padded(b"Andr\xE9\0junk", 20)].concat());
    sandbox.write("WTHOR.TRN", [padded(b"", 16), padded(b"Open", 26)].concat());
    assert_eq!(names(), json!(["André", "#9", "Open", "2024", "40-24", "F5d6"]));
}

#[test]
fn other_programs_boards_are_solved() {
    let sandbox = Sandbox::new();
    let rows = || (1..=8).map(|number| (number, ROWS[usize::from(number > 1)]));
    let squares: String = rows().map(|(_, row)| row).collect();
    let display = |margin: &str, note: &str| -> String {
        let row = |(number, row): (usize, &str)| {
            let note = if number == 5 { note } else { "" };
            format!("{margin}{number}{}{number} {note}\n", row.replace("", " "))
        };
        format!("{margin}  A B C D E F G H\n") + &rows().map(row).collect::<String>()
    };
    let grouped: String = rows().map(|(_, row)| format!("{row}\n")).collect();
    let files = [
        (squares.clone(), "black"),
        (grouped.replace('\n', " "), "black"),
        (format!("{squares} White to move"), "white"),
        (format!("{squares}\nO\n"), "white"),
        (format!("BO[8\n{grouped}O]"), "white"),
        (format!("8 {squares} *"), "black"),
        (format!("(;GM[Othello]BO[8 {squares} *];)"), "black"),
        (display("", "O to move"), "white"),
        (display("", "   White's turn (O)    5 |  |()|##| 5"), "white"),
        (format!("|aki (1720.0 *) 15:00//02:00\n|\n{}|\n|* to move\n", display("| ", "")), "black"),
    ];
    for (file, side) in files {
        sandbox.write("board", &file);
        let solved = sandbox.run(&["solve", "board", "--json"]).json();
        let value = if side == "black" { 64 } else { -64 };
        assert_eq!((&solved["to_move"], &solved["value"]), (&json!(side), &json!(value)), "{file}");
    }
    sandbox.write("board", display("", "Weiss am Zug"));
    assert!(sandbox.run(&["solve", "board"]).refusal().contains("line 6"));
    sandbox.write("boards", format!("{squares} X\n{squares} O\n"));
    assert_eq!(sandbox.run(&["solve", "boards", "--number", "2", "--json"]).json()["value"], -64);
    let contest = ["match", "first", "first", "--board", "boards", "--number", "3"];
    assert!(sandbox.run(&contest).refusal().contains("the last is 2"));
}

#[test]
fn a_game_brings_its_own_board() {
    let sandbox = Sandbox::new();
    sandbox.write("small.sgf", "(;GM[2]SZ[4];B[ba];W[aa])");
    let solved = |arguments: &[&str]| {
        let solved = sandbox.run(&[&["solve", "--json"], arguments].concat()).json();
        json!([solved["value"], solved["to_move"]])
    };
    let wanted = solved(&["4x4", "--moves", "d3c3"]);
    assert_eq!(solved(&["small.sgf"]), wanted);
    assert_eq!(solved(&["--game", "reversi", "--moves", "small.sgf"]), wanted);
    let refusal = sandbox.run(&["solve", "6x6", "--moves", "small.sgf"]).refusal();
    assert!(refusal.contains("a board of its own"), "{refusal}");
}

#[test]
fn of_the_games_that_play_printed_the_last_is_meant() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "log",
        "Players: a (X) v b (O)\nBoard: ---------x\nRecord: B2\n\nPlayers: a v b\nRecord: F5\n",
    );
    assert_eq!(replayed(&sandbox, &["log"])["record"], "F5");
    assert_eq!(replayed(&sandbox, &["log", "--number", "1"])["game"], "tictactoe");
}
