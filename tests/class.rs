//! A class as it is handed in, and the commands that reports offer.

mod common;

use std::io::Write;
use std::path::MAIN_SEPARATOR;

use common::Sandbox;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::{Value, json};

const FIRST: &str = "10 M=[64]\n";
const LAST: &str = "10 M=[63+N]\n";
const ANY: &str = "10 M=[64+RND(N)]\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for &(name, contents) in files {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let encoder = flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast());
        let mut writer = config.wrap(encoder);
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// `bytes` with every `old` changed to `new`, which is as long.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|it| it == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

fn run(sandbox: &Sandbox, line: &str) -> common::Finished {
    sandbox.run(&Vec::from_iter(line.split(' ')))
}

fn tournament(sandbox: &Sandbox, players: &str) -> Value {
    run(sandbox, &format!("tournament {players} --games 2 --seed 1 --json")).json()
}

/// Each member of `list` as `first: second`, sorted.
fn pairs(list: &Value, first: &str, second: &str) -> Vec<String> {
    let text = |it: &Value, key: &str| it[key].as_str().unwrap_or("-").replace(MAIN_SEPARATOR, "/");
    let pair = |it| format!("{}: {}", text(it, first), text(it, second));
    let mut pairs = Vec::from_iter(list.as_array().unwrap().iter().map(pair));
    pairs.sort();
    pairs
}

fn entries(result: &Value) -> Vec<String> {
    pairs(&result["players"], "name", "path")
}

#[test]
fn a_learners_folder_gives_one_entry_and_all_else_is_named() {
    let sandbox = Sandbox::new();
    let starter = include_str!("../programs/lessons/8-starter.bas");
    for (path, text) in [
        ("aoi/lesson1.bas", "10 ?1\n"),
        ("aoi/lesson15.bas", ANY),
        ("aoi/lesson7.bas", FIRST),
        ("aoi/lesson7.bas.old1", LAST),
        ("aoi/lesson8.bas", starter),
        ("aoi/lesson9.bas", "10 M=[64]:'GAME=TICTACTOE\n"),
        ("aoi/sanmoku-progress.json", "{}"),
        ("ben/best - Copy.bas", ANY),
        ("ben/best.bas.txt", LAST),
        ("chie/essay.docx", "PK"),
        ("no-ending", "20 M = [64] :'mine\n"),
        ("notes", "Bring a pencil.\n"),
        ("old/last-year.bas", ANY),
    ] {
        sandbox.write(&format!("c/{path}"), text);
    }
    let result = tournament(&sandbox, "c");
    let chosen = ["aoi: c/aoi/lesson7.bas", "ben: c/ben/best.bas.txt", "no-ending: c/no-ending"];
    assert_eq!(entries(&result), chosen);
    assert_eq!(result["identical"], json!([["aoi", "no-ending"]]));
    let left_out = [
        "c/aoi/lesson1.bas: not_chosen",
        "c/aoi/lesson15.bas: not_chosen",
        "c/aoi/lesson7.bas.old1: backup",
        "c/aoi/lesson8.bas: not_chosen",
        "c/aoi/lesson9.bas: not_chosen",
        "c/aoi/sanmoku-progress.json: not_a_listing",
        "c/ben/best - Copy.bas: not_chosen",
        "c/chie/essay.docx: not_a_listing",
        "c/chie: no_listing",
        "c/notes: not_a_listing",
        "c/old: backup",
    ];
    assert_eq!(pairs(&result["left_out"], "path", "reason"), left_out);
    assert_eq!(entries(&tournament(&sandbox, "c --game tictactoe"))[0], "aoi: c/aoi/lesson9.bas");

    // A report in the folder is no input, so it can be written again.
    for _ in 0..2 {
        let text = run(&sandbox, "tournament c --games 2 --report c/r.html").success();
        let page = String::from_utf8(sandbox.read("c/r.html")).unwrap();
        for path in left_out.map(|it| it.split(':').next().unwrap()) {
            assert!(text.contains(path) && page.contains(path), "{path}");
        }
    }
}

#[test]
fn a_zip_is_read_whichever_system_made_it() {
    let sandbox = Sandbox::new();
    let inner = zip(&[("work/mine.bas", ANY.as_bytes())]);
    let class = zip(&[
        ("6-1/QQQQ/a.bas", FIRST.as_bytes()),
        ("6-1/か\u{3099}く.bas", LAST.as_bytes()),
        ("6-1/dai.zip", &inner),
        ("6-1/torn.zip", &inner[..20]),
        ("__MACOSX/6-1/._a.bas", b"\0\x05"),
    ]);
    // 代表 in Shift_JIS, which ends with the byte of a backslash.
    sandbox.write("c.zip", patched(class, b"QQQQ", b"\x91\xE3\x95\x5C"));
    let result = tournament(&sandbox, "c.zip");
    let expected = [
        "dai: c.zip/6-1/dai.zip/work/mine.bas",
        "がく.bas: c.zip/6-1/がく.bas",
        "代表: c.zip/6-1/代表/a.bas",
    ];
    assert_eq!(entries(&result), expected);
    let left_out = ["c.zip/6-1/torn.zip: unreadable", "c.zip/__MACOSX: hidden"];
    assert_eq!(pairs(&result["left_out"], "path", "reason"), left_out);
    let refusal = run(&sandbox, "tournament c.zip --games 2 --csv c.zip").refusal();
    assert!(refusal.contains("which this command reads"), "{refusal}");
}

#[test]
fn a_teams_export_gives_each_learners_last_version() {
    let sandbox = Sandbox::new();
    let files = [
        "Work/Submitted files/Aoi/Reversi/Version 2/a.bas",
        "Work/Submitted files/Aoi/Reversi/Version 10/a.bas",
        "Work/Submitted files/Ben/Reversi/Version 1/b.bas",
        "Work/Working files/Aoi/Reversi/a.bas",
    ];
    sandbox.write("t.zip", zip(&files.map(|path| (path, ANY.as_bytes()))));
    let expected = [format!("Aoi: t.zip/{}", files[1]), format!("Ben: t.zip/{}", files[2])];
    assert_eq!(entries(&tournament(&sandbox, "t.zip")), expected);
}

#[test]
fn a_zip_past_a_limit_is_refused_or_left_out() {
    let sandbox = Sandbox::new();
    let small = zip(&[("a.bas", FIRST.as_bytes())]);
    let deep = (0..14).fold(small, |inner, _| zip(&[("in.zip", &inner)]));
    sandbox.write("c/deep.zip", deep);
    sandbox.write("c/long.zip", zip(&[("a.bas", &vec![b'\n'; (1 << 20) + 1])]));
    sandbox.write("c/a.bas", FIRST);
    let result = tournament(&sandbox, "c random");
    assert_eq!(entries(&result), ["a.bas: c/a.bas", "random: -"]);
    let reasons = pairs(&result["left_out"], "reason", "detail").join("\n");
    assert!(reasons.contains("over 12 deep") && reasons.contains("over 1 MB"), "{reasons}");

    // Each of these says that it unpacks to a megabyte.
    let honest = zip(&[("a.bas", &[b'\n'; 0x1234][..]); 70]);
    sandbox.write("big.zip", patched(honest, &[0x34, 0x12, 0, 0], &[0, 0, 0x10, 0]));
    assert!(run(&sandbox, "check big.zip").refusal().contains("over 64 MB"));
}

#[test]
fn a_display_name_stays_text_and_survives_packing() {
    let sandbox = Sandbox::new();
    sandbox.write("source.bas", format!("5 'ＮＡＭＥ＝<b>山田 GAME=REVERSI\n{FIRST}"));
    std::fs::create_dir(sandbox.path("c")).unwrap();
    run(&sandbox, "pack source.bas --minify -o c/a.bas").success();
    sandbox.write("c/b.bas", format!("'name = random\n'FILENAME=b\n{LAST}"));
    let result = tournament(&sandbox, "c random --report r.html");
    assert_eq!(entries(&result), ["<b>山田: c/a.bas", "random (c/b.bas): c/b.bas", "random: -"]);
    let page = String::from_utf8(sandbox.read("r.html")).unwrap();
    assert!(page.contains("&lt;b&gt;山田") && !page.contains("<b>山田"));
}

#[test]
fn check_gives_a_line_for_each_entry_and_says_who_cannot_play() {
    let sandbox = Sandbox::new();
    sandbox.write("c/aoi/a.bas", ANY);
    sandbox.write("c/ben/b.bas", "10 M=0\n");
    let text = run(&sandbox, "check c").success();
    let line = |name| text.lines().find(|it| it.trim().starts_with(name)).unwrap();
    assert!(line("aoi").ends_with("plays") && line("ben").ends_with("CANNOT PLAY"), "{text}");

    sandbox.write("c/typo.bas", "10 PRNT 1\n");
    for line in ["check c", "check c/typo.bas hello"] {
        let output = sandbox.command(&Vec::from_iter(line.split(' '))).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap().replace(MAIN_SEPARATOR, "/");
        assert_eq!(output.status.code(), Some(1));
        assert!(text.contains("c/typo.bas:1:4") && text.contains("With errors: 1."), "{text}");
    }
}

/// What a command prints, whatever its status.
#[cfg(unix)]
fn printed(sandbox: &Sandbox, words: &[String]) -> String {
    let output = sandbox.command(&Vec::from_iter(words.iter().map(|it| &**it))).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
#[cfg(unix)]
fn every_forfeit_comes_with_a_command_that_repeats_it() {
    let sandbox = Sandbox::new();
    sandbox.write("c/it's $1.bas", "10 M=[64]:IF RND(9)=0 M=100+RND(9000)\n");
    sandbox.write("c/-slow.bas", "10 M=[64]:IF RND(9)=0 GOTO 10000\n20 END\n10000 GOTO 10000\n");
    sandbox.write("third.bas", "10 M=[64]:K=K+1:IF K=3 M=777\n");
    sandbox.write("tuned.bas", "5 K=0\n10 M=[64]:IF RND(9)<K M=100+RND(9000)\n");
    sandbox.write("centre.bas", "10 M=4\n");
    sandbox.write("far.bas", "10 M=[64]:IF N<6 M=100+N\n");
    for line in [
        r#"match "c/it's \$1.bas" random --games 9 --board 6x6 --opening 2 --fixed-colors"#,
        "match corner c/-slow.bas --games 9 --budget 500 --moves F5",
        "tournament c third.bas --games 4 --budget 500 --opening 2",
        "sweep tuned.bas --vary K=0,2 --against first random --games 6",
        "audit centre.bas tictactoe",
        "audit third.bas tictactoe",
        "verify far.bas --against first --game tictactoe",
        "verify third.bas --against first --games 2",
    ] {
        let report = printed(&sandbox, &shlex::split(&format!("{line} --seed 5")).unwrap());
        let sections = Vec::from_iter(report.split("To see it again:\n"));
        assert!(sections.len() > 1, "{report}");
        for pair in sections.windows(2) {
            let command = shlex::split(pair[1].lines().next().unwrap()).unwrap();
            let again = printed(&sandbox, &command[1..]);
            let marks = pair[0].split([' ', ',', '\n']);
            let mut marks = marks.filter(|it| it.starts_with("M=") || *it == "500");
            assert!(again.contains(marks.next_back().unwrap()), "{report}\n{command:?}\n{again}");
        }
    }
}

#[test]
fn any_game_of_a_tournament_is_shown_by_names_or_by_places() {
    let sandbox = Sandbox::new();
    let line = "tournament random weighted edge --games 4 --seed 3 --json";
    let players = run(&sandbox, line).json()["players"].clone();
    let [first, last] = [0, 2].map(|place| players[place]["name"].as_str().unwrap());
    let points = |number| {
        let game = run(&sandbox, &format!("{line} --show {first} {last} {number}")).json();
        assert_eq!(game, run(&sandbox, &format!("{line} --show 3 1st {number}")).json());
        match game["result"].as_str().unwrap() {
            "draw" => 0.5,
            color => f64::from(game[color] == first),
        }
    };
    assert_eq!(players[0]["scores"][2], (1..=4).map(points).sum::<f64>() / 4.0);
    for (show, message) in
        [("1 2 5", "no game 5"), ("1 nobody 1", "weighted, edge"), ("edge edge 1", "same player")]
    {
        assert!(run(&sandbox, &format!("{line} --show {show}")).refusal().contains(message));
    }
}

#[test]
fn a_match_offers_the_first_game_that_its_first_player_lost() {
    let sandbox = Sandbox::new();
    run(&sandbox, "match corner random --games 40 --seed 1 --csv m.csv --report m.html").success();
    let [table, page] = ["m.csv", "m.html"].map(|it| String::from_utf8(sandbox.read(it)).unwrap());
    let is_lost = |row: &&str| row.contains("random,white") || row.contains("corner,black");
    let record = table.lines().find(is_lost).unwrap().rsplit(',').next().unwrap();
    assert!(page.contains(&format!("data-record=\"{record}\"")), "{page}");
}

#[test]
fn a_named_save_is_found_after_files_and_bundled_names() {
    let sandbox = Sandbox::new();
    sandbox.write("keys.txt", "10 M=99\nSAVE \"CATCH\"\nSAVE \"corner\"\nSAVE \"hello\"\n");
    run(&sandbox, "run --headless --type keys.txt").success();
    let forfeits = |name| {
        run(&sandbox, &format!("match {name} random --games 2 --json")).json()["players"][0]["forfeits"].clone()
    };
    assert_eq!([forfeits("catch"), forfeits("corner")], [2, 0]);
    assert!(run(&sandbox, "pack Catch").success().contains("M=99"));
    assert!(!run(&sandbox, "pack hello").success().contains("M=99"));
    sandbox.write("catch", FIRST);
    assert_eq!(forfeits("catch"), 0);
}

#[test]
fn a_player_reads_the_share_of_its_budget_that_is_left() {
    let sandbox = Sandbox::new();
    // It answers 1000 and the share, once it has spent a little over a quarter.
    sandbox.write("tell.bas", "10 WAIT 100:FOR I=1 TO 150:NEXT:M=1000+VER(100)\n");
    let result = run(&sandbox, "match tell.bas random --games 1 --budget 1000 --json").json();
    let detail = result["players"][0]["first_forfeits"][0]["detail"].as_str().unwrap();
    assert!(detail.contains("M=1075"), "{detail}");
    sandbox.write("wise.bas", "10 M=[64+RND(N)]:IF VER(100)>10 GOTO 10\n");
    let result = run(&sandbox, "match wise.bas random --games 2 --budget 1000 --json").json();
    assert_eq!(result["players"][0]["forfeits"], 0);
    sandbox.write("plain.bas", "10 ?7+VER(100)\n");
    assert!(run(&sandbox, "run plain.bas --headless").success().starts_with("7\n"));
}
