//! 3moku, which is the first thing that anyone sees.

mod common;

use common::Sandbox;

/// The board as nine characters, told by the top row of each large mark.
fn board(rows: &[String]) -> String {
    let mark = |number: usize| {
        let top = rows[4 + number / 3 * 7].chars().skip(7 + number % 3 * 7).take(4);
        match top.collect::<String>().trim() {
            "◢██◣" => 'O',
            "█◣◢█" => 'X',
            "" => '.',
            _ => '?',
        }
    };
    (0..9).map(mark).collect()
}

/// The screen after `keys`, typed at the real pace with `frames` between them.
fn screen_after(seed: &str, keys: &str, frames: usize) -> Vec<String> {
    let sandbox = Sandbox::new();
    let taps = (1..).zip(keys.split_whitespace()).map(|(count, key)| {
        format!("{} down {key}\n{} up {key}\n", count * frames, count * frames + 1)
    });
    sandbox.write("keys", taps.collect::<String>());
    let end = ((keys.split_whitespace().count() + 1) * frames).to_string();
    let run = ["run", "3moku", "--headless", "--speed", "1", "--keys", "keys", "--seed", seed];
    let screen = sandbox.run(&[&run[..], &["--frames", &end]].concat()).success();
    screen.lines().map(String::from).collect()
}

#[test]
fn each_reply_comes_within_half_a_second_and_the_result_is_shown() {
    for (keys, marks, status) in [
        ("", ".........", "YOUR TURN"),
        ("SPACE", "O...X....", "YOUR TURN"),
        ("SPACE DOWN SPACE DOWN DOWN LEFT LEFT SPACE UP LEFT LEFT SPACE", "O.XOX.OOX", "YOU WIN!"),
        ("SPACE UP SPACE DOWN DOWN SPACE", "OOX.X.X.O", "CPU WIN!"),
        (
            "SPACE UP SPACE DOWN DOWN LEFT LEFT SPACE RIGHT RIGHT SPACE LEFT SPACE",
            "OOXXXOOOX",
            "DRAW",
        ),
    ] {
        let rows = screen_after("2", keys, 30);
        assert_eq!((&*board(&rows), rows[1].trim()), (marks, status), "{keys}");
    }
}

#[test]
fn the_cursor_follows_quick_keys_and_stays_on_the_board() {
    let rows = screen_after("2", "LEFT UP RIGHT RIGHT RIGHT DOWN DOWN DOWN LEFT", 3);
    let corners = rows
        .iter()
        .enumerate()
        .filter_map(|(y, row)| row.chars().position(|character| character == '┏').map(|x| (x, y)));
    assert_eq!(corners.collect::<Vec<_>>(), [(13, 17)]);
}

#[cfg(unix)]
#[test]
fn a_game_is_played_to_its_end_in_a_terminal() {
    use common::terminal::{DOWN, LEFT, Terminal, UP};

    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &["run", "3moku", "--seed", "2", "--speed", "9"]);
    terminal.wait_for("YOUR TURN");
    // The cursor starts each turn on the computer's last square.
    let fork = [
        (vec![], "O...X...."),
        (vec![DOWN], "O.X.X..O."),
        (vec![DOWN, DOWN, LEFT, LEFT], "O.X.X.OOX"),
        (vec![UP, LEFT, LEFT], "O.XOX.OOX"),
    ];
    for (keys, expected) in fork {
        terminal.send(&(keys.concat() + " "));
        terminal
            .wait_until(|it| board(&it.machine_rows()) == expected && it.text().contains("YOU"));
    }
    terminal.wait_for("YOU WIN!");
    assert!(terminal.quit());
}
