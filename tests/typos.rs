//! A mistyped command gets the right one suggested, as a whole line.

mod common;

use common::Sandbox;

/// The line that is suggested for `typed`, whose words are parted by plain spaces.
fn suggestion(sandbox: &Sandbox, typed: &str) -> Option<String> {
    let refusal = sandbox.run(&typed.split(' ').collect::<Vec<_>>()).refusal();
    refusal.lines().last()?.strip_prefix("    sanmoku ").map(String::from)
}

#[test]
fn the_usual_slips_are_mended() {
    let sandbox = Sandbox::new();
    sandbox.write("わたしの　ゲーム", "10 END");
    for (typed, meant) in [
        ("learn chek", "learn check"),
        ("learn 3 hnit", "learn 3 hint"),
        ("learn1", "learn 1"),
        ("lern 1", "learn 1"),
        ("lern10", "learn 10"),
        ("learncheck", "learn check"),
        ("learn check2", "learn check 2"),
        ("learn\u{3000}check", "learn check"),
        ("learn check\u{3000}２", "learn check 2"),
        ("ｌｅａｒｎ １", "learn 1"),
        ("LEARN Check", "learn check"),
        ("hint", "learn hint"),
        ("learn --folder chek chek", "learn --folder chek check"),
        ("learn ーーlang ja", "learn --lang ja"),
        ("game.bas", "run game.bas"),
        ("Game.BAS --mute", "run Game.BAS --mute"),
        ("3moku", "run 3moku"),
        ("run3moku", "run 3moku"),
        ("わたしの　ゲーム", "run \"わたしの　ゲーム\""),
        ("$(date).bas", "run '$(date).bas'"),
        ("mtach corner\u{3000}random --gmes 10", "match corner random --games 10"),
    ] {
        assert_eq!(suggestion(&sandbox, typed).as_deref(), Some(meant), "{typed}");
    }
}

#[test]
fn nothing_is_suggested_that_would_be_refused_too() {
    let sandbox = Sandbox::new();
    for typed in ["xyzzy", "learn 99", "lern 99", "learn xyzzy", "match", "İİİ", "\u{3000}x"] {
        assert_eq!(suggestion(&sandbox, typed), None, "{typed}");
    }
}

#[test]
fn the_suggestion_is_made_in_japanese_too_and_is_never_run() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.run(&["lern", "1", "--lang", "ja"]).refusal();
    assert_eq!(
        refusal,
        "エラー: `lern` というコマンドはありません。\n\n\
         次のように入力してみてください。\n\n    sanmoku learn 1 --lang ja\n"
    );
    assert!(!sandbox.path("lesson1.bas").exists());
}
