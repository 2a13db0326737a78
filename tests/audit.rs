//! `sanmoku audit`.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

fn audit(arguments: &[&str]) -> Value {
    Sandbox::new().run(&[&["audit", "--json"], arguments].concat()).json()
}

#[test]
fn the_rule_of_3moku_loses_8_of_633_games() {
    for player in ["basic:lines", "lines"] {
        let report = audit(&[player]);
        let counts = ["games", "wins", "draws", "losses"].map(|field| report[field].clone());
        assert_eq!(counts, [633, 460, 165, 8].map(Value::from));
        assert_eq!((&report["never_loses"], &report["exhaustive"]), (&json!(false), &json!(true)));
        let lost = report["lost_games"].as_array().unwrap();
        assert_eq!(lost.len(), 8);
        assert!(lost.iter().all(|game| game["side"] == "white" && game["mistake"]["number"] == 4));
    }
    let text = Sandbox::new().run(&["audit", "basic:lines"]).success();
    assert!(text.contains("loses 8 of its 633 games") && text.contains("A1b2C3c1A3a2B3"), "{text}");
}

#[test]
fn the_move_that_is_blamed_loses_and_the_ones_offered_do_not() {
    let sandbox = Sandbox::new();
    for game in audit(&["lines"])["lost_games"].as_array().unwrap() {
        let mistake = &game["mistake"];
        let value_after = |square: &Value| {
            let (board, square) = (mistake["board"].as_str().unwrap(), square.as_str().unwrap());
            sandbox.run(&["solve", "--json", "--moves", square, "--", board]).json()["value"]
                .clone()
        };
        assert_eq!(value_after(&mistake["move"]), 1);
        assert!(
            mistake["best_moves"].as_array().unwrap().iter().all(|best| value_after(best) == 0)
        );
    }
}

#[test]
fn minimax_is_proven_never_to_lose() {
    assert_eq!(audit(&["basic:perfect", "--game", "tictactoe"])["never_loses"], true);
    assert!(Sandbox::new().run(&["audit", "perfect"]).success().contains("never loses. Proven"));
}

#[test]
fn nothing_is_proven_of_a_player_that_draws_random_numbers() {
    let sandbox = Sandbox::new();
    let perfect = include_str!("../programs/players/tictactoe/perfect.bas");
    sandbox.write("shy.bas", format!("5 IF N=1 V=RND(2)\n{perfect}"));
    let report = sandbox.run(&["audit", "shy.bas", "--samples", "2", "--json"]).json();
    let fields = ["losses", "random", "exhaustive", "never_loses"].map(|it| report[it].clone());
    assert_eq!(fields, [json!(0), json!(true), json!(false), Value::Null]);
    assert!(sandbox.run(&["audit", "shy.bas", "--samples", "2"]).success().contains("no proof"));
    assert_eq!(audit(&["random"])["never_loses"], false);
}

#[test]
fn a_listing_keeps_its_memory_through_each_game_and_no_longer() {
    let sandbox = Sandbox::new();
    sandbox.write("count.bas", "10 K=K+1:M=[64]:IF K!=(11-N)/2 M=99\n");
    let report = sandbox.run(&["audit", "count.bas", "--json"]).json();
    assert_eq!(report["games"], audit(&["first"])["games"]);
}

#[test]
fn a_forfeit_is_a_loss_and_a_failure() {
    let sandbox = Sandbox::new();
    for (listing, why) in [("10 M=4", "which is taken"), ("10 GOTO 10", "budget spent in line 10")]
    {
        sandbox.write("bad.bas", listing);
        let finished = sandbox.run(&["audit", "bad.bas", "--budget", "1000"]);
        assert_eq!(finished.status, 1);
        assert!(finished.stdout.contains(why), "{}", finished.stdout);
    }
}

#[test]
fn reversi_counts_the_discs_given_away() {
    assert_eq!(audit(&["perfect", "cross"])["discs_given_away"], 0);
    let report = audit(&["basic:greedy", "4x4"]);
    assert!(report["discs_given_away"].as_i64().unwrap() > 0);
    for side in report["sides"].as_array().unwrap() {
        let number = |value: &Value| value.as_i64().unwrap();
        let worst = &side["worst_game"];
        let costs = worst["mistakes"].as_array().unwrap().iter().map(|it| number(&it["cost"]));
        assert_eq!(costs.sum::<i64>(), number(&side["discs_given_away"]));
        assert_eq!(
            number(&side["value"]) - number(&worst["value"]),
            number(&side["discs_given_away"])
        );
    }
}

#[test]
fn what_cannot_be_audited_is_refused() {
    let refusal = |arguments: &[&str]| Sandbox::new().run(arguments).refusal();
    assert!(refusal(&["audit", "corner", "standard"]).contains("60 empty squares"));
    assert!(refusal(&["audit", "lines", "xxxoo----"]).contains("game is over"));
    assert!(refusal(&["audit", "gtp:engine"]).contains("outside engine"));
}

#[test]
fn a_listing_that_names_no_game_is_told_which_it_gets() {
    let sandbox = Sandbox::new();
    sandbox.write("any.bas", "10 M=[64]");
    assert!(sandbox.run(&["audit", "any.bas"]).stderr.contains("so this is tic-tac-toe"));
    assert_eq!(sandbox.run(&["audit", "any.bas", "--game", "tictactoe"]).stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_stops_an_audit_while_its_player_thinks() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 GOTO 10\n");
    let limits = ["--budget", "1000000000000", "--time-limit", "600"];
    for player in ["minimax:depth=30", "p.bas"] {
        let output = std::process::Command::new("timeout")
            .args(["--foreground", "-s", "INT", "-k", "30", "2", env!("CARGO_BIN_EXE_sanmoku")])
            .args(["audit", player, "4x6"])
            .args(limits)
            .current_dir(sandbox.folder())
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains("interrupted") && !text.contains("forfeit"), "{player}: {text}");
    }
}
