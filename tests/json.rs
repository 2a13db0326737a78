//! `--json`: every field of every command stays as it was released, and means one thing everywhere.
//!
//! A later release may add a field. It then goes in `FIELDS`, in the manual and, with
//! `INSTA_UPDATE=always cargo test`, in the snapshots. Nothing else in those may change.

mod common;

use std::collections::BTreeSet;

use common::examples::{self, REPORTS};
use serde_json::Value;

type Rule = fn(&Value) -> bool;

/// Each rule, and the fields that keep to it. Only those that end in `?` may be null.
const FIELDS: &[(Rule, &str)] = &[
    (|it| it == "reversi" || it == "tictactoe", "game"),
    (|it| it == "black" || it == "white", "side to_move"),
    (|it| it.as_str().is_some_and(|board| matches!(board.len(), 10 | 65)), "board"),
    (is_square, "move"),
    (|it| is_square(it) || it.is_object(), "best?"),
    (|it| is_list_of(it, is_square), "best_moves"),
    (|it| is_list_of(it, |entry| is_square(&entry["move"])), "moves tree replies mistakes"),
    (|it| it == "exact" || it == "at_most" || it == "at_least", "bound?"),
    (
        Value::is_string,
        "black? white? detail expected found first_moves name player reason record result? sentence verdict",
    ),
    (|it| is_list_of(it, |one| one.is_string() || one.is_object()), "opponents"),
    (Value::is_string, "basis date? event? kind place unit"),
    (
        Value::is_u64,
        "estimated_cost first last game_number moves_judged moves_proven planned_games total_games \
         trained visits",
    ),
    (Value::is_i64, "before after"),
    (Value::is_f64, "mean longest"),
    (|it| is_list_of(it, Value::is_u64), "key_moves"),
    (Value::is_boolean, "teacher"),
    (
        Value::is_object,
        "details estimate? knowledge real_board_seconds teacher_against_second? worth",
    ),
    (
        |it| is_list_of(it, Value::is_object),
        "changes curve pairs square_kinds stages weights worst_moves",
    ),
    (|it| it.is_string() || is_list_of(it, Value::is_object), "against"),
    (
        Value::is_u64,
        "number square cost? games? wins draws losses forfeits nodes? opening line samples? seed? \
         statements? stalls wipeouts early_endings moves_compared discs_given_away? \
         budget engine error illegal_move timeout",
    ),
    (Value::is_i64, "value? lower upper"),
    (Value::is_f64, "elo? rating rating_margin seconds statements_per_move?"),
    (is_share, "score noise"),
    (|it| is_list_of(it, |share| share.is_null() || is_share(share)), "scores"),
    (|it| is_pair_of(it, is_share), "score_interval?"),
    (|it| is_pair_of(it, |end| end.is_null() || end.is_f64()), "elo_interval?"),
    (|it| is_pair_of(it, Value::is_f64), "seconds_per_move"),
    (|it| is_pair_of(it, Value::is_u64), "discs costs"),
    (|it| is_list_of(it, Value::is_u64), "games_by_discs"),
    (|it| is_list_of(it, |row| is_list_of(row, Value::is_u64)), "corners"),
    (
        Value::is_boolean,
        "complete exhaustive fixed_colors interrupted never_loses never_moved passed pruned random repeated",
    ),
    (
        Value::is_object,
        "as_black as_white first_forfeit? forfeit? forfeits_by_reason mismatch? mistake parameters \
         retest time unchanged withdrawn? worst_game?",
    ),
    (
        |it| is_list_of(it, Value::is_object),
        "checks first_forfeits lost_games players points sides",
    ),
    (|it| is_list_of(it, |one| one.is_null() || one.is_object()), "opponents_withdrawn"),
];

/// The names that the examples' sweeps give to fields.
const PARAMETERS: [&str; 2] = ["switch", "corner"];

fn is_square(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|name| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']) || name == "pass")
}

fn is_share(value: &Value) -> bool {
    value.as_f64().is_some_and(|share| (0.0..=1.0).contains(&share))
}

fn is_list_of(value: &Value, is_item: Rule) -> bool {
    value.as_array().is_some_and(|items| items.iter().all(is_item))
}

fn is_pair_of(value: &Value, is_item: Rule) -> bool {
    value.as_array().is_some_and(|items| items.len() == 2 && items.iter().all(is_item))
}

/// Each field's name, whether it may be null, and its rule.
fn fields() -> impl Iterator<Item = (&'static str, bool, Rule)> {
    FIELDS.iter().flat_map(|&(rule, names)| {
        names.split(' ').map(move |name| (name.trim_end_matches('?'), name.ends_with('?'), rule))
    })
}

fn check_fields(command: &str, value: &Value, seen: &mut BTreeSet<String>) {
    for (name, field) in value.as_object().into_iter().flatten() {
        match fields().find(|(known, ..)| known == name) {
            Some((_, may_be_null, rule)) => {
                assert!(
                    rule(field) || may_be_null && field.is_null(),
                    "{command}: {name} is {field}"
                )
            }
            None => assert!(PARAMETERS.contains(&&**name), "{command}: {name} is not known"),
        }
        seen.insert(name.clone());
        check_fields(command, field, seen);
    }
    value.as_array().into_iter().flatten().for_each(|item| check_fields(command, item, seen));
}

/// `value` with its times replaced, and without the last digits of its fractions, in which the
/// logarithms of two platforms may differ.
fn steady(value: &Value, is_time: bool) -> Value {
    match value {
        Value::Object(fields) => (fields.iter())
            .map(|(name, field)| (name.clone(), steady(field, is_time || name == "time")))
            .collect(),
        Value::Array(items) => items.iter().map(|item| steady(item, is_time)).collect(),
        Value::Number(_) if is_time => "[time]".into(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.9}", number.as_f64().unwrap()).parse::<f64>().unwrap().into()
        }
        _ => value.clone(),
    }
}

/// A field on each line, and an object of a list on each line, so that a difference is easy to find.
fn laid_out(report: &Value) -> String {
    let line = |(name, field): (&String, &Value)| match field.as_array() {
        Some(items) if items.iter().any(Value::is_object) => {
            format!("{name}:\n{}", items.iter().map(|it| format!("  {it}\n")).collect::<String>())
        }
        _ => format!("{name}: {field}\n"),
    };
    report.as_object().unwrap().iter().map(line).collect()
}

#[test]
fn every_report_is_as_released_and_every_field_keeps_its_rule() {
    let (sandbox, mut seen) = (examples::sandbox(), BTreeSet::new());
    for (name, command) in REPORTS {
        let printed = examples::run(&sandbox, &format!("{command} --json")).stdout;
        assert_eq!(printed.lines().count(), 1, "{command}");
        let report: Value = serde_json::from_str(&printed).unwrap();
        check_fields(command, &report, &mut seen);
        let is_about_one_board = report["game"].is_string() && report["board"].is_string();
        assert!(is_about_one_board || command.starts_with("verify"), "{command}");
        insta::assert_snapshot!(*name, laid_out(&steady(&report, false)), command);
    }
    let unseen: Vec<_> = fields().map(|it| it.0).filter(|&name| !seen.contains(name)).collect();
    assert!(unseen.is_empty(), "no example has {unseen:?}");
}

#[test]
fn every_field_is_in_the_manual() {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let manual: String =
        pages.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
    let is_missing = |name: &&str| !manual.contains(&format!("`{name}`"));
    let missing: Vec<_> = fields().map(|it| it.0).filter(is_missing).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
