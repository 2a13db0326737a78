//! The bundled learners on the command line, and `verify` in training.

mod common;

use common::{Finished, Sandbox};

const MENACE: &str = include_str!("../programs/players/tictactoe/menace.bas");
const WEIGHTS: &str = include_str!("../programs/players/reversi/td.bas");
const PAIRS: &str = include_str!("../programs/players/reversi/pairs.bas");

fn verify(listing: &str, against: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", listing);
    sandbox.run(&["verify", "mine.bas", "--against", against, "--games", "1", "--json"])
}

#[test]
fn verify_catches_a_listing_that_plays_right_but_learns_wrongly() {
    for (listing, against, found) in [
        (MENACE.replace("B=B+3", "B=B+2"), "menace", " in #"),
        (WEIGHTS.replace("M*100", "M*50"), "td", " in #9"),
        (WEIGHTS.replace("RND(10)", "RND(5)"), "td", "plays "),
        (MENACE.replace("B=B+3", "B=B/(M-1)"), "menace", "line 230"),
    ] {
        let Finished { status, stdout, .. } = verify(&listing, against);
        let checks = &serde_json::from_str::<serde_json::Value>(&stdout).unwrap()["checks"];
        assert_eq!(status, 1, "{stdout}");
        assert_eq!(checks[0].get("mismatch"), Some(&serde_json::Value::Null), "{stdout}");
        assert_eq!(checks[1]["training"], true);
        assert!(checks[1]["mismatch"]["found"].as_str().unwrap().contains(found), "{stdout}");
    }
}

#[test]
fn the_bundled_network_is_within_a_kilobyte_and_is_its_twin() {
    assert!(PAIRS.len() <= 1024);
    verify(PAIRS, "pairs").success();
}

#[test]
fn a_file_keeps_a_name_that_a_newer_bundled_player_has() {
    let sandbox = Sandbox::new();
    let is_first = |name| sandbox.run(&["verify", name, "--against", "first", "--games", "1"]);
    assert_eq!(is_first("pairs").status, 1);
    for name in ["pairs", "td", "squares", "master", "corner"] {
        sandbox.write(name, "10 M=[64]\n");
        assert_eq!(is_first(name).status, i32::from(name == "corner"), "{name}");
    }
}
