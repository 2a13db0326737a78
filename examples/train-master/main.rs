//! Makes the master's weights by self-play. docs/algorithms.md describes the method.

mod margins;
mod play;
mod regression;
mod training;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use sanmoku::internals::host::Host;
use sanmoku::internals::jobs::Context;
use sanmoku::internals::players::Seed;
use sanmoku::internals::solver::master::model::Model;

/// Learns the master's weights from nothing. The same seed and percentage give the same bytes.
#[derive(Parser)]
struct Options {
    /// The file to write, such as roms/master.bin
    output: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play this percentage of the usual number of games
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    percent: u16,
    /// How many threads play [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn train(seed: Seed, scale: f64, context: &Context) -> Model {
    let regression = training::learn(seed, scale, context, |line| eprintln!("{line}"));
    training::finish(&regression, seed, scale, context)
}

fn main() -> ExitCode {
    let Options { output, seed, percent, threads } = Options::parse();
    let context = Context::new(Host::usual());
    let threads = threads.map_or(context.threads, usize::from);
    // A wrong path should show now, not after the training.
    let opened = std::fs::OpenOptions::new().append(true).create(true).open(&output).map(drop);
    let written = opened.and_then(|()| {
        let model = train(Seed(seed), f64::from(percent) / 100.0, &context.with_threads(threads));
        std::fs::write(&output, model.to_bytes())
    });
    match written {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot write {}: {error}", output.display());
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use sanmoku::internals::games::{Color, Game, Scoring};
    use sanmoku::internals::solver::master::model::Weights;
    use sanmoku::internals::solver::master::{Effort, Master, Wanted};

    use super::*;

    #[test]
    fn a_tiny_run_is_the_same_on_any_threads_and_beats_random_moves() {
        let context = Context::new(Host::usual());
        let [one, three] = [1, 3].map(|threads| {
            train(Seed(7), 0.002, &context.clone().with_threads(threads)).to_bytes()
        });
        assert!(one == three);

        let weights = Arc::new(Weights::new(Model::from_bytes(&one).unwrap()));
        let mut master = Master::with_weights(weights, Scoring::Tournament);
        let (mut random, mut wins) = (Seed(1).random(), 0);
        let one_move_ahead = Effort { depth: 1, proven_empties: 0 };
        for _ in 0..100 {
            let mut position = Game::Reversi.start();
            while let Some(best) =
                master.appraise(&position, Wanted::Best, one_move_ahead, &context)
            {
                let mut moves = position.moves().into_iter();
                let square = match position.to_move() {
                    Color::Black => best.moves[0].0,
                    Color::White => moves.nth(play::below(&mut random, moves.len())).unwrap(),
                };
                position = position.play(square).skip_pass();
            }
            wins += u32::from(position.winner() == Some(Color::Black));
        }
        assert!(wins >= 85, "{wins}");
    }
}
