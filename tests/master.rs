//! The master and its gentle levels, as users meet them.

mod common;

use std::io::Write;
use std::process::Stdio;

use common::Sandbox;
use serde_json::Value;

fn run(line: &str) -> common::Finished {
    Sandbox::new().run(&Vec::from_iter(line.split(' ')))
}

fn score(line: &str) -> f64 {
    run(&format!("match {line} --seed 1 --json")).json()["score"].as_f64().unwrap()
}

/// All of a match's result that is not a matter of names or time.
fn games(line: &str) -> [Value; 2] {
    let result = run(&format!("match {line} --json")).json();
    [0, 1].map(|side| result["players"][side]["games_by_discs"].clone())
}

#[test]
fn two_moves_ahead_it_beats_a_deeper_search_by_rule_of_thumb() {
    assert!(score("master:depth=2 alphabeta:depth=3 --opening 8 --games 40") > 0.9);
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in ["beginner random", "amateur beginner", "veteran amateur", "master:depth=3 veteran"]
    {
        assert!(score(&format!("{pair} --opening 4 --games 100")) > 0.55, "{pair}");
    }
    assert!(score("beginner weighted --games 100") < 0.45);
}

#[test]
fn slips_follow_the_seed() {
    let first = games("amateur first --games 10 --seed 1 --threads 1");
    assert_eq!(first, games("amateur first --games 10 --seed 1 --threads 2"));
    assert_ne!(first, games("amateur first --games 10 --seed 2"));
}

#[test]
fn on_a_board_with_holes_it_says_so_and_plays_as_perfect_does() {
    let [master, perfect] = ["master:depth=1", "perfect"]
        .map(|it| format!("{it} random --board 4x4 --games 6 --seed 1"));
    assert_eq!(games(&master), games(&perfect));
    for line in [master.as_str(), "beginner random --board 6x6 --games 2"] {
        let finished = run(&format!("match {line}"));
        assert!(finished.stderr.contains("weights do not apply"), "{}", finished.stderr);
    }
    assert!(!run("match beginner random --games 2").stderr.contains("weights"));
}

#[test]
fn it_serves_the_move_that_it_explains() {
    let explained = run("explain master:depth=5 --moves F5d6C3 --json").json();
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["gtp", "master:depth=5"]);
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let commands = b"play b f5\nplay w d6\nplay b c3\ngenmove w\n";
    server.stdin.take().unwrap().write_all(commands).unwrap();
    let replies = String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap();
    let served = replies.split_whitespace().last().unwrap().to_lowercase();
    assert_eq!(explained["move"], served);
}

#[test]
fn its_estimates_are_marked_apart_from_its_proofs() {
    let late = "--bbbbb--wwwwb-wbwwbbwbwbwbwbbwbbwwbbbwbbwbwwbbbbbbwwwb--wwwww--b";
    for (board, bound) in [("standard", "estimate"), (late, "exact")] {
        let explained = run(&format!("explain master:depth=6 --json -- {board}")).json();
        let moves = explained["moves"].as_array().unwrap();
        assert!(moves.len() > 1 && moves.iter().all(|it| it["bound"] == bound), "{moves:?}");
        let text = run(&format!("explain master:depth=6 -- {board}")).success();
        assert_eq!(text.contains('~'), bound == "estimate", "{text}");
    }
}
