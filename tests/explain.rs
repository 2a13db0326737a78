//! `sanmoku explain`.

mod common;

use common::Sandbox;
use serde_json::Value;

fn explain(arguments: &[&str]) -> Value {
    Sandbox::new().run(&[&["explain", "--json"], arguments].concat()).json()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn scores(report: &Value) -> Vec<(i64, i64)> {
    let pair = |it: &Value| (it["square"].as_i64().unwrap(), it["value"].as_i64().unwrap());
    items(&report["moves"]).iter().map(pair).collect()
}

/// How many moves in `tree` were looked at, and how many pruned.
fn census(tree: &Value) -> (u64, u64) {
    items(tree).iter().fold((0, 0), |(seen, pruned), node| {
        let (below, is_pruned) = (census(&node["replies"]), u64::from(node["pruned"] == true));
        (seen + below.0 + 1 - is_pruned, pruned + below.1 + is_pruned)
    })
}

#[test]
fn every_square_gets_the_score_of_the_rule() {
    for player in ["lines", "basic:lines"] {
        let report = explain(&[player, "x---o---x"]);
        assert_eq!(scores(&report), [(1, 33), (2, 41), (3, 33), (5, 33), (6, 41), (7, 33)]);
        assert_eq!(report["move"], "c1");
    }
    let text = Sandbox::new().run(&["explain", "lines", "x---o---x"]).success();
    assert!(text.contains("x   33  [41]") && !text.contains('\x1b'), "{text}");
}

#[test]
fn a_listing_reports_scores_by_printing_them() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 ?\"THINKING\":?0,5:?1,7:?1,-9:?4,1:?99,1:M=0\n");
    let report = sandbox.run(&["explain", "mine.bas", "----x----", "--json"]).json();
    assert_eq!(scores(&report), [(0, 5), (1, -9)]);

    sandbox.write("silent.bas", "10 M=[64+RND(N)]\n");
    let text = sandbox.run(&["explain", "silent.bas", "--seed", "3"]).success();
    assert!(text.contains("PRINT S,V") && text.contains("random number (seed 3)"), "{text}");
}

#[test]
fn the_tree_counts_its_nodes_and_shows_what_was_pruned() {
    // The move counts from the start are 4, 12 and 56.
    let whole = explain(&["minimax", "--levels", "3"]);
    assert_eq!((census(&whole["tree"]), &whole["nodes"]), ((72, 0), &Value::from(73)));

    let pruned = explain(&["alphabeta", "--levels", "3"]);
    let (seen, cut) = census(&pruned["tree"]);
    assert!(cut > 0 && seen < 72 && pruned["nodes"] == seen + 1, "{pruned}");
    assert_eq!(pruned["move"], whole["move"]);

    let listing = explain(&["basic:alphabeta", "--levels", "3"]);
    assert_eq!((&listing["tree"], &listing["moves"]), (&pruned["tree"], &pruned["moves"]));
    assert!(Sandbox::new().run(&["explain", "alphabeta"]).success().contains("pruned: "));
}

#[test]
fn a_bound_in_a_pruned_tree_holds_in_the_whole_one() {
    fn compare(pruned: &Value, whole: &Value) {
        for (node, exact) in items(pruned).iter().zip(items(whole)) {
            let Some(value) = node["value"].as_i64() else { continue };
            let truth = exact["value"].as_i64().unwrap();
            let holds = match node["bound"].as_str().unwrap() {
                "at_most" => truth <= value,
                "at_least" => truth >= value,
                _ => truth == value,
            };
            assert!(holds && node["move"] == exact["move"], "{node}\n{exact}");
            compare(&node["replies"], &exact["replies"]);
        }
    }
    let tree = |player| explain(&[player, "--moves", "F5d6C3", "--levels", "4"])["tree"].take();
    compare(&tree("alphabeta:depth=4"), &tree("minimax:depth=4"));
}

#[test]
fn the_picture_has_the_map_and_the_tree_and_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    let draw = |player| {
        sandbox.run(&["explain", player, "-o", "why.svg"]).success();
        String::from_utf8(sandbox.read("why.svg")).unwrap()
    };
    let svg = draw("alphabeta");
    assert_eq!(svg.matches("class=\"cell\"").count(), 64);
    let (_, pruned) = census(&explain(&["alphabeta"])["tree"]);
    assert_eq!(svg.matches(">pruned<").count() as u64, pruned);

    sandbox.write("a&b.bas", "10 M=[64]\n");
    let svg = draw("a&b.bas");
    assert!(svg.contains("a&amp;b.bas") && !svg.contains("a&b"));
}

#[test]
fn a_player_with_no_move_to_explain_is_told_why() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.bas", "10 M=1/0\n");
    let finished = sandbox.run(&["explain", "bad.bas"]);
    assert!(finished.status == 1 && finished.stderr.contains("line 10: Divide by 0"));
    assert!(sandbox.run(&["explain", "lines", "xxxoo----"]).refusal().contains("game is over"));
    assert!(sandbox.run(&["explain", "first", "-o", "bad.bas"]).refusal().contains("bad.svg"));
    assert_eq!(sandbox.read("bad.bas"), b"10 M=1/0\n");
}

#[test]
fn the_picture_can_go_to_standard_output() {
    let sandbox = Sandbox::new();
    let picture = sandbox.run(&["explain", "lines", "-o", "-"]).success();
    assert!(picture.starts_with("<svg") && picture.trim_end().ends_with("</svg>"), "{picture}");
    assert!(!sandbox.path("-").exists());
}

#[test]
fn the_picture_is_in_the_chosen_language() {
    let picture =
        Sandbox::new().run(&["explain", "alphabeta", "-o", "-", "--lang", "ja"]).success();
    assert!(picture.contains(">枝かり<") && !picture.contains("nodes"), "{picture}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_a_player_that_is_thinking() {
    let sandbox = Sandbox::new();
    let mut terminal = common::terminal::Terminal::open(&sandbox, &["explain", "minimax:depth=30"]);
    terminal.wait_for("working");
    terminal.send(&common::terminal::control('C'));
    terminal.wait_for("interrupted before the player had moved");
}
