//! What is said about `verify`.

use serde_json::{Value, json};

use super::{Block, Cell, Document, Report, Table};
use crate::arena::verify::Check;
use crate::text::{count, grouped};

pub struct VerifyReport<'a> {
    pub checks: &'a [Check],
    pub interrupted: bool,
}

impl VerifyReport<'_> {
    pub fn passed(&self) -> bool {
        !self.interrupted && self.checks.iter().all(|check| check.mismatch.is_none())
    }
}

impl Report for VerifyReport<'_> {
    fn document(&self) -> Document {
        let row = |check: &Check| {
            let games = check.games.map_or("-".into(), grouped);
            let result = match check.mismatch {
                Some(_) => "DIFFERS",
                None if self.interrupted => "same so far",
                None => "same",
            };
            // A twin's reference is plain from its name.
            let is_twin = check.subject.strip_prefix("basic:") == Some(&check.reference);
            let reference = if is_twin { "its twin" } else { &check.reference };
            [
                &check.subject,
                reference,
                &check.game.to_string(),
                &games,
                &grouped(check.moves),
                result,
            ]
            .map(Cell::from)
            .into()
        };
        let header = ["", "against", "game", "games", "moves", "result"].map(String::from).into();
        let mut blocks =
            vec![Block::Table(Table { header, rows: self.checks.iter().map(row).collect() })];
        let mut differing = 0;
        for check in self.checks {
            let Some(mismatch) = &check.mismatch else { continue };
            let side = check.game.side_name(mismatch.position.to_move());
            let after = if mismatch.record.is_empty() {
                String::new()
            } else {
                format!(", after {}", mismatch.record)
            };
            differing += 1;
            blocks.extend([
                Block::Heading(format!("With {side} to move{after}")),
                Block::Board(mismatch.position),
                Block::Verdict(format!(
                    "{} {}, but {}.",
                    check.subject, mismatch.found, mismatch.expected
                )),
                Block::Text(format!("As a string, that board is {}", mismatch.position)),
            ]);
        }
        let moves = count(self.checks.iter().map(|check| check.moves).sum(), "move");
        let subtitle = match differing {
            0 if self.interrupted => format!("Stopped early, after {moves} that agree."),
            0 => format!("All {moves} agree."),
            _ => format!(
                "{differing} of {} found a difference.",
                count(self.checks.len() as u64, "check")
            ),
        };
        Document { title: "The same moves?".into(), subtitle, blocks }
    }

    fn json(&self) -> Value {
        let check = |check: &Check| {
            json!({
                "player": check.subject,
                "against": check.reference,
                "game": check.game.to_string(),
                "games": check.games,
                "moves_compared": check.moves,
                "mismatch": check.mismatch.as_ref().map(|mismatch| json!({
                    "board": mismatch.position.to_string(),
                    "record": mismatch.record,
                    "found": mismatch.found,
                    "expected": mismatch.expected,
                })),
            })
        };
        json!({ "passed": self.passed(), "interrupted": self.interrupted, "checks": Vec::from_iter(self.checks.iter().map(check)) })
    }
}
