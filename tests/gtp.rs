//! `sanmoku gtp`, and `gtp:COMMAND` as a player.

mod common;

use std::fs::File;

use common::Sandbox;
use serde_json::Value;

/// What `player` answers to each line of `commands`.
fn answers(sandbox: &Sandbox, player: &str, commands: &str) -> Vec<String> {
    sandbox.write("commands", commands);
    let input = File::open(sandbox.path("commands")).unwrap();
    let output = sandbox.command(&["gtp", player]).stdin(input).output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    text.split_terminator("\n\n").map(|answer| answer.trim_end().to_owned()).collect()
}

#[test]
fn the_server_follows_the_protocol() {
    let dialogue = [
        ("protocol_version", "= 2"),
        ("7 known_command genmove # a comment\r", "=7 true"),
        ("boardsize 19", "? unacceptable size"),
        ("boardsize 8", "="),
        ("genmove white", "= pass"),
        ("play black a1", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play B F5", "="),
        ("reg_genmove w", "= f4"),
        ("genmove w", "= f4"),
        ("undo", "="),
        ("play white f6", "="),
        ("final_score", "? cannot score"),
        ("play purple a1", "? syntax error"),
        ("dance", "? unknown command"),
        ("quit", "="),
    ];
    let commands = dialogue.map(|(command, _)| command).join("\n") + "\nname\n";
    assert_eq!(
        answers(&Sandbox::new(), "basic:first", &commands),
        dialogue.map(|(_, answer)| answer)
    );
}

#[test]
fn a_whole_game_is_scored_and_a_forfeit_resigns() {
    let sandbox = Sandbox::new();
    let commands = "genmove b\ngenmove w\n".repeat(60) + "final_score\n";
    let game = sandbox.run(&["match", "first", "first", "--show", "1", "--json"]).json();
    let lead = game["discs"][1].as_i64().unwrap() - game["discs"][0].as_i64().unwrap();
    assert_eq!(answers(&sandbox, "first", &commands).pop().unwrap(), format!("= W+{lead}"));
    sandbox.write("p.bas", "10 M=0\n");
    assert_eq!(answers(&sandbox, "p.bas", "genmove b\n"), ["= resign"]);
}

fn play(player: &str, options: &[&str]) -> Value {
    let arguments = ["match", player, "random", "--games", "30", "--seed", "1", "--json"];
    Sandbox::new().run(&[&arguments, options].concat()).json()
}

#[test]
fn a_player_served_over_gtp_plays_the_games_that_it_plays_directly() {
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_sanmoku")).unwrap();
    let served = play(&format!("gtp:{program} gtp basic:greedy"), &["--opening", "3"]);
    let direct = play("greedy", &["--opening", "3"]);
    assert_eq!(served["players"][0]["games_by_discs"], direct["players"][0]["games_by_discs"]);
}

#[test]
#[cfg(unix)]
fn an_engine_that_hangs_dies_or_cheats_forfeits() {
    for (engine, limit, reason) in [
        ("gtp:sleep 600", "0.2", "timeout"),
        ("gtp:yes", "0.2", "timeout"),
        ("gtp:true", "20", "engine"),
        ("gtp:sh -c 'while read line; do echo ? no; echo; done'", "20", "engine"),
        ("gtp:sh -c 'while read line; do echo = d4; echo; done'", "20", "illegal_move"),
    ] {
        let result = play(engine, &["--time-limit", limit]);
        assert_eq!(result["players"][0]["forfeits_by_reason"][reason], 30, "{engine}");
    }
}

#[test]
fn an_engine_is_refused_a_board_that_it_cannot_be_told_of() {
    let refusal = Sandbox::new().run(&["match", "gtp:x", "random", "--board", "6x6"]).refusal();
    assert!(refusal.contains("only play on the standard one"));
}
