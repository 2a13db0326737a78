use proptest::prelude::*;

use super::patterns::Indexes;
use super::weights::Model;
use super::*;
use crate::games::kernel::Portable;
use crate::games::{Color, Symmetry};
use crate::testing::{context, seeded, stopped};

fn master(scoring: Scoring) -> Master {
    Master::new(scoring, context().host).unwrap()
}

fn estimating(depth: u32) -> Effort {
    Effort { depth, proven_empties: 0 }
}

/// A position with a move, after some number of random moves.
fn position(moves: std::ops::Range<usize>) -> impl Strategy<Value = Position> {
    let play = |position: Position, choice: u8| {
        let moves = position.moves();
        let next = position.play(Portable.nth(moves, u32::from(choice) % moves.len())).skip_pass();
        if next.is_over() { position } else { next }
    };
    prop::collection::vec(any::<u8>(), moves)
        .prop_map(move |choices| choices.into_iter().fold(Game::Reversi.start(), play))
}

/// What a search with no pruning and no table finds.
fn minimax(position: &Position, depth: u32, weights: &Weights) -> i32 {
    if position.is_over() {
        position.score(Scoring::Tournament) * DISC
    } else if position.must_pass() {
        -minimax(&position.pass(), depth, weights)
    } else if depth == 0 {
        let stage = weights.stage(position.empty().len());
        State::new(Portable, Node::of(position)).evaluate(Portable, stage)
    } else {
        let value = |square| -minimax(&position.play(square), depth - 1, weights);
        position.moves().into_iter().map(value).max().unwrap()
    }
}

fn bundled_model() -> Model {
    Model::from_bytes(context().host.master_weights().unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn indexes_follow_a_move(position in position(0..59)) {
        let before = Indexes::of(Node::of(&position));
        for square in position.moves() {
            let after = Indexes::of(Node::of(&position.play(square)));
            prop_assert_eq!(before.after(square, position.flips(square)), after);
        }
    }

    #[test]
    fn a_turned_board_has_the_same_value(position in position(0..59)) {
        let weights = master(Scoring::Tournament).weights;
        for turn in Symmetry::all() {
            let [mine, theirs] = [position.mine(), position.theirs()].map(|it| turn.apply(it));
            let turned = Position::new(Game::Reversi, mine, theirs, Bitboard::EMPTY, Color::Black);
            prop_assert_eq!(minimax(&turned, 0, &weights), minimax(&position, 0, &weights));
        }
    }

    #[test]
    fn with_margins_too_wide_to_cut_it_agrees_with_minimax(
        position in position(44..54),
        depth in 1..=6u32,
    ) {
        static UNPRUNED: std::sync::LazyLock<Arc<Weights>> = std::sync::LazyLock::new(|| {
            let mut model = bundled_model();
            model.margins.iter_mut().for_each(|margins| margins.fill(i16::MAX));
            Arc::new(Weights::new(model))
        });
        let mut master = Master::with_weights(UNPRUNED.clone(), Scoring::Tournament);
        let found = master.appraise(&position, Wanted::Every, estimating(depth), &context());
        for (square, value) in found.unwrap().moves {
            let due = -minimax(&position.play(square), depth - 1, &UNPRUNED);
            prop_assert_eq!(value, Value::Estimate(due * 100 / DISC));
        }
    }

    #[test]
    fn no_answer_depends_on_the_kernel_or_on_earlier_questions(position in position(0..50)) {
        let (master, context, wanted) = (&mut master(Scoring::Tournament), &context(), Wanted::Every);
        let portable = Estimation { master, position: &position, wanted, depth: 5, context };
        let mut portable = portable.run(Portable);
        portable.sort();
        master.appraise(&position, Wanted::Best, estimating(6), context);
        prop_assert_eq!(master.appraise(&position, wanted, estimating(5), context), Some(portable));
    }

    #[test]
    fn the_best_move_is_the_same_whatever_is_wanted(position in position(40..59)) {
        let mut master = master(Scoring::Tournament);
        let last = position.moves().into_iter().last().unwrap();
        let [best, two, all] = [Wanted::Best, Wanted::BestAnd(last), Wanted::Every].map(|wanted| {
            master.appraise(&position, wanted, Effort::depth(5), &context()).unwrap().moves
        });
        prop_assert_eq!(&best, &all[..1]);
        prop_assert_eq!((two[0], two[two.len() - 1].0), (best[0], last));
        prop_assert_eq!(all.len() as u32, position.moves().len());
        prop_assert!(all.is_sorted_by_key(|(_, value)| -value.hundredths()));
        prop_assert_eq!(best[0].1.is_proven(), position.empty().len() <= 10);
    }

    #[test]
    fn proven_values_are_the_solvers(position in position(50..59), plain: bool) {
        let scoring = if plain { Scoring::Plain } else { Scoring::Tournament };
        let mut solver = Solver::new(1 << 16, context().host).with_scoring(scoring);
        let due = solver.move_values(&position, u64::MAX, &context()).unwrap();
        let found = master(scoring).appraise(&position, Wanted::Every, Effort::depth(8), &context());
        let mut found = found.unwrap().moves;
        found.sort_by_key(|it| it.0);
        prop_assert_eq!(found, Vec::from_iter(due.into_iter().map(|it| (it.0, Value::Proven(it.1)))));
    }
}

#[test]
fn the_deepest_search_ends_when_it_is_stopped() {
    let (mut master, start) = (master(Scoring::Tournament), Game::Reversi.start());
    for effort in [estimating(60), Effort::depth(40), Effort::depth(60)] {
        assert_eq!(master.appraise(&start, Wanted::Every, effort, &stopped()), None);
    }
}

#[test]
fn a_board_with_holes_has_no_appraisal() {
    let board = crate::games::shapes::named("6x6").unwrap();
    let found = master(Scoring::Plain).appraise(&board, Wanted::Best, estimating(1), &context());
    assert_eq!(found, None);
}

#[test]
fn the_file_is_read_whole_or_not_at_all() {
    let bytes = context().host.master_weights().unwrap();
    assert!(bytes.len() < 1_000_000);
    assert!(bundled_model().to_bytes() == bytes);
    for broken in
        [&[], &bytes[1..], &bytes[..1000], &bytes[..bytes.len() - 1], &[bytes, &[0]].concat()]
    {
        assert!(Model::from_bytes(broken).is_none());
    }
}
