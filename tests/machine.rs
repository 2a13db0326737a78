//! The screen editor, the keyboard, the pace and the headless options.

mod common;

use std::io::Read;
use std::process::Stdio;

use common::{Finished, Sandbox};

const UP: &str = "\x1e";
const LEFT: &str = "\x1c";
const RIGHT: &str = "\x1d";
const KANA: &str = "\x0f";

fn typing(keys: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("typed", keys);
    sandbox.run(&["run", "--headless", "--type", "typed"]).stdout
}

fn run_in(sandbox: &Sandbox, listing: &str, options: &[&str]) -> Finished {
    sandbox.write("test.bas", listing);
    sandbox.run(&[&["run", "test.bas", "--headless"], options].concat())
}

fn run(listing: &str, options: &[&str]) -> Finished {
    run_in(&Sandbox::new(), listing, options)
}

fn run_with_keys(listing: &str, keys: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write("keys", keys);
    run_in(&sandbox, listing, &["--keys", "keys"])
}

#[test]
fn a_listed_line_can_be_changed_where_it_stands() {
    let edit = format!("{}{}2\n", UP.repeat(2), RIGHT.repeat(4));
    let screen = typing(&format!("10 ?1\nLIST\n{edit}\x13\x0cRUN\n"));
    assert_eq!(screen, "RUN\n21\nOK\n");
}

#[test]
fn typing_inserts_until_insert_is_pressed() {
    assert_eq!(typing(&format!("AC{LEFT}B")), "ABC\n");
    assert_eq!(typing(&format!("AC{LEFT}\x11B")), "AB\n");
    assert_eq!(typing(&format!("ABCD{LEFT}{LEFT}\x08\x7f")), "AD\n");
}

#[test]
fn a_line_may_run_over_several_rows_but_not_past_200_bytes() {
    assert!(typing(&format!("?0{}\n", "+1".repeat(99))).ends_with("\n99\nOK\n"));
    assert!(typing(&format!("?0{}\n", "+1".repeat(100))).ends_with("\nToo long\n"));
}

#[test]
fn romaji_becomes_kana() {
    for (romaji, kana) in [
        ("SANMOKU", "ｻﾝﾓｸ"),
        ("GAKKOU.", "ｶﾞｯｺｳ｡"),
        ("KYOUNN-", "ｷｮｳﾝｰ"),
        ("XTULA", "ｯｧ"),
        ("DJI", "DJI"),
    ] {
        assert_eq!(typing(&format!("{KANA}{romaji}{KANA}A")), format!("{kana}A\n"));
    }
}

#[test]
fn the_real_pace_is_a_thousand_statements_a_second() {
    let listing = "10 CLT:FOR I=1 TO 2000:NEXT:?TICK()";
    assert_eq!(run(listing, &["--speed", "1"]).success(), "120\nOK\n");
    assert_eq!(run(listing, &["--speed", "10"]).success(), "12\nOK\n");
    assert_eq!(run(listing, &[]).success(), "0\nOK\n");
}

#[test]
fn scripted_keys_are_held_and_buffered() {
    let listing = "10 FOR I=1 TO 4:WAIT 10:?BTN(LEFT);INKEY();\" \";:NEXT";
    let screen = run_with_keys(listing, "15 down LEFT\n35 up LEFT\n").success();
    assert_eq!(screen, "00 128 10 00 OK\n");
}

#[test]
fn escape_breaks_and_names_the_line() {
    let finished = run_with_keys("10 WAIT 9999", "5 down ESC");
    assert_eq!((finished.status, &*finished.stdout), (1, "Break in 10\n10 WAIT 9999\n"));
}

#[test]
fn escape_stops_a_program_that_types_run_for_itself() {
    // Frames end at different points of the round, and so Esc finds it running or at the prompt.
    for frame in 1..=6 {
        let sandbox = Sandbox::new();
        sandbox.write("keys", format!("{frame} down ESC"));
        let listing = "10 POKE #1003,4,82,85,78,10";
        let finished = run_in(&sandbox, listing, &["--keys", "keys", "--speed", "1"]);
        assert!(!finished.stderr.contains("still running"), "Esc at frame {frame}");
    }
}

#[test]
fn an_entry_cannot_be_split() {
    assert!(typing(&format!("INPUT A:?A\n13{LEFT}\x102\n")).ends_with("?123\n123\nOK\n"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_frame_of_slow_statements() {
    let sandbox = Sandbox::new();
    // Its first frame would print 100 GB.
    sandbox.write("test.bas", format!("10 ?{}:CONT", "DEC$(1,32767);".repeat(6)));
    let mut command = sandbox.command(&["run", "test.bas", "--headless", "--serial", "-"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0; 9]).unwrap();
    let script = format!("kill {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    let most = 10 << 20;
    assert!(std::io::copy(&mut output.take(most), &mut std::io::sink()).unwrap() < most);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_key_script_is_refused_with_its_line() {
    for bad in ["5 sideways UP", "down UP", "5 down NOSUCHKEY", "99999999999 down UP"] {
        let message = run_with_keys("10 END", &format!("1 down A\n{bad}")).refusal();
        assert!(message.contains("keys: line 2"), "{message}");
    }
}

#[test]
fn an_endless_program_is_stopped_with_a_note() {
    let finished = run("10 WAIT 1:GOTO 10", &[]);
    assert!(finished.stderr.contains("still running after 3600 frames"), "{}", finished.stderr);
    assert_eq!(run("10 ?TICK();:WAIT 1:GOTO 10", &["--frames", "3"]).success(), "012\n");
}

#[test]
fn time_passes_in_a_loop_through_run() {
    let listing = "10 A=A+1:IF TICK()<60 RUN\n20 ?A";
    assert_eq!(run(listing, &["--speed", "1"]).success(), "334\nOK\n");
    assert_eq!(run("10 RUN", &["--frames", "2"]).success(), "");
}

#[test]
fn time_passes_in_machine_code_that_keeps_waiting_for_no_frames() {
    // For ever: MOVS R0,#0; MOVS R1,#D6; LDRH R1,[R1]; BLX R1.
    let listing = "10 POKE #700,0,32,214,33,9,136,136,71,250,231:?USR(#700)";
    assert_eq!(run(listing, &["--speed", "1", "--frames", "2"]).success(), "");
}

#[test]
fn with_no_display_and_no_terminal_it_says_so_and_runs_headless() {
    let sandbox = Sandbox::new();
    sandbox.write("test.bas", "10 ?6*7");
    let finished = sandbox.run(&["run", "test.bas"]);
    assert!(finished.stderr.contains("no display") && finished.stderr.contains("headless"));
    assert_eq!(finished.success(), "42\nOK\n");
}

#[test]
fn the_dump_is_memory_from_address_zero() {
    let sandbox = Sandbox::new();
    run_in(&sandbox, "10 A=258:?\"Q\"", &["--dump", "memory"]).success();
    let memory = sandbox.read("memory");
    assert_eq!(memory.len(), 0x1180);
    assert_eq!((&memory[0x8CC..0x8CE], memory[0x900], memory[0xC00]), (&[2, 1][..], b'Q', 10));
}

#[test]
fn the_serial_port_gets_what_has_scrolled_away() {
    let sandbox = Sandbox::new();
    let listing = "10 UART 3:FOR I=1 TO 99:?I:NEXT:UART 0:?0";
    run_in(&sandbox, listing, &["--serial", "out"]).success();
    let expected: String = (1..=99).map(|number| format!("{number}\r\n")).collect();
    assert!(sandbox.read("out").ends_with(expected.as_bytes()));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("test.bas", "10 ?\"MORE\":GOTO 10");
    let mut command = sandbox.command(&["run", "test.bas", "--headless", "--serial", "-"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn the_screenshot_shows_a_pattern_that_the_program_made() {
    let sandbox = Sandbox::new();
    let listing = "10 POKE #700,128,0,0,0,0,0,0,1:LC 2,1:?CHR$(#E0):OK 2";
    run_in(&sandbox, listing, &["--screenshot", "shot.png"]).success();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(sandbox.read("shot.png")));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let picture = reader.next_frame(&mut pixels).unwrap();
    let scale = picture.width as usize / 256;
    let at =
        |x: usize, y: usize| scale * (y * picture.line_size + x * picture.color_type.samples());
    let dots = (0..192).flat_map(|y| (0..256).map(move |x| (x, y)));
    let lit: Vec<_> = dots.filter(|&(x, y)| pixels[at(x, y)] > 127).collect();
    assert_eq!(lit, [(16, 8), (23, 15)]);
}

#[test]
fn the_trace_shows_each_statement_and_what_it_changed() {
    let trace = run("10 FOR I=1 TO 2:[I]=I*5:NEXT", &["--trace"]).stderr;
    let rows: Vec<String> =
        trace.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "10 FOR I=1 TO 2 -> I=1",
        "10 [I]=I*5 -> [1]=5",
        "10 NEXT -> I=2",
        "10 [I]=I*5 -> [2]=10",
        "10 NEXT",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn the_profile_counts_the_runs_of_each_line() {
    let listing = "10 FOR I=1 TO 7\n20 IF I>5 GSB 40\n30 NEXT:END\n40 RTN\n50 ?0";
    let profile = run(listing, &["--profile"]).stderr;
    let runs: Vec<_> = profile.lines().filter_map(|row| row.split_whitespace().next()).collect();
    assert_eq!(runs, ["runs", "1", "7", "7", "2", "0"]);
}

#[test]
fn a_program_of_16_kilobytes_runs_with_more_memory() {
    let listing: String = (1..=1600).map(|line| format!("{line} A=A+1\n")).collect();
    let listing = listing + "9999 ?A,FREE(),PEEK(#C00)";
    assert_eq!(run(&listing, &["--memory", "16K"]).success(), "1600 360 1\nOK\n");
    assert!(run(&listing, &[]).refusal().contains("--memory"));
}

#[test]
fn a_data_folder_that_cannot_be_written_is_a_file_error_with_its_reason() {
    let sandbox = Sandbox::new();
    // Permissions would not stop an administrator, but a file in the folder's place does.
    sandbox.write("home", "");
    let finished = run_in(&sandbox, "10 SAVE 1", &[]);
    assert_eq!((finished.status, &*finished.stdout), (1, "File error in 10\n10 SAVE 1\n"));
    assert!(finished.stderr.contains("home"), "{}", finished.stderr);
}

#[test]
fn bundled_programs_are_found_by_any_usual_name() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["programs"]).success().contains("3moku"));
    for name in ["3moku", "3moku.bas", "programs/3moku.bas"] {
        let screen = sandbox.run(&["run", name, "--headless", "--frames", "9"]).success();
        assert!(screen.contains("YOUR TURN\n"), "{screen}");
    }
    assert!(sandbox.run(&["run", "4moku"]).refusal().contains("sanmoku programs"));
}

#[test]
fn screen_memory_that_does_not_show_is_left_alone() {
    let rom_cls = "POKE #700,0,#B5,#CC,#21,9,#88,#88,#47,0,#BD:A=USR(#700)";
    let wipes = ["CLS", "?CHR$(19,12)", "SCROLL 0:SCROLL 1:SCROLL 2:SCROLL 3", rom_cls];
    for (mode, first_hidden) in [(3, 0x9C0), (6, 0x930), (7, 0x90C)] {
        let (again, flood) = (format!("VIDEO 8:VIDEO {mode}"), "FOR I=0 TO 300:?I;:NEXT");
        for wipe in wipes.into_iter().chain([&*again, flood]) {
            let listing = format!(
                "10 POKE {first_hidden},7:POKE #BFF,8:VIDEO {mode}\n20 {wipe}\n\
                 30 A=PEEK({first_hidden}):B=PEEK(#BFF):VIDEO 1:?A;B;PEEK(#BFF)"
            );
            assert_eq!(run(&listing, &[]).success(), "780\nOK\n", "VIDEO {mode}, {wipe}");
        }
    }
}

#[test]
fn a_call_that_would_rewrite_the_flash_says_so() {
    let screen = run("10 POKE #700,#E8,#21,9,#88,8,#47:?USR(#700)", &[]).stdout;
    assert!(screen.starts_with("The flash is not emulated in 10"), "{screen}");
}

#[test]
fn slot_0_runs_by_itself_if_it_asks_to() {
    let sandbox = Sandbox::new();
    sandbox.write("reset", "RESET\n");
    let start = |options: &[&str]| sandbox.run(&[&["run", "--headless"], options].concat()).stdout;
    for (slot, at_switch_on, after_reset) in [
        ("5 @ARUN:?\"UP\"", "UP\nOK\n", "UP\nOK\n"),
        ("5 ?\"UP\"\n6 @ARUN", "", "OK\n"),
        ("5 '@ARUN\n6 ?\"UP\"", "", "OK\n"),
    ] {
        sandbox.write("home/disk/slot-000.bas", slot);
        assert_eq!(start(&["--disk", "home/disk"]), at_switch_on);
        assert_eq!(start(&["--type", "reset"]), after_reset);
        assert_eq!(start(&[]), "", "a script that names no disk gets a blank machine");
    }
    sandbox.write("home/disk/slot-000.bas", "5 @ARUN\n6 RESET");
    assert_eq!(start(&["--disk", "home/disk", "--frames", "9"]), "", "its frames still pass");
    assert_eq!(run_in(&sandbox, "10 ?1", &["--disk", "home/disk"]).success(), "1\nOK\n");
}
