//! `perfect` against every player of the ladder.

use proptest::prelude::*;

use super::{Entrant, Player, Seed, Turn, ladder};
use crate::games::testing::scattered_board;
use crate::games::{Color, Game, Position, Record, Scoring, shapes};
use crate::solver::{Settings, SolveJob};
use crate::testing::{context, seeded};

/// Each native player, and each twin in BASIC.
fn opponents(game: Game) -> Vec<Entrant> {
    let twins = ladder::players(game).filter(|it| it.twin(game).is_some());
    let names = ladder::players(game).map(|it| it.name.to_owned());
    let names = names.chain(twins.map(|it| format!("basic:{}", it.name)));
    names.map(|name| Entrant::bundled(&name, game)).collect()
}

fn solved_value(position: Position) -> i32 {
    let settings = Settings { memory: 16 << 20, ..Settings::default() };
    let solved = crate::jobs::run(SolveJob::new(position, settings), &context().with_threads(1));
    solved.solution().bounds.exact().unwrap()
}

/// Has `perfect` play both sides against each opponent, and gives how often it did better than it
/// was sure to.
fn hold_perfect_to_the_value(start: Position, opponents: &[Entrant], seed: Seed) -> usize {
    let value = solved_value(start);
    let mut perfect = Entrant::bundled("perfect", start.game()).player();
    let mut gains = 0;
    for (opponent, side) in opponents.iter().flat_map(|it| Color::BOTH.map(|side| (it, side))) {
        let (mut other, mut record) = (opponent.player(), Record::new(start));
        other.start_game(seed.random());
        perfect.start_game(seed.random());
        while let Some(turn) = Turn::after(&record) {
            let mover: &mut dyn Player =
                if turn.position.to_move() == side { &mut *perfect } else { &mut *other };
            let square = mover.choose(&turn, &context()).unwrap();
            record.play(square).unwrap();
        }
        let own = |at: Position, score: i32| if at.to_move() == side { score } else { -score };
        let end = record.position();
        let (got, due) = (own(end, end.score(Scoring::Tournament)), own(start, value));
        let name = opponent.name();
        assert!(got >= due, "{got}, not {due}, as {side:?} against {name}: {start} {record}");
        gains += usize::from(got > due);
    }
    gains
}

#[test]
fn perfect_gets_at_least_the_value_of_every_small_shape() {
    for name in ["4x4", "cross", "windmill", "manji", "x", "outside", "ring", "4x6", "tictactoe"] {
        let start = shapes::named(name).unwrap();
        let gains = hold_perfect_to_the_value(start, &opponents(start.game()), Seed(1));
        assert!(gains > 0, "no opponent ever went wrong on {name}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn perfect_gets_at_least_the_value_of_any_board(start in scattered_board(14), seed: u64) {
        hold_perfect_to_the_value(start, &opponents(Game::Reversi), Seed(seed));
    }
}
