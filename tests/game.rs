//! `sanmoku game`, and `verify --as-game`.

mod common;

use common::{Finished, Sandbox};
use serde_json::Value;

/// The tests of awkward players use tic-tac-toe where they can, since it is quick.
fn game(listing: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", listing);
    sandbox.run(&["game", "mine.bas", "--game", "tictactoe", "--json"])
}

/// The report of a game that surely plays as its player does.
#[track_caller]
fn exact(listing: &str) -> Value {
    let report = game(listing).json();
    assert_eq!(report["caveats"], serde_json::json!([]), "{listing}");
    assert!(report["moves_compared"].as_u64().unwrap() > 100);
    report
}

fn player_slot(report: &Value) -> &str {
    report["slots"][2]["text"].as_str().unwrap().split_once('\n').unwrap().1
}

/// `first`, and then lines that cannot be made shorter, up to exactly 1,024 bytes.
fn filled(first: &str) -> String {
    let size = |row: &str| 4 + row.split_once(' ').unwrap().1.len().next_multiple_of(2);
    let (mut listing, mut left) =
        (format!("{first}\n"), 1024 - first.lines().map(size).sum::<usize>());
    for number in 10.. {
        let length = if left > 150 { 100 } else { left };
        listing += &format!("{number} IFZ?\"{}\n", "X".repeat(length - 9));
        left -= length;
        if left == 0 {
            break;
        }
    }
    listing
}

/// Presses each key for a moment, eight seconds apart, and gives the last screen.
fn screen_after(sandbox: &Sandbox, command: &[&str], keys: &[&str]) -> String {
    let press = |(frame, key)| format!("{frame} down {key}\n{} up {key}\n", frame + 5);
    sandbox.write("keys", String::from_iter((480..).step_by(480).zip(keys).map(press)));
    sandbox.write("typed", "LRUN 0\n");
    let frames = (480 * (keys.len() + 1)).to_string();
    sandbox
        .run(&[command, &["--headless", "--keys", "keys", "--frames", &frames]].concat())
        .success()
}

const FROM_DISK: &[&str] = &["run", "--disk", "toy", "--type", "typed"];

#[test]
fn the_slots_are_a_whole_game_of_reversi() {
    let sandbox = Sandbox::new();
    let report = sandbox.run(&["game", "first", "--disk", "toy"]).success();
    assert!(report.contains("On a real board, a move of basic:first would take"), "{report}");
    let title = screen_after(&sandbox, FROM_DISK, &[]);
    assert!(title.contains("VS FIRST") && title.contains("> YOU START"), "{title}");
    // After d3 the first legal square is c3.
    let screen = screen_after(&sandbox, FROM_DISK, &["SPACE", "SPACE"]);
    assert!(screen.contains("⚫YOU  3 ⚪CPU  3") && screen.contains("YOUR TURN"), "{screen}");
    assert!(screen.contains("⚪⚫・・・・┃"), "{screen}");
    let second = screen_after(&sandbox, FROM_DISK, &["DOWN", "SPACE"]);
    assert!(second.contains("⚪YOU  1 ⚫CPU  4"), "{second}");
    for slot in 0..3 {
        let name = format!("toy/slot-00{slot}.bas");
        sandbox.run(&["check", &name]).success();
        assert!(!String::from_utf8_lossy(&sandbox.read(&name)).contains("SAVE"));
    }
}

#[test]
fn with_no_disk_it_is_played_at_once_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    let command = ["game", "first", "--game", "tictactoe"];
    // The cursor follows each move, and the player takes a1 and then b1.
    let end = ["SPACE", "SPACE", "RIGHT", "RIGHT", "SPACE", "DOWN", "DOWN", "LEFT", "SPACE"];
    assert!(screen_after(&sandbox, &command, &end[..5]).contains("YOUR TURN"));
    let screen = screen_after(&sandbox, &command, &end);
    assert!(screen.contains("YOU WIN!"), "{screen}");
    assert!(
        screen_after(&sandbox, &command, &[&end[..], &["SPACE"]].concat()).contains("YOU START")
    );
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_player_may_end_anywhere_and_have_any_line_numbers() {
    for listing in [
        "1 M=[64+RND(N)]",
        "32767 M=[64+RND(N)]",
        "10 FOR I=0 TO 8:GSB @TRY:NEXT\n30 @TRY:IF ![I] M=I:END ELSE RTN",
        "40 M=[63+N]:IF N>#A END\n41 IF N&#1 END ELSE M=[64]:END\n42 M=99",
        "M=[64]\nIF N>4 GOTO @DONE\nM=[63+N]\n@DONE\nEND",
        "10 GOTO 20+N%2*10\n20 M=[64]:END\n30 M=[64+LINE()%N]",
    ] {
        assert_eq!(exact(listing)["screen_while_thinking"], "board");
    }
}

#[test]
fn a_player_keeps_all_its_memory_from_move_to_move_but_not_from_game_to_game() {
    let letters: Vec<_> = ('A'..='Z').filter(|it| !"MN".contains(*it)).map(String::from).collect();
    let counts: Vec<_> =
        (1..).zip(&letters).map(|(step, it)| format!("{it}={it}+{step}")).collect();
    exact(&format!("10 {}\n20 M=[64+({})%N]\nQ=1234", counts.join(":"), letters.join("+")));
    exact("10 K=[64+RND(N)]:[9]=K:POKE #7FF,K:CLV:M=PEEK(#7FF)");
    exact(
        "10 [9]=[9]+[101]:[73]=[73]+1:POKE #7C0,PEEK(#7C0)+2:M=[64+([9]+[73]+PEEK(#7C0))%N]\nLET [101],7",
    );
    let in_program = exact("10 POKE #F00,PEEK(#F00)+1:M=[64+PEEK(#F00)%N]\nPOKE #F00,5");
    assert!(
        player_slot(&in_program).starts_with("10 POKE #F00,PEEK(#F00)+1:M=[64+PEEK(#F00)%N]\nPOKE")
    );
    exact("10 'A\n20 POKE #C04,PEEK(#C04)+1:M=[64+PEEK(#C04)%N]");
}

#[test]
fn a_player_may_use_the_screen() {
    let scratch = "10 LC 0,-1:?1,2:POKE #905,PEEK(#905)+1:POKE #BFF,PEEK(#BFF)+2\n\
                   20 M=[64+(PEEK(#905)+PEEK(#BFF))%N]";
    assert_eq!(exact(scratch)["screen_while_thinking"], "dark");
    assert_eq!(exact("10 M=[64+RND(N)]:?M,1")["screen_while_thinking"], "board");
    exact("10 VIDEO 1:CLS:?\"HMM\":M=[64+RND(N)]");
    let rows = exact("10 ?N;\"..........\";:M=[64+(POS()+SCR(11,0)+SCR(1,1))%N]");
    assert_eq!(rows["screen_while_thinking"], "memory");
    // Its table is under what it prints, so the game must not drop that.
    exact("10 ?N:M=[64+(PEEK(#900)+PEEK(#920))%N]");
}

#[test]
fn a_trained_player_gets_a_whole_screen_of_any_bytes() {
    let mut listing =
        "10 LC 0,-1:V=A+[99]:FOR I=#900 TO #BFF STEP 7:V=V*3+PEEK(I+N%7*(I<#BF0)):NEXT\n\
                       20 M=[64+(V&255)%N]:END\n30 @LEARN:POKE #900,M:END\nA=-300\nLET [99],515\n"
            .to_owned();
    for row in 0..48 {
        let bytes = (0..16).map(|column| format!(",{}", (row * 16 + column) * 167 % 256));
        listing += &format!("POKE {}{}\n", 0x900 + row * 16, String::from_iter(bytes));
    }
    let report = game(&listing).json();
    assert_eq!(report["slots"].as_array().unwrap().len(), 4);
    // A real board saves only lines.
    assert!(!report["slots"][3]["text"].as_str().unwrap().contains("\nPOKE"));
}

#[test]
fn a_player_that_reads_its_text_finds_the_same_bytes() {
    let above = exact("10 '31415926\n20 M=[64+PEEK(#C04+N%8)%N]:END");
    assert!(player_slot(&above).contains("LRUN"));
    let below = "10 M=[64+PEEK(#C2C+N%8)%N]:END\n20 'ABCDEFGHIJKLMNOPQRSTUVWXYZ\n";
    assert_eq!(player_slot(&exact(below)), below);
    let string = exact("10 GSB 30:M=[64+PEEK(W+N%8)%N]:END\n30 W=\"27182818\":RTN");
    assert!(player_slot(&string).contains("LRUN"));
    exact("10 M=[64+FREE()%N]");
}

#[test]
fn a_player_may_fill_its_slot() {
    let comments = filled("1 M=[64+RND(N)]").replace("IFZ?\"", "'    ");
    assert_eq!(exact(&comments)["minified"], true);
    let full = filled("1 K=K+1:M=[64+(K+RND(2))%N]");
    let report = exact(&full);
    assert_eq!((player_slot(&report), &report["slots"][2]["size"]), (&*full, &1024.into()));
}

#[test]
fn the_longest_ways_to_the_player_fit_beside_reversi() {
    let sandbox = Sandbox::new();
    for listing in [
        "32767 POKE #E80,PEEK(#E80)+1:POKE #FFF,1:M=[64+PEEK(#E80)%N]:POKE #740,N",
        "10 ?N;:M=[64+POS()%N]\nVIDEO 3",
        "10 ?N;:M=[64+POS()%N]",
    ] {
        sandbox.write("a-very-long-name.bas", listing);
        let report = sandbox.run(&["game", "a-very-long-name.bas", "--json"]).json();
        assert_eq!(report["caveats"], serde_json::json!([]), "{listing}");
    }
}

#[test]
fn what_cannot_be_kept_is_said() {
    let budget = game("10 M=[64]:IF VER(100)<10 END\n20 M=[63+N]").json();
    assert!(budget["caveats"][0].as_str().unwrap().starts_with("Line 10 asks VER(100)"));
    for (listing, why) in [
        ("10 WAIT 1:M=[64+TICK()%N]", "Line 10 looks at the clock"),
        ("10 M=9", "It forfeits a game against random"),
        ("10 M=[64]:IF N>20 SAVE 3", "Line 10 uses a slot"),
        (
            "10 POKE #D00,N:POKE #FFF,PEEK(#FFF)+1:M=[64+PEEK(#FFF)%N]",
            "768 bytes of its program area",
        ),
        (
            &filled("1 LC0,-1:POKE#900,ASC(#900)+1:M=[64+ASC(#900)%N]"),
            "bytes in its slot, which has 1024",
        ),
    ] {
        let refusal = game(listing).refusal();
        assert!(
            refusal.contains("cannot be made into a game") && refusal.contains(why),
            "{refusal}"
        );
    }
    assert!(Sandbox::new().run(&["game", "perfect"]).refusal().contains("BASIC"));
}

#[test]
fn parameters_are_baked_in() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "' NAME=Red Fox\n10 K=1:'STEP GAME=TICTACTOE\n20 M=[64+K%N]");
    let report = sandbox.run(&["game", "mine.bas:step=5", "--json"]).json();
    assert!(player_slot(&report).starts_with("10 K=5:"));
    assert!(report["slots"][0]["text"].as_str().unwrap().contains("VS RED FOX"));
}

#[test]
fn no_program_on_the_disk_is_lost() {
    let sandbox = Sandbox::new();
    let write = |player, more: &[&str]| {
        sandbox.run(&[&["game", player, "--game", "tictactoe", "--disk", "toy"], more].concat())
    };
    sandbox.write("toy/slot-001.bas", "' Mine\n10 ?1\n");
    assert!(write("first", &[]).refusal().contains("these slots: 1"));
    assert!(!sandbox.path("toy/slot-000.bas").exists());
    assert!(write("first", &["--replace"]).stderr.contains("LOAD \"old-slot-1\""));
    assert_eq!(sandbox.read("toy/old-slot-1.bas"), b"' Mine\n10 ?1\n");
    assert!(write("random", &[]).stderr.contains("It replaces an earlier game."));
    // A game that has been worked on is somebody's own.
    sandbox.write("toy/slot-002.bas", "10 M=[63+N]:LRUN0,40\n");
    write("first", &[]).refusal();
}

#[test]
fn verify_plays_the_slots_and_can_fail() {
    let sandbox = Sandbox::new();
    sandbox.run(&["game", "corner", "--disk", "toy"]).success();
    let verify =
        |player| sandbox.run(&["verify", player, "--as-game", "--disk", "toy", "--games", "8"]);
    assert!(verify("corner").success().contains("same"));
    assert_eq!(verify("random").status, 1);
    for (slot, right, wrong, expected) in [
        (1, "FORD=0TO8", "FORD=0TO7", "shows this board"),
        (1, "(A>B)*8+(A>=B)*8", "(A<B)*8+(A<=B)*8", "a correct game says"),
        (1, "IFFGOTO3ELSEGOTO10", "GOTO3", "a correct game"),
        (1, "IFPGSB30:", "IF0GSB30:", "PASS"),
        (0, "U=(K=31)+", "U=0*", "lets either side start"),
        (0, "ELSERUN", "ELSEEND", "asks who starts"),
        (2, "LRUN0,40", "SAVE3", "File error"),
    ] {
        let path = format!("toy/slot-00{slot}.bas");
        let text = String::from_utf8(sandbox.read(&path)).unwrap();
        sandbox.write(&path, text.replace(right, wrong));
        let found = verify("corner");
        let words = found.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(found.status == 1 && words.contains(expected), "{wrong}: {words}");
        sandbox.write(&path, text);
    }
    let every_game = sandbox.run(&["verify", "lines", "--as-game", "--json"]).json();
    assert_eq!(every_game["checks"][0]["games"], 633);
}
