//! Seeded command lines that between them reach every part of every report.

use super::{Finished, Sandbox};

/// Each takes `--json` too. The names are those of their snapshots.
pub const REPORTS: &[(&str, &str)] = &[
    ("solve", "solve 4x4 --all --threads 1"),
    ("solve_plain", "solve cross --moves D3 --plain --threads 1"),
    ("solve_tictactoe", "solve x---o---x --all"),
    ("solve_finished", "solve xxxoo----o"),
    ("replay", "replay C4c3D3c5F6f5C6e3F4d6E6F3 --board 4x4 --review"),
    ("replay_tictactoe", "replay B2b1A1c3 --game tictactoe --review"),
    ("explain_search", "explain alphabeta:depth=2 4x4 --seed 1"),
    ("explain_listing", "explain basic:lines x---o---x --seed 1"),
    ("explain_random", "explain corner --moves F5d6 --seed 1"),
    ("audit_tictactoe", "audit lines"),
    ("audit_perfect", "audit perfect tictactoe"),
    ("audit_random", "audit random x---o---x --samples 3"),
    ("audit_reversi", "audit greedy 4x4"),
    ("audit_forfeits", "audit centre.bas tictactoe"),
    ("audit_reversi_forfeits", "audit broken.bas 4x4"),
    ("match", "match basic:corner random --games 200 --seed 1"),
    ("match_opening", "match weighted:switch=40 greedy --games 60 --opening 4 --seed 2"),
    ("match_fixed", "match edge random --games 50 --fixed-colors --board 6x6 --seed 3"),
    ("match_repeated", "match first greedy --games 10 --seed 1"),
    ("match_sprt", "match corner random --sprt --seed 1"),
    ("match_tictactoe", "match lines random --games 100 --seed 1"),
    ("match_forfeits", "match late.bas random --games 20 --seed 1 --moves F5"),
    ("match_show", "match corner random --show 2 --seed 1"),
    ("match_show_forfeit", "match broken.bas random --show 1 --seed 1"),
    ("tournament", "tournament random greedy corner weighted --games 40 --opening 2 --seed 1"),
    ("tournament_forfeits", "tournament late.bas first random --games 4 --seed 1"),
    ("tournament_withdrawn", "tournament endless.bas first random --games 20 --seed 1"),
    ("sweep", "sweep weighted --vary switch=0,30,60 --games 40 --seed 1"),
    (
        "sweep_two",
        "sweep weighted --vary switch=0,40 --vary corner=0,100 --against random greedy --games 20 --seed 1",
    ),
    ("losses", "losses greedy --board 4x4 --games 6 --seed 1"),
    ("explain_uct", "explain uct:playouts=100 --moves F5d6 --seed 1"),
    ("match_noise", "match squares random --noise 0.1 --games 30 --seed 1"),
    ("train_boxes", "train menace --against random --games 200 --test-games 20 --seed 1"),
    ("train_weights", "train td --against self --games 20 --noise 0.1 --test-games 4 --seed 1"),
    ("verify_as_game", "verify lines --as-game"),
    ("verify", "verify basic:first --against first --games 2"),
    ("verify_differs", "verify basic:first --against greedy --games 2"),
    ("verify_forfeits", "verify centre.bas --against first --game tictactoe"),
];

/// A sandbox with the files that the examples name.
pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("late.bas", "10 M=[64]:IF N>5 M=99\n");
    sandbox.write("endless.bas", "10 GOTO 10\n");
    sandbox.write("centre.bas", "10 M=4\n");
    sandbox.write("broken.bas", "10 M=[64]\n20 A=1/0\n");
    sandbox
}

pub fn run(sandbox: &Sandbox, command: &str) -> Finished {
    sandbox.run(&command.split(' ').collect::<Vec<_>>())
}
