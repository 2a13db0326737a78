use proptest::prelude::*;

use super::*;
use crate::games::{Game, Scoring};
use crate::testing::{context, seeded};

fn player(name: &str, game: Game) -> Box<dyn Player> {
    Entrant::bundled(name, game).player()
}

/// The position after up to `moves` random moves, from which the side to move can still play.
fn after_random_moves(game: Game, moves: usize, seed: u64) -> Position {
    let mut random = player("random", game);
    random.start_game(Seed(seed).random());
    let mut position = game.start();
    for _ in 0..moves {
        let next = position
            .play(random.choose(&Turn::at(position).unwrap(), &context()).unwrap())
            .skip_pass();
        if next.is_over() {
            break;
        }
        position = next;
    }
    position
}

/// The lead in discs that the side to move can force after `depth` moves, or 100 times its lead
/// at the end: minimax with nothing clever in it. `lead` is what the side to move began with.
fn naive_value(position: Position, depth: u32, lead: i32) -> i32 {
    let now = position.score(Scoring::Plain);
    match () {
        _ if depth == 0 => now - lead,
        _ if position.is_over() => 100 * now,
        _ if position.must_pass() => -naive_value(position.pass(), depth, -lead),
        _ => {
            let value = |square| -naive_value(position.play(square), depth - 1, -lead);
            position.moves().into_iter().map(value).max().unwrap()
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn minimax_flips_negates_and_passes(seed: u64, moves in 40..57usize) {
        let position = after_random_moves(Game::Reversi, moves, seed);
        let turn = Turn::at(position).unwrap();
        let full = player("minimax:depth=3,corner=0", Game::Reversi).explain(&turn, 1, &context()).unwrap();
        prop_assert_eq!(full.scores.len() as u32, turn.moves.len());
        for Score { square, value, .. } in full.scores {
            let lead = position.score(Scoring::Plain);
            prop_assert_eq!(value, -naive_value(position.play(square), 2, -lead));
        }
    }

    #[test]
    fn alphabeta_makes_the_moves_of_minimax_from_no_more_nodes(seed: u64, moves in 0..60usize) {
        let turn = Turn::at(after_random_moves(Game::Reversi, moves, seed)).unwrap();
        let [full, pruned] = ["minimax:depth=4", "alphabeta:depth=4"]
            .map(|name| player(name, Game::Reversi).explain(&turn, 1, &context()).unwrap());
        prop_assert_eq!(full.square, pruned.square);
        prop_assert!(pruned.nodes <= full.nodes);
    }

    #[test]
    fn a_twin_reports_the_native_scores(seed: u64, moves in 0..60usize) {
        for (name, game, moves) in [
            ("greedy", Game::Reversi, moves),
            ("weighted", Game::Reversi, moves),
            ("minimax:depth=2", Game::Reversi, moves),
            ("lines", Game::TicTacToe, moves % 8),
            ("perfect", Game::TicTacToe, 2 + moves % 6),
        ] {
            let turn = Turn::at(after_random_moves(game, moves, seed)).unwrap();
            let scores = |name: &str| player(name, game).explain(&turn, 1, &context()).unwrap().scores;
            prop_assert_eq!(scores(name), scores(&format!("basic:{name}")), "{}", name);
        }
    }

    #[test]
    fn a_name_reads_back_as_it_is_written(text in "(basic:|gtp:)?[a-c.: ]{0,6}(:[a-c]=-?[0-9]{1,6}){0,2}") {
        if let Ok(name) = text.parse::<PlayerName>() {
            prop_assert_eq!(name.to_string().parse::<PlayerName>(), Ok(name));
        }
    }
}

#[test]
fn a_stopped_player_gives_up_a_search_that_would_never_end() {
    let turn = Turn::at(Game::Reversi.start()).unwrap();
    let endless = Limits {
        budget: Some(u64::MAX),
        time_limit: std::time::Duration::MAX,
        ..Limits::default()
    };
    let listing =
        Entrant::from_text(&"a.bas".parse().unwrap(), b"10 GOTO 10", Game::Reversi, &endless);
    let natives =
        ["minimax:depth=40", "perfect:knodes=32000"].map(|name| player(name, Game::Reversi));
    for mut player in natives.into_iter().chain([listing.unwrap().player()]) {
        assert!(
            player
                .choose(&turn, &crate::testing::stopped())
                .ok()
                .is_none_or(|square| turn.moves.contains(square))
        );
    }
}

#[test]
fn a_move_is_the_same_however_it_is_sliced() {
    let turn = Turn::at(after_random_moves(Game::Reversi, 20, 1)).unwrap();
    let name = "a.bas".parse().unwrap();
    let text = b"10 FOR I=1 TO 9:WAIT 2:M=[64+RND(N)]:NEXT";
    let mut outcomes = std::collections::HashSet::new();
    for budget in 1..70 {
        let limits = Limits { budget: Some(budget), ..Limits::default() };
        let entrant = Entrant::from_text(&name, text, Game::Reversi, &limits).unwrap();
        let whole = entrant.player().choose(&turn, &context()).map_err(|it| it.cause);
        for fuel in [1, 2, 7] {
            let mut player = entrant.basic_player().unwrap();
            player.begin_move(&turn);
            let sliced = loop {
                let step = player.resume(fuel, &context(), |it, fuel, _| it.run(fuel));
                if let std::task::Poll::Ready(answer) = step {
                    break answer.map_err(|it| it.cause);
                }
            };
            assert_eq!(sliced, whole, "budget {budget}, fuel {fuel}");
        }
        outcomes.insert(whole.is_ok());
    }
    assert_eq!(outcomes.len(), 2, "some budgets are enough, and some are not");
}

#[test]
fn the_simplest_twins_are_as_short_as_promised() {
    let lines = |name| {
        let player = ladder::players(Game::Reversi).find(|it| it.name == name).unwrap();
        player.twin(Game::Reversi).unwrap().trim_ascii().split(|&byte| byte == b'\n').count()
    };
    assert_eq!((lines("random"), lines("corner")), (1, 3));
}
