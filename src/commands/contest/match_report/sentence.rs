//! The one sentence that says how a match went.

use super::MatchReport;
use crate::arena::statistics::Finding;
use crate::arena::{Seat, Verdict};
use crate::commands::contest::wording;
use crate::games::Color;
use crate::i18n::{Message, Noun, count, msg};
use crate::text::grouped;

impl MatchReport<'_> {
    /// The sentence for a match that forfeits have spoilt.
    pub(super) fn complaint(&self) -> Option<Message> {
        let (tally, names, played) = (self.job.tally(), self.names(), self.job.results().games());
        let withdrawn = self.job.withdrawals().iter().position(Option::is_some);
        let worse = usize::from(tally.sides[1].forfeited() > tally.sides[0].forfeited());
        let seat = withdrawn.unwrap_or(worse);
        let ([a, b], name) = (&names, &names[seat]);
        let (lost, games) = (grouped(tally.sides[seat].forfeited()), count(played, Noun::Game));
        Some(match () {
            _ if self.neither_moved() => msg!(
                "Neither {a} nor {b} made a move, so mend them before you ask who is better.",
                "{a} も {b} も、1 手も打てませんでした。強さを比べる前に、直してください。"
            ),
            _ if withdrawn.is_some() => msg!(
                "{name} stalled too often and forfeited {lost} of {games}, so mend it before you ask who is better.",
                "{name} は考えすぎが続いて、{games}のうち {lost} 試合が反則負けでした。強さを比べる前に、直してください。",
                games
            ),
            _ if tally.finished() * 2 <= played => msg!(
                "{name} forfeited {lost} of {games}, so mend it before you ask who is better.",
                "{name} は、{games}のうち {lost} 試合が反則負けでした。強さを比べる前に、直してください。",
                games
            ),
            _ => return None,
        })
    }

    pub(super) fn sentence(&self) -> Message {
        let (results, [a, b]) = (self.job.results(), self.names());
        if results.games() == 0 {
            return wording::no_game_finished();
        } else if let Some(complaint) = self.complaint() {
            return complaint;
        }
        match (self.verdict(), self.job.finding(), self.job.sprt(), results.repeats) {
            (Verdict::Better, ..) => self.victory(Seat::A, results.wins(), results.losses()),
            (Verdict::Worse, ..) => self.victory(Seat::B, results.losses(), results.wins()),
            (Verdict::Repeated, .., Some(different @ 2..)) => msg!(
                "These players only repeat the same {games}, so this cannot show who is better.",
                "同じ {games}をくり返しているだけなので、どちらが強いかはわかりません。",
                games = count(different, Noun::Game)
            ),
            (Verdict::Repeated, ..) => msg!(
                "These players only repeat the same game, so this cannot show who is better.",
                "同じ試合をくり返しているだけなので、どちらが強いかはわかりません。"
            ),
            (_, Some(Finding::Alike), Some(sprt), _) => msg!(
                "{a} and {b} are about as good as each other: any gap is very likely under {margin} Elo.",
                "{a} と {b} は、同じくらいの強さです。レーティングの差は、あってもきっと {margin} より小さいです。",
                margin = sprt.margin
            ),
            _ if results.draws() == results.games() => msg!(
                "Every game was a draw, so neither player looks better.",
                "全部の試合が引き分けだったので、どちらが強いともいえません。"
            ),
            _ => msg!(
                "It is too close to call: luck alone could explain this result, and more games might settle it.",
                "差が小さくて、どちらが強いかはわかりません。まぐれでも、このくらいの差はつきます。試合を増やすと、わかるかもしれません。"
            ),
        }
    }

    fn victory(&self, seat: Seat, won: u64, lost: u64) -> Message {
        let names = self.names();
        let [winner, loser] = [seat, seat.other()].map(|seat| &names[seat as usize]);
        let (won, lost) = (count(won, Noun::Game), grouped(lost));
        match self.job.conditions().fixed_colors {
            true => msg!(
                "As {side}, {winner} does better than {loser}: it won {won} and lost {lost}, which is very unlikely to be luck.",
                "{winner} ({side}) は、{loser} より成績がよいです。勝ちが {won}、負けが {lost} 試合で、まぐれとはまず考えられません。",
                won,
                side = self.game().side(Color::BOTH[seat as usize])
            ),
            false => msg!(
                "{winner} is better than {loser}: it won {won} and lost {lost}, which is very unlikely to be luck.",
                "{winner} は {loser} より強いです。勝ちが {won}、負けが {lost} 試合で、まぐれとはまず考えられません。",
                won
            ),
        }
    }
}
