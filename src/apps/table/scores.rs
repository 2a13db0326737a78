//! Numbers on the legal squares: their values, proven or estimated, or a player's own scores.

use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::stepper::STATEMENTS_A_SLICE;
use super::task::Task;
use crate::analysis::values::{Basis, Hint, Values};
use crate::apps::Frame;
use crate::apps::view::{Board, Heat, Label};
use crate::games::{Bitboard, Game, Position, Record, Scoring, Square};
use crate::i18n::{Language, Message, msg};
use crate::jobs::{Context, Post, Single, Work};
use crate::machine::{Random, charset, code};
use crate::players::{BasicPlayer, Bound, Entrant, PrintedScores, Score, Turn};

/// The most heat for a move that pruning cut short, since it may be far worse than its bound.
const HEAT_OF_A_BOUND: f32 = 0.75;

const MOST_PRINTED_BYTES: usize = 1024;

/// The scores of one position, which are worked out in the background.
pub struct Scores {
    state: State,
    /// The end of what a listing has printed.
    printed: Option<Vec<u8>>,
}

enum State {
    /// It stays after it has ended, and holds the best values so far.
    Hinting(Box<Task<Single<Hint>>>),
    Asking(Box<Task<Single<ScoresWork>>>),
    /// A copy of a listing makes its move, and what it prints about the legal squares is read.
    Listening(Box<BasicPlayer>, Box<PrintedScores>, Bitboard),
    Known(Vec<Score>),
}

/// What a native player makes of the next turn of a record.
#[derive(Clone, Serialize, Deserialize)]
pub struct ScoresWork {
    pub entrant: Entrant,
    pub record: Record,
    pub random: Random,
}

impl Work for ScoresWork {
    type Slice = ();
    type Output = Vec<Score>;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let mut player = self.entrant.player();
        player.start_game(self.random.clone());
        let explained = Turn::after(&self.record).map(|turn| player.explain(&turn, 0, context));
        if let Some(Ok(explanation)) = explained.filter(|_| !context.is_stopped()) {
            post(explanation.scores);
        }
    }
}

impl Scores {
    pub fn hint(position: Position, scoring: Scoring) -> Self {
        let job = Single::new(Hint { position, scoring });
        Self { state: State::Hinting(Task::new(job).into()), printed: None }
    }

    pub fn none() -> Self {
        Self { state: State::Known(Vec::new()), printed: None }
    }

    pub fn of_native(entrant: &Entrant, record: &Record, random: &Random) -> Self {
        let (entrant, record, random) = (entrant.clone(), record.clone(), random.clone());
        let job = Single::new(ScoresWork { entrant, record, random });
        Self { state: State::Asking(Task::new(job).into()), printed: None }
    }

    pub fn of_listing(mut copy: Box<BasicPlayer>, record: &Record) -> Self {
        let Some(turn) = Turn::after(record) else { return Self::none() };
        copy.begin_move(&turn);
        copy.listen();
        let printed = PrintedScores::new(turn.position.game()).into();
        let state = State::Listening(copy, printed, turn.moves);
        Self { state, printed: None }
    }

    /// Says whether the work is done.
    pub fn poll(&mut self, frame: Frame) -> bool {
        let scores = match &mut self.state {
            State::Hinting(task) => return task.poll(frame),
            State::Asking(task) => {
                task.poll(frame).then(|| task.with(|job| job.output.clone().unwrap_or_default()))
            }
            State::Listening(listing, scores, legal) => {
                listen(listing, scores, self.printed.get_or_insert_default(), *legal, frame)
            }
            State::Known(_) => return true,
        };
        scores.map(|scores| self.state = State::Known(scores)).is_some()
    }

    pub fn take_printed(&mut self) -> Option<Vec<String>> {
        let printed = self.printed.take()?;
        let lines = printed.split(|&byte| byte == code::ENTER).filter(|line| !line.is_empty());
        Some(lines.map(charset::to_text).collect())
    }

    pub fn are_shown(&self) -> bool {
        match &self.state {
            State::Hinting(task) => task.with(|job| job.output.is_some()),
            State::Known(scores) => !scores.is_empty(),
            _ => false,
        }
    }

    /// Puts the scores on the board, and says in a few words what they are.
    pub fn show(&self, board: &mut Board, language: Language) -> Message {
        let scores = match &self.state {
            State::Hinting(task) => {
                let shown =
                    task.with(|job| job.output.as_ref().map(|it| show_values(it, board, language)));
                return shown.unwrap_or_else(|| msg!("Looking ahead...", "先読みしています..."));
            }
            State::Known(scores) => scores,
            _ => return msg!("Scoring...", "点数をつけています..."),
        };
        let Some(best) = scores.iter().min_by_key(|score| -score.value) else {
            return msg!("It gives no scores.", "このプレイヤーは点数を出しません。");
        };
        board.labels = labels(scores, brief);
        let pointed = scores.iter().find(|score| Some(score.square) == board.cursor);
        let Score { square, value, bound } = *pointed.unwrap_or(best);
        match bound {
            Bound::Exact => msg!("{square} scores {value}.", "{square} は {value} 点です。"),
            Bound::Estimate => {
                msg!("{square} is estimated at {value}.", "{square} は {value} 点の予想です。")
            }
            Bound::AtMost => {
                msg!("{square} scores at most {value}.", "{square} は {value} 点以下です。")
            }
            Bound::AtLeast => {
                msg!("{square} scores at least {value}.", "{square} は {value} 点以上です。")
            }
        }
    }
}

/// Runs `listing` for a frame, and gives its scores if its move ends. A forfeit has none.
fn listen(
    listing: &mut BasicPlayer,
    scores: &mut PrintedScores,
    printed: &mut Vec<u8>,
    legal: Bitboard,
    frame: Frame,
) -> Option<Vec<Score>> {
    loop {
        let answer = listing.resume(STATEMENTS_A_SLICE, frame.context, |computer, fuel, go_on| {
            let stop = computer.run_while(fuel, go_on);
            let bytes = computer.machine.serial.collect();
            bytes.iter().for_each(|&byte| scores.hear(byte));
            printed.extend(bytes);
            printed.drain(..printed.len().saturating_sub(MOST_PRINTED_BYTES));
            stop
        });
        match answer {
            Poll::Ready(answer) => return Some(answer.map_or(Vec::new(), |_| scores.of(legal))),
            Poll::Pending if frame.is_over() => return None,
            Poll::Pending => {}
        }
    }
}

fn show_values(Values { moves, basis }: &Values, board: &mut Board, language: Language) -> Message {
    let (game, (square, value)) = (board.position.game(), moves[0]);
    board.labels = value_labels(game, moves, *basis, language);
    let value = basis.show(game, value);
    match basis.key() {
        None => msg!("Best: {square} {value}", "最善の手は {square} ({value}) です。", value),
        Some(key) => Message::lines([
            msg!("Looks best: {square} {value}", "{square} ({value}) がよさそうです。", value),
            key,
        ]),
    }
}

/// The labels of moves whose values are known.
pub fn value_labels(
    game: Game,
    values: &[(Square, i32)],
    basis: Basis,
    language: Language,
) -> Vec<Label> {
    let scores = Vec::from_iter(values.iter().map(|&(square, value)| Score {
        square,
        value,
        bound: Bound::Exact,
    }));
    let mut labels = labels(&scores, |value| basis.label(game, value).get(language).into());
    if game == Game::TicTacToe {
        // A loss, a draw and a win always have the same colours.
        for (label, score) in labels.iter_mut().zip(scores) {
            label.heat = Some(Heat((score.value + 1) as f32 / 2.0));
        }
    }
    labels
}

fn labels(scores: &[Score], text: impl Fn(i32) -> String) -> Vec<Label> {
    let values = || scores.iter().map(|score| i64::from(score.value));
    let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let label = |&Score { square, value, bound }: &Score| {
        let share = (i64::from(value) - low) as f32 / (high - low) as f32;
        let heat = if high == low { 1.0 } else { share };
        let (note, heat) = match bound {
            Bound::Exact => ("", heat),
            Bound::Estimate => ("~", heat),
            Bound::AtMost => ("<=", heat.min(HEAT_OF_A_BOUND)),
            Bound::AtLeast => (">=", heat.min(HEAT_OF_A_BOUND)),
        };
        Label { square, text: text(value), note: note.into(), heat: Some(Heat(heat)) }
    };
    scores.iter().map(label).collect()
}

/// At most four characters, which is all that the smallest square holds on one line.
fn brief(value: i32) -> String {
    match value {
        -999..=9999 => value.to_string(),
        -99_999..=999_999 => format!("{}k", value / 1000),
        -99_999_999..=999_999_999 => format!("{}M", value / 1_000_000),
        _ => if value < 0 { "-∞" } else { "∞" }.into(),
    }
}
