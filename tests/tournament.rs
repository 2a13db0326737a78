//! `sanmoku tournament` and `sanmoku sweep`.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

fn run(sandbox: &Sandbox, line: &str) -> Value {
    let arguments: Vec<_> = line.split(' ').chain(["--json"]).collect();
    let mut result = sandbox.run(&arguments).json();
    result.as_object_mut().unwrap().remove("time");
    result
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|entry| &entry[key]).collect()
}

#[test]
fn the_ladder_is_ranked_in_order_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let line = "tournament random weighted edge corner --games 300 --seed 1";
    let result = run(&sandbox, &format!("{line} --threads 1"));
    assert_eq!(each(&result["players"], "name"), ["weighted", "corner", "random", "edge"]);
    assert_eq!(result["games"], 6 * 300);
    let score = |a: usize, b: usize| result["players"][a]["scores"][b].as_f64().unwrap();
    assert!(score(0, 2) > 0.85 && (score(0, 2) + score(2, 0) - 1.0).abs() < 1e-9);
    assert_eq!(result, run(&sandbox, &format!("{line} --threads 5")));
}

#[test]
fn a_broken_entry_forfeits_its_own_games_and_stops_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("class/any.bas", "10 M=[64+RND(N)]\n");
    sandbox.write("class/さいご.BAS", "\u{FEFF}１０ Ｍ＝［６３＋Ｎ］\r\n");
    sandbox.write("class/endless.bas", "10 GOTO 10\n");
    sandbox.write("class/typo.bas", "10 M=[64\n");
    sandbox.write("class/picture.bas", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    sandbox.write("class/stray.bas", "10 M=[64]:'GAME=TICTACTOE\n");
    sandbox.write("class/._any.bas", b"\0\x05\x16\x07");
    sandbox.write("class/README.txt", "Put your player here.\n");
    let result = run(&sandbox, "tournament class --games 40 --seed 1");
    let players = result["players"].as_array().unwrap();
    assert_eq!((&result["game"], players.len()), (&json!("reversi"), 6));
    for player in &players[..2] {
        assert!(player["forfeits"] == 0 && player["wins"].as_u64().unwrap() > 160, "{player}");
    }
    for player in &players[2..] {
        let reason = if player["name"] == "endless.bas" { "budget" } else { "error" };
        assert_eq!(player["first_forfeit"]["reason"], reason, "{player}");
        assert_eq!((&player["scores"][0], &player["scores"][1]), (&json!(0.0), &json!(0.0)));
    }
}

#[test]
fn a_large_cross_table_is_cut_in_the_terminal_and_whole_in_the_csv() {
    let sandbox = Sandbox::new();
    (0..30).for_each(|n| sandbox.write(&format!("class/{n}.bas"), format!("10 M=[64+{n}%N]\n")));
    let text = sandbox.run(&["tournament", "class", "--games", "2", "--csv", "t.csv"]).success();
    assert!(text.contains("cut to 20 rows and columns") && text.contains("only repeat"), "{text}");
    let table = String::from_utf8(sandbox.read("t.csv")).unwrap();
    assert_eq!(Vec::from_iter(table.lines().map(|row| row.split(',').count())), [12 + 30; 31]);
}

#[test]
fn a_tournament_needs_players_that_exist() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.md", "");
    for (players, message) in [
        (&["corner"][..], "at least two"),
        (&["corner", "empty"], "no .bas file"),
        (&["corner", "random", "missing.bas"], "no such file"),
    ] {
        let refusal = sandbox.run(&[&["tournament"], players].concat()).refusal();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_sweep_finds_the_best_value_and_tests_it_on_fresh_games() {
    let line = "sweep weighted:corner=-50 --vary corner=-100..100:100 --games 600 --seed 1";
    let result = run(&Sandbox::new(), line);
    let values = [-100, 0, 100].map(|corner| json!({ "corner": corner }));
    assert_eq!(each(&result["points"], "parameters"), values.each_ref());
    assert_eq!(result["best"], values[2]);
    let (chosen, fresh) = (&result["points"][2], &result["retest"]["best"]);
    assert!(fresh["games"] == 600 && fresh["score_interval"] != chosen["score_interval"]);
    assert!(result["sentence"].as_str().unwrap().contains("very likely a real gain"));
}

#[test]
fn a_twin_sweeps_two_parameters_against_two_opponents_as_the_native_player_does() {
    let sandbox = Sandbox::new();
    let options =
        "--vary switch=0,60 --vary next=-9,0,9 --against random corner --games 10 --seed 3";
    let native = run(&sandbox, &format!("sweep weighted {options} --threads 1"));
    let twin =
        run(&sandbox, &format!("sweep basic:weighted {options} --report s.html --csv s.csv"));
    assert_eq!(each(&native["points"], "games"), [20; 6]);
    assert_eq!((&native["points"], &native["retest"]), (&twin["points"], &twin["retest"]));
    assert_eq!(String::from_utf8(sandbox.read("s.csv")).unwrap().lines().count(), 1 + 6 * 2);
    assert!(String::from_utf8(sandbox.read("s.html")).unwrap().contains("<polyline"));
}

#[test]
fn a_sweep_of_one_value_or_of_repeated_games_still_draws() {
    let line = "sweep weighted --vary switch=31 --against first --games 10 --report s.html";
    let result = run(&Sandbox::new(), line);
    assert!(result["sentence"].as_str().unwrap().contains("only repeat"));
}

#[test]
fn a_sweep_claims_no_gain_for_the_value_that_the_player_has() {
    for player in ["weighted", "basic:weighted"] {
        let result = run(
            &Sandbox::new(),
            &format!("sweep {player} --vary corner=-100,100 --games 100 --seed 1"),
        );
        assert!(result["sentence"].as_str().unwrap().contains("already has that"), "{result}");
    }
}

#[test]
fn a_sweep_that_cannot_be_made_is_refused() {
    for (options, message) in [
        ("--vary depth=1..3", "no parameter `depth`"),
        ("--vary switch=0..60:0", "step cannot be 0"),
        ("--vary switch=0..30000", "over 1000 values"),
        ("--vary switch=0..999 --vary next=0..99", "100000 combinations"),
        ("--vary switch=1 --vary SWITCH=2", "varied twice"),
        ("--vary switch", "switch=0..60:10"),
    ] {
        let arguments: Vec<_> =
            ["sweep", "weighted"].into_iter().chain(options.split(' ')).collect();
        let refusal = Sandbox::new().run(&arguments).refusal();
        assert!(refusal.contains(message), "{options}: {refusal}");
    }
}

#[test]
#[cfg(unix)]
fn a_tournament_that_is_stopped_early_ranks_nobody_by_games_not_played() {
    use common::terminal::{Terminal, control};
    let sandbox = Sandbox::new();
    let line =
        "tournament random corner edge --games 900000000 --threads 1 --csv t.csv --report t.html";
    let mut terminal = Terminal::open(&sandbox, &line.split(' ').collect::<Vec<_>>());
    terminal.wait_for("/2,700,000,000 games");
    terminal.send(&control('C'));
    terminal.wait_for("Wrote t.csv");
    let [page, table] =
        ["t.html", "t.csv"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    assert!(page.contains("corner leads so far, but not everyone has met yet"), "{page}");
    let last = table.lines().last().unwrap();
    assert!(last.starts_with("3,random,") && last.ends_with(",0,0,0,0,,,,,,"), "{table}");
}

/// It moves at random, and loops whenever it has only one move.
const SOMETIMES_ENDLESS: &str = "10 M=[64+RND(N)]\n20 IF N=1 GOTO 20\n";

#[test]
fn an_entry_that_keeps_stalling_is_withdrawn_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.bas", SOMETIMES_ENDLESS);
    let [duel, tournament, as_player, as_opponent] = [
        "match loop.bas random --games 300",
        "tournament loop.bas basic:random corner random --games 50",
        "sweep tuned.bas --vary K=0,1 --games 50",
        "sweep weighted --vary switch=0,30,60 --against loop.bas random --games 50",
    ]
    .map(|line| {
        sandbox.write("tuned.bas", "5 K=0\n10 M=[64+RND(N)]\n20 IF N=K GOTO 20\n");
        let result = run(&sandbox, &format!("{line} --seed 1 --threads 1"));
        assert_eq!(result, run(&sandbox, &format!("{line} --seed 1 --threads 3")), "{line}");
        let arguments = format!("{line} --seed 1 --report r.html");
        let text = sandbox.run(&Vec::from_iter(arguments.split(' '))).success();
        let page = String::from_utf8(sandbox.read("r.html")).unwrap();
        assert!(text.contains("withdrawn") && page.contains("was withdrawn"), "{text}");
        result
    });
    let last = &tournament["players"][3];
    for withdrawal in [
        &duel["players"][0]["withdrawn"],
        &last["withdrawn"],
        &as_player["points"][1]["withdrawn"],
        &as_opponent["opponents_withdrawn"][0],
    ] {
        assert!(matches!(withdrawal["stalls"].as_u64(), Some(4 | 5)), "{withdrawal}");
        assert_eq!(withdrawal["forfeit"]["line"], 20);
    }
    assert_eq!(duel["games"], 300);
    assert_eq!(each(&tournament["players"], "games"), [150; 4]);
    assert!(last["losses"] == 150 && last["forfeits"] == 150, "{last}");
    assert_eq!(tournament["players"][0].get("withdrawn"), Some(&Value::Null));
    assert_eq!(as_player["points"][0]["forfeits"], 0);
    assert!(each(&as_opponent["points"], "against").iter().all(|it| it[0]["wins"] == 50));
}

#[test]
fn stalls_that_cost_little_lose_only_their_own_games() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.bas", SOMETIMES_ENDLESS);
    let result = run(&sandbox, "tournament loop.bas random --budget 1000 --seed 1");
    let player = &result["players"][1];
    assert_eq!(player.get("withdrawn"), Some(&Value::Null));
    assert!(
        player["forfeits"].as_u64() > Some(20) && player["wins"].as_u64() > Some(0),
        "{player}"
    );
}

#[test]
fn entries_that_cannot_play_win_nothing() {
    let sandbox = Sandbox::new();
    for listing in ["", "10 M=[64\n", "10 M=0\n", "10 GOTO 10\n"] {
        ["a.bas", "b.bas"].iter().for_each(|name| sandbox.write(name, listing));
        let result = run(&sandbox, "tournament a.bas b.bas random --games 10 --seed 1");
        assert_eq!(each(&result["players"], "wins"), [20, 0, 0], "{listing}");
        assert_eq!(each(&result["players"], "losses"), [0, 20, 20], "{listing}");
        assert!(result["sentence"].as_str().unwrap().contains("the only entry"), "{result}");
        let alone = run(&sandbox, "tournament a.bas b.bas --games 10 --seed 1");
        assert!(alone["sentence"].as_str().unwrap().contains("no winner"), "{alone}");
    }
}
