//! What earlier releases stored still opens, whole. The files in `tests/stored/` were written by
//! those releases, and are never edited.

mod common;

use std::path::Path;

use common::Sandbox;

fn sandbox_with(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(folder);
    for file in stored.read_dir().unwrap().map(Result::unwrap) {
        sandbox.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

#[test]
fn slots_of_format_1_load_byte_for_byte() {
    let sandbox = sandbox_with("format-1/disk");
    let kana = b"\n\0\x0C?\"\xB6\xC5\xE8\x8F\x01\":'\xFF\0\0 N\x04END".to_vec();
    let mut poked = b"\n\0\x04'\0\n\r\0\x14\0\x0C?PEEK(#FF0)".to_vec();
    poked.resize(0x3F0, 0);
    poked.push(42);
    for (file, mut program) in [
        ("0", b"\n\0\x08?\"HELLO\"\0\x14\0\nA=6*7:?A  ".to_vec()),
        ("1", kana.clone()),
        ("\"My Game\"", kana),
        ("227", poked),
    ] {
        sandbox.write("typed", format!("LOAD {file}\n"));
        sandbox
            .run(&["run", "--headless", "--disk", ".", "--type", "typed", "--dump", "dump"])
            .success();
        program.resize(0x400, 0);
        assert_eq!(sandbox.read("dump")[0xC00..0x1000], program, "{file}");
    }
}

#[test]
fn progress_of_format_1_keeps_its_language_passes_lesson_and_hints() {
    let sandbox = sandbox_with("format-1/course");
    let list = sandbox.run(&["learn"]).success();
    let passed = list.lines().filter_map(|row| row.trim().strip_prefix("[*]"));
    let passed: Vec<_> = passed.map(|row| row.split_whitespace().next().unwrap()).collect();
    assert_eq!(passed, ["1", "10"], "{list}");
    assert!(list.contains("sanmoku learn 3"), "{list}");
    let hints = sandbox.run(&["learn", "hint"]).success();
    assert!(hints.contains("ヒント 3/"), "{hints}");
    sandbox.run(&["learn", "check", "1"]).success();

    // The board opens, and its pass stays although its game was written by hand.
    let board = sandbox.read("lesson10.txt");
    sandbox.run(&["learn", "edit", "10", "--headless", "--frames", "5"]).success();
    assert!(sandbox.run(&["learn", "check", "10"]).stdout.contains("ボードはできています"));
    assert_eq!(sandbox.read("lesson10.txt"), board);
    let saved = serde_json::from_slice::<serde_json::Value>(&sandbox.read("sanmoku-progress.json"));
    let saved = saved.unwrap();
    assert_eq!((&saved["format"], &saved["passed"]), (&1.into(), &serde_json::json!([1, 10])));
}
