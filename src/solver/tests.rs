use proptest::prelude::*;

use super::solution::Solution;
use super::*;
use crate::games::kernel::{self, Kernel, Lines, Portable, Task};
use crate::games::testing::scattered_board;
use crate::games::{Bitboard, Color, Game, Position, Record, Scoring, shapes};
use crate::jobs::testing::run_remotely;
use crate::jobs::{self, Job, Work};
use crate::testing::{context, seeded, stopped};

const SCORINGS: [Scoring; 2] = [Scoring::Tournament, Scoring::Plain];

fn minimax(position: &Position, scoring: Scoring) -> i32 {
    let scores =
        position.moves().into_iter().map(|square| -minimax(&position.play(square), scoring));
    scores.max().unwrap_or_else(|| match position.must_pass() {
        true => -minimax(&position.pass(), scoring),
        false => position.score(scoring),
    })
}

/// Alpha-beta with no table, ordering or other cleverness, for boards too large for [`minimax`].
fn alpha_beta(position: &Position, scoring: Scoring, mut alpha: i32, beta: i32) -> i32 {
    let moves = position.moves();
    if moves.is_empty() {
        return match position.must_pass() {
            true => -alpha_beta(&position.pass(), scoring, -beta, -alpha),
            false => position.score(scoring),
        };
    }
    for square in moves {
        alpha = alpha.max(-alpha_beta(&position.play(square), scoring, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn settings(scoring: Scoring) -> Settings {
    Settings { scoring, memory: 1 << 20, every_move: false, portable: false }
}

/// Solves `position`, and checks that the game given for it ends in the value.
fn solved(position: Position, settings: Settings) -> Solution {
    solved_on(1, position, settings)
}

fn solved_on(threads: usize, position: Position, settings: Settings) -> Solution {
    let solve = jobs::run(SolveJob::new(position, settings), &context().with_threads(threads));
    assert!(solve.is_complete());
    let solution = solve.solution().clone();
    let end = solution.game.position();
    let sign = if end.to_move() == position.to_move() { 1 } else { -1 };
    assert!(end.is_over());
    assert_eq!(solution.bounds.exact(), Some(sign * end.score(settings.scoring)), "{position}");
    solution
}

fn after(shape: &str, moves: &str) -> Position {
    Record::parse(shapes::named(shape).unwrap(), moves).unwrap().position()
}

/// Every disc that changes colour in some game from `position`, whoever moves when.
fn ever_flipped(position: &Position) -> Bitboard {
    let mut flipped = Bitboard::EMPTY;
    for turn in [*position, position.pass()] {
        for square in turn.moves() {
            flipped |= turn.flips(square) | ever_flipped(&turn.play(square));
        }
    }
    flipped
}

struct StableDiscs(Position);

impl Task for StableDiscs {
    type Output = Bitboard;

    fn run<K: Kernel>(self, kernel: K) -> Bitboard {
        kernel.stable(&Lines::new(self.0.holes()), self.0.mine(), self.0.empty())
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_move_has_the_value_that_minimax_gives(position in scattered_board(9)) {
        for scoring in SCORINGS {
            let value_of = |square| (square, -minimax(&position.play(square), scoring));
            let expected: Vec<_> = position.moves().into_iter().map(value_of).collect();
            let solution = solved(position, Settings { every_move: true, ..settings(scoring) });
            prop_assert_eq!(solution.bounds.exact(), Some(minimax(&position, scoring)));
            prop_assert_eq!(&solution.moves, &expected);

            let mut solver = Solver::new(1 << 12, context().host).with_scoring(scoring);
            prop_assert_eq!(solver.value(&position, u64::MAX, &context()), solution.bounds.exact());
            prop_assert_eq!(solver.move_values(&position, u64::MAX, &context()), Some(expected));
        }
    }

    #[test]
    fn larger_boards_agree_with_plain_alpha_beta(position in scattered_board(15), portable: bool, plain: bool) {
        let scoring = SCORINGS[usize::from(plain)];
        let solution = solved(position, Settings { portable, ..settings(scoring) });
        prop_assert_eq!(solution.bounds.exact(), Some(alpha_beta(&position, scoring, -65, 65)));
    }

    #[test]
    fn a_review_gives_each_move_the_loss_that_minimax_does(
        start in scattered_board(8),
        choices in prop::collection::vec(any::<u8>(), 0..9),
        plain: bool,
    ) {
        let (scoring, mut record) = (SCORINGS[usize::from(plain)], Record::new(start));
        for choice in choices {
            let moves = record.position().moves();
            if !moves.is_empty() {
                record.play(Portable.nth(moves, u32::from(choice) % moves.len())).unwrap();
            }
        }
        let mut solver = Solver::new(1 << 16, context().host).with_scoring(scoring);
        let solve = |position: &Position| solver.best_move(position, u64::MAX, &context());
        let judgements: Vec<_> = judge(&record, 0, scoring, solve).collect();
        prop_assert_eq!(judgements.len(), record.plies().len());
        for (index, Judgement { value, loss, best }) in judgements {
            let ply = &record.plies()[index];
            let worth = |square| -minimax(&ply.before.play(square), scoring);
            prop_assert_eq!(value, minimax(&ply.before, scoring));
            prop_assert_eq!((value - loss, value), (worth(ply.square), worth(best)));
        }
    }

    #[test]
    fn stable_discs_never_flip(position in scattered_board(5)) {
        let stable = kernel::run(StableDiscs(position));
        prop_assert_eq!(stable, StableDiscs(position).run(Portable));
        prop_assert_eq!(stable & ever_flipped(&position), Bitboard::EMPTY);
    }

    #[test]
    fn a_choice_is_called_proven_only_if_it_is_best(position in scattered_board(14), budget in 0..20_000u64) {
        let choice = Solver::new(1 << 14, context().host).choose(&position, budget, &context());
        prop_assert_eq!(choice.is_none(), position.moves().is_empty());
        if let Some(choice) = choice {
            prop_assert!(position.moves().contains(choice.square));
            if choice.proven {
                let value = |position| alpha_beta(&position, Scoring::Tournament, -65, 65);
                prop_assert_eq!(choice.value, value(position));
                prop_assert_eq!(choice.value, -value(position.play(choice.square)));
            }
        }
    }
}

#[test]
fn threads_memory_and_kernel_do_not_change_a_value() {
    for (shape, value) in [("4x6", 16), ("windmill", 6), ("ring", -12)] {
        let usual = Settings { memory: 16 << 20, ..settings(Scoring::Tournament) };
        for (threads, settings) in [
            (4, usual),
            (2, Settings { memory: 1 << 20, ..usual }),
            (1, Settings { portable: true, ..usual }),
        ] {
            assert_eq!(
                solved_on(threads, after(shape, ""), settings).bounds.exact(),
                Some(value),
                "{shape}"
            );
        }
    }
}

#[test]
fn a_stopped_solve_claims_nothing_false() {
    let mut solve = SolveJob::new(Game::Reversi.start(), settings(Scoring::Tournament));
    let findings = std::sync::Mutex::new(Vec::new());
    solve.work().run((), &mut (), &stopped(), &|finding| findings.lock().unwrap().push(finding));
    findings.into_inner().unwrap().into_iter().for_each(|finding| solve.merge(finding));
    assert!(!solve.is_complete());
    assert_eq!(solve.solution().bounds, Bounds { lower: -64, upper: 64 });
}

#[test]
fn a_choice_keeps_to_its_budget_and_forgets_earlier_ones() {
    let mut solver = Solver::new(1 << 16, context().host);
    for position in [Game::Reversi.start(), after("6x6", "F5"), after("ring", "")] {
        let first = solver.choose(&position, 50_000, &context()).unwrap();
        assert!(!first.proven);
        assert!(first.nodes < 60_000, "{}", first.nodes);
        assert_eq!(solver.choose(&position, 50_000, &context()), Some(first));
        assert_eq!(solver.move_values(&position, 50_000, &context()), None);
    }
}

#[test]
fn boards_with_nothing_to_play_have_their_count() {
    let none = Bitboard::EMPTY;
    for (black, holes, value) in [(none, !none, 0), (none, none, 0), (Bitboard(1), none, 64)] {
        let position = Position::new(Game::Reversi, black, none, holes, Color::Black);
        assert_eq!(solved(position, settings(Scoring::Tournament)).bounds.exact(), Some(value));
    }
}

#[test]
fn tictactoe_is_a_draw_that_an_edge_reply_loses() {
    let value = |moves| solved(after("tictactoe", moves), settings(Scoring::Plain)).bounds.exact();
    assert_eq!([value(""), value("B2a1"), value("B2b1")], [Some(0), Some(0), Some(1)]);
}

#[test]
fn workers_that_share_no_memory_find_the_same() {
    let (start, scoring) = (after("4x4", ""), Scoring::Tournament);
    let settings = Settings { every_move: true, ..settings(scoring) };
    let (here, remote) = (solved(start, settings), run_remotely(SolveJob::new(start, settings)));
    let there = remote.solution();
    assert_eq!((&there.game, &there.moves, there.nodes), (&here.game, &here.moves, here.nodes));
    assert_eq!(there.bounds.exact(), Some(-10));
}
