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
        ("list_games", "= Othello\nReversi"),
        ("set_game Go", "? unsupported game"),
        ("set_game", "? syntax error"),
        ("play b d3", "="),
        ("set_game Othello", "="),
        ("undo", "? cannot undo"),
        ("boardsize 19", "? unacceptable size"),
        ("boardsize 8", "="),
        ("genmove white", "= pass"),
        ("play black a1", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play B F5", "="),
        ("genmove b", "= pass"),
        ("undo", "="),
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
        ("gtp:sh -c 'for n in 1 2 3; do read line; echo =; done; sleep 600'", "0.2", "timeout"),
        ("gtp:sh -c 'for n in 1 2 3; do read line; echo =; done; yes'", "0.2", "timeout"),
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

#[test]
#[cfg(unix)]
fn a_slow_start_is_no_part_of_a_move_and_one_engine_plays_a_whole_tournament() {
    let sandbox = Sandbox::new();
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_sanmoku")).unwrap();
    sandbox.write("slow.sh", format!("echo >> starts\nsleep 3\nexec {program} gtp first\n"));
    let options = ["--games", "2", "--threads", "1", "--time-limit", "2", "--json"];
    let players = ["tournament", "gtp:sh slow.sh", "random", "corner"];
    let result = sandbox.run(&[&players[..], &options].concat()).json();
    assert!(result["players"].as_array().unwrap().iter().all(|player| player["forfeits"] == 0));
    assert_eq!(sandbox.read("starts"), b"\n");
}

#[test]
#[cfg(unix)]
fn an_engine_that_fails_is_quoted() {
    let sandbox = Sandbox::new();
    let greeting = "for n in 1 2 3; do read line; echo =; done";
    for script in [
        "echo no book >&2; exit 1".to_owned(),
        "echo no book".to_owned(),
        format!("{greeting}; read line; printf '\\033[2J no book' >&2"),
    ] {
        sandbox.write("engine.sh", &script);
        let text = sandbox.run(&["match", "gtp:sh engine.sh", "random", "--games", "4"]).success();
        assert!(text.contains("no book") && !text.contains('\u{1b}'), "{script}: {text}");
    }
}

/// Waits until `is_so`, for much longer than that should take.
#[cfg(target_os = "linux")]
fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..1500).any(|_| is_so() || (pause(), false).1), "{what}");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_a_thinking_engine_and_what_it_started() {
    let think = "sleep 600 & echo $! > draft; mv draft thinker; wait";
    let on_genmove =
        format!("while read line; do case $line in genmove*) {think};; esac; echo =; done");
    for (script, command) in [
        (think, &["match", "gtp:sh engine.sh", "random", "--threads", "1"][..]),
        (&on_genmove, &["match", "gtp:sh engine.sh", "random", "--threads", "1"]),
        (&on_genmove, &["match", "gtp:sh engine.sh", "random", "--show", "1"]),
        (&on_genmove, &["explain", "gtp:sh engine.sh"]),
        (&on_genmove, &["verify", "gtp:sh engine.sh", "--against", "first", "--threads", "1"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("engine.sh", script);
        let mut command = sandbox.command(&[command, &["--time-limit", "600"]].concat());
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        eventually("the engine thinks", || sandbox.path("thinker").exists());
        let signal = format!("kill -INT {}", child.id());
        std::process::Command::new("sh").args(["-c", &signal]).status().unwrap();
        eventually("sanmoku ends", || child.try_wait().unwrap().is_some());
        let thinker = String::from_utf8(sandbox.read("thinker")).unwrap();
        // A process that has ended has no command line, even before it is reaped.
        let path = format!("/proc/{}/cmdline", thinker.trim());
        eventually("the engine ends", || std::fs::read(&path).unwrap_or_default().is_empty());
    }
}
