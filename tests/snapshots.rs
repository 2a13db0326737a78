//! The whole text of every command, for fixed seeds. `tests/json.rs` holds the JSON.
//!
//! Wording may change, and then `INSTA_UPDATE=always cargo test` records it. The numbers may not.

mod common;

use common::Sandbox;
use common::examples::{self, REPORTS};

/// `text` with each duration replaced. Their widths move the columns of the paragraph with the time
/// of a move, so its spacing goes too.
fn without_times(text: &str) -> String {
    let line_without_times = |line: &str| {
        let mut words: Vec<&str> = Vec::new();
        for word in line.split(' ') {
            let follows_number = words.last().is_some_and(|last| last.parse::<f64>().is_ok());
            match words.last_mut() {
                Some(last) if follows_number && ["ns", "µs", "ms", "s"].contains(&word) => {
                    *last = "[time]"
                }
                _ => words.push(word),
            }
        }
        words.join(" ")
    };
    let paragraph_without_times = |paragraph: &str| {
        let lines = paragraph.split('\n').map(|line| match paragraph.contains("time a move") {
            true => line_without_times(&line.split_whitespace().collect::<Vec<_>>().join(" ")),
            false => line_without_times(line),
        });
        lines.collect::<Vec<_>>().join("\n")
    };
    text.split("\n\n").map(paragraph_without_times).collect::<Vec<_>>().join("\n\n")
}

/// The commands as a terminal would show them, one after another.
fn transcript(sandbox: &Sandbox, commands: &[&str]) -> String {
    let shown = |command: &&str| {
        let done = examples::run(sandbox, command);
        let notes: String = done.stderr.lines().map(|line| format!("! {line}\n")).collect();
        format!("$ sanmoku {command}\n{}{notes}[exit {}]\n", done.stdout, done.status)
    };
    without_times(&commands.iter().map(shown).collect::<Vec<_>>().join("\n"))
}

#[test]
fn reports() {
    let sandbox = examples::sandbox();
    for (name, command) in REPORTS {
        insta::assert_snapshot!(*name, transcript(&sandbox, &[command]));
    }
}

#[test]
fn files() {
    let sandbox = examples::sandbox();
    for (name, command) in [
        ("match_csv", "match late.bas corner --games 6 --seed 1 --csv out"),
        ("tournament_csv", "tournament random greedy corner --games 10 --seed 1 --csv out"),
        ("sweep_csv", "sweep weighted --vary switch=0,30 --games 10 --seed 1 --csv out"),
        ("explain_svg", "explain alphabeta:depth=1 4x4 -o out"),
    ] {
        examples::run(&sandbox, command).success();
        insta::assert_snapshot!(name, String::from_utf8(sandbox.read("out")).unwrap());
        std::fs::remove_file(sandbox.path("out")).unwrap();
    }
}

#[test]
fn machine() {
    let sandbox = examples::sandbox();
    sandbox.write("dice.bas", "10 FOR I=1 TO 3\n20 ?RND(1000)\n30 NEXT\n");
    sandbox.write("typed", "LIST\nSAVE 2\nFILES\n?FREE()\n");
    let commands = [
        "run dice.bas --headless --seed 7 --trace --profile",
        "load dice.bas --headless --type typed",
        "run broken.bas --headless",
        "run reversi --headless --seed 1 --frames 60",
        "run missing.bas --headless",
        "programs",
        "programs hello",
    ];
    insta::assert_snapshot!(transcript(&sandbox, &commands));
}

#[test]
fn listings() {
    let sandbox = Sandbox::new();
    sandbox.write("slips.bas", "10 PRNT 1\n20 GOTO 90\n30 FOR I=1 TO 3:NEXT I\n40 A=(1+2\n");
    sandbox.write(
        "labels.txt",
        "' counts\nA = 0\n@AGAIN\nA = A + 1 : PRINT A\nIF A < 3 GOTO @AGAIN\n",
    );
    let commands = [
        "check slips.bas",
        "check labels.txt",
        "pack labels.txt",
        "pack labels.txt --minify",
        "pack slips.bas --minify",
    ];
    insta::assert_snapshot!(transcript(&sandbox, &commands));
}

#[test]
fn table() {
    let commands = [
        "play corner random --seed 1 --headless",
        "play basic:lines random --seed 1 --headless",
        "play broken.bas first --headless",
    ];
    insta::assert_snapshot!(transcript(&examples::sandbox(), &commands));
}

#[test]
fn gtp() {
    let sandbox = Sandbox::new();
    let commands = "protocol_version\nname\nboardsize 8\nclear_board\n1 play b f5\n2 genmove w\n\
                    genmove b\nundo\nshowboard\nplay b a1\nfinal_score\nnonsense\nquit\n";
    sandbox.write("commands", commands);
    let mut server = sandbox.command(&["gtp", "corner", "--seed", "1"]);
    let output = server.stdin(std::fs::File::open(sandbox.path("commands")).unwrap()).output();
    insta::assert_snapshot!(String::from_utf8(output.unwrap().stdout).unwrap());
}

#[test]
fn course() {
    let commands = [
        "learn",
        "learn 2",
        "learn check",
        "learn hint",
        "learn solution",
        "learn reset",
        "learn 4 --lang ja",
        "learn check",
    ];
    insta::assert_snapshot!(transcript(&Sandbox::new(), &commands));
}
