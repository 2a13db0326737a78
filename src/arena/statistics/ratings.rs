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
    /// The share of the games that were drawn.
    pub draw_rate: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// The average is 0.
    pub elo: f64,
    /// Half the width of a 95% interval for its distance from the average.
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
    let rating = |(strength, variance): (&f64, f64)| Rating {
        elo: (strength.ln() - average) * ELO_PER_NAT,
        margin: Z * ELO_PER_NAT * variance.sqrt(),
    };
    strengths.iter().zip(variances(&strengths, meetings, prior)).map(rating).collect()
}

/// The variance of each centred log strength, by the sandwich estimator: the inverse of the
/// information matrix says how far a point won in one meeting moves every rating.
fn variances(strengths: &[f64], meetings: &[Meeting], prior: f64) -> Vec<f64> {
    let players = strengths.len();
    let information_of = |&Meeting { players: [a, b], games, .. }: &Meeting| {
        (games + prior) * strengths[a] * strengths[b] / (strengths[a] + strengths[b]).powi(2)
    };
    // Games fix only the differences between ratings. Adding one number to every entry makes the
    // matrix invertible, and cancels below in just the way that centres the ratings.
    let shift = meetings.iter().map(information_of).sum::<f64>() / (players * players) as f64;
    let mut matrix = vec![vec![shift; players]; players];
    for meeting @ &Meeting { players: [a, b], .. } in meetings {
        for (own, other) in [(a, b), (b, a)] {
            matrix[own][own] += information_of(meeting);
            matrix[own][other] -= information_of(meeting);
        }
    }
    invert(&mut matrix);

    let mut variances = vec![0.0; players];
    for meeting @ &Meeting { players: [a, b], .. } in meetings {
        let variance_of_points = information_of(meeting) * meeting.dispersion();
        for ((variance, by_a), by_b) in variances.iter_mut().zip(&matrix[a]).zip(&matrix[b]) {
            *variance += variance_of_points * (by_a - by_b).powi(2);
        }
    }
    variances
}

impl Meeting {
    /// How much its points vary, as a share of what they would if there were no draws. Two wins
    /// and two losses are added, so that a few drawn games do not look like certainty.
    fn dispersion(&self) -> f64 {
        let games = self.games + 4.0;
        let score = (self.games * self.score + 2.0) / games;
        1.0 - self.games * self.draw_rate / games / (4.0 * score * (1.0 - score))
    }
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no rows need swapping.
fn invert(matrix: &mut [Vec<f64>]) {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, by)| *entry -= factor * by);
        }
        matrix[index] = pivot_row;
    }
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
                draw_rate: 0.0,
            })
            .collect();
        for (rating, elo) in ratings(5, &meetings).iter().zip(truth) {
            assert_near(rating.elo, elo, 0.1);
        }
    }

    #[test]
    fn two_equal_players_have_the_binomial_margin() {
        let found =
            ratings(2, &[Meeting { players: [0, 1], games: 399.0, score: 0.5, draw_rate: 0.0 }]);
        // 1.96 * sqrt(0.25 / 400) of score, at 694.9 Elo for the whole. Each rating is half the gap.
        assert_near(found[0].margin, 34.05 / 2.0, 0.01);
    }

    #[test]
    fn intervals_hold_the_true_rating_95_times_in_100() {
        const GAMES: u32 = 100;
        const TOURNAMENTS: u32 = 1000;
        let mut random = crate::machine::Random::from_seed(1);
        for (truth, draw_rate) in [
            (&[-40.0, 40.0][..], 0.0),
            (&[-20.0, 20.0], 0.6),
            (&[-150.0, 0.0, 150.0], 0.05),
            (&[-300.0, -100.0, -20.0, 0.0, 120.0, 300.0], 0.0),
        ] {
            let mut meet = |[a, b]: [usize; 2]| {
                let win_rate = expected_score(truth[a] - truth[b]) - draw_rate / 2.0;
                let rolls = Vec::from_iter((0..GAMES).map(|_| f64::from(random.rnd(10_000)) / 1e4));
                let below = |rate| {
                    rolls.iter().filter(|&&roll| roll < rate).count() as f64 / f64::from(GAMES)
                };
                let (won, not_lost) = (below(win_rate), below(win_rate + draw_rate));
                Meeting {
                    players: [a, b],
                    games: GAMES.into(),
                    score: (won + not_lost) / 2.0,
                    draw_rate: not_lost - won,
                }
            };
            let mut covered = vec![0; truth.len()];
            for _ in 0..TOURNAMENTS {
                let pairs = (0..truth.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
                let found = ratings(truth.len(), &Vec::from_iter(pairs.map(&mut meet)));
                for ((covered, rating), elo) in covered.iter_mut().zip(found).zip(truth) {
                    *covered += u32::from((rating.elo - elo).abs() <= rating.margin);
                }
            }
            assert!(
                covered.iter().all(|count| (925..=975).contains(count)),
                "{truth:?}: {covered:?}"
            );
        }
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating() {
        let found =
            ratings(2, &[Meeting { players: [0, 1], games: 100.0, score: 1.0, draw_rate: 0.0 }]);
        assert_near(found[0].elo - found[1].elo, 400.0 * 201f64.log10(), 0.01);
    }
}
