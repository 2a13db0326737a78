//! Every job gives the same result on one thread as on workers that finish out of order.

use super::statistics::Sprt;
use super::verify::{Check, Verification};
use super::*;
use crate::games::Game;
use crate::host::Host;
use crate::jobs::testing::run_remotely;
use crate::jobs::{self, Context, Job};
use crate::players::{Entrant, Limits, Seed, Variation};

fn context() -> Context {
    Context::new(Host::usual()).with_threads(1)
}

fn bundled(name: &str) -> Entrant {
    Entrant::bundled(name, Game::Reversi)
}

/// A listing that loops for ever in some of its games.
fn staller() -> Entrant {
    let text = b"10 IF RND(60)=0 GOTO 30\n20 M=[64+RND(N)]:END\n30 GOTO 30";
    let limits = Limits { budget: Some(2000), ..Limits::default() };
    Entrant::from_text(&"s.bas".parse().unwrap(), text, Game::Reversi, &limits).unwrap()
}

fn conditions(games: u64) -> Conditions {
    Conditions { opening: 2, ..Conditions::new(Game::Reversi.start(), games, Seed(3)) }
}

/// What `look` sees of the finished job, which must be the same either way.
fn either_way<J: Job, T: PartialEq + std::fmt::Debug>(
    job: impl Fn() -> J,
    look: impl Fn(&mut J) -> T,
) -> T {
    let here = look(&mut jobs::run(job(), &context()));
    assert_eq!(here, look(&mut run_remotely(job())));
    here
}

#[test]
fn a_match_with_stalls_is_the_same_on_workers() {
    let job = || MatchJob::new([staller(), bundled("corner")], conditions(41), None);
    let (results, stalls) = either_way(job, |it| (it.results(), it.tally().sides[0].forfeited()));
    assert_eq!(results.games(), 41);
    assert!((1..41).contains(&stalls), "{stalls}");
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_workers() {
    let sprt = Some(Sprt { margin: 20.0 });
    let job = || MatchJob::new(["corner", "random"].map(bundled), conditions(100_000), sprt);
    let (results, finding) = either_way(job, |it| (it.results(), it.finding()));
    assert!(finding.is_some() && results.games() < 100_000);
}

#[test]
fn logs_come_whole_and_in_order_from_workers() {
    let job = || MatchJob::new(["random"; 2].map(bundled), conditions(600), None).with_logs();
    let logs = either_way(job, |it| {
        Vec::from_iter(it.take_logs().into_iter().map(|log| (log.number, log.plies)))
    });
    assert!(logs.iter().map(|(number, _)| *number).eq(1..=600));
}

#[test]
fn a_watcher_can_end_a_match() {
    let entrants = ["random"; 2].map(bundled);
    let on_game = |log: &GameLog| if log.number == 5000 { Err(log.number) } else { Ok(()) };
    let watched = watch_match(entrants.each_ref(), &conditions(1 << 40), &context(), on_game);
    assert_eq!(watched, Err(5000));
}

#[test]
fn a_tournament_is_the_same_on_workers() {
    let entrants = || vec![staller(), bundled("corner"), bundled("random"), bundled("greedy")];
    let table = either_way(
        || Tournament::new(entrants(), conditions(10)),
        |it| {
            assert_eq!(it.progress().done, 60);
            Vec::from_iter(it.standings().into_iter().map(|it| (it.name, it.against, it.forfeits)))
        },
    );
    assert_eq!(table.len(), 4);
}

#[test]
fn a_sweep_is_the_same_on_workers() {
    for opponent in [staller(), bundled("corner")] {
        let candidate = |it: i16| (vec![it], bundled(&format!("weighted:switch={it}")));
        let plan = || SweepPlan {
            baseline: bundled("weighted"),
            variations: vec![Variation { name: "switch".into(), values: vec![0, 30, 60] }],
            candidates: [0, 30, 60].map(candidate).into(),
            opponents: vec![bundled("random"), opponent.clone()],
            conditions: conditions(10),
        };
        let (points, retest) = either_way(
            || Sweep::new(plan()),
            |it| {
                let SweepResult { points, retest, .. } = it.result();
                (
                    Vec::from_iter(points.into_iter().map(|it| it.against)),
                    retest.map(|it| [it.winner, it.baseline]),
                )
            },
        );
        assert_eq!((points.len(), retest.unwrap().map(|it| it.games())), (3, [20, 20]));
    }
}

#[test]
fn verification_finds_the_same_first_mismatch_on_workers() {
    let check = |names: [&str; 2]| Check::of_players(names.map(bundled), Game::Reversi, None, 6);
    let checks = || vec![check(["basic:corner", "corner"]), check(["basic:random", "corner"])];
    let found = either_way(
        || Verification::new(checks(), Seed(1)),
        |it| {
            Vec::from_iter(
                it.findings()
                    .map(|(_, it)| (it.games, it.moves, it.mismatch.clone().map(|it| it.record))),
            )
        },
    );
    assert!(matches!(found[..], [(6, _, None), (_, _, Some(_))]), "{found:?}");
}
