//! `--terminal`, in a real pseudo-terminal.

#![cfg(unix)]

mod common;

use common::Sandbox;
use common::terminal::{DOWN, ESCAPE, LEFT, RIGHT, Terminal, UP, control};

#[test]
fn the_terminal_is_restored_after_quitting_and_after_a_signal() {
    for is_killed in [false, true] {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::open(&sandbox, &[]);
        terminal.wait_for("OK");
        assert!(!terminal.is_restored());
        if is_killed {
            terminal.terminate()
        } else {
            terminal.send(&control('Q'))
        }
        terminal.wait_until(Terminal::is_restored);
    }
}

#[test]
fn a_programs_bytes_never_act_as_escape_codes_and_columns_line_up() {
    let sandbox = Sandbox::new();
    let listing = "10 FOR I=0 TO 255:POKE #900+I/16*32+I%16,I,124:NEXT\n\
                   20 LC 0,17:?CHR$(27);\"[2J\";CHR$(27);\"[?1049l\":?\"DONE\"";
    sandbox.write("bytes.bas", listing);
    let mut terminal = Terminal::open(&sandbox, &["run", "bytes.bas", "--speed", "max"]);
    terminal.wait_for("DONE");
    let rows = terminal.machine_rows();
    assert!(rows[..16].iter().all(|row| row.chars().nth(16) == Some('|')), "{rows:#?}");
    assert!(rows[17].contains("[2J") && !terminal.is_restored());
}

#[test]
fn a_long_paste_loses_nothing_and_is_kept_unsaved() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &["run", "--memory", "16K"]);
    terminal.wait_for("OK");
    let listing: String = (1..=300).map(|line| format!("{line} A=A+{line}%7\r")).collect();
    terminal.send(&format!("\x1b[200~{listing}999 ?\"SUM\";A\rRUN\r\x1b[201~"));
    terminal.wait_for("SUM903");
    assert!(terminal.quit());

    sandbox.write("typed", "LRUN \"unsaved\"\n");
    let again = sandbox.run(&["run", "--headless", "--memory", "16K", "--type", "typed"]);
    assert!(again.success().contains("SUM903"));
}

#[test]
fn escape_breaks_loops_of_slow_statements_at_full_speed() {
    let wide = format!("?{}987", "DEC$(987,32767);".repeat(11));
    for (slow, shown) in [("SAVE 0", "Saved"), ("FILES 99,99", "99"), (&wide, "987")] {
        let sandbox = Sandbox::new();
        sandbox.write("slow.bas", format!("10 {slow}:CONT"));
        let mut terminal = Terminal::open(&sandbox, &["run", "slow.bas", "--speed", "max"]);
        terminal.wait_for(shown);
        terminal.send(ESCAPE);
        terminal.wait_for(&format!("10 {}", &slow[..6]));
    }
}

#[test]
fn a_watched_file_is_reloaded_and_a_bad_save_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bas", "10 ?\"FIRST\"");
    let mut terminal = Terminal::open(&sandbox, &["run", "mine.bas", "--watch"]);
    terminal.wait_for("FIRST");
    sandbox.write("mine.bas", "10 ?\"SECOND\"");
    terminal.wait_for("SECOND");
    sandbox.write("mine.bas", "10 A=漢");
    terminal.wait_for("Not reloaded");
    terminal.send("list\r");
    terminal.wait_for("10 ?\"SECOND\"");
}

#[test]
fn the_inspector_steps_back_from_an_error_to_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("bug.bas", "10 D=3\n20 GSB 40\n30 GOTO 20\n40 D=D-1:Q=60/D:RTN");
    let mut terminal = Terminal::open(&sandbox, &["run", "bug.bas"]);
    terminal.wait_for("Divide by 0 in 40");
    terminal.send(&control('W'));
    terminal.wait_for("PAUSED");
    terminal.send(LEFT);
    terminal.wait_until(|it| it.text().contains("D=0") && !it.text().contains("Divide"));
    terminal.send(LEFT);
    terminal.wait_until(|it| ["D=1", "Q=60", "GSB(1) 20"].iter().all(|s| it.text().contains(s)));
    terminal.send("\r");
    terminal.wait_for("Divide by 0 in 40");
}

#[test]
fn a_breakpoint_stops_each_time_round_and_a_step_runs_one_statement() {
    let sandbox = Sandbox::new();
    sandbox.write("loop.bas", "10 FOR I=11 TO 99\n20 X=I*2\n30 NEXT");
    let mut terminal = Terminal::open(&sandbox, &["load", "loop.bas"]);
    terminal.wait_for("OK");
    terminal.send(&format!("{}{DOWN}{DOWN}{UP}b\r", control('W')));
    terminal.wait_for("READY");
    terminal.send("run\r");
    terminal.wait_until(|it| ["PAUSED", "I=11 ", "X=0"].iter().all(|s| it.text().contains(s)));
    terminal.send("\r");
    terminal.wait_until(|it| it.text().contains("I=12") && it.text().contains("X=22"));
    terminal.send(RIGHT);
    terminal.wait_until(|it| it.text().contains("I=12") && it.text().contains("X=24"));
    terminal.send(ESCAPE);
    terminal.wait_for("Break in 30");
}

#[test]
fn keys_save_a_screenshot_and_a_gif() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.wait_for("OK");
    terminal.send(&control('P'));
    terminal.wait_for(".png");
    terminal.send(&control('G'));
    for (keys, answer) in [("?6*7\r", "42"), ("?7*8\r", "56"), ("?8*9\r", "72")] {
        terminal.send(keys);
        terminal.wait_for(answer);
    }
    terminal.send(&control('G'));
    terminal.wait_for(".gif");
    assert!(sandbox.read("sanmoku-1.png").starts_with(b"\x89PNG"));
    let gif = sandbox.read("sanmoku-1.gif");
    assert!(gif::Decoder::new(&gif[..]).unwrap().into_iter().map(Result::unwrap).count() >= 2);
}

#[test]
fn the_machines_words_are_explained_in_japanese_until_they_are_gone() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &["run", "--lang", "ja"]);
    terminal.wait_for("OK は「命令をどうぞ」という意味です。");
    terminal.send("?1/0\r");
    terminal.wait_for("Divide by 0: 0 で割ることはできません。");
    terminal.send(&format!("cls\r{}", control('E')));
    terminal.wait_until(|it| it.text().contains("入力待ち") && !it.text().contains("割る"));
    terminal.send(&control('K'));
    terminal.wait_for("Ctrl+Q       終わる");
}
