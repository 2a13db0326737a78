//! `sanmoku train`: by games and by hand.

mod common;

use common::{Finished, Sandbox};
use serde_json::Value;

/// It likes the squares that it had when it won, and counts its games in `G`.
const LEARNER: &str = "\
' A note of the author's.
10 'GAME=TICTACTOE
20 H=-32767:FOR I=64 TO 63+N:S=[I]:V=[20+S]:PRINT S,V
30 IF V>H H=V:M=S
40 NEXT:END
100 @LEARN:G=G+1
110 FOR S=0 TO 8:[20+S]=[20+S]+M*[S]:NEXT
";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", LEARNER);
    sandbox
}

/// Trains with short measurements, and `random` and `lines` to be measured against.
fn train(sandbox: &Sandbox, words: &str) -> Finished {
    run(sandbox, &format!("{words} --test-games 4 --second lines"))
}

fn run(sandbox: &Sandbox, words: &str) -> Finished {
    sandbox.run(&Vec::from_iter(["train"].into_iter().chain(words.split(' '))))
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[cfg(unix)]
fn total_games(sandbox: &Sandbox, name: &str) -> u64 {
    run(sandbox, &format!("{name} --look --json")).json()["total_games"].as_u64().unwrap()
}

fn last_point(report: &Value, opponent: usize) -> &Value {
    report["opponents"][opponent]["curve"].as_array().unwrap().last().unwrap()
}

#[test]
fn a_learner_gets_stronger_and_its_listing_plays_so() {
    let sandbox = sandbox();
    let words = "td --game tictactoe --against random --games 3000 --seed 1 -o td.bas --json";
    let report = run(&sandbox, &format!("{words} --second first")).json();
    let first = &report["opponents"][0]["curve"][0];
    assert_eq!((&report["games"], &first["trained"]), (&3000.into(), &0.into()));
    assert!(first["score"].as_f64().unwrap() < 0.7);
    assert!(last_point(&report, 0)["score_interval"][0].as_f64().unwrap() > 0.75);
    assert_eq!(last_point(&report, 1)["trained"], 3000);
    let played = sandbox.run(&["match", "td.bas", "random", "--games=100", "--seed=1", "--json"]);
    assert!(played.json()["score"].as_f64().unwrap() > 0.75);
}

#[test]
fn a_seed_repeats_it_on_any_threads_and_measuring_teaches_nothing() {
    let sandbox = sandbox();
    let trained = |more: &str| {
        let words = format!("mine.bas --against random --games 30 --noise 0.2 -o out.bas {more}");
        let mut report = run(&sandbox, &format!("{words} --second lines --json")).json();
        report["time"].take();
        (report, text(&sandbox, "out.bas"))
    };
    let usual = trained("--seed 1 --threads 1 --test-games 4");
    assert_eq!(usual, trained("--seed 1 --threads 3 --test-games 4"));
    assert_eq!(usual.1, trained("--seed 1 --test-games 8").1);
    assert_ne!(usual.1, trained("--seed 2 --test-games 4").1);
    let changes = usual.0["knowledge"]["changes"].as_array().unwrap();
    assert!(changes.iter().any(|it| it["place"] == "G" && it["after"] == 30), "{changes:?}");
}

#[test]
fn going_on_in_the_same_file_is_as_one_training() {
    let sandbox = sandbox();
    train(&sandbox, "mine.bas --against random --games 20 --seed 1 -o whole.bas").success();
    train(&sandbox, "mine.bas --against random --games 12 --seed 1 -o parts.bas").success();
    train(&sandbox, "parts.bas --against random --games 8 --seed 1 -o ./parts.bas").success();
    assert_eq!(text(&sandbox, "parts.bas"), text(&sandbox, "whole.bas"));
    assert!(text(&sandbox, "parts.bas").starts_with(LEARNER));
}

#[test]
fn no_source_and_no_teacher_is_replaced_and_a_bad_output_costs_no_training() {
    let sandbox = sandbox();
    sandbox.write("other.bas", "10 M=[64]\n");
    train(&sandbox, "mine.bas --against random --games 2 -o old.bas").success();
    let edited = text(&sandbox, "old.bas").replace("G=G+1", "G=G+2");
    sandbox.write("edited.bas", &edited);
    let old = text(&sandbox, "old.bas");
    for (words, wanted) in [
        ("--against random -o mine.bas", "which this command reads"),
        ("--against random -o other.bas", "holds a listing"),
        ("--against random -o edited.bas", "edited"),
        ("--against old.bas -o old.bas", "which this command reads"),
        ("--against random -o missing/out.bas", "cannot write"),
        ("--against random -o out.bas --csv out.bas", "--csv"),
    ] {
        let refusal = train(&sandbox, &format!("mine.bas --games 1000000000000 {words}")).refusal();
        assert!(refusal.contains(wanted), "{words}: {refusal}");
    }
    assert_eq!(
        ["mine.bas", "old.bas", "edited.bas"].map(|it| text(&sandbox, it)),
        [LEARNER, &old, &edited]
    );
    train(&sandbox, "edited.bas --against random --games 2 -o edited.bas").success();
    assert!(text(&sandbox, "edited.bas").contains("G=G+2"));
}

#[test]
fn the_first_forfeit_ends_it_and_keeps_what_came_before() {
    let sandbox = sandbox();
    sandbox.write("broken.bas", "10 M=99\n");
    for (listing, teacher, by, games) in [
        ("10 GOTO 10\n20 @LEARN\n", "random", "player", 0),
        ("10 M=[64]:END\n20 @LEARN:GOTO 20\n", "random", "learning", 0),
        ("10 M=[64]:END\n20 @LEARN:G=G+1:A=1/(G-6)\n", "self", "learning", 5),
        ("10 M=[64]+99*(G=3):END\n20 @LEARN:G=G+1\n", "random", "player", 3),
        (LEARNER, "broken.bas", "first_opponent", 0),
    ] {
        sandbox.write("bad.bas", listing);
        let words =
            format!("bad.bas --game tictactoe --against {teacher} --games 1000000 --budget 5000");
        let finished = train(&sandbox, &format!("{words} -o {games}.bas --json"));
        let report: Value = serde_json::from_str(&finished.stdout).unwrap();
        assert_eq!(finished.status, 1, "{listing}");
        assert_eq!((&report["forfeit"]["by"], &report["games"]), (&by.into(), &games.into()));
        assert_eq!(sandbox.path(&format!("{games}.bas")).exists(), games > 0);
    }
    let said = train(&sandbox, "mine.bas --against broken.bas").stdout;
    assert!(said.contains("broken.bas forfeits: illegal move"), "{said}");
}

#[test]
fn what_cannot_be_a_training_is_refused() {
    let sandbox = sandbox();
    for (words, wanted) in [
        ("corner --against random", "does not learn"),
        ("mine.bas", "--against"),
        ("mine.bas --against random --games 0", "whole number"),
        ("mine.bas --against random --second basic:random", "the teacher again"),
        ("mine.bas --against human --json", "--json cannot be used"),
        ("mine.bas --against human --noise 0.1", "no noise"),
        ("mine.bas --look A1a2B1b2C1", "game is over"),
    ] {
        let refusal = run(&sandbox, words).refusal();
        assert!(refusal.contains(wanted), "{words}: {refusal}");
    }
}

#[test]
fn a_player_that_learns_only_its_teacher_is_told_so() {
    // It learns, at a stroke, the one trick that beats a teacher who fills the board in order.
    let sandbox = sandbox();
    sandbox.write(
        "trick.bas",
        "10 'GAME=TICTACTOE\n20 M=[64+RND(N)]:IF !G END\n\
         30 IF [2]=0 M=2:END\n40 IF [5]=0 M=5:END\n50 IF [8]=0 M=8\n60 END\n100 @LEARN:G=1\n",
    );
    let words = "trick.bas --against first --second lines --games 1 --test-games 200 --seed 1";
    let said = run(&sandbox, words).success();
    assert!(said.contains("has learnt its teacher, first"), "{said}");
}

#[test]
fn the_reports_have_both_curves_and_the_beads_and_names_stay_text() {
    let sandbox = sandbox();
    sandbox.write("=a&b.bas", "10 M=[64+RND(N)]\n");
    let words =
        "menace --against =a&b.bas --games 9 --seed 1 --report r.html --csv r.csv --look B2";
    let said = train(&sandbox, words).success();
    assert!(said.contains("Beads in the box") && said.contains("o against lines: "), "{said}");
    let (page, csv) = (text(&sandbox, "r.html"), text(&sandbox, "r.csv"));
    assert_eq!(page.matches("<polyline").count(), 2);
    assert!(page.contains("=a&amp;b.bas") && !page.contains("a&b") && page.contains("r=\"3.2\""));
    assert!(
        csv.starts_with("trained,opponent,games,wins,draws,losses,score,score_low,score_high\n")
    );
    assert_eq!(csv.lines().filter(|row| row.starts_with("9,")).count(), 2);
    assert!(csv.contains("\n0,'=a&b.bas,4,"), "{csv}");
    let looked = run(&sandbox, "menace --look B2a1 --json").json();
    assert_eq!(looked["knowledge"]["moves"].as_array().unwrap().len(), 7);
}

#[cfg(unix)]
mod in_a_terminal {
    use super::common::terminal::{DOWN, Terminal, control};
    use super::*;

    #[test]
    fn the_curve_is_drawn_live_and_ctrl_c_keeps_what_was_learnt() {
        let sandbox = sandbox();
        let words = "train mine.bas --against random --second lines --games 1000000000 --test-games 2 -o out.bas";
        let mut terminal = Terminal::open(&sandbox, &Vec::from_iter(words.split(' ')));
        terminal.wait_until(|it| it.text().contains("100% ┤") && !it.text().contains(": 0 of"));
        // This is typed into the file while it trains.
        sandbox.write("out.bas", "10 'MINE\n");
        terminal.send(&control('C'));
        terminal.wait_for("Wrote out-2.bas");
        assert!(total_games(&sandbox, "out-2.bas") > 0);
        assert_eq!(text(&sandbox, "out.bas"), "10 'MINE\n");
    }

    #[test]
    fn ctrl_c_leaves_no_row_of_the_live_curve() {
        let words = "train menace --against random --games 1000000000 --test-games 2 -o out.bas";
        let sandbox = sandbox();
        let mut terminal = Terminal::open(&sandbox, &Vec::from_iter(words.split(' ')));
        terminal.wait_until(|it| it.text().contains("Ctrl-C keeps it") && it.is_at_left_edge());
        terminal.send(&control('C'));
        terminal.wait_for("out.bas");
        assert!(!terminal.text().contains("of 1,000,000,000"), "{}", terminal.text());
    }

    /// The untaught learner fills the top row, while the person plays in the one below.
    fn lose_to_it(terminal: &mut Terminal) {
        for board in ["its move 2", "its move 3"] {
            terminal.wait_for("Your move");
            terminal.send(&format!("{DOWN} "));
            terminal.wait_for(board);
        }
    }

    #[test]
    fn a_person_teaches_it_and_each_game_is_saved() {
        let sandbox = sandbox();
        let words = ["train", "mine.bas", "--against", "human", "-o", "out.bas", "--terminal"];
        let mut terminal = Terminal::open(&sandbox, &words);
        lose_to_it(&mut terminal);
        terminal.wait_for("It has learnt, and is saved.");
        terminal.wait_for("won 1, drawn 0, lost 0");
        assert!(terminal.text().contains("+1"));
        assert_eq!(total_games(&sandbox, "out.bas"), 1);
        assert!(terminal.quit());

        let refusal = sandbox.run(&words).refusal();
        assert!(refusal.contains("already holds a player that has learnt"), "{refusal}");
    }
}

#[test]
fn a_move_that_is_taken_back_teaches_nothing() {
    let taught = |keys: &[&str]| {
        let sandbox = sandbox();
        let press = |(index, key): (usize, &&str)| {
            format!("{} down {key}\n{} up {key}\n", 10 * index + 10, 10 * index + 11)
        };
        sandbox.write("keys", String::from_iter(keys.iter().enumerate().map(press)));
        let words = "mine.bas --against human -o out.bas --headless --keys keys --seed 1";
        assert!(run(&sandbox, words).success().contains("has learnt from 1 game in all"));
        text(&sandbox, "out.bas")
    };
    let straight = taught(&["DOWN", "SPACE", "DOWN", "SPACE"]);
    assert_eq!(
        taught(&["RIGHT", "SPACE", "U", "LEFT", "LEFT", "DOWN", "SPACE", "DOWN", "SPACE"]),
        straight
    );
}
