//! An audit for scripts.

use serde_json::{Value, json};

use super::{Audit, Counts, Review, Side};
use crate::analysis::Mistake;
use crate::games::Game;

impl Audit {
    pub fn json(&self) -> Value {
        let mut report = counts(self.totals());
        report["player"] = json!(self.player);
        report["game"] = json!(self.game().to_string());
        report["board"] = json!(self.start.position().to_string());
        report["random"] = json!(self.sampled.is_some());
        report["samples"] = json!(self.sampled.map(|(samples, _)| samples));
        report["seed"] = json!(self.sampled.map(|(_, seed)| seed.0));
        report["exhaustive"] = json!(self.is_exhaustive());
        report["sides"] = self.sides.iter().map(|side| self.side_json(side)).collect();
        match self.game() {
            Game::TicTacToe => {
                report["never_loses"] = json!(match self.totals().losses {
                    0 => self.is_exhaustive().then_some(true),
                    _ => Some(false),
                });
                let lost = |side: &Side, review: &Review| {
                    json!({
                        "side": side.color.to_string(),
                        "record": review.record.to_string(),
                        "mistake": review.losing_move().map(mistake),
                    })
                };
                let sides = self.sides.iter();
                report["lost_games"] =
                    sides.flat_map(|side| side.reviews.iter().map(|it| lost(side, it))).collect();
            }
            Game::Reversi => {
                report["discs_given_away"] =
                    json!(self.sides.iter().filter_map(Side::discs_given_away).max());
            }
        }
        report
    }

    fn side_json(&self, side: &Side) -> Value {
        let mut report = counts(side.counts);
        report["side"] = json!(side.color.to_string());
        report["value"] = json!(side.value);
        if let Some((record, forfeit)) = &side.forfeit {
            report["forfeit"] = serde_json::json!(forfeit.data());
            report["forfeit"]["record"] = json!(record.to_string());
        } else {
            report["forfeit"] = Value::Null;
        }
        if self.game() == Game::Reversi {
            report["discs_given_away"] = json!(side.discs_given_away());
            report["worst_game"] = json!(side.reviews.first().map(|worst| json!({
                "record": worst.record.to_string(),
                "value": worst.score,
                "mistakes": worst.mistakes.iter().map(mistake).collect::<Value>(),
            })));
        }
        report
    }
}

fn counts(counts: Counts) -> Value {
    let Counts { wins, draws, losses, forfeits } = counts;
    json!({
        "games": counts.games(), "wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits,
    })
}

fn mistake(mistake: &Mistake) -> Value {
    json!({
        "number": mistake.number,
        "board": mistake.ply.before.to_string(),
        "move": mistake.ply.square.to_string(),
        "best_moves": mistake.best_moves.into_iter().map(|square| square.to_string()).collect::<Value>(),
        "cost": mistake.cost(),
    })
}
