//! Numbers on the legal squares: the solver's exact values, or a player's own scores.

use super::job::{Frame, Job};
use super::page::{Label, Page};
use crate::apps::view::Color;
use crate::games::{Game, Position, Record, Scoring, Square};
use crate::players::{Bound, Player, Score, Turn};
use crate::solver::Solver;
use crate::text::signed;

/// The most positions that are searched for a hint: some seconds' worth.
const HINT_NODES: u64 = 500_000_000;
const HINT_TABLE_BYTES: usize = 64 << 20;

/// From cold to hot. All are light enough to carry black figures.
const HEATS: [Color; 5] = [
    Color::mixed(1, 3, 5),
    Color::mixed(3, 4, 5),
    Color::mixed(5, 5, 4),
    Color::mixed(5, 4, 2),
    Color::mixed(5, 2, 0),
];

/// The scores of one position, which are worked out in the background.
pub struct Scores {
    job: Job<Vec<Score>>,
    is_exact: bool,
}

impl Scores {
    pub fn exact(position: Position, scoring: Scoring) -> Self {
        let job = Job::start(move |stop| {
            let mut solver =
                Solver::new(HINT_TABLE_BYTES, crate::host::Host::usual()).with_scoring(scoring);
            as_scores(
                &solver
                    .move_values(
                        &position,
                        HINT_NODES,
                        &crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop),
                    )
                    .unwrap_or_default(),
            )
        });
        Self { job, is_exact: true }
    }

    /// What `player` makes of the next turn of `record`.
    pub fn of_player(mut player: Box<dyn Player>, record: Record) -> Self {
        let job = Job::start(move |stop| {
            let explanation = Turn::after(&record).and_then(|turn| {
                player
                    .explain(
                        &turn,
                        0,
                        &crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop),
                    )
                    .ok()
            });
            explanation.map(|explanation| explanation.scores).unwrap_or_default()
        });
        Self { job, is_exact: false }
    }

    /// Says whether the work is done.
    pub fn poll(&mut self, frame: Frame) -> bool {
        self.job.poll(frame)
    }

    pub fn are_shown(&self) -> bool {
        self.job.result().is_some_and(|scores| !scores.is_empty())
    }

    /// Puts the scores on the board, and says in a few words what they are.
    pub fn show(&self, page: &mut Page) -> String {
        let Some(scores) = self.job.result() else {
            return if self.is_exact { "Solving..." } else { "Scoring..." }.into();
        };
        let Some(best) = scores.iter().min_by_key(|score| -score.value) else {
            return if self.is_exact { "Too early to solve" } else { "It gives no scores" }.into();
        };
        let game = page.position.game();
        if self.is_exact {
            page.labels = value_labels(game, scores);
            return format!("Best: {} {}", best.square, outcome(game, best.value));
        }
        page.labels = labels(scores, brief);
        let pointed = scores.iter().find(|score| Some(score.square) == page.cursor).unwrap_or(best);
        format!("{} scores {}{}", pointed.square, bound_sign(pointed.bound), pointed.value)
    }
}

/// The labels of moves whose exact values are known.
pub fn exact_labels(game: Game, values: &[(Square, i32)]) -> Vec<Label> {
    value_labels(game, &as_scores(values))
}

fn value_labels(game: Game, scores: &[Score]) -> Vec<Label> {
    let mut labels = labels(scores, |value| outcome(game, value));
    if game == Game::TicTacToe {
        // A loss, a draw and a win always have the same colours.
        for (label, score) in labels.iter_mut().zip(scores) {
            label.paper = HEATS[2 * (score.value + 1) as usize];
        }
    }
    labels
}

/// An exact value as people say it: a lead in discs, or how tic-tac-toe ends.
pub fn outcome(game: Game, value: i32) -> String {
    match (game, value) {
        (Game::Reversi, _) => signed(value),
        (Game::TicTacToe, 0) => "draw".into(),
        (Game::TicTacToe, 1..) => "win".into(),
        (Game::TicTacToe, _) => "loss".into(),
    }
}

fn as_scores(values: &[(Square, i32)]) -> Vec<Score> {
    values.iter().map(|&(square, value)| Score { square, value, bound: Bound::Exact }).collect()
}

/// Only the highest score is given the hottest colour.
fn labels(scores: &[Score], text: impl Fn(i32) -> String) -> Vec<Label> {
    let values = || scores.iter().map(|score| i64::from(score.value));
    let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let hottest = HEATS.len() as i64 - 1;
    let label = |&Score { square, value, bound }: &Score| {
        let heat = ((i64::from(value) - low) * hottest).checked_div(high - low).unwrap_or(hottest);
        // A move that pruning cut short may be far worse than its bound.
        let heat = if bound == Bound::Exact { heat } else { heat.min(hottest - 1) };
        Label { square, text: text(value), note: bound_sign(bound), paper: HEATS[heat as usize] }
    };
    scores.iter().map(label).collect()
}

fn bound_sign(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtMost => "<=",
        Bound::AtLeast => ">=",
    }
}

/// A sign and at most three characters.
fn brief(value: i32) -> String {
    match value.unsigned_abs() {
        ..1000 => value.to_string(),
        1000..100_000 => format!("{}k", value / 1000),
        _ => if value < 0 { "-big" } else { "big" }.into(),
    }
}
