//! `sanmoku match`.

mod common;

use std::collections::HashSet;
use std::process::Stdio;

use common::Sandbox;
use serde_json::Value;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The JSON of `sanmoku match ARGUMENTS`, less its timings.
fn play(arguments: &str) -> Value {
    let mut result = Sandbox::new().run(&words(&format!("match --json {arguments}"))).json();
    result.as_object_mut().unwrap().remove("time");
    result
}

/// The rows of the match's CSV, below the header.
fn games(arguments: &str) -> Vec<csv::StringRecord> {
    let sandbox = Sandbox::new();
    sandbox.run(&words(&format!("match --csv games.csv {arguments}"))).success();
    csv::Reader::from_path(sandbox.path("games.csv")).unwrap().records().flatten().collect()
}

const RESULT: usize = 3;
const RECORD: usize = 7;

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn sum(values: &Value) -> u64 {
    values.as_array().map_or_else(|| number(values), |values| values.iter().map(sum).sum())
}

#[test]
fn a_better_player_is_called_better_from_either_side() {
    let result = play("corner random --games 2000 --seed 1");
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| number(&result[key]));
    assert_eq!((number(&result["games"]), wins + draws + losses), (2000, 2000));
    assert!((1420..1560).contains(&wins), "{wins}");
    assert_eq!(result["verdict"], "better");
    assert!((170.0..230.0).contains(&result["elo"].as_f64().unwrap()));
    assert_eq!(sum(&result["corners"]), 2000);
    assert_eq!(sum(&result["players"][0]["games_by_discs"]), 2000);

    let reversed = play("random corner --games 2000 --seed 1");
    assert_eq!(reversed["verdict"], "worse");
    assert!(reversed["sentence"].as_str().unwrap().starts_with("corner is better than random"));
    assert_eq!(play("random random --games 2000 --seed 1")["verdict"], "unclear");
}

#[test]
fn the_counts_agree_with_the_games() {
    let arguments = "greedy random --games 3001 --seed 4 --board 4x4 --fixed-colors";
    let (result, games) = (play(arguments), games(arguments));
    let count = |is_so: fn(u32, u32) -> bool| {
        let discs = |game: &csv::StringRecord, column: usize| game[column].parse().unwrap();
        games.iter().filter(|game| is_so(discs(game, 4), discs(game, 5))).count()
    };
    assert_eq!(result["wins"], count(|black, white| black > white));
    assert_eq!(result["draws"], games.iter().filter(|game| &game[RESULT] == "draw").count());
    assert_eq!(result["early_endings"], count(|black, white| black + white < 16));
    assert_eq!(result["players"][1]["wipeouts"], count(|black, _| black == 0));
    assert_eq!(result["players"][0]["games_by_discs"][9], count(|black, _| black == 9));
}

#[test]
fn threads_do_not_change_the_result_but_the_seed_does() {
    for pair in ["corner random", "basic:edge weighted --opening 3", "greedy random --sprt"] {
        let on = |threads| play(&format!("{pair} --games 701 --seed 5 --threads {threads}"));
        assert_eq!(on(1), on(2), "{pair}");
        assert_eq!(on(1), on(7), "{pair}");
    }
    assert_ne!(
        games("corner random --games 1 --seed 5"),
        games("corner random --games 1 --seed 6")
    );
}

#[test]
fn twins_play_the_very_same_match() {
    let records = |pair: &str| {
        let games = games(&format!("{pair} --games 300 --seed 2"));
        Vec::from_iter(games.iter().map(|game| game[RECORD].to_owned()))
    };
    assert_eq!(records("basic:corner basic:random"), records("corner random"));
}

#[test]
fn more_games_than_there_are_sixteen_bit_seeds_are_all_different() {
    let games = games("random first --games 70000 --seed 1 --fixed-colors");
    let different: HashSet<_> = games.iter().map(|game| &game[RECORD]).collect();
    // Only the shortest wipe-outs are likely to come twice.
    assert!(different.len() > 69_500, "{}", different.len());
}

#[test]
fn colours_alternate_and_openings_come_in_swapped_pairs() {
    let blacks =
        |games: &[csv::StringRecord]| Vec::from_iter(games.iter().map(|game| game[1].to_owned()));
    let paired = games("first greedy --games 4 --opening 6 --seed 1");
    assert_eq!(blacks(&paired), ["first", "greedy", "first", "greedy"]);
    let openings = Vec::from_iter(paired.iter().map(|game| &game[RECORD][..12]));
    assert!(openings[0] == openings[1] && openings[2] == openings[3] && openings[0] != openings[2]);
    assert_eq!(blacks(&games("first greedy --games 2 --fixed-colors")), ["first", "first"]);
    assert!(games("first greedy --games 1")[0][RECORD].starts_with("D3c3"));
}

#[test]
fn repeated_games_claim_no_confidence() {
    for arguments in ["weighted greedy", "basic:first greedy --games 2", "lines perfect"] {
        let result = play(arguments);
        assert_eq!(result["verdict"], "repeated", "{arguments}");
        assert_eq!([result.get("score_interval"), result.get("elo")], [Some(&Value::Null); 2]);
    }
    assert_eq!(play("weighted greedy --opening 6 --seed 1")["verdict"], "better");
}

#[test]
fn the_game_is_reversi_unless_a_player_knows_only_tic_tac_toe() {
    assert_eq!(play("random first --games 2")["game"], "reversi");
    assert_eq!(play("random basic:lines --games 2")["game"], "tictactoe");
    let result = play("perfect random --game tictactoe --games 200 --seed 1");
    assert!(result["losses"] == 0 && number(&result["wins"]) > 150);
}

#[test]
fn the_sequential_test_stops_once_it_is_sure() {
    let clear = play("weighted random --sprt --seed 1");
    assert!(clear["verdict"] == "better" && number(&clear["games"]) < 200, "{clear}");
    let equal = play("random random --sprt --seed 1");
    assert!(equal["verdict"] == "alike" && number(&equal["games"]) < 20_000, "{equal}");
}

#[test]
fn any_one_game_can_be_shown_and_replayed() {
    let arguments = "corner random --games 400 --seed 9 --opening 2 --board 6x6";
    let games = games(arguments);
    for number in [1, 2, 257, 400] {
        assert_eq!(
            play(&format!("{arguments} --show {number}"))["record"],
            games[number - 1][RECORD]
        );
    }
    let sandbox = Sandbox::new();
    let shown = sandbox.run(&words(&format!("match {arguments} --show 3"))).success();
    let command = shlex::split(shown.lines().last().unwrap()).unwrap();
    let replay: Vec<_> = command[1..].iter().map(String::as_str).chain(["--json"]).collect();
    assert_eq!(sandbox.run(&replay).json()["record"], games[2][RECORD]);
}

#[test]
fn the_text_has_every_part_and_a_forfeit_shows_its_board() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 M=[64+RND(N)]\n20 IF N=13 M=1/0\n");
    let text = sandbox.run(&words("match p.bas corner --games 200 --seed 1")).success();
    for part in [
        "95% interval",
        "Elo difference",
        "Final discs of p.bas",
        "Corners taken by",
        "wipe-outs",
        "statements a move",
        "time a move",
        "before the board was full",
        "error in line 20: Divide by 0",
        "a b c d e f g h",
    ] {
        assert!(text.contains(part), "no `{part}` in {text}");
    }
}

#[test]
fn an_endless_listing_is_not_waited_for_in_every_game() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 GOTO 10\n");
    let result = sandbox.run(&words("match p.bas random --games 20000 --json")).json();
    assert_eq!(result["players"][0]["forfeits_by_reason"]["budget"], 20_000);
}

#[test]
#[cfg(unix)]
fn names_stay_text_everywhere() {
    let (sandbox, name) = (Sandbox::new(), "=1+1<b>&\u{1b}[2J,\".bas");
    sandbox.write(name, "10 M=[64+RND(N)]\n");
    for command in [
        &["match", name, "random"][..],
        &["tournament", name, "random"],
        &["sweep", "weighted", "--vary", "switch=1,2", "--against", name],
    ] {
        let options = words("--games 20 --report r.html --csv r.csv");
        let text = sandbox.run(&[command, &options].concat()).success();
        assert!(text.contains("=1+1<b>&") && !text.contains('\u{1b}'));
        let page = String::from_utf8(sandbox.read("r.html")).unwrap();
        assert!(page.contains("=1+1&lt;b&gt;&amp;") && !page.contains("1<b>"));
        assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
        let rows = csv::Reader::from_path(sandbox.path("r.csv")).unwrap().into_records();
        let cells: Vec<String> =
            rows.flat_map(|row| Vec::from_iter(row.unwrap().iter().map(String::from))).collect();
        assert!(cells.iter().any(|cell| cell.starts_with("'=1+1<b>")));
        assert!(!cells.iter().any(|cell| cell.starts_with('=')));
    }
}

#[test]
fn a_page_is_drawn_whatever_the_games_were() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 M=-5\n");
    for (arguments, plots) in [
        ("corner random --games 1", 1),
        ("first first", 1),
        ("p.bas first", 0),
        ("lines random", 0),
    ] {
        sandbox.run(&words(&format!("match {arguments} --report r.html"))).success();
        let page = String::from_utf8(sandbox.read("r.html")).unwrap();
        assert_eq!(page.matches("<svg").count(), plots, "{arguments}");
        assert!(!page.contains("NaN"), "{arguments}");
    }
}

#[test]
fn what_cannot_be_done_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 M=[64]\n");
    for (options, message) in [
        ("--games 0", "whole number"),
        ("--threads 0", "--threads"),
        ("--opening 60", "only 60 empty squares"),
        ("--games 5 --show 6", "no game 6"),
        ("--games 999999999999 --report nowhere/r.html", "cannot write nowhere/r.html"),
        ("--report mine.bas", "holds a listing"),
    ] {
        let refusal = sandbox.run(&words(&format!("match corner random {options}"))).refusal();
        assert!(refusal.contains(message), "{options}: {refusal}");
    }
    assert_eq!(sandbox.read("mine.bas"), b"10 M=[64]\n");
}

#[test]
fn a_closed_pipe_is_no_error_and_loses_no_report() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command(&words("match corner random --report r.html"));
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stderr, b"Wrote r.html\n");
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_a_match_whose_table_goes_into_it() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command(&words("match corner random --games 900000000 --csv /dev/stdout"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(&mut child.stdout.take().unwrap(), &mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_long_run_shows_progress_and_ctrl_c_reports_the_games_so_far() {
    use common::terminal::{Terminal, control};
    let sandbox = Sandbox::new();
    let arguments = words("match corner random --games 900000000 --threads 1 --report r.html");
    let mut terminal = Terminal::open(&sandbox, &arguments);
    terminal.wait_for("/900,000,000 games");
    terminal.send(&control('C'));
    terminal.wait_for("Wrote r.html");
    let page = String::from_utf8(sandbox.read("r.html")).unwrap();
    assert!(page.contains("stopped early") && page.contains("corner is better than random"));
}
