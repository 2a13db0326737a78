//! Ratings from a round robin: the Bradley-Terry model, fitted by maximum likelihood.

use std::f64::consts::LN_10;

use super::Z;

const ELO_PER_NAT: f64 = 400.0 / LN_10;
/// Each player also gets this many drawn games, shared among its opponents, so that one who wins
/// or loses everything still has a finite rating.
const PRIOR_GAMES: f64 = 1.0;
const MOST_ROUNDS: usize = 2000;
const SETTLED: f64 = 1e-7;

/// The games between two players.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub players: [usize; 2],
    pub games: f64,
    /// The first player's.
    pub score: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// The average is 0.
    pub elo: f64,
    /// Half the width of a 95% interval, taking the other ratings as known.
    pub margin: f64,
}

pub fn ratings(players: usize, meetings: &[Meeting]) -> Vec<Rating> {
    let prior = PRIOR_GAMES / (players.max(2) - 1) as f64;
    let mut points = vec![0.0; players];
    for meeting in meetings {
        points[meeting.players[0]] += meeting.games * meeting.score + prior / 2.0;
        points[meeting.players[1]] += meeting.games * (1.0 - meeting.score) + prior / 2.0;
    }

    // For each player, the points that these strengths predict, and their variance.
    let predict = |strengths: &[f64]| {
        let mut predicted = vec![(0.0, 0.0); players];
        for &Meeting { players: [a, b], games, .. } in meetings {
            let score = strengths[a] / (strengths[a] + strengths[b]);
            for (player, score) in [(a, score), (b, 1.0 - score)] {
                predicted[player].0 += (games + prior) * score;
                predicted[player].1 += (games + prior) * score * (1.0 - score);
            }
        }
        predicted
    };

    let mut strengths = vec![1.0f64; players];
    for _ in 0..MOST_ROUNDS {
        let mut largest_step = 0.0f64;
        for (player, (expected, variance)) in predict(&strengths).into_iter().enumerate() {
            // Half a Newton step, since the opponents move too. It never overshoots far.
            let step = ((points[player] - expected) / variance.max(f64::MIN_POSITIVE) / 2.0)
                .clamp(-1.0, 1.0);
            strengths[player] *= step.exp();
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < SETTLED {
            break;
        }
    }

    let average = strengths.iter().map(|strength| strength.ln()).sum::<f64>() / players as f64;
    let rating = |(strength, (_, variance)): (&f64, (f64, f64))| Rating {
        elo: (strength.ln() - average) * ELO_PER_NAT,
        margin: Z * ELO_PER_NAT / variance.sqrt(),
    };
    strengths.iter().zip(predict(&strengths)).map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{assert_near, expected_score};
    use super::*;

    #[test]
    fn known_ratings_are_recovered_from_their_expected_scores() {
        let truth = [-700.0, -50.0, 0.0, 150.0, 600.0];
        let pairs = (0..5).flat_map(|a| (0..a).map(move |b| [a, b]));
        let meetings: Vec<_> = pairs
            .map(|[a, b]| Meeting {
                players: [a, b],
                games: 1e6,
                score: expected_score(truth[a] - truth[b]),
            })
            .collect();
        for (rating, elo) in ratings(5, &meetings).iter().zip(truth) {
            assert_near(rating.elo, elo, 0.1);
        }
    }

    #[test]
    fn two_equal_players_have_the_binomial_margin() {
        let found = ratings(2, &[Meeting { players: [0, 1], games: 399.0, score: 0.5 }]);
        // 1.96 * sqrt(0.25 / 400) of score, at 694.9 Elo for the whole.
        assert_near(found[0].margin, 34.05, 0.01);
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating() {
        let found = ratings(2, &[Meeting { players: [0, 1], games: 100.0, score: 1.0 }]);
        assert_near(found[0].elo - found[1].elo, 400.0 * 201f64.log10(), 0.01);
    }
}
