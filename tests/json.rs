//! A field of `--json` means the same in every command.

mod common;

use common::Sandbox;
use serde_json::Value;

fn is_square(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|name| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']) || name == "pass")
}

fn is_list_of(value: &Value, is_item: impl Fn(&Value) -> bool) -> bool {
    value.as_array().is_some_and(|items| items.iter().all(is_item))
}

/// Whether `value` is what docs/json.md says of `name`.
fn keeps_to_the_manual(name: &str, value: &Value) -> bool {
    match name {
        _ if value.is_null() => true,
        "game" => value == "reversi" || value == "tictactoe",
        "side" | "to_move" => value == "black" || value == "white",
        "board" => value.as_str().is_some_and(|board| matches!(board.len(), 10 | 65)),
        "move" => is_square(value),
        "moves" => is_list_of(value, |entry| is_square(&entry["move"])),
        "record" | "first_moves" => value.is_string(),
        "number" | "square" | "cost" | "games" | "losses" | "forfeits" | "nodes" => value.is_u64(),
        "value" => value.is_i64(),
        "score" => value.as_f64().is_some_and(|share| (0.0..=1.0).contains(&share)),
        "discs" | "costs" => {
            is_list_of(value, Value::is_u64) && value.as_array().unwrap().len() == 2
        }
        "time" => value["seconds"].is_f64(),
        _ => true,
    }
}

fn check_fields(command: &str, value: &Value) {
    for (name, field) in value.as_object().into_iter().flatten() {
        assert!(keeps_to_the_manual(name, field), "{command}: {name} is {field}");
        check_fields(command, field);
    }
    value.as_array().into_iter().flatten().for_each(|item| check_fields(command, item));
}

#[test]
fn shared_names_have_one_meaning() {
    let sandbox = Sandbox::new();
    sandbox.write("late.bas", "10 M=[64]:IF N>5 M=99");
    for command in [
        "solve 4x4 --all",
        "replay B2b1A1c3 --game tictactoe",
        "explain alphabeta 4x4",
        "audit lines",
        "audit greedy 4x4",
        "match late.bas random --games 10 --seed 1 --moves F5",
        "match corner random --show 2 --seed 1",
        "tournament late.bas first random --games 4 --seed 1",
        "sweep weighted --vary switch=0,30 --games 4",
        "verify basic:first --against first --games 2",
    ] {
        let words: Vec<_> = command.split(' ').chain(["--json"]).collect();
        let report = sandbox.run(&words).json();
        check_fields(command, &report);
        let is_about_one_board = report["game"].is_string() && report["board"].is_string();
        assert!(is_about_one_board || words[0] == "verify", "{command}");
    }
}
