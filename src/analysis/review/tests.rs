use super::*;
use crate::analysis::losses::LossesJob;
use crate::analysis::squares::SquareKind;
use crate::analysis::values::Hint;
use crate::arena::{Conditions, OneGame};
use crate::games::{Game, shapes};
use crate::jobs::testing::run_remotely;
use crate::jobs::{self, Single};
use crate::players::{Entrant, Seed};
use crate::testing::context;

const SCORING: Scoring = Scoring::Tournament;

fn small_game() -> Record {
    Record::parse(shapes::named("4x4").unwrap(), "C4c3D3c5F6f5C6e3F4d6E6F3").unwrap()
}

#[test]
fn later_proofs_take_up_where_the_first_budget_ran_out() {
    let whole = run_remotely(ReviewJob::new(small_game(), SCORING)).review();
    assert_eq!(
        Color::BOTH.map(|it| whole.mistakes(it)),
        [(0, 0, Basis::Proof), (2, 12, Basis::Proof)]
    );

    let starved = || {
        let mut job = ReviewJob::new(small_game(), SCORING);
        job.waiting.retain(|slice| !matches!(slice, Slice::Prove { .. }));
        // Only the last four moves are proven at first.
        job.found[8..].iter_mut().zip(&whole.assessments[8..]).for_each(|(found, it)| {
            *found = it.map(|it| (it, Care::Proof));
        });
        job
    };
    assert_eq!(run_remotely(starved()).review().basis(), Basis::LookAhead);
    let mut job = starved();
    job.keep_proving(Duration::from_secs(1));
    assert_eq!(run_remotely(job).review().assessments, whole.assessments);
}

#[test]
fn an_attempt_agrees_with_the_hint_at_every_move() {
    let review = jobs::run(ReviewJob::new(small_game(), SCORING), &context()).review();
    for (&played, &known) in review.record.plies().iter().zip(&review.assessments) {
        let hint = Hint { position: played.before, scoring: SCORING };
        let values = run_remotely(Single::new(hint)).output.unwrap();
        let loss = |square| values.assess(square).unwrap().loss;
        for square in played.before.moves() {
            let attempt = Attempt { played, square, known, scoring: SCORING };
            let expected = match loss(square) - loss(played.square) {
                _ if loss(square) == 0 => Comparison::Best,
                ..0 => Comparison::Better,
                0 => Comparison::Same,
                1.. => Comparison::Worse,
            };
            assert_eq!(run_remotely(Single::new(attempt)).output.unwrap().comparison(), expected);
        }
    }
}

#[test]
fn losses_do_not_depend_on_which_game_ends_first() {
    let job = || {
        let entrants = ["random", "greedy"].map(|name| Entrant::bundled(name, Game::Reversi));
        let conditions = Conditions::new(shapes::named("4x4").unwrap(), 9, Seed(1));
        LossesJob::new(OneGame { entrants, conditions, number: 1 })
    };
    let found = |job: LossesJob| {
        (job.total.discs(), Vec::from_iter(job.worst.iter().map(|it| (it.game, it.key.index))))
    };
    let here = found(jobs::run(job(), &context().with_threads(1)));
    assert_eq!(here.1.len(), 3);
    assert_eq!(found(run_remotely(job())), here);
}

#[test]
fn squares_have_their_usual_kinds_on_boards_of_any_size() {
    let counts = |shape| {
        let board = shapes::named(shape).unwrap();
        let count = |kind| {
            (!board.holes()).into_iter().filter(|&it| SquareKind::of(it, &board) == kind).count()
        };
        SquareKind::ALL.map(count)
    };
    assert_eq!(counts("standard"), [4, 4, 8, 16, 32]);
    assert_eq!(counts("6x6"), [4, 4, 8, 8, 12]);
}
