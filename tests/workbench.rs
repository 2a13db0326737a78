//! The workbench: `sanmoku edit` and `sanmoku learn edit`.

mod common;

use common::{Finished, Sandbox};

/// Runs with nobody watching. `keys` are typed, but for names in braces such as `{F5}`.
fn type_into(sandbox: &Sandbox, arguments: &[&str], keys: &str) -> Finished {
    let mut names = Vec::new();
    for (index, part) in keys.split(['{', '}']).enumerate() {
        let name = |key| match key {
            '\n' => "ENTER".into(),
            ' ' => "SPACE".into(),
            key => String::from(key),
        };
        match index % 2 {
            0 => names.extend(part.chars().map(name)),
            _ => names.push(part.into()),
        }
    }
    let press = |(at, key)| format!("{0} down {key}\n{0} up {key}\n", 5 + 2 * at);
    sandbox.write("keys.txt", names.iter().enumerate().map(press).collect::<String>());
    sandbox.run(&[arguments, &["--headless", "--keys", "keys.txt"]].concat())
}

/// All that was shown and said.
fn edit(sandbox: &Sandbox, keys: &str) -> String {
    let finished = type_into(sandbox, &["edit", "mine.bas"], keys);
    finished.stderr.clone() + &finished.success()
}

fn lesson(sandbox: &Sandbox, number: &str, keys: &str) -> String {
    let finished = type_into(sandbox, &["learn", "edit", number], keys);
    finished.stderr.clone() + &finished.success()
}

#[track_caller]
fn assert_has(shown: &str, wanted: &str) {
    assert!(shown.contains(wanted), "{wanted} is not in:\n{shown}");
}

const RANDOM_PLAYER: &str = "10 'GAME=TICTACTOE\n20 M=[64+RND(N)]\n";

#[test]
fn running_a_player_plays_a_game_and_any_other_listing_just_runs() {
    for keys in ["{F5}", "RUN\n", "cls: run\n"] {
        let sandbox = Sandbox::new();
        sandbox.write("mine.bas", RANDOM_PLAYER);
        assert_has(&edit(&sandbox, keys), "Your program is X, against random.");
        sandbox.write("mine.bas", "10 M=[64]\n");
        assert_has(&edit(&sandbox, keys), "Your program is black, against random.");
        sandbox.write("mine.bas", "10 M=6:?M*7\n");
        assert_has(&edit(&sandbox, keys), "42\nOK");
    }
}

#[test]
fn a_try_shows_the_scores_what_was_printed_and_the_line_of_a_forfeit() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 'GAME=TICTACTOE\n20 M=[64]\n30 ?M,1234:?\"HI\"\n");
    let scored = edit(&sandbox, "{F5}P");
    assert!(scored.matches("1234").count() == 2 && scored.contains("HI"), "{scored}");
    sandbox.write("mine.bas", "10 'GAME=TICTACTOE\n20 M=1/A\n");
    let stopped = edit(&sandbox, "{F5}");
    assert_has(&stopped, "could not move");
    assert_has(&stopped, "20 M=1/A");
}

#[test]
fn a_new_file_is_made_by_its_first_line_and_not_before() {
    let sandbox = Sandbox::new();
    edit(&sandbox, "?1\n");
    assert!(!sandbox.path("mine.bas").exists());
    type_into(&sandbox, &["edit", "mine"], "10 CLS\n20 END\n").success();
    assert_eq!(sandbox.read("mine.bas"), b"10 CLS\n20 END\n");
    edit(&sandbox, "NEW\n5 BEEP\n");
    assert_eq!(sandbox.read("mine.bas"), b"5 BEEP\n");
    assert_eq!(sandbox.read("mine.bas.old1"), b"10 CLS\n20 END\n");
    assert_has(&sandbox.run(&["edit", ".", "--headless"]).refusal(), "not a file");
}

#[test]
fn enter_names_a_slip_in_that_line_only() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 PRNT 1\n");
    assert!(!edit(&sandbox, "20 PRINT 2\n").contains("mistake"));
    assert_has(&edit(&sandbox, "30 GOTO 99\n"), "A mistake in line 30");
    assert_has(&edit(&sandbox, "M=4\n"), "This line has no number");
    assert!(!edit(&sandbox, "?4\nLIST\n").contains("no number"));
    assert_has(&edit(&sandbox, "6o v=v+1\n"), "60");
    assert_has(&edit(&sandbox, "sanmoku learn hint\n"), "That is for the terminal");
}

#[test]
fn a_changed_line_with_no_enter_holds_up_a_try_once_and_is_named_on_leaving() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 ?1\n");
    let held = edit(&sandbox, "{UP}{END}2{DOWN}{F5}");
    assert_has(&held, "Line 10 needs Enter");
    assert_has(&held, "not saved:\n    10 ?12");
    assert_has(&edit(&sandbox, "{UP}{END}2{DOWN}{F4}"), "Line 10 needs Enter");
    assert!(edit(&sandbox, "{UP}{END}2{F5}{F5}").ends_with("\n1\nOK\n"));
    assert!(edit(&sandbox, "{UP}{END}2{DOWN}{F5}\n{F5}").ends_with("\n12\nOK\n"));
    // The old form of a line that was typed afresh is still on the screen, and is no slip.
    assert!(!edit(&sandbox, "10 ?3\n{F5}").contains("Enter"));
}

#[test]
fn outside_a_lesson_the_check_key_plays_a_match() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", RANDOM_PLAYER);
    assert_has(&edit(&sandbox, "{F6}"), "In 200 games it won");
    sandbox.write("mine.bas", "10 'GAME=TICTACTOE\n20 M=99\n");
    assert_has(&edit(&sandbox, "{F6}"), "It forfeited 200 of them");
}

#[test]
fn a_failing_board_has_both_scores_and_one_more_key_steps_through_it() {
    let sandbox = Sandbox::new();
    let failed = lesson(&sandbox, "4", "{F6}");
    for wanted in ["Not yet", "yours", "right"] {
        assert_has(&failed, wanted);
    }
    assert_has(&lesson(&Sandbox::new(), "4", "60 V=L+1\n{F6}"), "→");
    assert_has(&lesson(&sandbox, "4", "{F6}I"), "PAUSED");
    // Let go, it makes the very move that the check objected to.
    let at = failed.find("Your program took square").unwrap();
    let stepped = lesson(&sandbox, "4", "{F6}I\n");
    assert_has(&stepped, &failed[at..][.."Your program took square 0.".len()]);
}

#[test]
fn a_step_that_is_passed_gives_way_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("lesson11.bas", sandbox.run(&["learn", "solution", "8"]).success());
    assert_has(&lesson(&sandbox, "11", "{F6}"), "One step further");
    let shown = lesson(&sandbox, "11", "{F5}");
    assert!(shown.contains("Lesson 11 (") && !shown.contains("(1/"), "{shown}");
}

#[test]
fn a_lesson_opens_with_a_line_to_change_in_view() {
    for (number, line) in [("1", "\n60 "), ("4", "\n80 "), ("8", "\n40 ")] {
        assert_has(&lesson(&Sandbox::new(), number, ""), line);
    }
}

#[test]
fn files_lists_named_saves_after_the_slots() {
    let sandbox = Sandbox::new();
    let shown = type_into(&sandbox, &["run"], "10 END\nSAVE\"MINE\"\nCLS\nFILES\n").success();
    assert_has(&shown, "3\n\"mine\"\nOK");
    for command in ["load", "edit"] {
        assert_has(&type_into(&sandbox, &[command, "mine"], "LIST\n").success(), "10 END");
    }
    assert!(!type_into(&sandbox, &["run"], "FILES 1,2\n").success().contains("mine"));
}

#[cfg(unix)]
mod in_a_terminal {
    use super::common::terminal::{ESCAPE, Terminal, control};
    use super::*;

    const F5: &str = "\x1b[15~";

    fn open(sandbox: &Sandbox, arguments: &[&str]) -> Terminal {
        let mut terminal =
            Terminal::open(sandbox, &[arguments, &["--terminal", "--mute"]].concat());
        terminal.wait_for("F5");
        terminal
    }

    /// Clicks on the first character of `text`, on a row with no wide characters.
    fn click_on(terminal: &mut Terminal, text: &str) {
        let shown = terminal.text();
        let place =
            |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), row));
        let (column, row) = shown.lines().enumerate().find_map(place).unwrap();
        terminal.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1));
    }

    #[test]
    fn a_try_in_a_lesson_is_one_key() {
        for (language, key, playing) in
            [("en", F5.into(), "against random"), ("ja", control('R'), "相手はランダム")]
        {
            let sandbox = Sandbox::new();
            let mut terminal = open(&sandbox, &["learn", "edit", "4", "--lang", language]);
            terminal.send(&key);
            terminal.wait_for(playing);
            terminal.wait_for("[4]");
            terminal.send(ESCAPE);
            terminal.wait_for("10 'GAME");
            assert!(terminal.quit());
        }
    }

    #[test]
    fn a_pass_is_recorded_and_the_next_lesson_opens_in_place() {
        let sandbox = Sandbox::new();
        sandbox.write("lesson2.bas", sandbox.run(&["learn", "solution", "2"]).success());
        let mut terminal = open(&sandbox, &["learn", "edit", "2"]);
        click_on(&mut terminal, "F6");
        terminal.wait_for("Passed!");
        terminal.send(&control('N'));
        terminal.wait_for("Lesson 3:");
        terminal.send(&control('U'));
        terminal.wait_for("Hint 1 of");
        assert!(terminal.quit());
        assert_has(&sandbox.run(&["learn"]).success(), "[*]  2");
        open(&sandbox, &["learn", "edit"]).wait_for("Hint 1 of");
    }

    #[test]
    fn signs_clicks_and_undo_edit_the_file() {
        let sandbox = Sandbox::new();
        sandbox.write("mine.bas", "10 A=789\n");
        let mut terminal = open(&sandbox, &["edit", "mine.bas"]);
        let holds = |text: &str| sandbox.read("mine.bas") == text.as_bytes();
        click_on(&mut terminal, "89");
        terminal.send("ー2×3≠\r20 ?\"ー\"\r");
        let edited = "10 A=7-2*3<>89\n20 ?\"ｰ\"\n";
        terminal.wait_until(|_| holds(edited));
        terminal.send("10\r");
        terminal.wait_for("Line 10 is deleted");
        assert!(holds("20 ?\"ｰ\"\n"));
        terminal.send(&control('Z'));
        terminal.wait_for("Line 10 is back");
        assert!(holds(edited));
    }

    #[test]
    fn the_status_line_offers_the_way_out_of_a_zoomed_screen() {
        let sandbox = Sandbox::new();
        sandbox.write("big.bas", "10 VIDEO 7:?\"GO\"\n20 GOTO 20\n");
        let mut terminal = Terminal::open(&sandbox, &["run", "big.bas", "--terminal", "--mute"]);
        terminal.wait_for("GO");
        terminal.send(ESCAPE);
        terminal.wait_for("F8 or VIDEO1");
        terminal.send("\x1b[19~list\r");
        terminal.wait_until(|it| it.text().contains("20 GOTO 20") && !it.text().contains("F8 or"));
    }
}
