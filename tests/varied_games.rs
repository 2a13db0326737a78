//! `--noise` and `--openings`.

mod common;

use std::collections::BTreeSet;

use common::{Finished, Sandbox};
use serde_json::{Value, json};

const OPENINGS: [&str; 3] = ["f5d6c3", "f5f6e6", "f5f4e3"];

fn run(sandbox: &Sandbox, line: &str) -> Finished {
    sandbox.run(&Vec::from_iter(line.split_whitespace()))
}

fn data(sandbox: &Sandbox, line: &str) -> Value {
    run(sandbox, &format!("{line} --json")).json()
}

/// Who had black in each game of a match, and its record.
fn games(sandbox: &Sandbox, line: &str) -> Vec<(String, String)> {
    run(sandbox, &format!("{line} --csv games.csv")).success();
    let table = String::from_utf8(sandbox.read("games.csv")).unwrap();
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    rows.map(|cells| (cells[1].into(), cells[7].to_lowercase())).collect()
}

fn records(sandbox: &Sandbox, line: &str) -> Vec<String> {
    games(sandbox, line).into_iter().map(|game| game.1).collect()
}

fn with_openings() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", OPENINGS.join("\n"));
    sandbox
}

#[test]
fn no_noise_changes_nothing() {
    let (sandbox, line) = (Sandbox::new(), "match corner random --games 10 --seed 1");
    assert_eq!(games(&sandbox, line), games(&sandbox, &format!("{line} --noise 0")));
}

#[test]
fn noise_plays_the_same_games_whoever_makes_the_same_moves() {
    let (sandbox, options) = (Sandbox::new(), "--noise 0.3 --games 12 --seed 2");
    let native = records(&sandbox, &format!("match corner first {options} --threads 1"));
    assert_eq!(native, records(&sandbox, &format!("match basic:corner first {options}")));
    let shown = data(&sandbox, &format!("match corner first {options} --show 8"));
    assert_eq!(shown["record"].as_str().unwrap().to_lowercase(), native[7]);
}

#[test]
fn an_engine_hears_of_the_moves_that_noise_makes() {
    let (sandbox, options) = (Sandbox::new(), "--noise 0.4 --games 6 --seed 2");
    let engine = format!("gtp:\"{}\" gtp greedy", env!("CARGO_BIN_EXE_sanmoku").replace('\\', "/"));
    let played = |player: &str| {
        let words = ["match", player, "first", "--json"].into_iter().chain(options.split(' '));
        sandbox.run(&Vec::from_iter(words)).json()["players"][0]["games_by_discs"].clone()
    };
    assert_eq!(played(&engine), played("greedy"));
}

#[test]
fn noise_takes_its_share_of_the_moves() {
    let sandbox = Sandbox::new();
    let forced = |noise: &str, number: u32| {
        let game =
            data(&sandbox, &format!("match first first --noise {noise} --seed 1 --show {number}"));
        (game["forced"].as_array().unwrap().len(), game["record"].as_str().unwrap().len() / 2)
    };
    let (some, all) =
        (1..=20).map(|it| forced("0.25", it)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    assert!((0.21..0.29).contains(&(some as f64 / all as f64)), "{some} of {all}");
    let (some, all) = forced("1", 1);
    assert_eq!(some, all);
}

#[test]
fn games_count_as_repeated_only_if_the_noise_did_not_vary_them() {
    for (noise, repeated) in [("0.05", false), ("0.000000001", true)] {
        let line = format!("match first lines --games 200 --seed 1 --noise {noise}");
        assert_eq!(data(&Sandbox::new(), &line)["repeated"], repeated, "{noise}");
    }
}

#[test]
fn noise_must_be_a_probability() {
    for noise in ["1.5", "-0.1", "NaN", "inf", "ten"] {
        let refusal = run(&Sandbox::new(), &format!("match first first --noise {noise}")).refusal();
        assert!(refusal.contains("from 0 to 1"), "{refusal}");
    }
}

#[test]
fn the_command_for_a_forfeit_repeats_it() {
    let sandbox = with_openings();
    sandbox.write("p.bas", "10 T=12\n20 M=[64]:IF N>=T M=-5\n");
    for contest in ["match p.bas first", "tournament p.bas first greedy", "sweep p.bas --vary T=12"]
    {
        let line = format!("{contest} --noise 0.3 --openings list.txt --games 20 --seed 3");
        let report = run(&sandbox, &line).success();
        let command = report.lines().find(|line| line.contains("--show")).expect(&report);
        let game = data(&sandbox, command.split_once("sanmoku ").unwrap().1);
        assert_eq!(game["forfeit"]["reason"], "illegal_move", "{command}");
        assert_eq!(json!([game["noise"], game["openings"]["count"]]), json!([0.3, 3]));
    }
}

#[test]
fn each_opening_is_played_with_both_colours_before_any_comes_again() {
    let played = games(&with_openings(), "match corner random --openings list.txt --games 12");
    let expected = OPENINGS.into_iter().flat_map(|it| [("corner", it), ("random", it)]);
    for round in played.chunks(6) {
        let starts = round.iter().map(|(black, record)| (black.as_str(), &record[..6]));
        assert_eq!(BTreeSet::from_iter(starts), BTreeSet::from_iter(expected.clone()));
    }
}

#[test]
fn a_few_games_take_a_sample_of_the_openings() {
    let sandbox = with_openings();
    let line = |seed| format!("match first first --openings list.txt --games 1 --seed {seed}");
    let first = |seed| records(&sandbox, &line(seed))[0][..6].to_owned();
    assert_eq!(BTreeSet::from_iter((1..=12).map(first)).len(), OPENINGS.len());
}

#[test]
fn unless_told_otherwise_the_openings_are_played_once() {
    let sandbox = with_openings();
    for (line, games) in [
        ("match first greedy", 6),
        ("match first greedy --fixed-colors", 3),
        ("tournament first greedy", 6),
    ] {
        assert_eq!(
            data(&sandbox, &format!("{line} --openings list.txt"))["games"],
            games,
            "{line}"
        );
    }
}

#[test]
fn going_round_again_adds_no_confidence_unless_the_games_differ() {
    let sandbox = Sandbox::new();
    let openings = records(&sandbox, "match random random --games 60 --seed 1");
    sandbox.write("list.txt", Vec::from_iter(openings.iter().map(|it| &it[..16])).join("\n"));
    for (colors, round) in [("", 120), ("--fixed-colors", 60)] {
        let play = |players: &str, games: u32| {
            let options = format!("--openings list.txt --games {games} --seed 1 {colors}");
            data(&sandbox, &format!("match {players} {options}"))
        };
        let [once, thrice] = [round, 3 * round].map(|games| play("weighted greedy", games));
        assert!(once["score_interval"].is_array());
        assert_eq!(once["score_interval"], thrice["score_interval"]);
        assert_eq!(thrice["replayed"], 2 * round);
        assert!(play("corner greedy", 3 * round).get("replayed").is_none());
    }
}

#[test]
fn an_opening_that_comes_twice_is_played_once() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "f5d6\nF5 D6\nf5f6\n");
    let finished = run(&sandbox, "match first greedy --openings list.txt --json");
    assert!(finished.stderr.contains("left out (1 in all)"), "{}", finished.stderr);
    assert_eq!(finished.json()["openings"], json!({"file": "list.txt", "count": 2}));
}

#[test]
fn a_bad_opening_is_named_by_its_place() {
    let sandbox = Sandbox::new();
    for (list, options, said) in [
        ("f5d6\nf5f6\nf5a1\n", "", "line 3"),
        ("a1b1\na1a2b1b2c1\n", "--game tictactoe", "list.txt: opening 2 is a finished game"),
        ("a1\na1a2b1\n", "--game tictactoe --opening 6", "opening 2 and the random moves"),
        ("f5d6\n", "--moves f5", "only one of them"),
        ("", "", "list.txt"),
    ] {
        sandbox.write("list.txt", list);
        let line = format!("match first random --openings list.txt {options}");
        let refusal = run(&sandbox, &line).refusal();
        assert!(refusal.contains(said), "{refusal}");
    }
}
