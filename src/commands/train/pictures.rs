//! The pictures of a training, for its report and for whoever watches it.

use crate::i18n::{Message, Noun, count, msg};
use crate::players::learning::Change;
use crate::report::{Block, Cell, Estimate, Figure, LearningCurve, Table};
use crate::training::{Measure, Sight, Training};

/// How many changed cells are listed for a learner that prints nothing.
const MOST_CHANGES: usize = 12;

/// The measurements up to `games` games, on an axis that ends at `axis`.
pub fn curve(job: &Training, games: u64, axis: u64) -> LearningCurve {
    let course = job.course();
    let line = |opponent: usize| {
        let name = course.opponents[opponent].name();
        let name = match opponent == 0 && course.has_teacher {
            true => msg!("{name}, its teacher", "{name} (先生)"),
            false => Message::verbatim(name),
        };
        let point = |it: &Measure| (it.trained, Estimate::score(&it.results));
        (name, job.curve(opponent).filter(|it| it.trained <= games).map(point).collect())
    };
    LearningCurve { games: axis, lines: [0, 1].map(line) }
}

/// The watched position at first, twice along the way, and at the end.
pub(super) fn over_time(job: &Training) -> Vec<Figure> {
    let earlier = Vec::from_iter(job.history().filter(|&(games, _)| games < job.games()));
    let mut picks = vec![0, earlier.len() / 6, earlier.len() / 2];
    picks.dedup();
    let picked = picks.into_iter().filter_map(|index| earlier.get(index).copied());
    let figure = |(games, sight): (u64, &Sight)| {
        let caption = match games {
            0 => msg!("before", "学習の前"),
            _ => count(games, Noun::Game),
        };
        Figure { caption, diagram: sight.diagram() }
    };
    picked.chain(job.sights().first().map(|it| (job.games(), it))).map(figure).collect()
}

/// A section on what a learner knows: how it came to that, if there is a `past`, and then the
/// positions of its favourite game.
pub(super) fn knowledge(sights: &[Sight], past: Vec<Figure>) -> Vec<Block> {
    let Some(first) = sights.first() else { return Vec::new() };
    let mut blocks = vec![Block::Heading(first.title()), Block::Text(first.key())];
    if first.numbers().next().is_none() {
        blocks.extend(changes(&first.knowledge.changes));
        return blocks;
    }
    let has_past = !past.is_empty();
    blocks.extend(has_past.then_some(Block::Gallery(past)));
    if has_past && sights.len() == 1 {
        return blocks;
    }
    let figure = |sight: &Sight| {
        let side = sight.position.game().side(sight.position.to_move());
        let caption = match sight.has_weights() {
            true => Message::default(),
            false => msg!("{side} to move", "{side}の番", side),
        };
        Figure { caption, diagram: sight.diagram() }
    };
    if sights.len() > 1 {
        blocks.push(Block::Text(msg!(
            "These follow one another if both sides play its favourite move.",
            "どちらの側も、いちばん打ちたい手を打っていくと、こう進みます。"
        )));
    }
    blocks.push(Block::Gallery(sights.iter().map(figure).collect()));
    blocks
}

fn changes(changes: &[Change]) -> Vec<Block> {
    if changes.is_empty() {
        return Vec::new();
    }
    let row = |Change { place, before, after }: &Change| {
        vec![Cell::verbatim(place), Cell::verbatim(before), Cell::verbatim(after)]
    };
    let header = vec![msg!("memory", "メモリー"), msg!("at first", "はじめ"), msg!("now", "いま")];
    let table = Table { header, rows: changes.iter().take(MOST_CHANGES).map(row).collect() };
    let more = changes.len().checked_sub(MOST_CHANGES).filter(|&more| more > 0).map(|more| {
        Block::Notes(vec![msg!("And {more} more.", "ほかに {more} か所が変わっています。")])
    });
    [Block::Table(table)].into_iter().chain(more).collect()
}
