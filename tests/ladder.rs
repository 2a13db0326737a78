//! The players above the simple rules: `squares`, `mobility`, `montecarlo` and `uct`.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

fn run(line: &str) -> Value {
    let words: Vec<_> = line.split(' ').chain(["--json"]).collect();
    Sandbox::new().run(&words).json()
}

fn scores(explained: &Value) -> Vec<(&str, i64)> {
    let moves = explained["moves"].as_array().unwrap().iter();
    moves.map(|it| (it["move"].as_str().unwrap(), it["value"].as_i64().unwrap())).collect()
}

#[test]
fn squares_scores_a_move_by_the_whole_table() {
    let quarter = [[100, -25, 10, 5], [-25, -25, 1, 1], [10, 1, 5, 2], [5, 1, 2, 1]];
    let weight = |square: usize| {
        let [row, column] = [square / 8, square % 8].map(|it| it.min(7 - it));
        quarter[row][column]
    };
    // On each square of half a row in turn, black flips the next two.
    for square in (0..64).filter(|square| square % 8 < 5) {
        let mut board = "-".repeat(64) + "b";
        board.replace_range(square + 1..square + 4, "wwb");
        let gain = weight(square) + 2 * (weight(square + 1) + weight(square + 2));
        for player in ["squares", "basic:squares"] {
            let explained = run(&format!("explain {player} --board={board}"));
            assert_eq!(scores(&explained)[0].1, gain, "{player} on {square}");
        }
    }
}

#[test]
fn squares_finds_the_corners_of_a_smaller_board() {
    let board = format!("#########-wb---#{}########b", "#------#".repeat(5));
    assert_eq!(scores(&run(&format!("explain squares --board={board}"))), [("b2", 100 - 2 * 25)]);
}

#[test]
fn mobility_counts_the_moves_of_both_sides() {
    // After any first move white has three moves, and so would black.
    assert_eq!(scores(&run("explain mobility:depth=1"))[0], ("d3", 0));
    // Taking the last white disc ends the game, three discs ahead.
    let board = format!("-wb{}b", "-".repeat(61));
    assert_eq!(scores(&run(&format!("explain mobility:depth=1 --board={board}"))), [("a1", 300)]);
    let result = run("match mobility:depth=2 alphabeta:depth=2 --opening 4 --games 60 --seed 1");
    assert_eq!(result["verdict"], "better");
}

#[test]
fn montecarlo_gives_its_twin_s_scores() {
    for setup in [
        "--moves f5d6",
        "--board cross",
        "--board 4x4",
        "--game tictactoe --moves b2",
        "--board=-#--x---ox",
    ] {
        let [native, twin] = ["", "basic:"]
            .map(|kind| run(&format!("explain {kind}montecarlo:playouts=20 --seed 4 {setup}")));
        assert!(scores(&native).iter().any(|&(_, value)| value != 0), "{setup}");
        assert_eq!(scores(&native), scores(&twin), "{setup}");
    }
}

#[test]
fn random_games_find_a_win_and_a_block() {
    for player in ["montecarlo:playouts=1000", "uct"] {
        for (moves, right) in [("a1a2b1b2", "c1"), ("a1b2b1", "c1")] {
            let explained =
                run(&format!("explain {player} --game tictactoe --moves {moves} --seed 1"));
            assert_eq!(explained["move"], right, "{player} after {moves}");
        }
    }
}

#[test]
fn uct_spends_exactly_its_playouts_and_plays_the_most_visited_move() {
    for playouts in [1, 2, 5, 203] {
        let explained = run(&format!("explain uct:playouts={playouts} --moves f5d6 --seed 1"));
        let visits = scores(&explained);
        assert_eq!(visits.iter().map(|it| it.1).sum::<i64>(), playouts);
        let chosen = visits.iter().find(|it| explained["move"] == it.0).unwrap();
        assert!(visits.iter().all(|it| it.1 <= chosen.1));
        for branch in explained["tree"].as_array().unwrap() {
            let replies = branch["replies"].as_array().unwrap().iter();
            let below: u64 = replies.map(|it| it["visits"].as_u64().unwrap()).sum();
            assert_eq!(branch["visits"], below + 1);
        }
    }
}

#[test]
fn uct_sees_through_a_pass() {
    // After c1 or c3 white must pass, and black takes the other disc too.
    let board = format!("bw--------------bw{}b", "-".repeat(46));
    let explained = run(&format!("explain uct:playouts=20 --board={board} --seed 1"));
    let (branch, reply) = (&explained["tree"][0], &explained["tree"][0]["replies"][0]);
    assert_eq!(json!([branch["value"], reply["move"], reply["value"]]), json!([100, "pass", 100]));
}

#[test]
fn uct_beats_random_on_a_board_with_holes() {
    assert_eq!(
        run("match uct:playouts=50 random --board 6x6 --games 30 --seed 1")["verdict"],
        "better"
    );
}

#[test]
fn a_match_says_how_long_a_listing_would_take_on_a_real_board() {
    let sandbox = Sandbox::new();
    // Its first move of a game takes 150 times as long as the others.
    sandbox.write("p.bas", "10 FOR I=1 TO 1000:NEXT\n20 M=[64]:K=K+1:IF K<150 GOTO 10\n");
    let arguments =
        ["match", "p.bas", "random", "--game", "tictactoe", "--games", "2", "--seed", "1"];
    let players = &sandbox.run(&[&arguments[..], &["--json"]].concat()).json()["players"];
    let seconds = |which: &str| players[0]["real_board_seconds"][which].as_f64().unwrap();
    assert!((150.0..152.0).contains(&seconds("longest")), "{players}");
    assert_eq!(seconds("mean"), players[0]["statements_per_move"].as_f64().unwrap() / 1000.0);
    assert!(players[1].get("real_board_seconds").is_none());
    let text = sandbox.run(&arguments).success().replace('\n', " ");
    let mean = seconds("mean").round();
    let said = format!("p.bas would take about {mean} seconds, and its longest about 3 minutes.");
    assert!(text.contains(&said), "{text}");
}
