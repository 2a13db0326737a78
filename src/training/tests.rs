use super::*;
use crate::arena::{Conditions, Results};
use crate::games::Game;
use crate::host::Host;
use crate::jobs::testing::run_remotely;
use crate::jobs::{self, Context, Single};
use crate::players::learning::Pupil;
use crate::players::{Entrant, Limits, Seed};

fn context() -> Context {
    Context::new(Host::usual())
}

fn pupil() -> Pupil {
    let name = "menace".parse().unwrap();
    Pupil::load(&name, &Game::TicTacToe.start(), &Limits::default(), &context()).unwrap()
}

fn training(has_teacher: bool) -> Training {
    let start = Game::TicTacToe.start();
    let opponents = ["random", "lines"].map(|name| Entrant::bundled(name, Game::TicTacToe));
    let conditions = Conditions::new(start, 40, Seed(3));
    Training::new(pupil(), Course { opponents, has_teacher, conditions, watched: start }, Some(4))
}

#[test]
fn workers_that_share_no_memory_train_as_threads_do() {
    for has_teacher in [true, false] {
        let here = jobs::run(training(has_teacher), &context());
        let there = run_remotely(training(has_teacher));
        assert_eq!(there.games(), 40);
        assert_eq!(there.pupil().listing(), here.pupil().listing());
        assert_eq!(there.yardstick().is_some(), has_teacher);
        for opponent in 0..2 {
            let curve = |job: &Training| {
                Vec::from_iter(job.curve(opponent).map(|it| (it.trained, it.results)))
            };
            assert_eq!(curve(&there), curve(&here));
            assert_eq!(curve(&there).last().unwrap().0, 40);
        }
    }
}

#[test]
fn a_worker_answers_a_question() {
    let question = Question::new(pupil(), Topic::Position(Game::TicTacToe.start()));
    let Some(Answer::Sights(sights)) = run_remotely(Single::new(question)).output else {
        panic!("it gave no sights");
    };
    assert_eq!(Vec::from_iter(sights.iter().map(|it| it.numbers().count())), [9, 8, 7, 6]);
}

#[test]
fn stages_are_few_and_rise_from_nothing_to_the_last_game() {
    for games in (1..700).chain([200_000, 1_000_000_000_000]) {
        let stages = plan::stages(games);
        assert!(stages.is_sorted_by(|a, b| a < b) && stages.len() < 50, "{games}");
        assert!(stages[0] == 0 && stages[1] <= 2000 && stages.ends_with(&[games]), "{games}");
    }
}

#[test]
fn measuring_keeps_to_its_allowance_and_always_has_both_ends() {
    for allowance in (0..400).chain([3000, 60_000]) {
        for stages in [2, 3, 25, 45] {
            let games = plan::share_out(allowance, stages);
            assert!(games.iter().sum::<u64>() <= allowance.max(4), "{allowance}: {games:?}");
            assert!(games[0] >= 2 && games[stages - 1] >= 2, "{allowance}: {games:?}");
            assert!(games.iter().all(|it| it % 2 == 0));
        }
    }
}

#[test]
fn a_slow_opponent_gets_a_small_share_of_the_cost() {
    let (quick, slow) = (5000, 30_000_000);
    // As the teacher, and then as the second opponent of a quick training.
    assert_eq!(plan::allowance(1600 * slow, slow), 100);
    assert_eq!(plan::allowance(200_000 * quick, slow), 2);
}

/// A thousand games with no draws, of which this many percent were won.
fn results(percent: u64) -> Results {
    let mut results = Results::default();
    results.outcomes = [1000 - 10 * percent, 0, 10 * percent];
    results
}

#[test]
fn the_curves_are_judged_by_both_opponents() {
    for (first, second, yardstick, wanted) in [
        ([20, 80], [25, 82], Some(55), Judgement::Better),
        ([20, 96], [25, 26], Some(55), Judgement::TeacherOnly),
        ([20, 96], [25, 60], Some(55), Judgement::MostlyTeacher),
        // It went on from an earlier training, which had done the harm.
        ([96, 96], [60, 60], Some(55), Judgement::MostlyTeacher),
        // Nobody gains against an opponent that the teacher cannot touch.
        ([50, 80], [1, 1], Some(1), Judgement::Better),
        ([20, 96], [25, 26], None, Judgement::Better),
        ([50, 52], [40, 39], Some(40), Judgement::Unclear),
        ([50, 30], [40, 25], Some(40), Judgement::Worse),
        ([30, 50], [60, 45], None, Judgement::Mixed),
    ] {
        let ends = [first, second].map(|ends| ends.map(results));
        assert_eq!(Judgement::of(ends, yardstick.map(results)), wanted, "{first:?} {second:?}");
    }
}
