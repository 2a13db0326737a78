//! The few moves that decided a game, and what a child can be told about a mistake.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::cmp::Reverse;

use super::Review;
use crate::analysis::squares::{SquareKind, corners};
use crate::analysis::values::Assessment;
use crate::games::transcript::subject;
use crate::games::{Bitboard, Color, Game, Ply, Position, Square};
use crate::i18n::{Message, Noun, count, msg};
use crate::report::{Diagram, Label};
use crate::sorting::Arrange;

const MOST_FOR_A_SIDE: usize = 3;
/// An estimate this near to 0 does not say who is ahead.
const ESTIMATED_LEVEL: i32 = 2;
/// The lead that is worth half of a certain win.
const HALF_WON: i32 = 12;
/// What it adds to a swing to pass from ahead to level, or from level to behind.
const STEP_OF_STANDING: i32 = 20;
/// A smaller swing decides nothing.
const LEAST_SWING: i32 = 25;

#[derive(Clone, Copy, Debug)]
pub struct KeyMove {
    /// Its place in the game, from 0.
    pub index: usize,
    pub ply: Ply,
    pub assessment: Assessment,
}

pub(super) fn of(review: &Review) -> Vec<KeyMove> {
    let moves = review.record.plies().iter().zip(&review.assessments).enumerate();
    let mut all: Vec<_> = moves
        .filter_map(|(index, (&ply, &it))| Some(KeyMove { index, ply, assessment: it? }))
        .filter(|it| it.assessment.is_mistake() && it.swing() >= LEAST_SWING)
        .collect();
    // Of two equal swings the later had the last word.
    all.arrange_by_key(|it| Reverse((it.swing(), it.index)));
    let of_side = |side| {
        all.iter().copied().filter(move |it| it.ply.before.to_move() == side).take(MOST_FOR_A_SIDE)
    };
    let mut chosen: Vec<_> = Color::BOTH.into_iter().flat_map(of_side).collect();
    chosen.arrange_by_key(|it| it.index);
    chosen
}

impl KeyMove {
    /// Whether its side was ahead, level or behind, before the move and after it.
    fn standings(&self) -> [Ordering; 2] {
        let level = if self.assessment.basis.is_proof() { 0 } else { ESTIMATED_LEVEL };
        [self.assessment.value, self.assessment.value_after()]
            .map(|value| if value.abs() <= level { Equal } else { value.cmp(&0) })
    }

    /// How much it changed the game. Ten discs matter when it is close, and hardly when it is won.
    pub fn swing(&self) -> i32 {
        let chance = |value: i32| 100 * value / (value.abs() + HALF_WON);
        let [before, after] = self.standings().map(|it| it as i32);
        chance(self.assessment.value) - chance(self.assessment.value_after())
            + STEP_OF_STANDING * (before - after)
    }

    /// What it did to the game. It does not give the best move away.
    pub fn story(&self) -> Message {
        let ply = self.ply;
        match (self.assessment.basis.is_proof(), self.standings()) {
            (true, [Greater, Less]) => {
                msg!("{ply} turns a win into a loss.", "{ply} で、勝ちが負けに変わります。")
            }
            (true, [Greater, Equal]) => {
                msg!("{ply} turns a win into a draw.", "{ply} で、勝ちが引き分けになります。")
            }
            (true, [Equal, _]) => {
                msg!("{ply} turns a draw into a loss.", "{ply} で、引き分けが負けになります。")
            }
            (true, [Greater, _]) => {
                msg!("{ply} still wins, but by less.", "{ply} でも勝てますが、差が縮みます。")
            }
            (true, [Less, _]) => {
                msg!("{ply} makes the loss bigger.", "{ply} で、負けの差が広がります。")
            }
            (false, [Greater, Less]) => {
                msg!("{ply} seems to hand over the lead.", "{ply} で、逆転されたようです。")
            }
            (false, [Greater, Equal]) => {
                msg!("{ply} seems to let the lead slip.", "{ply} で、追いつかれたようです。")
            }
            (false, [Equal, _]) => {
                msg!("{ply} seems to fall behind.", "{ply} で、リードされたようです。")
            }
            (false, [Greater, _]) => {
                msg!("{ply} seems to shrink the lead.", "{ply} で、リードが縮んだようです。")
            }
            (false, [Less, _]) => {
                msg!("{ply} seems to fall further behind.", "{ply} で、差を広げられたようです。")
            }
        }
    }

    /// The discs that it threw away, in a few words. Tic-tac-toe has none.
    pub fn cost(&self) -> Option<Message> {
        let discs = count(self.assessment.loss as u64, Noun::Disc);
        (self.ply.before.game() == Game::Reversi).then(|| match self.assessment.basis.is_proof() {
            true => msg!("{discs} lost", "{discs}の損", discs),
            false => msg!("about {discs} lost", "約 {discs}の損", discs),
        })
    }

    /// All that is said about it in a report.
    pub fn told(&self) -> Message {
        let Self { index, ply, assessment } = *self;
        let (number, best) = (index + 1, assessment.best);
        let opening = match self.cost() {
            Some(cost) => msg!(
                "Move {number} ({cost}): {story}",
                "{number} 手目 ({cost}): {story}",
                cost,
                story = self.story()
            ),
            None => msg!("Move {number}: {story}", "{number} 手目: {story}", story = self.story()),
        };
        let advice = match assessment.basis.is_proof() {
            true => msg!("{best} was best.", "最善の手は {best} でした。"),
            false => msg!("{best} looks best.", "{best} がいちばんよさそうです。"),
        };
        Message::sentences([Some(opening), reason(ply, best), Some(advice)].into_iter().flatten())
    }

    /// The board before it, with its value in a frame, and that of the best move.
    pub fn diagram(&self) -> Diagram {
        let Self { ply, assessment, .. } = *self;
        let label = |value| Label::Score(assessment.basis.label(ply.before.game(), value), None);
        let labels = vec![
            (ply.square, label(assessment.value_after())),
            (assessment.best, label(assessment.value)),
        ];
        Diagram { labels, ..Diagram::marked(ply.before, Some(ply.square)) }
    }
}

/// Something that can be seen on the board, that is true of `ply` and not of the move `best`.
pub fn reason(ply: Ply, best: Square) -> Option<Message> {
    match ply.before.game() {
        Game::Reversi => reversi_reason(ply, best),
        Game::TicTacToe => tictactoe_reason(ply, best),
    }
}

fn reversi_reason(Ply { before, square }: Ply, best: Square) -> Option<Message> {
    /// How many more replies or flips are worth speaking of.
    const MANY_MORE: u32 = 3;
    let other = subject(Game::Reversi, !before.to_move());
    let [replies, best_replies] = [square, best].map(|it| before.play(it).moves());
    let [kind, best_kind] = [square, best].map(|it| SquareKind::of(it, &before));
    let is_risky = |kind| matches!(kind, SquareKind::XSquare | SquareKind::CSquare);
    let [flips, best_flips] = [square, best].map(|it| before.flips(it).len());
    let is_early = 3 * before.empty().len() > (!before.holes()).len();
    let after = before.play(square);
    let wipes_out = |reply| after.play(reply).discs(before.to_move()).is_empty();
    Some(if replies.into_iter().any(wipes_out) {
        msg!("{other} can then flip every disc.", "{other}に、石を全部取られてしまいます。", other)
    } else if let Some(corner) =
        (replies & !best_replies & corners(&before) & !Bitboard::of(best)).first()
    {
        msg!(
            "{other} can then take the corner {corner}.",
            "{other}が、かどの {corner} を取れるようになります。",
            other,
            corner
        )
    } else if best_kind == SquareKind::Corner && kind != SquareKind::Corner {
        msg!("There was a corner to take.", "取れるかどがありました。")
    } else if is_risky(kind) && !is_risky(best_kind) {
        msg!("It is next to an empty corner.", "空いたかどのとなりのマスです。")
    } else if best_replies.is_empty() && !replies.is_empty() && !before.play(best).is_over() {
        msg!("{other} could have been made to pass.", "{other}をパスさせる手がありました。", other)
    } else if replies.len() >= best_replies.len() + MANY_MORE {
        let many = replies.len();
        msg!(
            "{other} gets {many} moves to pick from.",
            "{other}の打てるマスが、{many} 個もできます。",
            other,
            many
        )
    } else if is_early && flips >= best_flips + MANY_MORE {
        msg!(
            "It flips {flips} discs; fewer was better.",
            "{flips} 石も返します。少ないほうがよい局面です。"
        )
    } else {
        return None;
    })
}

fn tictactoe_reason(Ply { before, square }: Ply, best: Square) -> Option<Message> {
    let wins = |position: Position| {
        let is_won = |it: &Square| {
            let next = position.play(*it);
            next.is_over() && next.winner() == Some(position.to_move())
        };
        position.moves().into_iter().filter(is_won).count()
    };
    let forks = |position: Position, square| wins(position.play(square).pass()) > 1;
    let (other, after) = (subject(Game::TicTacToe, !before.to_move()), before.play(square));
    Some(if wins(before) > 0 {
        msg!("There was a line to finish.", "3 つならべられるマスがありました。")
    } else if wins(after) > 0 {
        msg!("{other} can then finish a line.", "{other}が、次に 3 つならべられます。", other)
    } else if forks(before, best) {
        msg!(
            "Another move threatens two lines at once.",
            "2 つのならびを同時にねらえる手がありました。"
        )
    } else if after.moves().into_iter().any(|reply| forks(after, reply)) {
        msg!(
            "{other} can then threaten two lines at once.",
            "{other}が、2 つのならびを同時にねらえます。",
            other
        )
    } else {
        return None;
    })
}
