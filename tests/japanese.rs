//! Every subcommand speaks Japanese, when it succeeds and when it fails.

mod common;

use std::collections::BTreeSet;

use common::Sandbox;
use common::examples::{self, REPORTS};

/// Command lines beyond those of `REPORTS`, each with its exit status.
const COMMANDS: &[(i32, &str)] = &[
    (0, "run endless.bas --headless --speed 1 --profile"),
    (0, "load notes.bas --headless"),
    (1, "run broken.bas --headless --trace"),
    (2, "run missing.bas"),
    (2, "run broken.bas --headless --keys broken.bas"),
    (2, "run broken.bas --headless --screenshot late.bas"),
    (2, "run --speed fast"),
    (2, "run --terminal"),
    // Only on Linux can a test take the display away. Elsewhere this opens a window, and waits.
    #[cfg(target_os = "linux")]
    (2, "run --window"),
    (2, "load class --headless"),
    (2, "load huge.bas --headless"),
    (0, "edit notes.bas --headless --frames 5"),
    (2, "edit class --headless"),
    (1, "check class slips.bas"),
    (0, "programs"),
    (2, "programs nothing"),
    (0, "check notes.bas"),
    (1, "check slips.bas"),
    (2, "check picture.png"),
    (0, "pack notes.bas --minify -o small.bas"),
    (1, "pack huge.bas -o big.bas"),
    (2, "pack missing.bas"),
    (0, "play corner random --headless"),
    (0, "play --headless --hint --board 4x4"),
    (0, "play --edit --headless"),
    (1, "play broken.bas first --headless"),
    (2, "play human human --map --headless"),
    (2, "play first first first"),
    (0, "replay F5d6C3 --headless --time-limit 0.1"),
    (2, "replay F5a1"),
    (2, "replay F5zz"),
    (0, "solve standard --time-limit 0.1"),
    (2, "solve crosss"),
    (2, "solve bw-bw-bw-bw-bw"),
    (2, "solve 4x4 --hash 3Q"),
    (0, "match notes.bas random --games 4 --report page.html --csv table.csv"),
    (0, "match endless.bas random --games 20"),
    (2, "match cornr random"),
    (2, "match weighted:depth=3 random"),
    (2, "match late.bas:depth=3 random"),
    (2, "match weighted:switch= random"),
    (2, "match first random --opening 99"),
    (2, "match gtp:./missing random"),
    (0, "tournament class first first --games 2"),
    (2, "tournament first"),
    (2, "sweep weighted --vary switch=0..9:0"),
    (2, "sweep weighted --vary a=1 --vary A=2"),
    (2, "verify --board 4x4"),
    (0, "gtp corner"),
    (2, "gtp lines --game reversi"),
    (0, "explain alphabeta -o why.svg"),
    (1, "explain broken.bas"),
    (2, "explain lines xxxoo----o"),
    (0, "audit greedy"),
    (2, "audit greedy standard"),
    (2, "losses nobody"),
    (2, "train random --against random"),
    (0, "game lines --disk toy"),
    (2, "game nobody"),
    (0, "send --list"),
    (2, "send 3moku --port nowhere"),
    (0, "receive --list"),
    (2, "receive --port nowhere"),
    (0, "learn"),
    (0, "learn 3"),
    (1, "learn check"),
    (0, "learn hint"),
    (0, "learn edit 3 --headless --frames 5"),
    (0, "learn reset"),
    (0, "learn progress ."),
    (2, "learn chek"),
    (2, "learn 99"),
    (2, "completions csh"),
    (2, "mach first random"),
    (2, "match first"),
    (2, "match first random --gaems 4"),
    (2, "match first random --games"),
    (2, "match first random --games many"),
    (2, "match first random --seed x"),
    (2, "match first random --game chess"),
    (2, "match first random --json --json"),
    (2, "run --window --headless"),
];

/// Words of English that are in nearly every sentence, and in no command, name or BASIC of ours.
const ENGLISH: &str = "a an the is are was were be been has have had of to in on at for with from by \
    and or but not no it its this that than then you your there cannot can should error warning note \
    usage options arguments commands examples default possible wins won lost games moves score";

/// The lines of `text` that have English in them. The machine's own messages are not ours to change.
fn english_in(text: &str) -> Vec<&str> {
    let is_english = |line: &&str| {
        let is_machines = ["Divide by 0", "Syntax error", "Out of memory", "Index out of range"];
        let line = is_machines.iter().fold(line.to_string(), |line, words| {
            line.replace(&format!("{words} in "), "").replace(words, "")
        });
        let words = line.split(|c: char| !c.is_ascii_graphic());
        // Capitals are BASIC, and a single letter is a column of a board.
        let words = words.filter(|word| word.len() > 1 && *word != word.to_uppercase());
        let mut words = words.map(|it| it.trim_matches(['.', ',', ':', ';', '(', ')', '[', '?']));
        words.any(|word| {
            word.len() > 1 && ENGLISH.split(' ').any(|it| it.eq_ignore_ascii_case(word))
        })
    };
    // The course's first screen tells a reader of the other language how to switch.
    text.lines().filter(|line| !line.starts_with("In English:")).filter(is_english).collect()
}

fn has_japanese(text: &str) -> bool {
    text.contains(|c| matches!(c, 'ぁ'..='ヶ' | '一'..='龥'))
}

fn sandbox() -> Sandbox {
    let sandbox = examples::sandbox();
    sandbox.write("notes.bas", "これは メモ です\n10 M=[64]\nSAVE 1\n");
    sandbox.write("slips.bas", "10 PRNT 1\n20 GOTO 90\n30 FOR I=1 TO 3:NEXT I\n40 A=(1+2\n");
    sandbox
        .write("huge.bas", String::from_iter((1..200).map(|line| format!("{line} A=A+{line}\n"))));
    sandbox.write("picture.png", b"\x89PNG");
    sandbox.write("class/empty.bas", "");
    sandbox.write("class/さくら.bas", "10 M=[64]\n");
    sandbox
}

/// The subcommands that the English help of `path` lists.
fn subcommands(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let help = examples::run(sandbox, format!("{path} --help --lang en").trim()).success();
    let is_of_commands = |it: &&str| {
        !["Options:", "Arguments:", "Examples:"].iter().any(|title| it.starts_with(title))
    };
    let lists_commands = path.is_empty() || help.contains("Commands:\n");
    let sections = help.split("\n\n").filter(|_| lists_commands).filter(is_of_commands);
    let rows = sections
        .flat_map(str::lines)
        .filter(|row| row.starts_with("  ") && !row.starts_with("   "));
    let names = rows.filter_map(|row| row.split_whitespace().next()).filter(|&it| it != "help");
    names.map(|name| format!("{path} {name}").trim().into()).collect()
}

#[test]
fn the_search_for_english_finds_it() {
    let sandbox = sandbox();
    for command in ["match first random --games 2", "check slips.bas", "mach", "solve --help"] {
        let done = examples::run(&sandbox, command);
        assert!(!english_in(&(done.stdout + &done.stderr)).is_empty(), "{command}");
    }
}

#[test]
fn no_command_says_anything_in_english() {
    let (sandbox, mut found) = (sandbox(), Vec::new());
    let mut endings = BTreeSet::new();
    let reports = REPORTS.iter().map(|&(_, command)| (None, command));
    for (status, command) in reports.chain(COMMANDS.iter().map(|&(status, it)| (Some(status), it)))
    {
        let done = examples::run(&sandbox, &format!("{command} --lang ja"));
        let said = done.stdout + &done.stderr;
        assert!(status.is_none_or(|status| status == done.status), "{command}: {said}");
        assert!(
            has_japanese(&said) || command.starts_with("gtp") || command.contains("--trace"),
            "{command}: {said}"
        );
        found.extend(english_in(&said).iter().map(|line| format!("{command}: {line}")));
        endings.insert((command.split(' ').next().unwrap(), done.status == 0));
    }
    for file in ["page.html", "why.svg"] {
        let page = String::from_utf8(sandbox.read(file)).unwrap();
        let body = page.rsplit("</style>").next().unwrap();
        let text: String = body
            .split('<')
            .filter_map(|it| Some(it.split_once('>')?.1.to_owned() + "\n"))
            .collect();
        assert!(has_japanese(&text), "{file}");
        found.extend(english_in(&text).iter().map(|line| format!("{file}: {line}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
    let names = subcommands(&sandbox, "");
    assert!(names.len() > 20, "{names:?}");
    for name in names {
        let succeeds = name == "completions" || endings.contains(&(&name, true));
        assert!(succeeds && endings.contains(&(&name, false)), "{name} is not tried both ways");
    }
}

#[test]
fn all_the_help_is_in_japanese() {
    let (sandbox, mut paths, mut found) = (sandbox(), vec![String::new()], Vec::new());
    while let Some(path) = paths.pop() {
        paths.extend(subcommands(&sandbox, &path));
        for command in ["{} --help --lang ja", "--lang ja help {}"] {
            let help = examples::run(&sandbox, command.replace("{}", &path).trim()).success();
            assert!(help.contains("使い方"), "{path}: {help}");
            found.extend(english_in(&help).iter().map(|line| format!("{path}: {line}")));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// Windows and macOS keep the language elsewhere.
#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_unless_the_option_does_and_json_never_changes() {
    let sandbox = sandbox();
    let said = |locale: &str, options: &str| {
        let words = format!("audit lines{options}");
        let mut command = sandbox.command(&words.split(' ').collect::<Vec<_>>());
        command.env_remove("SANMOKU_LANG").env_remove("LANGUAGE");
        String::from_utf8(command.env("LC_ALL", locale).output().unwrap().stdout).unwrap()
    };
    assert!(has_japanese(&said("ja_JP.UTF-8", "")));
    assert!(has_japanese(&said("en_GB.UTF-8", " --lang=ja")));
    assert_eq!(said("ja_JP.UTF-8", " --lang en"), said("fr_FR.UTF-8", ""));
    for (_, command) in REPORTS {
        let [english, japanese] = ["en", "ja"].map(|language| {
            let printed = examples::run(&sandbox, &format!("{command} --json --lang {language}"));
            let mut report: serde_json::Value = serde_json::from_str(&printed.stdout).unwrap();
            report.as_object_mut().unwrap().remove("time");
            report
        });
        assert_eq!(english, japanese, "{command}");
    }
}
