use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::*;
use crate::games::{Game, Scoring};
use crate::testing::seeded;

fn player(name: &str, game: Game) -> Box<dyn Player> {
    Entrant::bundled(name, game).player()
}

/// The position after up to `moves` random moves, from which the side to move can still play.
fn after_random_moves(game: Game, moves: usize, seed: u64) -> Position {
    let mut random = player("random", game);
    random.start_game(Seed(seed).random());
    let mut position = game.start();
    for _ in 0..moves {
        let next = position.play(random.choose(&Turn::at(position).unwrap()).unwrap()).skip_pass();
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
        let full = player("minimax:depth=3,corner=0", Game::Reversi).explain(&turn, 1, &crate::jobs::Context::transitional()).unwrap();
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
            .map(|name| player(name, Game::Reversi).explain(&turn, 1, &crate::jobs::Context::transitional()).unwrap());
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
            let scores = |name: &str| player(name, game).explain(&turn, 1, &crate::jobs::Context::transitional()).unwrap().scores;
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
    let endless =
        Limits { budget: Some(u64::MAX), patience: std::time::Duration::MAX, ..Limits::default() };
    let listing =
        Entrant::from_text(&"a.bas".parse().unwrap(), b"10 GOTO 10", Game::Reversi, &endless);
    let natives =
        ["minimax:depth=40", "perfect:knodes=32000"].map(|name| player(name, Game::Reversi));
    for mut player in natives.into_iter().chain([listing.unwrap().player()]) {
        player.stop_when(&Arc::new(AtomicBool::new(true)));
        assert!(
            player
                .choose(&turn, &crate::jobs::Context::transitional())
                .ok()
                .is_none_or(|square| turn.moves.contains(square))
        );
    }
}

#[test]
fn a_strategy_starts_each_game_afresh_and_forfeits_by_an_illegal_answer() {
    /// Plays legally only on its first turn.
    #[derive(Clone)]
    struct Once(bool);
    impl super::Strategy for Once {
        fn choose(&mut self, position: &Position, _random: &mut Random) -> Square {
            let has_played = std::mem::replace(&mut self.0, true);
            if has_played { position.mine() } else { position.moves() }.first().unwrap()
        }
    }
    let (mut player, turn) =
        (Entrant::native("once", Once(false)).player(), Turn::at(Game::Reversi.start()).unwrap());
    for _ in 0..2 {
        player.start_game(Random::default());
        assert!(player.choose(&turn, &crate::jobs::Context::transitional()).is_ok());
        assert_eq!(
            player.choose(&turn, &crate::jobs::Context::transitional()).unwrap_err().reason,
            Reason::IllegalMove
        );
    }
}

#[test]
fn the_simplest_twins_are_as_short_as_promised() {
    let lines = |name| {
        let rung = ladder::players(Game::Reversi).find(|rung| rung.name == name).unwrap();
        rung.twin(Game::Reversi).unwrap().trim_ascii().split(|&byte| byte == b'\n').count()
    };
    assert_eq!((lines("random"), lines("corner")), (1, 3));
}
