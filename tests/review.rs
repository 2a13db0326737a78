//! The review of a whole game, trying its moves again, hints before the endgame, and `losses`.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

/// Black wins 9-7 on 4x4 after a pass, since white goes wrong at moves 6 and 8.
const SMALL_GAME: &str = "C4c3D3c5F6f5C6e3F4d6E6F3";
/// White loses every disc.
const WIPE_OUT: &str = "E6f4E3f6G5d6E7f5C5";

fn json(command: &str) -> Value {
    Sandbox::new().run(&Vec::from_iter(command.split(' ').chain(["--json"]))).json()
}

fn text(command: &str) -> String {
    let printed = Sandbox::new().run(&Vec::from_iter(command.split(' '))).success();
    Vec::from_iter(printed.split_whitespace()).join(" ")
}

/// The last screen, with each of `keys` pressed in turn.
fn screen(keys: &str, command: &str) -> String {
    let sandbox = Sandbox::new();
    let line = |(key, index)| format!("{} down {key}\n", index * 100);
    sandbox.write("keys", keys.split_whitespace().zip(1..).map(line).collect::<String>());
    sandbox
        .run(&Vec::from_iter(command.split(' ').chain(["--headless", "--keys", "keys"])))
        .success()
}

#[track_caller]
fn assert_shows(text: &str, wanted: &[&str]) {
    for wanted in wanted {
        assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn an_opening_is_estimated_and_the_old_fields_stay_null() {
    let review = json("replay F5d6C3");
    assert_eq!((&review["complete"], &review["costs"]), (&json!(false), &json!([0, 0])));
    for entry in list(&review["moves"]) {
        for field in ["value", "cost", "best"] {
            assert_eq!(entry.get(field), Some(&Value::Null));
        }
        assert_eq!(entry["estimate"]["basis"], "weights");
        // This is a main line of the opening, which is known to be close.
        assert!(entry["estimate"]["value"].as_i64().unwrap().abs() <= 8, "{entry}");
    }
    assert_eq!(review, json("replay F5d6C3"));
    assert_shows(
        &text("replay F5d6C3 --review"),
        &["1 F5 black about ", "~ is an estimate", "Unfinished"],
    );
}

#[test]
fn a_proven_game_has_no_estimate_and_names_the_move_that_lost_it() {
    let command = format!("replay {SMALL_GAME} --board 4x4");
    let review = json(&command);
    assert!(list(&review["moves"]).iter().all(|it| it.get("estimate") == Some(&Value::Null)));
    assert_eq!(review["key_moves"], json!([8]));
    let printed = text(&format!("{command} --review"));
    assert_shows(&printed, &["Move 8 (6 discs lost): e3 turns a win into a loss.", "f4 was best"]);
    assert!(!printed.contains(['~', '░']), "{printed}");
}

#[test]
fn a_wipe_out_is_blamed_on_the_move_that_allowed_it() {
    let printed = text(&format!("replay {WIPE_OUT} --review"));
    assert_shows(
        &printed,
        &["Move 8 (about ", "Black can then flip every disc.", "9 C5 black +64 +64"],
    );
}

#[test]
fn a_board_with_holes_gets_a_rough_estimate_and_says_so() {
    assert_eq!(json("explain first 6x6")["worth"]["estimate"]["basis"], "look_ahead");
    assert_shows(&text("explain first 6x6"), &["master's weights do not fit this board"]);
}

#[test]
fn the_report_draws_the_graph_and_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", format!("[Black \"<b>Aki\"]\n[White \"Ren\"]\n{WIPE_OUT}\n"));
    let printed = sandbox.run(&["replay", "game.pgn", "--report", "review.html"]);
    assert_shows(&printed.success(), &["<b>Aki", "Ren"]);
    let page = String::from_utf8(sandbox.read("review.html")).unwrap();
    assert_shows(&page, &["&lt;b&gt;Aki v Ren", r#"class="estimate""#, r#"class="proven""#]);
    assert!(!page.contains("<b>Aki"));
}

#[test]
fn a_key_move_is_tried_again_until_the_answer_is_found() {
    // Against the centre, only a corner draws. The cursor starts on b1, which was played.
    let after = |keys| screen(keys, "replay B2b1A1c3 --game tictactoe");
    let asked = after("K");
    assert_shows(&asked, &["b1 turns a draw into a loss.", "Find a better move for O."]);
    assert!(!asked.contains("is best"), "{asked}");
    assert_shows(&after("K SPACE"), &["b1 is the move that was played."]);
    assert_shows(&after("K DOWN SPACE"), &["No: that square is taken"]);
    assert_shows(&after("K DOWN LEFT SPACE"), &["a2 is no better than b1."]);
    assert_shows(
        &after("K DOWN LEFT SPACE DOWN SPACE"),
        &["Yes! a3 is a best move.", "Now: draw. In the game: loss."],
    );
    assert_shows(&after("K H"), &["Best: a1 draw"]);
    assert_shows(&after("K RIGHT SPACE ESC"), &["Next b1 throws a draw away."]);
    assert_shows(&after("K RIGHT SPACE P"), &["perfect (X) v human (O)", "B2c1"]);
}

#[test]
fn any_move_can_be_tried_and_an_estimate_says_that_it_is_one() {
    assert_shows(
        &screen("T TAB SPACE", "replay B2a1C3 --game tictactoe"),
        &["Yes! C2 is a best move."],
    );
    assert_shows(&screen("END LEFT T TAB SPACE", "replay F5d6C3"), &["looks", "Now: about "]);
}

#[test]
fn the_end_of_a_game_points_to_its_review() {
    let game = format!("play human first --board 4x4 --moves {SMALL_GAME}");
    assert_shows(&screen("", &game), &["R shows what decided it."]);
    assert_shows(&screen("R K", &game), &["e3 turns a win into a loss.", "first  threw away 12"]);
}

#[test]
fn explain_says_what_the_move_is_worth() {
    let worth = &json("explain first 4x4 --moves C4c3D3c5F6")["worth"];
    assert_eq!((&worth["value"], worth.get("estimate")), (&json!(10), Some(&Value::Null)));
    assert!(
        list(&worth["moves"]).iter().any(|it| it["move"] == "f5" && it["cost"] == 6),
        "{worth}"
    );
    assert_shows(&text("explain first --game tictactoe --moves A1"), &["No: b2 ends better."]);
    let worth = &json("explain first")["worth"];
    assert_eq!((worth.get("value"), list(&worth["moves"]).len()), (Some(&Value::Null), 4));
}

#[test]
fn losses_are_those_that_the_reviews_of_the_same_games_find() {
    let options = "--board 4x4 --opening 2 --seed 5";
    let losses = json(&format!("losses greedy --against random --games 4 {options}"));
    let mut total = 0;
    for number in 1..=4 {
        let game = json(&format!("match greedy random --show {number} {options}"));
        let side = if game["black"] == "greedy" { "black" } else { "white" };
        let review = json(&format!("replay {} --board 4x4", game["record"].as_str().unwrap()));
        let own = list(&review["moves"])[2..].iter().filter(|it| it["side"] == side);
        total += own.map(|it| it["cost"].as_u64().unwrap()).sum::<u64>();
    }
    assert!(total > 0);
    assert_eq!((&losses["cost"], &losses["estimated_cost"]), (&json!(total), &json!(0)));
    for parts in ["stages", "square_kinds"] {
        let costs = list(&losses[parts]).iter().map(|it| it["cost"].as_u64().unwrap());
        assert_eq!(costs.sum::<u64>(), total, "{parts}");
    }
}

#[test]
fn losses_repeat_on_any_threads_and_their_worst_moves_open() {
    let command = "losses basic:greedy --games 2 --seed 1";
    let losses = json(&format!("{command} --threads 1"));
    assert_eq!(losses, json(&format!("{command} --threads 3")));
    assert!(losses["estimated_cost"].as_u64().unwrap() > 0 && losses["cost"].as_u64().unwrap() > 0);
    assert_eq!((list(&losses["stages"]).len(), list(&losses["worst_moves"]).len()), (6, 3));

    let sandbox = Sandbox::new();
    let printed = sandbox
        .run(&["losses", "greedy", "--board", "4x4", "--seed", "1", "--games", "6"])
        .success();
    let line = printed.lines().find_map(|line| line.strip_prefix("  sanmoku ")).unwrap();
    let words = Vec::from_iter(line.split(' ').map(|word| word.replace('"', "")));
    let words = Vec::from_iter(words.iter().map(String::as_str).chain(["--json"]));
    assert!(sandbox.run(&words).json()["moves"][0]["cost"].as_u64().unwrap() > 0);
}

#[test]
fn losses_report_a_forfeit_and_refuse_what_has_no_discs() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.bas", "10 A=1/0\n");
    let run = sandbox.command(&["losses", "bad.bas", "--games", "2"]).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_shows(&String::from_utf8_lossy(&run.stdout), &["Forfeits ended 2 games", "bad.bas"]);
    assert_shows(&sandbox.run(&["losses", "lines"]).refusal(), &["audit"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_the_losses_so_far() {
    let sandbox = Sandbox::new();
    let arguments = ["losses", "random", "--board", "4x4", "--games", "1000000"];
    let mut terminal =
        common::terminal::Terminal::open(&sandbox, &[&arguments[..], &["--json"]].concat());
    terminal.wait_for("games");
    terminal.send(&common::terminal::control('C'));
    terminal.wait_for("worst_moves");
}
