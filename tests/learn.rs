//! `sanmoku learn`: pages, hints, the learner's files and their progress.

mod common;

use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::io::{Read, Write};
use std::path::MAIN_SEPARATOR;
use std::process::Stdio;

use common::Sandbox;
use unicode_width::UnicodeWidthStr;

const PROGRESS: &str = "sanmoku-progress.json";

fn is_japanese(text: &str) -> bool {
    text.contains("レッスン")
}

#[test]
fn every_page_has_a_task_and_staged_hints_and_fits_a_terminal() {
    for (language, task) in [("en", "## Your task"), ("ja", "## やってみよう")] {
        let sandbox = Sandbox::new();
        for lesson in 1..=15 {
            let page = sandbox.run(&["learn", &lesson.to_string(), "--lang", language]).success();
            assert!(page.contains(task) && !page.contains("{starter}"), "{page}");
            let hints = [(); 3].map(|()| sandbox.run(&["learn", "hint"]).success());
            for (index, shown) in hints.iter().enumerate() {
                let is_heading =
                    |line: &&str| line.starts_with("Hint") || line.starts_with("ヒント");
                assert_eq!(shown.lines().filter(is_heading).count(), index + 1, "{shown}");
            }
            for line in page.lines().chain(hints[2].lines()) {
                assert!(line.width() <= 80, "too wide in lesson {lesson}: {line}");
            }
        }
    }
}

#[test]
fn every_command_on_a_page_runs() {
    let sandbox = Sandbox::new();
    // Once lesson 9 is passed, its page has every step.
    sandbox.write(PROGRESS, r#"{"format": 1, "passed": [9]}"#);
    let mut commands = std::collections::BTreeSet::new();
    for (lesson, language) in
        (1..=15).flat_map(|it| [(it.to_string(), "en"), (it.to_string(), "ja")])
    {
        let mut text = sandbox.run(&["learn", &lesson, "--lang", language]).success();
        (0..4).for_each(|_| text += &sandbox.run(&["learn", "hint"]).success());
        let shown = text
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.trim().strip_prefix("sanmoku "));
        commands.extend(
            shown.filter(|it| it.is_ascii() && !it.starts_with("learn")).map(str::to_owned),
        );
    }
    assert!(commands.len() > 15, "{commands:?}");
    for command in &commands {
        let mut words: Vec<_> = command.split(" --games").next().unwrap().split(' ').collect();
        match words[0] {
            "play" => words.push("--headless"),
            "match" | "sweep" => words.extend(["--games", "4"]),
            "train" => words.extend(["--games", "2", "--test-games", "2"]),
            _ => {}
        }
        sandbox.run(&words).success();
    }
}

#[test]
fn progress_is_kept_and_leads_to_the_next_lesson() {
    let sandbox = Sandbox::new();
    let list = sandbox.run(&["learn"]).success();
    assert!(list.contains("0 of 15") && list.ends_with("sanmoku learn 1\n"), "{list}");
    assert_eq!(sandbox.folder().read_dir().unwrap().count(), 0, "looking writes nothing");

    sandbox.run(&["learn", "２"]).success();
    assert_eq!(sandbox.run(&["learn", "check"]).status, 1);
    sandbox.write("lesson2.bas", sandbox.run(&["learn", "solution"]).success());
    assert!(sandbox.run(&["learn", "check", "lesson2.bas"]).success().ends_with("learn 3\n"));
    let list = sandbox.run(&["learn"]).success();
    assert!(list.contains("[*]  2") && list.contains("[ ]  1"), "{list}");

    let saved: serde_json::Value = serde_json::from_slice(&sandbox.read(PROGRESS)).unwrap();
    assert_eq!((&saved["format"], &saved["passed"]), (&1.into(), &serde_json::json!([2])));
    assert!(sandbox.run(&["learn", "--folder", "other"]).success().contains("0 of 15"));
}

#[test]
fn a_course_in_a_folder_just_inside_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.run(&["learn", "1", "--folder", "mine"]).success();
    assert!(sandbox.run(&["learn"]).stderr.contains("lessons in the folder mine"));
    assert_eq!(sandbox.run(&["learn", "--folder", "mine"]).stderr, "");
}

#[test]
fn progress_that_cannot_be_read_is_left_alone() {
    for (saved, why) in [
        (r#"{"format": 4, "passed": "all"}"#, "a newer sanmoku"),
        (r#"{"format": 1, "passed": [99]}"#, "is damaged"),
        (r#"{"format": 1, "pass"#, "is damaged"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(PROGRESS, saved);
        assert!(sandbox.run(&["learn", "1"]).refusal().contains(why));
        assert_eq!(sandbox.read(PROGRESS), saved.as_bytes());
    }
}

#[test]
fn the_language_is_the_locales_until_one_is_chosen() {
    let sandbox = Sandbox::new();
    let in_japan = |arguments: &[&str]| {
        let output = sandbox.command(arguments).env("SANMOKU_LANG", "ja").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(!is_japanese(&sandbox.run(&["learn", "1"]).success()));
    assert!(is_japanese(&in_japan(&["learn", "1"])));
    assert!(!is_japanese(&in_japan(&["learn", "1", "--lang", "en"])));
    sandbox.run(&["learn", "--lang", "ja"]).success();
    assert!(is_japanese(&sandbox.run(&["learn", "check"]).stdout));
}

#[test]
fn work_is_never_overwritten() {
    let sandbox = Sandbox::new();
    for (work, copy) in [("10 M=1\n", "lesson3.bas.old1"), ("10 M=2\n", "lesson3.bas.old2")] {
        sandbox.write("lesson3.bas", work);
        assert!(sandbox.run(&["learn", "3"]).success().contains("as you left it"));
        assert_eq!(sandbox.read("lesson3.bas"), work.as_bytes());
        assert!(sandbox.run(&["learn", "reset"]).success().contains(copy));
        assert_eq!(sandbox.read(copy), work.as_bytes());
        assert_eq!(
            sandbox.read("lesson3.bas"),
            include_bytes!("../programs/lessons/3-starter.bas")
        );
    }
    assert_eq!(sandbox.read("lesson3.bas.old1"), b"10 M=1\n");
}

#[test]
fn what_is_typed_on_the_machine_is_saved() {
    let sandbox = Sandbox::new();
    let type_in = |keys: &[&str]| {
        let press = |(at, key)| format!("{} down {key}\n{} up {key}\n", 10 + at * 4, 12 + at * 4);
        sandbox.write("keys.txt", keys.iter().enumerate().map(press).collect::<String>());
        sandbox.run(&["learn", "edit", "2", "--headless", "--keys", "keys.txt"]).success()
    };
    assert!(type_in(&["N", "E", "W", "ENTER"]).contains("unchanged"));
    assert!(type_in(&["3", "0", "E", "N", "D", "ENTER"]).contains("Saved lesson2.bas"));
    let before = sandbox.read("lesson2.bas.bak");
    assert_eq!(sandbox.read("lesson2.bas"), [&before[..], b"30 END\n"].concat());
}

/// Types `lines` into `learn edit 2`, all within one frame.
fn edit_lesson_2(sandbox: &Sandbox, lines: &str) -> String {
    let press = |key| match key {
        '\n' => "9 down ENTER\n9 up ENTER\n".into(),
        key => format!("9 down {key}\n9 up {key}\n"),
    };
    sandbox.write("keys.txt", lines.chars().map(press).collect::<String>());
    sandbox.run(&["learn", "edit", "2", "--headless", "--keys", "keys.txt"]).success()
}

#[test]
fn another_program_never_takes_the_answers_place() {
    for way_out in ["LOAD1", "LRUN1", "NEW", "RESET"] {
        let sandbox = Sandbox::new();
        sandbox.write("home/disk/slot-001.bas", "7 M=7\n");
        sandbox.write("lesson2.bas", "' mine\r\nLET [9],1\r\n10 M=1\r\n");
        let said = edit_lesson_2(&sandbox, &format!("20A=2\n{way_out}\n30B=3\n"));
        assert_eq!(sandbox.read("lesson2.bas"), b"' mine\r\nLET [9],1\r\n10 M=1\r\n20 A=2\r\n");
        assert!(said.contains("lesson2.bas.other1"), "{said}");
        assert!(sandbox.read("lesson2.bas.other1").ends_with(b"30 B=3\n"));
    }
}

#[test]
fn the_answer_can_be_loaded_back_or_typed_afresh() {
    let sandbox = Sandbox::new();
    sandbox.write("lesson2.bas", "10 M=1\n");
    edit_lesson_2(&sandbox, "SAVE1\nLOAD\"3MOKU\"\nLOAD1\n20A=2\n");
    assert_eq!(sandbox.read("lesson2.bas"), b"10 M=1\n20 A=2\n");
    assert!(edit_lesson_2(&sandbox, "NEW\n6END\n5M=5\n").contains("lesson2.bas.old1"));
    assert!(!sandbox.path("lesson2.bas.other1").exists());
    assert_eq!(sandbox.read("lesson2.bas"), b"5 M=5\n6 END\n");
    assert_eq!(sandbox.read("lesson2.bas.old1"), b"10 M=1\n20 A=2\n");
}

#[test]
#[cfg(unix)]
fn each_edit_is_saved_at_once_beside_those_of_a_text_editor() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let sandbox = Sandbox::new();
    sandbox.write("lesson2.bas", "10 M=1\n");
    let terminal = native_pty_system().openpty(PtySize { rows: 30, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sanmoku"));
    command.args(["learn", "edit", "2", "--terminal", "--mute", "--frames", "3600"]);
    command.cwd(sandbox.folder());
    command.env("SANMOKU_HOME", sandbox.path("home"));
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut output = terminal.master.try_clone_reader().unwrap();
    let mut screen = vt100::Parser::default();
    while !screen.screen().contents().contains("LIST") {
        let mut byte = [0];
        output.read_exact(&mut byte).unwrap();
        screen.process(&byte);
    }
    std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
    let mut keyboard = terminal.master.take_writer().unwrap();
    let mut enter = |line: &str, file: &str, wanted: &str| {
        write!(keyboard, "{line}\r").unwrap();
        while !std::fs::read(sandbox.path(file)).is_ok_and(|text| text == wanted.as_bytes()) {
            assert!(child.try_wait().unwrap().is_none(), "{file} never held {wanted}");
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    };
    enter("20 a=2", "lesson2.bas", "10 M=1\n20 A=2\n");
    sandbox.write("lesson2.bas", "' new\n10 M=4\n20 A=2\n");
    enter("30 b=3", "lesson2.bas", "' new\n10 M=4\n20 A=2\n30 B=3\n");
    enter("10 m=5", "lesson2.bas.other1", "' new\n10 M=5\n20 A=2\n30 B=3\n");
    assert_eq!(sandbox.read("lesson2.bas"), b"' new\n10 M=4\n20 A=2\n30 B=3\n");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_painted_board_is_saved_and_an_unchanged_one_keeps_its_answers() {
    let sandbox = Sandbox::new();
    let edit = |keys: &str| {
        sandbox.write("keys.txt", keys);
        sandbox.run(&["learn", "edit", "10", "--headless", "--keys", "keys.txt"]).success()
    };
    assert!(edit("10 down SPACE\n20 down Q\n").contains("Saved lesson10.txt"));
    let starter = String::from_utf8(sandbox.read("lesson10.txt.bak")).unwrap();
    assert_eq!(sandbox.read("lesson10.txt"), starter.replacen('#', "-", 1).as_bytes());

    sandbox.write("lesson10.txt", format!("; my island\n{starter}"));
    edit("10 down SPACE\n");
    assert!(sandbox.read("lesson10.txt").starts_with(b"; my island\n- #"));

    let solution = sandbox.run(&["learn", "solution"]).success();
    sandbox.write("lesson10.txt", &solution);
    assert!(edit("10 down SPACE\n20 down U\n").contains("unchanged"));
    assert_eq!(sandbox.read("lesson10.txt"), solution.as_bytes());
}

#[test]
fn a_pages_commands_lead_into_the_chosen_folder() {
    let sandbox = Sandbox::new();
    let page = sandbox.run(&["learn", "5", "--folder", "my work"]).success();
    assert!(
        page.contains(&format!("sanmoku audit \"my work{MAIN_SEPARATOR}lesson5.bas\"\n")),
        "{page}"
    );
    assert!(page.contains("sanmoku learn --folder \"my work\" edit "), "{page}");
}

#[test]
fn watching_checks_each_save_until_one_passes() {
    let sandbox = Sandbox::new();
    sandbox.run(&["learn", "2"]).success();
    let mut command = sandbox.command(&["learn", "check", "--watch"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Waiting")));
    sandbox.write("lesson2.bas", "10 M=[64]\n");
    assert!(lines.any(|line| line.contains("never takes")));
    sandbox.write("lesson2.bas", "10 M=[64+RND(N)]\n");
    assert!(lines.filter(|line| line.contains("passed")).count() == 1);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_a_page_a_screenful_at_a_time() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let sandbox = Sandbox::new();
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sanmoku"));
    command.args(["learn", "1", "--lang", "en"]);
    command.cwd(sandbox.folder());
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut output = terminal.master.try_clone_reader().unwrap();
    let mut screen = vt100::Parser::default();
    let mut wait_for = |words: &str| {
        while !screen.screen().contents().contains(words) {
            let mut byte = [0];
            output.read_exact(&mut byte).unwrap();
            screen.process(&byte);
        }
        screen.screen().contents()
    };
    assert!(wait_for("to read on --").starts_with("# Lesson 1"));
    let mut keyboard = terminal.master.take_writer().unwrap();
    keyboard.write_all(b"\n\n\n\n\n\n").unwrap();
    wait_for("get a hint");
    assert!(child.wait().unwrap().success());
}

#[test]
fn slips_are_refused_with_the_way_forward() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["learn", "99"]).refusal().contains("from 1 to 15"));
    assert!(sandbox.run(&["learn", "check", "4"]).refusal().contains("sanmoku learn 4"));
    sandbox.write("file", "");
    assert!(sandbox.run(&["learn", "1", "--folder", "file"]).refusal().contains("file"));
}

#[test]
fn a_game_at_the_table_is_checked_on_leaving() {
    let sandbox = Sandbox::new();
    sandbox.write("lesson10.txt", sandbox.run(&["learn", "solution", "10"]).success());
    // As white, always the next legal square.
    let keys = ["P", "S"].into_iter().chain(["TAB", "SPACE"].repeat(12));
    let press = |(at, key)| format!("{} down {key}\n{} up {key}\n", 10 + at * 9, 12 + at * 9);
    sandbox.write("keys.txt", keys.enumerate().map(press).collect::<String>());
    let said = sandbox.run(&["learn", "edit", "10", "--headless", "--keys", "keys.txt"]).success();
    assert!(said.contains("The win slipped away"), "{said}");
    assert!(sandbox.run(&["learn", "check"]).stdout.contains("The win slipped away"));
}

#[test]
fn the_best_on_the_ladder_is_remembered() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["learn", "11"]).success().contains("player that beats random"));
    sandbox.write(
        "lesson11.bas",
        "10 H=0:FOR I=64 TO 63+N:V=PEEK(#700+[I]):IF V>H H=V:M=[I]\n20 NEXT",
    );
    let checked = sandbox.run(&["learn", "check"]);
    assert!(checked.status == 1 && checked.stdout.contains("a new best! You beat random"));

    sandbox.run(&["learn", "reset"]).success();
    for command in [&["learn", "check"][..], &["learn"], &["learn", "11"]] {
        assert!(sandbox.run(command).stdout.contains("you have beaten random"), "{command:?}");
    }
    assert!(sandbox.run(&["learn", "11"]).success().contains("player that beats greedy"));
    let saved: serde_json::Value = serde_json::from_slice(&sandbox.read(PROGRESS)).unwrap();
    assert_eq!((&saved["format"], &saved["steps"]["11"]), (&2.into(), &1.into()));
}

#[test]
fn a_learner_who_had_finished_is_led_on_and_only_then_needs_a_new_format() {
    let sandbox = Sandbox::new();
    let format = || {
        serde_json::from_slice::<serde_json::Value>(&sandbox.read(PROGRESS)).unwrap()["format"]
            .clone()
    };
    sandbox.write(PROGRESS, r#"{"format": 2, "current": 9, "passed": [1,2,3,4,5,6,7,8,9,10,11]}"#);
    sandbox.run(&["learn", "11"]).success();
    assert!(sandbox.run(&["learn"]).success().ends_with("sanmoku learn 12\n"));
    assert_eq!(format(), 2);
    sandbox.run(&["learn", "12"]).success();
    assert_eq!(format(), 3);
    assert!(sandbox.run(&["learn"]).success().contains("11 of 15"));
}

#[test]
fn a_classes_progress_has_every_learner_and_names_a_damaged_file() {
    let sandbox = Sandbox::new();
    let ladder = r#"{"format": 2, "current": 11, "steps": {"9": 1, "11": 3}}"#;
    for (learner, saved) in [
        ("=aki", r#"{"format": 1, "current": 3, "passed": [1, 2], "hints": {"1": 1, "3": 2}}"#),
        ("ben", r#"{"format": 1, "pass"#),
        ("れん/work", &format!("\u{FEFF}{ladder}\r\n")),
    ] {
        sandbox.write(&format!("class/{learner}/{PROGRESS}"), saved);
    }
    sandbox.write("class/cai/notes.txt", "");
    sandbox.write("class/.git/config", "");

    let text = sandbox.run(&["learn", "progress", "class", "--csv", "class.csv"]).success();
    let rows =
        Vec::from_iter(text.lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    let wanted = [
        "=aki 2 * * > - - - - - - - - - - - - 3 -",
        "ben ?",
        "cai 0 - - - - - - - - - - - - - - - 0 -",
        "れん/work 0 - - - - - - - - 1/3 - 3/5 - - - - 0 corner",
    ];
    assert_eq!(rows[1..5], wanted, "{text}");
    assert!(text.contains(&format!("{PROGRESS} is damaged")), "{text}");

    let csv = String::from_utf8(sandbox.read("class.csv")).unwrap();
    assert!(csv.contains("\n'=aki,2,3,,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,3,,\nben,,,"), "{csv}");
    let json = sandbox.run(&["learn", "progress", "class", "--json"]).json();
    let wanted = serde_json::json!({
        "name": "れん/work", "passed": [], "current": 11, "step": 4, "hints": 0,
        "best_opponent": "corner", "problem": null,
    });
    assert_eq!(json["learners"][3], wanted);
    assert!(json["learners"][1]["problem"].as_str().unwrap().contains("damaged"));

    assert!(sandbox.run(&["learn", "progress", "nobody"]).refusal().contains("nobody"));
    sandbox.run(&["learn", "progress", "--folder", "class", "--lang", "ja"]).success();
    assert!(!sandbox.path("class").join(PROGRESS).exists(), "looking writes nothing");
}
