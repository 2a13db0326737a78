//! `sanmoku play`, its board editor, and `sanmoku replay`.

mod common;

use common::{Finished, Sandbox};

/// A whole game on 4x4, with a pass in it.
const GAME: &str = "C4c3D3c5F6f5C6e3F4d6E6F3";

/// Runs headless with `keys` pressed, each after the computer has had time to answer the last.
fn pressing(sandbox: &Sandbox, keys: &str, arguments: &[&str]) -> Finished {
    let line = |(key, index)| format!("{} down {key}\n", index * 100);
    sandbox.write("keys", keys.split_whitespace().zip(1..).map(line).collect::<String>());
    sandbox.run(&[arguments, &["--headless", "--keys", "keys"]].concat())
}

fn screen(keys: &str, arguments: &[&str]) -> String {
    pressing(&Sandbox::new(), keys, arguments).success()
}

/// What follows each `heading` in the report that comes after the screen.
fn reported<'a>(text: &'a str, heading: &str) -> Vec<&'a str> {
    text.lines().filter_map(|line| line.strip_prefix(heading)).map(str::trim).collect()
}

#[track_caller]
fn assert_shows(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
}

#[test]
fn two_people_play_tictactoe_to_its_end() {
    let keys = "SPACE DOWN SPACE UP RIGHT SPACE DOWN SPACE UP RIGHT SPACE";
    let text = screen(keys, &["play", "tictactoe", "human", "human"]);
    assert_eq!(reported(&text, "Record:"), ["A1a2B1b2C1"]);
    assert_eq!(reported(&text, "Result:"), ["X wins"]);
}

#[test]
fn legal_squares_are_marked_and_others_refused() {
    let text = screen("UP SPACE", &["play", "first"]);
    assert_eq!(text.matches('+').count(), 4, "{text}");
    assert_shows(&text, "No: black would flip nothing");
    assert_eq!(reported(&text, "Record:"), [""; 0]);
}

#[test]
fn perfect_against_itself_ends_in_the_solved_value() {
    let text = screen("", &["play", "perfect", "perfect", "--board", "cross"]);
    assert_eq!(reported(&text, "Result:"), ["White wins, 12-8"]);
}

#[test]
fn a_listing_plays_the_game_of_its_native_twin() {
    let game = |black| {
        let text = screen("", &["play", black, "random", "--seed", "5"]);
        reported(&text, "Record:")[0].to_owned()
    };
    assert!(game("corner").len() > 100);
    assert_eq!(game("basic:corner"), game("corner"));
}

#[test]
fn undo_takes_back_a_players_memory_and_random_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 C=C+1:M=[64+(C+RND(2))%N]\n");
    for opponent in ["mine.bas", "random"] {
        let record = |keys| {
            let text = pressing(&sandbox, keys, &["play", opponent, "--seed", "2"]).success();
            reported(&text, "Record:")[0].to_owned()
        };
        let straight = record("SPACE TAB SPACE TAB SPACE TAB SPACE");
        assert_eq!(straight.len(), 16);
        assert_eq!(record("SPACE U SPACE TAB SPACE U SPACE TAB SPACE U SPACE TAB SPACE"), straight);
    }
}

#[test]
fn a_new_game_keeps_the_record_of_the_last_and_sides_can_be_swapped() {
    let text = screen("SPACE N S", &["play", "first"]);
    assert_eq!(reported(&text, "Record:"), ["D3c3", "D3"]);
    assert_shows(&text, "first (black) v human (white)");
}

#[test]
fn a_pass_is_made_and_announced() {
    let text = screen("", &["play", "4x4", "human", "human", "--moves", &GAME[..22]]);
    assert_shows(&text, "White has no move, and passes");
}

#[test]
fn two_computers_can_be_paused_and_stepped() {
    let sandbox = Sandbox::new();
    sandbox.write("keys", "0 down P\n5 down SPACE\n10 down SPACE\n15 down SPACE\n20 down U\n");
    let text = sandbox.run(&["play", "first", "first", "--headless", "--keys", "keys"]).success();
    assert_eq!(reported(&text, "Record:"), ["D3c3"]);
}

#[test]
fn the_hint_shows_exact_values_or_marked_estimates() {
    let text = screen("H", &["play", "4x4", "--moves", "D3c3"]);
    assert_shows(&text, "Best: c4 -10");
    assert_eq!(text.matches("-14").count(), 2, "{text}");
    assert_shows(&screen("", &["play", "--hint"]), "~ is an estimate, not a proof.");
    let text = screen("", &["play", "tictactoe", "--moves", "A1b1", "--hint"]);
    assert_eq!((text.matches("win").count(), text.matches("draw").count()), (3 + 1, 4), "{text}");
}

#[test]
fn the_map_shows_the_scores_that_a_listing_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 FOR I=64 TO 63+N:M=[I]:PRINT M,M*10:NEXT\n");
    let map = |keys, black, white| pressing(&sandbox, keys, &["play", black, white]).success();
    let text = map("M", "human", "mine.bas");
    ["190", "260", "370", "440", "d3 scores 190"].iter().for_each(|it| assert_shows(&text, it));
    assert_shows(&map("M", "human", "random"), "It gives no scores");
}

#[test]
fn the_map_does_not_change_the_game() {
    let arguments = ["play", "basic:corner", "alphabeta", "--seed", "3", "--board", "6x6"];
    let (plain, mapped) =
        (screen("", &arguments), screen("", &[&arguments[..], &["--map"]].concat()));
    assert_eq!(reported(&plain, "Record:").len(), 1);
    assert_eq!(reported(&plain, "Record:"), reported(&mapped, "Record:"));
}

#[test]
fn a_forfeit_says_why_and_where_and_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong.bas", "10 M=0\n");
    sandbox.write("endless.bas", "10 GOTO 10\n");
    for (listing, why) in [("wrong.bas", "M=0 (a1)"), ("endless.bas", "budget spent in line 10")] {
        let ended = pressing(&sandbox, "", &["play", listing, "human", "--budget", "1000"]);
        assert_eq!(ended.status, 1);
        assert_shows(reported(&ended.stdout, "Result:")[0], why);
        assert_eq!(reported(&ended.stdout, "On board:")[0].len(), 65);
    }
}

#[test]
fn a_listing_keeps_to_the_time_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("endless.bas", "10 GOTO 10\n");
    let limits = ["--budget", "1000000000000", "--time-limit", "0.01"];
    let ended = pressing(&sandbox, "", &[&["play", "endless.bas", "human"], &limits[..]].concat());
    assert_shows(&ended.stdout, "out of time in line 10");
}

#[test]
fn a_board_is_painted_solved_and_played() {
    // A hole at c3, a white disc at d3 and a black one that is undone, and white to move.
    let paint = "DOWN DOWN RIGHT RIGHT SPACE RIGHT W SPACE RIGHT B SPACE U T";
    let board = "###################w--####-wb-####-bw-####----##################w";
    let edit = |more| screen(&format!("{paint} {more}"), &["play", "4x4", "first", "--edit"]);
    assert_eq!(reported(&edit(""), "Edited:"), [board]);

    let solved = Sandbox::new().run(&["solve", board, "--json"]).json();
    let value = solved["value"].as_i64().unwrap();
    let winner = if value > 0 { "White" } else { "Black" };
    assert_shows(&edit("S"), &format!("{winner} wins by {}", value.abs()));
    assert_eq!(edit("S R").matches("threw away 0").count(), 2);
    assert_eq!(reported(&edit("P"), "Board:"), [board]);
}

#[test]
fn a_board_with_no_move_is_not_played() {
    let board = format!("b{}b", "-".repeat(63));
    assert_shows(&screen("P", &["play", "--edit", "--board", &board]), "Neither side has a move");
}

#[test]
fn a_name_in_japanese_is_shown_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("山田ごーる.bas", "10 M=[64]");
    let text = pressing(&sandbox, "", &["play", "山田ごーる.bas"]).success();
    assert_shows(&text, "white  山田ごーる.bas");
}

#[test]
fn a_game_printed_in_japanese_can_be_replayed() {
    let sandbox = Sandbox::new();
    let printed = screen("", &["play", "first", "greedy", "--board", "cross", "--lang", "ja"]);
    assert_eq!(reported(&printed, "プレイヤー:"), ["first (黒) 対 greedy (白)"]);
    sandbox.write("game.txt", &printed);
    let review = sandbox.run(&["replay", "game.txt", "--json"]).json();
    assert_eq!(reported(&printed, "ボード:"), [review["board"].as_str().unwrap()]);
    assert_eq!(reported(&printed, "手の記録:"), [review["record"].as_str().unwrap()]);
}

#[test]
fn watched_games_are_those_of_the_match_with_that_seed() {
    let sandbox = Sandbox::new();
    let players = ["basic:corner", "random", "--opening", "5", "--seed", "9"];
    let text = screen("N N", &[&["play", "--watch"], &players[..]].concat());
    let records = reported(&text, "Record:");
    assert_eq!(records.len(), 3);
    for (record, number) in records.iter().zip(["1", "2", "3"]) {
        let shown = sandbox.run(&[&["match", "--show", number], &players[..]].concat()).success();
        assert_shows(&shown, record);
    }
    assert_shows(&text, "random (black) v basic:corner (white)");
    assert_shows(&text, " wins!");
}

#[test]
fn what_play_prints_can_be_replayed() {
    let sandbox = Sandbox::new();
    let printed = screen("", &["play", "first", "greedy", "--board", "cross"]);
    sandbox.write("game.txt", &printed);
    let review = sandbox.run(&["replay", "game.txt", "--json"]).json();
    assert_eq!(reported(&printed, "Board:"), [review["board"].as_str().unwrap()]);
    assert_eq!(reported(&printed, "Record:"), [review["record"].as_str().unwrap()]);
}

#[test]
fn a_review_accounts_for_the_whole_result() {
    let review = Sandbox::new().run(&["replay", GAME, "--board", "4x4", "--json"]).json();
    let loss = |side: usize| review["costs"][side].as_i64().unwrap();
    assert_eq!((&review["complete"], &review["moves"][0]["value"]), (&true.into(), &(-10).into()));
    // Black won 9-7.
    assert_eq!(-10 - loss(0) + loss(1), 2);
}

#[test]
fn replay_steps_to_a_mistake_and_plays_on_from_it() {
    let arguments = ["replay", "B2b1A1c3", "--game", "tictactoe"];
    assert_shows(&screen("RIGHT RIGHT RIGHT LEFT", &arguments), "Next A1: perfect (win)");
    assert_shows(&screen("END", &arguments), "The record ends here");
    assert_shows(&screen("M", &arguments), "Next b1 throws a draw away.");
    let retried = screen("M P SPACE", &arguments);
    assert_shows(&retried, "perfect (X) v human (O)");
    assert!(reported(&retried, "Record:")[0].starts_with("B2a1"));
    let text = Sandbox::new().run(&[&arguments[..], &["--review"]].concat()).success();
    assert_shows(&text, "threw away the draw; a1 was best");
}

#[test]
fn a_review_claims_nothing_about_moves_out_of_reach() {
    let review = Sandbox::new().run(&["replay", "F5f6", "--json", "--time-limit", "0.1"]).json();
    assert_eq!(review["complete"], false);
    assert!(review["moves"][1].get("cost").unwrap().is_null());
}

#[test]
fn bad_input_is_named() {
    let sandbox = Sandbox::new();
    for (arguments, complaint) in [
        (&["play", "cornr"][..], "Did you mean corner?"),
        (&["play", "first", "first", "first"], "two players"),
        (&["play", "lines", "--board", "4x4"], "does not play reversi"),
        (&["play", "corner", "--inspect"], "needs a player in BASIC"),
        (&["play", "human", "human", "--map"], "needs a computer player"),
        (&["play", "corner", "--watch"], "two computer players"),
        (&["play", "tictactoe", "--opening", "9"], "only 9 empty squares"),
        (&["play", "--moves", "F5f5"], "move 2"),
        (&["replay", "F5f6A1"], "move 3 of the record, A1, is illegal"),
        (&["replay", "B2b1"], "--game tictactoe"),
        (&["replay", ""], "no moves"),
        (&["replay", "game.txt"], "no file game.txt"),
        (&["replay", "棋譜.kif"], "no file 棋譜.kif"),
    ] {
        assert_shows(&sandbox.run(arguments).refusal(), complaint);
    }
}

#[test]
#[cfg(unix)]
fn a_game_is_played_in_a_terminal_with_the_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = common::terminal::Terminal::open(&sandbox, &["play", "first", "--terminal"]);
    terminal.wait_for("Your move");
    terminal.send("\x1b[<0;24;10M\x1b[<0;24;10m");
    terminal.wait_for("1 F5");
    terminal.wait_for("2 f4");
    terminal.send("q");
    terminal.wait_for("Record:   F5f4");
}
