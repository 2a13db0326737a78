//! `sanmoku verify`.

mod common;

use common::{Finished, Sandbox};

const CORNER: &str = include_str!("../programs/players/reversi/corner.bas");
const LINES: &str = include_str!("../programs/players/tictactoe/lines.bas");

fn verify(listing: &str, against: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", listing);
    sandbox.run(&["verify", "mine.bas", "--against", against])
}

#[test]
fn every_bundled_listing_agrees_with_rust() {
    let result = Sandbox::new().run(&["verify", "--games", "10", "--json"]).json();
    let checks = result["checks"].as_array().unwrap();
    assert!(checks.iter().all(|check| check.get("mismatch") == Some(&serde_json::Value::Null)
        && check["moves_compared"] != 0));
    let check = |name: &str| checks.iter().find(|check| check["player"] == name).unwrap();
    assert_eq!(check("3moku")["games"], 633);
    // Tic-tac-toe has 5,478 positions, and the game is over in 958.
    assert_eq!(check("basic:perfect")["moves_compared"], 4520);
    for name in ["reversi7", "reversi", "basic:weighted", "basic:minimax", "basic:alphabeta"] {
        assert_eq!(check(name)["game"], "reversi");
    }
}

#[test]
fn a_right_listing_passes_however_it_is_written() {
    verify("10 FOR S=63 TO 0 STEP -1:IF PEEK(#700+S) M=S\n20 NEXT\n", "first").success();
    verify(CORNER, "corner").success();
}

#[test]
fn a_listing_broken_on_purpose_is_caught_with_its_board_and_both_moves() {
    for (listing, against) in [
        (CORNER.replace("63+N", "62+N"), "corner"),
        (CORNER.replace("M=[64+RND(N)]", "A=RND(2):M=[64+RND(N)]"), "corner"),
        // Right on the standard board, and wrong only where holes make other corners.
        (CORNER.replace("PEEK(#780+[I])=2", "[I]%56=0 OR [I]%56=7"), "corner"),
        (LINES.replace("V>H", "V>=H"), "lines"),
    ] {
        let Finished { status, stdout, .. } = verify(&listing, against);
        assert_eq!(status, 1, "{listing}{stdout}");
        assert!(stdout.contains("  a b c") && stdout.contains("mine.bas plays "), "{stdout}");
        assert!(stdout.contains(&format!("but {against} plays ")), "{stdout}");
    }
}

#[test]
fn a_forfeit_is_a_mismatch() {
    let Finished { status, stdout, .. } = verify("10 M=[64]:IF N>9 M=[200]\n", "first");
    assert!(status == 1 && stdout.contains("forfeits: error in line 10"), "{stdout}");
}
