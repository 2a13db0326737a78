//! The player interface of docs/players.md, as a listing meets it.

mod common;

use common::Sandbox;
use serde_json::Value;

/// A short match of `listing` against `random`.
fn play(listing: &str, options: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", listing);
    let arguments = ["match", "p.bas", "random", "--games", "20", "--seed", "1", "--json"];
    sandbox.run(&[&arguments, options].concat()).json()
}

/// A listing checks a promise by answering -2, which forfeits, where it is broken.
#[track_caller]
fn assert_never_forfeits(listing: &str, options: &[&str]) {
    let forfeits = &play(listing, options)["players"][0]["first_forfeits"];
    assert_eq!(forfeits, &serde_json::json!([]));
}

fn first_forfeit(listing: &str, options: &[&str]) -> Value {
    play(listing, options)["players"][0]["first_forfeits"][0].clone()
}

const START: &str = "---------------------------wb------bw---------------------------b";

#[test]
fn the_first_turn_is_handed_over_as_documented() {
    let listing = "10 M=[64]:IF T END\n20 T=1:M=-2\n\
        30 IF [28]<>1 OR [35]<>1 OR [27]<>-1 OR [36]<>-1 OR [0]<>0 END\n\
        40 IF N<>4 OR [64]<>19 OR [65]<>26 OR [66]<>37 OR [67]<>44 END\n\
        50 IF PEEK(#700+19)<>1 OR PEEK(#700+20)<>0 END\n\
        60 IF PEEK(#780)<>2 OR PEEK(#781)<>1 OR PEEK(#789)<>0 END\n70 M=19\n";
    assert_never_forfeits(listing, &["--fixed-colors"]);
    // White sees another board, so the check is one that can fail.
    assert_eq!(first_forfeit(listing, &[])["number"], 2);
}

#[test]
fn the_board_is_always_seen_from_the_movers_side() {
    // The disc that it placed in a corner can never be flipped.
    let listing = "10 IF C IF [C-1]<>1 M=-2:END\n20 M=[64+RND(N)]:IF PEEK(#780+M)=2 C=M+1\n";
    assert_never_forfeits(listing, &[]);
}

#[test]
fn holes_are_marked_and_make_corners() {
    let listing = "10 H=0:C=0:FOR S=0 TO 63:H=H+([S]=2):C=C+(PEEK(#780+S)=2):NEXT\n\
        20 IF H=28 AND C=4 M=[64]\n";
    assert_never_forfeits(listing, &["--board", "6x6"]);
}

#[test]
fn tic_tac_toe_has_nine_squares_and_can_be_asked_for_in_a_comment() {
    let listing = "10 'GAME=TICTACTOE\n20 E=0:FOR S=0 TO 8:E=E+![S]:NEXT\n30 IF E=N M=[63+N]\n";
    assert_never_forfeits(listing, &[]);
    assert_eq!(play(listing, &[])["game"], "tictactoe");
}

#[test]
fn memory_lasts_through_a_game_and_is_fresh_for_the_next() {
    // It counts its turns in a variable, the array, the screen, the patterns and its own text.
    let listing = "10 '0\n20 D=0:FOR S=0 TO 63:D=D+([S]&1):NEXT\n\
        30 IF (T=0)<>(D<6) OR [101]<>T OR PEEK(#900)<>T OR PEEK(#C04)<>48+T END\n\
        40 IF T AND PEEK(#7F0)<>T OR TICK()<>T END\n\
        50 T=T+1:[101]=T:POKE #900,T:POKE #7F0,T:POKE #C04,48+T:WAIT 1:M=[64]\n";
    assert_never_forfeits(listing, &[]);
}

#[test]
fn each_kind_of_forfeit_names_its_line_and_board() {
    for (listing, reason, line, detail) in [
        ("10 A=1\n20 M=1/(A-1)\n", "error", 20, "Divide by 0"),
        ("10 A=1\n20 GOTO 20\n", "budget", 20, "after 5000 statements"),
        ("10 WAIT 60:GOTO 10\n", "budget", 10, "after 5000 statements"),
        ("10 INPUT M\n", "error", 10, "waited for a key"),
        ("10 M=27:END\n20 M=19\n", "illegal_move", 10, "M=27 (d4), which is taken"),
        ("10 A=1\n30 M=0\n", "illegal_move", 30, "flips nothing"),
        ("10 M=64\n", "illegal_move", 10, "off the board"),
        ("10 S=[64]\n", "illegal_move", 10, "without putting a square in M"),
    ] {
        let forfeit = first_forfeit(listing, &["--budget", "5000"]);
        assert_eq!((&forfeit["reason"], &forfeit["line"]), (&reason.into(), &line.into()));
        assert!(forfeit["detail"].as_str().unwrap().contains(detail), "{forfeit}");
        assert_eq!(forfeit["board"], START);
    }
}

#[test]
fn the_budget_is_for_each_move_and_is_exact() {
    // FOR, then NEXT 50,000 times, then the answer.
    let listing = "10 FOR I=-24999 TO 25000:NEXT:M=[64]\n";
    assert_never_forfeits(listing, &["--budget", "50002", "--game", "tictactoe"]);
    assert_eq!(first_forfeit(listing, &["--budget", "50001"])["reason"], "budget");
}

#[test]
fn a_loop_of_slow_statements_runs_out_of_time() {
    let options = ["--budget", "1000000000000", "--time-limit", "0.05"];
    assert_eq!(first_forfeit("10 PLAY \"CDE\":GOTO 10\n", &options)["reason"], "timeout");
    // A few thousand of these take as long as the whole budget would in sums.
    let slowest = format!("10 ?{}:CONT\n", "DEC$(1,32767);".repeat(12));
    let options = ["--budget", "20000", "--time-limit", "0.05"];
    assert_eq!(first_forfeit(&slowest, &options)["reason"], "timeout");
}

#[test]
fn parameters_reach_a_listing_by_letter_or_by_word() {
    let sandbox = Sandbox::new();
    sandbox.write("p.bas", "10 K=0:'SQUARE to play\n20 M=K\n");
    let record = |name: &str| {
        let arguments = ["match", name, "first", "--seed", "1", "--show", "1", "--json"];
        sandbox.run(&arguments).json()["record"].as_str().unwrap().to_owned()
    };
    assert_eq!(record("p.bas"), "");
    assert!(record("p.bas:K=37").starts_with("F5"));
    assert!(record("p.bas:square=19").starts_with("D3"));
    assert!(record("p.bas：ｓｑｕａｒｅ＝１９").starts_with("D3"));
    let refusal = sandbox.run(&["match", "p.bas:depth=3", "first"]).refusal();
    assert!(refusal.contains("no line sets DEPTH (it has square)"), "{refusal}");
}

#[test]
fn a_name_that_is_no_player_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.bas", "");
    for (name, message) in [
        ("coner", "Did you mean corner?"),
        ("missing.bas", "no such file"),
        ("empty.bas", "empty.bas"),
        ("weighted:swich=4", "it has corner, next, switch"),
        ("weighted:switch=4,switch=5", "set twice"),
        ("weighted:switch=99999", "not between"),
        ("minimax:depth=0", "from 1 to 60"),
        ("basic:minimax:depth=9", "depth of 8 at most"),
        ("basic:perfect", "no BASIC twin"),
        ("lines", "does not play"),
        ("gtp:", "needs a command"),
        ("gtp:./no-such-engine", "cannot start"),
    ] {
        let refusal = sandbox.run(&["match", name, "corner", "--game", "reversi"]).refusal();
        assert!(refusal.contains(message), "{name}: {refusal}");
    }
}

#[test]
fn every_game_starts_with_all_the_memory_that_loading_left() {
    let sandbox = Sandbox::new();
    // Patterns, variables, both ends of the screen, the typed line and the I2C buffer.
    for address in ["#740", "#8C6", "#900", "#BFF", "#1140", "#117F"] {
        let listing = format!(
            "10 IF !F M=1/(PEEK({address})=7)\n20 F=1:POKE {address},0:M=[64]\nPOKE {address},7\n"
        );
        sandbox.write("p.bas", listing);
        let arguments = ["match", "p.bas", "random", "--games", "4", "--threads", "1", "--json"];
        assert_eq!(sandbox.run(&arguments).json()["players"][0]["forfeits"], 0, "{address}");
    }
}
